use std::collections::BTreeMap;

use proptest::prelude::*;
use simworld_core::*;

use crate::tiny::*;

#[test]
fn an_arena_iterates_by_slot_and_reuses_the_slot_freed_last_even_after_loading() {
    let mut arena = Arena::default();
    let ids = ['a', 'b', 'c', 'd'].map(|letter| arena.insert(letter));
    assert_eq!(ids.map(Id::to_bits), [1, 2, 3, 4]);
    arena.remove(ids[0]);
    arena.remove(ids[2]);
    let mut loaded = saved_and_loaded(&arena);
    let new = ['x', 'y', 'z'].map(|letter| loaded.insert(letter).to_bits());
    assert_eq!(new, [(1 << 32) + 3, (1 << 32) + 1, 5]);
    assert_eq!(
        loaded.iter().map(|(_, letter)| letter).collect::<String>(),
        "ybxdz"
    );
    assert_eq!((loaded.get(ids[2]), loaded.len()), (None, 5));
    assert_eq!(loaded.remove(ids[0]), None);
}

#[test]
fn a_worn_out_slot_is_retired_so_that_ids_stay_whole_in_json() {
    let mut arena = Arena::default();
    let mut id = arena.insert(());
    while id.slot() == 0 {
        assert!(id.to_bits() < 1 << 53);
        arena.remove(id);
        id = arena.insert(());
    }
    assert_eq!(id.to_bits(), 2);
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn wake_ups_come_by_tick_then_slot_even_after_loading(
        actions in prop::collection::vec((0..12usize, prop::option::weighted(0.9, 0..900u32), 0..90u32, any::<bool>()), 80),
    ) {
        let (mut queue, mut model) = (WakeQueue::default(), BTreeMap::new());
        let (mut now, mut woken) = (10, Vec::new());
        for (slot, delay, wait, reload) in actions {
            if let Some(delay) = delay {
                let tick = now + delay / if reload { 60 } else { 1 } - 5;
                queue.schedule(slot, tick);
                model.insert(slot as u32, tick);
            } else {
                queue.cancel(slot);
                model.remove(&(slot as u32));
            }
            if reload && wait < 9 {
                queue = saved_and_loaded(&queue);
            }
            for _ in 0..wait {
                let mut expected: Vec<_> = model.extract_if(.., |_, tick| *tick <= now).collect();
                expected.sort_by_key(|&(slot, tick)| (tick, slot));
                queue.take_due(now, &mut woken);
                prop_assert_eq!(&woken, &expected.iter().map(|pair| pair.0).collect::<Vec<_>>());
                now += 1;
            }
        }
    }

    #[test]
    fn kept_digests_always_equal_fresh_ones(edits in prop::collection::vec((0..40usize, 1..9usize, any::<u8>()), 30)) {
        let mut paged = Paged::<u8, 4>::default();
        for (start, length, value) in edits {
            paged.grow(start + length, 0);
            let before = (paged.to_vec(), codec::digest(&paged));
            match length {
                1 => paged[start] = value,
                2 => *paged.get_mut(start).unwrap() = value,
                _ => paged.range_mut(start..start + length).fill(value),
            }
            prop_assert_eq!(codec::digest(&paged), codec::digest(&saved_and_loaded(&paged)));
            prop_assert_eq!(before.0 == *paged, before.1 == codec::digest(&paged));
        }
    }
}
