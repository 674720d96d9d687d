//! From a simulation to the bytes of a file.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use simworld_colony::Extension;
use simworld_core::Fault;
use simworld_core::codec::CodecError;

use super::container::Writer;
use super::opening::Heading;
use super::{FileKind, SIMULATION_VERSION, write_atomically};
use crate::Error;
use crate::colony_simulation::ColonySimulation;
use crate::history::{Block, Draft, Ending, Keyframe, Moment, OtherVersion, Snapshot};

/// A save has a few keyframes, so that its recent past can be explained without a long wait.
const SAVE_KEYFRAME_BYTES: usize = 1 << 20;

/// A file's contents, not yet compressed. It owes nothing to the world, and can go to a thread.
pub struct Capture {
    heading: Heading,
    rules: Snapshot,
    /// Encodes the records, which grow with the run.
    records: Box<dyn FnOnce() -> Result<Snapshot, CodecError> + Send>,
    keyframes: Vec<Keyframe>,
    /// The state at the end, unless it is among the keyframes or was lost to a fault.
    last: Option<Draft>,
}

impl Capture {
    pub(crate) fn of<E: Extension>(
        simulation: &ColonySimulation<E>,
        kind: FileKind,
    ) -> Result<Self, Error> {
        let ColonySimulation { world, past, .. } = simulation;
        let keyframes = &mut *past.keyframes.borrow_mut();
        let whole_replay = simulation
            .playback
            .as_ref()
            .filter(|_| kind == FileKind::Replay);
        let (end, ending) = match (whole_replay, Ending::of(world)) {
            (Some(recording), _) => (recording.end, recording.ending.clone()),
            (None, Ending::Fault(fault)) if kind == FileKind::Save => {
                let advice = format_args!(
                    "a world that has faulted cannot be saved, but its replay can: {fault}"
                );
                return Err(Fault::new(advice).into());
            }
            (None, fault @ Ending::Fault(_)) => (simulation.end(), fault),
            (None, hash) => (Moment::of(world.state()), hash),
        };
        let mut records = simulation.records().clone();
        if let Some(recording) = simulation
            .playback
            .as_ref()
            .filter(|_| kind == FileKind::Save)
        {
            let kept_whole = recording.last.as_ref().map(|last| last.moment.tick);
            records.branch(world.state(), kept_whole)?;
        }
        let has_last = whole_replay.is_none() && matches!(ending, Ending::Hash(_));
        let last = has_last.then(|| keyframes.draft_of(world.state(), Vec::new()));
        let last = last.transpose().map_err(Fault::from)?;
        let max_bytes = match kind {
            FileKind::Save => SAVE_KEYFRAME_BYTES,
            FileKind::Replay => usize::MAX,
        };
        let shared = last.as_ref().map(Draft::shared_blocks).unwrap_or_default();
        let mut kept = keyframes.selection(end, max_bytes, &shared);
        kept.extend(whole_replay.and_then(|recording| recording.last.clone()));
        let other_version = past.other_version.map(|other| OtherVersion {
            until: other.until.min(end),
            ..other
        });
        Ok(Self {
            heading: Heading {
                kind,
                extension: E::NAME.into(),
                seed: past.seed,
                size: past.size,
                end,
                ending,
                other_version,
            },
            rules: past.rules.clone(),
            records: Box::new(move || Snapshot::of(&records)),
            keyframes: kept,
            last,
        })
    }

    /// The whole file.
    pub fn into_bytes(mut self) -> Result<Vec<u8>, Error> {
        if let Some(last) = self.last {
            let (moment, (snapshot, _)) = (self.heading.end, last.finish());
            self.keyframes.push(Keyframe { moment, snapshot });
        }
        // A world that has not yet begun is both the first keyframe and the last.
        self.keyframes.dedup_by_key(|keyframe| keyframe.moment);
        let records = (self.records)().map_err(Fault::from)?;
        let bytes = assemble(
            SIMULATION_VERSION,
            &self.heading,
            [&self.rules, &records],
            &self.keyframes,
        );
        Ok(bytes.map_err(Fault::from)?)
    }

    /// Writes the file, or leaves whatever was at `path` as it was.
    pub fn write(self, path: impl AsRef<Path>) -> Result<(), Error> {
        write_atomically(path.as_ref(), &self.into_bytes()?)
    }
}

/// Stores each block once, and each snapshot as the numbers of its blocks.
fn assemble<'a>(
    simulation_version: u32,
    heading: &Heading,
    [rules, records]: [&'a Snapshot; 2],
    keyframes: &'a [Keyframe],
) -> Result<Vec<u8>, CodecError> {
    let mut blocks: Vec<&Block> = Vec::new();
    let mut numbers = HashMap::new();
    let mut number_blocks = |snapshot: &'a Snapshot| -> Vec<u32> {
        let number = |block: &'a Arc<Block>| {
            *numbers.entry(Arc::as_ptr(block)).or_insert_with(|| {
                blocks.push(block);
                blocks.len() as u32 - 1
            })
        };
        snapshot.0.iter().map(number).collect()
    };
    let (rules, records) = (number_blocks(rules), number_blocks(records));
    let keyframes: Vec<_> = keyframes
        .iter()
        .map(|keyframe| (keyframe.moment, number_blocks(&keyframe.snapshot)))
        .collect();
    let mut file = Writer::new(
        simulation_version,
        blocks.iter().map(|block| block.size()).sum(),
    );
    file.section(heading)?;
    file.section(&blocks)?;
    file.section(&rules)?;
    file.section(&records)?;
    file.section(&keyframes)?;
    Ok(file.finish())
}
