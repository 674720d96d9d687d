//! Plans that are paid for now and built by workers.

use simworld_host::{Factory, Value, table};

use crate::support::*;

fn site() -> Game {
    let mut game = Game::start(
        Factory::default(),
        whole_rules(simworld_host::PRISON_RULES).unwrap(),
        [24, 2, 24],
        1,
    );
    game.set_world("money", 1000);
    game
}

fn plan(terrain: &str, from: At, to: At) -> Value {
    table! { "type": "plan_terrain", "from": from, "to": to, "terrain": terrain }
}

fn plan_object(object: &str, at: At) -> Value {
    table! { "type": "plan_object", "object": object, "at": at }
}

fn build_all(game: &mut Game, limit: u32) {
    game.until(limit, |game| game.world.colony().blueprints().is_empty());
}

#[test]
fn a_plan_costs_what_its_preview_says_and_waits_for_a_worker() {
    let mut game = site();
    let walls = plan("wall", [4, 0, 4], [8, 0, 8]).with(table! { "outline": true });
    assert_eq!(game.world.preview(&walls), Ok(Ok(16 * 20)));
    game.apply(walls.clone());
    assert_eq!(game.refusal(walls), "nothing_to_do");
    game.apply(plan("door", [4, 0, 6], [4, 0, 6]));
    assert_eq!(game.eval("world.money"), 1000 - 15 * 20 - 100);
    game.run(100);
    assert!(game.cell([4, 0, 4]).flag("walkable"));
    game.apply(table! { "type": "hire_character", "role": "worker", "at": [0, 0, 0] });
    assert_eq!(game.eval("world.money"), 400);
    build_all(&mut game, 1100);
    let yard = game.zone("yard", [5, 0, 5], [7, 0, 7]);
    assert!(game.room(yard).flag("enclosed"));
}

#[test]
fn what_cannot_be_afforded_or_is_not_unlocked_is_refused() {
    let mut game = site();
    assert_eq!(
        game.refusal(plan("wall", [0, 0, 0], [9, 0, 9])),
        "cannot_afford"
    );
    let cook = table! { "type": "hire_character", "role": "cook", "at": [0, 0, 0] };
    assert_eq!(
        game.refusal(plan_object("weights", [1, 0, 1])),
        "needs_a_yard"
    );
    assert_eq!(game.refusal(cook.clone()), "needs_a_kitchen");
    assert_eq!(game.eval("world.money"), 1000);
    game.zone("yard", [0, 0, 0], [5, 0, 5]);
    game.zone("kitchen", [9, 0, 9], [9, 0, 9]);
    game.apply(plan_object("weights", [1, 0, 1]));
    game.apply(cook);
    assert_eq!(
        game.refusal(plan("wall", [1, 0, 1], [1, 0, 1])),
        "plan_in_the_way"
    );
}

#[test]
fn a_plan_that_is_cancelled_or_no_longer_fits_is_paid_back() {
    let mut game = site();
    game.spawn("worker", [0, 0, 0]);
    game.apply(plan("wall", [2, 0, 0], [2, 0, 0]));
    game.run(15);
    let cancel = table! { "type": "cancel_plans", "from": [0, 0, 0], "to": [9, 0, 9] };
    assert_eq!(game.world.preview(&cancel), Ok(Ok(-20)));
    game.apply(cancel);
    game.apply(plan_object("bed", [6, 0, 6]));
    game.put("wall", [6, 0, 7]);
    assert_eq!(
        game.until_heard(600, "plan_cancelled").cell,
        Some(cell([6, 0, 6]))
    );
    assert_eq!(
        (game.eval("world.money"), game.eval("count(objects.bed)")),
        (1000, 0)
    );
    assert_eq!(game.cell([2, 0, 0]).text("terrain"), "ground");
}

#[test]
fn workers_build_an_upper_floor_from_the_stairs_and_furnish_it_last() {
    let mut game = site();
    game.apply(plan("floor", [5, 1, 5], [7, 1, 7]));
    game.apply(plan_object("bed", [7, 1, 6]));
    game.apply(plan("stairs", [5, 0, 5], [5, 0, 5]));
    (0..2).for_each(|_| _ = game.spawn("worker", [0, 0, 0]));
    build_all(&mut game, 1100);
    assert_ne!(game.cell([7, 1, 7]).int("object"), 0);
    assert!(game.can_reach([0, 0, 0], [7, 1, 7], "prisoner"));
}

#[test]
fn demolition_takes_away_objects_and_walls() {
    let mut game = site();
    game.fill("wall", [4, 0, 4], [6, 0, 4]);
    game.place("table", [4, 0, 6]);
    game.spawn("worker", [0, 0, 0]);
    game.apply(table! { "type": "plan_demolition", "from": [0, 0, 0], "to": [5, 0, 9] });
    build_all(&mut game, 400);
    assert_eq!(
        [4, 5, 6].map(|x| game.cell([x, 0, 4]).text("terrain")),
        ["ground", "ground", "wall"]
    );
    assert_eq!(game.eval("count(objects.table)"), 0);
}

#[test]
fn workers_under_a_floor_of_plans_find_the_distant_stairs_to_it() {
    let rules = whole_rules(simworld_host::PRISON_RULES).unwrap();
    let mut game = Game::start(Factory::default(), rules, [120, 2, 24], 1);
    game.apply(plan("floor", [0, 1, 0], [119, 1, 15]));
    game.apply(plan("stairs", [119, 0, 3], [119, 0, 3]));
    (0..4).for_each(|z| _ = game.spawn("worker", [0, 0, z]));
    game.until(3000, |game| game.cell([119, 1, 3]).flag("walkable"));
}
