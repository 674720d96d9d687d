//! The cell to stand on: in a room, near someone, beside a blueprint, or at the map's edge.

use alloc::vec::Vec;

use simworld_random::RandomExt;

use super::Miss;
use super::search::Search;
use crate::{Area, Blueprint, Cell, Colony, Cover, Ground, Kind, Leg, Role, RoomId};

const STROLL_CELLS: u8 = 6;
const RANDOM_TRIES: usize = 8;
/// How many cells of a room are looked at in turn when chance finds none.
const SCANNED_CELLS: usize = 4096;

impl Colony {
    /// A cell a few steps away in a straight line, or `from` if that way is blocked.
    pub(super) fn stroll(&self, from: Cell, role: Kind<Role>, random: &mut impl RandomExt) -> Cell {
        let [x, z] = [(); 2].map(|()| i32::from(random.select(3u8)) - 1);
        let steps = i32::from(random.select(STROLL_CELLS)) + 1;
        Leg::towards(
            self.site(),
            role,
            1,
            [from, from.offset(x * steps, 0, z * steps)],
            0,
        )
        .map_or(from, Leg::to)
    }

    /// The stretches of floor 0's edge that a role can stand on.
    fn edge_stretches(&self, role: Kind<Role>) -> Vec<Area> {
        let far = Cell {
            floor: 0,
            ..self.map.size().area().max
        };
        let (origin, east, south) = (Cell::default(), Cell { z: 0, ..far }, Cell { x: 0, ..far });
        let mut stretches: Vec<Area> = Vec::new();
        for (from, to) in [(origin, east), (origin, south), (east, far), (south, far)] {
            let mut is_in_stretch = false;
            for cell in Area::between(from, to).cells() {
                let is_open = self.site().admits(cell, role);
                match stretches.last_mut() {
                    Some(stretch) if is_open && is_in_stretch => stretch.max = cell,
                    _ if is_open => stretches.push(cell.into()),
                    _ => {}
                }
                is_in_stretch = is_open;
            }
        }
        stretches
    }
}

fn random_cell(area: Area, random: &mut impl RandomExt) -> Cell {
    let mut along = |from: i32, to: i32| from + random.select(to.abs_diff(from) + 1) as i32;
    Cell::new(
        along(area.min.x, area.max.x),
        area.min.floor,
        along(area.min.z, area.max.z),
    )
}

impl Search<'_> {
    pub fn edge(&self) -> Result<Cell, Miss> {
        let mut edges = self.colony.caches.edges.borrow_mut();
        let stretches = edges
            .entry(self.role.bit())
            .or_insert_with(|| self.colony.edge_stretches(self.role));
        self.colony.add_work(stretches.len());
        let nearest = stretches
            .iter()
            .map(|stretch| stretch.nearest_to(self.from));
        let by_distance = |cell: &Cell| cell.distance(self.from);
        let reachable = nearest
            .clone()
            .filter(|&cell| self.can_reach(cell))
            .min_by_key(by_distance);
        reachable.ok_or_else(|| {
            nearest
                .min_by_key(by_distance)
                .map_or(Miss::Nothing, |cell| Miss::NoWay(0, cell))
        })
    }

    /// A random cell of the room, bare if that is easily found. The error is one with no way to it.
    /// A look that is not thorough gives up when chance finds none.
    pub fn inside(&self, room: RoomId, is_thorough: bool) -> Result<Cell, Cell> {
        let colony = self.colony;
        let (bounds, mut random) = (colony.rooms[room].bounds(), self.random());
        let guesses = (0..RANDOM_TRIES).map(|_| random_cell(bounds, &mut random));
        let guesses = guesses.filter(|&cell| colony.map.tile(cell).cover == Cover::Bare);
        let cells = guesses.chain(
            bounds
                .cells()
                .take(if is_thorough { SCANNED_CELLS } else { 0 }),
        );
        let mut open = cells.filter(|&cell| {
            colony.rooms.at(cell) == Some(room) && colony.site().admits(cell, self.role)
        });
        let first = open.next().ok_or(colony.rooms[room].centre())?;
        core::iter::once(first)
            .chain(open.take(RANDOM_TRIES / 2))
            .find(|&cell| self.can_reach(cell))
            .ok_or(first)
    }

    /// A cell that can be reached outside the area, as close to it as can be and within `reach`.
    pub fn around(&self, area: Area, reach: u8) -> Option<Cell> {
        (1..=i32::from(reach)).find_map(|distance| {
            self.nearest(area.widened(distance).outline(), self.from, |_| false)
        })
    }

    /// Like [`around`](Self::around), from a random cell of the area, so that onlookers spread out.
    pub fn anywhere_around(&self, area: Area, reach: u8) -> Option<Cell> {
        let from = random_cell(area, &mut self.random());
        (1..=i32::from(reach))
            .find_map(|distance| self.nearest(area.widened(distance).outline(), from, |_| false))
    }

    /// Builders keep off cells that are planned too, if they can, so as not to be built on.
    pub fn beside(&self, blueprint: &Blueprint) -> Option<Cell> {
        let colony = self.colony;
        let below = blueprint.cell().offset(0, -1, 0);
        let stairs = Some(below).filter(|&below| colony.site().footing(below).stairs);
        let cells = blueprint
            .footprint(&colony.rules)
            .widened(1)
            .outline()
            .chain(stairs);
        self.nearest(cells, self.from, |cell| {
            colony.blueprint_at(cell, false).is_some()
        })
    }

    fn nearest(
        &self,
        cells: impl Iterator<Item = Cell>,
        to: Cell,
        is_awkward: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        let mut best = None;
        for cell in cells {
            self.colony.add_work(1);
            if !self.colony.site().admits(cell, self.role) {
                continue;
            }
            let offset = cell.x.abs_diff(to.x).pow(2) + cell.z.abs_diff(to.z).pow(2);
            let rank = (is_awkward(cell), offset);
            if best.is_none_or(|(best, _)| rank < best) && self.can_reach(cell) {
                best = Some((rank, cell));
            }
        }
        best.map(|(_, cell)| cell)
    }
}
