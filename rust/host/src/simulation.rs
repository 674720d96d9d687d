//! A running world, as front ends see it.

use std::fmt::Display;

use serde::Serialize;
use simworld_colony::{Colony, Event, Outcome, Rejection, StockCommand};
use simworld_core::{Checkpoint, Fault, Section, Tick, Ticket, WorldHash};

use crate::{Error, Fields, SystemTime, Timeline, Value};

/// A world with any extension. No method panics: a panic in a tick faults the world.
pub trait Simulation: Timeline {
    /// Parses a command and queues it for the start of `tick`.
    fn submit_at(&mut self, tick: Tick, command: &dyn Fields) -> Result<Ticket, Error>;

    /// Parses a command and queues it for the next step.
    fn submit(&mut self, command: &dyn Fields) -> Result<Ticket, Error> {
        self.submit_at(self.tick(), command)
    }

    /// Queues a stock command for the next step.
    fn submit_stock(&mut self, command: StockCommand) -> Result<Ticket, Error>;

    /// Parses a command and says what would become of it if it ran now.
    fn preview(&self, command: &dyn Fields) -> Result<Preview, Error>;

    /// Runs one tick. At the end of a replay no time passes.
    fn step(&mut self) -> Result<(), Fault>;

    /// Runs the pending commands, and lets no time pass.
    fn apply_commands(&mut self) -> Result<(), Fault>;

    /// What happened in the last step. The next one clears it.
    fn notices(&mut self) -> &mut Vec<Notice>;

    /// The time that each system has taken. While this is `None`, as it begins, nothing is timed.
    fn system_times(&mut self) -> &mut Option<Vec<SystemTime>>;

    /// How many ticks have run.
    fn tick(&self) -> Tick;

    /// The seed that the world began with.
    fn seed(&self) -> u64;

    /// The hash of the world as it is now.
    fn hash(&self) -> Result<WorldHash, Fault>;

    /// The parts that the hash is made of.
    fn sections(&self) -> Result<Vec<Section>, Fault>;

    /// Every checkpoint, oldest first. In a replay, those still to come too.
    fn checkpoints(&self) -> &[Checkpoint];

    /// What stopped the world, if anything has.
    fn fault(&self) -> Option<Fault>;

    /// The colony, to read. [`queries`](crate::queries) turns its parts into values.
    fn colony(&self) -> &Colony;

    /// The commands that wait, in order: `tick` and `command`.
    fn pending_commands(&self) -> Vec<Value>;

    /// Why a character is doing what they are: `text`, `tick`, `character`, `decided_at`,
    /// `options` and `causes`. With no tick it is about now or, for someone who has gone, their
    /// last tick. The world is not disturbed.
    fn explain(&self, character: i64, tick: Option<Tick>) -> Result<Value, Error>;

    /// The state of the extension.
    fn extension_state(&self) -> Value;

    /// How many commands have run, rejected ones too. In a replay, those still to come too.
    fn journal_length(&self) -> usize;

    /// The command at `index` in the journal: `sequence`, `tick`, `command` (as it could be
    /// submitted), `ok`, and the fields of a [`Reason`] if it was rejected.
    fn journal_entry(&self, index: usize) -> Option<Value>;
}

/// Something that happened in a step.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// A command was carried out.
    Applied(Ticket, Outcome),
    /// A command was refused.
    Rejected(Ticket, Reason),
    /// The colony has news.
    Event(Event),
}

/// What a command would cost, or why it would be refused.
pub type Preview = Result<i64, Reason>;

/// Why something is so: as a key with arguments, for games to translate, and in English.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Reason {
    /// The key, such as `no_way`.
    pub code: String,
    /// The English sentence.
    pub message: String,
    /// A table of what the sentence mentions.
    pub arguments: Value,
}

impl Reason {
    /// From an enum whose variant is the code and whose fields are the arguments.
    pub(crate) fn of(reason: &(impl Serialize + Display)) -> Self {
        let (code, arguments) = match Value::of(reason) {
            Value::Table(mut variant) => variant.pop().unwrap_or_default(),
            _ => Default::default(),
        };
        Self {
            code: code.into(),
            message: reason.to_string(),
            arguments,
        }
    }
}

impl From<&Rejection> for Reason {
    fn from(rejection: &Rejection) -> Self {
        match rejection {
            Rejection::Custom { code, message } => Self {
                code: code.clone(),
                message: message.clone(),
                arguments: Value::Table(Vec::new()),
            },
            stock => Self::of(stock),
        }
    }
}
