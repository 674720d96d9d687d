//! How characters choose what to do, and what interrupts them.

use std::collections::BTreeSet;

use simworld_host::{queries, table};

use crate::support::*;

const THIRST: &str = r#"
    needs.thirst = { per_hour = 600, urgent = 500 }
    roles.reader = { needs = ["thirst"] }
    [activities.read]
    score = 200
    commitment = 50
    ticks = 5000
    on_finish = ["emit('read')"]
    on_abort = ["emit('put_down')"]
    [activities.drink]
    object = "tap"
    score = "self.thirst"
    ticks = 60
    per_hour = { thirst = -12000 }
    on_choose = ["emit('chosen')"]
    on_start = ["emit('started')"]
    on_finish = ["emit('drunk')"]"#;

#[test]
fn a_need_grows_by_the_hour_only_for_roles_that_have_it() {
    let mut game = Game::new(THIRST);
    let (reader, _) = (
        game.spawn("reader", [1, 0, 1]),
        game.spawn("visitor", [1, 0, 1]),
    );
    game.run(1200);
    assert_eq!(
        queries::character_stats(&*game.world, "thirst"),
        Ok(vec![600, 0])
    );
    game.run(1200);
    assert_eq!(game.character(reader).int("needs.thirst"), 1000);
}

#[test]
fn an_urgent_need_interrupts_at_the_tick_that_it_is_reached() {
    let mut game = Game::new(THIRST);
    let (tap, id) = (
        game.place("tap", [6, 0, 1]),
        game.spawn("reader", [1, 0, 1]),
    );
    game.run(1010);
    assert_eq!(game.object(tap).int("users"), 1, "reserved before arriving");
    game.until_heard(200, "drunk");
    let story: Vec<_> = game
        .events
        .iter()
        .map(|event| (&*event.name, event.tick))
        .collect();
    assert_eq!(
        story,
        [
            ("put_down", 1000),
            ("chosen", 1000),
            ("started", 1030),
            ("drunk", 1090)
        ]
    );
    assert_eq!(
        (
            game.character(id).int("needs.thirst"),
            game.object(tap).int("users")
        ),
        (0, 0)
    );
}

#[test]
fn commitment_keeps_an_activity_until_another_is_better_by_that_much() {
    let mut game = Game::new(THIRST);
    game.place("tap", [6, 0, 1]);
    let id = game.spawn("reader", [1, 0, 1]);
    for (thirst, activity) in [(0, "read"), (240, "read"), (260, "drink")] {
        game.set(id, "thirst", thirst);
        game.run(2);
        assert_eq!(game.activity(id), activity);
    }
}

#[test]
fn a_higher_priority_wins_over_any_score_if_it_has_a_target() {
    let mut game = Game::new(
        "[activities]\nplay = { score = 1000000, check_every = 10, ticks = 900 }\nmend = { priority = 1, object = 'tap' }",
    );
    let id = game.spawn("keeper", [1, 0, 1]);
    game.until_doing(2, id, "play");
    game.place("tap", [3, 0, 1]);
    game.until_doing(20, id, "mend");
    assert_eq!(option(&game.explain(id), "play").text("code"), "outranked");
}

#[test]
fn a_target_is_chosen_by_its_conditions_and_its_score() {
    let mut game = Game::new(
        r#"stats.object.price = { start = "self.cell.x" }
        stats.character.wallet = { start = 15 }
        [activities.shop]
        object = "tap"
        where = "self.wallet >= target.price"
        score = "target.price"
        on_finish = ["transfer(self.wallet, target.price, target.price)", "emit('bought', target)"]"#,
    );
    let taps = [3, 12, 20].map(|x| game.place("tap", [x, 0, 1]));
    game.spawn("visitor", [1, 0, 1]);
    assert_eq!(
        [(); 2].map(|()| game.until_heard(200, "bought").object),
        [taps[1], taps[0]]
    );
}

#[test]
fn no_two_take_one_slot_and_a_slot_is_freed_when_its_taker_or_object_goes() {
    let mut game = Game::new(
        "activities.write = { object = 'desk', ticks = 5000, on_abort = [\"emit('stopped')\"] }",
    );
    let desk = game.place("desk", [10, 0, 10]);
    let ids = [(); 3].map(|()| game.spawn("visitor", [5, 0, 5]));
    game.run(60);
    assert_eq!(
        BTreeSet::from([game.place_of(ids[0]), game.place_of(ids[1])]),
        [[10, 0, 11], [12, 0, 9]].into()
    );
    assert_eq!(option(&game.explain(ids[2]), "write").text("code"), "busy");
    game.remove(ids[0]);
    game.until_doing(400, ids[2], "write");
    game.apply(table! { "type": "remove_object", "object": desk });
    assert_eq!(game.heard("stopped").len(), 3);
}

