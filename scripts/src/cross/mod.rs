//! Building and running the probe on each platform, and comparing what it prints.

mod locale;
mod platform;

mod trace;

pub use platform::{Platform, Probe};
pub use trace::Trace;
