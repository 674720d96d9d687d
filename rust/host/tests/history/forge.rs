//! Takes a file apart and puts it together again with true checksums, as `docs/files.md` describes.

use simworld_host::core::codec;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

const BLOCKS: usize = 1;

#[derive(Clone)]
pub struct Forgery {
    pub format_version: u32,
    pub simulation_version: u32,
    pub sections: Vec<Vec<u8>>,
}

impl Forgery {
    pub fn of(file: &[u8]) -> Self {
        let (format_version, simulation_version) = codec::decode(&file[8..16]).unwrap();
        let (mut rest, mut sections) = (&file[16..], Vec::new());
        while let Some((length, after)) = rest.split_first_chunk() {
            let length = u64::from_le_bytes(*length) as usize;
            sections.push(after[..length].to_vec());
            rest = &after[length + 8..];
        }
        Self {
            format_version,
            simulation_version,
            sections,
        }
    }

    /// The key, length and compressed bytes of each block.
    pub fn blocks(&self) -> Vec<(u64, u64, Vec<u8>)> {
        codec::decode(&self.sections[BLOCKS]).unwrap()
    }

    pub fn set(&mut self, section: usize, contents: &impl serde::Serialize) {
        self.sections[section].clear();
        codec::encode(contents, &mut self.sections[section]).unwrap();
    }

    /// Changes what one block unpacks to. The index wraps round.
    pub fn edit_block(&mut self, index: usize, edit: impl FnOnce(&mut Vec<u8>)) {
        let mut blocks = self.blocks();
        let index = index % blocks.len();
        let (_, length, packed) = &mut blocks[index];
        let mut bytes = lz4_flex::block::decompress(packed, *length as usize).unwrap();
        edit(&mut bytes);
        (*length, *packed) = (bytes.len() as u64, lz4_flex::block::compress(&bytes));
        self.set(BLOCKS, &blocks);
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut file = b"\x89SIMWRLD".to_vec();
        codec::encode(&(self.format_version, self.simulation_version), &mut file).unwrap();
        let mut checksum = xxh3_64(&file);
        for section in &self.sections {
            checksum = xxh3_64_with_seed(section, checksum);
            file.extend((section.len() as u64).to_le_bytes());
            file.extend(section);
            file.extend(checksum.to_le_bytes());
        }
        file
    }
}
