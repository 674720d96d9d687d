//! What views need, worked out from a colony. Floats are safe here: nothing flows back.

mod batches;
mod characters;
mod motion;
mod patches;
pub mod pose;

use simworld_host::colony::{Leg, Rules, TerrainKind};

pub use batches::Batches;
pub use characters::CharacterBuffer;
pub use motion::{Motion, facing};
pub use patches::chunk_contents;

/// The thickness that the stock map view gives to floors, in cells.
const SLAB: f32 = 0.12;

/// How far apart floors are drawn, in cells: each rests on the tallest kind of wall.
pub fn floor_height(rules: &Rules) -> f32 {
    let terrains = rules.terrain.iter().map(|(_, terrain)| terrain);
    let walls = terrains.filter(|terrain| terrain.kind == TerrainKind::Wall);
    let percent = walls.map(|wall| wall.height).fold(100, u16::max);
    f32::from(percent) / 100.0 + SLAB
}

/// Whether all of a leg is above a floor.
fn is_above(leg: Leg, floor: i64) -> bool {
    i64::from(leg.from().floor.min(leg.to().floor)) > floor
}
