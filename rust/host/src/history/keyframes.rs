//! Snapshots of the past, kept under a bound however long a game runs.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use simworld_colony::{ColonyGame, Extension};
use simworld_core::codec::CodecError;
use simworld_core::{Fault, Game, Records, State, Tick, World};

use super::snapshot::{Block, Draft, Snapshot};

/// The most memory that keyframes take, unless a simulation is given another bound.
pub const DEFAULT_KEYFRAME_BYTES: usize = 64_000_000;

/// Ticks between keyframes, in the busiest and in the quietest of times.
const SPACING_TICKS: [u64; 2] = [60, 480];
/// Ticks are busy when people set off on walks. One for every third character calls for a keyframe.
const CHARACTERS_PER_PATH: usize = 3;
/// In a small world, fewer than this cost less than reading a keyframe does.
const MIN_BUSY_PATHS: usize = 300;
/// Both spacings grow with each so many characters, since memory then holds only a few keyframes.
const CHARACTERS_PER_SPACING: usize = 12_500;
/// About half a millisecond of compressing.
const PACKED_BYTES_PER_TICK: usize = 256 << 10;

/// A point in a run. Commands can run without time passing, so a tick has several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Moment {
    pub tick: Tick,
    /// How many commands have run.
    pub commands: u64,
}

impl Moment {
    pub fn of<G>(state: &State<G>) -> Self {
        Self {
            tick: state.tick,
            commands: state.journal_length,
        }
    }

    /// The start of `tick`, before its commands.
    pub fn before<G: Game>(tick: Tick, records: &Records<G>) -> Self {
        let commands = records.journal.count_before(tick) as u64;
        Self { tick, commands }
    }

    /// Whether the run that left `records` passed through this moment.
    pub fn is_in<G: Game>(self, records: &Records<G>) -> bool {
        self >= Self::before(self.tick, records)
            && self.commands <= records.journal.count_through(self.tick) as u64
    }

    /// A rough measure of the work to get here from `earlier`: a command counts as a tick.
    fn work_since(self, earlier: Self) -> u64 {
        u64::from(self.tick.abs_diff(earlier.tick)) + self.commands.abs_diff(earlier.commands)
    }
}

#[derive(Clone)]
pub(crate) struct Keyframe {
    pub moment: Moment,
    pub snapshot: Snapshot,
}

impl Keyframe {
    /// The state, with its caches still to be restored.
    pub fn state<E: Extension>(&self) -> Result<State<ColonyGame<E>>, Fault> {
        let state = self.snapshot.read()?;
        if Moment::of(&state) != self.moment {
            return Err(Fault::new("a keyframe is not of the tick that it claims"));
        }
        Ok(state)
    }
}

/// Keyframes in order. The first, of the empty world, is always kept.
pub(crate) struct Keyframes {
    kept: Vec<Keyframe>,
    draft: Option<(Moment, Draft)>,
    spare_buffer: Vec<u8>,
    /// The newest one, and how many paths the world had searched for when it was first seen.
    begun: (Moment, u64),
    /// How many keyframes hold the block at each address.
    holders: HashMap<usize, u32>,
    bytes: usize,
    max_bytes: usize,
}

impl Keyframes {
    /// Thinning looks at every keyframe, so tiny ones are bounded in number too.
    pub const MAX_COUNT: usize = 2048;

    pub fn new(max_bytes: usize) -> Self {
        Self {
            kept: Vec::new(),
            draft: None,
            spare_buffer: Vec::new(),
            begun: Default::default(),
            holders: HashMap::new(),
            bytes: 0,
            max_bytes,
        }
    }

    /// Called before each tick: takes a keyframe if one is due, or works on the last one.
    pub fn tend<E: Extension>(&mut self, world: &World<ColonyGame<E>>) {
        if let Some((_, draft)) = &mut self.draft {
            if draft.pack(PACKED_BYTES_PER_TICK) {
                self.settle();
            }
            return;
        }
        let now = Moment::of(world.state());
        let colony = &world.game().colony;
        let (population, paths) = (colony.characters().len(), colony.effort().paths);
        let last = self
            .last_by(now)
            .map(|last| last.moment)
            .unwrap_or_default();
        let is_newest = self.kept.last().is_some_and(|newest| newest.moment == last);
        if is_newest && self.begun.0 != last {
            self.begun = (last, paths);
        }
        let has_been_busy = is_newest
            && paths.saturating_sub(self.begun.1)
                > (population / CHARACTERS_PER_PATH).max(MIN_BUSY_PATHS) as u64;
        let spacing = SPACING_TICKS[usize::from(!has_been_busy)]
            * population.div_ceil(CHARACTERS_PER_SPACING).max(1) as u64;
        // Hashing and a keyframe each read the whole world, so they do not share a tick.
        let hashed = world.records().checkpoint_ticks.get();
        let is_busy = hashed > 2 && (now.tick + 1) % hashed <= 1;
        if self.max_bytes > 0 && now.work_since(last) >= spacing && !is_busy {
            // A state that cannot be encoded faults the world at its next checkpoint.
            _ = self.begin(world.state());
        }
    }

