//! `cargo xtask new`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use fs_err as fs;

use crate::library::ADDON;
use crate::project::list_extension;
use crate::workspace::{Workspace, copy_sources, sources_under, update_file};

/// The game that is copied, relative to the checkout.
pub const EXAMPLE: &str = "examples/weather";

#[derive(clap::Args)]
pub struct Options {
    /// The folder to make
    pub folder: PathBuf,
    /// The URL that cargo fetches SimWorld from, such as the one that you cloned
    #[arg(long, value_name = "URL")]
    pub git: String,
}

pub fn run(workspace: &Workspace, Options { folder, git }: &Options) -> Result<()> {
    let is_empty = !folder.exists() || fs::read_dir(folder)?.next().is_none();
    ensure!(is_empty, "{} is not empty", folder.display());
    ensure!(
        git.contains("://") && !git.contains(['\'', '\n']),
        "`{git}` is not a URL; cargo needs one that starts with https://, ssh:// or file://"
    );
    copy_sources(&workspace.path(EXAMPLE), folder)?;
    // Cargo keeps from it the versions that SimWorld is tested with, and drops the rest.
    fs::copy(workspace.path("Cargo.lock"), folder.join("Cargo.lock"))?;
    let manifest = folder.join("Cargo.toml");
    fs::write(
        &manifest,
        depend_on_git(&fs::read_to_string(&manifest)?, git),
    )?;

    // The game's library takes the place of the addon's, since both have the same classes.
    let (addon, project) = (workspace.path(ADDON), folder.join("godot"));
    let is_library =
        |file: &Path| file.starts_with("bin") || file.to_string_lossy().contains(".gdextension");
    for file in sources_under(&addon)? {
        if !is_library(&file) {
            update_file(&addon.join(&file), &project.join(ADDON).join(&file))?;
        }
    }
    list_extension(&project, "weather.gdextension")?;
    println!(
        "Run `cargo build --release` in {}, then open {} in Godot.",
        folder.display(),
        project.display()
    );
    Ok(())
}

fn depend_on_git(manifest: &str, url: &str) -> String {
    let rewrite = |line: &str| match line.split_once(" = ") {
        Some((name, _)) if name.starts_with("simworld-") => {
            format!("{name} = {{ git = '{url}' }}\n")
        }
        _ => format!("{line}\n"),
    };
    manifest.lines().map(rewrite).collect()
}
