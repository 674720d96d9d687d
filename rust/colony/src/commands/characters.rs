//! Commands for people.

use alloc::string::String;

use serde::{Deserialize, Serialize};
use simworld_core::Tick;

use super::checks::{existing, named};
use super::{Action, Outcome, Rejection};
use crate::{Block, Cell, CharacterId, Colony, HOURS, Kind, Role, Schedule, Sort, Turn};

/// Brings a character into the world, for free.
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
        colony.check_spawn(&self.role, self.at)
    }

    fn carry_out((role, at): Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome {
        colony.spawn(role, at, turn).into()
    }
}

/// Brings a character into the world, at their role's price.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HireCharacter {
    /// The name of their role.
    pub role: String,
    /// Where they appear.
    pub at: Cell,
}

impl Action for HireCharacter {
    type Plan = (Kind<Role>, Cell, i64);

    fn check(&self, colony: &Colony, now: Tick) -> Result<Self::Plan, Rejection> {
        let (role, at) = colony.check_spawn(&self.role, self.at)?;
        let offer =
            colony.rules.roles[role]
                .offer
                .as_ref()
                .ok_or_else(|| Rejection::NotForHire {
                    role: self.role.clone(),
                })?;
        Ok((
            role,
            at,
            colony.check_funds(colony.check_offer_at(&self.role, offer, at, now)?, now)?,
        ))
    }

    fn carry_out(
        (role, at, price): Self::Plan,
        colony: &mut Colony,
        turn: &mut Turn<'_>,
    ) -> Outcome {
        colony.pay(price, turn);
        colony.spawn(role, at, turn).into()
    }

    fn cost(plan: &Self::Plan) -> i64 {
        plan.2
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
        existing(Sort::Character, &colony.characters, self.character)
    }

    fn carry_out(id: Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome {
        colony.remove(id, turn);
        Outcome::default()
    }
}

/// Makes a character drop what they are doing, walk to a cell and stay there a while.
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
        let id = existing(Sort::Character, &colony.characters, self.character)?;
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
        colony.order_move(id, to, turn);
        Outcome::default()
    }
}

/// Puts a block in one hour of a schedule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SetSchedule {
    /// The schedule's name.
    pub schedule: String,
    /// From 0 to 23.
    pub hour: u8,
    /// The block's name.
    pub block: String,
}

impl Action for SetSchedule {
    type Plan = (Kind<Schedule>, u8, Kind<Block>);

    fn check(&self, colony: &Colony, _: Tick) -> Result<Self::Plan, Rejection> {
        let schedule = named("schedule", &colony.rules.schedules, &self.schedule)?;
        let block = named("block", &colony.rules.blocks, &self.block)?;
        if usize::from(self.hour) >= HOURS {
            return Err(Rejection::BadArgument {
                name: "hour".into(),
                expected: "from 0 to 23".into(),
            });
        }
        Ok((schedule, self.hour, block))
    }

    fn carry_out(
        (schedule, hour, block): Self::Plan,
        colony: &mut Colony,
        turn: &mut Turn<'_>,
    ) -> Outcome {
        let timetable = &mut colony.schedules[schedule.index()];
        timetable.blocks[usize::from(hour)] = block;
        timetable.causes[usize::from(hour)] = Some(turn.cause());
        if colony.clock(turn.tick).hour == hour {
            colony.ring_bell(schedule);
        }
        Outcome::default()
    }
}
