//! Events by period, condition and chance, and the streams that chance comes from.

use std::collections::BTreeSet;

use simworld_host::{Value, table};

use crate::support::*;

fn ticks_of(game: &Game, name: &str) -> Vec<u32> {
    game.heard(name).iter().map(|event| event.tick).collect()
}

#[test]
fn an_event_fires_always_on_a_change_or_once() {
    let mut game = Game::new(
        r#"stats.world.alarm = {}
        stats.world.quiet = {}
        [events]
        always = { every = 10, when = "world.alarm" }
        change = { every = 10, when = "world.alarm", fires = "on_change" }
        once = { every = 10, when = "world.alarm", fires = "once" }
        hidden = { every = 25, silent = true, effects = ["world.quiet += 1"] }"#,
    );
    for alarm in [0, 1, 0, 1] {
        game.set_world("alarm", alarm);
        game.run(20);
    }
    assert_eq!(ticks_of(&game, "always"), [20, 30, 60, 70]);
    assert_eq!(ticks_of(&game, "change"), [20, 60]);
    assert_eq!(ticks_of(&game, "once"), [20]);
    assert_eq!(
        (ticks_of(&game, "hidden").len(), game.eval("world.quiet")),
        (0, 3)
    );
}

#[test]
fn an_event_fires_about_as_often_as_its_chance_says() {
    let mut game = Game::new(
        "[events]\nsome = { every = 1, chance = 250 }\nnever = { every = 1, chance = 0 }",
    );
    game.run(2000);
    assert!((440..560).contains(&game.heard("some").len()));
    assert!(game.heard("never").is_empty());
}

#[test]
fn an_event_for_a_set_comes_to_each_member_once_in_its_period() {
    let mut game = Game::new("events.call = { for = 'roles.visitor', every = 7 }");
    game.spawn("keeper", [1, 0, 1]);
    let ids = [(); 10].map(|()| game.spawn("visitor", [1, 0, 1]));
    game.run(7);
    let mut called: Vec<_> = game.events.iter().map(|event| event.character).collect();
    called.sort();
    assert_eq!(called, ids);
    assert_eq!(
        BTreeSet::from_iter(ticks_of(&game, "call")).len(),
        7,
        "spread over the period"
    );
}

#[test]
fn drawing_from_one_stream_leaves_the_others_as_they_were() {
    let rules = r#"stats.world.storms = {}
        needs.hunger = { start = "random(0, 1000)" }
        roles.eater = { needs = ["hunger"] }
        events.weather = { every = 1, chance = 500 }
        events.storm = { every = 1, chance = 500, when = "world.storms", silent = true }
        commands.roll = { effects = ["emit('roll', none, random(0, 1000000))"] }"#;
    let roll = table! { "type": "roll" };
    // What the commands, needs, ai and events streams decided, after one of them was drawn from.
    let outcomes = |disturb: &dyn Fn(&mut Game)| {
        let mut game = Game::new(rules);
        let first = game.spawn("eater", [20, 0, 20]);
        disturb(&mut game);
        game.run(400);
        game.apply(roll.clone());
        let second = game.spawn("eater", [1, 0, 1]);
        let rolled = game.heard("roll").last().unwrap().value;
        let hunger = game.character(second).int("needs.hunger");
        [
            Value::of(&rolled),
            Value::of(&hunger),
            Value::of(&game.place_of(first)),
            Value::of(&ticks_of(&game, "weather")),
        ]
    };
    let usual = outcomes(&|_| {});
    let moved = |disturb: &dyn Fn(&mut Game)| {
        let disturbed = outcomes(disturb);
        [0, 1, 2, 3].map(|stream| disturbed[stream] != usual[stream])
    };
    assert_eq!(
        moved(&|game| _ = game.apply(roll.clone())),
        [true, false, false, false]
    );
    assert_eq!(
        moved(&|game| game.set_world("storms", 1)),
        [false, false, false, true]
    );
    // A spawn draws a name and starting needs; the newcomer's wandering then draws on `ai`.
    let brief_visit = |game: &mut Game| {
        let id = game.spawn("visitor", [1, 0, 1]);
        game.remove(id);
    };
    assert_eq!(moved(&brief_visit), [true, true, false, false]);
    assert_eq!(
        moved(&|game| _ = game.spawn("visitor", [1, 0, 1])),
        [true, true, true, false]
    );
}
