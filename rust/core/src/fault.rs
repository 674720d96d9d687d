//! What stops a world for good.

use alloc::string::{String, ToString};

use crate::codec::CodecError;

/// A bug in a game, found while it ran. The world that meets one never ticks again.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(String);

impl Fault {
    /// A fault with this message.
    pub fn new(message: impl ToString) -> Self {
        Self(message.to_string())
    }
}

impl From<CodecError> for Fault {
    fn from(error: CodecError) -> Self {
        Self::new(error)
    }
}
