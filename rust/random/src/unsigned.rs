use core::fmt::Debug;
use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use serde::Serialize;
use serde::de::DeserializeOwned;

mod sealed {
    pub trait Sealed {}
}

/// `u8`, `u16`, `u32`, `u64` or `u128`.
///
/// `usize` is left out because its width, and so its draws, would differ between machines. For an
/// index, use [`RandomExt::select_index`](crate::RandomExt::select_index).
pub trait Unsigned:
    sealed::Sealed
    + Copy
    + Debug
    + Ord
    + Into<u128>
    + Serialize
    + DeserializeOwned
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The width in bits.
    const BITS: u32;
    /// The width in bytes.
    const BYTES: usize;
    /// Zero.
    const ZERO: Self;
    /// One.
    const ONE: Self;

    /// The low bits of `value`.
    fn truncate(value: u128) -> Self;

    /// Reads `values` from little-endian `bytes`, until either runs out.
    fn read_le(bytes: &[u8], values: &mut [Self]);
}

macro_rules! unsigned {
    ($($type:ty),*) => {$(
        impl sealed::Sealed for $type {}

        impl Unsigned for $type {
            const BITS: u32 = <$type>::BITS;
            const BYTES: usize = (<$type>::BITS / 8) as usize;
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline]
            fn truncate(value: u128) -> Self {
                value as $type
            }

            #[inline]
            fn read_le(bytes: &[u8], values: &mut [Self]) {
                for (value, chunk) in values.iter_mut().zip(bytes.as_chunks().0) {
                    *value = <$type>::from_le_bytes(*chunk);
                }
            }
        }
    )*};
}

unsigned!(u8, u16, u32, u64, u128);
