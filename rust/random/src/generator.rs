use crate::Unsigned;

/// What a generator has to supply. [`RandomExt`](crate::RandomExt) then gives it everything else.
pub trait Generator {
    /// What one step of the generator yields.
    type Word: Unsigned;

    /// Advances by one step. Every bit of the result must be uniform.
    fn next_word(&mut self) -> Self::Word;

    /// Mixes outside entropy into the state. Every byte counts, and no input leaves the state all
    /// zero. [`warp_words`](crate::warp_words) does this for a state made of words.
    fn warp(&mut self, bytes: &[u8]);

    /// Writes as many of the next words as fit in `bytes`, little-endian. A generator that works
    /// in blocks overrides this to speed up [`fill`](crate::RandomExt::fill), with the same result.
    #[inline]
    fn write_words(&mut self, bytes: &mut [u8]) {
        Self::Word::write_le(bytes, core::iter::repeat_with(|| self.next_word()));
    }
}

/// Implements `rand_core`'s `TryRng`, and so `Rng`, for a [`Generator`].
///
/// Write `impl_rand_core!(MyGenerator)`, or `impl_rand_core!([T: Bound] MyGenerator<T>)`.
#[macro_export]
macro_rules! impl_rand_core {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> $crate::rand_core::TryRng for $type {
            type Error = $crate::rand_core::Infallible;

            #[inline]
            fn try_next_u32(&mut self) -> ::core::result::Result<u32, Self::Error> {
                Ok($crate::RandomExt::next32(self))
            }

            #[inline]
            fn try_next_u64(&mut self) -> ::core::result::Result<u64, Self::Error> {
                Ok($crate::RandomExt::next64(self))
            }

            #[inline]
            fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> ::core::result::Result<(), Self::Error> {
                $crate::RandomExt::fill(self, bytes);
                Ok(())
            }
        }
    };
    ($type:ty) => {
        $crate::impl_rand_core!([] $type);
    };
}
