use crate::Unsigned;

/// The constants of a Mersenne Twister with `N` words of state. The letters are those of the C++
/// standard's `mersenne_twister_engine`; `w` is the width of `Word`.
pub trait TwisterParameters<const N: usize> {
    /// The word type.
    type Word: Unsigned;

    /// `m`: how far ahead the twist takes its third word. From 1 to `N - 1`.
    const MIDDLE: usize;
    /// `r`: how many low bits the twist takes from the next word.
    const LOW_BITS: u32;
    /// `a`: the last row of the twist matrix.
    const TWIST: Self::Word;
    /// `u` and `d`: the first tempering shift, to the right, and its mask.
    const TEMPER_1: (u32, Self::Word);
    /// `s` and `b`: the second tempering shift, to the left, and its mask.
    const TEMPER_2: (u32, Self::Word);
    /// `t` and `c`: the third tempering shift, to the left, and its mask.
    const TEMPER_3: (u32, Self::Word);
    /// `l`: the last tempering shift, to the right.
    const TEMPER_4: u32;
    /// `f`: the multiplier that spreads a seed over the state.
    const SEED_MULTIPLIER: Self::Word;

    /// How many clock readings a clock-stirred generator starts with. The pure one ignores it.
    const STIR_ROUNDS: u32 = 1000;
    /// How many refills a clock-stirred generator makes between stirs. The pure one ignores it.
    const REFILLS_PER_STIR: u32 = 100;
}

/// The constants of MT19937.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mt19937Parameters;

impl TwisterParameters<624> for Mt19937Parameters {
    type Word = u32;

    const MIDDLE: usize = 397;
    const LOW_BITS: u32 = 31;
    const TWIST: u32 = 0x9908_b0df;
    const TEMPER_1: (u32, u32) = (11, u32::MAX);
    const TEMPER_2: (u32, u32) = (7, 0x9d2c_5680);
    const TEMPER_3: (u32, u32) = (15, 0xefc6_0000);
    const TEMPER_4: u32 = 18;
    const SEED_MULTIPLIER: u32 = 1_812_433_253;
}

/// The constants of MT19937-64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mt19937_64Parameters;

impl TwisterParameters<312> for Mt19937_64Parameters {
    type Word = u64;

    const MIDDLE: usize = 156;
    const LOW_BITS: u32 = 31;
    const TWIST: u64 = 0xb502_6f5a_a966_19e9;
    const TEMPER_1: (u32, u64) = (29, 0x5555_5555_5555_5555);
    const TEMPER_2: (u32, u64) = (17, 0x71d6_7fff_eda6_0000);
    const TEMPER_3: (u32, u64) = (37, 0xfff7_eee0_0000_0000);
    const TEMPER_4: u32 = 43;
    const SEED_MULTIPLIER: u64 = 6_364_136_223_846_793_005;
}
