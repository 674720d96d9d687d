//! The determinism checks that need the compiler: clippy's type-aware bans, and a scan of the
//! optimised code.

mod debug_info;
mod lints;
mod scan;
mod workspace;

use std::collections::BTreeSet;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;

use crate::workspace::Workspace;

/// Checks the current workspace's guarded crates for what their source cannot show.
#[derive(Parser)]
#[command(version)]
struct Options {
    /// Also scan the guarded code inside this library. Generic code exists only where it is used.
    #[arg(long, value_name = "PACKAGE")]
    used_by: Vec<String>,
}

fn run(options: &Options) -> Result<()> {
    let workspace = Workspace::find()?;
    let mut violations = lints::check(&workspace)?;
    for package in workspace.guarded.iter().chain(&options.used_by) {
        violations.extend(scan::check(&workspace, package)?);
    }
    let messages: BTreeSet<String> = violations.iter().map(ToString::to_string).collect();
    for message in &messages {
        eprintln!("error: {message}");
    }
    ensure!(messages.is_empty(), "guarded code is not deterministic");
    println!("No ban is broken in {}.", workspace.guarded.join(", "));
    Ok(())
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
