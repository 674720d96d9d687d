//! A way as a list of legs, and the straightening that undoes its detours to portals.

use alloc::vec::Vec;
use core::mem::{replace, take};

use super::ground::step_cost;
use super::layer::View;
use super::shortcut::{Shortcut, leg_cost};
use super::steps::{Heading, Leg, air_distance};
use crate::grid::Cell;

/// The end of a leg.
#[derive(Clone, Copy, Default)]
struct Turn {
    cell: Cell,
    /// [`Heading::NONE`] at the start and after stairs.
    heading: Heading,
    /// Whether a shortcut past this turn may exist.
    is_loose: bool,
}

#[derive(Default)]
pub struct Route {
    /// All but the last.
    turns: Vec<Turn>,
    last: Turn,
    spare: Vec<Turn>,
}

impl Route {
    pub fn start(&mut self, cell: Cell) {
        self.turns.clear();
        self.last = Turn {
            cell,
            heading: Heading::NONE,
            is_loose: false,
        };
    }

    pub fn cost(&self, view: View) -> i64 {
        self.legs()
            .map(|(from, to)| cost_between(view, from, to))
            .sum()
    }

    /// Whether the route has at most this many steps, stairs aside.
    pub fn is_within(&self, steps: u32) -> bool {
        self.legs()
            .try_fold(steps, |left, (from, to)| {
                left.checked_sub(steps_between(from, to))
            })
            .is_some()
    }

    /// Appends both ends and each turning cell.
    pub fn write(&self, path: &mut Vec<Cell>) {
        path.extend(self.turns.iter().map(|turn| turn.cell));
        path.push(self.last.cell);
    }

    /// Takes the stairs, if the route is not on this floor yet.
    #[inline]
    pub fn reach_floor(&mut self, floor: i32) {
        if self.last.cell.floor != floor {
            self.append(Turn {
                cell: Cell {
                    floor,
                    ..self.last.cell
                },
                heading: Heading::NONE,
                is_loose: false,
            });
        }
    }

    #[inline]
    pub fn push(&mut self, leg: Leg, is_loose: bool) {
        self.append(Turn {
            cell: leg.end(self.last.cell),
            heading: leg.heading,
            is_loose,
        });
    }

    #[inline]
    pub fn take_shortcut(&mut self, shortcut: Shortcut) {
        for leg in shortcut.legs {
            if leg.steps > 0 {
                self.push(leg, true);
            }
        }
    }

    /// Replaces runs of legs by one or two that cost no more.
    pub fn straighten(&mut self, view: View) {
        let Some(first) = self.turns.iter().position(|turn| turn.is_loose) else {
            return;
        };
        let mut old = replace(&mut self.turns, take(&mut self.spare));
        old.push(self.last);
        self.turns.clear();
        self.turns.extend_from_slice(&old[..first]);
        self.last = old[first];
        let mut ahead = &old[first + 1..];
        while let Some(&next) = ahead.first() {
            let is_free = self.last.is_loose
                & (self.last.heading != Heading::NONE)
                & (next.heading != Heading::NONE);
            if is_free
                && let Some(skipped) = self
                    .skip_ahead(view, ahead)
                    .or_else(|| self.cut_corner(view, ahead))
            {
                ahead = &ahead[skipped..];
            } else {
                self.append(next);
                ahead = &ahead[1..];
            }
        }
        self.spare = old;
    }

    /// Takes a shortcut from the start of the last leg to as distant a turn as it can, and returns
    /// how many of the turns ahead that covers. The stride doubles, so that a long clear stretch
    /// takes few looks.
    #[inline]
    fn skip_ahead(&mut self, view: View, ahead: &[Turn]) -> Option<usize> {
        let anchor = *self.turns.last()?;
        // Two legs that meet at half a right angle are a shortcut already.
        let is_gentle = self.last.heading.turn_to(ahead[0].heading).abs() == 1;
        let (mut found, mut covered, mut stride) =
            (None::<Shortcut>, 0, 1 + usize::from(is_gentle));
        while let Some(goal) = ahead.get(covered + stride - 1) {
            let old_cost = || {
                let (start, known) = match found {
                    Some(found) => (ahead[covered - 1], found.cost),
                    None => (self.last, cost_between(view, anchor, self.last)),
                };
                known + cost_through(view, start, &ahead[covered..][..stride])
            };
            let accepts = |cost| {
                cost <= air_distance(anchor.cell, goal.cell)
                    .wrapping_mul(view.cheapest())
                    .into()
                    || cost <= old_cost()
            };
            if let Some(shortcut) =
                Shortcut::find(view, anchor.cell, goal.cell, anchor.heading, accepts)
            {
                (found, covered) = (Some(shortcut), covered + stride);
                stride = (covered / 2).min(ahead.len() - covered).max(1);
            } else if stride > 1 && covered > 0 {
                stride = 1;
            } else {
                break;
            }
        }
        let shortcut = found?;
        self.last = self.turns.pop()?;
        self.take_shortcut(shortcut);
        Some(covered)
    }

