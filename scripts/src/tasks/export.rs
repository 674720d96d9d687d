//! `cargo xtask export`

use anyhow::Result;

use crate::project::Project;
use crate::workspace::Workspace;

pub fn run(workspace: &Workspace) -> Result<()> {
    let folder = workspace.path("dist").join(std::env::consts::OS);
    let program = Project::open(workspace)?.export("", &folder)?;
    println!("Exported {}", program.display());
    Ok(())
}
