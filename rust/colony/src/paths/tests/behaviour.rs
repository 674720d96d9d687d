//! Particular cases.

use alloc::vec;
use alloc::vec::Vec;

use super::plot::{OPEN, Plot, STAIRS, WALL, terrain};
use super::plots::Dice;
use super::properties::among;
use crate::{CHUNK_CELLS, Cell, Chunk, Footing, Ground, Navigator, Size, can_step};

const fn at(x: i32, z: i32) -> Cell {
    Cell::new(x, 0, z)
}

fn path(plot: &Plot, from: Cell, to: Cell, role: u8) -> Vec<Cell> {
    let mut path = vec![at(-1, -1)];
    let is_found = Navigator::new(plot.size).find_path(plot, from, to, role, &mut path);
    assert_eq!(is_found, !path.is_empty());
    plot.walk(&path, role);
    path
}

fn nearest(plot: &Plot, from: Cell, targets: &[Cell]) -> Option<Cell> {
    let mut path = vec![at(-1, -1)];
    let found = Navigator::new(plot.size).find_nearest(plot, from, 0, among(targets), &mut path);
    assert_eq!(path.last().copied(), found);
    found
}

#[test]
fn a_step_may_not_cut_a_corner_or_climb_without_stairs() {
    let mut plot = Plot::new(4, 2, 4);
    plot.fill(Cell::new(0, 1, 0), Cell::new(3, 1, 3), OPEN);
    plot.set(at(1, 0), WALL);
    plot.set(at(3, 3), STAIRS);
    assert!(can_step(&plot, at(1, 1), at(2, 2), 0));
    assert!(!can_step(&plot, at(0, 0), at(1, 1), 0));
    assert!(!can_step(&plot, at(0, 0), at(0, 2), 0));
    assert!(!can_step(&plot, at(0, 0), Cell::new(0, 1, 0), 0));
    assert!(can_step(&plot, Cell::new(3, 1, 3), at(3, 3), 0));
}

#[test]
fn open_ground_is_crossed_with_one_turn_at_most() {
    let plot = Plot::new(300, 1, 300);
    assert_eq!(path(&plot, at(5, 5), at(5, 5), 0), [at(5, 5)]);
    assert_eq!(path(&plot, at(5, 5), at(299, 5), 0), [at(5, 5), at(299, 5)]);
    assert_eq!(path(&plot, at(0, 299), at(290, 100), 0).len(), 3);
}

#[test]
fn walls_cells_off_the_map_and_unknown_roles_have_no_path() {
    let mut plot = Plot::new(20, 2, 20);
    plot.set(at(3, 3), WALL);
    let far = [
        at(20, 0),
        at(-1, 0),
        at(i32::MIN, i32::MAX),
        Cell::new(0, -1, 0),
        Cell::new(0, 2, 0),
    ];
    for cell in far.into_iter().chain([at(3, 3), Cell::new(1, 1, 1)]) {
        assert_eq!(path(&plot, at(1, 1), cell, 0), []);
        assert_eq!(path(&plot, cell, cell, 0), []);
        assert_eq!(nearest(&plot, cell, &[at(1, 1)]), None);
    }
    assert_eq!(path(&plot, at(1, 1), at(2, 2), 64), []);
}

#[test]
fn a_door_admits_its_roles_until_it_is_locked() {
    let mut plot = Plot::new(40, 1, 40);
    plot.fill(at(20, 0), at(20, 39), WALL);
    plot.set(
        at(20, 30),
        Footing {
            roles: 0b10,
            ..OPEN
        },
    );
    let mut navigator = Navigator::new(plot.size);
    assert!(!navigator.can_reach(&plot, at(1, 1), at(38, 1), 0));
    assert!(navigator.can_reach(&plot, at(1, 1), at(38, 1), 1));
    navigator.mark_changed(plot.set(at(20, 30), WALL));
    assert!(!navigator.can_reach(&plot, at(1, 1), at(38, 1), 1));
}

#[test]
fn each_flight_of_stairs_is_a_leg_of_its_own() {
    let mut plot = Plot::new(40, 3, 40);
    plot.fill(at(9, 5), Cell::new(9, 1, 5), STAIRS);
    plot.fill(Cell::new(9, 2, 5), Cell::new(30, 2, 5), OPEN);
    let mut cells = [
        at(1, 5),
        at(9, 5),
        Cell::new(9, 1, 5),
        Cell::new(9, 2, 5),
        Cell::new(30, 2, 5),
    ];
    assert_eq!(path(&plot, cells[0], cells[4], 0), cells);
    cells.reverse();
    assert_eq!(path(&plot, cells[0], cells[4], 0), cells);
}

