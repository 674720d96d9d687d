//! `cargo run --release -p simworld-soak`

use std::alloc::System;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use cap::Cap;
use clap::Parser;
use simworld_soak::{Subject, Totals, soak};

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

/// What caches and a ruined map may add to a small world over a run.
const SLACK_BYTES: usize = 2 << 20;

/// Plays worlds at random, and checks them as it goes.
#[derive(Parser)]
struct Options {
    /// A scenario to play in place of the prisons
    scenario: Option<String>,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many seeds
    #[arg(long, default_value_t = 100)]
    seeds: u64,
    /// Ticks for each seed
    #[arg(long, default_value_t = 100_000)]
    ticks: u64,
}

/// Returns the most memory in each half of the run, keyframes, journal and checkpoints aside.
fn play(options: &Options, seed: u64, totals: &mut Totals) -> Result<[usize; 2]> {
    let subject = match &options.scenario {
        Some(path) => Subject::scenario(path, seed),
        None => Subject::prison(seed),
    }?;
    let mut most = [0; 2];
    soak(subject, seed, options.ticks, totals, &mut |world| {
        let bytes = HEAP
            .allocated()
            .saturating_sub(world.keyframe_bytes() + world.record_bytes());
        let half = &mut most[usize::from(u64::from(world.tick()) * 2 > options.ticks)];
        *half = bytes.max(*half);
    })?;
    let [early, late] = most;
    ensure!(
        late <= early + early / 4 + SLACK_BYTES,
        "seed {seed}: memory grew from {early} to {late} bytes"
    );
    Ok(most)
}

fn main() -> ExitCode {
    let options = Options::parse();
    let (mut totals, mut failures, mut most) = (Totals::default(), 0, [0; 2]);
    for seed in (options.seed..).take(options.seeds as usize) {
        match play(&options, seed, &mut totals) {
            Ok(halves) => most = [0, 1].map(|half| most[half].max(halves[half])),
            Err(error) => {
                failures += 1;
                eprintln!("{error:#}");
            }
        }
    }
    let [early, late] = most.map(|bytes| bytes as f64 / 1e6);
    println!("{totals:#?}\nmost memory: {early:.1} MB in a first half, {late:.1} MB in a second");
    println!("{failures} of {} seeds failed", options.seeds);
    ExitCode::from(u8::from(failures > 0))
}
