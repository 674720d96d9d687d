//! Where characters are between two ticks, in the layout of a MultiMesh buffer.

use std::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;

use godot::builtin::PackedFloat32Array;
use simworld_host::Simulation;
use simworld_host::colony::{CharacterId, Colony, Kind, Leg, Role};
use simworld_host::core::Tick;

use super::floor_height;

/// Twelve floats for the transform, row by row, and four for the colour.
type Instance = [f32; FLOATS_PER_CHARACTER];
const FLOATS_PER_CHARACTER: usize = 16;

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
    pub fn new(id: CharacterId, leg: Leg, floor_height: f32) -> Self {
        let (from, step) = (leg.from(), leg.direction());
        let [x, z] = offset_in_cell(id);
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

/// The buffer of one world. A frame rewrites only the positions; the rest of an instance is written
/// when its leg changes.
#[derive(Default)]
pub struct CharacterBuffer {
    floats: PackedFloat32Array,
    motions: Vec<Motion>,
    /// What each instance was written from.
    sources: Vec<Option<(CharacterId, Leg, Kind<Role>)>>,
    /// The tick and journal length for which the instances hold.
    written_at: Option<(Tick, usize)>,
    top_floor: i64,
}

impl CharacterBuffer {
    /// One instance for each character. Those above `top_floor` have no size.
    pub fn draw(&mut self, world: &dyn Simulation, lag: f32, top_floor: i64) -> PackedFloat32Array {
        if std::mem::replace(&mut self.top_floor, top_floor) != top_floor {
            self.sources.clear();
            self.written_at = None;
        }
        let tick = world.tick();
        let now = Some((tick, world.journal_length()));
        if std::mem::replace(&mut self.written_at, now) != now {
            self.write_changed(world.colony());
        }
        for (instance, motion) in instances(&mut self.floats).iter_mut().zip(&self.motions) {
            [instance[3], instance[7], instance[11]] = motion.position(tick, lag);
        }
        self.floats.clone()
    }

    fn write_changed(&mut self, colony: &Colony) {
        let count = colony.characters().len();
        self.floats.resize(count * FLOATS_PER_CHARACTER);
        self.motions.resize(count, Motion::default());
        self.sources.resize(count, None);
        let instances = instances(&mut self.floats);
        let floor_height = floor_height(colony.rules());
        for (index, (id, character)) in colony.characters().iter().enumerate() {
            let (leg, role) = (character.leg, character.role);
            if self.sources[index] != Some((id, leg, role)) {
                self.sources[index] = Some((id, leg, role));
                self.motions[index] = Motion::new(id, leg, floor_height);
                let is_hidden = i64::from(leg.from().floor.min(leg.to().floor)) > self.top_floor;
                instances[index] = if is_hidden {
                    Instance::default()
                } else {
                    unplaced_instance(leg, &colony.rules().roles[role])
                };
            }
        }
    }
}

fn instances(floats: &mut PackedFloat32Array) -> &mut [Instance] {
    floats.as_mut_slice().as_chunks_mut().0
}

#[rustfmt::skip]
fn unplaced_instance(leg: Leg, role: &Role) -> Instance {
    let step = leg.direction();
    let [x, z] = FACINGS[(step.z + 1) as usize][(step.x + 1) as usize];
    let [red, green, blue] = role.color.0.map(|part| f32::from(part) / 255.0);
    [
        -z, 0.0, -x, 0.0,
        0.0, 1.0, 0.0, 0.0,
        x, 0.0, -z, 0.0,
        red, green, blue, 1.0,
    ]
}

/// Characters do not block each other, so each keeps to a spot of its own in every cell. The
/// multipliers come from the plastic number, which spreads neighbouring ids evenly over a square.
fn offset_in_cell(id: CharacterId) -> [f32; 2] {
    [0xC13F_A9A9_u32, 0x91E1_0DA5].map(|multiplier| {
        let spot = (id.slot() as u32).wrapping_mul(multiplier).cast_signed();
        0.5 + spot as f32 * (SPREAD / u32::MAX as f32)
    })
}
