//! Why a character does what they do.

use simworld_host::{Error, table};

use crate::support::*;

const DOOR: At = [10, 0, 5];

/// A thirsty visitor, and a tap in a hut.
fn outside_a_hut() -> (Game, i64) {
    let mut game = Game::new(
        r#"stats.character.thirst = { start = 300 }
        [activities]
        drink = { object = "tap", score = { base = 20, thirst = "self.thirst" }, ticks = 50 }
        hum = { score = 5, ticks = 30 }
        sulk = { score = -4 }
        faint = { requires = { parched = "self.thirst > 900" } }
        sleep = { room = "bedroom", score = 999 }"#,
    );
    game.hut([10, 0, 2], [16, 0, 8]);
    game.put("door", DOOR);
    game.place("tap", [13, 0, 5]);
    let id = game.spawn("visitor", [2, 0, 5]);
    (game, id)
}

fn why_not_drink(game: &mut Game, id: i64) -> String {
    game.run(1);
    option(&game.explain(id), "drink").text("message")
}

#[test]
fn an_explanation_gives_each_options_score_its_terms_and_its_fate() {
    let (mut game, id) = outside_a_hut();
    game.run(5);
    let why = game.explain(id);
    let fates: Vec<_> = why
        .list("options")
        .iter()
        .map(|option| option.text("text"))
        .collect();
    assert_eq!(
        fates,
        [
            "drink: it was the best option (score 320: base 20, thirst 300)",
            "sleep: there is no bedroom (score 999)",
            "hum: drink scored higher (score 5)",
            "sulk: not wanted at a score of -4 (score -4)",
            "faint: requires self.thirst > 900 (self.thirst is 300)",
        ]
    );
    assert_eq!(
        (
            why.int("tick"),
            why.int("decided_at"),
            why.int("options.0.terms.1.value")
        ),
        (5, 0, 300)
    );
    assert_eq!(option(&why, "faint").text("arguments.name"), "parched");
    assert_has(
        why.text("text"),
        "visitor 1 is walking to the tap at 13,0,5, for: drink.",
    );
}

#[test]
fn a_locked_door_is_traced_to_its_command_and_tick() {
    let (mut game, first) = outside_a_hut();
    game.remove(first);
    game.run(1100);
    game.set_lock(DOOR, true);
    let id = game.spawn("visitor", [2, 0, 5]);
    assert_eq!(
        why_not_drink(&mut game, id),
        "no way there, the door at 10,0,5 is locked"
    );
    let why = game.explain(id);
    assert_has(
        why.text("text"),
        "the door at 10,0,5 was locked by command 9 (lock_door) at tick 1,100",
    );
    assert_eq!(
        (why.int("causes.0.command"), why.int("causes.0.tick")),
        (9, 1100)
    );
    assert_eq!(option(&why, "drink").at("arguments.cell"), DOOR);
}

#[test]
fn a_lock_is_blamed_before_a_nearer_door_that_never_admitted_them() {
    let (mut game, id) = outside_a_hut();
    game.put("keepers_door", DOOR);
    assert_eq!(
        why_not_drink(&mut game, id),
        "no way there, the keepers_door at 10,0,5 does not admit a visitor"
    );
    game.put("door", [16, 0, 5]);
    game.set_lock([16, 0, 5], true);
    game.run(40);
    assert_eq!(
        why_not_drink(&mut game, id),
        "no way there, the door at 16,0,5 is locked"
    );
}

#[test]
fn the_wall_that_shuts_the_way_is_blamed_and_not_a_corner_that_is_passed() {
    let (mut game, id) = outside_a_hut();
    game.fill("wall", [5, 0, 0], [5, 0, 9]);
    game.put("wall", DOOR);
    assert_has(why_not_drink(&mut game, id), "no way there, the wall at 1");
    assert_has(
        game.explain(id).text("causes.0.message"),
        "(set_terrain) at tick 0",
    );
}

#[test]
fn a_stat_is_traced_to_the_command_that_changed_it() {
    let (mut game, id) = outside_a_hut();
    game.run(3);
    game.set(id, "thirst", 555);
    game.run(1);
    assert_has(
        game.explain(id).text("text"),
        "self.thirst, now 555, was last changed by command 8 (set_stat) at tick 3",
    );
}

#[test]
fn any_past_tick_is_explained_as_it_was_then_and_no_hash_changes() {
    let ((mut asked, id), (mut left_alone, _)) = (outside_a_hut(), outside_a_hut());
    let mut answers = Vec::new();
    for round in 0..12 {
        for game in [&mut asked, &mut left_alone] {
            game.run(97);
            game.send(id, [2, 0, 5]);
            game.set_lock(DOOR, round % 3 == 0);
            game.run(if round % 2 == 0 { 290 } else { 3 });
            game.set_lock(DOOR, false);
        }
        answers.push((asked.tick(), asked.explain(id)));
    }
    for (tick, answer) in answers.into_iter().rev() {
        assert_eq!(asked.world.explain(id, Some(tick)).unwrap(), answer);
    }
    asked.run(100);
    left_alone.run(100);
    assert_eq!(asked.world.checkpoints(), left_alone.world.checkpoints());
}

#[test]
fn someone_who_has_gone_is_explained_at_their_last_tick() {
    let (mut game, id) = outside_a_hut();
    game.run(30);
    game.remove(id);
    let heir = game.spawn("keeper", [1, 0, 1]);
    game.run(500);
    let why = game.explain(id);
    assert_eq!(
        (
            why.int("tick"),
            why.text("character.role"),
            why.text("options.0.activity")
        ),
        (29, "visitor".into(), "drink".into())
    );
    assert_eq!(
        game.world.explain(heir, Some(10)),
        Err(Error::NoSuchCharacter { id: heir, tick: 10 })
    );
    assert_eq!(
        game.world.explain(heir, Some(531)),
        Err(Error::NoSuchTick {
            tick: 531,
            end: 530
        })
    );
    assert!(
        [0, -1, 77, i64::MIN]
            .into_iter()
            .all(|nobody| game.world.explain(nobody, None).is_err())
    );
}

#[test]
fn the_first_ticks_can_be_explained_when_keyframes_have_had_to_be_dropped() {
    let (mut game, id) = outside_a_hut();
    game.run(10);
    let early = game.explain(id);
    let bound = game.world.keyframe_bytes() * 4;
    game.world.limit_keyframes(bound);
    for round in 0..40 {
        game.run(50);
        game.apply(table! { "type": "set_data", "key": "round", "value": round });
        game.world.take_keyframe().unwrap();
        assert!(game.world.keyframe_bytes() <= bound);
    }
    assert!(game.world.keyframe_ticks().len() < 30);
    assert_eq!(game.world.explain(id, Some(10)).unwrap(), early);
}

#[test]
fn a_wall_is_not_blamed_on_an_outline_that_was_planned_round_it() {
    let mut game = Game::new("activities.drink.object = 'tap'");
    game.place("tap", [10, 0, 10]);
    game.hut([8, 0, 8], [12, 0, 12]);
    game.apply(table! {
        "type": "plan_terrain", "terrain": "wall", "from": [1, 0, 1], "to": [30, 0, 30], "outline": true,
    });
    let id = game.spawn("visitor", [4, 0, 10]);
    game.run(2);
    assert_has(game.explain(id).text("text"), "(set_terrain) at tick 0");
}
