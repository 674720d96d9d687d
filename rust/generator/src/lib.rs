//! Makes scenarios of any size: working prisons that are laid out by a seed, and zoos.

mod canvas;
mod wing;
mod zoo;

use std::fmt::Write;
use std::ops::RangeInclusive;

use simworld_random::{RandomExt, Xoshiro256StarStar};

use canvas::{Canvas, Plot};
use wing::{Housing, LEGEND, WING_PEOPLE, WING_WIDTH, Wing};
pub use zoo::zoo;

/// How many characters a prison can have: from one of each role, to what the largest map holds.
pub const CHARACTERS: RangeInclusive<usize> = 4..=1_000_000;

/// Above this, only the denser housing fits on a map.
const ROOMY_CHARACTERS: usize = 500_000;
const ROAD_WIDTH: usize = 3;
/// From the map's edge to the fence.
const VERGE: usize = 4;

/// A number of characters that no prison can have.
#[derive(Debug, thiserror::Error)]
#[error("a generated world has from {least} to {most} characters, not {0}", least = CHARACTERS.start(), most = CHARACTERS.end())]
pub struct CountError(usize);

/// The text of a scenario with exactly this many prisoners and staff.
pub fn prison(characters: usize, seed: u64) -> Result<String, CountError> {
    if !CHARACTERS.contains(&characters) {
        return Err(CountError(characters));
    }
    let mut random = Xoshiro256StarStar::new(seed);
    let wings = characters.div_ceil(WING_PEOPLE);
    let columns = (wings * 3 / 4).isqrt().max(wings.min(2));
    let housing = |_| {
        if characters <= ROOMY_CHARACTERS && random.chance(1u8, 2) {
            Housing::Pairs
        } else {
            Housing::Fours
        }
    };
    let rows: Vec<_> = (0..wings.div_ceil(columns)).map(housing).collect();

    let start = VERGE + 1 + ROAD_WIDTH;
    let width = 2 * start + columns * (WING_WIDTH + ROAD_WIDTH) - ROAD_WIDTH;
    let depth = 2 * start + rows.iter().map(|row| row.wing_depth()).sum::<usize>();
    let mut canvas = Canvas::new(width, depth);
    let site = Plot {
        floor: 0,
        x: 0,
        z: 0,
        width,
        depth,
    };
    canvas.room(site.inset(VERGE), b'%', b' ');
    canvas.put(site, (width / 2, depth - 1 - VERGE), b'=');
    canvas.put(site, (width / 2, depth - 2), b'B');
    let mut z = start;
    for (row, &housing) in rows.iter().enumerate() {
        for wing in (row * columns..wings).take(columns) {
            let people = characters * (wing + 1) / wings - characters * wing / wings;
            Wing::new(&mut canvas, &mut random, housing, people)
                .draw(start + wing % columns * (WING_WIDTH + ROAD_WIDTH), z);
        }
        z += housing.wing_depth();
    }

    let command = format!("cargo xtask generate --characters {characters} --seed {seed}");
    let mut text =
        format!("# Made by `{command}`.\nseed = {seed}\nsize = [{width}, 2, {depth}]\n\n{LEGEND}");
    for plan in canvas.plans() {
        _ = write!(text, "\n[[floors]]\nplan = '''\n{plan}\n'''\n");
    }
    Ok(text)
}
