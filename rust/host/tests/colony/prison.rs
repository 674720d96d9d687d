//! The stories of the prison rules.

use std::collections::BTreeSet;

use simworld_host::{queries, table};

use crate::support::*;

const HOUR: u32 = 1200;
const DAY: u32 = 24 * HOUR;

fn dismiss_all(game: &mut Game, role: &str) {
    for id in game.with_role(role) {
        game.apply(table! { "type": "dismiss", "character": id });
    }
}

#[test]
fn a_well_built_prison_stays_stable_for_thirty_days() {
    let mut game = Game::prison(20);
    let (prisoners, money) = (game.eval("count(roles.prisoner)"), game.eval("world.money"));
    for day in 1..=30 {
        game.run(DAY);
        game.check();
        assert!(
            game.eval("max(roles.prisoner, max(it.hunger, it.sleep))") < 1000,
            "day {day}"
        );
    }
    assert_eq!(game.eval("count(roles.prisoner)"), prisoners);
    assert!(game.eval("world.meals_eaten") >= 2 * 30 * prisoners);
    assert!(game.eval("world.money") > money && game.eval("world.fights") < 10);
    assert!(game.eval("world.activities_completed") >= 40 * 30 * 20);
}

#[test]
fn a_prisoners_day_meets_every_need() {
    let mut game = Game::prison(20);
    let ids = game.with_role("prisoner");
    let mut done = BTreeSet::new();
    for _ in 0..DAY / 40 {
        game.run(40);
        let prisoner = game.character(ids[0]);
        done.extend((prisoner.text("phase") == "doing").then(|| prisoner.text("activity")));
        if game.eval("world.hour == 3") != 0 {
            assert_eq!(game.eval("count(roles.prisoner, it.room != it.home)"), 0);
        }
    }
    for activity in ["eat", "sleep", "use_toilet", "shower", "jog", "chat"] {
        assert!(done.contains(activity), "{activity} is not among {done:?}");
    }
    let names: BTreeSet<_> = ids
        .iter()
        .map(|&id| game.character(id).text("name"))
        .collect();
    assert!(names.len() > ids.len() / 2);
}

#[test]
fn meals_are_cooked_carried_to_the_canteen_and_eaten() {
    let mut game = Game::prison(8);
    for stage in [
        "sum(rooms.kitchen, it.meal)",
        "sum(roles.cook, it.meal)",
        "sum(rooms.canteen, it.meal)",
        "world.meals_eaten",
    ] {
        assert_eq!(game.eval(stage), 0, "{stage}");
        game.until(2 * HOUR, |game| game.eval(stage) > 0);
    }
    game.run(6 * HOUR);
    let stock =
        "sum(rooms.kitchen, it.meal) + sum(characters, it.meal) + sum(rooms.canteen, it.meal)";
    assert_eq!(
        game.eval(stock),
        game.eval("world.meals_cooked - world.meals_eaten")
    );
}

#[test]
fn each_hour_prisoners_bring_income_and_staff_cost_wages() {
    let mut game = Game::prison(8);
    dismiss_all(&mut game, "cook");
    let prisoner = game.with_role("prisoner")[0];
    assert_eq!(
        game.refusal(table! { "type": "dismiss", "character": prisoner }),
        "only_staff"
    );
    game.set_world("money", 0);
    game.run(2 * HOUR + 1);
    assert_eq!(game.eval("world.money"), 2 * (5 * 6 - 8 - 5));
}

#[test]
fn arrivals_are_escorted_through_the_gate_to_cells_of_their_own() {
    let mut game = Game::prison(20);
    game.apply(table! { "type": "take_in", "count": 3 });
    let arrivals = game.with_role("arrival");
    game.until(2 * HOUR, |game| game.activity(arrivals[0]) == "follow");
    for _ in &arrivals {
        let admitted = game.until_heard(4 * HOUR, "admitted").character;
        let prisoner = game.character(admitted);
        assert!(arrivals.contains(&admitted) && prisoner.text("role") == "prisoner");
        assert_eq!(
            game.cell(prisoner.at("cell")).int("room"),
            prisoner.int("links.home")
        );
    }
    assert_eq!(
        game.eval("count(rooms.cell, it.residents > count(it.objects.bed))"),
        0
    );
}

#[test]
fn with_no_kitchen_prisoners_starve_and_can_say_why() {
    let mut game = Game::prison(12);
    let (_, kitchen) = game.rooms_of("kitchen")[0];
    game.zone("empty", at(kitchen.min), at(kitchen.max));
    game.until_heard(HOUR, "no_meals");
    assert_has(
        game.explain(game.with_role("cook")[0]).text("text"),
        "cook: there is no cooker in any kitchen",
    );
    let prisoner = game.with_role("prisoner")[0];
    assert_has(
        game.explain(prisoner).text("text"),
        "does not meet room.meal > 0 (room.meal is 0)",
    );
    game.until_heard(2 * DAY, "fight");
    let dead = game.until_heard(4 * DAY, "death").character;
    assert_eq!(game.explain(dead).int("character.needs.hunger"), 1000);
}

