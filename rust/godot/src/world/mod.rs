//! The `SimWorld` node. Each module adds the methods for one job.

mod authoring;
mod commands;
mod drawing;
mod figures;
mod life;
mod over_time;
mod paths;
mod queries;
mod saving;
mod signals;
mod starting;
mod ticking;
mod timeline;

use std::cell::RefCell;
use std::fmt::Display;

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::global::Error as Status;
use godot::prelude::*;
use simworld_host::colony::{self, Cell};
use simworld_host::{Error, Simulation};

use crate::command::Keys;
use crate::drawing::{Batches, CharacterBuffer};
use authoring::Authoring;
use saving::Saving;
use signals::Outbox;
use timeline::Settings;

const NOT_STARTED: &str = "there is no world yet: call start() or start_scenario() first";

/// A colony simulation in which the same seed and commands give the same world on every machine.
///
/// Commands are the only way to change it. Signals come after each tick and before the next, so the
/// frame rate never changes an outcome, and a handler may call any method. Cells are
/// `Vector3i(x, floor, z)`.
///
/// A call that fails prints an error and changes nothing; [method get_last_error] has the message.
///
/// ```gdscript
/// world.start(42, Vector3i(64, 1, 64))
/// world.submit_command({"type": "spawn_character", "role": "prisoner", "at": Vector3i(4, 0, 5)})
/// world.step(100)
/// print(world.get_world_hash())
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct SimWorld {
    /// The rules for [method start], and for a scenario that names none. Empty means the prison
    /// rules.
    #[export(file = "*.toml")]
    rules_path: GString,
    /// A scenario to start when the node enters the tree, unless it has a world already.
    #[export(file = "*.toml")]
    scenario_path: GString,
    /// The seed for a scenario that has none. [method get_seed] has the seed in use.
    #[export]
    world_seed: i64,
    /// Whether a game that is run from the editor takes its rules again whenever one of their files
    /// is saved. An exported game never does.
    #[export]
    #[init(val = true)]
    reload_rules: bool,
    /// Whether the node calls [method advance] in every frame.
    #[export]
    #[init(val = true)]
    auto_tick: bool,
    /// Stops [method advance]. [method step] still works.
    #[export]
    paused: bool,
    /// How fast time passes: 1 is 20 ticks a second.
    #[export(range = (0.0, 64.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    speed_scale: f64,
    /// The most time that [method advance] spends on ticks in one call. It always runs one that is
    /// due; the rest are given up, so that a slow machine slows the game and does not freeze it.
    #[export(range = (1.0, 100.0, 1.0, or_greater))]
    #[init(val = 25.0)]
    frame_budget_milliseconds: f64,
    /// Where autosaves go, such as `user://autosave.simsave`. Empty means none. Older ones are kept
    /// beside it, as `autosave.2.simsave` and so on.
    #[export]
    autosave_path: GString,
    /// Ticks between autosaves. At 0, only [method autosave] makes one.
    #[export(range = (0.0, 72000.0, 1.0, or_greater))]
    #[init(val = 6000)]
    autosave_ticks: i64,
    /// How many autosaves are kept.
    #[export(range = (1.0, 255.0))]
    #[init(val = 3)]
    autosave_count: i64,
    /// Where a world that faults writes the replay that reproduces it. Empty means nowhere.
    #[export]
    #[init(val = "user://faults".into())]
    fault_folder: GString,
    /// The most memory for keyframes, which make [method seek] and looks at the past quick. A long
    /// game keeps them further apart.
    #[export(range = (0.0, 1024.0, 1.0, or_greater))]
    #[init(val = (simworld_host::DEFAULT_KEYFRAME_BYTES / 1_000_000) as i64)]
    keyframe_megabytes: i64,
    /// For development: runs a twin of the world, saves and loads it as it goes, and emits
    /// [signal diverged] if the two ever differ. Ticks take several times as long.
    #[export]
    check_determinism: bool,
    /// Whether to time each system, for [method take_system_times].
    #[export]
    time_systems: bool,

    authoring: Authoring,
    saving: Saving,
    settings: Option<Settings>,
    simulation: Option<Box<dyn Simulation>>,
    /// Counts the worlds that the node has had, so that a loop notices a handler's restart.
    generation: u64,
    /// How far the drawn time is behind the world's tick, in ticks. Below 0, a tick is due.
    lag: f64,
    outbox: Outbox,
    last_error: RefCell<String>,
    keys: Keys,
    path: RefCell<Vec<Cell>>,
    character_buffer: RefCell<CharacterBuffer>,
    batches: RefCell<Batches>,
    base: Base<Node>,
}

