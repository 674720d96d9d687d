//! A world's past: keyframes, looking back, seeking and taking over.

mod keyframes;
mod past;
mod snapshot;

pub use keyframes::DEFAULT_KEYFRAME_BYTES;
pub(crate) use keyframes::{Keyframes, Moment};
