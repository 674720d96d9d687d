//! `simworld check`

use std::num::NonZeroU32;

use simworld_host::core::Tick;
use simworld_host::{CheckOptions, Factory, table};

use crate::Verdict;
use crate::compare::report;
use crate::input::{DEFAULT_TICKS, Input, parse_seed, tick_parser};
use crate::output::{Output, progress_bar};
use crate::run::record_fault;

/// Test that a game is deterministic, and name the tick, system and field where it is not
///
/// Two worlds take the same commands. One runs straight through; the other is saved and loaded as
/// it goes, which drops its caches and any field that is not saved.
#[derive(clap::Args)]
pub struct Check {
    /// A scenario, or a save to carry on from
    file: String,
    /// A seed in place of the scenario's own
    #[arg(long, allow_negative_numbers = true, value_parser = parse_seed)]
    seed: Option<u64>,
    /// How many ticks to run
    #[arg(long, default_value_t = DEFAULT_TICKS, value_parser = tick_parser())]
    ticks: Tick,
    /// Compare hashes this often; 1 compares after every system
    #[arg(long, value_name = "TICKS", default_value_t = CheckOptions::default().compare_ticks)]
    every: NonZeroU32,
    /// Save and load the second world this often
    #[arg(long, value_name = "TICKS", default_value_t = CheckOptions::default().reload_ticks)]
    reload_every: NonZeroU32,
}

impl Check {
    pub fn execute(self, factory: Factory, output: Output) -> Verdict {
        let mut world = Input::read(&self.file)?
            .start(factory, self.seed)?
            .simulation;
        world.set_check(Some(CheckOptions {
            compare_ticks: self.every,
            reload_ticks: self.reload_every,
        }));
        let bar = progress_bar(self.ticks.into(), "ticks");
        let mut found = None;
        for _ in bar.wrap_iter(0..self.ticks) {
            world
                .step()
                .map_err(|fault| record_fault(&*world, &fault, None))?;
            found = world.take_divergence();
            if found.is_some() {
                break;
            }
        }
        // Stopping compares the ticks since the last comparison.
        world.set_check(None);
        let found = found.or_else(|| world.take_divergence());
        drop(bar);
        let (tick, hash) = (world.tick(), world.hash()?.to_string());
        let text = format!("The twins agree.\ntick {tick} hash {hash}");
        report(found, &text, table! { "tick": tick, "hash": hash }, output)
    }
}
