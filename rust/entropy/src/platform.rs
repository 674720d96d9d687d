use simworld_random::{Generator, RandomExt, impl_rand_core};

use crate::Random;
use crate::hardware::{self, Hardware};

/// Intel's guide to RDRAND says to try ten times, and that ten failures mean a broken processor.
const TRIES: usize = 10;

/// How many words the health check compares.
const HEALTH_SAMPLES: usize = 8;

/// The processor's generator (RDRAND on x86-64) where it is present and healthy, and [`Random`]
/// elsewhere. If the processor fails later, it changes to [`Random`] for good.
#[derive(Debug)]
pub struct PlatformRandom(Source);

#[derive(Debug)]
enum Source {
    Hardware(Hardware),
    Software(Box<Random>),
}

impl PlatformRandom {
    /// Finds and checks the processor's generator.
    pub fn new() -> Self {
        Self::with_hardware(hardware::detect())
    }

    fn with_hardware(hardware: Option<Hardware>) -> Self {
        Self(match hardware {
            Some(hardware) if is_healthy(hardware) => Source::Hardware(hardware),
            _ => Source::Software(Box::default()),
        })
    }

    /// Whether the numbers come from the processor at present.
    pub fn is_hardware(&self) -> bool {
        matches!(self.0, Source::Hardware(_))
    }
}

impl Default for PlatformRandom {
    fn default() -> Self {
        Self::new()
    }
}

/// All ones counts as a failure: some AMD processors give it for ever after a suspend, and report
/// success.
fn draw(hardware: Hardware) -> Option<u64> {
    (0..TRIES).find_map(|_| hardware().filter(|&word| word != u64::MAX))
}

/// A working generator all but never repeats a 64-bit word.
fn is_healthy(hardware: Hardware) -> bool {
    let samples = [hardware; HEALTH_SAMPLES].map(draw);
    let is_fresh = |(index, sample): (usize, &Option<u64>)| {
        sample.is_some() && !samples[..index].contains(sample)
    };
    samples.iter().enumerate().all(is_fresh)
}

impl Generator for PlatformRandom {
    type Word = u64;

    fn next_word(&mut self) -> u64 {
        match &mut self.0 {
            Source::Software(random) => random.next64(),
            Source::Hardware(hardware) => draw(*hardware).unwrap_or_else(|| {
                *self = Self::with_hardware(None);
                self.next_word()
            }),
        }
    }

    /// Does nothing on hardware, which has no state to mix into.
    fn warp(&mut self, bytes: &[u8]) {
        if let Source::Software(random) = &mut self.0 {
            random.warp(bytes);
        }
    }
}

impl_rand_core!(PlatformRandom);

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    thread_local! {
        static FAILURES_DUE: Cell<u32> = const { Cell::new(0) };
        static LAST_WORD: Cell<u64> = const { Cell::new(0) };
    }

    /// Fails `FAILURES_DUE` times, then counts upwards.
    fn counter() -> Option<u64> {
        if FAILURES_DUE.replace(FAILURES_DUE.get().saturating_sub(1)) > 0 {
            return None;
        }
        LAST_WORD.set(LAST_WORD.get() + 1);
        Some(LAST_WORD.get())
    }

    fn on_counter() -> PlatformRandom {
        let random = PlatformRandom::with_hardware(Some(counter));
        LAST_WORD.set(100);
        random
    }

    #[test]
    fn hardware_words_come_through_unchanged_and_warp_does_nothing() {
        let mut random = on_counter();
        assert_eq!(random.next64(), 101);
        random.warp(b"ignored");
        assert_eq!(random.next64(), 102);
    }

    #[test]
    fn nine_failures_in_a_row_are_retried() {
        let mut random = on_counter();
        FAILURES_DUE.set(9);
        assert_eq!(random.next64(), 101);
        assert!(random.is_hardware());
    }

    #[test]
    fn ten_failures_in_a_row_change_to_software_for_good() {
        let mut random = on_counter();
        FAILURES_DUE.set(10);
        assert_ne!(random.next64(), random.next64());
        assert!(!random.is_hardware());
        assert_eq!(LAST_WORD.get(), 100);
    }

    #[test]
    fn hardware_that_sticks_at_all_ones_later_is_dropped() {
        let mut random = on_counter();
        random.0 = Source::Hardware(|| Some(u64::MAX));
        assert_ne!(random.next64(), u64::MAX);
        assert!(!random.is_hardware());
    }

    #[test]
    fn missing_silent_stuck_or_cycling_hardware_is_not_used() {
        let faults: [Option<Hardware>; 5] = [
            None,
            Some(|| None),
            Some(|| Some(0)),
            Some(|| Some(u64::MAX)),
            Some(|| counter().map(|word| word % 4)),
        ];
        for hardware in faults {
            let mut random = PlatformRandom::with_hardware(hardware);
            assert!(!random.is_hardware());
            assert_ne!(random.next64(), random.next64());
        }
    }
}
