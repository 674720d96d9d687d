//! Scenario files, good and bad.

use simworld_host::Factory;

use crate::support::*;

const HEAD: &str = "size = [8, 2, 6]\nrules = 'rules.toml'\n";
const HUT: &str = "seed = 5
size = [8, 2, 6]
rules = 'rules.toml'

[legend]
b = { room = 'bedroom', object = 'bed', rotation = 1 }
r = { room = 'bedroom' }
s = { room = 'bedroom', terrain = 'stairs' }
v = { character = 'visitor' }

[[floors]]
plan = '''
#####
#brr+ v
#rrs#
#####
'''

[[floors]]
at = [2, 2]
plan = '..'

[[commands]]
tick = 10
type = 'move_character'
character = 1
to = [2, 1, 2]
";

fn start(text: &str) -> Game {
    try_scenario(Factory::default(), text, "").unwrap()
}

#[test]
fn a_scenario_draws_its_floors_and_runs_each_command_at_its_tick() {
    let mut game = start(HUT);
    assert_eq!(game.world.seed(), 5);
    assert_eq!(game.cell([4, 0, 1]).text("terrain"), "door");
    assert_eq!(game.object(1).at("to"), [2, 0, 1]);
    assert!(game.room(game.cell([1, 0, 2]).int("room")).flag("working"));
    game.run(10);
    assert_ne!(game.activity(1), "move");
    game.run(1);
    assert_eq!(game.activity(1), "move");
    game.until(100, |game| game.place_of(1) == [2, 1, 2]);
}

#[test]
fn a_bad_scenario_names_the_file_the_line_and_the_cause() {
    let cases = [
        ("sede = 3", 3, "did you mean `seed`?"),
        ("seed = 1.5", 3, "expected an integer"),
        ("seed = 99999999999999999999", 3, "64 bits"),
        ("seed = ", 3, ""),
        ("checkpoint_ticks = 0", 3, "checkpoint_ticks"),
        (
            "[legend]\nx = { object = 'bedd' }",
            4,
            "did you mean `bed`?",
        ),
        (
            "[legend]\nxy = { object = 'bed' }",
            4,
            "one visible character",
        ),
        ("[[floors]]\nplan = '''\n##\n#?\n'''", 6, "'?' in column 2"),
        (
            "[[floors]]\nplan = '''\n#\n#########\n'''",
            6,
            "8,0,1 is outside the map",
        ),
        (
            "[legend]\nx = { terrain = 'wall', character = 'keeper' }\n[[floors]]\nplan = '''\n.\n.x'''",
            8,
            "cannot stand at 1,0,1",
        ),
        (
            "[[commands]]\ntype = 'lock_dor'",
            4,
            "did you mean `lock_door`?",
        ),
        (
            "[[commands]]\ntype = 'lock_door'",
            3,
            "`commands.0.at`: this field is missing",
        ),
        (
            "[[commands]]\ntype = 'lock_door'\nat = [0, 0, 0]\ntick = -1",
            6,
            "`commands.0.tick`",
        ),
        (
            "[[commands]]\ntype = 'spawn_character'\nat = [0, 0, 0]\nrole = 'keper'",
            6,
            "did you mean `keeper`?",
        ),
    ];
    for (mistake, line, cause) in cases {
        let error = try_scenario(Factory::default(), &format!("{HEAD}{mistake}"), "")
            .err()
            .unwrap();
        assert_has(&error, &format!("maps/test.toml:{line}: "));
        assert_has(&error, cause);
    }
}

#[test]
fn a_mistake_in_a_scenarios_size_or_rules_is_placed_in_the_right_file() {
    let error = |text, rules| try_scenario(Factory::default(), text, rules).err().unwrap();
    assert_has(
        error("\nsize = [100000, 1, 100000]", ""),
        "maps/test.toml:2: `size`: a map cannot be",
    );
    assert_has(error("seed = 1", ""), "`size`: this field is missing");
    assert_has(
        error("size = [4, 1, 4]\nrules = 'lost.toml'", ""),
        "test.toml:2: `rules`: cannot read maps/lost.toml",
    );
    assert_has(error(HEAD, "\n\n[neds]"), "maps/rules.toml:3: ");
}

#[test]
fn names_and_symbols_can_be_cyrillic() {
    let rules = r#"
        world.first_names = ["Пётр"]
        needs."голод" = { start = 700 }
        roles."узник" = { needs = ["голод"] }
        [activities."есть"]
        requires = "self.голод > 500 and self.role == 'узник'"
        object = "tap"
        on_finish = ["self.голод = 0"]"#;
    let text = format!(
        "{HEAD}[legend]\n'у' = {{ character = 'узник' }}\n'к' = {{ object = 'tap' }}\n[[floors]]\nplan = 'у..к'"
    );
    let mut game = try_scenario(Factory::default(), &text, rules).unwrap();
    game.until_doing(40, 1, "есть");
    assert_has(
        game.explain(1).text("text"),
        "Пётр (узник 1) is at the tap at 3,0,0",
    );
    game.until(120, |game| game.character(1).int("needs.голод") == 0);
}

#[test]
fn the_living_golden_scenario_does_all_that_it_is_there_to_cover() {
    let mut game = start(include_str!("../golden/living.toml"));
    game.run(950);
    assert!(!game.heard("admitted").is_empty());
    assert_eq!(game.eval("count(objects.sofa) - count(blueprints)"), 1);
    assert!(game.cell([2, 0, 4]).flag("locked"));
    game.run(250);
    assert!(!game.heard("windfall").is_empty());
    assert!(
        (0..game.world.journal_length()).all(|index| game
            .world
            .journal_entry(index)
            .unwrap()
            .flag("ok"))
    );
}
