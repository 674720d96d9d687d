use alloc::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{MersenneTwister, TwisterParameters};
use crate::RandomError;

/// A twister as it is stored. Serde has no arrays this long, and `usize` has no fixed width.
#[derive(Serialize, Deserialize)]
struct Saved<'a, W: Clone> {
    words: Cow<'a, [W]>,
    position: u32,
}

impl<P: TwisterParameters<N>, const N: usize> MersenneTwister<P, N> {
    fn restore(Saved { words, position }: Saved<P::Word>) -> Result<Self, RandomError> {
        let words = words.as_array().ok_or(RandomError::StateLength {
            expected: N,
            found: words.len(),
        })?;
        if position as usize > N {
            return Err(RandomError::StatePosition { position });
        }
        Ok(Self {
            position: position as usize,
            ..Self::from_state(*words)?
        })
    }
}

impl<P: TwisterParameters<N>, const N: usize> Serialize for MersenneTwister<P, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = Saved {
            words: Cow::Borrowed(&self.words),
            position: self.position as u32,
        };
        saved.serialize(serializer)
    }
}

impl<'de, P: TwisterParameters<N>, const N: usize> Deserialize<'de> for MersenneTwister<P, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::restore(Saved::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
