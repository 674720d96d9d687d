//! The people of the colony.

mod crowd;
mod leg;
mod mind;
mod refuge;
mod walking;

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use simworld_core::{Id, Tick};

use crate::grid::Spot;
use crate::{Cell, Colony, Event, Kind, Role};
pub(crate) use crowd::Crowd;
pub use leg::Leg;
pub(crate) use mind::Task;
pub(crate) use refuge::Refuges;

/// The most characters in a world.
pub const MAX_CHARACTERS: usize = 2_000_000;

/// Names a [`Character`].
pub type CharacterId = Id<Character>;

/// One person.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Character {
    /// What they are.
    pub role: Kind<Role>,
    /// Where they are, at any tick.
    pub leg: Leg,
    pub(crate) task: Task,
    pub(crate) is_in_backlog: bool,
    /// The turning cells still to come, the next one last.
    pub(crate) route: Vec<Spot>,
}

impl Character {
    /// The turning cells still to come, in order.
    pub fn route(&self) -> impl Iterator<Item = Cell> {
        self.route.iter().rev().map(|turn| turn.cell())
    }
}

impl Colony {
    pub(crate) fn spawn(&mut self, role: Kind<Role>, at: Cell, now: Tick) -> CharacterId {
        let id = self.characters.insert(Character {
            role,
            leg: Leg::standing(at, now),
            task: Task::Idle,
            is_in_backlog: false,
            route: Vec::new(),
        });
        self.caches.crowd.enter(id.slot(), at.chunk());
        self.wakes.schedule(id.slot(), now);
        self.outbox.push(Event::CharacterSpawned(id));
        id
    }

    pub(crate) fn remove(&mut self, id: CharacterId) {
        if let Some(character) = self.characters.remove(id) {
            self.caches
                .crowd
                .leave(id.slot(), character.leg.from().chunk());
            self.wakes.cancel(id.slot());
            self.outbox.push(Event::CharacterRemoved(id));
        }
    }
}
