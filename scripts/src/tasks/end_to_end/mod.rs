//! The steps of `cargo xtask test` that use SimWorld as its users do, in projects of their own.

pub mod addon;
pub mod docs;
pub mod own_crate;
pub mod prison;
pub mod schemas;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result, ensure};
use fs_err as fs;

use crate::engine_log;
use crate::process::Run;
use crate::project::Project;
use crate::workspace::Workspace;

/// A game that is only rules and a script, with default export presets.
const OWN_GAME: &str = "scripts/fixtures/own_game";
const TICKS: &str = "600";

pub fn build_runner(workspace: &Workspace) -> Result<PathBuf> {
    workspace.build_program("build --release -p simworld-cli", "simworld")
}

fn last_line(program: &mut Command) -> Result<String> {
    let log = engine_log::run_quietly(program)?;
    Ok(log.lines().last().context("nothing was printed")?.into())
}

fn log_of(program: &mut Command) -> Result<(ExitStatus, String)> {
    let mut log = String::new();
    let status = program.watch(|line| log.extend([line, "\n"]))?;
    Ok((status, log))
}

/// Runs a program that must fail with this message.
fn refusal(program: &mut Command, message: &str) -> Result<ExitStatus> {
    let (status, log) = log_of(program)?;
    ensure!(
        !status.success() && log.contains(message),
        "{program:?} should fail with \"{message}\", and ended with {status}:\n{log}"
    );
    Ok(status)
}

/// Exports the project under `place`, moves the result, and returns the program.
fn export_and_move(project: &Project, place: &Path) -> Result<PathBuf> {
    let [exported, moved] = ["exported", "moved here"].map(|name| place.join(name));
    let program = project.export("", &exported)?;
    fs::rename(&exported, &moved)?;
    Ok(moved.join(program.strip_prefix(&exported)?))
}

/// A project with the script of [`OWN_GAME`] must end as `runner` does on `scenario`, and leave a
/// replay that it verifies. So must its export, once `sources` have been deleted.
fn compare_with_runner(
    project: &Project,
    scenario: &str,
    runner: &Path,
    sources: &Path,
) -> Result<()> {
    let mut run = Command::new(runner);
    let expected = last_line(
        run.arg("run")
            .arg(project.folder.join(scenario))
            .args(["--ticks", TICKS]),
    )?;
    println!("runner: {expected}");
    let place = tempfile::tempdir()?;
    let compare = |name: &str, game: &mut Command| -> Result<()> {
        let replay = place.path().join(format!("{name}.simreplay"));
        let line = last_line(game.env("TEST_TICKS", TICKS).env("TEST_REPLAY", &replay))?;
        println!("{name}: {line}");
        ensure!(line == expected, "they differ");
        last_line(Command::new(runner).arg("verify").arg(replay)).map(drop)
    };
    compare("editor", &mut project.headless())?;
    let program = export_and_move(project, place.path())?;
    fs::remove_dir_all(sources)?;
    compare("export", Command::new(program).arg("--headless"))
}