#[godot_api]
impl INode for SimWorld {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.authoring.warnings.clone()
    }

    // Unlike `_ready` and `_process`, notifications still come when a script extends the node.
    // The calls are deferred so that handlers run while nothing is borrowed and the scene is ready.
    fn on_notification(&mut self, what: NodeNotification) {
        let is_editor = || Engine::singleton().is_editor_hint();
        match what {
            NodeNotification::ENTER_TREE => {
                self.base_mut().set_process_internal(true);
                if self.simulation.is_none() && !self.scenario_path.is_empty() && !is_editor() {
                    self.load_scenario(&self.scenario_path.clone(), None);
                    self.run_deferred_gd(|mut this| _ = Self::emit_signals(&mut this));
                }
            }
            NodeNotification::INTERNAL_PROCESS if is_editor() => self.refresh_warnings(),
            NodeNotification::INTERNAL_PROCESS => {
                self.follow_files();
                self.poll_autosave();
                if !self.outbox.is_empty() {
                    self.run_deferred_gd(|mut this| _ = Self::emit_signals(&mut this));
                }
                if self.auto_tick && self.simulation.is_some() {
                    let seconds = self.base().get_process_delta_time();
                    self.base_mut().call_deferred("advance", vslice![seconds]);
                }
            }
            _ => {}
        }
    }
}

#[godot_api]
impl SimWorld {
    /// Ticks in a second at a [member speed_scale] of 1.
    #[constant]
    const TICKS_PER_SECOND: i32 = simworld_host::core::TICKS_PER_SECOND as i32;

    /// Cells along each side of a chunk.
    #[constant]
    const CHUNK_SIDE: i32 = colony::CHUNK_SIDE;

    /// A tick has run, and its other signals have been emitted. `tick` is [method get_tick].
    #[signal]
    fn ticked(tick: i64);

    /// A command was carried out. `result.id` is the id of what it made, or 0.
    #[signal]
    fn command_applied(ticket: i64, result: VarDictionary);

    /// A well-formed command was impossible. It is in the journal, and changed nothing else.
    #[signal]
    fn command_rejected(ticket: i64, code: GString, message: GString);

    /// Something happened. `event` has `name`, `tick`, `value`, `cell` or null, and the ids
    /// `character`, `object` and `room`, which are 0 for none.
    #[signal]
    fn event_occurred(event: VarDictionary);

    /// A character came into the world.
    #[signal]
    fn character_spawned(id: i64);

    /// A character left the world.
    #[signal]
    fn character_removed(id: i64);

    /// The node has a new world. Ids and tickets from before mean nothing now.
    #[signal]
    fn world_reset();

    /// A bug stopped the world, which will never tick again. It can still be read. The message
    /// says where its replay is; see [member fault_folder].
    #[signal]
    fn faulted(message: GString);

    /// A replay has played to its end, where it waits for [method seek] or [method take_over].
    #[signal]
    fn replay_finished();

    /// An autosave is on the disk, or with an `error` other than `OK`, has failed.
    #[signal]
    fn autosaved(path: GString, error: i64);

    /// [member check_determinism] found a difference, and has stopped; the world runs on. `report`
    /// has `message`, `tick`, `system`, and `differences`: each a `field`, `entity`, `left` and `right`.
    #[signal]
    fn diverged(report: VarDictionary);

    /// The message of the last call that failed.
    #[func]
    fn get_last_error(&self) -> GString {
        self.last_error.borrow().as_str().into()
    }
}

impl SimWorld {
    /// The running world, for Rust code that reads it.
    pub fn simulation(&self) -> Option<&dyn Simulation> {
        self.simulation.as_deref()
    }

    /// The running world; without one, the call fails.
    fn started(&self) -> Option<&dyn Simulation> {
        self.check(self.simulation().ok_or(NOT_STARTED))
    }

    /// Makes an error the failure of the current call.
    fn check<T>(&self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.fail(error)).ok()
    }

    /// The same, as the engine's code for it.
    fn status(&self, result: Result<(), Error>) -> Status {
        let Err(error) = result else {
            return Status::OK;
        };
        self.fail(&error);
        match error {
            Error::Unreadable { .. } => Status::ERR_FILE_CANT_OPEN,
            Error::Unwritable { .. } => Status::ERR_FILE_CANT_WRITE,
            Error::BadFile { .. } => Status::ERR_FILE_CORRUPT,
            Error::InFile { .. } => Status::ERR_PARSE_ERROR,
            Error::Fault(_) => Status::ERR_BUG,
            _ => Status::ERR_INVALID_PARAMETER,
        }
    }

    #[cold]
    fn fail(&self, error: impl Display) {
        godot_error!("SimWorld: {error}");
        self.last_error.replace(error.to_string());
    }
}
