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

    /// The product, modulo 2 to the width.
    fn wrapping_mul(self, other: Self) -> Self;

    /// Writes `words` as little-endian bytes, for as long as a whole word fits.
    #[doc(hidden)]
    fn write_le(bytes: &mut [u8], words: impl Iterator<Item = Self>);

    /// Fills `values` from the little-endian bytes that `source` writes. Every piece but the last
    /// is a whole number of words of any width.
    #[doc(hidden)]
    fn read_le(values: &mut [Self], source: impl FnMut(&mut [u8]));
}

macro_rules! unsigned {
    ($($type:ty => $read:ident $(($from_bytes:path))?),*) => {$(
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
            fn wrapping_mul(self, other: Self) -> Self {
                <$type>::wrapping_mul(self, other)
            }

            #[inline]
            fn write_le(bytes: &mut [u8], words: impl Iterator<Item = Self>) {
                for (chunk, word) in bytes.as_chunks_mut().0.iter_mut().zip(words) {
                    *chunk = word.to_le_bytes();
                }
            }

            #[inline]
            fn read_le(values: &mut [Self], source: impl FnMut(&mut [u8])) {
                $read($($from_bytes,)? values, source);
            }
        }
    )*};
}

unsigned!(
    u8 => read_in_place,
    u16 => read_buffered(u16::from_le_bytes),
    u32 => read_buffered(u32::from_le_bytes),
    u64 => read_buffered(u64::from_le_bytes),
    u128 => read_buffered(u128::from_le_bytes)
);

#[inline]
fn read_in_place(bytes: &mut [u8], mut source: impl FnMut(&mut [u8])) {
    source(bytes);
}

/// Safe code cannot view a wider slice as bytes, so those go through a buffer.
#[inline]
fn read_buffered<T, const BYTES: usize>(
    from_bytes: impl Fn([u8; BYTES]) -> T,
    values: &mut [T],
    mut source: impl FnMut(&mut [u8]),
) {
    const BUFFER_VALUES: usize = 128;
    let mut buffer = [[0; BYTES]; BUFFER_VALUES];
    for piece in values.chunks_mut(BUFFER_VALUES) {
        let buffer = &mut buffer[..piece.len()];
        source(buffer.as_flattened_mut());
        for (value, &bytes) in piece.iter_mut().zip(&*buffer) {
            *value = from_bytes(bytes);
        }
    }
}
