//! `simworld run`

use simworld_host::core::{MAX_TICK, Tick};
use simworld_host::{Error, Factory, Notice, ScenarioOptions, Simulation, read_from_disk, table};

/// Runs a scenario, and prints the tick and the hash that it ends on.
#[derive(clap::Args)]
pub struct Run {
    /// A scenario file.
    file: String,
    /// A seed to use in place of the scenario's own: any 64 bits, signed or not.
    #[arg(long, allow_negative_numbers = true, value_parser = parse_seed)]
    seed: Option<u64>,
    /// How many ticks to run; there are 20 in a second.
    #[arg(long, default_value_t = 1200, value_parser = clap::value_parser!(Tick).range(..=i64::from(MAX_TICK)))]
    ticks: Tick,
    /// Print the result as JSON.
    #[arg(long)]
    json: bool,
}

fn parse_seed(text: &str) -> Result<u64, std::num::ParseIntError> {
    text.parse()
        .or_else(|_| text.parse().map(i64::cast_unsigned))
}

impl Run {
    pub fn execute(self, factory: Factory) -> Result<(), Error> {
        let options = ScenarioOptions {
            seed: self.seed,
            ..ScenarioOptions::default()
        };
        let mut simulation = factory.start_scenario(&self.file, &options, &read_from_disk)?;
        report_rejections(&mut *simulation, 0);
        for tick in 0..self.ticks {
            simulation.step()?;
            report_rejections(&mut *simulation, tick);
        }
        let (tick, hash) = (simulation.tick(), simulation.hash()?.to_string());
        if self.json {
            println!(
                "{}",
                serde_json::json!(table! { "tick": tick, "hash": hash })
            );
        } else {
            println!("tick {tick} hash {hash}");
        }
        Ok(())
    }
}

fn report_rejections(simulation: &mut dyn Simulation, tick: Tick) {
    for notice in simulation.notices() {
        if let Notice::Rejected(_, why) = notice {
            eprintln!("tick {tick}: a command was rejected: {}", why.message);
        }
    }
}
