use rand_core::SeedableRng;
use serde::{Deserialize, Serialize};

use crate::{Generator, impl_rand_core, warp_words};

/// 2^64 divided by the golden ratio, made odd.
const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64, by Steele, Lea and Flood: one word of state, and any seed is good. It turns one
/// seed into many.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SplitMix64 {
    state: u64,
}

impl SplitMix64 {
    /// The reference generator for `seed`.
    #[inline]
    pub const fn new(seed: u64) -> Self {
        Self { state: seed }
    }
}

/// Folds `value` into `digest`. With either fixed, it is a bijection of the other.
#[inline]
pub(crate) fn absorb(digest: u64, value: u64) -> u64 {
    SplitMix64::new(digest ^ value).next_word()
}

impl Generator for SplitMix64 {
    type Word = u64;

    #[inline]
    fn next_word(&mut self) -> u64 {
        self.state = self.state.wrapping_add(GOLDEN_GAMMA);
        let mut word = self.state;
        word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ (word >> 31)
    }

    fn warp(&mut self, bytes: &[u8]) {
        warp_words(core::slice::from_mut(&mut self.state), bytes);
    }
}

impl_rand_core!(SplitMix64);

impl SeedableRng for SplitMix64 {
    type Seed = [u8; 8];

    fn from_seed(seed: [u8; 8]) -> Self {
        Self::new(u64::from_le_bytes(seed))
    }

    fn seed_from_u64(seed: u64) -> Self {
        Self::new(seed)
    }
}