    /// Where the last leg and those ahead bend through a right angle, moves the leg across that
    /// corner as far inward as pays. Returns how many of the turns ahead that covers.
    #[inline]
    fn cut_corner(&mut self, view: View, ahead: &[Turn]) -> Option<usize> {
        let (anchor, corner) = (*self.turns.last()?, self.last);
        let (covered, bend, exit) = match corner.heading.turn_to(ahead[0].heading).abs() {
            1 => (2, ahead[0], *ahead.get(1)?),
            _ => (1, corner, ahead[0]),
        };
        if corner.heading.turn_to(exit.heading).abs() != 2 || exit.heading == Heading::NONE {
            return None;
        }
        let heading = corner.heading.between(exit.heading);
        if covered == 2 && bend.heading != heading {
            return None;
        }
        let (mut start, mut end, mut across) = (corner.cell, bend.cell, None);
        for depth in 1..=steps_between(anchor, corner).min(steps_between(bend, exit)) {
            let (back, on) = (
                Leg {
                    heading: corner.heading.reversed(),
                    steps: 1,
                },
                Leg {
                    heading: exit.heading,
                    steps: 1,
                },
            );
            let steps = steps_between(corner, bend) + (depth << u32::from(!heading.is_diagonal()));
            let Some(cost) = leg_cost(view, back.end(start), Leg { heading, steps }) else {
                break;
            };
            let old_cost = || {
                let middle = across.map_or_else(
                    || {
                        leg_cost(
                            view,
                            start,
                            Leg {
                                heading,
                                steps: steps_between(corner, bend),
                            },
                        )
                    },
                    |(_, cost)| Some(cost),
                );
                Some(middle? + leg_cost(view, start, back)? + leg_cost(view, end, on)?)
            };
            if cost
                > air_distance(back.end(start), on.end(end))
                    .wrapping_mul(view.cheapest())
                    .into()
                && Some(cost) >= old_cost()
            {
                break;
            }
            (start, end, across) = (back.end(start), on.end(end), Some((steps, cost)));
        }
        let (steps, _) = across?;
        if start == anchor.cell {
            self.last = self.turns.pop()?;
        }
        self.last.cell = start;
        self.push(Leg { heading, steps }, true);
        if end != exit.cell {
            self.append(exit);
        }
        Some(covered)
    }

    fn legs(&self) -> impl Iterator<Item = (Turn, Turn)> {
        let ends = self.turns.iter().chain([&self.last]).skip(1);
        self.turns.iter().copied().zip(ends.copied())
    }

    #[inline]
    fn append(&mut self, turn: Turn) {
        let goes_on = (turn.heading != Heading::NONE) & (turn.heading == self.last.heading);
        let kept = self.turns.len().wrapping_add(usize::from(!goes_on));
        self.turns.push(replace(&mut self.last, turn));
        self.turns.truncate(kept);
    }
}

#[inline]
fn steps_between(from: Turn, to: Turn) -> u32 {
    from.cell
        .x
        .abs_diff(to.cell.x)
        .max(from.cell.z.abs_diff(to.cell.z))
}

fn cost_between(view: View, from: Turn, to: Turn) -> i64 {
    if to.heading == Heading::NONE {
        return step_cost(view.cost(from.cell), view.cost(to.cell), false).into();
    }
    leg_cost(
        view,
        from.cell,
        Leg {
            heading: to.heading,
            steps: steps_between(from, to),
        },
    )
    .expect("a route is legal")
}

fn cost_through(view: View, mut at: Turn, turns: &[Turn]) -> i64 {
    turns
        .iter()
        .map(|&next| cost_between(view, replace(&mut at, next), next))
        .sum()
}
