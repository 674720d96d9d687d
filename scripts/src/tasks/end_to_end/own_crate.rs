//! The route with Rust: depend on SimWorld by git URL, build, and load the result in Godot.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use fs_err as fs;

use super::{OWN_GAME, build_runner, compare_with_runner, last_line, refusal};
use crate::engine::Engine;
use crate::engine_log;
use crate::process::Run;
use crate::project::{PROJECT, Project};
use crate::tasks::new;
use crate::tasks::test::Session;
use crate::workspace::{Workspace, empty_folder, update_file};

/// What cargo can see in a fetched repository. Leaving out the rest spares rebuilds.
const FETCHED: [&str; 5] = ["Cargo.toml", "Cargo.lock", "examples", "rust", "scripts"];
/// These are built anew from git, so they are left unoptimised. All others are built already.
const REBUILT: [&str; 9] = [
    "simworld-cli",
    "simworld-colony",
    "simworld-core",
    "simworld-godot",
    "simworld-host",
    "simworld-random",
    "weather",
    "weather-library",
    "weather-runner",
];
const SCENARIO: &str = "farm.toml";

pub fn run(session: &Session) -> Result<()> {
    let workspace = session.workspace;
    let git = publish(workspace)?;
    let place = tempfile::tempdir()?;
    let game = place.path().join("my game");
    new::run(
        workspace,
        &new::Options {
            folder: game.clone(),
            git: git.clone(),
        },
    )?;
    let build = |package: &str| {
        let mut build = cargo(workspace, &game, "build --release --package");
        // Clippy compiles the example's own crates, which spares a pass of its own.
        build
            .env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver")
            .env("CLIPPY_ARGS", "--deny=warnings");
        build.arg(package);
        build
    };
    build("weather-library").run()?;
    build("weather-runner").run()?;
    let [built, runner] = [&game.join("target/release"), place.path()]
        .map(|folder| folder.join(format!("weather-runner{EXE_SUFFIX}")));
    fs::copy(built, &runner)?;
    check_runner(&runner, &game.join("godot").join(SCENARIO), place.path())?;

    let source = game.join("simulation/src/lib.rs");
    let float = "pub fn half(x: u32) -> u32 { (x as f32 * 0.5) as u32 }";
    fs::write(&source, fs::read_to_string(&source)? + float)?;
    refusal(&mut build("weather-runner"), "`f32` is banned")?;

    let project = Project::import(Engine::find()?, game.join("godot"))?;
    engine_log::run_quietly(project.headless().args(["--quit-after", "10"]))?;
    for file in ["main.gd", "project.godot", "export_presets.cfg"] {
        update_file(
            &workspace.path(OWN_GAME).join(file),
            &project.folder.join(file),
        )?;
    }
    compare_with_runner(&project, SCENARIO, &runner, &game)?;
    check_install(workspace, &git, place.path())
}

/// Commits the work tree as it stands to a repository of its own, and returns the URL. The same
/// files give the same commit, which cargo then has no need to build again.
fn publish(workspace: &Workspace) -> Result<String> {
    let repository = workspace.scratch("published.git");
    empty_folder(&repository)?;
    let git = |arguments: &[&str]| {
        let mut git = Command::new("git");
        git.current_dir(workspace.path(""))
            .env_remove("GIT_INDEX_FILE");
        git.arg("--git-dir").arg(&repository);
        for person in ["AUTHOR", "COMMITTER"] {
            for (field, value) in [
                ("NAME", "xtask"),
                ("EMAIL", ""),
                ("DATE", "2000-01-01T00:00:00Z"),
            ] {
                git.env(format!("GIT_{person}_{field}"), value);
            }
        }
        git.args(arguments).read()
    };
    git(&["init", "--bare"])?;
    git(&[&["--work-tree=.", "add"], &FETCHED[..]].concat())?;
    let commit = git(&[
        "commit-tree",
        "-m",
        "The work tree",
        git(&["write-tree"])?.trim(),
    ])?;
    git(&["update-ref", "HEAD", commit.trim()])?;
    let path = repository.to_string_lossy().replace('\\', "/");
    Ok(format!("file:///{}", path.trim_start_matches('/')))
}

/// Cargo in `folder`, sharing the checkout's built dependencies and not its results.
fn cargo(workspace: &Workspace, folder: &Path, arguments: &str) -> Command {
    let mut cargo = workspace.cargo("");
    cargo
        .current_dir(folder)
        .env("CARGO_TARGET_DIR", folder.join("target"));
    cargo.env(
        "CARGO_BUILD_BUILD_DIR",
        &workspace.metadata.target_directory,
    );
    for package in REBUILT {
        cargo.arg(format!(
            "--config=profile.release.package.{package}.opt-level=0"
        ));
    }
    cargo.args(arguments.split(' '));
    cargo
}

/// The extension's state is saved, hashed, replayed and compared like the rest.
fn check_runner(runner: &Path, scenario: &Path, place: &Path) -> Result<()> {
    let task = |arguments: &str| {
        let mut task = Command::new(runner);
        task.current_dir(place).args(arguments.split(' '));
        task
    };
    last_line(task("run --ticks 10 --save dry.simsave").arg(scenario))?;
    last_line(task("run --ticks 50 --save wet.simsave").arg(scenario))?;
    refusal(
        &mut task("diff dry.simsave wet.simsave"),
        "extension.rain_ticks_left: 0 != 70",
    )?;
    let carried_on = last_line(&mut task("run --ticks 150 wet.simsave"))?;
    let unbroken = last_line(task("run --ticks 200").arg(scenario))?;
    ensure!(
        carried_on == unbroken,
        "saved once, it ends with {carried_on}, not {unbroken}"
    );
    last_line(task("check --ticks 600").arg(scenario)).map(drop)
}

/// The stock runner installs from the URL, agrees with ours, and knows whose files it cannot read.
fn check_install(workspace: &Workspace, git: &str, place: &Path) -> Result<()> {
    let mut install = cargo(
        workspace,
        place,
        "install simworld-cli --locked --root . --git",
    );
    install.arg(git).run()?;
    let installed = place.join("bin/simworld");
    let prison = workspace.path(PROJECT).join(super::prison::PRISON);
    let run = |runner: &Path| {
        last_line(
            Command::new(runner)
                .args(["run", "--ticks", "20"])
                .arg(&prison),
        )
    };
    let (theirs, ours) = (run(&installed)?, run(&build_runner(workspace)?)?);
    ensure!(
        theirs == ours,
        "the installed runner ends with {theirs}, not {ours}"
    );
    let mut foreign = Command::new(installed);
    refusal(foreign.arg("run").arg(place.join("wet.simsave")), "weather").map(drop)
}
