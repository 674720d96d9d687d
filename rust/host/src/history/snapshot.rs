//! An encoded state, as compressed blocks that it shares with its neighbours in time.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Serialize};
use simworld_core::codec::{self, BlockSink, CodecError};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A smaller page costs more to keep track of than to store again.
const MIN_PAGE_BYTES: usize = 256;
/// Longer runs are split, so that compressing can be spread over ticks.
const MAX_BLOCK_BYTES: usize = 256 << 10;
/// Keeps the keys of plain bytes apart from the digests of pages, which cover a length too.
const CONTENT_SEED: u64 = 1;
/// No LZ4 block grows by more than this.
const MAX_EXPANSION: u64 = 255;

/// A compressed run of bytes.
#[derive(Serialize, Deserialize)]
pub(crate) struct Block {
    /// Equal keys mean equal bytes.
    key: u64,
    length: u64,
    #[serde(
        serialize_with = "codec::as_block",
        deserialize_with = "codec::from_block"
    )]
    packed: Vec<u8>,
}

impl Block {
    fn pack(key: u64, bytes: &[u8]) -> Self {
        let mut packed = lz4_flex::block::compress(bytes);
        packed.shrink_to_fit();
        Self {
            key,
            length: bytes.len() as u64,
            packed,
        }
    }

    /// The memory that it takes.
    pub fn size(&self) -> usize {
        size_of::<Self>() + self.packed.len()
    }

    /// Appends the bytes. A length is believed only as far as the blocks before it have held.
    fn unpack(&self, bytes: &mut Vec<u8>) -> Result<(), CodecError> {
        let wrong = || CodecError::custom("a block does not have the length that it claims");
        if self.length > MAX_EXPANSION * self.packed.len() as u64 {
            return Err(wrong());
        }
        let start = bytes.len();
        let length = usize::try_from(self.length).map_err(|_| wrong())?;
        bytes.try_reserve(length).map_err(CodecError::custom)?;
        bytes.resize(start + length, 0);
        match lz4_flex::block::decompress_into(&self.packed, &mut bytes[start..]) {
            Ok(written) if written == length => Ok(()),
            _ => Err(wrong()),
        }
    }
}

/// The encoding of a value, in order. No block is in it twice.
#[derive(Clone, Default)]
pub(crate) struct Snapshot(pub Vec<Arc<Block>>);

impl Snapshot {
    pub fn of(value: &impl Serialize) -> Result<Self, CodecError> {
        Ok(Draft::of(value)?.finish().0)
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, CodecError> {
        let mut bytes = Vec::new();
        self.0
            .iter()
            .try_for_each(|block| block.unpack(&mut bytes))?;
        codec::decode(&bytes)
    }
}

enum Part {
    Packed(Arc<Block>),
    Raw(u64, Range<usize>),
}

impl Part {
    fn packed(&self) -> Option<&Arc<Block>> {
        match self {
            Self::Packed(block) => Some(block),
            Self::Raw(..) => None,
        }
    }
}

/// A snapshot that has been taken, and whose new blocks are still to be compressed.
#[derive(Default)]
pub(crate) struct Draft {
    buffer: Vec<u8>,
    parts: Vec<Part>,
    packed_count: usize,
}

impl Draft {
    pub fn of(value: &impl Serialize) -> Result<Self, CodecError> {
        Self::take(value, &Snapshot::default(), Vec::new())
    }

    /// The blocks that needed no encoding.
    pub fn shared_blocks(&self) -> Vec<&Arc<Block>> {
        self.parts.iter().filter_map(Part::packed).collect()
    }

    /// Encodes what differs from `earlier` into `buffer`, which is only there to be reused.
    pub fn take(
        value: &impl Serialize,
        earlier: &Snapshot,
        mut buffer: Vec<u8>,
    ) -> Result<Self, CodecError> {
        buffer.clear();
        let mut cutter = Cutter {
            draft: Self {
                buffer,
                ..Self::default()
            },
            ..Cutter::default()
        };
        for block in earlier.0.iter().rev() {
            cutter.known.entry(block.key).or_default().push(block);
        }
        codec::encode_in_blocks(value, &mut cutter)?;
        cutter.cut();
        Ok(cutter.draft)
    }

    /// Compresses about `bytes` more, and says whether that was all.
    pub fn pack(&mut self, mut bytes: usize) -> bool {
        while let Some(part) = self.parts.get_mut(self.packed_count).filter(|_| bytes > 0) {
            if let Part::Raw(key, range) = part {
                bytes = bytes.saturating_sub(range.len());
                *part = Part::Packed(Block::pack(*key, &self.buffer[range.clone()]).into());
            }
            self.packed_count += 1;
        }
        self.packed_count == self.parts.len()
    }

    /// Compresses the rest, and hands back the buffer too.
    pub fn finish(mut self) -> (Snapshot, Vec<u8>) {
        self.pack(usize::MAX);
        let blocks = self.parts.iter().filter_map(Part::packed).cloned();
        (Snapshot(blocks.collect()), self.buffer)
    }
}

#[derive(Default)]
struct Cutter<'a> {
    draft: Draft,
    /// How much of the buffer belongs to parts.
    cut_bytes: usize,
    known: HashMap<u64, Vec<&'a Arc<Block>>>,
}

impl Cutter<'_> {
    fn claim(&mut self, key: u64) -> Option<Part> {
        let block = self.known.get_mut(&key)?.pop()?;
        Some(Part::Packed(Arc::clone(block)))
    }

    /// Makes one part of the buffer up to `end`.
    fn add_part(&mut self, end: usize, digest: Option<u64>) {
        let range = self.cut_bytes..end;
        let key = digest
            .unwrap_or_else(|| xxh3_64_with_seed(&self.draft.buffer[range.clone()], CONTENT_SEED));
        let known = self.claim(key);
        if known.is_some() && end == self.draft.buffer.len() {
            self.draft.buffer.truncate(range.start);
        } else {
            self.cut_bytes = end;
        }
        self.draft
            .parts
            .push(known.unwrap_or(Part::Raw(key, range)));
    }

    fn cut_at(&mut self, end: usize) {
        while self.cut_bytes < end.min(self.draft.buffer.len()) {
            self.add_part(end.min(self.cut_bytes + MAX_BLOCK_BYTES), None);
        }
    }
}

impl BlockSink for Cutter<'_> {
    fn buffer(&mut self) -> &mut Vec<u8> {
        &mut self.draft.buffer
    }

    fn cut(&mut self) {
        self.cut_at(self.draft.buffer.len());
    }

    fn reuse(&mut self, digest: u64) -> bool {
        let Some(part) = self.claim(digest) else {
            return false;
        };
        self.cut();
        self.draft.parts.push(part);
        true
    }

    fn end_page(&mut self, start: usize, digest: Option<u64>) {
        let end = self.draft.buffer.len();
        if end - start >= MIN_PAGE_BYTES {
            self.cut_at(start);
            self.add_part(end, digest);
        }
    }
}
