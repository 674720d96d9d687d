//! Where someone goes whose cell has been built on.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::Leg;
use crate::grid::Spot;
use crate::{Area, Cell, Kind, Role, Site};

/// One floor of an edit and a margin round it, for one role.
pub(crate) struct Refuges {
    window: Area,
    role: Kind<Role>,
    was_open: Vec<bool>,
    /// For each cell, where to go from it. Worked out when first needed, for all cells at once.
    nearest: Vec<Option<Spot>>,
    last_resort: Option<Cell>,
}

impl Refuges {
    /// Notes where the role could stand before an edit.
    pub fn before_edit(site: Site<'_>, edited: Area, floor: i32, role: Kind<Role>) -> Self {
        let mut window = edited.widened(1);
        (window.min.floor, window.max.floor) = (floor, floor);
        Self {
            window,
            role,
            was_open: window.cells().map(|cell| site.admits(cell, role)).collect(),
            nearest: Vec::new(),
            last_resort: None,
        }
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let Area { min, max } = self.window;
        let index = (cell.z - min.z) * (max.x - min.x + 1) + cell.x - min.x;
        self.window.contains(cell).then_some(index as usize)
    }

    fn was_open(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.was_open[index])
    }

    /// In order of preference: a step back; the nearest cell that they could have walked to; the
    /// nearest across walls; a floor below; the nearest anywhere.
    pub fn find(&mut self, site: Site<'_>, leg: Leg, at: Cell) -> Option<Cell> {
        let step = leg.direction();
        let behind = at.offset(-step.x, 0, -step.z);
        let way_back = [
            behind,
            Cell { x: at.x, ..behind },
            Cell { z: at.z, ..behind },
        ];
        if site.admits(behind, self.role) && way_back.iter().all(|&cell| self.was_open(cell)) {
            return Some(behind);
        }
        if self.nearest.is_empty() {
            self.nearest.resize(self.was_open.len(), None);
            self.spread(site, false);
            self.spread(site, true);
        }
        let role = self.role;
        let mut below = (0..at.floor).rev().map(|floor| Cell { floor, ..at });
        let nearby = self.nearest[self.index(at)?].map(Spot::cell);
        nearby
            .or_else(|| below.find(|&cell| site.admits(cell, role)))
            .or_else(|| {
                if self.last_resort.is_none() {
                    let open = site
                        .map
                        .size()
                        .area()
                        .cells()
                        .filter(|&cell| site.admits(cell, role));
                    self.last_resort = open.min_by_key(|&cell| (cell.distance(at), cell));
                }
                self.last_resort
            })
    }

    /// A breadth-first search outwards from every open cell, which keeps earlier findings.
    fn spread(&mut self, site: Site<'_>, crosses_walls: bool) {
        let mut is_seen: Vec<bool> = self
            .was_open
            .iter()
            .map(|&was_open| !was_open && !crosses_walls)
            .collect();
        let mut frontier = VecDeque::new();
        for (index, cell) in self.window.cells().enumerate() {
            if !is_seen[index] && site.admits(cell, self.role) {
                is_seen[index] = true;
                frontier.push_back((cell, Spot::from(cell)));
            }
        }
        while let Some((cell, refuge)) = frontier.pop_front() {
            for side in cell.sides() {
                if let Some(index) = self.index(side).filter(|&index| !is_seen[index]) {
                    is_seen[index] = true;
                    self.nearest[index].get_or_insert(refuge);
                    frontier.push_back((side, refuge));
                }
            }
        }
    }
}
