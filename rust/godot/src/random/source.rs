use serde::{Deserialize, Serialize};
use simworld_entropy::{PlatformRandom, Random};
use simworld_random::{Mt19937, SplitMix64, Xoshiro256StarStar};

/// The generator behind a `SimRandom`. The variants' names are part of the saved text.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Xoshiro(Xoshiro256StarStar),
    SplitMix(SplitMix64),
    Mt19937(Box<Mt19937>),
    #[serde(skip)]
    Unique(Box<Random>),
    #[serde(skip)]
    Platform(PlatformRandom),
}

impl Default for Source {
    fn default() -> Self {
        Self::Unique(Box::default())
    }
}

/// Calls a method of whichever generator a `Source` holds. Their words differ in width, so no one
/// trait object would give the numbers that Rust callers get.
macro_rules! draw {
    ($source:expr, $($call:tt)*) => {
        match &mut $source {
            Source::Xoshiro(generator) => generator.$($call)*,
            Source::SplitMix(generator) => generator.$($call)*,
            Source::Mt19937(generator) => generator.$($call)*,
            Source::Unique(generator) => generator.$($call)*,
            Source::Platform(generator) => generator.$($call)*,
        }
    };
}

pub(super) use draw;
