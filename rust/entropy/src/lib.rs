//! Generators that never repeat, for use outside the simulation: new-game seeds and cosmetics.
//!
//! Draw from them through `simworld_random::RandomExt`. None of them is for secrets.

#![deny(unsafe_code)]

mod clock;
mod hardware;
mod platform;
mod stirred;

pub use clock::{Clock, SystemClock};
pub use platform::PlatformRandom;
pub use stirred::{Random, StirredTwister};
