//! The inner loops of a search, shaped so that the compiler vectorises them. It does so reliably
//! only while they stay functions of their own, and choose by masks rather than by branches.

use core::ops::Range;

use super::crossings::{FAR, LANES, Lanes};
use super::ground::{DIAGONAL, STRAIGHT};
use super::search::Entry;
use crate::grid::Cell;

/// Estimates the cost from a position to a goal.
#[derive(Clone, Copy, Default)]
pub struct Compass {
    goal: [i16; 2],
    /// For each cell along the longer axis, and along the shorter.
    rates: [u16; 2],
}

impl Compass {
    /// `rate` is the cost of the ground to assume, in 64ths.
    pub fn new(goal: Cell, rate: u32) -> Self {
        let scaled = |factor: u32| (rate * 2 * factor / 64) as u16;
        Self {
            goal: [goal.x as i16, goal.z as i16],
            rates: [scaled(STRAIGHT), scaled(DIAGONAL - STRAIGHT)],
        }
    }

    /// The same for positions that are counted from this corner.
    #[inline]
    pub fn seen_from(self, x: i32, z: i32) -> Self {
        Self {
            goal: [
                self.goal[0].wrapping_sub(x as i16),
                self.goal[1].wrapping_sub(z as i16),
            ],
            ..self
        }
    }
}

/// Sets `found` to the cheapest cost, less `base`, from any of the entries to each portal.
#[inline(never)]
pub fn cross(found: &mut [Lanes], rows: &[Lanes], entries: &[Entry], base: i64) {
    let groups = found.len();
    for (group, found) in found.iter_mut().enumerate() {
        let mut best = [FAR; LANES];
        for entry in entries {
            let row = rows[(entry.portal as usize)
                .wrapping_mul(groups)
                .wrapping_add(group)];
            let cost = entry.cost.wrapping_sub(base) as i32;
            for lane in 0..LANES {
                best[lane] = best[lane].min(row[lane].wrapping_add(cost));
            }
        }
        *found = best;
    }
}

/// Estimates the cost from each position to the goal.
#[inline(never)]
pub fn estimate(estimates: &mut [Lanes], positions: &[[[i16; LANES]; 2]], compass: Compass) {
    let Compass { goal, rates } = compass;
    for (estimates, [xs, zs]) in estimates.iter_mut().zip(positions) {
        let (mut longer, mut shorter) = ([0; LANES], [0; LANES]);
        for lane in 0..LANES {
            let (x, z) = (
                xs[lane].wrapping_sub(goal[0]),
                zs[lane].wrapping_sub(goal[1]),
            );
            let (x, z) = (x.max(x.wrapping_neg()), z.max(z.wrapping_neg()));
            (longer[lane], shorter[lane]) = (x.max(z) as u16, x.min(z) as u16);
        }
        for lane in 0..LANES {
            let along = |distance: u16, rate: u16| u32::from(distance) * u32::from(rate);
            estimates[lane] =
                along(longer[lane], rates[0]).wrapping_add(along(shorter[lane], rates[1])) as i32;
        }
    }
}

/// Lowers `costs` to `found`, and leaves in `found` the priority of each that fell, or else [`FAR`].
#[inline(never)]
pub fn keep_better(found: &mut [Lanes], costs: &mut [Lanes], estimates: &[Lanes]) {
    for ((found, costs), estimates) in found.iter_mut().zip(costs).zip(estimates) {
        let (mut priorities, mut lowered, estimates) = (*found, *costs, *estimates);
        for lane in 0..LANES {
            let gain = priorities[lane].wrapping_sub(lowered[lane]);
            let better = gain >> 31;
            lowered[lane] = lowered[lane].wrapping_add(gain & better);
            let below_far = priorities[lane]
                .wrapping_add(estimates[lane])
                .wrapping_sub(FAR);
            priorities[lane] = FAR.wrapping_add(below_far & better);
        }
        (*found, *costs) = (priorities, lowered);
    }
}

/// The least priority in a range, or [`FAR`]. [`LANES`] more must follow the range: reading whole
/// groups and masking the excess is quicker than a loop of unpredictable length.
#[inline(never)]
pub fn least(priorities: &[i32], range: Range<usize>) -> i32 {
    const EXCESS: [i32; 2 * LANES] = [
        0, 0, 0, 0, 0, 0, 0, 0, FAR, FAR, FAR, FAR, FAR, FAR, FAR, FAR,
    ];
    let (mut least, mut start) = ([FAR; LANES], range.start);
    loop {
        let kept = range.end.wrapping_sub(start).min(LANES);
        let (group, excess) = (
            &priorities[start..][..LANES],
            &EXCESS[LANES - kept..][..LANES],
        );
        for lane in 0..LANES {
            least[lane] = least[lane].min(group[lane] | excess[lane]);
        }
        start = start.wrapping_add(LANES);
        if start >= range.end {
            return least.into_iter().fold(FAR, i32::min);
        }
    }
}
