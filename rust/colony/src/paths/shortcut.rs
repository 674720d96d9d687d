//! Ways of one straight and one diagonal leg.

use super::ground::{BASE_COST, step_cost};
use super::layer::View;
use super::lines::BLOCK_SIDE;
use super::sheet::Place;
use super::steps::{Heading, Leg, Spot};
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
        let mut legs = if heading == diagonal.heading {
            [diagonal, straight]
        } else {
            [straight, diagonal]
        };
        for _ in 0..1 + u32::from(straight.steps.min(diagonal.steps) > 0) {
            let parts = [(from, legs[0]), (legs[0].end(from), legs[1])];
            if let Some(first) = is_ordinary(view, parts[0].0, parts[0].1)
                && let Some(second) = is_ordinary(view, parts[1].0, parts[1].1)
            {
                let cost = price(view, parts[0].0, parts[0].1, first)
                    + price(view, parts[1].0, parts[1].1, second);
                if accepts(cost) {
                    return Some(Self { legs, cost });
                }
            }
            legs.swap(0, 1);
        }
        None
    }
}

/// `None` if the leg is not legal.
#[inline]
pub fn leg_cost(view: View, start: Cell, leg: Leg) -> Option<i64> {
    Some(price(view, start, leg, is_ordinary(view, start, leg)?))
}

#[inline]
fn price(view: View, start: Cell, leg: Leg, is_ordinary: bool) -> i64 {
    if is_ordinary {
        return step_cost(BASE_COST, BASE_COST, leg.heading.is_diagonal())
            .wrapping_mul(leg.steps)
            .into();
    }
    uneven_cost(view, start, leg)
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
