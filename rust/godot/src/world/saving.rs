//! Saves, replays and autosaves as files.

use std::num::NonZeroU8;
use std::path::PathBuf;

use godot::global::Error as Status;
use godot::prelude::*;
use simworld_host::core::{Fault, Tick};
use simworld_host::{
    Autosaver, Error, FileKind, Value, WorldFile, autosaves, fault_replay_name, record_fault,
};

use super::SimWorld;
use super::signals::Signal;
use crate::convert::to_dictionary;
use crate::factory::factory;
use crate::files::{read_file, writable_path};

#[derive(Default)]
pub struct Saving {
    autosaver: Autosaver,
    /// Where the autosave that is being written goes, as the script named it.
    autosave_path: String,
    /// The tick that the world was loaded or last autosaved at.
    pub saved_tick: Tick,
    pub fault_replay_path: GString,
}

#[godot_api(secondary)]
impl SimWorld {
    /// Writes the world, the commands that wait, and its history. In a replay it writes the moment
    /// that is shown, as [method take_over] would leave it.
    ///
    /// Missing folders are made. If it fails or is killed, the file that was there stays whole.
    #[func]
    fn save_world(&self, path: GString) -> Status {
        self.write(FileKind::Save, &path.to_string())
    }

    /// Writes the whole run, with its keyframes. It also works after a fault.
    #[func]
    fn save_replay(&self, path: GString) -> Status {
        self.write(FileKind::Replay, &path.to_string())
    }

    /// Carries on from a save, or from the end of a replay, exactly as if the game had never
    /// stopped. On failure the old world stays.
    #[func(gd_self)]
    fn load_world(mut this: Gd<Self>, path: GString) -> Status {
        let status = this
            .bind_mut()
            .replace_world(|| factory().load(&open(&path)?));
        Self::emit_signals(&mut this);
        status
    }

    /// Plays a replay, or the history of a save, from tick 0. On failure the old world stays.
    #[func(gd_self)]
    fn load_replay(mut this: Gd<Self>, path: GString) -> Status {
        let status = this
            .bind_mut()
            .replace_world(|| factory().replay(&open(&path)?));
        Self::emit_signals(&mut this);
        status
    }

    /// What a save or a replay says of itself, for a list of saved games: `kind`, `tick`, `seed` (as
    /// text), `size`, `hash`, `fault`, `commands`, `keyframes`, `extension`, `format_version` and
    /// `simulation_version`. Empty if it cannot be read.
    #[func]
    fn inspect_file(&self, path: GString) -> VarDictionary {
        let summary = self
            .check(open(&path))
            .map(|file| Value::of(&file.summary()));
        to_dictionary(&summary.unwrap_or_default())
    }

    /// Begins an autosave now, and waits first for one that is being written. Only the snapshot is
    /// taken in this call; [signal autosaved] comes when the file is on the disk.
    #[func]
    fn autosave(&mut self) -> Status {
        let outcome = self.saving.autosaver.wait();
        self.report_autosave(outcome);
        let path = self.autosave_path.to_string();
        let Some(world) = self.started() else {
            return Status::ERR_UNCONFIGURED;
        };
        let count =
            NonZeroU8::new(self.autosave_count.clamp(1, 255) as u8).unwrap_or(NonZeroU8::MIN);
        let (tick, capture) = (world.tick(), world.capture(FileKind::Save));
        self.saving.saved_tick = tick;
        let begun = capture.and_then(|capture| {
            self.saving
                .autosaver
                .begin(capture, writable_path(&path)?, count)
        });
        self.saving.autosave_path = path;
        self.status(begun)
    }

    /// The autosaves of [member autosave_path] that are on the disk, newest first.
    #[func]
    fn get_autosaves(&self) -> PackedStringArray {
        let found = writable_path(&self.autosave_path.to_string()).map(|path| autosaves(&path));
        let folder = self.autosave_path.get_base_dir();
        let beside = |path: &PathBuf| Some(folder.path_join(path.file_name()?.to_str()?));
        found.iter().flatten().filter_map(beside).collect()
    }

    /// Where the replay of this world's fault was written. Empty if none was.
    #[func]
    fn get_fault_replay_path(&self) -> GString {
        self.started()
            .map(|_| self.saving.fault_replay_path.clone())
            .unwrap_or_default()
    }
}

fn open(path: &GString) -> Result<WorldFile, Error> {
    WorldFile::open(&path.to_string(), &read_file)
}

impl SimWorld {
    fn write(&self, kind: FileKind, path: &str) -> Status {
        let Some(world) = self.started() else {
            return Status::ERR_UNCONFIGURED;
        };
        self.status(writable_path(path).and_then(|path| world.capture(kind)?.write(path)))
    }

    /// Called before a tick, when the commands that answer the last one's signals are waiting.
    pub(super) fn autosave_if_due(&mut self) {
        self.poll_autosave();
        let Some(world) = self.simulation().filter(|_| self.autosave_ticks > 0) else {
            return;
        };
        let is_due =
            i64::from(world.tick()) - i64::from(self.saving.saved_tick) >= self.autosave_ticks;
        if is_due
            && !self.autosave_path.is_empty()
            && !self.saving.autosaver.is_busy()
            && world.replay().is_none()
            && world.fault().is_none()
        {
            self.autosave();
        }
    }

    pub(super) fn poll_autosave(&mut self) {
        let outcome = self.saving.autosaver.poll();
        self.report_autosave(outcome);
    }

    fn report_autosave(&mut self, outcome: Option<Result<(), Error>>) {
        if let Some(outcome) = outcome {
            let path = std::mem::take(&mut self.saving.autosave_path);
            self.outbox
                .push(Signal::Autosaved(path, self.status(outcome)));
        }
    }

    /// Writes the replay of a world that has just faulted, and adds where it is to the fault.
    pub(super) fn record_fault(&mut self, fault: Fault) -> Fault {
        let is_wanted = |world: &&dyn simworld_host::Simulation| {
            world.replay().is_none() && !self.fault_folder.is_empty()
        };
        let Some(world) = self.simulation().filter(is_wanted) else {
            return fault;
        };
        let path = self.fault_folder.path_join(&fault_replay_name(world));
        let Some(file) = self.check(writable_path(&path.to_string())) else {
            return fault;
        };
        let fault = record_fault(world, &fault, &file);
        if file.is_file() {
            self.saving.fault_replay_path = path;
        }
        fault
    }
}
