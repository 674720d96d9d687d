use proptest::prelude::*;
use simworld_core::*;

use crate::tiny::*;

fn script() -> impl Strategy<Value = Vec<(Tick, Order)>> {
    let order = prop_oneof![
        (0..30u8).prop_map(|ripe_in| Sow { ripe_in }.into()),
        (0..6u64).prop_map(|plant| Pull { plant }.into()),
    ];
    prop::collection::vec((0..4u32, order), 1..40)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn seed_plus_journal_reproduces_every_checkpoint(seed: u64, script in script()) {
        let mut world = garden(seed);
        for (wait, order) in script {
            world.submit(order).unwrap();
            world.apply_commands(&mut ()).unwrap();
            run(&mut world, wait);
        }
        run(&mut world, 10);
        let replay_with = |seed| {
            let mut replay = garden(seed);
            replay.submit_journal(world.journal()).unwrap();
            run(&mut replay, world.tick());
            replay
        };
        let replay = replay_with(seed);
        prop_assert_eq!(replay.checkpoints(), world.checkpoints());
        prop_assert_eq!(replay.journal(), world.journal());
        prop_assert_ne!(replay_with(seed ^ 1).hash(), world.hash());
    }

    #[test]
    fn a_world_saved_and_loaded_at_every_tick_runs_the_same(seed: u64, script in script()) {
        let (mut kept, mut reloaded) = (garden(seed), garden(seed));
        for (index, (wait, order)) in script.into_iter().enumerate() {
            kept.submit_at(index as Tick + wait, order.clone()).unwrap();
            reloaded.submit_at(index as Tick + wait, order).unwrap();
        }
        for _ in 0..60 {
            let (state, records) = (saved_and_loaded(reloaded.state()), saved_and_loaded(reloaded.records()));
            reloaded = World::resume(state, records).unwrap();
            run(&mut reloaded, 1);
            run(&mut kept, 1);
        }
        prop_assert_eq!(reloaded.checkpoints(), kept.checkpoints());
    }
}

#[test]
fn a_long_journal_is_counted_and_cut_back_at_any_command() {
    let grow = |ticks| {
        let mut world = garden(1);
        for _ in 0..ticks {
            (0..256).for_each(|plant| _ = world.submit(Pull { plant }).unwrap());
            run(&mut world, 1);
        }
        world
    };
    let long = grow(10);
    for tick in 0..=10 {
        assert_eq!(long.journal().count_before(tick), 256 * tick as usize);
        let (short, mut records) = (grow(tick), long.records().clone());
        records.branch(short.state(), None).unwrap();
        assert_eq!(&records.journal, short.journal());
        saved_and_loaded(&records).check(tick).unwrap();
    }
}
