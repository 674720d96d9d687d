use simworld_host::{Error, Factory, FileKind, Notice};

use crate::planted;
use crate::support::*;

#[test]
fn a_seek_in_either_direction_arrives_at_the_world_as_it_was() {
    let mut world = building_at(0);
    let mut hashes = vec![world.checkpoints()[0].hash];
    for tick in 0..1000 {
        if tick % 97 == 5 {
            world.submit(&spawn(tick % 20)).unwrap();
            world.apply_commands().unwrap();
            world.submit(&spawn(99)).unwrap();
        }
        world.step().unwrap();
        hashes.push(world.hash().unwrap());
    }
    let from_file = Factory::default()
        .replay(&file_of(&*world, FileKind::Replay))
        .unwrap();
    for mut world in [world, from_file] {
        for tick in (0..60)
            .map(|index| index * 617 % 1000)
            .chain([1000, 0, 1, 102, 103, 102])
        {
            world.seek(tick).unwrap();
            assert_eq!(
                (world.tick(), world.hash()),
                (tick, Ok(hashes[tick as usize]))
            );
            assert!(world.notices().is_empty());
        }
        assert_eq!(
            world.seek(1001),
            Err(Error::NoSuchTick {
                tick: 1001,
                end: 1000
            })
        );
    }
}

#[test]
fn a_replay_gives_the_same_events_takes_no_commands_and_stops_at_its_end() {
    let events = |world: &mut dyn simworld_host::Simulation| {
        let mut events = Vec::new();
        for _ in 1..300 {
            world.step().unwrap();
            events.extend(
                world
                    .notices()
                    .drain(..)
                    .filter(|notice| matches!(notice, Notice::Event(_))),
            );
        }
        events
    };
    let mut world = building_at(1);
    let (expected, hash) = (events(&mut *world), world.hash());
    world.seek(1).unwrap();
    assert_eq!(world.submit(&spawn(1)), Err(Error::Replaying));
    assert!(!world.replay().unwrap().is_stopped && !expected.is_empty());
    assert_eq!(events(&mut *world), expected);
    world.step().unwrap();
    assert_eq!((world.tick(), world.hash()), (300, hash));
    assert!(world.replay().unwrap().is_stopped);
}

#[test]
fn taking_over_forgets_later_commands_and_keeps_those_that_were_scheduled() {
    let mut world = building_at(100);
    world.submit(&spawn(1)).unwrap();
    run_to(&mut *world, 800);
    world.seek(50).unwrap();
    world.take_over().unwrap();
    let mut expected = building_at(50);
    for world in [&mut world, &mut expected] {
        world.submit(&spawn(2)).unwrap();
        run_to(&mut **world, 900);
    }
    assert_eq!(world.checkpoints(), expected.checkpoints());
    assert_eq!(journal(&*world), journal(&*expected));
    let file = file_of(&*world, FileKind::Replay);
    assert_eq!(Factory::default().verify(&file, &mut |_, _| ()), Ok(None));
}

#[test]
fn looking_back_and_returning_to_the_last_tick_loses_nothing() {
    let [mut world, mut expected] = [(); 2].map(|()| {
        let mut world = building_at(70);
        world.submit(&spawn(1)).unwrap();
        world.apply_commands().unwrap();
        world.submit(&spawn(2)).unwrap();
        world
    });
    world.seek(10).unwrap();
    world.seek(70).unwrap();
    world.take_over().unwrap();
    run_to(&mut *world, 300);
    run_to(&mut *expected, 300);
    assert_eq!(world.checkpoints(), expected.checkpoints());
}

#[test]
fn keyframes_stay_under_their_bound_however_long_the_game_runs() {
    let mut world = building_at(0);
    let bound = world.keyframe_bytes() + 12_000;
    world.limit_keyframes(bound);
    for _ in 0..20_000 {
        world.step().unwrap();
        assert!(world.keyframe_bytes() <= bound);
    }
    let ticks = world.keyframe_ticks();
    assert!(
        (3..80).contains(&ticks.len()) && ticks[ticks.len() - 1] > 19_500,
        "{ticks:?}"
    );
    let recorded = world.checkpoints()[333];
    world.seek(recorded.tick).unwrap();
    assert_eq!(world.hash(), Ok(recorded.hash));
}

planted!(
    Bomb {} | game,
    context
        | assert!(
            context.tick < 300 || game.colony.characters().len() < 9,
            "too many"
        )
);

#[test]
fn the_replay_of_a_faulted_world_reproduces_the_fault_and_can_be_taken_over_before_it() {
    let factory = with::<Bomb>();
    let mut world = start(factory);
    run_to(&mut *world, 321);
    (0..9).for_each(|x| drop(world.submit(&spawn(x))));
    let fault = world.step().unwrap_err();
    assert_eq!(
        fault.to_string(),
        "fault at tick 321, in planted: panic: too many"
    );
    assert!(world.capture(FileKind::Save).is_err());

    let file = file_of(&*world, FileKind::Replay);
    assert_eq!(file.summary().fault, Some(fault.to_string()));
    assert_eq!(factory.verify(&file, &mut |_, _| ()), Ok(None));
    assert!(matches!(factory.load(&file), Err(Error::BadFile { .. })));
    for mut replay in [factory.replay(&file).unwrap(), world] {
        replay.seek(321).unwrap();
        assert_eq!(replay.step(), Err(fault.clone()));
        replay.seek(321).unwrap();
        replay.take_over().unwrap();
        run_to(&mut *replay, 330);
    }
}
