use std::num::NonZeroU32;

use simworld_host::{Error, Factory, FileKind, Value, queries, table};

use crate::forge::Forgery;
use crate::support::*;

#[test]
fn values_over_time_are_those_that_the_live_game_had() {
    let expressions = ["world.tick".to_owned(), "count(roles.guard)".to_owned()];
    let mut world = building_at(0);
    let mut seen = Vec::new();
    for tick in 0..=1000 {
        if tick % 90 == 0 {
            world.submit(&spawn(tick / 90)).unwrap();
        }
        world.apply_commands().unwrap();
        seen.push(world.colony().evaluate(&expressions[1], tick).unwrap());
        world.step().unwrap();
    }
    let (loaded, hash) = (reloaded(&*world), world.hash());
    for (world, every) in [(&world, 1), (&world, 450), (&loaded, 30)] {
        let lists = queries::values_over_time(
            &**world,
            &expressions,
            90..=1000,
            NonZeroU32::new(every).unwrap(),
        );
        let ticks = (90..=1000).step_by(every as usize);
        let counts = ticks.clone().map(|tick| seen[tick as usize]).collect();
        assert_eq!(lists.unwrap(), [ticks.collect::<Vec<_>>(), counts]);
    }
    assert_eq!(world.hash(), hash);
    let by_name =
        queries::values_over_time(&*world, &["money".into()], 1001..=1001, NonZeroU32::MIN);
    assert_eq!(
        by_name.unwrap(),
        [[queries::stat(&*world, "money").unwrap()]]
    );
    let misspelt = queries::values_over_time(&*world, &["mony".into()], 0..=5, NonZeroU32::MIN);
    assert!(matches!(misspelt, Err(Error::Expression { .. })));
}

#[test]
fn a_characters_history_has_each_change_until_they_leave() {
    let history = queries::character_history(&*building_at(300), 4, 0..=300).unwrap();
    assert_eq!(
        history.last(),
        Some(&table! { "tick": 200, "activity": "gone" })
    );
    let history = queries::character_history(&*building_at(300), 3, 0..=300).unwrap();
    assert!(
        history
            .iter()
            .any(|entry| entry.field("tick") == Some(&Value::Int(30))),
        "{history:?}"
    );
    assert!(queries::character_history(&*building_at(9), 99, 0..=9).is_err());
}

#[test]
fn explain_gives_one_answer_live_loaded_and_in_a_replay_and_none_for_another_version() {
    let world = building_at(900);
    let bytes = bytes_of(&*world, FileKind::Replay);
    let mut replay = Factory::default().replay(&parse(&bytes)).unwrap();
    replay.seek(5).unwrap();
    for tick in [1, 150, 555, 900] {
        let answer = world.explain(1, Some(tick)).unwrap();
        assert_eq!(reloaded(&*world).explain(1, Some(tick)).unwrap(), answer);
        assert_eq!(replay.explain(1, Some(tick)).unwrap(), answer);
    }
    let mut forgery = Forgery::of(&bytes);
    forgery.simulation_version += 1;
    let old = Factory::default().load(&parse(&forgery.bytes())).unwrap();
    assert!(matches!(
        old.explain(1, Some(555)),
        Err(Error::OtherVersion { .. })
    ));
}
