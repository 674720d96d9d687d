//! Mixing outside entropy into a generator.

use std::collections::BTreeSet;

use simworld_random::{
    Generator, Keyed, Mt19937, Mt19937_64, RandomExt, SplitMix64, Xoshiro256StarStar, warp_words,
};

fn assert_every_byte_counts(start: impl Generator + Clone) {
    let after = |inputs: &[&[u8]]| {
        let mut random = start.clone();
        inputs.iter().for_each(|bytes| random.warp(bytes));
        random.next64()
    };
    let mut seen = BTreeSet::from([after(&[])]);
    assert_eq!(after(&[b""]), after(&[]));
    // The last length is more than the largest state holds.
    for length in (1..=33).chain([2600]) {
        let mut bytes = vec![0; length];
        assert!(seen.insert(after(&[&bytes])), "{length} zeros");
        assert!(
            seen.insert(after(&[&bytes, &bytes])),
            "{length} zeros twice"
        );
        for index in (0..length)
            .step_by(1 + length / 64)
            .chain([length - 1])
            .collect::<BTreeSet<_>>()
        {
            bytes[index] = 1 << (index % 8);
            assert!(seen.insert(after(&[&bytes])), "byte {index} of {length}");
            bytes[index] = 0;
        }
    }
}

#[test]
fn every_byte_and_the_length_change_the_very_next_draw() {
    assert_every_byte_counts(SplitMix64::new(0));
    assert_every_byte_counts(Xoshiro256StarStar::new(0));
    assert_every_byte_counts(Keyed::new(0, 0, 0, 0));
    assert_every_byte_counts(Mt19937::new(0));
    let mut mid_block = Mt19937_64::new(0);
    mid_block.next64();
    assert_every_byte_counts(mid_block);
}

#[test]
fn the_old_state_still_counts_after_a_long_warp() {
    let draws = (0..100).map(|seed| {
        let mut random = Xoshiro256StarStar::new(seed);
        random.warp(&[0xff; 1000]);
        random.next64()
    });
    assert_eq!(draws.collect::<BTreeSet<_>>().len(), 100);
}

// With a state of one byte, about one input in 256 would otherwise hit zero.
#[test]
fn no_input_leaves_the_state_all_zero() {
    for (start, input) in (0..=255u8).flat_map(|start| (0..=255).map(move |input| (start, input))) {
        let mut state = [start];
        warp_words(&mut state, &[input]);
        assert_ne!(state, [0]);
    }
}
