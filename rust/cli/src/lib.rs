//! The headless runner. A game with its own extension calls [`main`] with its own factory.

mod check;
mod compare;
mod input;
mod inspect;
mod output;
mod run;
mod seeds;
mod why;

use std::process::ExitCode;

use clap::Parser;
use simworld_host::{Error, Factory, table};

use output::Output;

/// Runs SimWorld worlds without Godot.
#[derive(Parser)]
#[command(name = "simworld", version, after_help = EXAMPLES)]
struct CommandLine {
    #[command(subcommand)]
    task: Task,
    /// Print the result, or the error, as one JSON object
    #[arg(long, global = true)]
    json: bool,
}

const EXAMPLES: &str = "Examples:
  simworld run prison.toml --ticks 28800 --record day.simreplay
  simworld run prison.toml --seeds 1..100 > balance.csv
  simworld check prison.toml
  simworld diff mine.simreplay theirs.simreplay

Exit status: 0 fine, 1 a mismatch, a fault or an unmet expectation, 2 bad input.";

#[derive(clap::Subcommand)]
enum Task {
    Run(run::Run),
    Check(check::Check),
    Verify(compare::Verify),
    Diff(compare::Diff),
    Inspect(inspect::Inspect),
    Why(why::Why),
}

/// Whether all was as it should be. An error is bad input, unless it is a fault.
type Verdict = Result<bool, Error>;

/// Does what the command line asks, with the simulations that `factory` makes.
pub fn main(factory: Factory) -> ExitCode {
    let CommandLine { task, json } = CommandLine::parse();
    let output = Output { json };
    let verdict = match task {
        Task::Run(task) => task.execute(factory, output),
        Task::Check(task) => task.execute(factory, output),
        Task::Verify(task) => task.execute(factory, output),
        Task::Diff(task) => task.execute(factory, output),
        Task::Inspect(task) => task.execute(factory, output),
        Task::Why(task) => task.execute(factory, output),
    };
    ExitCode::from(match verdict {
        Ok(is_fine) => u8::from(!is_fine),
        Err(error) => {
            eprintln!("error: {error}");
            if json {
                _ = output.print("", &table! { "ok": false, "error": error.to_string() });
            }
            if matches!(error, Error::Fault(_)) {
                1
            } else {
                2
            }
        }
    })
}
