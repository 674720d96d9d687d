//! Standing in line.

use std::collections::BTreeSet;

use simworld_host::table;

use crate::support::*;

fn tap_with_patience(patience: u32) -> (Game, i64) {
    let mut game = Game::new(&format!(
        r#"stats.character.served = {{}}
        [activities.drink]
        requires = "not self.served"
        object = "tap"
        ticks = 200
        patience = {patience}
        on_finish = ["self.served = 1", "emit('served', self)"]"#
    ));
    let tap = game.place("tap", [20, 0, 10]);
    (game, tap)
}

fn line(game: &Game, tap: i64) -> Vec<i64> {
    game.object(tap).look("queue").clone().read().unwrap()
}

fn served(game: &Game) -> Vec<i64> {
    game.heard("served")
        .iter()
        .map(|event| event.character)
        .collect()
}

#[test]
fn people_stand_in_a_line_and_are_served_in_the_order_that_they_came() {
    let (mut game, tap) = tap_with_patience(5000);
    let [user, last, first, second] = [10, 39, 18, 28].map(|z| game.spawn("visitor", [20, 0, z]));
    game.run(150);
    assert_eq!(line(&game, tap), [first, second, last]);
    assert_eq!(
        [first, second, last].map(|id| game.place_of(id)),
        [[20, 0, 11], [20, 0, 12], [20, 0, 13]]
    );
    game.until_heard(100, "served");
    let latecomer = game.spawn("visitor", [20, 0, 10]);
    game.until(1000, |game| served(game).len() == 5);
    assert_eq!(served(&game), [user, first, second, last, latecomer]);
}

#[test]
fn someone_leaves_the_line_when_their_patience_ends_and_comes_back_later() {
    let (mut game, tap) = tap_with_patience(50);
    let [_, waiter] = [10, 11].map(|z| game.spawn("visitor", [20, 0, z]));
    let gave_up = game.until_heard(100, "lost_patience");
    assert_eq!(
        (gave_up.character, gave_up.tick, line(&game, tap).len()),
        (waiter, 50, 0)
    );
    assert_eq!(
        option(&game.explain(waiter), "drink").text("code"),
        "lost_patience"
    );
    assert!(game.until(1500, |game| served(game).contains(&waiter)) > 600);
}

#[test]
fn a_line_closes_up_when_someone_leaves_and_breaks_up_when_its_object_goes() {
    let (mut game, tap) = tap_with_patience(5000);
    let ids = [10, 12, 16, 20].map(|z| game.spawn("visitor", [20, 0, z]));
    game.run(60);
    game.remove(ids[1]);
    game.run(20);
    assert_eq!(
        (line(&game, tap), game.place_of(ids[2])),
        (ids[2..].to_vec(), [20, 0, 11])
    );
    game.apply(table! { "type": "remove_object", "object": tap });
    assert_eq!(game.activity(ids[3]), "idle");
    game.check();
}

#[test]
fn a_crowd_gets_through_one_door_to_a_few_taps_without_a_deadlock() {
    let (mut game, _) = tap_with_patience(50_000);
    game.hut([18, 0, 8], [24, 0, 12]);
    game.put("door", [18, 0, 10]);
    (21..24).for_each(|x| _ = game.place("tap", [x, 0, 10]));
    (0..40).for_each(|z| _ = game.spawn("visitor", [2, 0, z]));
    game.until(4000, |game| served(game).len() == 40);
    assert_eq!(BTreeSet::from_iter(served(&game)).len(), 40);
}

#[test]
fn changing_activity_at_an_object_does_not_take_the_slot_that_its_queue_is_given() {
    let mut game = Game::new(
        r#"objects.stall.slots = [[1, 0], [4, 0]]
        activities.buy = { object = "stall", ticks = 5000, patience = 5000 }
        activities.haggle = { object = "stall", roles = [], ticks = 5000, priority = 1 }
        commands.haggle = { arguments.who = "character", effects = ["start(args.who, 'haggle')"] }"#,
    );
    let stall = game.place("stall", [5, 0, 5]);
    game.put("wall", [6, 0, 5]);
    let [first, _] = [9, 12].map(|x| game.spawn("visitor", [x, 0, 5]));
    game.until(100, |game| game.object(stall).list("queue").len() == 1);
    game.put("ground", [6, 0, 5]);
    game.apply(table! { "type": "haggle", "who": first });
    game.check();
    assert_eq!(game.activity(first), "haggle");
    assert_eq!(game.object(stall).int("users"), 2);
}
