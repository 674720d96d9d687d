//! The example zoo, which is made of rules alone.

use simworld_host::{Factory, Scenario, ScenarioOptions, Value, read_from_disk, table};

use crate::support::*;

const ZOO: &str = "../../godot-project/examples/zoo";
const DAY: u32 = 3600;
const PADDOCK: At = [16, 0, 16];

fn open(file: &str) -> Scenario {
    let (path, options) = (format!("{ZOO}/{file}"), ScenarioOptions::default());
    let opened = Factory::default().open_scenario(&path, &options, &read_from_disk);
    opened.unwrap()
}

fn zoo(name: &str) -> Game {
    Game::of(open(&format!("scenarios/{name}.toml")).simulation)
}

fn hire(role: &str, at: At) -> Value {
    table! { "type": "hire_character", "role": role, "at": at }
}

#[test]
fn more_come_for_more_animals_and_fewer_at_a_higher_price() {
    let visits = |price: i64, flamingos| {
        let mut game = zoo("first_steps");
        game.apply(table! { "type": "set_price", "price": price });
        (0..flamingos).for_each(|_| _ = game.spawn("flamingo", PADDOCK));
        game.run(2 * DAY);
        game.eval("world.visits")
    };
    let [plain, cheap, richer] = [visits(8, 0), visits(2, 0), visits(8, 3)];
    assert!(
        0 < plain && plain < cheap && plain < richer,
        "{plain} {cheap} {richer}"
    );
    assert_eq!(visits(30, 0), 0);
}

#[test]
fn a_visitor_queues_pays_watches_from_outside_and_leaves() {
    let mut game = zoo("first_steps");
    let crowd: Vec<_> = (0..12)
        .map(|_| game.spawn("arrival", [10, 0, 25]))
        .collect();
    let is_queueing = |game: &Game, id| game.character(id).text("phase") == "queueing";
    game.until(200, |game| crowd.iter().any(|&id| is_queueing(game, id)));
    let id = *crowd.iter().find(|&&id| is_queueing(&game, id)).unwrap();
    assert!(!game.can_reach(game.place_of(id), [21, 0, 15], "arrival"));

    game.until(300, |game| game.character(id).text("role") == "visitor");
    let paid = game.heard("paid");
    assert!(
        paid.iter()
            .any(|event| Value::of(event).int("character") == id && event.value == 8)
    );

    game.until_doing(400, id, "watch");
    assert_eq!(game.cell(game.place_of(id)).text("terrain"), "path");
    assert!(!game.can_reach(game.place_of(id), PADDOCK, "visitor"));
    game.until(1000, |game| !game.with_role("visitor").contains(&id));
}

#[test]
fn onlookers_spread_along_the_fence() {
    let mut game = zoo("first_steps");
    game.run(100);
    let crowd: Vec<_> = (0..20)
        .map(|_| game.spawn("visitor", [21, 0, 20]))
        .collect();
    game.run(5);
    let goal = |&id: &i64| game.character(id).at("goal");
    let spots: std::collections::BTreeSet<_> = crowd.iter().map(goal).collect();
    assert!(spots.len() > 5, "{spots:?}");
}

#[test]
fn keepers_feed_the_animals_who_starve_without_them() {
    let mut kept = zoo("first_steps");
    kept.run(3 * DAY);
    assert!(kept.eval("world.meals") > 10);
    assert_eq!(kept.eval("min(roles.zebra, it.health)"), 100);

    let mut left = zoo("first_steps");
    left.remove(left.with_role("keeper")[0]);
    left.until_heard(3 * DAY, "starved");
    assert_eq!(left.eval("world.meals"), 0);
}

#[test]
fn fans_unlock_species_which_are_sold_only_into_enclosures() {
    let mut game = zoo("first_steps");
    assert_eq!(game.refusal(hire("giraffe", PADDOCK)), "locked");
    game.set_world("fans", game.eval("world.next_star"));
    game.until_heard(40, "star");
    assert_eq!(
        game.refusal(hire("giraffe", [5, 0, 5])),
        "needs_an_enclosure"
    );
    game.apply(hire("giraffe", PADDOCK));
    assert_eq!(game.refusal(hire("lion", PADDOCK)), "locked");
    let trough = |at: At| table! { "type": "plan_object", "object": "trough", "at": at };
    assert_eq!(game.refusal(trough([5, 0, 5])), "needs_an_enclosure");
    game.apply(trough(PADDOCK));
}

#[test]
fn each_scenario_is_lost_by_doing_nothing_and_won_by_playing_well() {
    let files: Vec<_> = std::fs::read_dir(format!("{ZOO}/balance"))
        .unwrap()
        .collect();
    assert_eq!(files.len(), 4);
    for file in files {
        let name = file.unwrap().file_name().into_string().unwrap();
        let Scenario {
            mut simulation,
            mut expectations,
        } = open(&format!("balance/{name}"));
        while expectations.iter().any(|one| one.met.is_none()) {
            simulation.step().unwrap();
            expectations
                .iter_mut()
                .for_each(|one| one.observe(&*simulation));
        }
        expectations
            .iter()
            .for_each(|one| assert!(!one.has_failed(), "{name}: {one}"));
        simulation
            .colony()
            .check_invariants(simulation.tick())
            .unwrap();
    }
}

#[test]
fn a_generated_zoo_has_as_many_as_were_asked_for_and_stays_busy() {
    let text = simworld_generator::zoo(1000, 1).unwrap();
    let read = |path: &str| match path {
        "zoo.toml" => Ok(format!("checkpoint_ticks = 1200\n{text}").into()),
        path => read_from_disk(path),
    };
    let world = Factory::default().start_scenario("zoo.toml", &ScenarioOptions::default(), &read);
    let mut game = Game::of(world.unwrap());
    assert_eq!(game.eval("count(characters)"), 1000);
    game.run(DAY);
    assert!(game.eval("count(characters)") > 700 && game.eval("world.visits") > 1000);
}
