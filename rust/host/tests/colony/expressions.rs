//! The arithmetic of the rules, and what it can read.

use std::collections::BTreeSet;

use simworld_host::{Factory, table};

use crate::support::*;

#[test]
fn arithmetic_has_the_usual_precedence_and_cannot_fail() {
    let game = Game::new("");
    for (expression, value) in [
        ("1 + 2 * 3 - 4", 3),
        ("10 - 3 - 2", 5),
        ("-(1 + 2) * -3", 9),
        ("-7 / 2", -3),
        ("-7 % 3", -1),
        ("1_000 / 0 + 5 % 0", 0),
        ("not 1 == 2 and 3 >= 3", 1),
        ("1 or 0 and 0", 1),
        ("(2 < 3) + (2 <= 2) + (2 > 3) + (2 != 2) + true", 3),
        ("if(0, 1, 2) + abs(-3) + clamp(9, 1, 4)", 9),
        ("min(4, 2, 8) * max(1, 5, 3)", 10),
        ("9223372036854775807 + 1", i64::MAX),
        ("-9223372036854775807 * 2", i64::MIN),
        ("(-9223372036854775807 - 1) / -1", i64::MAX),
        ("(-9223372036854775807 - 1) % -1", 0),
        ("abs(-9223372036854775807 - 1)", i64::MAX),
    ] {
        assert_eq!(game.eval(expression), value, "{expression}");
    }
}

#[test]
fn sets_are_counted_summed_and_picked_from_in_the_world_or_a_room() {
    let mut game = Game::new("[stats.character]\nage = {}");
    game.zone("lawn", [0, 0, 0], [9, 0, 9]);
    game.place("tap", [1, 0, 1]);
    game.place("tap", [20, 0, 1]);
    for (role, x, age) in [("visitor", 2, 30), ("visitor", 25, 10), ("keeper", 3, 50)] {
        let id = game.spawn(role, [x, 0, 5]);
        game.set(id, "age", age);
    }
    for (expression, value) in [
        ("count(characters) * 10 + count(roles.visitor)", 32),
        ("count(characters, it.age > 20 and it.role != 'keeper')", 1),
        ("sum(roles.visitor, it.age)", 40),
        ("max(characters, it.age) - min(characters, it.age)", 40),
        (
            "max(rooms.bedroom, it.cells) + pick(rooms.bedroom).cells",
            0,
        ),
        (
            "sum(rooms.lawn, count(it.objects.tap) + sum(it.characters, it.age))",
            81,
        ),
        ("pick(characters, it.room == none).cell.x", 25),
        (
            "distance(pick(roles.keeper), pick(objects.tap, not it.room))",
            17,
        ),
    ] {
        assert_eq!(game.eval(expression), value, "{expression}");
    }
}

#[test]
fn the_clock_follows_the_length_of_the_day_and_its_first_hour() {
    let mut game = Game::new("[world]\nday_ticks = 240\nstart_hour = 22");
    game.run(35);
    assert_eq!(
        ["world.day", "world.hour", "world.minute", "world.tick"].map(|field| game.eval(field)),
        [2, 1, 30, 35]
    );
    assert_eq!(Game::new("").world.colony().clock(28_800).day, 2);
}

#[test]
fn random_covers_both_ends_and_follows_the_seed() {
    let rolls = |seed| {
        let rules = rules("[commands.roll]\neffects = [\"emit('roll', none, random(1, 6))\"]");
        let mut game = Game::start(Factory::default(), rules, [1, 1, 1], seed);
        (0..60).for_each(|_| _ = game.apply(table! { "type": "roll" }));
        game.events
            .iter()
            .map(|event| event.value)
            .collect::<Vec<_>>()
    };
    assert_eq!(BTreeSet::from_iter(rolls(1)), (1..=6).collect());
    assert_eq!(rolls(1), rolls(1));
    assert_ne!(rolls(1), rolls(2));
}

const DEPENDENT_STATS: &str = "
    [stats.world]
    food = { start = 50, max = 'world.storage' }
    storage = { start = 100 }
    [stats.character]
    armour = { start = 'self.health / 2' }
    health = { start = 'self.most_health', max = 'self.most_health' }
    most_health = { start = 80 }";

#[test]
fn a_stat_can_start_from_or_be_bounded_by_one_with_a_later_name() {
    let mut game = Game::new(DEPENDENT_STATS);
    let id = game.spawn("visitor", [1, 0, 1]);
    assert_eq!(game.eval("world.food"), 50);
    assert_eq!(
        *game.character(id).look("stats"),
        table! { "armour": 40, "health": 80, "most_health": 80 }
    );
}

#[test]
fn new_rules_keep_a_stat_whose_bound_has_grown() {
    let mut game = Game::new(DEPENDENT_STATS);
    let id = game.spawn("visitor", [1, 0, 1]);
    game.set_world("storage", 500);
    game.set_world("food", 400);
    game.set(id, "most_health", 200);
    game.set(id, "health", 150);
    game.apply(replacement(&rules(DEPENDENT_STATS)));
    assert_eq!(
        (
            game.eval("world.food"),
            game.character(id).int("stats.health")
        ),
        (400, 150)
    );
}
