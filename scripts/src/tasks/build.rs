//! `cargo xtask build`

use anyhow::Result;

use crate::library::{self, ADDON, Platform};
use crate::project;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Options {
    /// Platforms to build for beside this machine, such as windows.x86_64 or macos.arm64
    platforms: Vec<Platform>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    for platform in &options.platforms {
        library::build(workspace, *platform)?;
    }
    project::prepare(workspace)?;
    println!("The addon is ready in {}", workspace.path(ADDON).display());
    Ok(())
}
