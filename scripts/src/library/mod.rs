//! Building the GDExtension library. It is always optimised, and the editor and exported games
//! load the same one.

mod platform;
pub mod portability;

use std::env::consts::{DLL_EXTENSION, OS};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use cargo_metadata::Artifact;
use fs_err as fs;

pub use platform::{Platform, architecture};

use crate::workspace::{JSON_MESSAGES, Workspace, read_artifact, sources_under, update_file};
use crate::{python, toolchain};

/// The addon, relative to the checkout and to a Godot project.
pub const ADDON: &str = "addons/simworld";
/// The crate that the library is built from.
pub const ENTRY_CRATE: &str = "simworld-godot-entry";
const ENTRY_TARGET: &str = "simworld_godot_entry";

/// Makes the checkout's addon hold a current library for `platform`.
pub fn build(workspace: &Workspace, platform: Platform) -> Result<()> {
    let installed = workspace.path(ADDON).join(platform.file());
    if platform == Platform::host()? {
        return update_file(&build_native(workspace, "--lib", ENTRY_TARGET)?, &installed);
    }
    update_file(&build_portable(workspace, platform)?, &installed)?;
    // Its date shows that it is current, even if no byte of it has changed.
    let file = std::fs::File::options().write(true).open(installed)?;
    Ok(file.set_modified(SystemTime::now())?)
}

/// Builds, for this machine, the entry crate's target that `selection` picks.
pub fn build_native(workspace: &Workspace, selection: &str, target: &str) -> Result<PathBuf> {
    let arguments = format!("build --release -p {ENTRY_CRATE} {selection}");
    shared_library(workspace.build(&arguments, target)?, DLL_EXTENSION)
}

/// Builds a library that asks no more of a player's machine than [`portability`] allows.
pub fn build_portable(workspace: &Workspace, platform: Platform) -> Result<PathBuf> {
    if platform.system == "macos" && OS != "macos" {
        return built_earlier(workspace, platform)?.with_context(|| {
            format!(
                "only a Mac can build for {platform}: run `cargo xtask build {platform}` on one, \
                 and copy {ADDON}/{} here",
                platform.file()
            )
        });
    }
    let mut cargo = toolchain::cargo_for(workspace, platform.target)?;
    if platform.system != "macos" {
        cargo = with_zig(&cargo)?;
    }
    let [major, minor] = portability::GLIBC;
    let target = match platform.system {
        "linux" => format!("{}.{major}.{minor}", platform.target),
        _ => platform.target.into(),
    };
    cargo.args(["rustc", JSON_MESSAGES, "--release", "--lib"]);
    cargo.args(["--package", ENTRY_CRATE, "--target", &target]);
    if platform.system == "windows" {
        // Without this list Zig exports every symbol, and so can drop none.
        let exports = workspace.path("rust/godot/entry/exports.def");
        cargo
            .arg("--")
            .arg(format!("-Clink-arg={}", exports.display()));
    }
    shared_library(
        read_artifact(&mut cargo, ENTRY_TARGET)?,
        platform.extension(),
    )
}

/// The same cargo with Zig as its linker, which links for Windows and for any glibc on any system.
fn with_zig(cargo: &Command) -> Result<Command> {
    let tools = python::zigbuild()?;
    let mut zigbuild = Command::new(tools.join("cargo-zigbuild"));
    zigbuild.env("CARGO_ZIGBUILD_PYTHON_PATH", tools.join("python"));
    zigbuild.envs(
        cargo
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    zigbuild.current_dir(cargo.get_current_dir().unwrap_or(".".as_ref()));
    Ok(zigbuild)
}

/// The library that already lies in the addon, if any. One that is out of date is an error, since
/// its worlds could differ from those of the others.
pub fn built_earlier(workspace: &Workspace, platform: Platform) -> Result<Option<PathBuf>> {
    let library = workspace.path(ADDON).join(platform.file());
    if !library.exists() {
        return Ok(None);
    }
    ensure_newer(&library, &workspace.path("rust")).with_context(|| {
        format!("run `cargo xtask build {platform}` again, or delete its library")
    })?;
    Ok(Some(library))
}

fn ensure_newer(library: &Path, sources: &Path) -> Result<()> {
    let built = fs::metadata(library)?.modified()?;
    for file in sources_under(sources)? {
        let file = sources.join(file);
        ensure!(
            fs::metadata(&file)?.modified()? <= built,
            "{} is older than {}",
            library.display(),
            file.display()
        );
    }
    Ok(())
}

fn shared_library(artifact: Artifact, extension: &str) -> Result<PathBuf> {
    let mut files = artifact.filenames.into_iter();
    let library = files.find(|file| file.extension() == Some(extension));
    Ok(library.context("cargo built no shared library")?.into())
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::time::{Duration, UNIX_EPOCH};

    use super::*;

    #[test]
    fn a_library_that_is_older_than_a_source_file_is_refused() -> Result<()> {
        let [sources, addon] = [tempfile::tempdir()?, tempfile::tempdir()?];
        let library = addon.path().join("library");
        let touch = |file: &Path, second| {
            File::create(file)?.set_modified(UNIX_EPOCH + Duration::from_secs(second))
        };
        touch(&sources.path().join("old.rs"), 10)?;
        touch(&library, 20)?;
        ensure_newer(&library, sources.path())?;

        touch(&sources.path().join("new.rs"), 30)?;

        let error = ensure_newer(&library, sources.path()).unwrap_err();
        assert!(error.to_string().ends_with("new.rs"));
        Ok(())
    }
}
