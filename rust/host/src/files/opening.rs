//! From the bytes of a file to a simulation. Nothing in a file is believed until it is checked.

use std::cell::Cell;
use std::fmt::Display;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use simworld_colony::{ColonyGame, Extension, Size};
use simworld_core::{Fault, Records, Tick, World};

use super::SIMULATION_VERSION;
use super::container::Reader;
use crate::colony_simulation::{ColonySimulation, catch_panic};
use crate::history::{
    Block, Ending, Keyframe, Keyframes, Moment, OtherVersion, Past, Recording, Snapshot,
};
use crate::read_whole;
use crate::{DEFAULT_KEYFRAME_BYTES, Error, ReadFile};

/// What a file was written as. Either can be carried on from, and either can be played back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FileKind {
    /// The world as it stands, its history, and a few keyframes.
    Save,
    /// The whole run, with every keyframe.
    Replay,
}

/// The first section.
#[derive(Serialize, Deserialize)]
pub(crate) struct Heading {
    pub kind: FileKind,
    pub extension: String,
    pub seed: u64,
    pub size: Size,
    pub end: Moment,
    pub ending: Ending,
    pub other_version: Option<OtherVersion>,
}

/// What a file says of itself.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// What it was written as.
    pub kind: FileKind,
    /// How it is read.
    pub format_version: u32,
    /// Of the build that wrote it.
    pub simulation_version: u32,
    /// The name of the extension that wrote it; empty for none.
    pub extension: String,
    /// The seed, signed as Godot shows it. It is text, because JSON damages large numbers.
    pub seed: String,
    /// The map's width, floors and depth.
    pub size: Size,
    /// The tick that it ends on.
    pub tick: Tick,
    /// The hash there, unless it ends in a fault.
    pub hash: Option<String>,
    /// The fault that it ends in.
    pub fault: Option<String>,
    /// How many commands had run.
    pub commands: u64,
    /// How many keyframes it has.
    pub keyframes: usize,
}

/// A save or a replay whose checksums hold. A [`Factory`](crate::Factory) makes a world of it.
pub struct WorldFile {
    pub(crate) path: String,
    pub(crate) heading: Heading,
    pub(crate) keyframes: Vec<Keyframe>,
    format_version: u32,
    simulation_version: u32,
    rules: Snapshot,
    records: Snapshot,
}

impl WorldFile {
    /// Reads a file.
    pub fn open(path: &str, read: ReadFile<'_>) -> Result<Self, Error> {
        Self::parse(path, &read_whole(path, read)?)
    }

    /// Takes a file's bytes. `path` is for error messages.
    pub fn parse(path: &str, bytes: &[u8]) -> Result<Self, Error> {
        let bad = |cause| Error::BadFile {
            path: path.into(),
            cause,
        };
        Self::read_sections(path, bytes).map_err(bad)
    }

    fn read_sections(path: &str, bytes: &[u8]) -> Result<Self, String> {
        let mut reader = Reader::new(bytes)?;
        let heading = reader.section("heading")?;
        let blocks: Vec<Block> = reader.section("blocks")?;
        let mut blocks: Vec<_> = blocks
            .into_iter()
            .map(|block| (Arc::new(block), 0))
            .collect();
        // A block that came twice in one snapshot would let a small file unpack without limit.
        let mut user = 0_u64;
        let mut gather = |numbers: Vec<u32>| -> Result<Snapshot, String> {
            user += 1;
            let block = |number| {
                let (block, last_user) = blocks.get_mut(number as usize)?;
                (std::mem::replace(last_user, user) != user).then(|| Arc::clone(block))
            };
            let found = numbers.into_iter().map(block).collect::<Option<_>>();
            Ok(Snapshot(
                found.ok_or("it names a block that it lacks, or one twice")?,
            ))
        };
        let rules = gather(reader.section("rules")?)?;
        let records = gather(reader.section("records")?)?;
        let mut keyframes = Vec::new();
        for (moment, numbers) in reader.section::<Vec<_>>("keyframes")? {
            keyframes.push(Keyframe {
                moment,
                snapshot: gather(numbers)?,
            });
        }
        let (format_version, simulation_version) =
            (reader.format_version, reader.simulation_version);
        reader.finish()?;
        Ok(Self {
            path: path.into(),
            heading,
            keyframes,
            format_version,
            simulation_version,
            rules,
            records,
        })
    }

