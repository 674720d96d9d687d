//! Commands that change the map at once and for free.

use alloc::string::String;

use serde::{Deserialize, Serialize};
use simworld_core::Tick;

use super::{Action, Outcome, Rejection, existing, named, named_or_empty};
use crate::{
    Area, Cell, Colony, Kind, Object, ObjectId, RoomType, Terrain, TerrainKind, Tile, Turn,
};

impl Colony {
    fn check_no_objects(&self, area: Area) -> Result<(), Rejection> {
        let near = area.chunks().flat_map(|chunk| self.map.objects_near(chunk));
        match near
            .map(|&id| &self.objects[id])
            .find(|object| object.footprint(&self.rules).overlap(area).is_some())
        {
            Some(object) => Err(Rejection::ObjectInTheWay {
                object: self.rules.objects.name(object.kind).into(),
                cell: object.cell(),
            }),
            None => Ok(()),
        }
    }

    fn is_of_kind(&self, cell: Cell, kind: TerrainKind) -> bool {
        self.site()
            .terrain(cell)
            .is_some_and(|terrain| terrain.kind == kind)
    }

    fn door_at(&self, cell: Cell) -> Result<Cell, Rejection> {
        if self.is_of_kind(self.on_map(cell)?, TerrainKind::Door) {
            Ok(cell)
        } else {
            Err(Rejection::NotADoor { cell })
        }
    }
}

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
        if terrain.is_none_or(|terrain| colony.rules.terrain[terrain].kind != TerrainKind::Floor) {
            colony.check_no_objects(area)?;
        }
        colony.check_refuge(area, now, |tile| tile.with_terrain(terrain))?;
        Ok((area, terrain))
    }

    fn carry_out((area, terrain): Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome {
        colony.set_terrain(area, terrain, turn.tick);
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

    fn carry_out((area, zone): Self::Plan, colony: &mut Colony, _: &mut Turn<'_>) -> Outcome {
        colony.set_zone(area, zone);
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
        let door = colony.door_at(self.at)?;
        colony.check_refuge(door.into(), now, |tile| Tile {
            locked: true,
            ..tile
        })?;
        Ok(door)
    }

    fn carry_out(door: Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome {
        colony.set_locked(door, true, turn.tick);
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

    fn check(&self, colony: &Colony, _: Tick) -> Result<Self::Plan, Rejection> {
        colony.door_at(self.at)
    }

    fn carry_out(door: Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome {
        colony.set_locked(door, false, turn.tick);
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
        let object = Object::new(kind, colony.on_map(self.at)?, self.rotation.0 as u8);
        let footprint = object.footprint(&colony.rules);
        colony.on_map(footprint.max)?;
        if let Some(cell) = footprint
            .cells()
            .find(|&cell| !colony.is_of_kind(cell, TerrainKind::Floor))
        {
            return Err(Rejection::NeedsFloor { cell });
        }
        colony.check_no_objects(footprint)?;
        let cover = colony.cover_of(&object);
        colony.check_refuge(footprint, now, |tile| Tile { cover, ..tile })?;
        Ok(object)
    }

    fn carry_out(object: Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome {
        colony.place_object(object, turn.tick).into()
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
        existing("object", &colony.objects, self.object)
    }

    fn carry_out(id: Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome {
        colony.remove_object(id, turn.tick);
        Outcome::default()
    }
}
