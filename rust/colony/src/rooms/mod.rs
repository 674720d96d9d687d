//! Rooms: cells of one zone that are joined side to side, with no wall or door between them.

mod pieces;
mod update;

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Deref;

use serde::{Deserialize, Serialize};
use simworld_core::{Arena, Fault, Id};

use crate::invariants::ensure;
use crate::map::ChunkGrid;
use crate::{Area, CHUNK_CELLS, Cell, Kind, Map, Object, ObjectId, RoomType, Rules, Size};
use pieces::{Piece, Pieces, Shape};

/// Names a [`Room`]. When rooms split or merge, the largest part keeps the id.
pub type RoomId = Id<Room>;

/// One room.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Room {
    /// What it is zoned as.
    pub kind: Kind<RoomType>,
    /// The objects in it, in the order of their ids.
    pub objects: Vec<ObjectId>,
    /// Whether it lacks nothing.
    pub is_working: bool,
    shape: Shape,
}

/// Something that keeps a room from working.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Lack {
    /// It must have walls and doors all round.
    #[error("not enclosed: open at {cell}")]
    NotEnclosed {
        /// A cell of the room that has an open side.
        cell: Cell,
    },
    /// It has too few cells.
    #[error("too small: has {cells} of {needed} cells")]
    TooSmall {
        /// How many it has.
        cells: u32,
        /// How many it must have.
        needed: u32,
    },
    /// It has too few of an object.
    #[error("needs {} {object}", article_or_count(*.missing, .object))]
    NeedsObject {
        /// The kind of object.
        object: String,
        /// How many more.
        missing: u32,
    },
}

fn article_or_count(count: u32, noun: &str) -> String {
    match count {
        1 if noun.starts_with(['a', 'e', 'i', 'o', 'u']) => "an".into(),
        1 => "a".into(),
        _ => alloc::format!("{count} x"),
    }
}

impl Room {
    /// How many cells it has.
    pub fn cell_count(&self) -> u32 {
        self.shape.cells
    }

    /// The smallest box that holds it.
    pub fn bounds(&self) -> Area {
        self.shape.bounds()
    }

    /// The middle of that box.
    pub fn centre(&self) -> Cell {
        let Area { min, max } = self.bounds();
        Cell::new(min.x.midpoint(max.x), min.floor, min.z.midpoint(max.z))
    }

    /// Whether it has walls and doors all round.
    pub fn is_enclosed(&self) -> bool {
        self.shape.gap.is_none()
    }

    /// What keeps it from working.
    pub fn lacks(&self, rules: &Rules, objects: &Arena<Object>) -> Vec<Lack> {
        let kind = &rules.rooms[self.kind];
        let mut lacks = Vec::new();
        if let Some(gap) = self.shape.gap.filter(|_| kind.enclosed) {
            lacks.push(Lack::NotEnclosed { cell: gap.cell() });
        }
        if self.shape.cells < kind.min_cells {
            lacks.push(Lack::TooSmall {
                cells: self.shape.cells,
                needed: kind.min_cells,
            });
        }
        for &(wanted, needed) in &kind.objects {
            let present = self
                .objects
                .iter()
                .filter(|&&id| objects[id].kind == wanted);
            let missing = u32::from(needed) - present.take(needed.into()).count() as u32;
            if missing > 0 {
                let object = rules.objects.name(wanted).into();
                lacks.push(Lack::NeedsObject { object, missing });
            }
        }
        lacks
    }
}

/// Every room, and the cells that belong to each.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rooms {
    rooms: Arena<Room>,
    chunks: ChunkGrid<Pieces>,
}

impl Deref for Rooms {
    type Target = Arena<Room>;

    fn deref(&self) -> &Arena<Room> {
        &self.rooms
    }
}

impl Rooms {
    pub(crate) fn new(size: Size) -> Self {
        Self {
            rooms: Arena::default(),
            chunks: ChunkGrid::new(size),
        }
    }

    /// The room that a cell is in.
    #[inline]
    pub fn at(&self, cell: Cell) -> Option<RoomId> {
        self.chunks
            .get(cell.chunk())?
            .piece_at(cell.index_in_chunk())?
            .room
    }

    /// Whether an edit of the area can change any room: it has a zone or a room in it or beside it.
    pub(crate) fn is_near(&self, map: &Map, area: Area) -> bool {
        area.widened(1)
            .cells()
            .any(|cell| map.tile(cell).zone.is_some() || self.at(cell).is_some())
    }

    /// Changes every kind to the one that it has under other rules.
    pub(crate) fn rename<E>(
        &mut self,
        zone: impl Fn(Kind<RoomType>) -> Result<Kind<RoomType>, E>,
    ) -> Result<(), E> {
        for piece in self.chunks.values_mut().flat_map(|chunk| &mut chunk.pieces) {
            piece.kind = zone(piece.kind)?;
        }
        for id in self.rooms.ids().collect::<Vec<_>>() {
            self.rooms[id].kind = zone(self.rooms[id].kind)?;
        }
        Ok(())
    }

    pub(crate) fn check(
        &self,
        rules: &Rules,
        objects: &Arena<Object>,
        size: Size,
    ) -> Result<(), Fault> {
        ensure(self.chunks.fits(size), "the rooms do not fit the map")?;
        for (id, room) in self.rooms.iter() {
            ensure(
                rules.rooms.has(room.kind) && room.shape.fits(size),
                "a room is off the map",
            )?;
            let is_inside = |&object| {
                objects
                    .get(object)
                    .is_some_and(|object: &Object| object.room == Some(id))
            };
            ensure(
                room.objects.is_sorted_by(|a, b| a < b) && room.objects.iter().all(is_inside),
                "a room lists an object that is elsewhere",
            )?;
        }
        for (_, chunk) in self.chunks.iter() {
            let has_room = |piece: &Piece| {
                piece
                    .room
                    .and_then(|room| self.rooms.get(room))
                    .is_some_and(|room| room.kind == piece.kind)
            };
            let is_sound = |piece: &Piece| {
                has_room(piece)
                    && piece.shape.fits(size)
                    && piece.shape.cells as usize <= CHUNK_CELLS
            };
            ensure(
                chunk.has_valid_labels() && chunk.pieces.iter().all(is_sound),
                "a cell is in no room that exists",
            )?;
        }
        Ok(())
    }

    /// Notes that an object has been put in a room, or taken out.
    pub(crate) fn set_holds(
        &mut self,
        room: RoomId,
        object: ObjectId,
        holds: bool,
        rules: &Rules,
        objects: &Arena<Object>,
    ) {
        let room = &mut self.rooms[room];
        let place = room.objects.partition_point(|&other| other < object);
        if holds {
            room.objects.insert(place, object);
        } else {
            room.objects.remove(place);
        }
        room.is_working = room.lacks(rules, objects).is_empty();
    }
}
