use crate::uniform::up_to;
use crate::{Generator, RandomError, Unsigned};

/// Every way to draw from a [`Generator`]. All selection is exactly uniform, and no result depends
/// on the machine.
pub trait RandomExt: Generator {
    /// A uniform `T`: the top bits of one word, or several words with the lowest first.
    #[inline]
    fn next_uint<T: Unsigned>(&mut self) -> T {
        let word_bits = Self::Word::BITS;
        if T::BITS <= word_bits {
            return T::truncate((self.next_word() >> (word_bits - T::BITS)).into());
        }
        (0..T::BITS / word_bits).fold(T::ZERO, |value, index| {
            value | T::truncate(self.next_word().into()) << (index * word_bits)
        })
    }

    /// A uniform `u8`.
    #[inline]
    fn next8(&mut self) -> u8 {
        self.next_uint()
    }

    /// A uniform `u16`.
    #[inline]
    fn next16(&mut self) -> u16 {
        self.next_uint()
    }

    /// A uniform `u32`.
    #[inline]
    fn next32(&mut self) -> u32 {
        self.next_uint()
    }

    /// A uniform `u64`.
    #[inline]
    fn next64(&mut self) -> u64 {
        self.next_uint()
    }

    /// A number in `0..limit`. A `limit` of 0 means the whole range of `T`.
    #[inline]
    fn select<T: Unsigned>(&mut self, limit: T) -> T {
        let max = T::truncate(limit.into().wrapping_sub(1));
        T::truncate(up_to(self, max.into()))
    }

    /// A number in `start..=end`.
    ///
    /// # Errors
    /// [`RandomError::EmptyRange`] if `start > end`.
    #[inline]
    fn select_range<T: Unsigned>(&mut self, start: T, end: T) -> Result<T, RandomError> {
        let (start, end): (u128, u128) = (start.into(), end.into());
        if start > end {
            return Err(RandomError::EmptyRange { start, end });
        }
        Ok(T::truncate(start.wrapping_add(up_to(self, end - start))))
    }

    /// An index into `length` items, or `None`, with no draw, if there are none.
    #[inline]
    fn select_index(&mut self, length: usize) -> Option<usize> {
        Some(up_to(self, length.checked_sub(1)? as u128) as usize)
    }

    /// One of `items`, or `None`, with no draw, if there are none.
    #[inline]
    fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.select_index(items.len())?)
    }

    /// True `numerator` times in `denominator`. It is `select(denominator) < numerator`, so it
    /// always draws, and a `denominator` of 0 means the whole range of `T`.
    #[inline]
    fn chance<T: Unsigned>(&mut self, numerator: T, denominator: T) -> bool {
        self.select(denominator) < numerator
    }

    /// Puts `items` in a uniformly chosen order (Fisher-Yates, from the end).
    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, up_to(self, last as u128) as usize);
        }
    }

    /// An index into `weights`, each as likely as its share of their sum.
    ///
    /// # Errors
    /// [`RandomError::NoWeight`] if none is above zero, and [`RandomError::WeightOverflow`] if the
    /// sum does not fit a `u128`.
    fn select_weighted<T: Unsigned>(&mut self, weights: &[T]) -> Result<usize, RandomError> {
        let total = weights
            .iter()
            .try_fold(0u128, |sum, &weight| sum.checked_add(weight.into()))
            .ok_or(RandomError::WeightOverflow)?;
        let target = up_to(self, total.checked_sub(1).ok_or(RandomError::NoWeight)?);
        let mut sum = 0u128;
        let passed = weights.iter().take_while(|&&weight| {
            sum += weight.into();
            sum <= target
        });
        Ok(passed.count())
    }

    /// Fills `values` from the little-endian bytes of successive words. What is left of the last
    /// word is dropped.
    fn fill<T: Unsigned>(&mut self, values: &mut [T]) {
        T::read_le(values, |bytes| {
            let (whole, rest) = bytes.split_at_mut(bytes.len() - bytes.len() % Self::Word::BYTES);
            self.write_words(whole);
            if !rest.is_empty() {
                rest.copy_from_slice(&self.next_word().into().to_le_bytes()[..rest.len()]);
            }
        });
    }
}

impl<G: Generator + ?Sized> RandomExt for G {}
