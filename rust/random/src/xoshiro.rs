use rand_core::SeedableRng;
use serde::{Deserialize, Serialize};

use crate::{Generator, RandomError, SplitMix64, impl_rand_core, warp_words};

/// xoshiro256**, by Blackman and Vigna: the generator to use unless there is a reason for another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[u64; 4]", into = "[u64; 4]")]
pub struct Xoshiro256StarStar {
    state: [u64; 4],
}

impl Xoshiro256StarStar {
    /// Starts from the first four words of [`SplitMix64`] for `seed`, as its authors advise.
    pub fn new(seed: u64) -> Self {
        let mut seeds = SplitMix64::new(seed);
        Self {
            state: core::array::from_fn(|_| seeds.next_word()),
        }
    }
}

impl TryFrom<[u64; 4]> for Xoshiro256StarStar {
    type Error = RandomError;

    fn try_from(state: [u64; 4]) -> Result<Self, RandomError> {
        if state == [0; 4] {
            return Err(RandomError::ZeroState);
        }
        Ok(Self { state })
    }
}

impl From<Xoshiro256StarStar> for [u64; 4] {
    fn from(generator: Xoshiro256StarStar) -> Self {
        generator.state
    }
}

impl Generator for Xoshiro256StarStar {
    type Word = u64;

    #[inline]
    fn next_word(&mut self) -> u64 {
        let [a, b, c, d] = self.state;
        let (c, d) = (c ^ a, d ^ b);
        self.state = [a ^ d, b ^ c, c ^ (b << 17), d.rotate_left(45)];
        b.wrapping_mul(5).rotate_left(7).wrapping_mul(9)
    }

    fn warp(&mut self, bytes: &[u8]) {
        warp_words(&mut self.state, bytes);
    }
}

impl_rand_core!(Xoshiro256StarStar);

impl SeedableRng for Xoshiro256StarStar {
    type Seed = [u8; 32];

    /// The bytes are the state, little-endian. All zeros, which is no valid state, means `new(0)`.
    fn from_seed(seed: [u8; 32]) -> Self {
        Self::try_from(rand_core::utils::read_words(&seed)).unwrap_or_else(|_| Self::new(0))
    }

    fn seed_from_u64(seed: u64) -> Self {
        Self::new(seed)
    }
}
