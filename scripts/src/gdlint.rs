//! Finding `gdlint`, or installing it in the cache.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::Run;
use crate::workspace::cached;

const VERSION: &str = "4.5.0";

/// The program to run.
pub fn find() -> Result<PathBuf> {
    if Command::new("gdlint").arg("--version").read().is_ok() {
        return Ok("gdlint".into());
    }
    let (python, programs) = if cfg!(windows) {
        ("python", "Scripts")
    } else {
        ("python3", "bin")
    };
    let environment = cached(&format!("gdtoolkit-{VERSION}"), |folder| {
        let created = Command::new(python).args(["-m", "venv"]).arg(folder).run();
        created.context("gdlint needs Python 3 with venv (on Debian, python3-venv)")?;
        Command::new(folder.join(programs).join("pip"))
            .args(["install", "--quiet", &format!("gdtoolkit=={VERSION}")])
            .run()
    })?;
    Ok(environment.join(programs).join("gdlint"))
}
