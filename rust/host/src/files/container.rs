//! The outside of a file: magic, versions, and checksummed sections.

use serde::Serialize;
use simworld_core::codec::{self, CodecError};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// Says how a file is read. It goes up whenever the shape of anything stored changes.
pub const FORMAT_VERSION: u32 = 1;
/// Says which hashes a run has. It goes up whenever the same seed and commands give others.
pub const SIMULATION_VERSION: u32 = 1;

/// The first byte is not text, so a scenario is never taken for a save.
const MAGIC: &[u8; 8] = b"\x89SIMWRLD";
const HEADER_BYTES: usize = 16;
const CUT_SHORT: &str = "it is cut short";

/// Whether these bytes start as a save or a replay does.
pub fn is_world_file(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// The checksum of each section is seeded with the one before, starting from the header's, so
/// every byte and the order of the sections are covered.
pub(super) struct Writer {
    bytes: Vec<u8>,
    checksum: u64,
}

impl Writer {
    pub fn new(simulation_version: u32, capacity: usize) -> Self {
        let mut bytes = Vec::with_capacity(capacity);
        bytes.extend(MAGIC);
        bytes.extend(FORMAT_VERSION.to_le_bytes());
        bytes.extend(simulation_version.to_le_bytes());
        Self {
            checksum: xxh3_64(&bytes),
            bytes,
        }
    }

    pub fn section(&mut self, contents: &impl Serialize) -> Result<(), CodecError> {
        let start = self.bytes.len() + size_of::<u64>();
        self.bytes.resize(start, 0);
        codec::encode(contents, &mut self.bytes)?;
        let length = (self.bytes.len() - start) as u64;
        self.bytes[start - size_of::<u64>()..start].copy_from_slice(&length.to_le_bytes());
        self.checksum = xxh3_64_with_seed(&self.bytes[start..], self.checksum);
        self.bytes.extend(self.checksum.to_le_bytes());
        Ok(())
    }

    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }
}

/// Errors are the cause, as the end of a sentence about the file.
pub(super) struct Reader<'a> {
    pub format_version: u32,
    pub simulation_version: u32,
    rest: &'a [u8],
    checksum: u64,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, String> {
        if bytes.is_empty() {
            return Err("it is empty".into());
        }
        if !is_world_file(bytes) && !MAGIC.starts_with(bytes) {
            return Err("it is not a SimWorld save or replay".into());
        }
        let (header, rest) = bytes.split_at_checked(HEADER_BYTES).ok_or(CUT_SHORT)?;
        let (format_version, simulation_version) =
            codec::decode(&header[MAGIC.len()..]).map_err(|_| CUT_SHORT)?;
        if format_version > FORMAT_VERSION {
            return Err(format!(
                "it is from a newer SimWorld: it has format {format_version}, and this build reads up to {FORMAT_VERSION}"
            ));
        }
        Ok(Self {
            format_version,
            simulation_version,
            rest,
            checksum: xxh3_64(header),
        })
    }

    pub fn section<T: serde::de::DeserializeOwned>(&mut self, name: &str) -> Result<T, String> {
        let cut_short = || format!("{CUT_SHORT} or damaged, in the section `{name}`");
        let (length, rest) = self.rest.split_first_chunk().ok_or_else(cut_short)?;
        let length = usize::try_from(u64::from_le_bytes(*length)).map_err(|_| cut_short())?;
        let (contents, rest) = rest.split_at_checked(length).ok_or_else(cut_short)?;
        let (checksum, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
        (self.rest, self.checksum) = (rest, xxh3_64_with_seed(contents, self.checksum));
        if self.checksum.to_le_bytes() != *checksum {
            return Err(format!(
                "it is damaged: the section `{name}` fails its checksum"
            ));
        }
        codec::decode(contents)
            .map_err(|error| format!("its section `{name}` is impossible: {error}"))
    }

    pub fn finish(self) -> Result<(), String> {
        match self.rest.len() {
            0 => Ok(()),
            count => Err(format!(
                "it is damaged: {count} bytes follow its last section"
            )),
        }
    }
}
