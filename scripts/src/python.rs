//! Tools that come from PyPI, installed in the cache.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::Run;
use crate::workspace::cached;

/// The `gdlint` on the `PATH`, or else one of our own.
pub fn gdlint() -> Result<PathBuf> {
    if Command::new("gdlint").arg("--version").read().is_ok() {
        return Ok("gdlint".into());
    }
    Ok(install(&["gdtoolkit==4.5.0"])?.join("gdlint"))
}

/// A validator that reads TOML.
pub fn check_jsonschema() -> Result<PathBuf> {
    Ok(install(&["check-jsonschema==0.40.0"])?.join("check-jsonschema"))
}

/// A folder that holds `cargo-zigbuild`, and a Python that holds Zig.
pub fn zigbuild() -> Result<PathBuf> {
    install(&["cargo-zigbuild==0.24.1", "ziglang==0.17.1"])
}

/// Returns the folder of the packages' programs.
fn install(packages: &[&str]) -> Result<PathBuf> {
    let (python, programs) = if cfg!(windows) {
        ("python", "Scripts")
    } else {
        ("python3", "bin")
    };
    let fill = |folder: &Path| {
        let created = Command::new(python).args(["-m", "venv"]).arg(folder).run();
        created.context("it needs Python 3 with venv (on Debian, python3-venv)")?;
        let mut pip = Command::new(folder.join(programs).join("pip"));
        pip.args(["install", "--quiet"]).args(packages).run()
    };
    Ok(cached(&packages.join("-").replace("==", "-"), fill)?.join(programs))
}
