//! Edge ranges, exact uniformity, and `fill`.

use std::ops::RangeFrom;

use simworld_random::rand_core::Rng;
use simworld_random::{
    Generator, Mt19937, Mt19937_64, RandomError, RandomExt, SplitMix64, Unsigned,
    Xoshiro256StarStar,
};

/// Gives the words that it is told to.
struct Scripted<I>(I);

impl<I: Iterator<Item: Unsigned>> Generator for Scripted<I> {
    type Word = I::Item;

    fn next_word(&mut self) -> I::Item {
        self.0.next().unwrap()
    }

    fn warp(&mut self, _: &[u8]) {}
}

fn counting_bytes() -> Scripted<RangeFrom<u8>> {
    Scripted(1..)
}

#[test]
fn narrow_draws_take_the_top_bits_and_wide_draws_put_the_first_word_lowest() {
    let mut random = Scripted(std::iter::repeat(0x1122_3344_5566_7788u64));
    assert_eq!(
        (random.next8(), random.next16(), random.next32()),
        (0x11, 0x1122, 0x1122_3344)
    );
    assert_eq!(counting_bytes().next32(), 0x0403_0201);
    assert_eq!(
        counting_bytes().next_uint::<u128>().to_le_bytes(),
        std::array::from_fn(|n| n as u8 + 1)
    );
}

/// The words that can give `result` are one run. Tries them all, and counts those accepted.
fn words_that_give<W: Unsigned>(result: u128, limit: u128) -> usize {
    let first = (result << W::BITS) / limit;
    let last = (((result + 1) << W::BITS) / limit).min((1 << W::BITS) - 1);
    let gives_result = |&word: &u128| {
        // The largest word is always accepted.
        let mut random = Scripted([W::truncate(word), !W::ZERO].into_iter());
        random.select(limit) == result && random.0.len() == 1
    };
    (first..=last).filter(gives_result).count()
}

fn assert_exactly_uniform<W: Unsigned>() {
    let words = 1u128 << W::BITS;
    for limit in [
        words / 1000 + 1,
        words / 7,
        words / 3 + 1,
        words / 2,
        words / 2 + 1,
        words - 1,
    ] {
        for result in (0..200)
            .chain(limit / 2..limit / 2 + 200)
            .chain(limit - 200..limit)
        {
            assert_eq!(
                words_that_give::<W>(result, limit) as u128,
                words / limit,
                "{result} of {limit}"
            );
        }
    }
}

#[test]
fn every_result_comes_from_exactly_as_many_words_as_any_other() {
    assert_exactly_uniform::<u32>();
    assert_exactly_uniform::<u64>();
}

fn assert_edges<T: Unsigned>(mut random: impl Generator + Clone) {
    let (zero, one, max) = (T::ZERO, T::ONE, !T::ZERO);
    let below_max = max ^ one;
    let mut ends = [0, 0];
    for _ in 0..200 {
        assert_eq!(random.clone().select(zero), random.clone().next_uint());
        assert_eq!(
            random.clone().select_range(zero, max),
            Ok(random.clone().next_uint())
        );
        assert_eq!(random.select(one), zero);
        assert!(random.select(max) < max);
        assert_eq!(random.select_range(zero, zero), Ok(zero));
        assert_eq!(random.select_range(max, max), Ok(max));
        let top = random.select_range(below_max, max).unwrap();
        assert!(top >= below_max);
        ends[usize::from(top == max)] += 1;
        assert!(!random.chance(zero, max) && random.chance(max, max) && random.chance(max, one));
    }
    assert!(ends[0] > 70 && ends[1] > 70, "{ends:?}");
}

fn assert_edges_of_every_width(random: impl Generator + Clone) {
    assert_edges::<u8>(random.clone());
    assert_edges::<u16>(random.clone());
    assert_edges::<u32>(random.clone());
    assert_edges::<u64>(random.clone());
    assert_edges::<u128>(random);
}

