//! The route without Rust: unzip the package into a new project, run it, and export it.

use std::path::Path;

use anyhow::{Result, ensure};
use fs_err as fs;

use super::{OWN_GAME, build_runner, compare_with_runner, log_of};
use crate::engine::Engine;
use crate::engine_log;
use crate::library::{self, ADDON, Platform};
use crate::package::{self, NOTICES};
use crate::project::{PROJECT, Project};
use crate::tasks::test::Session;
use crate::workspace::{Workspace, copy_sources, files_under};

pub fn run(session: &Session) -> Result<()> {
    let workspace = session.workspace;
    let place = tempfile::tempdir()?;
    let zip = match session.package {
        Some(zip) => zip.to_owned(),
        None => {
            let (zip, host) = (place.path().join("addon.zip"), Platform::host()?);
            library::build(workspace, host)?;
            package::write(
                workspace,
                &[(host, workspace.path(ADDON).join(host.file()))],
                &zip,
            )?;
            zip
        }
    };
    let folder = place.path().join("my game");
    zip::ZipArchive::new(fs::File::open(zip)?)?.extract(&folder)?;
    check_contents(&folder)?;

    copy_sources(&workspace.path(OWN_GAME), &folder)?;
    let engine = Engine::find()?;
    // The editor finds the library by itself. A headless one then crashes as it exits, whatever
    // the extension (godotengine/godot#111048), so only the runs that follow are judged.
    log_of(engine.headless(&folder).arg("--import"))?;
    let project = Project::import(engine, folder)?;
    load_every_script(workspace, &project)?;
    let runner = build_runner(workspace)?;
    check_stray_files(&project, place.path())?;
    compare_with_runner(&project, "levels/oasis.toml", &runner, &project.folder)
}

fn check_contents(unzipped: &Path) -> Result<()> {
    for file in files_under(unzipped)? {
        ensure!(
            file.starts_with(ADDON),
            "{} lies outside the addon",
            file.display()
        );
    }
    for (file, text) in [
        ("LICENSE", "MIT License"),
        (
            NOTICES,
            "| MPL-2.0 | <https://github.com/godot-rust/gdext> |",
        ),
        (NOTICES, "Permission is hereby granted"),
    ] {
        let contents = fs::read_to_string(unzipped.join(ADDON).join(file))?;
        ensure!(contents.contains(text), "{file} lacks \"{text}\"");
    }
    Ok(())
}

/// The addon must not lean on anything in our own project.
fn load_every_script(workspace: &Workspace, project: &Project) -> Result<()> {
    let script = workspace.path(PROJECT).join("harness/check_scripts.gd");
    engine_log::run_quietly(project.headless().arg("--script").arg(script)).map(drop)
}

/// A file that is neither rules nor a scenario stays out of an export, which says so.
fn check_stray_files(project: &Project, place: &Path) -> Result<()> {
    let (stray, pack) = (project.folder.join("keys.toml"), place.join("pack.zip"));
    fs::write(&stray, "password = 'secret'")?;
    let mut editor = project.headless();
    editor.args(["--export-pack", "Linux"]).arg(&pack);
    let (_, log) = log_of(&mut editor)?;
    ensure!(
        log.contains("res://keys.toml is left out"),
        "no warning in:\n{log}"
    );
    let pack = zip::ZipArchive::new(fs::File::open(pack)?)?;
    let holds = |name| pack.index_for_name(name).is_some();
    ensure!(
        holds("levels/oasis.toml") && !holds("keys.toml"),
        "the wrong files were exported"
    );
    Ok(fs::remove_file(stray)?)
}
