//! What a colony tells its host.

use alloc::string::String;

use serde::Serialize;
use simworld_core::Tick;

use crate::colony::value_of;
use crate::{Cell, CharacterId, Colony, Sort};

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

/// A named event. An id is 0 where it is not about such a thing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Happening {
    /// What happened.
    pub name: String,
    /// When.
    pub tick: Tick,
    /// The character that it is about.
    pub character: i64,
    /// The object that it is about.
    pub object: i64,
    /// The room that it is about.
    pub room: i64,
    /// Where, if anywhere.
    pub cell: Option<Cell>,
    /// The number that `emit` was given.
    pub value: i64,
}

impl Colony {
    pub(crate) fn emit(
        &mut self,
        name: &str,
        subject: Option<(Sort, i64)>,
        value: i64,
        tick: Tick,
    ) {
        let id = |wanted| {
            subject
                .filter(|subject| subject.0 == wanted)
                .map_or(0, |subject| subject.1)
        };
        self.outbox.push(Event::Happened(Happening {
            name: name.into(),
            tick,
            character: id(Sort::Character),
            object: id(Sort::Object),
            room: id(Sort::Room),
            cell: subject.and_then(|(sort, id)| self.cell_of(sort, id, tick)),
            value,
        }));
    }

    pub(crate) fn announce(&mut self, name: &str, character: CharacterId, tick: Tick) {
        self.emit(name, Some((Sort::Character, value_of(character))), 0, tick);
    }
}
