//! A whole day of 1,000,000 characters on one core. It takes a quarter of an hour and 3 GB.

use simworld_bench::{Figure, Target, milliseconds};

mod support;

const CHARACTERS: usize = 1_000_000;
const DAY_TICKS: u32 = 28_800;
const REAL_TIME_MILLISECONDS: f64 = 50.0;

fn main() {
    if !simworld_bench::is_asked_for_by_name() {
        return;
    }
    let mut started = None;
    let starting = milliseconds(|| started = Some(support::prison(CHARACTERS)));
    Figure::new("generate and start", starting / 1000.0, "s").report();
    let mut world = started.unwrap();
    let mut times: Vec<_> = (0..DAY_TICKS)
        .map(|_| milliseconds(|| world.step().unwrap()))
        .collect();
    let mean = times.iter().sum::<f64>() / f64::from(DAY_TICKS);
    Figure::new("the mean tick", mean, "ms").report_against(
        "20 a second",
        REAL_TIME_MILLISECONDS,
        Target::Within(1.0),
    );
    times.sort_by(f64::total_cmp);
    Figure::new("the 99th percentile", times[times.len() * 99 / 100], "ms").report();
    let each =
        |total| world.colony().evaluate(total, DAY_TICKS).unwrap() as f64 / CHARACTERS as f64;
    Figure::new(
        "activities a day",
        each("world.activities_completed"),
        "each",
    )
    .report();
    Figure::new(
        "time spent walking",
        100.0 * each("world.ticks_walked") / f64::from(DAY_TICKS),
        "%",
    )
    .report();
}
