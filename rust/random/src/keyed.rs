use crate::splitmix::absorb;
use crate::{Generator, SplitMix64, impl_rand_core};

/// A generator that is a pure function of its key, for work whose order must not matter.
///
/// Make one where it is needed, draw, and drop it: there is nothing to save. Keys that differ in
/// any part give unrelated numbers, and equal keys give equal numbers, so give each purpose its own
/// `domain`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keyed(SplitMix64);

impl Keyed {
    /// The generator for one purpose (`domain`) of one `entity` at one `tick`.
    #[inline]
    pub fn new(seed: u64, domain: u64, entity: u64, tick: u64) -> Self {
        let key = [seed, domain, entity, tick].into_iter().fold(0, absorb);
        Self(SplitMix64::new(key))
    }
}

impl Generator for Keyed {
    type Word = u64;

    #[inline]
    fn next_word(&mut self) -> u64 {
        self.0.next_word()
    }

    fn warp(&mut self, bytes: &[u8]) {
        self.0.warp(bytes);
    }
}

impl_rand_core!(Keyed);
