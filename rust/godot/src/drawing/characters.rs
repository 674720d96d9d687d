//! Where characters are between two ticks, in the layout of a MultiMesh buffer.

use std::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;

use simworld_host::colony::{CharacterId, Colony, Leg};
use simworld_host::core::Tick;

/// Twelve for the transform and four for the colour.
pub const FLOATS_PER_CHARACTER: usize = 16;

/// The width of the square, in the middle of a cell, over which characters are spread.
const SPREAD: f32 = 0.5;

/// The unit vector `[x, z]` for each step, indexed by `z + 1` and `x + 1`.
const FACINGS: [[[f32; 2]; 3]; 3] = [
    [[-DIAGONAL, -DIAGONAL], [0.0, -1.0], [DIAGONAL, -DIAGONAL]],
    [[-1.0, 0.0], [0.0, 1.0], [1.0, 0.0]],
    [[-DIAGONAL, DIAGONAL], [0.0, 1.0], [DIAGONAL, DIAGONAL]],
];

/// A time to draw, up to one tick before the world's own.
#[derive(Clone, Copy)]
pub struct Moment {
    pub tick: Tick,
    /// How far before `tick`, from 0 to 1.
    pub lag: f32,
    pub floor_height: f32,
}

impl Moment {
    /// Where a character's feet are.
    #[inline]
    pub fn position(self, id: CharacterId, leg: Leg) -> [f32; 3] {
        // Whole ticks are subtracted first: an f32 cannot hold a late tick and its fraction.
        let elapsed = self.tick.saturating_sub(leg.start) as f32 - self.lag;
        let steps = (elapsed / f32::from(leg.step_ticks)).clamp(0.0, leg.steps.into());
        let (from, step) = (leg.from(), leg.direction());
        let [offset_x, offset_z] = offset_in_cell(id);
        [
            from.x as f32 + step.x as f32 * steps + offset_x,
            (from.floor as f32 + step.floor as f32 * steps) * self.floor_height,
            from.z as f32 + step.z as f32 * steps + offset_z,
        ]
    }

    /// Writes one instance for each character. Those above `top_floor` have no size.
    pub fn fill(self, colony: &Colony, top_floor: i32, buffer: &mut [f32]) {
        let roles = colony.rules().roles.iter();
        let colors: Vec<_> = roles
            .map(|(_, role)| role.color.0.map(|part| f32::from(part) / 255.0))
            .collect();
        let (instances, _) = buffer.as_chunks_mut::<FLOATS_PER_CHARACTER>();
        let mut instances = instances.iter_mut();
        colony.characters().iter().for_each(|(id, character)| {
            let Some(instance) = instances.next() else {
                return;
            };
            let (leg, step) = (character.leg, character.leg.direction());
            if leg.from().floor + step.floor.min(0) * i32::from(leg.steps) > top_floor {
                *instance = [0.0; FLOATS_PER_CHARACTER];
                return;
            }
            let [x, y, z] = self.position(id, leg);
            let [ahead_x, ahead_z] = FACINGS[(step.z + 1) as usize][(step.x + 1) as usize];
            let [red, green, blue] = colors[character.role.index()];
            #[rustfmt::skip]
            let floats = [
                -ahead_z, 0.0, -ahead_x, x,
                0.0, 1.0, 0.0, y,
                ahead_x, 0.0, -ahead_z, z,
                red, green, blue, 1.0,
            ];
            *instance = floats;
        });
    }
}

/// Characters do not block each other, so each keeps to a spot of its own in every cell. The
/// multipliers come from the plastic number, which spreads neighbouring ids evenly over a square.
#[inline]
fn offset_in_cell(id: CharacterId) -> [f32; 2] {
    [0xC13F_A9A9_u32, 0x91E1_0DA5].map(|multiplier| {
        let spot = (id.slot() as u32).wrapping_mul(multiplier).cast_signed();
        0.5 + spot as f32 * (SPREAD / u32::MAX as f32)
    })
}
