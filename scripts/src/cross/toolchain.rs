//! Finding a Rust toolchain that has another target's standard library.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::Run;
use crate::workspace::{Workspace, cached};

pub const AARCH64: &str = "aarch64-unknown-linux-gnu";
pub const WASM32: &str = "wasm32-unknown-unknown";

/// Conda-forge's libraries fit only its own compiler of the same version.
const CONDA_RUST: &str = "1.94.0";

/// A cargo that can build for `target`: the user's own, or else one from conda-forge.
pub fn cargo_for(workspace: &Workspace, target: &str) -> Result<Command> {
    let mut rustc = Command::new("rustc");
    let libraries = rustc
        .args(["--print", "target-libdir", "--target", target])
        .read()?;
    if Path::new(libraries.trim_end()).exists() {
        return Ok(workspace.cargo(""));
    }
    let folder = cached(&format!("rust-{CONDA_RUST}-cross"), |folder| {
        let packages = [
            "rust".to_owned(),
            format!("rust-std-{AARCH64}"),
            format!("rust-std-{WASM32}"),
        ];
        Command::new("micromamba")
            .args([
                "create",
                "--yes",
                "--quiet",
                "--override-channels",
                "--channel",
                "conda-forge",
                "--prefix",
            ])
            .arg(folder.join("environment"))
            .args(packages.map(|package| format!("{package}={CONDA_RUST}")))
            .run()
    })
    .with_context(|| {
        format!("Rust lacks {target}: run `rustup target add {target}`, or install micromamba")
    })?;
    let programs = folder.join("environment/bin");
    let mut cargo = Command::new(programs.join("cargo"));
    cargo.current_dir(workspace.path(""));
    cargo.env("RUSTC", programs.join("rustc"));
    // Sharing a folder with another compiler would make each rebuild the other's work.
    cargo.env("CARGO_TARGET_DIR", workspace.scratch("cross"));
    Ok(cargo)
}
