//! `cargo xtask play`

use anyhow::Result;

use crate::engine::has_display;
use crate::engine_log;
use crate::process::Run;
use crate::project::Project;
use crate::workspace::Workspace;

const HEADLESS_SECONDS: &str = "3";

#[derive(clap::Args)]
pub struct Options {
    /// Arguments for the game, such as `-- --scenario FILE`
    #[arg(last = true)]
    arguments: Vec<String>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let project = Project::open(workspace)?;
    if has_display() {
        let mut game = project.engine.command(&project.folder);
        return game.arg("--").args(&options.arguments).run();
    }
    println!("There is no display, so the scene runs headless for {HEADLESS_SECONDS} seconds.");
    let mut game = project.headless();
    game.args(["--", "--seconds", HEADLESS_SECONDS]);
    engine_log::run(game.args(&options.arguments), |line| println!("{line}"))?;
    Ok(())
}
