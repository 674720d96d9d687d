//! Seeded maps of several kinds.

use alloc::vec;

use simworld_random::{RandomExt, SplitMix64};

use super::plot::{OPEN, Plot, STAIRS, WALL, terrain};
use crate::{Cell, Footing, Ground};

pub struct Dice(SplitMix64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::new(seed))
    }

    pub fn below(&mut self, limit: i32) -> i32 {
        self.0.select(limit as u32) as i32
    }

    pub fn cell(&mut self, plot: &Plot) -> Cell {
        let size = plot.size;
        Cell::new(
            self.below(size.width()),
            self.below(size.floors()),
            self.below(size.depth()),
        )
    }

    /// A cell where role 0 may stand.
    pub fn open_cell(&mut self, plot: &Plot) -> Cell {
        core::iter::repeat_with(|| self.cell(plot))
            .find(|&cell| plot.footing(cell).admits(0))
            .unwrap()
    }
}

const fn at(x: i32, z: i32) -> Cell {
    Cell::new(x, 0, z)
}

/// Square rooms, with a door in most walls.
pub fn rooms(side: i32, pitch: i32, door: i32, dice: &mut Dice) -> Plot {
    let mut plot = Plot::new(side, 1, side);
    let lines = || (3..side).step_by(pitch as usize);
    for (x, z) in lines().flat_map(|x| lines().map(move |z| (x, z))) {
        for (along_x, along_z) in [(1, 0), (0, 1)] {
            let along = |distance: i32| at(x + along_x * distance, z + along_z * distance);
            plot.fill(along(0), along(pitch), WALL);
            if dice.below(5) > 0 {
                let start = 1 + dice.below(pitch - door);
                plot.fill(along(start), along(start + door - 1), OPEN);
            }
        }
    }
    plot
}

/// A maze with one way between any two places.
pub fn maze(side: i32, corridor: i32, dice: &mut Dice) -> Plot {
    let mut plot = Plot::new(side, 1, side);
    plot.fill(at(0, 0), at(side, side), WALL);
    let (pitch, count) = (corridor + 1, side / (corridor + 1));
    let corner = |(x, z): (i32, i32)| at(x * pitch + 1, z * pitch + 1);
    let mut trail = vec![(0, 0)];
    while !trail.is_empty() {
        // Now and then a branch starts from an earlier place, which keeps the ways from growing endless.
        let index = if dice.below(20) == 0 {
            dice.below(trail.len() as i32) as usize
        } else {
            trail.len() - 1
        };
        let (x, z) = trail[index];
        let mut nexts = [(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)];
        dice.0.shuffle(&mut nexts);
        let is_new = |&(x, z): &(i32, i32)| {
            x.min(z) >= 0 && x.max(z) < count && plot.footing(corner((x, z))) == WALL
        };
        if let Some(next) = nexts.into_iter().find(is_new) {
            plot.fill(
                corner(next.min((x, z))),
                corner(next.max((x, z))).offset(corridor - 1, 0, corridor - 1),
                OPEN,
            );
            trail.push(next);
        } else {
            trail.remove(index);
        }
    }
    plot
}

/// Blocks of houses at all angles.
pub fn city(side: i32, dice: &mut Dice) -> Plot {
    let mut plot = Plot::new(side, 1, side);
    for _ in 0..side * side / 900 {
        let (centre, length, width) = (dice.cell(&plot), 4 + dice.below(18), 3 + dice.below(8));
        let (u, v) = (1 + dice.below(8), dice.below(17) - 8);
        for cell in crate::Area::from(centre).widened(length + width).cells() {
            let (x, z, scale) = (cell.x - centre.x, cell.z - centre.z, u * u + v * v);
            if (x * u + z * v).pow(2) <= length * length * scale
                && (z * u - x * v).pow(2) <= width * width * scale
            {
                plot.set(cell, WALL);
            }
        }
    }
    plot
}

/// Open country with mud, water, trees and roads.
pub fn country(side: i32, dice: &mut Dice) -> Plot {
    let mut plot = Plot::new(side, 1, side);
    for _ in 0..side * side / 500 {
        let corner = dice.cell(&plot);
        let ground = terrain([12, 15, 20, 60][dice.below(4) as usize]);
        plot.fill(
            corner,
            corner.offset(dice.below(24), 0, dice.below(24)),
            ground,
        );
        plot.set(dice.cell(&plot), WALL);
    }
    for road in 0..side / 16 {
        let (start, length, width) = (dice.cell(&plot), dice.below(side), dice.below(3));
        let (x, z) = if road % 2 == 0 {
            (length, width)
        } else {
            (width, length)
        };
        plot.fill(start, start.offset(x, 0, z), terrain(7));
    }
    plot
}

/// Two-storey wings of furnished cells along a hall, amid yards. Role 1 alone may use back doors.
pub fn prison(side: i32, dice: &mut Dice) -> Plot {
    let mut plot = Plot::new(side, 2, side);
    let door = terrain(20);
    for (x, z) in (5..side - 45)
        .step_by(53)
        .flat_map(|x| (5..side - 18).step_by(27).map(move |z| (x, z)))
    {
        for floor in 0..2 {
            let place = |east: i32, south: i32| Cell::new(x + east, floor, z + south);
            plot.fill(place(0, 0), place(44, 15), WALL);
            plot.fill(place(1, 6), place(43, 9), OPEN);
            for east in (1..44).step_by(4) {
                for (back, front) in [(1, 5), (14, 10)] {
                    plot.fill(
                        place(east, back),
                        place(east + 2, (back + 3 * front + 2) / 4),
                        OPEN,
                    );
                    plot.fill(place(east, front), place(east + 2, front), WALL);
                    plot.set(place(east + 1, front), door);
                    plot.set(place(east + dice.below(3), back), WALL);
                }
            }
            plot.set(place(2 + dice.below(40), 7), WALL);
            if floor == 0 {
                plot.fill(place(0, 7), place(0, 8), door);
                plot.set(place(44, 8), Footing { roles: 2, ..door });
                plot.set(place(3, 9), STAIRS);
                plot.set(place(41, 6), STAIRS);
            }
        }
    }
    plot
}