    fn begin<G: Serialize>(&mut self, state: &State<G>) -> Result<(), CodecError> {
        let buffer = std::mem::take(&mut self.spare_buffer);
        self.draft = Some((Moment::of(state), self.draft_of(state, buffer)?));
        Ok(())
    }

    /// A snapshot that shares what it can with the keyframes.
    pub fn draft_of<G: Serialize>(
        &self,
        state: &State<G>,
        buffer: Vec<u8>,
    ) -> Result<Draft, CodecError> {
        let earlier = self.last_by(Moment::of(state)).map(|last| &last.snapshot);
        Draft::take(state, earlier.unwrap_or(&Snapshot::default()), buffer)
    }

    /// Takes a keyframe now, in full.
    pub fn add<G: Game>(&mut self, state: &State<G>) -> Result<(), CodecError> {
        self.settle();
        // Pages are known again by their digests, which hashing works out.
        state.hash()?;
        self.begin(state)?;
        self.settle();
        // This one held the whole map, which later ones will share.
        self.spare_buffer = Vec::new();
        Ok(())
    }

    /// Completes the keyframe that is being compressed.
    pub fn settle(&mut self) {
        if let Some((moment, draft)) = self.draft.take() {
            let snapshot;
            (snapshot, self.spare_buffer) = draft.finish();
            self.insert(Keyframe { moment, snapshot });
        }
    }

    pub fn insert(&mut self, keyframe: Keyframe) {
        let Err(index) = self
            .kept
            .binary_search_by_key(&keyframe.moment, |kept| kept.moment)
        else {
            return;
        };
        for block in &keyframe.snapshot.0 {
            let holders = self.holders.entry(Arc::as_ptr(block).addr()).or_default();
            *holders += 1;
            self.bytes += share_of(block, *holders);
        }
        self.kept.insert(index, keyframe);
        self.thin();
    }

    fn remove(&mut self, index: usize) {
        for block in &self.kept.remove(index).snapshot.0 {
            if let Entry::Occupied(mut holders) = self.holders.entry(Arc::as_ptr(block).addr()) {
                self.bytes -= share_of(block, *holders.get());
                *holders.get_mut() -= 1;
                if *holders.get() == 0 {
                    holders.remove();
                }
            }
        }
    }

    /// Drops the keyframes that will be missed least: those that leave a short gap, long ago.
    fn thin(&mut self) {
        while self.kept.len() > 1
            && (self.bytes > self.max_bytes || self.kept.len() > Self::MAX_COUNT)
        {
            let newest = self.kept.len() - 1;
            let moment = |index: usize| self.kept[index].moment;
            let loss = |&index: &usize| {
                let gap = u128::from(moment(index + 1).work_since(moment(index - 1)));
                gap * gap / u128::from(moment(newest).work_since(moment(index)))
            };
            self.remove((1..newest).min_by_key(loss).unwrap_or(newest));
        }
    }

    pub fn set_max_bytes(&mut self, max_bytes: usize) {
        self.max_bytes = max_bytes;
        self.thin();
    }

    /// Forgets the keyframes after `moment`.
    pub fn truncate(&mut self, moment: Moment) {
        self.settle();
        while self.kept.last().is_some_and(|last| last.moment > moment) {
            self.remove(self.kept.len() - 1);
        }
    }

    /// The keyframes before `end`, thinned to `max_bytes` beside what they share with `present`.
    pub fn selection(
        &self,
        end: Moment,
        max_bytes: usize,
        present: &[&Arc<Block>],
    ) -> Vec<Keyframe> {
        let mut selection = Self::new(max_bytes);
        selection
            .holders
            .extend(present.iter().map(|block| (Arc::as_ptr(block).addr(), 1)));
        let earlier = |kept: &&Keyframe| kept.moment < end || kept.moment == Moment::default();
        for keyframe in self.kept.iter().take_while(earlier) {
            selection.insert(keyframe.clone());
        }
        selection.kept
    }

    pub fn all(&self) -> &[Keyframe] {
        &self.kept
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The last keyframe that is not after `moment`.
    pub fn last_by(&self, moment: Moment) -> Option<&Keyframe> {
        self.kept[..self.kept.partition_point(|kept| kept.moment <= moment)].last()
    }
}

/// The memory that a block takes on account of its `holder`th keyframe.
fn share_of(block: &Arc<Block>, holder: u32) -> usize {
    size_of_val(block) + if holder == 1 { block.size() } else { 0 }
}