#[test]
fn edge_ranges_work_at_every_width() {
    assert_edges_of_every_width(Xoshiro256StarStar::new(1));
    assert_edges_of_every_width(Mt19937::new(1));
}

#[test]
fn a_result_depends_on_the_range_and_not_on_its_type() {
    let mut random = Mt19937::new(2);
    for limit in 1..=255u8 {
        let mut wide = random.clone();
        assert_eq!(
            random.clone().select_index(limit.into()),
            Some(random.clone().select(limit).into())
        );
        assert_eq!(wide.select(u128::from(limit)), random.select(limit).into());
        assert_eq!(wide, random);
    }
}

#[test]
fn a_draw_with_no_possible_result_says_why_and_leaves_the_generator_alone() {
    let mut random = SplitMix64::new(3);
    let backwards = random.select_range(9u8, 2).unwrap_err();
    assert_eq!(
        backwards.to_string(),
        "the range is empty: its start, 9, is greater than its end, 2"
    );
    assert_eq!(
        random.select_weighted::<u8>(&[]),
        Err(RandomError::NoWeight)
    );
    assert_eq!(
        random.select_weighted(&[0u8, 0]),
        Err(RandomError::NoWeight)
    );
    assert_eq!(
        random.select_weighted(&[u128::MAX, 1]),
        Err(RandomError::WeightOverflow)
    );
    assert_eq!(random.select_index(0), None);
    assert_eq!(random.choose::<u8>(&[]), None);
    random.shuffle::<u8>(&mut []);
    assert_eq!(random, SplitMix64::new(3));
}

#[test]
fn a_zero_weight_is_never_chosen_at_either_end_of_the_draw() {
    let weights = [0, u64::MAX, 0, 1, 0];
    assert_eq!(Scripted(0u64..).select_weighted(&weights), Ok(1));
    assert_eq!(
        Scripted([u64::MAX].into_iter()).select_weighted(&weights),
        Ok(3)
    );
}

fn assert_fill_is_the_words<T: Unsigned, G: Generator + Clone>(mut filled: G) {
    let le_bytes = |value: u128, count: usize| value.to_le_bytes().into_iter().take(count);
    let mut drawn = filled.clone();
    for length in [0, 1, 2, 3, 7, 127, 128, 129, 623, 624, 625, 2497, 5000] {
        let mut values = vec![T::ZERO; length];
        filled.fill(&mut values);
        let found = values
            .iter()
            .flat_map(|&value| le_bytes(value.into(), T::BYTES));
        let words = std::iter::repeat_with(|| drawn.next_word());
        let expected = words.flat_map(|word| le_bytes(word.into(), G::Word::BYTES));
        assert!(
            found.eq(expected.take(length * T::BYTES)),
            "length {length}"
        );
        assert_eq!(filled.next_word(), drawn.next_word());
    }
}

fn assert_fills_of_every_width(random: impl Generator + Clone) {
    assert_fill_is_the_words::<u8, _>(random.clone());
    assert_fill_is_the_words::<u16, _>(random.clone());
    assert_fill_is_the_words::<u32, _>(random.clone());
    assert_fill_is_the_words::<u64, _>(random.clone());
    assert_fill_is_the_words::<u128, _>(random);
}

#[test]
fn fill_gives_the_bytes_of_successive_words_at_any_width_and_length() {
    assert_fills_of_every_width(Xoshiro256StarStar::new(4));
    assert_fills_of_every_width(Mt19937::new(4));
    assert_fills_of_every_width(Mt19937_64::new(4));
}

#[test]
fn rand_cores_methods_give_the_same_draws() {
    let (mut ours, mut theirs) = (Mt19937::new(5), Mt19937::new(5));
    let (mut our_bytes, mut their_bytes) = ([0u8; 9], [0u8; 9]);
    ours.fill(&mut our_bytes);
    theirs.fill_bytes(&mut their_bytes);
    assert_eq!(
        (our_bytes, ours.next32(), ours.next64()),
        (their_bytes, theirs.next_u32(), theirs.next_u64())
    );
}