#[test]
fn people_spread_over_a_room_up_to_its_capacity() {
    let mut game = Game::new("activities.bask = { room = 'lawn', capacity = 8, ticks = 5000 }");
    let lawn = game.zone("lawn", [10, 0, 10], [19, 0, 19]);
    let ids = [(); 12].map(|()| game.spawn("visitor", [5, 0, 5]));
    game.run(150);
    let basking = ids.into_iter().filter(|&id| game.activity(id) == "bask");
    let places: Vec<_> = basking.map(|id| game.place_of(id)).collect();
    assert_eq!(places.len(), 8);
    assert!(
        places
            .iter()
            .all(|&place| game.cell(place).int("room") == lawn)
    );
    assert!(BTreeSet::from_iter(places).len() >= 6);
}

#[test]
fn someone_who_walks_away_is_pursued() {
    let mut game = Game::new(
        "roles.runner.step_ticks = 1\nactivities.greet = { roles = ['runner'], character = 'visitor', ticks = 1 }",
    );
    let (runner, visitor) = (
        game.spawn("runner", [0, 0, 39]),
        game.spawn("visitor", [1, 0, 1]),
    );
    game.send(visitor, [39, 0, 1]);
    game.until_doing(300, runner, "greet");
    assert!(cell(game.place_of(runner)).distance(cell(game.place_of(visitor))) <= 2);
}

#[test]
fn an_activity_aimed_at_what_someone_is_doing_is_dropped_if_they_have_stopped() {
    let scoldings = |shouting_ticks| {
        let mut game = Game::new(&format!(
            r#"[activities]
            shout = {{ roles = ["visitor"], requires = "world.tick == 0", ticks = {shouting_ticks}, score = 9 }}
            sit = {{ roles = ["visitor"], ticks = 900 }}
            scold = {{ roles = ["keeper"], doing = "shout", ticks = 900, on_start = ["emit('scolded')"] }}"#
        ));
        game.spawn("visitor", [1, 0, 1]);
        game.spawn("keeper", [30, 0, 1]);
        game.run(300);
        game.heard("scolded").len()
    };
    assert_eq!([scoldings(200), scoldings(20)], [1, 0]);
}

#[test]
fn people_follow_the_schedule_and_the_players_changes_to_it() {
    let mut game = Game::new(
        r#"world.day_ticks = 2400
        schedules.shift = { hours = { 1 = "work", 3 = "rest" }, blocks = ["party"] }
        roles.clerk = { schedule = "shift" }
        [activities]
        file = { during = ["work"], ticks = 5000 }
        doze = { during = ["rest"], ticks = 5000 }
        dance = { during = ["party"], ticks = 5000 }"#,
    );
    let id = game.spawn("clerk", [1, 0, 1]);
    assert_eq!(
        ["doze", "file"].map(|activity| game.until_doing(200, id, activity)),
        [1, 100]
    );
    game.apply(table! { "type": "set_schedule", "schedule": "shift", "hour": 1, "block": "party" });
    assert_eq!(game.until_doing(200, id, "dance"), 1);
    assert_has(
        game.explain(id).text("text"),
        "hour 1 of the shift was set to party by command 2",
    );
    assert_eq!(
        ["file", "doze"].map(|activity| game.until_doing(200, id, activity)),
        [99, 100]
    );
    assert_eq!(
        queries::schedule(&*game.world, "shift").unwrap()[..4],
        ["rest", "party", "work", "rest"]
    );
}

#[test]
fn work_at_an_object_comes_to_nothing_once_its_room_is_zoned_away() {
    for zone in ["empty", "bedroom"] {
        let mut game = Game::new(
            r#"[activities.draw]
            room = "lawn"
            object = "tap"
            on_finish = ["emit('finished')"]
            on_abort = ["emit('aborted')"]"#,
        );
        game.zone("lawn", [0, 0, 0], [5, 0, 5]);
        game.place("tap", [2, 0, 2]);
        let id = game.spawn("keeper", [1, 0, 1]);
        game.until_doing(50, id, "draw");
        game.zone(zone, [0, 0, 0], [5, 0, 5]);
        game.run(200);
        assert_eq!(
            (game.heard("finished").len(), game.heard("aborted").len()),
            (0, 1)
        );
    }
}
