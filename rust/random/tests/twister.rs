//! The ways to start a Mersenne Twister, and to save any generator.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json, to_value};
use sha2::{Digest, Sha256};
use simworld_random::rand_core::SeedableRng;
use simworld_random::{
    Generator, MersenneTwister, Mt19937, Mt19937_64, RandomError, RandomExt, SplitMix64,
    TwisterParameters, Unsigned, Xoshiro256StarStar,
};

#[test]
fn the_fixed_table_is_the_sha_256_of_numbered_texts() {
    let bytes: Vec<u8> = (0..78)
        .flat_map(|n| Sha256::digest(format!("SimWorld table {n}")))
        .collect();
    let narrow = std::array::from_fn(|index| u32::from_le_bytes(bytes.as_chunks().0[index]));
    let wide = std::array::from_fn(|index| u64::from_le_bytes(bytes.as_chunks().0[index]));
    assert_eq!(Mt19937::from_state(narrow), Ok(Mt19937::from_table()));
    assert_eq!(Mt19937_64::from_state(wide), Ok(Mt19937_64::from_table()));
}

#[test]
fn the_state_of_a_standard_seed_gives_that_seeds_words() {
    let mut words = [5489u32; 624];
    for index in 1..624 {
        let previous = words[index - 1];
        words[index] = (previous ^ previous >> 30)
            .wrapping_mul(1812433253)
            .wrapping_add(index as u32);
    }
    assert_eq!(Mt19937::from_state(words).unwrap().next32(), 3499211612);
}

#[test]
fn a_state_that_would_only_give_zero_is_refused() {
    let mut words = [0; 624];
    assert_eq!(Mt19937::from_state(words), Err(RandomError::ZeroState));
    words[0] = 0x7fff_ffff;
    assert_eq!(Mt19937::from_state(words), Err(RandomError::ZeroState));
    words[0] = 0x8000_0000;
    assert_ne!(Mt19937::from_state(words).unwrap().next32(), 0);
}

#[test]
fn a_seed_that_fits_a_word_is_standard_and_a_wider_one_still_counts() {
    assert_eq!(
        Mt19937::seed_from_u64(u32::MAX.into()),
        Mt19937::new(u32::MAX)
    );
    assert_eq!(
        Mt19937_64::seed_from_u64(u64::MAX),
        Mt19937_64::new(u64::MAX)
    );
    let first = [7, 7 | 1 << 32, 7 | 1 << 63].map(|seed| Mt19937::seed_from_u64(seed).next64());
    assert!(first[0] != first[1] && first[0] != first[2] && first[1] != first[2]);
}

#[test]
fn another_parameter_set_equals_the_cpp_engine_with_the_same_constants() {
    struct Mt11213b;
    impl TwisterParameters<351> for Mt11213b {
        type Word = u32;
        const MIDDLE: usize = 175;
        const LOW_BITS: u32 = 19;
        const TWIST: u32 = 0xccab8ee7;
        const TEMPER_1: (u32, u32) = (11, 0xffffffff);
        const TEMPER_2: (u32, u32) = (7, 0x31b6ab00);
        const TEMPER_3: (u32, u32) = (15, 0xffe50000);
        const TEMPER_4: u32 = 17;
        const SEED_MULTIPLIER: u32 = 1812433253;
    }
    let mut words = [0u32; 10_000];
    MersenneTwister::<Mt11213b, 351>::new(5489).fill(&mut words);
    assert_eq!(words[9999], 3809585648);
}

fn assert_resumes<G: Generator + Serialize + DeserializeOwned>(mut generator: G) {
    for step in [0, 1, 311, 312, 1] {
        generator.fill(&mut vec![G::Word::ZERO; step]);
        let mut loaded: G = from_value(to_value(&generator).unwrap()).unwrap();
        assert_eq!(loaded.next_word(), generator.next_word());
    }
}

#[test]
fn a_saved_generator_carries_on_where_it_stopped() {
    assert_resumes(SplitMix64::new(1));
    assert_resumes(Xoshiro256StarStar::new(1));
    assert_resumes(Mt19937::new(1));
    assert_resumes(Mt19937_64::new(1));
}

fn refusal<G: DeserializeOwned + Debug>(saved: Value) -> String {
    from_value::<G>(saved).unwrap_err().to_string()
}

#[test]
fn a_damaged_save_is_refused_with_its_cause() {
    let twister = |words: Vec<u32>, position: u32| {
        refusal::<Mt19937>(json!({"words": words, "position": position}))
    };
    assert!(refusal::<Xoshiro256StarStar>(json!([0, 0, 0, 0])).contains("all zero"));
    assert!(twister(vec![0; 624], 3).contains("all zero"));
    assert!(twister(vec![1; 623], 3).contains("623 words"));
    assert!(twister(vec![1; 624], 625).contains("625, is past the end"));
}
