//! The steps of `cargo xtask test` that need a copy of the project of their own.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use fs_err as fs;

use super::test::{Session, run_test_scripts};
use crate::engine::Engine;
use crate::engine_log;
use crate::library::{ADDON, Library};
use crate::process::Run;
use crate::project::Project;
use crate::workspace::{empty_folder, files_under, update_file};

const PRISON: &str = "scenarios/prison-1000.toml";
const OWN_SCENARIO: &str = "levels/own.toml";
/// A scenario whose rules are a file in another folder.
const OWN_FILES: [(&str, &str); 2] = [
    (
        OWN_SCENARIO,
        "size = [9, 1, 9]\nrules = '../own_rules.toml'",
    ),
    ("own_rules.toml", "[terrain.ground]\n[roles.zebra]"),
];
const TOP_BIT_SEED: &str = "18364758544493064720";

/// Runs `tests/with_extension` against a library that has an extension.
pub fn extension(session: &Session) -> Result<()> {
    let folder = copy_project(session, "extension")?;
    let (workspace, addon) = (session.workspace, folder.join(ADDON));
    Library::Editor.build_target(workspace, "--example time_bomb", "time_bomb", &addon)?;
    let project = Project::import(Engine::find()?, folder)?;
    run_test_scripts(
        project.headless(),
        "res://tests/with_extension",
        session.filter,
    )
}

/// The runner, the scene and an export that has been moved must end on the same line.
pub fn export(session: &Session) -> Result<()> {
    let workspace = session.workspace;
    let runner = workspace.build_program("build --release -p simworld-cli", "simworld")?;
    let project = Project::import(Engine::find()?, copy_project(session, "export")?)?;
    fs::create_dir(project.folder.join("levels"))?;
    for (file, text) in OWN_FILES {
        fs::write(project.folder.join(file), text)?;
    }
    let run_prison = |options: &[&str]| {
        let mut run = Command::new(&runner);
        last_line(
            run.current_dir(&project.folder)
                .args(["run", PRISON])
                .args(options),
        )
    };
    run_prison(&["--ticks", "30", "--save", "levels/own.simsave"])?;
    let places = tempfile::tempdir()?;
    let [exported, moved] = ["exported", "moved here"].map(|name| places.path().join(name));
    let program = project.export(workspace, "", &exported)?;
    fs::rename(&exported, &moved)?;
    let program = moved.join(program.strip_prefix(&exported)?);
    let game = |arguments: &[&str]| {
        let mut game = Command::new(&program);
        game.current_dir(places.path()).env("PWD", places.path());
        game.env("XDG_DATA_HOME", places.path());
        game.args(["--headless", "--"]).args(arguments);
        game
    };

    for (scenario, options) in [
        (PRISON, &["--ticks", "1200"][..]),
        (OWN_SCENARIO, &["--ticks", "7", "--seed", TOP_BIT_SEED]),
    ] {
        let mut run = Command::new(&runner);
        run.arg("run").arg(project.folder.join(scenario));
        let expected = last_line(run.args(options))?;
        let resource = format!("res://{scenario}");
        let arguments = [&["--scenario", &resource], options].concat();
        let scene = last_line(project.headless().arg("--").args(&arguments))?;
        let export = last_line(&mut game(&arguments))?;
        println!("{scenario}\n  runner: {expected}\n  scene:  {scene}\n  export: {export}");
        ensure!(scene == expected && export == expected, "they differ");
    }

    let (shipped, own) = ("res://levels/own.simsave", "user://own.simsave");
    last_line(&mut game(&[
        "--load", shipped, "--ticks", "20", "--save", own,
    ]))?;
    let carried_on = last_line(&mut game(&["--load", own, "--ticks", "10"]))?;
    let unbroken = run_prison(&["--ticks", "60"])?;
    ensure!(
        carried_on == unbroken,
        "saved twice, it ends with {carried_on}, not {unbroken}"
    );

    fs::write(places.path().join("bad.toml"), "\nsize = 3")?;
    for (arguments, message) in [
        (["--scenario", "bad.toml"], "bad.toml:2: "),
        (
            ["--scenario", "res://tests/small_rules.toml"],
            "cannot read",
        ),
        (["--ticks", "many"], "--ticks needs a number"),
        (["--tick", "1"], "unknown argument"),
    ] {
        let mut log = String::new();
        let status = game(&arguments).watch(|line| log.extend([line, "\n"]))?;
        let is_refused = status.code() == Some(2) && log.contains(message);
        ensure!(is_refused, "{arguments:?} ended with {status}: {log}");
    }
    Ok(())
}

fn last_line(program: &mut Command) -> Result<String> {
    let log = engine_log::run_quietly(program)?;
    Ok(log.lines().last().context("nothing was printed")?.into())
}

fn copy_project(session: &Session, name: &str) -> Result<PathBuf> {
    let original: &Path = &session.project()?.folder;
    let copy = session.workspace.scratch(name);
    empty_folder(&copy)?;
    for file in files_under(original)? {
        update_file(&original.join(&file), &copy.join(&file))?;
    }
    Ok(copy)
}
