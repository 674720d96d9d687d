//! A world's past: keyframes, looking back, seeking and taking over.

mod keyframes;
mod past;
mod recording;
mod snapshot;
mod timeline;

pub use keyframes::DEFAULT_KEYFRAME_BYTES;
pub(crate) use keyframes::{Keyframe, Keyframes, Moment};
pub(crate) use past::{OtherVersion, Past};
pub(crate) use recording::{Ending, Recording, run_to};
pub(crate) use snapshot::{Block, Draft, Snapshot};
pub use timeline::{Look, Replay, Timeline};
