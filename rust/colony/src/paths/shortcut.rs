//! Ways of one straight and one diagonal leg.

use core::hint::select_unpredictable;

use super::ground::{BASE_COST, step_cost};
use super::layer::View;
use super::lines::BLOCK_SIDE;
use super::sheet::Place;
use super::steps::{Heading, Leg, Spot, octile};
use crate::grid::{CHUNK_SIDE, Cell};

#[derive(Clone, Copy)]
pub struct Shortcut {
    /// Either may have no steps.
    pub legs: [Leg; 2],
    pub cost: i64,
}

impl Shortcut {
    /// The first of the two orders of the legs that is legal and whose cost is accepted. The order
    /// that keeps to `heading` is tried first.
    #[inline]
    pub fn find(
        view: View,
        from: Cell,
        to: Cell,
        heading: Heading,
        mut accepts: impl FnMut(i64) -> bool,
    ) -> Option<Self> {
        if from.floor != to.floor {
            return None;
        }
        let (x, z) = (to.x.wrapping_sub(from.x), to.z.wrapping_sub(from.z));
        let (across, down) = (x.unsigned_abs(), z.unsigned_abs());
        let diagonal = Leg {
            heading: Heading::diagonal(x, z),
            steps: across.min(down),
        };
        let straight = Leg {
            heading: Heading::straight(x, z),
            steps: across.abs_diff(down),
        };
        // Bit 0 is for the straight leg first, and bit 1 for the diagonal first.
        let (mut legal, ordinary) = if (from.x ^ to.x | from.z ^ to.z) < BLOCK_SIDE {
            let place = Place {
                x: from.x >> BLOCK_SIDE.ilog2(),
                floor: from.floor,
                z: from.z >> BLOCK_SIDE.ilog2(),
            };
            view.lines(place).look_both_ways(
                from.x & (BLOCK_SIDE - 1),
                from.z & (BLOCK_SIDE - 1),
                x,
                z,
            )
        } else {
            look_across_blocks(view, from, straight, diagonal, heading)
        };
        let mut order = u32::from(heading == diagonal.heading);
        while legal != 0 {
            order ^= !legal >> order & 1;
            legal ^= 1 << order;
            let legs = select_unpredictable(order == 0, [straight, diagonal], [diagonal, straight]);
            let cost = if ordinary >> order & 1 == 1 {
                octile(across, down).wrapping_mul(BASE_COST.into()).into()
            } else {
                uneven_cost(view, from, legs[0]) + uneven_cost(view, legs[0].end(from), legs[1])
            };
            if accepts(cost) {
                return Some(Self { legs, cost });
            }
        }
        None
    }
}

/// As [`super::lines::BlockLines::look_both_ways`], but it stops at an order that is all ordinary.
#[inline(never)]
fn look_across_blocks(
    view: View,
    from: Cell,
    straight: Leg,
    diagonal: Leg,
    heading: Heading,
) -> (u32, u32) {
    let (mut legal, first) = (0, u32::from(heading == diagonal.heading));
    for order in [first, first ^ 1] {
        let [a, b] = select_unpredictable(order == 0, [straight, diagonal], [diagonal, straight]);
        if let Some(first) = is_ordinary(view, from, a)
            && let Some(second) = is_ordinary(view, a.end(from), b)
        {
            legal |= 1 << order;
            if first & second {
                return (legal, 1 << order);
            }
        }
        if a.steps.min(b.steps) == 0 {
            break;
        }
    }
    (legal, 0)
}

/// `None` if the leg is not legal.
#[inline]
pub fn leg_cost(view: View, start: Cell, leg: Leg) -> Option<i64> {
    Some(if is_ordinary(view, start, leg)? {
        step_cost(BASE_COST, BASE_COST, leg.heading.is_diagonal())
            .wrapping_mul(leg.steps)
            .into()
    } else {
        uneven_cost(view, start, leg)
    })
}

#[inline(never)]
fn uneven_cost(view: View, start: Cell, leg: Leg) -> i64 {
    let cost = |(place, x, z, part)| {
        i64::from(
            view.tile(place)
                .leg_cost(Spot::new(x as usize, z as usize), part),
        )
    };
    pieces::<CHUNK_SIDE>(start, leg).map(cost).sum()
}

/// Whether a leg is all on ordinary ground; `None` if it is not legal.
#[inline(always)]
fn is_ordinary(view: View, start: Cell, leg: Leg) -> Option<bool> {
    let mut is_ordinary = true;
    for (place, x, z, part) in pieces::<BLOCK_SIDE>(start, leg) {
        let sight = view
            .lines(place)
            .look(part.heading.index() / 2, x, z, part.steps);
        if !sight.is_legal {
            return None;
        }
        is_ordinary &= sight.is_ordinary;
    }
    Some(is_ordinary)
}

/// Cuts a leg at the borders of squares. Each piece is its square, its start there, and its steps,
/// turned round if need be to run east or south.
#[inline(always)]
fn pieces<const SIDE: i32>(start: Cell, leg: Leg) -> impl Iterator<Item = (Place, i32, i32, Leg)> {
    let heading = Heading::ALL[leg.heading.index() & !1];
    let mut at = Leg {
        steps: if heading == leg.heading { 0 } else { leg.steps },
        ..leg
    }
    .end(start);
    let ((step_x, step_z), mut left) = (heading.offset(), leg.steps);
    core::iter::from_fn(move || {
        (left > 0).then(|| {
            let (rise, shift) = (step_z.min(0), SIDE.ilog2());
            let top = at.z.wrapping_add(rise);
            let place = Place {
                x: at.x >> shift,
                floor: at.floor,
                z: top >> shift,
            };
            let (x, z) = (at.x & (SIDE - 1), (top & (SIDE - 1)).wrapping_sub(rise));
            let room_x = SIDE.wrapping_sub(x.wrapping_mul(step_x));
            let room_z = (SIDE & !rise).wrapping_sub(z.wrapping_mul(step_z));
            let part = Leg {
                heading,
                steps: left.min(room_x.min(room_z) as u32),
            };
            (at, left) = (part.end(at), left.wrapping_sub(part.steps));
            (place, x, z, part)
        })
    })
}
