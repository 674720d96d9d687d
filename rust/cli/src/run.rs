//! `simworld run`

use std::fmt::Write;
use std::path::{Path, PathBuf};

use simworld_host::core::{Fault, Tick};
use simworld_host::{
    Error, Expectation, Factory, FileKind, Notice, Scenario, Simulation, Value, fault_replay_name,
    queries, table,
};

use crate::Verdict;
use crate::input::{DEFAULT_TICKS, Input, parse_seed, tick_parser};
use crate::output::{Output, progress_bar};
use crate::seeds::{self, Seeds};

/// Run a scenario or carry on from a save, and print the tick and the hash that it ends on
///
/// A scenario's expectations are checked as it runs. A fault writes a replay that reproduces it: to
/// --record if that is given, or else to the current folder.
#[derive(clap::Args)]
pub struct Run {
    /// A scenario, a save, or a replay to carry on from the end of
    file: String,
    /// A seed in place of the scenario's own: any 64 bits, signed or not
    #[arg(long, allow_negative_numbers = true, value_parser = parse_seed)]
    seed: Option<u64>,
    /// Run once for each seed, both ends included, and print a CSV row of stats for each
    #[arg(long, value_name = "FIRST..LAST", allow_hyphen_values = true, conflicts_with_all = ["seed", "save", "record"])]
    seeds: Option<Seeds>,
    /// How many more ticks to run, at 20 to a second [default: to the last expectation, or 1200]
    #[arg(long, value_parser = tick_parser())]
    ticks: Option<Tick>,
    /// Write a save of the world at the end
    #[arg(long, value_name = "OUT")]
    save: Option<PathBuf>,
    /// Write a replay of the whole run
    #[arg(long, value_name = "OUT")]
    record: Option<PathBuf>,
}

impl Run {
    pub fn execute(self, factory: Factory, output: Output) -> Verdict {
        let input = Input::read(&self.file)?;
        if let Some(range) = self.seeds {
            return seeds::run(&input, range, self.ticks, factory, output);
        }
        let mut scenario = input.start(factory, self.seed)?;
        let ticks = ticks_for(&scenario, self.ticks);
        let bar = progress_bar(ticks.into(), "ticks");
        let played = play(&mut scenario, ticks, |world, tick| {
            bar.inc(1);
            for notice in world.notices() {
                if let Notice::Rejected(_, why) = notice {
                    bar.suspend(|| {
                        eprintln!("tick {tick}: a command was rejected: {}", why.message)
                    });
                }
            }
        });
        drop(bar);
        let Scenario {
            simulation: world,
            expectations,
        } = scenario;
        played.map_err(|fault| record_fault(&*world, &fault, self.record.as_deref()))?;
        // A path that cannot be written must not cost the other file too.
        let write = |(kind, path): (_, Option<PathBuf>)| {
            path.map_or(Ok(()), |path| world.capture(kind)?.write(path))
        };
        let written = [(FileKind::Save, self.save), (FileKind::Replay, self.record)].map(write);
        written.into_iter().collect::<Result<(), Error>>()?;

        let mut text = String::new();
        expectations
            .iter()
            .for_each(|expectation| _ = writeln!(text, "{expectation}"));
        _ = write!(text, "tick {} hash {}", world.tick(), world.hash()?);
        output.print(text, &summary(&*world, &expectations)?)?;
        Ok(!expectations.iter().any(Expectation::has_failed))
    }
}

pub fn ticks_for(scenario: &Scenario, asked: Option<Tick>) -> Tick {
    let last = scenario
        .expectations
        .iter()
        .map(|expectation| expectation.tick)
        .max();
    asked.or(last).unwrap_or(DEFAULT_TICKS)
}

/// Runs the ticks and checks the expectations. `heard` gets the world with each tick's notices,
/// first those of the scenario's start.
pub fn play(
    scenario: &mut Scenario,
    ticks: Tick,
    mut heard: impl FnMut(&mut dyn Simulation, Tick),
) -> Result<(), Fault> {
    let world = &mut *scenario.simulation;
    for step in 0..=ticks {
        let tick = world.tick();
        if step > 0 {
            world.step()?;
        }
        heard(world, tick);
        scenario
            .expectations
            .iter_mut()
            .for_each(|expectation| expectation.observe(world));
    }
    Ok(())
}

/// Writes the replay of a fault, and adds where it is to the fault.
pub fn record_fault(world: &dyn Simulation, fault: &Fault, path: Option<&Path>) -> Fault {
    simworld_host::record_fault(
        world,
        fault,
        path.unwrap_or(Path::new(&fault_replay_name(world))),
    )
}

pub fn summary(world: &dyn Simulation, expectations: &[Expectation]) -> Result<Value, Fault> {
    Ok(table! {
        "ok": !expectations.iter().any(Expectation::has_failed),
        "seed": world.seed().cast_signed().to_string(),
        "tick": world.tick(),
        "hash": world.hash()?.to_string(),
        "characters": world.colony().characters().len(),
        "stats": queries::stats(world),
        "expectations": expectations,
    })
}
