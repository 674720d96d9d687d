//! Commands that change the map at once and for free.

use alloc::string::String;

use serde::{Deserialize, Serialize};
use simworld_core::Tick;

use super::checks::{existing, named, named_or_empty};
use super::{Action, Outcome, Rejection};
use crate::{Area, Cell, Colony, Kind, Object, ObjectId, RoomType, Sort, Terrain, Turn};

/// Fills a box with a terrain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SetTerrain {
    /// One corner.
    pub from: Cell,
    /// The opposite corner.
    pub to: Cell,
    /// The terrain's name, or `empty` for none.
    pub terrain: String,
}

impl Action for SetTerrain {
    type Plan = (Area, Option<Kind<Terrain>>);

    fn check(&self, colony: &Colony, now: Tick) -> Result<Self::Plan, Rejection> {
        let terrain = named_or_empty("terrain", &colony.rules.terrain, &self.terrain)?;
        let area = colony.box_on_map(self.from, self.to)?;
        colony.check_terrain(area, terrain, now)?;
        Ok((area, terrain))
    }

    fn carry_out((area, terrain): Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome {
        colony.set_terrain(area, terrain, turn);
        Outcome::default()
    }
}

/// Zones a box as a kind of room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SetZone {
    /// One corner.
    pub from: Cell,
    /// The opposite corner.
    pub to: Cell,
    /// The name of the kind of room, or `empty` for none.
    pub room: String,
}

impl Action for SetZone {
    type Plan = (Area, Option<Kind<RoomType>>);

    fn check(&self, colony: &Colony, _: Tick) -> Result<Self::Plan, Rejection> {
        let zone = named_or_empty("room", &colony.rules.rooms, &self.room)?;
        Ok((colony.box_on_map(self.from, self.to)?, zone))
    }

    fn carry_out((area, zone): Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome {
        colony.set_zone(area, zone, turn.tick);
        area.cells()
            .find_map(|cell| colony.rooms.at(cell))
            .map(Outcome::from)
            .unwrap_or_default()
    }
}

/// Locks a door against everyone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LockDoor {
    /// The door's cell.
    pub at: Cell,
}

impl Action for LockDoor {
    type Plan = Cell;

    fn check(&self, colony: &Colony, now: Tick) -> Result<Self::Plan, Rejection> {
        colony.check_lock(self.at, true, now)
    }

    fn carry_out(door: Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome {
        colony.set_locked(door, true, turn);
        Outcome::default()
    }
}

/// Unlocks a door.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnlockDoor {
    /// The door's cell.
    pub at: Cell,
}

impl Action for UnlockDoor {
    type Plan = Cell;

    fn check(&self, colony: &Colony, now: Tick) -> Result<Self::Plan, Rejection> {
        colony.check_lock(self.at, false, now)
    }

    fn carry_out(door: Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome {
        colony.set_locked(door, false, turn);
        Outcome::default()
    }
}

/// Puts an object on the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlaceObject {
    /// The name of its kind.
    pub object: String,
    /// The corner of its footprint with the lowest coordinates.
    pub at: Cell,
    /// Quarter turns, anticlockwise from above.
    #[serde(default)]
    pub rotation: Rotation,
}

/// Quarter turns, from 0 to 3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i8")]
pub struct Rotation(i8);

impl Rotation {
    pub(super) fn turns(self) -> u8 {
        self.0 as u8
    }
}

impl TryFrom<i8> for Rotation {
    type Error = String;

    fn try_from(turns: i8) -> Result<Self, String> {
        match turns {
            0..4 => Ok(Self(turns)),
            _ => Err(alloc::format!(
                "expected quarter turns from 0 to 3, found {turns}"
            )),
        }
    }
}

impl Action for PlaceObject {
    type Plan = Object;

    fn check(&self, colony: &Colony, now: Tick) -> Result<Self::Plan, Rejection> {
        let kind = named("object", &colony.rules.objects, &self.object)?;
        let object = Object::new(kind, colony.on_map(self.at)?, self.rotation.turns());
        colony.check_object(&object, now).map(|()| object)
    }

    fn carry_out(object: Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome {
        colony.place_object(object, turn).into()
    }
}

/// Takes an object off the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RemoveObject {
    /// Its id.
    pub object: i64,
}

impl Action for RemoveObject {
    type Plan = ObjectId;

    fn check(&self, colony: &Colony, _: Tick) -> Result<Self::Plan, Rejection> {
        existing(Sort::Object, &colony.objects, self.object)
    }

    fn carry_out(id: Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome {
        colony.remove_object(id, turn);
        Outcome::default()
    }
}
