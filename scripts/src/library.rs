//! Building the GDExtension library and putting it in an addon.

use std::env::consts::{ARCH, DLL_EXTENSION, OS};
use std::path::Path;

use anyhow::{Context, Result};

use crate::workspace::{Workspace, update_file};

/// The addon, relative to the checkout and to a Godot project.
pub const ADDON: &str = "addons/simworld";

/// Which program loads the library. Both are optimised.
#[derive(Clone, Copy)]
pub enum Library {
    /// The editor, and games started from it. It has the F1 help.
    Editor,
    /// An exported game.
    Game,
}

impl Library {
    /// Builds it into the checkout's addon.
    pub fn build(self, workspace: &Workspace) -> Result<()> {
        self.build_target(
            workspace,
            "--lib",
            "simworld_godot_entry",
            &workspace.path(ADDON),
        )
    }

    /// Builds the entry crate's target that `selection` picks, as this library of `addon`.
    pub fn build_target(
        self,
        workspace: &Workspace,
        selection: &str,
        target: &str,
        addon: &Path,
    ) -> Result<()> {
        let (kind, features) = match self {
            Self::Editor => ("editor", "--features editor"),
            Self::Game => ("game", ""),
        };
        let arguments = format!("build --release -p simworld-godot-entry {selection} {features}");
        let files = workspace.build(&arguments, target)?.filenames;
        let built = files
            .iter()
            .find(|file| file.extension() == Some(DLL_EXTENSION))
            .context("cargo built no shared library")?;
        let name = format!("simworld.{kind}.{OS}.{}.{DLL_EXTENSION}", architecture());
        update_file(built.as_std_path(), &addon.join("bin").join(name))
    }
}

/// This machine's processor, as Godot names it.
pub fn architecture() -> &'static str {
    match ARCH {
        "aarch64" => "arm64",
        "x86" => "x86_32",
        other => other,
    }
}
