//! What a colony tells its host.

use alloc::string::String;

use serde::Serialize;
use simworld_core::Tick;

use crate::{Cell, CharacterId};

/// Something that happened in a colony.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A character came into the world.
    CharacterSpawned(CharacterId),
    /// A character left it.
    CharacterRemoved(CharacterId),
    /// Anything else.
    Happened(Happening),
}

/// A named event.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Happening {
    /// What happened.
    pub name: String,
    /// When.
    pub tick: Tick,
    /// To whom.
    pub character: Option<CharacterId>,
    /// Where.
    pub cell: Option<Cell>,
}
