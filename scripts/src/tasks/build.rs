//! `cargo xtask build`

use anyhow::Result;

use crate::library::{ADDON, Library};
use crate::project;
use crate::workspace::Workspace;

pub fn run(workspace: &Workspace) -> Result<()> {
    Library::Game.build(workspace)?;
    project::prepare(workspace)?;
    println!("The addon is ready in {}", workspace.path(ADDON).display());
    Ok(())
}
