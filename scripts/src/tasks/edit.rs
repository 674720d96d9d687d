//! `cargo xtask edit`

use anyhow::{Result, ensure};

use crate::engine::has_display;
use crate::process::Run;
use crate::project::Project;
use crate::workspace::Workspace;

pub fn run(workspace: &Workspace) -> Result<()> {
    ensure!(has_display(), "there is no display to open the editor on");
    let Project { engine, folder } = Project::open(workspace)?;
    engine.command(&folder).arg("--editor").run()
}
