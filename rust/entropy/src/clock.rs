use std::time::UNIX_EPOCH;

/// What a [`StirredTwister`](crate::StirredTwister) is stirred with. Any `FnMut() -> u64` is one.
pub trait Clock {
    /// The time, in any unit. The finer the better.
    fn read(&mut self) -> u64;
}

impl<F: FnMut() -> u64> Clock for F {
    fn read(&mut self) -> u64 {
        self()
    }
}

/// The system's clock, in nanoseconds from 1970.
#[derive(Clone, Copy, Debug, Default)]
pub struct SystemClock;

impl Clock for SystemClock {
    fn read(&mut self) -> u64 {
        let distance = UNIX_EPOCH
            .elapsed()
            .unwrap_or_else(|before| before.duration());
        distance.as_nanos() as u64
    }
}
