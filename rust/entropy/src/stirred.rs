use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering};

use simworld_random::{
    Generator, MersenneTwister, Mt19937Parameters, TwisterParameters, Unsigned, impl_rand_core,
};

use crate::{Clock, SystemClock};

/// MT19937 stirred with the clock: each one gives a sequence of its own.
///
/// It cannot be cloned, since the copy would repeat it:
///
/// ```compile_fail,E0599
/// let twin = simworld_entropy::Random::new().clone();
/// ```
pub type Random<C = SystemClock> = StirredTwister<Mt19937Parameters, 624, C>;

/// A Mersenne Twister that starts from the fixed table, and is stirred with a clock at the start
/// and at intervals after, as often as its parameter set says.
pub struct StirredTwister<P: TwisterParameters<N>, const N: usize, C = SystemClock> {
    twister: MersenneTwister<P, N>,
    clock: C,
    words_until_stir: usize,
}

impl<P: TwisterParameters<N>, const N: usize> StirredTwister<P, N> {
    /// A generator unlike any other, stirred with the system's clock.
    pub fn new() -> Self {
        Self::with_clock(SystemClock)
    }
}

impl<P: TwisterParameters<N>, const N: usize> Default for StirredTwister<P, N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: TwisterParameters<N>, const N: usize, C: Clock> StirredTwister<P, N, C> {
    const WORDS_PER_STIR: usize = {
        assert!(
            P::REFILLS_PER_STIR > 0,
            "REFILLS_PER_STIR must be 1 or more"
        );
        N * P::REFILLS_PER_STIR as usize
    };

    /// A generator stirred with `clock`. It is unlike any other even if the clock stands still.
    pub fn with_clock(clock: C) -> Self {
        Self::start(clock, &identity())
    }

    fn start(mut clock: C, identity: &[u64]) -> Self {
        let readings = (0..P::STIR_ROUNDS).map(|_| clock.read());
        let entropy = readings.chain(identity.iter().copied());
        let mut twister = MersenneTwister::from_table();
        twister.warp(&entropy.flat_map(u64::to_le_bytes).collect::<Vec<u8>>());
        Self {
            twister,
            clock,
            words_until_stir: Self::WORDS_PER_STIR,
        }
    }

    /// Accounts for up to `wanted` words, and says how many may be drawn before the next stir.
    #[inline]
    fn allow(&mut self, wanted: usize) -> usize {
        if self.words_until_stir == 0 {
            self.stir();
        }
        let allowed = wanted.min(self.words_until_stir);
        self.words_until_stir -= allowed;
        allowed
    }

    #[cold]
    fn stir(&mut self) {
        self.twister.warp(&self.clock.read().to_le_bytes());
        self.words_until_stir = Self::WORDS_PER_STIR;
    }
}

/// What tells apart generators made in the same instant: a serial number within the process, the
/// process's id, and a key from the operating system for machines and containers that share ids.
fn identity() -> [u64; 3] {
    static MADE: AtomicU64 = AtomicU64::new(0);
    [
        MADE.fetch_add(1, Ordering::Relaxed),
        std::process::id().into(),
        RandomState::new().hash_one(()),
    ]
}

impl<P: TwisterParameters<N>, const N: usize, C: Clock> Generator for StirredTwister<P, N, C> {
    type Word = P::Word;

    #[inline]
    fn next_word(&mut self) -> P::Word {
        self.allow(1);
        self.twister.next_word()
    }

    fn warp(&mut self, bytes: &[u8]) {
        self.twister.warp(bytes);
    }

    fn write_words(&mut self, mut bytes: &mut [u8]) {
        while bytes.len() >= P::Word::BYTES {
            let count = self.allow(bytes.len() / P::Word::BYTES);
            let (now, later) = bytes.split_at_mut(count * P::Word::BYTES);
            self.twister.write_words(now);
            bytes = later;
        }
    }
}

impl_rand_core!([P: TwisterParameters<N>, const N: usize, C: Clock] StirredTwister<P, N, C>);

impl<P: TwisterParameters<N>, const N: usize, C> fmt::Debug for StirredTwister<P, N, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("StirredTwister")
            .finish_non_exhaustive()
    }
}

// These leave the identity out, which no caller can, to see what the clock alone does.
#[cfg(test)]
mod tests {
    use simworld_random::{Mt19937, RandomExt};

    use super::*;

    /// Reads 1, 2, 3 and so on, except that reading number `odd_one` is 0.
    fn stirred(odd_one: u64) -> Random<impl Clock> {
        let mut time = 0;
        let clock = move || {
            time += 1;
            if time == odd_one { 0 } else { time }
        };
        Random::start(clock, &[])
    }

    #[test]
    fn every_one_of_the_first_thousand_readings_counts() {
        let first = stirred(0).next64();
        assert_eq!(stirred(0).next64(), first);
        for odd_one in 1..=1000 {
            assert_ne!(stirred(odd_one).next64(), first, "reading {odd_one}");
        }
    }

    #[test]
    fn it_leaves_the_pure_cycle_after_a_hundred_refills_by_a_way_that_the_clock_chooses() {
        let (mut random, mut other) = (stirred(0), stirred(1001));
        let mut pure: Mt19937 = random.twister.clone();
        for _ in 0..100 * 624 {
            let word = pure.next32();
            assert_eq!((random.next32(), other.next32()), (word, word));
        }
        let next = random.next64();
        assert_ne!(next, pure.next64());
        assert_ne!(next, other.next64());
    }

    #[test]
    fn a_fill_is_stirred_at_the_same_words_as_single_draws() {
        let (mut filled, mut drawn) = (stirred(0), stirred(0));
        let mut bytes = vec![0u8; 4 * 130_000];
        assert_eq!(filled.next32(), drawn.next32());
        filled.fill(&mut bytes);
        assert!(
            bytes
                .chunks(4)
                .all(|word| word == drawn.next32().to_le_bytes())
        );
    }
}
