//! Rules and scenarios that are made of several files.

use simworld_host::{Error, Factory, MAX_INCLUDED_FILES, ScenarioOptions, load_rules};

use crate::support::*;

const BASE: &str = "[terrain.ground]
[terrain.wall]
kind = 'wall'
symbol = '#'
[stats.world]
gold = { start = 5, max = 50 }
[roles.elf]
on_spawn = ['world.gold += 1']";

fn start(files: &[(&str, &str)]) -> Result<Game, Error> {
    let read = |path: &str| {
        let path = path.replace("maps/../", "");
        let file = files.iter().find(|file| file.0 == path);
        file.map(|file| file.1.into()).ok_or("no such file".into())
    };
    let options = ScenarioOptions::default();
    Ok(Game::of(
        Factory::default().start_scenario(files[0].0, &options, &read)?,
    ))
}

fn with_rules(rules: &str, base: &str) -> Result<Game, Error> {
    let scenario = "size = [4, 1, 4]\nrules = 'rules.toml'";
    start(&[
        ("s.toml", scenario),
        ("rules.toml", rules),
        ("base.toml", base),
    ])
}

#[test]
fn rules_in_pieces_give_the_same_world_as_in_one_file() {
    let whole = BASE
        .replace("start = 5", "start = 7")
        .replace("+= 1", "+= 2");
    let pieces = "include = ['base.toml']
        stats.world.gold.start = 7
        roles.elf.on_spawn = ['world.gold += 2']";
    let hash = |rules| with_rules(rules, BASE).unwrap().hash();
    assert_eq!(hash(pieces), hash(&whole));
    assert_ne!(hash(pieces), hash("include = 'base.toml'"));
}

#[test]
fn a_mistake_is_placed_in_the_file_whose_value_counts() {
    let error = |rules: &str, base: &str| with_rules(rules, base).err().unwrap();
    let over = "include = ['base.toml']\nstats.world.gold.start = 7";
    let broken = |old, new| BASE.replace(old, new);
    assert_has(error(over, &broken("gold +=", "gould +=")), "base.toml:8: ");
    assert_has(error(over, &broken("max", "mox")), "base.toml:6: ");
    assert_has(error(over, &broken("'wall'", "wall")), "base.toml:3: ");
    assert_has(error(&over.replace('7', "'7 +'"), BASE), "rules.toml:2: ");
    assert_has(
        error("\ninclude = ['lost.toml']", BASE),
        "rules.toml:2: `include.0`: cannot read lost.toml: no such file",
    );
    assert_has(error("includes = []", BASE), "did you mean `include`?");
    assert_has(error(r#"include = ["a\base.toml"]"#, BASE), "write /");
}

#[test]
fn a_scenario_joins_the_floors_and_commands_of_what_it_includes_and_adds_to_its_rules() {
    let map = "size = [1, 1, 1]\nrules = '../base.toml'\n[[floors]]\nplan = '#'
        [[commands]]\ntype = 'spawn_character'\nrole = 'elf'\nat = [3, 0, 3]";
    let own = "include = ['maps/map.toml', 'maps/map.toml']
        size = [4, 1, 4]
        rules.stats.world.gold.start = 20
        [[floors]]\nplan = ' #'
        [[commands]]\ntype = 'spawn_character'\nrole = 'elf'\nat = [2, 0, 3]";
    let start = |own: &str, map: &str| {
        start(&[("s.toml", own), ("maps/map.toml", map), ("base.toml", BASE)])
    };
    let game = start(own, map).unwrap();
    assert_eq!(game.eval("world.gold"), 22);
    assert_eq!([game.place_of(1), game.place_of(2)], [[3, 0, 3], [2, 0, 3]]);
    assert_eq!(
        [0, 1].map(|x| game.cell([x, 0, 0]).text("terrain")),
        ["wall"; 2]
    );

    let error = |own: &str, map: &str| start(own, map).err().unwrap();
    assert_has(
        error(&own.replace("elf", "elk"), map),
        "s.toml:8: `commands.0.role`",
    );
    assert_has(error(own, &map.replace("elf", "elk")), "maps/map.toml:7: ");
    assert_has(error(&own.replace(" #", " ?"), map), "s.toml:5: ");
    assert_has(
        error(&own.replace("20", "'x'"), map),
        "s.toml:3: `rules.stats",
    );
}

#[test]
fn rules_in_a_scenario_that_names_no_file_are_laid_over_the_usual_ones() {
    let game = start(&[(
        "s.toml",
        "size = [4, 1, 4]\nrules.stats.world.money.start = 3",
    )])
    .unwrap();
    assert_eq!(game.eval("world.money + count(roles.prisoner)"), 3);
    let alone = "size = [4, 1, 4]\n[rules]\ninclude = []\nterrain.ground = {}";
    let alone = start(&[("s.toml", alone)]).unwrap();
    assert!(alone.world.colony().rules().roles.is_empty());
}

#[test]
fn a_circle_of_includes_is_named() {
    let error = with_rules("include = 'base.toml'", "\ninclude = './x/../rules.toml'");
    let error = error.err().unwrap();
    assert_has(&error, "base.toml:2: ");
    assert_has(&error, "itself: rules.toml > base.toml > rules.toml");
}

#[test]
fn includes_that_branch_are_read_once_and_endless_ones_are_refused() {
    let load = |last: usize| {
        load_rules("1", &|path| {
            let next = path.parse::<usize>().unwrap() + 1;
            let more = format!("include = ['{next}', '{next}']");
            Ok(if next > last {
                BASE.into()
            } else {
                more.into()
            })
        })
    };
    load(MAX_INCLUDED_FILES).unwrap();
    assert_has(load(usize::MAX).unwrap_err(), "at most 256 files");
}