#[test]
fn floors_that_are_all_stairs_can_be_crossed() {
    let mut plot = Plot::new(70, 3, 20);
    plot.fill(at(0, 0), Cell::new(69, 2, 19), STAIRS);
    let (cost, _) = plot.walk(&path(&plot, at(1, 1), Cell::new(69, 2, 1), 0), 0);
    assert!((7000..7400).contains(&cost), "{cost}");
}

#[test]
fn a_road_is_worth_a_detour() {
    let mut plot = Plot::new(200, 1, 40);
    plot.fill(at(0, 21), at(199, 21), terrain(3));
    let path = path(&plot, at(2, 10), at(190, 10), 0);
    assert!(
        path.array_windows()
            .any(|[a, b]| a.z == 21 && b.z == 21 && b.x - a.x > 150),
        "{path:?}"
    );
}

#[test]
fn a_way_may_cost_more_than_fits_the_search_at_once() {
    let mut plot = Plot::new(720, 1, 720);
    plot.fill(at(0, 0), at(719, 719), terrain(255));
    for z in (1..720).step_by(2) {
        plot.fill(at(z / 2 % 2, z), at(718 + z / 2 % 2, z), WALL);
    }
    let (cost, _) = plot.walk(&path(&plot, at(0, 0), at(0, 718), 0), 0);
    assert_eq!(cost, (360 * 719 + 718) * 2550);
}

#[test]
fn the_nearest_target_is_the_nearest_on_foot() {
    let mut plot = Plot::new(200, 1, 200);
    plot.fill(at(12, 0), at(12, 150), WALL);
    assert_eq!(
        nearest(&plot, at(11, 5), &[at(13, 5), at(3, 90)]),
        Some(at(3, 90))
    );
    assert_eq!(nearest(&plot, at(11, 5), &[at(13, 5)]), Some(at(13, 5)));
    assert_eq!(
        nearest(&plot, at(11, 5), &[at(11, 6), at(11, 5)]),
        Some(at(11, 5))
    );
    assert_eq!(nearest(&plot, at(11, 5), &[at(12, 5)]), None);
    assert_eq!(nearest(&plot, at(11, 5), &[]), None);
}

#[test]
fn on_open_ground_the_nearest_target_is_exact_and_ties_go_to_the_least_cell() {
    let (plot, dice) = (Plot::new(48, 1, 48), &mut Dice::new(3));
    for _ in 0..200 {
        let from = dice.cell(&plot);
        let targets: Vec<_> = (0..40).map(|_| dice.cell(&plot)).collect();
        let first = plot
            .reachable(from, 0)
            .find(|(cell, _)| targets.contains(cell));
        assert_eq!(nearest(&plot, from, &targets), first.map(|(cell, _)| cell));
    }
}

#[test]
fn a_close_target_is_found_by_asking_few_chunks_once_each() {
    let (plot, mut asked) = (Plot::new(512, 1, 512), Vec::new());
    let targets = |chunk: Chunk, cells: &mut Vec<Cell>| {
        assert!(!asked.contains(&chunk));
        asked.push(chunk);
        cells.push(at(250, 260));
    };
    let found =
        Navigator::new(plot.size).find_nearest(&plot, at(248, 250), 0, targets, &mut Vec::new());
    assert_eq!(found, Some(at(250, 260)));
    assert!(asked.len() <= 16, "{asked:?}");
}

/// Open on floor 0 but for one cell, and counts the chunks that are read.
#[derive(Default)]
struct Plain {
    wall: Option<Cell>,
    reads: core::cell::Cell<u32>,
}

impl Ground for Plain {
    fn footing(&self, cell: Cell) -> Footing {
        if cell.floor == 0 && Some(cell) != self.wall {
            OPEN
        } else {
            WALL
        }
    }

    fn read_chunk(&self, chunk: Chunk, out: &mut [Footing; CHUNK_CELLS]) -> bool {
        self.reads.update(|reads| reads + 1);
        if chunk.floor == 0 {
            *out = core::array::from_fn(|index| self.footing(chunk.cell(index)));
        }
        chunk.floor == 0
    }
}

#[test]
fn a_large_empty_world_shares_its_parts_and_an_edit_reads_one_chunk() {
    let (mut plain, mut path) = (Plain::default(), Vec::new());
    let mut navigator = Navigator::new(Size::new(2048, 16, 2048).unwrap());
    for role in 0..2 {
        assert!(navigator.can_reach(&plain, at(0, 0), at(2047, 2047), role));
    }
    assert!(navigator.atlas.pools.tiles.len() <= 10 && navigator.atlas.pools.blocks.len() <= 10);
    plain = Plain {
        wall: Some(at(1000, 1000)),
        ..Plain::default()
    };
    navigator.mark_changed(at(1000, 1000).into());
    assert!(navigator.find_path(&plain, at(0, 0), at(2047, 2047), 0, &mut path));
    assert!((3..=7).contains(&path.len()), "{path:?}");
    assert_eq!(plain.reads.get(), 1);
}
