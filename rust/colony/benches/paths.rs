//! Times the navigator from Rust on generated maps, 512 cells a side.
//!
//! With `SIMWORLD_WRITE_MAPS=DIR` it also writes the single-floor maps of even cost to that folder,
//! for the GDScript benchmark to run on.

extern crate alloc;

#[allow(dead_code, reason = "shared with the tests")]
#[path = "../src/paths/tests/plot.rs"]
mod plot;
#[path = "../src/paths/tests/plots.rs"]
mod plots;

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use plot::{OPEN, Plot, WALL};
use plots::Dice;
use simworld_bench::{Figure, nanoseconds_each};
use simworld_colony::{
    Area, BASE_COST, CHUNK_CELLS, Cell, Chunk, Footing, Ground, Navigator, Size, can_step,
    step_cost,
};

const SIDE: i32 = 512;
const QUERIES: usize = 2000;
/// The costs of everyday ways: 10 to 150 cells of ordinary ground.
const EVERYDAY: std::ops::Range<u64> = 1000..15_000;

fn main() {
    let dice = &mut Dice::new(1);
    let even = [
        ("rooms-11", plots::rooms(SIDE, 11, 2, dice)),
        ("rooms-23", plots::rooms(SIDE, 23, 3, dice)),
        ("rooms-50", plots::rooms(SIDE, 50, 1, dice)),
        ("maze-16", plots::maze(SIDE, 16, dice)),
        ("city", plots::city(SIDE, dice)),
    ];
    for (name, mut plot) in even {
        if let Some(folder) = env::var_os("SIMWORLD_WRITE_MAPS") {
            write_map(&plot, &Path::new(&folder).join(name), dice);
        }
        time_paths(name, &mut plot, dice);
    }
    time_paths("country", &mut plots::country(SIDE, dice), dice);
    let mut prison = plots::prison(SIDE, dice);
    time_paths("prison", &mut prison, dice);
    time_prison_life(&mut prison, dice);
}

fn report<T>(name: &str, jobs: &[T], mut work: impl FnMut(&T)) {
    let mut rest = jobs.iter();
    let each = nanoseconds_each(jobs.len() as u32, || rest.next().map(&mut work));
    Figure::new(name, each / 1000.0, "us").report();
}

fn random_pairs(plot: &Plot, count: usize, dice: &mut Dice) -> Vec<(Cell, Cell)> {
    (0..count)
        .map(|_| (dice.open_cell(plot), dice.open_cell(plot)))
        .collect()
}

fn everyday_pairs(plot: &Plot, dice: &mut Dice) -> Vec<(Cell, Cell)> {
    let mut pairs = Vec::new();
    while pairs.len() < QUERIES {
        let from = dice.open_cell(plot);
        let reachable: Vec<_> = plot
            .reachable(from, 0)
            .take_while(|(_, cost)| *cost < EVERYDAY.end)
            .collect();
        for _ in 0..20 {
            let wanted = EVERYDAY.start + dice.below((EVERYDAY.end - EVERYDAY.start) as i32) as u64;
            pairs.extend(
                reachable
                    .get(reachable.partition_point(|(_, cost)| *cost < wanted))
                    .map(|&(to, _)| (from, to)),
            );
        }
    }
    // Ways from one cell must not follow each other, or they would find the processor's caches warm.
    pairs.sort_by_cached_key(|_| dice.below(i32::MAX));
    pairs
}

fn prepared(plot: &Plot, dice: &mut Dice) -> Navigator {
    let mut navigator = Navigator::new(plot.size);
    for (from, to) in random_pairs(plot, 500, dice) {
        navigator.find_path(plot, from, to, 0, &mut Vec::new());
    }
    navigator
}

fn time_paths(name: &str, plot: &mut Plot, dice: &mut Dice) {
    let (mut navigator, mut path) = (prepared(plot, dice), Vec::new());
    let everyday = everyday_pairs(plot, dice);
    for (kind, pairs) in [
        ("anywhere", &random_pairs(plot, QUERIES, dice)),
        ("10 to 150 cells", &everyday),
    ] {
        report(&format!("{name}: path, {kind}"), pairs, |&(from, to)| {
            navigator.find_path(plot, from, to, 0, &mut path);
        });
    }
    report(
        &format!("{name}: wall at the goal, then a path"),
        &everyday[..200],
        |&(from, to)| {
            let (beside, old) = (to.offset(1, 0, 0), plot.footing(to.offset(1, 0, 0)));
            navigator.mark_changed(plot.set(beside, WALL));
            navigator.find_path(plot, from, to, 0, &mut path);
            navigator.mark_changed(plot.set(beside, old));
        },
    );
}

fn time_prison_life(plot: &mut Plot, dice: &mut Dice) {
    let (mut navigator, mut path) = (prepared(plot, dice), Vec::new());
    let pairs = random_pairs(plot, QUERIES, dice);
    report("prison: can_reach", &pairs, |&(from, to)| {
        std::hint::black_box(navigator.can_reach(plot, from, to, 0));
    });
    report(
        "prison: nearest, a target in each chunk",
        &pairs,
        |&(from, _)| {
            navigator.find_nearest(
                plot,
                from,
                0,
                |chunk, cells| cells.push(chunk.cell(100)),
                &mut path,
            );
        },
    );
    let doors: Vec<_> = plot
        .size
        .area()
        .cells()
        .filter(|&cell| plot.footing(cell).cost > BASE_COST)
        .collect();
    report(
        &format!("prison: lock {} doors, then can_reach", doors.len()),
        &pairs[..1],
        |&(from, to)| {
            for &door in &doors {
                navigator.mark_changed(plot.set(door, WALL));
            }
            navigator.can_reach(plot, from, to, 0);
        },
    );
}

/// Writes a map and its queries in the formats of the Moving AI Lab. The lengths count a diagonal
/// as 1.4, so they are up to 1% under the true optimum.
fn write_map(plot: &Plot, path: &Path, dice: &mut Dice) {
    let mut map = format!("type octile\nheight {SIDE}\nwidth {SIDE}\nmap\n");
    for cell in plot.size.area().cells() {
        map.push(if plot.footing(cell) == OPEN { '.' } else { '@' });
        map.extend((cell.x == SIDE - 1).then_some('\n'));
    }
    let mut queries = String::from("version 1\n");
    for _ in 0..100 {
        let from = dice.open_cell(plot);
        let reachable: Vec<_> = plot.reachable(from, 0).collect();
        for _ in 0..6 {
            let wanted = dice.below(reachable[reachable.len() - 1].1 as i32 + 1) as u64;
            let (to, cost) = reachable[reachable.partition_point(|(_, cost)| *cost < wanted)];
            let (ends, length) = (
                [from.x, from.z, to.x, to.z]
                    .map(|n| n.to_string())
                    .join("\t"),
                cost as f64 / 100.0,
            );
            writeln!(queries, "0\tmap\t{SIDE}\t{SIDE}\t{ends}\t{length}").unwrap();
        }
    }
    fs::write(path.with_extension("map"), map).unwrap();
    fs::write(path.with_extension("map.scen"), queries).unwrap();
}
