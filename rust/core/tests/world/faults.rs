use std::panic::{AssertUnwindSafe, catch_unwind};

use simworld_core::*;

use crate::tiny::*;

fn run_to_fault(world: &mut World<Garden>) -> Fault {
    for _ in 0..20 {
        let _ = catch_unwind(AssertUnwindSafe(|| world.step(&mut ()).map(drop)));
    }
    world.fault().expect("the world should have faulted")
}

#[test]
fn an_error_or_a_panic_stops_the_world_and_its_journal_replays_to_the_same_fault() {
    for (how, message) in [
        (Sabotage::FailInSystem, "fault at tick 7, in pests: blight"),
        (
            Sabotage::PanicInSystem,
            "fault at tick 7, in pests: a panic",
        ),
        (
            Sabotage::PanicInValidation,
            "fault at tick 7, in commands: a panic",
        ),
    ] {
        let mut world = garden(3);
        world.submit(Sow { ripe_in: 2 }).unwrap();
        world.submit_at(7, how).unwrap();
        let fault = run_to_fault(&mut world);
        assert_eq!(fault.to_string(), message);
        assert_eq!(world.tick(), 7);
        assert_eq!(world.step(&mut ()).err(), Some(fault.clone()));
        assert_eq!(world.submit(Sow { ripe_in: 1 }), Err(SubmitError::Faulted));

        let mut replay = garden(3);
        replay
            .submit_journal(&saved_and_loaded(world.journal()))
            .unwrap();
        assert_eq!(run_to_fault(&mut replay), fault);
        assert_eq!(replay.hash(), world.hash());
    }
}

#[test]
fn a_world_stops_at_its_last_tick_and_does_not_wrap() {
    let fresh = garden(3);
    let mut state = saved_and_loaded(fresh.state());
    state.tick = MAX_TICK - 2;
    let mut world = World::resume(state, saved_and_loaded(fresh.records())).unwrap();
    assert!(run_to_fault(&mut world).to_string().contains("last tick"));
    assert_eq!(world.tick(), MAX_TICK);
}
