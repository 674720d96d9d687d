//! The `cargo xtask` commands.

mod cross;
mod engine;
mod engine_log;
mod figures;
mod library;
mod package;
mod process;
mod project;
mod python;
mod stored_ratios;
mod tasks;
mod toolchain;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

use crate::workspace::Workspace;

/// Builds, runs and tests SimWorld. GODOT names the engine to use.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build everything and run the game
    Play(tasks::play::Options),
    /// Build everything and open the Godot editor
    Edit,
    /// Run every check and test
    Test(tasks::test::Options),
    /// Fill addons/simworld/bin with optimised libraries, and copy the addon into godot-project
    Build(tasks::build::Options),
    /// Make dist/simworld-addon.zip, with libraries for other people's machines
    Package(tasks::package::Options),
    /// Check that every platform gives the same hashes
    Cross(tasks::cross::Options),
    /// Export the game to dist/
    Export,
    /// Run the benchmarks
    Bench(tasks::bench::Options),
    /// Write a scenario with a working prison of any size
    Generate(tasks::generate::Options),
    /// Start a game that has Rust of its own, from examples/weather
    New(tasks::new::Options),
}

fn run(task: Task) -> anyhow::Result<()> {
    let workspace = Workspace::find()?;
    match task {
        Task::Play(options) => tasks::play::run(&workspace, &options),
        Task::Edit => tasks::edit::run(&workspace),
        Task::Test(options) => tasks::test::run(&workspace, &options),
        Task::Build(options) => tasks::build::run(&workspace, &options),
        Task::Package(options) => tasks::package::run(&workspace, &options),
        Task::Cross(options) => tasks::cross::run(&workspace, &options),
        Task::Export => tasks::export::run(&workspace),
        Task::Bench(options) => tasks::bench::run(&workspace, &options),
        Task::Generate(options) => tasks::generate::run(&options),
        Task::New(options) => tasks::new::run(&workspace, &options),
    }
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