#[test]
fn guards_break_up_fights_and_with_none_people_are_hurt() {
    let fight = |has_guards: bool| {
        let mut game = Game::prison(20);
        if !has_guards {
            dismiss_all(&mut game, "guard");
        }
        game.run(2 * HOUR);
        for id in game.with_role("prisoner").into_iter().take(2) {
            game.set(id, "anger", 1000);
        }
        let fighter = game.until_heard(6 * HOUR, "fight").character;
        game.run(2);
        assert_has(
            game.explain(fighter).text("text"),
            "made to fight by the activity pick_fight",
        );
        game.run(HOUR);
        (
            game.heard("fight_stopped").len(),
            game.heard("injury").len(),
        )
    };
    assert!(matches!(fight(true), (2.., 0)));
    assert!(matches!(fight(false), (0, 2..)));
}

#[test]
fn a_lockdown_shuts_everyone_in_their_cell_until_it_is_lifted() {
    let mut game = Game::prison(20);
    game.run(2 * HOUR + 600);
    let away = "count(roles.prisoner, it.room != it.home)";
    assert!(game.eval(away) > 8);
    game.apply(table! { "type": "lockdown", "on": true });
    game.run(2 * HOUR);
    assert_eq!(game.eval(away), 0);
    let (id, yard) = (
        game.with_role("prisoner")[0],
        at(game.rooms_of("yard")[0].1.min),
    );
    assert!(!game.can_reach(game.place_of(id), yard, "prisoner"));
    assert_has(game.explain(id).text("text"), "(lockdown) at tick 3,000");
    game.apply(table! { "type": "lockdown", "on": false });
    game.until(2 * HOUR, |game| game.eval(away) > 8);
}

#[test]
fn a_regime_of_lockup_keeps_prisoners_from_the_yard() {
    let mut game = Game::prison(12);
    game.apply(
        table! { "type": "set_schedule", "schedule": "regime", "hour": 9, "block": "lockup" },
    );
    let in_yard = "sum(rooms.yard, count(it.roles.prisoner))";
    game.run(3 * HOUR - 1);
    assert_eq!(
        (
            game.eval(in_yard),
            game.eval("count(roles.prisoner, it.room != it.home)")
        ),
        (0, 0)
    );
    game.until(HOUR, |game| game.eval(in_yard) > 4);
}

#[test]
fn a_prisoner_escapes_only_through_a_gap_in_the_perimeter() {
    let mut game = Game::prison(8);
    let id = game.with_role("prisoner")[0];
    dismiss_all(&mut game, "guard");
    game.run(100);
    game.set(id, "daring", 5000);
    game.run(HOUR);
    assert_has(
        option(&game.explain(id), "escape").text("message"),
        "the staff_door at",
    );
    game.put("ground", [4, 0, 10]);
    game.until(3 * HOUR, |game| {
        queries::character(&*game.world, id).is_none()
    });
    assert!(
        game.heard("escape")
            .iter()
            .any(|escape| escape.character == id)
    );
    assert_has(game.explain(id).text("text"), "busy with: escape");
}

#[test]
fn a_sealed_canteen_costs_no_more_as_time_passes_and_a_thousand_eat_once_it_opens() {
    let mut game = Game::prison(1000);
    let doors = game.doors_of("canteen");
    doors.iter().for_each(|&door| game.set_lock(door, true));
    for (room, _) in game.rooms_of("canteen") {
        game.apply(table! { "type": "set_stat", "room": room, "stat": "meal", "value": 400 });
    }
    let prisoners = game.with_role("prisoner");
    prisoners.iter().for_each(|&id| game.set(id, "hunger", 900));
    game.run(100);
    for _ in 0..3 {
        let before = game.world.colony().effort();
        game.run(600);
        let after = game.world.colony().effort();
        let (paths, candidates) = (
            after.paths - before.paths,
            after.candidates - before.candidates,
        );
        // One look by each prisoner in each tick would be over 500,000.
        assert!(
            paths < 6_000 && candidates < 250_000,
            "{paths} paths, {candidates} candidates"
        );
    }
    assert_eq!(game.eval("world.meals_eaten"), 0);
    assert_has(
        game.explain(prisoners[0]).text("text"),
        "scrounge: no way there, the door at",
    );
    doors.iter().for_each(|&door| game.set_lock(door, false));
    let mut starving = prisoners;
    for _ in 0..2 * HOUR / 100 {
        game.run(100);
        starving.retain(|&id| game.character(id).int("needs.hunger") >= 850);
    }
    assert_eq!(starving, []);
}
