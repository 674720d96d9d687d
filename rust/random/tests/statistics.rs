//! Seeded chi-squared tests of uniformity and independence.

use simworld_random::{
    Generator, Keyed, Mt19937, Mt19937_64, RandomExt, SplitMix64, Xoshiro256StarStar,
};

/// Whether `draw` lands in each bin in proportion to `shares`, within five standard deviations.
fn fits(shares: &[u64], mut draw: impl FnMut(u64) -> usize) -> bool {
    const DRAWS_PER_SHARE: u64 = 200;
    let mut counts = vec![0u64; shares.len()];
    for round in 0..DRAWS_PER_SHARE * shares.iter().sum::<u64>() {
        counts[draw(round)] += 1;
    }
    let term = |(&count, &share): (&u64, &u64)| {
        let expected = share * DRAWS_PER_SHARE;
        1000 * count.abs_diff(expected).pow(2) / expected
    };
    let chi_squared = counts.iter().zip(shares).map(term).sum::<u64>() / 1000;
    let freedom = shares.len() as u64 - 1;
    chi_squared <= freedom + 5 * (2 * freedom).isqrt() + 5
}

fn is_uniform(bins: usize, draw: impl FnMut(u64) -> usize) -> bool {
    fits(&vec![1; bins], draw)
}

fn assert_selection_is_uniform(mut random: impl Generator) {
    assert!(is_uniform(256, |_| random.next8().into()));
    assert!(is_uniform(6, |_| random.select(6u8).into()));
    assert!(is_uniform(101, |_| (random
        .select_range(900u16, 1000)
        .unwrap()
        - 900)
        .into()));
    // At three quarters of a word, a remainder favours the low third, and scaling every third value.
    for shift in [30, 62, 126] {
        assert!(is_uniform(9, |_| {
            let value = random.select(3u128 << shift);
            (3 * (value >> shift) + value % 3) as usize
        }));
    }
}

#[test]
fn selection_is_uniform_from_every_generator() {
    assert_selection_is_uniform(SplitMix64::new(1));
    assert_selection_is_uniform(Xoshiro256StarStar::new(1));
    assert_selection_is_uniform(Keyed::new(1, 0, 0, 0));
    assert_selection_is_uniform(Mt19937::new(1));
    assert_selection_is_uniform(Mt19937_64::from_table());
}

#[test]
fn the_test_of_uniformity_notices_the_usual_shortcuts() {
    let mut random = Xoshiro256StarStar::new(1);
    assert!(!is_uniform(3, |_| ((random.next32() % (3 << 30)) >> 30) as usize));
    assert!(!is_uniform(3, |_| (u64::from(random.next32()) * 3 / 4 % 3) as usize));
}

#[test]
fn chances_and_weights_come_up_in_proportion() {
    let mut random = Xoshiro256StarStar::new(2);
    assert!(fits(&[7, 3], |_| random.chance(3u32, 10).into()));
    assert!(fits(&[3, 1], |_| random.chance(64u8, 0).into()));
    assert!(fits(&[1, 5, 2, 12], |_| random
        .select_weighted(&[1u8, 5, 2, 12])
        .unwrap()));
    assert!(is_uniform(3, |_| random
        .select_weighted(&[u64::MAX; 3])
        .unwrap()));
    assert!(is_uniform(3, |_| *random.choose(&[0, 1, 2]).unwrap()));
}

#[test]
fn a_shuffle_gives_every_order_equally_often() {
    let mut random = Xoshiro256StarStar::new(3);
    let mut orders = Vec::new();
    assert!(is_uniform(24, |_| {
        let mut order = [0, 1, 2, 3];
        random.shuffle(&mut order);
        if !orders.contains(&order) {
            orders.push(order);
        }
        orders.iter().position(|&seen| seen == order).unwrap()
    }));
}

fn keyed([seed, domain, entity, tick]: [u64; 4]) -> Keyed {
    Keyed::new(seed, domain, entity, tick)
}

#[test]
fn neighbouring_seeds_domains_entities_and_ticks_are_independent() {
    for (part, shift) in (0..4).flat_map(|part| [0, 29, 61].map(|shift| (part, shift))) {
        let three_bits = |value: u64| {
            let mut key = [42, 0, 0, 0];
            key[part] = value;
            (keyed(key).next64() >> shift & 7) as usize
        };
        let pair = |round: u64| 8 * three_bits(2 * round) + three_bits(2 * round + 1);
        assert!(is_uniform(64, pair), "part {part}, bits from {shift}");
    }
}

#[test]
fn any_one_bit_of_the_key_flips_each_bit_of_the_draw_half_the_time() {
    for (part, bit) in (0..4).flat_map(|part| (0..64).map(move |bit| (part, bit))) {
        let changes: [u64; 400] = std::array::from_fn(|round| {
            let mut key = [42, 1, round as u64 / 20, round as u64 % 20];
            // Clear of the bit that flips, so that no pair of keys is counted twice.
            key[part] = key[part].rotate_left(bit + 1);
            let before = keyed(key).next64();
            key[part] ^= 1 << bit;
            before ^ keyed(key).next64()
        });
        for output in 0..64 {
            let flips = changes
                .iter()
                .filter(|&&change| change >> output & 1 == 1)
                .count();
            assert!(
                (145..=255).contains(&flips),
                "part {part}, bit {bit}, output {output}: {flips}"
            );
        }
    }
}

#[test]
fn nearby_keys_share_no_words_even_with_their_parts_swapped() {
    let keys = (0..10_000).map(|n| [n % 10, n / 10 % 10, n / 100 % 10, n / 1000]);
    let words = keys
        .map(keyed)
        .flat_map(|mut random| [(); 4].map(|()| random.next64()));
    assert_eq!(
        words.collect::<std::collections::BTreeSet<_>>().len(),
        40_000
    );
}
