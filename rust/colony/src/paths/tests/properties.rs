//! Seeded random maps and edits, judged by Dijkstra's search and by a navigator built afresh.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::plot::{OPEN, Plot, STAIRS, WALL, terrain};
use super::plots::{self, Dice};
use crate::paths::sheet::parent;
use crate::{Area, Cell, Chunk, Footing, Ground, Navigator};

const ROLES: [u8; 3] = [0, 1, 63];
/// Raise this for a longer hunt.
const SEEDS: u64 = 7;

/// Asks for paths and keeps count of their excess over the best.
#[derive(Default)]
struct Judge {
    paths: u64,
    excess_millionths: u64,
}

impl Judge {
    fn check_cost(&mut self, plot: &Plot, path: &[Cell], role: u8, best: u64) {
        let (cost, dearest_step) = plot.walk(path, role);
        assert!(
            cost * 100 <= best * 115 + dearest_step * 200,
            "{cost} for {best}: {path:?}"
        );
        self.paths += 1;
        self.excess_millionths += (cost - best) * 1_000_000 / best.max(1);
    }

    fn check_from(
        &mut self,
        plot: &Plot,
        navigator: &mut Navigator,
        from: Cell,
        role: u8,
        dice: &mut Dice,
    ) {
        let reachable: Vec<_> = plot.reachable(from, role).collect();
        let costs: BTreeMap<_, _> = reachable.iter().copied().collect();
        let mut goals: Vec<_> = (0..60).map(|_| dice.cell(plot)).collect();
        goals.extend(
            reachable
                .iter()
                .take(3000)
                .step_by(47)
                .map(|&(cell, _)| cell),
        );
        let mut path = Vec::new();
        for &to in &goals {
            let best = costs.get(&to);
            assert_eq!(
                navigator.can_reach(plot, from, to, role),
                best.is_some(),
                "{from} to {to}"
            );
            assert_eq!(
                navigator.find_path(plot, from, to, role, &mut path),
                best.is_some()
            );
            assert_eq!(path.first().zip(path.last()), best.map(|_| (&from, &to)));
            if let Some(&best) = best {
                self.check_cost(plot, &path, role, best);
            }
        }
        for count in [1, 4, 60] {
            let targets = &goals[..count];
            let best = targets.iter().filter_map(|target| costs.get(target)).min();
            let found = navigator.find_nearest(plot, from, role, among(targets), &mut path);
            assert_eq!(found.is_some(), best.is_some());
            if let Some((found, &best)) = found.zip(best) {
                assert!(targets.contains(&found));
                assert_eq!(path.first().zip(path.last()), Some((&from, &found)));
                self.check_cost(plot, &path, role, best);
            }
        }
    }

    fn check_mean(&self) {
        assert!(self.paths > 300, "only {} paths were judged", self.paths);
        let mean = self.excess_millionths / self.paths;
        assert!(
            mean <= 20_000,
            "paths are {mean} millionths too dear on average"
        );
    }
}

pub fn among(targets: &[Cell]) -> impl FnMut(Chunk, &mut Vec<Cell>) {
    |chunk, cells| cells.extend(targets.iter().filter(|cell| cell.chunk() == chunk))
}

/// Builds or demolishes something at random, and returns where.
fn edit(plot: &mut Plot, dice: &mut Dice) -> Area {
    let start = dice.cell(plot);
    let [width, depth, length] = [dice.below(14), dice.below(14), dice.below(70)];
    let door = Footing {
        roles: [0, 1, 2, 1 << 63, 3][dice.below(5) as usize],
        ..terrain(20)
    };
    let (line, along) = if dice.below(2) == 0 {
        (start.offset(length, 0, 0), (1, 0))
    } else {
        (start.offset(0, 0, length), (0, 1))
    };
    match dice.below(12) {
        0 | 1 => plot.fill(start, start.offset(width * 4, 0, depth * 4), OPEN),
        2 => plot.fill(
            start,
            start.offset(width, 0, depth),
            terrain([5, 8, 14, 30, 255][dice.below(5) as usize]),
        ),
        3 => plot.fill(start, start.offset(width % 3, 0, depth % 3), STAIRS),
        4 => plot.set(
            start,
            Footing {
                stairs: true,
                ..door
            },
        ),
        5 => plot.set(start, WALL),
        6 => plot.fill(start, line, door),
        7 | 8 => {
            let room = plot.fill(start, start.offset(width + 2, 0, depth + 2), WALL);
            plot.fill(room.min.offset(1, 0, 1), room.max.offset(-1, 0, -1), OPEN);
            plot.set(start.offset(along.0, 0, along.1), door);
            room
        }
        _ => {
            let (wall, gap) = (plot.fill(start, line, WALL), dice.below(length + 1));
            plot.set(start.offset(along.0 * gap, 0, along.1 * gap), door);
            wall
        }
    }
}

