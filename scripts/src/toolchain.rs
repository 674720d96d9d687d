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
/// The targets whose standard library we take from there. That of any other is built from source.
const CONDA_TARGETS: [&str; 2] = [AARCH64, WASM32];

/// A cargo that can build for `target`: the user's own, or else one from conda-forge.
pub fn cargo_for(workspace: &Workspace, target: &str) -> Result<Command> {
    let mut rustc = Command::new("rustc");
    let libraries = rustc
        .args(["--print", "target-libdir", "--target", target])
        .read()?;
    if Path::new(libraries.trim_end()).exists() {
        return Ok(workspace.cargo(""));
    }
    let folder = cached(&format!("rust-{CONDA_RUST}-conda"), |folder| {
        let libraries = CONDA_TARGETS.map(|target| format!("rust-std-{target}"));
        let packages = ["rust".into(), "rust-src".into()]
            .into_iter()
            .chain(libraries);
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
    cargo.env("CARGO", programs.join("cargo"));
    cargo.env("RUSTC", programs.join("rustc"));
    // Sharing a folder with another compiler would make each rebuild the other's work.
    if CONDA_TARGETS.contains(&target) {
        cargo.env("CARGO_TARGET_DIR", workspace.scratch("cross"));
    } else {
        cargo.env("CARGO_TARGET_DIR", workspace.scratch("cross-from-source"));
        cargo.env("RUSTC_BOOTSTRAP", "1");
        cargo.env("CARGO_UNSTABLE_BUILD_STD", "std");
    }
    Ok(cargo)
}
