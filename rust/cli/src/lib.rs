//! The headless runner. A game with its own extension calls [`main`] with its own factory.

mod run;

use std::process::ExitCode;

use clap::Parser;
use simworld_host::{Error, Factory};

/// Runs SimWorld worlds without Godot.
///
/// Exit status: 0 fine, 1 a mismatch or a fault, 2 bad input.
#[derive(Parser)]
#[command(name = "simworld", version)]
enum Task {
    Run(run::Run),
}

/// Does what the command line asks, with the simulations that `factory` makes.
pub fn main(factory: Factory) -> ExitCode {
    let result = match Task::parse() {
        Task::Run(run) => run.execute(factory),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(if matches!(error, Error::Fault(_)) {
                1
            } else {
                2
            })
        }
    }
}
