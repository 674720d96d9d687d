//! The generators give the words of other implementations, and their outputs never change.

use simworld_random::rand_core::{Rng, SeedableRng};
use simworld_random::{
    Generator, Keyed, Mt19937, Mt19937_64, RandomExt, SplitMix64, Xoshiro256StarStar,
};

fn seeds() -> impl Iterator<Item = u64> {
    let mut spread = SplitMix64::new(1);
    let edges = [u32::MAX.into(), 1 << 32, 1 << 63, u64::MAX];
    (0..50)
        .chain(edges)
        .chain((0..150).map(move |_| spread.next64()))
}

/// Long enough to cross two of a twister's refills.
fn assert_same_words<G: Generator>(mut ours: G, mut theirs: impl FnMut() -> G::Word) {
    for index in 0..1300 {
        assert_eq!(ours.next_word(), theirs(), "word {index}");
    }
}

#[test]
fn splitmix_and_xoshiro_equal_rand_xoshiro() {
    for seed in seeds() {
        let mut theirs = rand_xoshiro::SplitMix64::seed_from_u64(seed);
        assert_same_words(SplitMix64::new(seed), || theirs.next_u64());
        let mut theirs = rand_xoshiro::Xoshiro256StarStar::seed_from_u64(seed);
        assert_same_words(Xoshiro256StarStar::new(seed), || theirs.next_u64());
    }
}

#[test]
fn seeds_given_as_bytes_mean_what_they_do_to_rand_xoshiro() {
    for seed in [[0; 32], std::array::from_fn(|index| index as u8)] {
        let mut theirs = rand_xoshiro::Xoshiro256StarStar::from_seed(seed);
        assert_same_words(Xoshiro256StarStar::from_seed(seed), || theirs.next_u64());
        let seed = *seed.first_chunk().unwrap();
        let mut theirs = rand_xoshiro::SplitMix64::from_seed(seed);
        assert_same_words(SplitMix64::from_seed(seed), || theirs.next_u64());
    }
}

#[test]
fn both_twisters_equal_rand_mt() {
    for seed in seeds() {
        let mut theirs = rand_mt::Mt::new(seed as u32);
        assert_same_words(Mt19937::new(seed as u32), || theirs.next_u32());
        let mut theirs = rand_mt::Mt64::new(seed);
        assert_same_words(Mt19937_64::new(seed), || theirs.next_u64());
    }
}

fn ten_thousandth<G: Generator>(mut generator: G) -> G::Word {
    (0..10_000).map(|_| generator.next_word()).last().unwrap()
}

#[test]
fn the_ten_thousandth_words_are_those_of_the_cpp_standard() {
    assert_eq!(ten_thousandth(Mt19937::new(5489)), 4123659995);
    assert_eq!(ten_thousandth(Mt19937_64::new(5489)), 9981545732273789042);
}

/// One of every kind of draw.
fn sample(mut random: impl Generator) -> String {
    let words = (
        random.next64(),
        random.next32(),
        random.next16(),
        random.next8(),
    );
    let selected = (
        random.select(1000u32),
        random.select(u64::MAX / 3 * 2),
        random.select(1u128 << 70 | 1),
        random.select_range(10u8, 20).unwrap(),
        random.chance(1u8, 2),
        random.select_weighted(&[5u32, 0, 7, 9]).unwrap(),
    );
    let (mut order, mut bytes) = ([0, 1, 2, 3, 4], [0u8; 3]);
    random.shuffle(&mut order);
    random.fill(&mut bytes);
    random.warp(b"SimWorld");
    format!(
        "{words:?} {selected:?} {order:?} {bytes:?} {}",
        random.next32()
    )
}

// Replays hold only seeds and commands: a change here stops every one of them from reproducing.
#[test]
fn the_outputs_for_seed_42_are_pinned() {
    let samples = [
        sample(SplitMix64::new(42)),
        sample(Xoshiro256StarStar::new(42)),
        sample(Keyed::new(42, 1, 2, 3)),
        sample(Mt19937::new(42)),
        sample(Mt19937_64::new(42)),
    ];
    assert_eq!(
        samples.as_slice(),
        include_str!("seed-42.txt").lines().collect::<Vec<_>>()
    );
}
