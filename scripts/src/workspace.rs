//! Where things are, and how to call cargo on them.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Message, Metadata, MetadataCommand};
use fs_err as fs;

use crate::process::Run;

/// Makes cargo say what it has built.
pub const JSON_MESSAGES: &str = "--message-format=json-render-diagnostics";

/// Selects every crate but the two that run only inside the engine.
pub const WITHOUT_GODOT: &str =
    "--workspace --exclude simworld-godot --exclude simworld-godot-entry";

/// The checkout that the task was started in.
pub struct Workspace {
    pub metadata: Metadata,
}

impl Workspace {
    pub fn find() -> Result<Self> {
        let metadata = MetadataCommand::new().no_deps().exec()?;
        Ok(Self { metadata })
    }

    /// A path in the checkout.
    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.metadata.workspace_root.as_std_path().join(relative)
    }

    /// A folder under `target/` for a task's own files.
    pub fn scratch(&self, name: &str) -> PathBuf {
        let target = self.metadata.target_directory.as_std_path();
        target.join("xtask").join(name)
    }

    /// The cargo that started this task, at the root, with these space-separated arguments.
    pub fn cargo(&self, arguments: &str) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(self.path(""));
        cargo.args(arguments.split_whitespace());
        cargo
    }

    /// Runs a cargo command that builds, and returns what it made for the target of this name.
    pub fn build(&self, arguments: &str, target: &str) -> Result<Artifact> {
        build_with(self.cargo(arguments), target)
    }

    /// Like [`Workspace::build`], for a program.
    pub fn build_program(&self, arguments: &str, target: &str) -> Result<PathBuf> {
        let program = self.build(arguments, target)?.executable;
        Ok(program.context("cargo built no program")?.into())
    }
}

/// Like [`Workspace::build`], with any cargo.
pub fn build_with(mut cargo: Command, target: &str) -> Result<Artifact> {
    read_artifact(cargo.arg(JSON_MESSAGES), target)
}

/// Like [`build_with`], for a command that already has [`JSON_MESSAGES`].
pub fn read_artifact(cargo: &mut Command, target: &str) -> Result<Artifact> {
    let messages = cargo.stderr(Stdio::inherit()).read()?;
    Message::parse_stream(messages.as_bytes())
        .filter_map(|message| match message {
            Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
            _ => None,
        })
        .filter(|artifact| artifact.target.name == target)
        .last()
        .with_context(|| format!("cargo did not build {target}"))
}

/// A folder in the user's cache, which `install` fills the first time that it is needed.
pub fn cached(name: &str, install: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let cache = dirs::cache_dir().context("this user has no cache folder")?;
    let cache = cache.join("simworld");
    fs::create_dir_all(&cache)?;
    // Other checkouts share the cache.
    let lock = std::fs::File::create(cache.join(format!("{name}.lock")))?;
    lock.lock()?;
    let folder = cache.join(name);
    let ready = folder.join("ready");
    if !ready.exists() {
        eprintln!("Fetching {name} into {}", folder.display());
        empty_folder(&folder)?;
        install(&folder).with_context(|| format!("could not fetch {name}"))?;
        fs::write(ready, "")?;
    }
    Ok(folder)
}

/// Makes `folder` exist and hold nothing.
pub fn empty_folder(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(fs::create_dir_all(folder)?)
}

/// Every file under `folder`, relative to it, in order of name.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    files_outside(folder, &[])
}

/// Like [`files_under`], without what cargo and Godot build there.
pub fn sources_under(folder: &Path) -> Result<Vec<PathBuf>> {
    files_outside(folder, &["target", ".godot"])
}

fn files_outside(folder: &Path, skipped: &[&str]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let entries = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter();
    for entry in entries.filter_entry(|entry| skipped.iter().all(|name| entry.file_name() != *name))
    {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(files)
}

/// Copies a file unless the copy is current. It goes in by rename, since a running editor may
/// have the old one mapped.
pub fn update_file(source: &Path, destination: &Path) -> Result<()> {
    let contents = fs::read(source)?;
    if fs::read(destination).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    fs::create_dir_all(destination.parent().context("no folder to copy into")?)?;
    let partial = destination.with_added_extension("partial");
    fs::copy(source, &partial)?;
    Ok(fs::rename(partial, destination)?)
}

/// Copies the [`sources_under`] one folder into another.
pub fn copy_sources(source: &Path, destination: &Path) -> Result<()> {
    for file in sources_under(source)? {
        update_file(&source.join(&file), &destination.join(&file))?;
    }
    Ok(())
}
