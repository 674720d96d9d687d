//! Commands for people.

use alloc::string::String;

use serde::{Deserialize, Serialize};
use simworld_core::Tick;

use super::{Action, Outcome, Rejection, existing, named};
use crate::characters::Task;
use crate::{Cell, CharacterId, Colony, Kind, MAX_CHARACTERS, Role, Turn};

impl Colony {
    fn standing_room(&self, cell: Cell, role: Kind<Role>) -> Result<Cell, Rejection> {
        if self.site().admits(self.on_map(cell)?, role) {
            return Ok(cell);
        }
        let role = self.rules.roles.name(role).into();
        Err(Rejection::CannotStand { role, cell })
    }
}

/// Brings a character into the world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpawnCharacter {
    /// The name of their role.
    pub role: String,
    /// Where they appear.
    pub at: Cell,
}

impl Action for SpawnCharacter {
    type Plan = (Kind<Role>, Cell);

    fn check(&self, colony: &Colony, _: Tick) -> Result<Self::Plan, Rejection> {
        let role = named("role", &colony.rules.roles, &self.role)?;
        if colony.characters.len() >= MAX_CHARACTERS {
            return Err(Rejection::TooMany {
                sort: "character".into(),
                limit: MAX_CHARACTERS as u64,
            });
        }
        Ok((role, colony.standing_room(self.at, role)?))
    }

    fn carry_out((role, at): Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome {
        colony.spawn(role, at, turn.tick).into()
    }
}

/// Takes a character out of the world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RemoveCharacter {
    /// Their id.
    pub character: i64,
}

impl Action for RemoveCharacter {
    type Plan = CharacterId;

    fn check(&self, colony: &Colony, _: Tick) -> Result<Self::Plan, Rejection> {
        existing("character", &colony.characters, self.character)
    }

    fn carry_out(id: Self::Plan, colony: &mut Colony, _: &mut Turn<'_>) -> Outcome {
        colony.remove(id);
        Outcome::default()
    }
}

/// Makes a character drop what they are doing and walk to a cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveCharacter {
    /// Their id.
    pub character: i64,
    /// Where to.
    pub to: Cell,
}

impl Action for MoveCharacter {
    type Plan = (CharacterId, Cell);

    fn check(&self, colony: &Colony, now: Tick) -> Result<Self::Plan, Rejection> {
        let id = existing("character", &colony.characters, self.character)?;
        let character = &colony.characters[id];
        let (from, to) = (
            character.leg.cell_at(now),
            colony.standing_room(self.to, character.role)?,
        );
        if !colony.can_reach(from, to, character.role) {
            return Err(Rejection::NoWay { from, to });
        }
        Ok((id, to))
    }

    fn carry_out((id, to): Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome {
        colony.characters[id].task = Task::Move(to.into());
        colony.halt(id, turn.tick);
        Outcome::default()
    }
}