    /// What it says of itself, whichever extension wrote it.
    pub fn summary(&self) -> Summary {
        let heading = &self.heading;
        let (hash, fault) = match &heading.ending {
            Ending::Hash(hash) => (Some(hash.to_string()), None),
            Ending::Fault(fault) => (None, Some(fault.clone())),
        };
        Summary {
            kind: heading.kind,
            format_version: self.format_version,
            simulation_version: self.simulation_version,
            extension: heading.extension.clone(),
            seed: heading.seed.cast_signed().to_string(),
            size: heading.size,
            tick: heading.end.tick,
            hash,
            fault,
            commands: heading.end.commands,
            keyframes: self.keyframes.len(),
        }
    }

    fn refuse(&self, cause: impl Display) -> Error {
        Error::BadFile {
            path: self.path.clone(),
            cause: cause.to_string(),
        }
    }

    /// Blames the file for whatever goes wrong in `work`, which only reads it.
    pub(crate) fn reading<T>(&self, work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Error> {
        let impossible = |cause| self.refuse(format_args!("its contents are impossible: {cause}"));
        catch_panic(work).flatten().map_err(impossible)
    }

    /// Its run, and what is needed to go anywhere in it.
    pub(crate) fn contents<E: Extension>(&self) -> Result<(Recording<E>, Past<E>), Error> {
        let Heading {
            extension,
            end,
            ending,
            ..
        } = &self.heading;
        if extension != E::NAME {
            let [theirs, ours] = [extension, E::NAME].map(|name: &str| match name {
                "" => "no extension".into(),
                name => format!("the extension {name:?}"),
            });
            return Err(self.refuse(format_args!(
                "it was written with {theirs}, and this build has {ours}"
            )));
        }
        let records = self.reading(|| self.checked_records::<E>())?;
        let last = self
            .keyframes
            .last()
            .filter(|_| matches!(ending, Ending::Hash(_)));
        let recording = Recording {
            records,
            end: *end,
            ending: ending.clone(),
            last: last.cloned(),
        };
        let mut keyframes = Keyframes::new(DEFAULT_KEYFRAME_BYTES);
        self.keyframes
            .iter()
            .for_each(|keyframe| keyframes.insert(keyframe.clone()));
        let writer = OtherVersion {
            version: self.simulation_version,
            until: *end,
        };
        let other_version = (writer.version != SIMULATION_VERSION).then_some(writer);
        let past = Past {
            seed: self.heading.seed,
            size: self.heading.size,
            rules: self.rules.clone(),
            keyframes: keyframes.into(),
            other_version: other_version.or(self.heading.other_version),
            restored_from: None,
            spare: Cell::new(None),
        };
        Ok((recording, past))
    }

    fn checked_records<E: Extension>(&self) -> Result<Records<ColonyGame<E>>, Fault> {
        let end = self.heading.end;
        let records: Records<_> = self.records.read()?;
        records.check(end.tick)?;
        let moments = || self.keyframes.iter().map(|keyframe| keyframe.moment);
        let has_last =
            moments().next_back() == Some(end) || matches!(self.heading.ending, Ending::Fault(_));
        if end.commands != records.journal.len() as u64 {
            Err(Fault::new("its journal is not as long as it claims"))
        } else if self.keyframes.len() > Keyframes::MAX_COUNT + 1 {
            Err(Fault::new("it has too many keyframes"))
        } else if moments().next() != Some(Moment::default()) || !has_last {
            Err(Fault::new("it lacks its first or its last keyframe"))
        } else if !moments().is_sorted_by(|first, next| first < next)
            || !moments().all(|moment| moment <= end && moment.is_in(&records))
        {
            Err(Fault::new("its keyframes do not fit its journal"))
        } else {
            Ok(records)
        }
    }
}

impl<E: Extension> ColonySimulation<E> {
    pub fn load(file: &WorldFile) -> Result<Self, Error> {
        let (
            Recording {
                records,
                ending,
                last,
                ..
            },
            mut past,
        ) = file.contents::<E>()?;
        let (Ending::Hash(hash), Some(last)) = (ending, last) else {
            return Err(file.refuse("it ends in a fault, so it can only be played as a replay"));
        };
        let world = file.reading(|| {
            let world = World::resume(last.state()?, records)?;
            // Hashing also leaves the digests that the next checkpoint would have to work out.
            if world.hash()? != hash && file.simulation_version == SIMULATION_VERSION {
                return Err(Fault::new(
                    "its world does not have the hash that it claims",
                ));
            }
            Ok(world)
        })?;
        past.restored_from = Some(last);
        Ok(Self::new(world, past))
    }

    pub fn load_replay(file: &WorldFile) -> Result<Self, Error> {
        let (recording, mut past) = file.contents::<E>()?;
        let first = past.keyframe_by(Moment::default());
        let world =
            file.reading(|| World::resume(first.state()?, recording.records.for_playback()))?;
        past.restored_from = Some(first);
        Ok(Self {
            playback: Some(recording),
            ..Self::new(world, past)
        })
    }
}
