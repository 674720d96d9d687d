//! The one binary encoding, used for commands, saves and hashes alike.
//!
//! Integers are fixed-width and little-endian, lengths take eight bytes, enum variants four,
//! and fields follow each other in order with no names. Floats are refused.

mod blocks;
mod reader;
mod strict;

use alloc::boxed::Box;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::marker::PhantomData;

use bincode::config::{Configuration, Fixint, LittleEndian, NoLimit};
use bincode::enc::write::Writer;
use bincode::error::EncodeError;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh3::Xxh3Default;

pub(crate) use blocks::Page;
pub use blocks::{BlockSink, encode_in_blocks};
pub(crate) use reader::decode_seed;
pub(crate) use strict::serialize_with_digest;
use strict::{Hashing, Saving, Strict};
pub use strict::{WITH_DIGEST, WITH_DIGEST_VALUE};

const CONFIGURATION: Configuration<LittleEndian, Fixint, NoLimit> = bincode::config::legacy();

/// Why a value could not be encoded or decoded.
// One word wide, so that the result of reading a number fits in registers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CodecError(Box<Box<str>>);

impl serde::ser::Error for CodecError {
    fn custom<T: core::fmt::Display>(message: T) -> Self {
        serde::de::Error::custom(message)
    }
}

impl serde::de::Error for CodecError {
    #[cold]
    fn custom<T: core::fmt::Display>(message: T) -> Self {
        Self(message.to_string().into_boxed_str().into())
    }
}

impl From<EncodeError> for CodecError {
    fn from(error: EncodeError) -> Self {
        match error {
            EncodeError::OtherString(message) => serde::de::Error::custom(message),
            other => serde::de::Error::custom(other),
        }
    }
}

/// Appends the encoding of `value` to `bytes`.
pub fn encode<T: Serialize + ?Sized>(value: &T, bytes: &mut Vec<u8>) -> Result<(), CodecError> {
    let value = Strict(value, Saving);
    Ok(bincode::serde::encode_into_writer(
        value,
        Appender(bytes),
        CONFIGURATION,
    )?)
}

/// Reads a value that takes up the whole of `bytes`.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, CodecError> {
    decode_seed(PhantomData, bytes)
}

/// The XXH3 hash of the encoding, in which parts that keep a digest stand as that digest.
pub fn digest<T: Serialize + ?Sized>(value: &T) -> Result<u64, CodecError> {
    let mut writer = HashWriter {
        buffer: [0; HASH_BUFFER_BYTES],
        used: 0,
        overflow: None,
    };
    bincode::serde::encode_into_writer(Strict(value, Hashing), &mut writer, CONFIGURATION)?;
    let rest = &writer.buffer[..writer.used];
    Ok(match &mut writer.overflow {
        None => xxhash_rust::xxh3::xxh3_64(rest),
        Some(hasher) => {
            hasher.update(rest);
            hasher.digest()
        }
    })
}

/// Serializes bytes as one block. For `#[serde(serialize_with)]`; the encoding is the same.
pub fn as_block<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

/// Reads what [`as_block`] wrote, with one copy. For `#[serde(deserialize_with)]`.
pub fn from_block<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    <&[u8]>::deserialize(deserializer).map(Vec::from)
}

struct Appender<'a>(&'a mut Vec<u8>);

impl Writer for Appender<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> Result<(), EncodeError> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }
}

/// Small enough to stay in the processor's nearest cache and to be cheap to clear.
const HASH_BUFFER_BYTES: usize = 1024;

struct HashWriter {
    buffer: [u8; HASH_BUFFER_BYTES],
    used: usize,
    overflow: Option<Xxh3Default>,
}

impl HashWriter {
    #[cold]
    fn flush_with(&mut self, bytes: &[u8]) {
        let hasher = self.overflow.get_or_insert_with(Xxh3Default::new);
        hasher.update(&self.buffer[..self.used]);
        hasher.update(bytes);
        self.used = 0;
    }
}

impl Writer for HashWriter {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) -> Result<(), EncodeError> {
        let end = self.used.wrapping_add(bytes.len());
        match self.buffer.get_mut(self.used..end) {
            Some(space) => {
                space.copy_from_slice(bytes);
                self.used = end;
            }
            None => self.flush_with(bytes),
        }
        Ok(())
    }
}
