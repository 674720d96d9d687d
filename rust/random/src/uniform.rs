//! Exactly uniform selection. What is drawn depends on the size of the range, never on the type
//! that held it, so widening a variable does not change a replay.

use crate::{Generator, RandomExt, Unsigned};

/// A uniform number in `0..=max`.
#[inline]
pub(crate) fn up_to<G: Generator + ?Sized>(generator: &mut G, max: u128) -> u128 {
    if G::Word::BITS <= 32 && max <= u32::MAX.into() {
        scaled::<u32, G>(generator, max + 1)
    } else if max <= u64::MAX.into() {
        scaled::<u64, G>(generator, max + 1)
    } else {
        masked(generator, max)
    }
}

/// Lemire's method: the high half of `draw * count`. Rejecting the `2^BITS % count` draws with the
/// smallest low halves leaves every result the same number of draws.
#[inline]
fn scaled<T: Unsigned, G: Generator + ?Sized>(generator: &mut G, count: u128) -> u128 {
    loop {
        // Neither factor passes 2^64, and the first is below it.
        let product = generator.next_uint::<T>().into().wrapping_mul(count);
        let low: u128 = T::truncate(product).into();
        // The remainder is below `count`, so the first test nearly always saves the division.
        if low >= count || low >= (1 << T::BITS) % count {
            return product >> T::BITS;
        }
    }
}

/// Past 64 bits there is no wide multiply, so draw just enough bits and retry when over.
fn masked<G: Generator + ?Sized>(generator: &mut G, max: u128) -> u128 {
    loop {
        let draw = generator.next_uint::<u128>() >> max.leading_zeros();
        if draw <= max {
            return draw;
        }
    }
}
