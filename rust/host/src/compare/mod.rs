//! Finding where two runs part: the determinism check, verifying a file, and comparing two.

mod fields;
mod files;
mod report;
mod trace;
mod twin;

pub(crate) use files::{diff, verify};
pub use report::{Difference, Divergence};
pub(crate) use twin::Check;
pub use twin::CheckOptions;

/// Hears how many ticks of long work are done, and how many there are.
pub type Progress<'a> = &'a mut dyn FnMut(u64, u64);
