//! A priority queue over a total order, so that no tie is left open.

use alloc::vec::Vec;

/// A binary heap that yields the least item first.
#[derive(Default)]
pub struct Queue<T>(Vec<T>);

impl<T: Copy + Ord> Queue<T> {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        self.0.push(item);
        self.raise(self.0.len() - 1, item);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        let last = self.0.pop()?;
        let Some(&least) = self.0.first() else {
            return Some(last);
        };
        // Sinking the hole to the bottom first needs no unpredictable branch.
        let (mut hole, mut left) = (0, 1);
        while left < self.0.len() {
            let lesser = left
                + usize::from(
                    self.0
                        .get(left + 1)
                        .is_some_and(|&right| right < self.0[left]),
                );
            self.0[hole] = self.0[lesser];
            (hole, left) = (lesser, lesser.wrapping_mul(2).wrapping_add(1));
        }
        self.raise(hole, last);
        Some(least)
    }

    #[inline]
    fn raise(&mut self, mut hole: usize, item: T) {
        while hole > 0 && item < self.0[(hole - 1) / 2] {
            self.0[hole] = self.0[(hole - 1) / 2];
            hole = (hole - 1) / 2;
        }
        self.0[hole] = item;
    }
}
