mod parameters;
mod saved;
mod table;

use rand_core::SeedableRng;

use crate::{Generator, RandomError, Unsigned, impl_rand_core, warp_words};
pub use parameters::{Mt19937_64Parameters, Mt19937Parameters, TwisterParameters};
use table::TABLE;

/// MT19937: the same words as C++'s `std::mt19937`.
pub type Mt19937 = MersenneTwister<Mt19937Parameters, 624>;

/// MT19937-64: the same words as C++'s `std::mt19937_64`.
pub type Mt19937_64 = MersenneTwister<Mt19937_64Parameters, 312>;

/// Matsumoto and Nishimura's Mersenne Twister, for any parameter set. Until it is warped, it is
/// the reference generator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MersenneTwister<P: TwisterParameters<N>, const N: usize> {
    words: [P::Word; N],
    /// The next word to hand out; `N` when a refill is due.
    position: usize,
}

impl<P: TwisterParameters<N>, const N: usize> MersenneTwister<P, N> {
    /// The reference generator for `seed`.
    pub fn new(seed: P::Word) -> Self {
        let mut words = [seed; N];
        for index in 1..N {
            let previous = words[index - 1];
            let spread =
                (previous ^ previous >> (P::Word::BITS - 2)).wrapping_mul(P::SEED_MULTIPLIER);
            words[index] = P::Word::truncate(spread.into().wrapping_add(index as u128));
        }
        Self::before_refill(words)
    }

    /// Starts from the caller's own state. As after seeding, the first draw twists it.
    ///
    /// # Errors
    /// [`RandomError::ZeroState`] if no bit is set but the first word's low bits, which the twist
    /// does not read.
    pub fn from_state(words: [P::Word; N]) -> Result<Self, RandomError> {
        let zero = P::Word::ZERO;
        if words[0] >> P::LOW_BITS == zero && words[1..].iter().all(|&word| word == zero) {
            return Err(RandomError::ZeroState);
        }
        Ok(Self::before_refill(words))
    }

    /// Starts from the built-in table of fixed random bits, read as little-endian words. A state
    /// larger than the table's 2,496 bytes does not compile.
    pub fn from_table() -> Self {
        const {
            assert!(
                N * P::Word::BYTES <= TABLE.len() * 8,
                "the state is larger than the table"
            )
        };
        let mut table = TABLE.iter().flat_map(|word| word.to_le_bytes());
        let mut words = [P::Word::ZERO; N];
        P::Word::read_le(&mut words, |bytes| {
            bytes
                .iter_mut()
                .zip(&mut table)
                .for_each(|(byte, fixed)| *byte = fixed);
        });
        Self::before_refill(words)
    }

    fn before_refill(words: [P::Word; N]) -> Self {
        const {
            assert!(
                0 < P::MIDDLE && P::MIDDLE < N,
                "MIDDLE must be from 1 to N - 1"
            )
        };
        Self { words, position: N }
    }

    /// Split where the indices wrap, so that each loop has fixed offsets and is vectorised.
    #[inline(never)]
    fn refill(&mut self) {
        let words = &mut self.words;
        let wrap = N - P::MIDDLE;
        for index in 0..wrap {
            words[index] = Self::twist(words[index], words[index + 1], words[index + P::MIDDLE]);
        }
        for index in wrap..N - 1 {
            words[index] = Self::twist(words[index], words[index + 1], words[index - wrap]);
        }
        words[N - 1] = Self::twist(words[N - 1], words[0], words[P::MIDDLE - 1]);
        self.position = 0;
    }

    #[inline]
    fn twist(word: P::Word, next: P::Word, middle: P::Word) -> P::Word {
        let high_mask = !P::Word::ZERO << P::LOW_BITS;
        let joined = word & high_mask | next & !high_mask;
        let all_if_odd = (joined & P::Word::ONE).wrapping_mul(!P::Word::ZERO);
        middle ^ joined >> 1 ^ all_if_odd & P::TWIST
    }

    #[inline]
    fn temper(word: P::Word) -> P::Word {
        let word = word ^ (word >> P::TEMPER_1.0) & P::TEMPER_1.1;
        let word = word ^ (word << P::TEMPER_2.0) & P::TEMPER_2.1;
        let word = word ^ (word << P::TEMPER_3.0) & P::TEMPER_3.1;
        word ^ (word >> P::TEMPER_4)
    }
}

impl<P: TwisterParameters<N>, const N: usize> Generator for MersenneTwister<P, N> {
    type Word = P::Word;

    #[inline]
    fn next_word(&mut self) -> P::Word {
        let mut position = self.position;
        if position >= N {
            self.refill();
            position = 0;
        }
        self.position = position + 1;
        Self::temper(self.words[position])
    }

    fn warp(&mut self, bytes: &[u8]) {
        warp_words(&mut self.words, bytes);
    }

    fn write_words(&mut self, mut bytes: &mut [u8]) {
        while bytes.len() >= P::Word::BYTES {
            if self.position >= N {
                self.refill();
            }
            let count = (N - self.position).min(bytes.len() / P::Word::BYTES);
            let words = &self.words[self.position..][..count];
            P::Word::write_le(bytes, words.iter().map(|&word| Self::temper(word)));
            bytes = &mut bytes[count * P::Word::BYTES..];
            self.position += count;
        }
    }
}

impl_rand_core!([P: TwisterParameters<N>, const N: usize] MersenneTwister<P, N>);

impl<P: TwisterParameters<N>, const N: usize> SeedableRng for MersenneTwister<P, N> {
    type Seed = [u8; 8];

    fn from_seed(seed: [u8; 8]) -> Self {
        Self::seed_from_u64(u64::from_le_bytes(seed))
    }

    /// The reference generator if `seed` fits a word. A larger seed is warped in as well, so that
    /// its high bits count.
    fn seed_from_u64(seed: u64) -> Self {
        let low = P::Word::truncate(seed.into());
        let mut twister = Self::new(low);
        if low.into() != u128::from(seed) {
            twister.warp(&seed.to_le_bytes());
        }
        twister
    }
}
