//! Terrain, objects and rooms, as they are written.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Formula, Named, Terms};
use crate::{BASE_COST, Color};

/// What a terrain does to walkers and rooms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TerrainKind {
    /// Can be walked on, zoned and furnished.
    #[default]
    Floor,
    /// Blocks walkers and encloses rooms.
    Wall,
    /// Can be walked through and locked, and encloses rooms.
    Door,
    /// Can be walked on, and leads to the cell above.
    Stairs,
    /// Blocks walkers and encloses nothing, like water.
    Obstacle,
}

/// `[terrain.NAME]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TerrainDefinition {
    /// What it does to walkers and rooms.
    pub kind: TerrainKind,
    /// How slow it is to cross, from 1 to 255; ordinary ground is 10.
    pub walk_cost: u8,
    /// The roles that may stand on it; all, if left out.
    pub admits: Option<Vec<String>>,
    /// The character that draws it in a scenario's floors.
    pub symbol: Option<char>,
    /// What planning one costs, in the world's currency.
    pub price: Formula,
    /// How long a builder takes over one.
    pub build_ticks: Formula,
    /// What must hold before one can be planned.
    pub requires: Terms,
    /// Its colour in the stock views.
    pub color: Color,
    /// Its height in the stock views, in percent of a cell.
    pub height: u16,
}

impl Default for TerrainDefinition {
    fn default() -> Self {
        Self {
            kind: TerrainKind::Floor,
            walk_cost: BASE_COST,
            admits: None,
            symbol: None,
            price: 0.into(),
            build_ticks: 40.into(),
            requires: Terms::default(),
            color: Color::default(),
            height: 0,
        }
    }
}

/// `[objects.NAME]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ObjectDefinition {
    /// Its footprint along x and z, before it is rotated.
    pub size: [u8; 2],
    /// Whether it blocks walkers.
    pub solid: bool,
    /// Where its users stand, as `[x, z]` from its first cell. If left out: on that cell, or in
    /// front of a solid object.
    pub slots: Option<Vec<[i8; 2]>>,
    /// What planning one costs, in the world's currency.
    pub price: Formula,
    /// How long a builder takes over one.
    pub build_ticks: Formula,
    /// What must hold before one can be planned.
    pub requires: Terms,
    /// Starting values for its stats and items, in place of the usual ones.
    pub stats: Named<Formula>,
    /// Its colour in the stock views.
    pub color: Color,
    /// Its height in the stock views, in percent of a cell.
    pub height: u16,
}

impl Default for ObjectDefinition {
    fn default() -> Self {
        Self {
            size: [1, 1],
            solid: false,
            slots: None,
            price: 0.into(),
            build_ticks: 40.into(),
            requires: Terms::default(),
            stats: Named::new(),
            color: Color::default(),
            height: 50,
        }
    }
}

/// `[rooms.NAME]`
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RoomDefinition {
    /// Whether it must have walls and doors all round.
    pub enclosed: bool,
    /// The fewest cells that it may have.
    pub min_cells: u32,
    /// How many of each object it must hold.
    pub objects: Named<u16>,
    /// Starting values for its stats and items, in place of the usual ones.
    pub stats: Named<Formula>,
    /// Its colour in the stock views.
    pub color: Color,
}