fn assert_equals_fresh(plot: &Plot, repaired: &mut Navigator, dice: &mut Dice) {
    let mut fresh = Navigator::new(plot.size);
    for role in ROLES {
        let (ours, theirs) = (
            repaired.atlas.view(plot, role).unwrap(),
            fresh.atlas.view(plot, role).unwrap(),
        );
        assert_eq!(ours.cheapest(), theirs.cheapest());
        for chunk in plot.size.area().chunks() {
            assert!(ours.slab(chunk) == theirs.slab(chunk), "{chunk:?}");
            let (tile, other) = (ours.tile(chunk), theirs.tile(chunk));
            assert!(
                tile.layout == other.layout && tile.field() == other.field(),
                "{chunk:?}"
            );
            if let (block, 0) = parent(chunk) {
                assert!(ours.network(block) == theirs.network(block), "{block:?}");
                assert!(ours.lines(block) == theirs.lines(block), "{block:?}");
            }
        }
        assert!(
            plot.size
                .area()
                .cells()
                .all(|cell| ours.component(cell) == theirs.component(cell))
        );
        let [mut path, mut fresh_path] = [Vec::new(), Vec::new()];
        for _ in 0..30 {
            let (from, to) = (dice.cell(plot), dice.cell(plot));
            repaired.find_path(plot, from, to, role, &mut path);
            fresh.find_path(plot, from, to, role, &mut fresh_path);
            assert_eq!(path, fresh_path);
        }
    }
    let counts = |navigator: &Navigator| {
        let pools = &navigator.atlas.pools;
        [pools.slabs.len(), pools.tiles.len(), pools.blocks.len()]
    };
    assert_eq!(
        counts(repaired),
        counts(&fresh),
        "nothing that was replaced is kept"
    );
}

#[test]
fn after_random_edits_paths_agree_with_dijkstra_and_repairs_with_a_fresh_build() {
    let shapes = [
        (40, 3, 40),
        (97, 2, 81),
        (150, 1, 140),
        (64, 4, 64),
        (300, 2, 33),
        (20, 2, 1100),
        (1, 1, 70),
    ];
    let mut judge = Judge::default();
    for (seed, (width, floors, depth)) in (0..SEEDS).zip(shapes.into_iter().cycle()) {
        let (mut plot, dice) = (Plot::new(width, floors, depth), &mut Dice::new(seed));
        let mut navigator = Navigator::new(plot.size);
        for round in 0..12 {
            // Single edits are mixed with batches, and some roles miss several rounds.
            let edits = if round % 3 == 0 {
                10 + width * floors * depth / 200
            } else {
                1 + dice.below(3)
            };
            for _ in 0..edits {
                navigator.mark_changed(edit(&mut plot, dice));
            }
            let (from, role) = (dice.cell(&plot), ROLES[dice.below(3) as usize]);
            let from = if plot.footing(from).admits(role) {
                from
            } else {
                Cell { floor: 0, ..from }
            };
            judge.check_from(&plot, &mut navigator, from, role, dice);
            if round % 4 == 2 {
                assert_equals_fresh(&plot, &mut navigator, dice);
            }
        }
    }
    judge.check_mean();
}

#[test]
fn paths_keep_their_bounds_on_each_kind_of_map() {
    let dice = &mut Dice::new(7);
    let mut speckled = Plot::new(100, 1, 100);
    for cell in speckled.size.area().cells() {
        speckled.set(
            cell,
            if dice.below(6) == 0 {
                WALL
            } else {
                terrain(1 + dice.below(255) as u8)
            },
        );
    }
    let maps = [
        plots::rooms(160, 7, 1, dice),
        plots::rooms(160, 23, 3, dice),
        plots::maze(160, 1, dice),
        plots::maze(160, 8, dice),
        plots::city(160, dice),
        plots::country(160, dice),
        plots::prison(160, dice),
        speckled,
    ];
    for plot in maps {
        let (mut judge, mut navigator) = (Judge::default(), Navigator::new(plot.size));
        for _ in 0..5 {
            judge.check_from(&plot, &mut navigator, dice.open_cell(&plot), 0, dice);
        }
        judge.check_mean();
    }
}
