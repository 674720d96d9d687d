//! Finding a Godot 4, or fetching one.
//!
//! A fetched engine is self-contained: its settings and export templates lie beside it, and the
//! user's own are left alone.

mod debian;
mod official;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process::Run;

/// The oldest minor version of Godot 4 that loads the library.
const OLDEST_MINOR: u32 = 4;

/// A Godot editor that can run the project.
pub struct Engine {
    program: PathBuf,
    /// Set while the export templates are still to be fetched by us.
    fetches_templates: bool,
}

impl Engine {
    /// `GODOT`, else the release `GODOT_VERSION`, else a Godot 4 on the `PATH`, else one in the cache.
    pub fn find() -> Result<Self> {
        let engine = |program, fetches_templates| Self {
            program,
            fetches_templates,
        };
        if let Some(program) = std::env::var_os("GODOT").filter(|name| !name.is_empty()) {
            let mut program = PathBuf::from(program);
            if program.is_file() {
                program = std::path::absolute(program)?;
            }
            check_version(&program).context("GODOT does not name a usable engine")?;
            return Ok(engine(program, false));
        }
        if std::env::var_os(official::VERSION_VARIABLE).is_some() {
            return Ok(engine(official::fetch()?, true));
        }
        let mut on_path = ["godot", "godot4", "Godot"].into_iter().map(PathBuf::from);
        if let Some(program) = on_path.find(|program| check_version(program).is_ok()) {
            return Ok(engine(program, false));
        }
        Ok(if debian::is_this_machine() {
            engine(debian::fetch()?, false)
        } else {
            engine(official::fetch()?, true)
        })
    }

    /// The engine, pointed at a project.
    pub fn command(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command.arg("--path").arg(project);
        command
    }

    /// Like [`Engine::command`], with no window.
    pub fn headless(&self, project: &Path) -> Command {
        let mut command = self.command(project);
        command.args(["--headless", "--no-header"]);
        command
    }

    /// Fetches the export templates if this engine is one that we fetched without them.
    pub fn ensure_templates(&self) -> Result<()> {
        if self.fetches_templates {
            official::fetch_templates()?;
        }
        Ok(())
    }
}

/// Whether a window can be opened.
pub fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

fn version(program: &Path) -> Result<String> {
    let output = Command::new(program).arg("--version").read()?;
    Ok(output.lines().last().unwrap_or_default().to_owned())
}

fn check_version(program: &Path) -> Result<()> {
    let version = version(program)?;
    ensure!(
        is_supported(&version),
        "{} is version {version}, and SimWorld needs Godot 4.{OLDEST_MINOR} or a later 4.x",
        program.display()
    );
    Ok(())
}

fn is_supported(version: &str) -> bool {
    let mut numbers = version.split('.').map(str::parse::<u32>);
    numbers.next() == Some(Ok(4)) && matches!(numbers.next(), Some(Ok(OLDEST_MINOR..)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_godot_4_4_and_later_is_used() {
        assert!(is_supported("4.4.stable.official.4c311cbee"));
        assert!(is_supported("4.10.1.stable"));
        for version in ["3.5.2.stable", "4.3.stable", "5.4.stable", "usage: x", ""] {
            assert!(!is_supported(version), "{version}");
        }
    }
}
