//! A whole day of 1,000,000 characters on one core. A run takes 20 minutes or more.

use simworld_bench::{Figure, Target, milliseconds};

mod support;

const CHARACTERS: usize = 1_000_000;
const DAY_TICKS: u32 = 28_800;
const HOUR_TICKS: u32 = 1200;
const REAL_TIME_MILLISECONDS: f64 = 50.0;

fn main() {
    if !simworld_bench::is_asked_for_by_name() {
        return;
    }
    let mut started = None;
    let starting = milliseconds(|| started = Some(support::prison(CHARACTERS)));
    Figure::new("generate and start", starting / 1000.0, "s").report();
    let mut world = started.unwrap();
    let mut times = Vec::new();
    for hour in 1..=DAY_TICKS / HOUR_TICKS {
        times.extend((0..HOUR_TICKS).map(|_| milliseconds(|| world.step().unwrap())));
        let so_far = times.iter().sum::<f64>() / times.len() as f64;
        Figure::new(
            &format!("the mean tick, to the end of hour {hour}"),
            so_far,
            "ms",
        )
        .report();
    }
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
