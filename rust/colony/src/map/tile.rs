//! One cell of the map.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Kind, RoomType, Terrain};

/// Whether an object stands on a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cover {
    /// None does.
    #[default]
    Bare,
    /// One that can be walked on.
    Passable,
    /// One that blocks walkers.
    Solid,
}

/// The contents of one cell. The default is a cell where nothing is built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Tile {
    /// What it is made of.
    pub terrain: Option<Kind<Terrain>>,
    /// What it is zoned as. A zone stays under a wall, and counts again when the wall is gone.
    pub zone: Option<Kind<RoomType>>,
    /// Whether it is a locked door.
    pub locked: bool,
    /// Whether an object stands on it.
    pub cover: Cover,
}

impl Tile {
    pub(crate) fn with_terrain(self, terrain: Option<Kind<Terrain>>) -> Self {
        let locked = self.locked && self.terrain == terrain;
        Self {
            terrain,
            locked,
            ..self
        }
    }
}

/// Tiles are most of a save, so each is stored as one word. A diff still names its fields.
impl Serialize for Tile {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return Self::serialize(self, serializer);
        }
        let Self {
            terrain,
            zone,
            locked,
            cover,
        } = *self;
        let (terrain, zone) = (terrain.map_or(0, Kind::value), zone.map_or(0, Kind::value));
        serializer.serialize_u32(u32::from_le_bytes([
            terrain as u8,
            zone as u8,
            locked.into(),
            cover as u8,
        ]))
    }
}

impl<'de> Deserialize<'de> for Tile {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return Self::deserialize(deserializer);
        }
        let [terrain, zone, locked @ 0..2, cover @ 0..3] =
            u32::deserialize(deserializer)?.to_le_bytes()
        else {
            return Err(D::Error::custom("a cell's lock or cover is impossible"));
        };
        Ok(Self {
            terrain: Kind::from_value(terrain.into()),
            zone: Kind::from_value(zone.into()),
            locked: locked == 1,
            cover: [Cover::Bare, Cover::Passable, Cover::Solid][usize::from(cover)],
        })
    }
}
