//! A straight stretch of a walk, from which a position follows for any tick.

use serde::{Deserialize, Serialize};
use simworld_core::Tick;

use crate::grid::Spot;
use crate::{Area, BASE_COST, CHUNK_SIDE, Cell, Ground, Kind, Role, Site, can_step, step_cost};

/// A leg reaches no farther than the chunks beside the one that it starts in.
pub(crate) const MAX_LEG_STEPS: i32 = CHUNK_SIDE;

/// Equal steps in one direction. Someone who stands still has a leg of no steps.
///
/// At time `t` the walker is `(t - start) / step_ticks` steps along it, at most `steps`. A world
/// whose tick is `T` has legs that cover the time from `T - 1` to `T`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leg {
    from: Spot,
    /// When the first step began.
    pub start: Tick,
    /// How long each step takes; at least 1.
    pub step_ticks: u16,
    /// How many steps there are.
    pub steps: u8,
    /// The step along x, floor and z, each plus one, in two bits each.
    heading: u8,
}

fn heading(step: Cell) -> u8 {
    ((step.x + 1) | (step.floor + 1) << 2 | (step.z + 1) << 4) as u8
}

impl Leg {
    pub(crate) fn standing(at: Cell, now: Tick) -> Self {
        Self {
            from: at.into(),
            start: now,
            step_ticks: 1,
            steps: 0,
            heading: heading(Cell::new(0, 0, 1)),
        }
    }

    /// The longest leg from `from` towards `to`, which is in a straight or diagonal line, whose
    /// steps are legal and equally slow. `None` if the first step is not legal.
    pub(crate) fn towards(
        site: Site<'_>,
        role: Kind<Role>,
        step_ticks: u8,
        [from, to]: [Cell; 2],
        now: Tick,
    ) -> Option<Self> {
        let [x, floor, z] = [to.x - from.x, to.floor - from.floor, to.z - from.z].map(i32::signum);
        let (mut at, mut at_cost) = (from, site.footing(from).cost);
        let (mut steps, mut pace) = (0, None);
        let longest = if floor == 0 { MAX_LEG_STEPS } else { 1 };
        while at != to && steps < longest {
            let next = at.offset(x, floor, z);
            let next_cost = site.footing(next).cost;
            let cost = step_cost(at_cost, next_cost, x != 0 && z != 0);
            if pace.is_some_and(|pace| pace != cost) || !can_step(&site, at, next, role.bit()) {
                break;
            }
            (at, at_cost, steps, pace) = (next, next_cost, steps + 1, Some(cost));
        }
        let ordinary = step_cost(BASE_COST, BASE_COST, false);
        let ticks = (pace? * u32::from(step_ticks) + ordinary / 2) / ordinary;
        Some(Self {
            from: from.into(),
            start: now,
            step_ticks: ticks.max(1) as u16,
            steps: steps as u8,
            heading: heading(Cell::new(x, floor, z)),
        })
    }

    /// Turned towards a cell, unless that is straight above, below or here.
    pub(crate) fn facing(self, cell: Cell) -> Self {
        let step = Cell::new(
            (cell.x - self.from().x).signum(),
            0,
            (cell.z - self.from().z).signum(),
        );
        if step == Cell::default() {
            self
        } else {
            Self {
                heading: heading(step),
                ..self
            }
        }
    }

    pub(crate) fn is_well_formed(self, now: Tick) -> bool {
        let step = self.direction();
        let longest = if step.floor == 0 { MAX_LEG_STEPS } else { 1 };
        let is_step = step.distance(Cell::default()) == 1 && self.heading == heading(step);
        is_step
            && self.step_ticks > 0
            && i32::from(self.steps) <= longest
            && self.start <= now.saturating_add(u8::MAX.into())
    }

    /// Where it begins.
    #[inline]
    pub fn from(self) -> Cell {
        self.from.cell()
    }

    /// One step, each coordinate being -1, 0 or 1. For someone standing, the way that they face.
    #[inline]
    pub fn direction(self) -> Cell {
        let part = |shift: u8| i32::from(self.heading >> shift & 3) - 1;
        Cell::new(part(0), part(2), part(4))
    }

    /// When its last step is over.
    #[inline]
    pub fn end(self) -> Tick {
        self.start + Tick::from(self.steps) * Tick::from(self.step_ticks)
    }

    /// Where it ends.
    #[inline]
    pub fn to(self) -> Cell {
        self.after(self.steps.into())
    }

    /// The last cell that has been fully reached at `now`.
    #[inline]
    pub fn cell_at(self, now: Tick) -> Cell {
        self.after(self.steps_done(now))
    }

    #[inline]
    fn steps_done(self, now: Tick) -> Tick {
        if now >= self.end() {
            return self.steps.into();
        }
        now.saturating_sub(self.start) / Tick::from(self.step_ticks)
    }

    #[inline]
    fn after(self, steps: Tick) -> Cell {
        let (step, steps) = (self.direction(), steps as i32);
        self.from()
            .offset(step.x * steps, step.floor * steps, step.z * steps)
    }

    /// The box round what is left of it.
    pub(crate) fn rest(self, now: Tick) -> Area {
        Area::between(self.cell_at(now), self.to())
    }

    /// The leg up to the end of the step that is under way.
    pub(crate) fn cut_short(self, now: Tick) -> Self {
        let begun = now
            .saturating_sub(self.start)
            .div_ceil(self.step_ticks.into());
        let steps = begun.min(self.steps.into()) as u8;
        Self { steps, ..self }
    }

    /// The leg up to the first step still to come that is no longer legal.
    pub(crate) fn legal_part(self, site: Site<'_>, role: Kind<Role>, now: Tick) -> Self {
        let is_blocked =
            |&step: &Tick| !can_step(&site, self.after(step), self.after(step + 1), role.bit());
        let blocked = (self.steps_done(now)..self.steps.into()).find(is_blocked);
        let steps = blocked.map_or(self.steps, |step| step as u8);
        Self { steps, ..self }
    }
}
