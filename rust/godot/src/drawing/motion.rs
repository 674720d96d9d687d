//! Where a character is between two ticks, and which way they face.

use std::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;

use simworld_host::colony::{Character, CharacterId, Colony, Leg, Object, ObjectId, Phase, Sort};
use simworld_host::core::Tick;

/// The width of the square, in the middle of a cell, over which characters are spread.
const SPREAD: f32 = 0.5;

/// The unit vector `[x, z]` for each step, indexed by `z + 1` and `x + 1`.
const FACINGS: [[[f32; 2]; 3]; 3] = [
    [[-DIAGONAL, -DIAGONAL], [0.0, -1.0], [DIAGONAL, -DIAGONAL]],
    [[-1.0, 0.0], [0.0, 1.0], [1.0, 0.0]],
    [[-DIAGONAL, DIAGONAL], [0.0, 1.0], [DIAGONAL, DIAGONAL]],
];

/// A leg in the units of the screen.
#[derive(Clone, Copy, Default)]
pub struct Motion {
    origin: [f32; 3],
    per_tick: [f32; 3],
    start: Tick,
    ticks: f32,
}

impl Motion {
    pub fn new(colony: &Colony, id: CharacterId, character: &Character, floor_height: f32) -> Self {
        let leg = character.leg;
        let (from, step) = (leg.from(), leg.direction());
        let [x, z] =
            object_in_use(colony, character).map_or_else(|| offset_in_cell(id), |_| [0.5; 2]);
        let pace = 1.0 / f32::from(leg.step_ticks);
        let rise = step.floor as f32 * floor_height;
        Self {
            origin: [
                from.x as f32 + x,
                from.floor as f32 * floor_height,
                from.z as f32 + z,
            ],
            per_tick: [step.x as f32 * pace, rise * pace, step.z as f32 * pace],
            start: leg.start,
            ticks: (leg.end() - leg.start) as f32,
        }
    }

    /// Where the feet are, `lag` (from 0 to 1) before `tick`.
    #[inline]
    pub fn position(&self, tick: Tick, lag: f32) -> [f32; 3] {
        // Whole ticks are subtracted first: an f32 cannot hold a late tick and its fraction.
        let elapsed = tick.saturating_sub(self.start) as f32 - lag;
        // Unlike `clamp`, `min` and `max`, which mind NaN, each of these is one instruction.
        let elapsed = if elapsed > 0.0 { elapsed } else { 0.0 };
        let elapsed = if elapsed < self.ticks {
            elapsed
        } else {
            self.ticks
        };
        std::array::from_fn(|axis| self.origin[axis] + self.per_tick[axis] * elapsed)
    }
}

/// A transform as a MultiMesh keeps it, row by row, that turns -Z the way of a leg.
#[rustfmt::skip]
pub fn facing(leg: Leg) -> [f32; 12] {
    let step = leg.direction();
    let [x, z] = FACINGS[(step.z + 1) as usize][(step.x + 1) as usize];
    [
        -z, 0.0, -x, 0.0,
        0.0, 1.0, 0.0, 0.0,
        x, 0.0, -z, 0.0,
    ]
}

/// The object that a character has reached and is using.
pub fn object_in_use<'a>(colony: &'a Colony, character: &Character) -> Option<&'a Object> {
    if character.task.phase != Phase::Doing {
        return None;
    }
    let (Sort::Object, id) = character.task.target(colony.rules())? else {
        return None;
    };
    colony
        .objects()
        .get(ObjectId::from_bits(id.cast_unsigned())?)
}

/// Characters do not block each other, so each keeps to a spot of its own in every cell. The
/// multipliers come from the plastic number, which spreads neighbouring ids evenly over a square.
fn offset_in_cell(id: CharacterId) -> [f32; 2] {
    [0xC13F_A9A9_u32, 0x91E1_0DA5].map(|multiplier| {
        let spot = (id.slot() as u32).wrapping_mul(multiplier).cast_signed();
        0.5 + spot as f32 * (SPREAD / u32::MAX as f32)
    })
}
