//! The seam for other people's Rust.

use serde::de::DeserializeOwned;
use serde::{Deserializer, Serialize, Serializer};
use simworld_core::{Command, CommandType, Context, Fault, NoCommand, System};

use crate::{ColonyGame, Outcome, Rejection, StockCommand};

/// Command ids from here up are reserved for extensions.
pub const FIRST_EXTENSION_ID: u16 = 0x8000;

/// More state, commands and systems for a colony. The implementing type is the state: it is saved
/// and hashed with the rest. `()` adds nothing.
pub trait Extension: Default + Serialize + DeserializeOwned + 'static {
    /// Names the extension in the files that it writes.
    const NAME: &str;

    /// Its commands, with ids from [`FIRST_EXTENSION_ID`] up.
    type Command: Command;

    /// Decides whether one of its commands can be carried out.
    fn validate(game: &ColonyGame<Self>, command: &Self::Command) -> Result<(), Rejection>;

    /// Carries out a command that has just been validated.
    fn apply(
        game: &mut ColonyGame<Self>,
        command: Self::Command,
        context: &mut Context<'_, ColonyGame<Self>>,
    ) -> Result<Outcome, Fault>;

    /// Its systems, which run in this order after the colony's.
    fn systems() -> impl Iterator<Item = System<ColonyGame<Self>>> {
        core::iter::empty()
    }
}

impl Extension for () {
    const NAME: &str = "";

    type Command = NoCommand;

    fn validate(_: &ColonyGame<Self>, command: &NoCommand) -> Result<(), Rejection> {
        match *command {}
    }

    fn apply(
        _: &mut ColonyGame<Self>,
        command: NoCommand,
        _: &mut Context<'_, ColonyGame<Self>>,
    ) -> Result<Outcome, Fault> {
        match command {}
    }
}

/// A stock command, or one of an extension's.
#[derive(Clone, Debug, PartialEq)]
pub enum ColonyCommand<C> {
    /// One that every colony takes.
    Stock(StockCommand),
    /// One that the extension takes.
    Extension(C),
}

impl<C> From<StockCommand> for ColonyCommand<C> {
    fn from(command: StockCommand) -> Self {
        Self::Stock(command)
    }
}

impl<C: Command> Command for ColonyCommand<C> {
    fn types() -> impl Iterator<Item = CommandType> {
        StockCommand::types().chain(C::types())
    }

    fn command_type(&self) -> CommandType {
        match self {
            Self::Stock(command) => command.command_type(),
            Self::Extension(command) => command.command_type(),
        }
    }

    fn serialize_fields<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Stock(command) => command.serialize_fields(serializer),
            Self::Extension(command) => command.serialize_fields(serializer),
        }
    }

    fn deserialize_fields<'de, D: Deserializer<'de>>(id: u16, fields: D) -> Result<Self, D::Error> {
        if id < FIRST_EXTENSION_ID {
            StockCommand::deserialize_fields(id, fields).map(Self::Stock)
        } else {
            C::deserialize_fields(id, fields).map(Self::Extension)
        }
    }
}
