use std::cell::Cell;

use simworld_host::{
    Divergence, Factory, FileKind, ScenarioOptions, Simulation, Value, read_from_disk, table,
};

use crate::planted;
use crate::support::*;

fn diff(factory: Factory, kind: FileKind, worlds: [&dyn Simulation; 2]) -> Option<Divergence> {
    let [left, right] = worlds.map(|world| file_of(world, kind));
    factory.diff([&left, &right], &mut |_, _| ()).unwrap()
}

fn with_guard_at(x: u32, end: u32) -> Box<dyn Simulation> {
    let mut world = building_at(47);
    world.submit(&spawn(x)).unwrap();
    run_to(&mut *world, end);
    world
}

#[test]
fn equal_runs_have_no_difference() {
    for kind in [FileKind::Save, FileKind::Replay] {
        assert_eq!(
            diff(
                Factory::default(),
                kind,
                [&*building_at(99), &*building_at(99)]
            ),
            None
        );
    }
}

#[test]
fn saves_are_compared_field_by_field() {
    let found = diff(
        Factory::default(),
        FileKind::Save,
        [&*with_guard_at(3, 48), &*with_guard_at(4, 48)],
    )
    .unwrap();
    let moved = |field: &&simworld_host::Difference| {
        field.field.starts_with("characters[#") && field.entity.is_some()
    };
    assert!(
        found
            .differences
            .iter()
            .any(|field| moved(&field) && field.left != field.right),
        "{found}"
    );
}

#[test]
fn saves_that_differ_only_in_what_waits_say_so() {
    let found = diff(
        Factory::default(),
        FileKind::Save,
        [&*with_guard_at(3, 47), &*with_guard_at(4, 47)],
    )
    .unwrap();
    assert_eq!(found.differences[0].field, "pending[0].command.at");
}

#[test]
fn replays_are_narrowed_to_the_command_and_what_it_changed() {
    let found = diff(
        Factory::default(),
        FileKind::Replay,
        [&*with_guard_at(3, 300), &*with_guard_at(4, 200)],
    )
    .unwrap();
    assert_eq!(
        (found.tick, found.system.as_deref()),
        (Some(47), Some("commands"))
    );
    assert!(found.differences[0].field.starts_with("command "));
    assert!(
        found.differences.iter().any(|field| field.entity.is_some()),
        "{found}"
    );
}

#[test]
fn a_command_that_only_one_replay_has_is_found() {
    let mut longer = building_at(250);
    longer.submit(&spawn(1)).unwrap();
    run_to(&mut *longer, 260);
    let found = diff(
        Factory::default(),
        FileKind::Replay,
        [&*building_at(260), &*longer],
    )
    .unwrap();
    assert_eq!(
        (found.tick, &found.differences[0].left),
        (Some(250), &Value::Nil)
    );
    let found = diff(
        Factory::default(),
        FileKind::Replay,
        [&*building_at(250), &*longer],
    )
    .unwrap();
    assert!(found.message.contains("agree in every command"), "{found}");
}

#[test]
fn replays_of_different_seeds_begin_differently() {
    let options = ScenarioOptions {
        seed: Some(5),
        ..ScenarioOptions::default()
    };
    let other = Factory::default()
        .start_scenario(BUILDING, &options, &read_from_disk)
        .unwrap();
    let found = diff(
        Factory::default(),
        FileKind::Replay,
        [&*building_at(0), &*other],
    )
    .unwrap();
    assert_eq!(
        Value::of(&found.differences[0]),
        table! { "field": "setup.seed", "entity": (), "left": -7, "right": 5 }
    );
}

thread_local!(static MACHINE: Cell<u32> = const { Cell::new(0) });

planted!(
    Unportable { total: u32 } | game,
    context
        | if context.tick == 90 {
            game.extension.0.total = MACHINE.get();
        }
);

#[test]
fn a_run_from_a_machine_that_differs_is_narrowed_as_far_as_its_file_allows() {
    let factory = with::<Unportable>();
    let [theirs, ours] = [1, 0].map(|machine| {
        MACHINE.set(machine);
        let mut world = start(factory);
        run_to(&mut *world, 500);
        world
    });
    let file = file_of(&*theirs, FileKind::Replay);
    let verified = factory.verify(&file, &mut |_, _| ()).unwrap();
    let compared = diff(factory, FileKind::Replay, [&*theirs, &*ours]);
    for found in [verified.unwrap(), compared.unwrap()] {
        assert_eq!(
            (found.agreed_tick, found.tick, &found.system),
            (Some(80), Some(100), &None),
            "{found}"
        );
        assert!(found.message.contains("keyframe"), "{found}");
        assert_eq!(found.differences[0].field, "extension.total");
    }
    let mut replay = factory.replay(&file).unwrap();
    run_to(&mut *replay, 99);
    assert!(
        replay
            .step()
            .unwrap_err()
            .to_string()
            .contains("at tick 100, and playing it gives")
    );
}
