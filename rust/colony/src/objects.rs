//! Things that stand on the map.

use serde::{Deserialize, Serialize};
use simworld_core::Id;

use crate::grid::Spot;
use crate::{Area, Cell, Cover, Kind, ObjectType, RoomId, Rules};

/// Names an [`Object`].
pub type ObjectId = Id<Object>;

/// A placed object.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Object {
    /// What it is.
    pub kind: Kind<ObjectType>,
    /// Quarter turns, anticlockwise from above as in Godot: its front faces +z, +x, -z, then -x.
    pub rotation: u8,
    /// The room that its lowest corner is in.
    pub room: Option<RoomId>,
    at: Spot,
}

impl Object {
    pub(crate) fn new(kind: Kind<ObjectType>, at: Cell, rotation: u8) -> Self {
        Self {
            kind,
            rotation: rotation % 4,
            room: None,
            at: at.into(),
        }
    }

    /// The corner of its footprint with the lowest coordinates, however it is rotated.
    pub fn cell(&self) -> Cell {
        self.at.cell()
    }

    /// The cells that it covers.
    pub fn footprint(&self, rules: &Rules) -> Area {
        let mut size = rules.objects[self.kind].size.map(i32::from);
        size.rotate_left(usize::from(self.rotation % 2));
        Area::between(self.cell(), self.cell().offset(size[0] - 1, 0, size[1] - 1))
    }

    /// Where its users stand. A slot may be off the map, or blocked.
    pub fn slots(&self, rules: &Rules) -> impl Iterator<Item = Cell> {
        let kind = &rules.objects[self.kind];
        let [last_x, last_z] = kind.size.map(|side| i32::from(side) - 1);
        kind.slots.iter().map(move |slot| {
            let [x, z] = slot.map(i32::from);
            let (x, z) = match self.rotation {
                0 => (x, z),
                1 => (z, last_x - x),
                2 => (last_x - x, last_z - z),
                _ => (last_z - z, x),
            };
            self.cell().offset(x, 0, z)
        })
    }

    /// The next cell in the direction that it faces.
    pub(crate) fn ahead_of(&self, cell: Cell) -> Cell {
        let (x, z) = [(0, 1), (1, 0), (0, -1), (-1, 0)][usize::from(self.rotation)];
        cell.offset(x, 0, z)
    }

    pub(crate) fn cover(&self, rules: &Rules) -> Cover {
        if rules.objects[self.kind].solid {
            Cover::Solid
        } else {
            Cover::Passable
        }
    }

    /// The box round its footprint and its slots.
    pub(crate) fn reach(&self, rules: &Rules) -> Area {
        self.slots(rules)
            .map(Area::from)
            .fold(self.footprint(rules), Area::union)
    }
}
