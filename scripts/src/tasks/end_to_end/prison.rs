//! The prison game, with another library and as an export.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use fs_err as fs;

use super::{build_runner, export_and_move, last_line, refusal};
use crate::engine::Engine;
use crate::engine_log;
use crate::library::{self, ADDON, Platform};
use crate::project::{PREPARED_VARIABLE, Project};
use crate::tasks::test::{Session, run_test_scripts};
use crate::workspace::{empty_folder, files_under, update_file};

pub const PRISON: &str = "scenarios/prison-1000.toml";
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
    let library = library::build_native(session.workspace, "--example time_bomb", "time_bomb")?;
    update_file(&library, &folder.join(ADDON).join(Platform::host()?.file()))?;
    let project = Project::import(Engine::find()?, folder)?;
    run_test_scripts(
        project.headless(),
        "res://tests/with_extension",
        session.filter,
    )
}

/// The runner, the scene and an export that has been moved must end on the same line.
pub fn export(session: &Session) -> Result<()> {
    let runner = build_runner(session.workspace)?;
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
    let program = export_and_move(&project, places.path())?;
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
        let status = refusal(&mut game(&arguments), message)?;
        ensure!(
            status.code() == Some(2),
            "{arguments:?} ended with {status}"
        );
    }
    Ok(())
}

/// The editor's own Export brings the library up to date, and fails if it cannot.
pub fn editor_export(session: &Session) -> Result<()> {
    let (project, place) = (session.project()?, tempfile::tempdir()?);
    let library = project.folder.join(ADDON).join(Platform::host()?.file());
    let current = fs::read(&library)?;
    let export = || -> Result<Command> {
        let (mut editor, _) = project.export_command("", place.path())?;
        editor.env_remove(PREPARED_VARIABLE);
        Ok(editor)
    };
    refusal(
        export()?.env("RUSTC", "no-such-compiler"),
        "no-such-compiler",
    )?;

    // A Mac signs what it exports, and loads no library that has been altered.
    if cfg!(target_os = "macos") {
        return engine_log::run_quietly(&mut export()?).map(drop);
    }
    let stale = place.path().join("stale");
    fs::write(&stale, [&current[..], b"stale"].concat())?;
    update_file(&stale, &library)?;
    engine_log::run_quietly(&mut export()?)?;
    let shipped = place.path().join(library.file_name().unwrap_or_default());
    ensure!(
        fs::read(shipped)? == current,
        "a stale library was exported"
    );
    Ok(())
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
