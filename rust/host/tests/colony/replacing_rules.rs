//! Giving a running world other rules.

use simworld_host::{Factory, FileKind, PRISON_RULES, queries, table};

use crate::support::*;

const FIRST: &str = r#"
    stats.world.luck = { start = 1 }
    stats.character.mood = {}
    links.home = { to = "room", count = "residents" }
    needs.thirst = { per_hour = 120 }
    roles.lodger = { needs = ["thirst"] }
    objects.urn = {}
    schedules.day = { hours = { 0 = "rest" }, blocks = ["work"] }
    activities.sip = { object = "urn", ticks = 5000 }"#;

#[test]
fn what_the_world_holds_is_matched_to_new_rules_by_name() {
    let mut game = Game::new(FIRST);
    let (lawn, urn) = (
        game.zone("lawn", [0, 0, 0], [5, 0, 5]),
        game.place("urn", [3, 0, 3]),
    );
    let id = game.spawn("lodger", [1, 0, 1]);
    game.set_world("luck", 7);
    game.set(id, "mood", 8);
    game.set(id, "home", lawn);
    game.apply(table! { "type": "set_schedule", "schedule": "day", "hour": 2, "block": "work" });
    game.run(600);
    // Each of these comes first in its catalog, and so renumbers the rest.
    let earlier = "stats.world.a = { start = 3 }\nstats.character.a = { start = 4 }\nneeds.aa = {}\nroles.a = {}\n\
        objects.a = {}\nrooms.a = {}\nactivities.a = { roles = [] }\nschedules.a.hours.0 = 'a'";
    game.apply(replacement(&rules(&format!(
        "{earlier}{}",
        FIRST.replace("120", "240")
    ))));
    game.run(600);
    let lodger = game.character(id);
    assert_eq!(
        (
            lodger.text("role"),
            lodger.text("activity"),
            lodger.int("target.id")
        ),
        ("lodger".into(), "sip".into(), urn)
    );
    assert_eq!(*lodger.look("stats"), table! { "a": 4, "mood": 8 });
    assert_eq!(lodger.int("needs.thirst"), 60 + 120);
    assert_eq!(queries::stats(&*game.world), table! { "a": 3, "luck": 7 });
    assert_eq!(
        game.eval("sum(rooms.lawn, it.residents + count(it.objects.urn))"),
        2
    );
    assert_eq!(
        queries::schedule(&*game.world, "day").unwrap()[1..3],
        ["rest", "work"]
    );
    assert_eq!(game.heard("rules_replaced").len(), 1);
    game.check();
    game.world.seek(300).unwrap();
    assert_eq!(queries::stats(&*game.world), table! { "luck": 7 });
}

#[test]
fn rules_that_are_wrong_or_lack_what_the_world_has_are_rejected() {
    let mut game = Game::new(FIRST);
    let urn = game.place("urn", [3, 0, 3]);
    let without_urns = replacement(&rules(""));
    assert_has(
        game.attempt(without_urns.clone()).unwrap_err().message,
        "lack the object `urn`",
    );
    assert_eq!(
        game.refusal(replacement(&rules("objects.urn.size = [2, 2]"))),
        "size_in_use"
    );
    assert_eq!(
        game.refusal(table! { "type": "replace_rules", "rules": table! {} }),
        "bad_rules"
    );
    assert_eq!(game.eval("world.luck"), 1);
    game.apply(table! { "type": "remove_object", "object": urn });
    game.apply(without_urns);
}

#[test]
fn new_rules_move_someone_off_what_has_become_solid_and_judge_rooms_again() {
    let mut game = Game::new("objects.urn = {}\nrooms.shrine = {}");
    let shrine = game.zone("shrine", [10, 0, 10], [20, 0, 20]);
    game.place("urn", [3, 0, 3]);
    let id = game.spawn("visitor", [3, 0, 3]);
    game.apply(replacement(&rules(
        "objects.urn.solid = true\nrooms.shrine.objects.urn = 2",
    )));
    assert_eq!(cell(game.place_of(id)).distance(cell([3, 0, 3])), 1);
    assert_eq!(game.room(shrine).text("lacks.0.message"), "needs 2 x urn");
    assert!(!game.room(shrine).flag("working"));
    game.check();
}

#[test]
fn an_old_save_takes_new_rules_and_its_replay_still_verifies() {
    let mut old = Game::prison(8);
    old.run(300);
    let mut game = old.reloaded();
    let holiday = format!("{PRISON_RULES}\n[activities.celebrate]\npriority = 9");
    game.apply(replacement(&whole_rules(&holiday).unwrap()));
    game.run(50);
    assert_eq!(
        game.eval("count(characters, it.activity == 'celebrate')"),
        8
    );
    assert!(
        Factory::default()
            .verify(&game.file(FileKind::Replay), &mut |_, _| {})
            .unwrap()
            .is_none()
    );
}

#[test]
fn views_still_hear_of_the_changes_before_new_rules_and_redraw_blueprints() {
    let mut game = Game::new("");
    game.put("wall", [1, 0, 1]);
    game.apply(table! { "type": "plan_object", "object": "tap", "at": [20, 0, 1] });
    let seen = game.world.colony().map_revision();
    game.put("ground", [1, 0, 1]);
    game.apply(replacement(&rules("objects.urn = {}")));
    let changed: Vec<_> = game.world.colony().chunks_changed_since(seen).collect();
    assert_eq!(changed, [[1, 0, 1], [20, 0, 1]].map(|at| cell(at).chunk()));
}
