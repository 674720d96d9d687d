//! Everything that is hashed.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use simworld_random::{RandomExt, SplitMix64, Xoshiro256StarStar};

use crate::codec::CodecError;
use crate::hash::{self, Section, SectionVisitor, WorldHash};
use crate::{Game, Tick};

/// The four random streams. Drawing from one never shifts another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streams {
    /// For what commands leave to chance.
    pub commands: Xoshiro256StarStar,
    /// For how needs start and vary.
    pub needs: Xoshiro256StarStar,
    /// For what characters choose.
    pub ai: Xoshiro256StarStar,
    /// For what happens by chance.
    pub events: Xoshiro256StarStar,
}

impl Streams {
    /// Seeds the streams, in the order of their fields, with the first outputs of SplitMix64.
    pub fn new(seed: u64) -> Self {
        let mut seeds = SplitMix64::new(seed);
        let mut stream = || Xoshiro256StarStar::new(seeds.next64());
        Self {
            commands: stream(),
            needs: stream(),
            ai: stream(),
            events: stream(),
        }
    }
}

/// All that decides a world's future, given the commands still to come.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State<G> {
    /// The seed that the world began with.
    pub seed: u64,
    /// How many ticks have run.
    pub tick: Tick,
    /// The random streams.
    pub streams: Streams,
    /// How many commands have been journalled.
    pub journal_length: u64,
    /// A running digest of those commands, with their stamps and whether they were accepted.
    pub journal_digest: u64,
    /// The game.
    pub game: G,
}

impl<G: Game> State<G> {
    /// The digest of each field of the state, with each field of the game in place of `game`.
    pub fn sections(&self) -> Result<Vec<Section>, CodecError> {
        let mut sections = Vec::new();
        self.visit_sections(&mut sections)?;
        Ok(sections)
    }

    /// Shows each of the [`sections`](Self::sections) to a visitor.
    pub fn visit_sections(&self, visitor: &mut impl SectionVisitor) -> Result<(), CodecError> {
        hash::visit_sections(self, &[&["game"], G::SECTION_GROUPS], visitor)
    }

    /// The hash of all the sections, in order.
    pub fn hash(&self) -> Result<WorldHash, CodecError> {
        WorldHash::of(&self.sections()?)
    }
}
