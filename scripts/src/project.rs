//! Making `godot-project/` ready to run and to export.

use std::env::consts::OS;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use fs_err as fs;

use crate::engine::Engine;
use crate::engine_log;
use crate::library::{self, ADDON, Platform};
use crate::workspace::{Workspace, empty_folder, files_under, update_file};

/// The Godot project, relative to the checkout.
pub const PROJECT: &str = "godot-project";

/// Tells the project's editor plugin that the task that started the editor has built everything.
pub const PREPARED_VARIABLE: &str = "SIMWORLD_PREPARED";

/// An imported project with a current addon, and the engine that runs it.
pub struct Project {
    pub engine: Engine,
    pub folder: PathBuf,
}

impl Project {
    /// Builds the library, copies the addon in and imports the project.
    pub fn open(workspace: &Workspace) -> Result<Self> {
        let engine = Engine::find()?;
        prepare(workspace)?;
        Self::import(engine, workspace.path(PROJECT))
    }

    /// Imports the project in `folder`, which has the addon.
    pub fn import(engine: Engine, folder: PathBuf) -> Result<Self> {
        let project = Self { engine, folder };
        engine_log::run_quietly(project.headless().arg("--import"))?;
        Ok(project)
    }

    /// The engine on this project, with no window.
    pub fn headless(&self) -> Command {
        let mut command = self.engine.headless(&self.folder);
        command.env(PREPARED_VARIABLE, "1");
        command
    }

    /// Exports a release build for this machine into `folder`, and returns the program. Presets
    /// are named by platform and then `preset_suffix`.
    pub fn export(&self, preset_suffix: &str, folder: &Path) -> Result<PathBuf> {
        let (mut editor, program) = self.export_command(preset_suffix, folder)?;
        engine_log::run_quietly(&mut editor)?;
        Ok(program)
    }

    /// The command that [`Project::export`] runs, and the program that it will make.
    pub fn export_command(&self, preset_suffix: &str, folder: &Path) -> Result<(Command, PathBuf)> {
        let (platform, file, program) = match OS {
            "windows" => ("Windows", "SimWorld.exe", "SimWorld.console.exe"),
            "macos" => (
                "macOS",
                "SimWorld.app",
                "SimWorld.app/Contents/MacOS/SimWorld",
            ),
            _ => ("Linux", "SimWorld.x86_64", "SimWorld.x86_64"),
        };
        self.engine.ensure_templates()?;
        empty_folder(folder)?;
        let mut editor = self.headless();
        editor.args(["--export-release", &format!("{platform}{preset_suffix}")]);
        editor.arg(folder.join(file));
        Ok((editor, folder.join(program)))
    }
}

/// Builds this machine's library and copies the addon into the project.
pub fn prepare(workspace: &Workspace) -> Result<()> {
    library::build(workspace, Platform::host()?)?;
    copy_addon(&workspace.path(ADDON), &workspace.path(PROJECT))
}

/// Makes the project's addon the same as `addon`. A link would not survive git on Windows.
pub fn copy_addon(addon: &Path, project: &Path) -> Result<()> {
    let copy = project.join(ADDON);
    for file in files_under(addon)? {
        let (original, copied) = (addon.join(&file), copy.join(&file));
        ensure!(
            is_sidecar(&file) || file.starts_with("bin") || !is_edited(&copied, &original)?,
            "{} is a copy, and has been edited. Move it to {}, or delete it.",
            copied.display(),
            original.display()
        );
        update_file(&original, &copied)?;
    }
    for file in files_under(&copy)? {
        let original = addon.join(&file);
        // On Windows the editor runs from a copy of the library, named so.
        let is_loaded = file.to_string_lossy().contains('~');
        if original.exists() || is_loaded {
            continue;
        }
        if is_sidecar(&file) && original.with_extension("").exists() {
            // They belong in version control.
            update_file(&copy.join(&file), &original)?;
        } else {
            fs::remove_file(copy.join(&file))?;
        }
    }
    list_extension(project, &format!("{ADDON}/simworld.gdextension"))
}

/// Without this a run has no `SimWorld`, and the first headless import crashes as it exits.
pub fn list_extension(project: &Path, manifest: &str) -> Result<()> {
    let list = project.join(".godot/extension_list.cfg");
    let entry = format!("res://{manifest}\n");
    let listed = fs::read_to_string(&list).unwrap_or_default();
    if !listed.contains(&entry) {
        fs::create_dir_all(project.join(".godot"))?;
        fs::write(list, listed + &entry)?;
    }
    Ok(())
}

/// Godot writes these beside the files that it imports.
fn is_sidecar(file: &Path) -> bool {
    file.extension()
        .is_some_and(|end| end == "uid" || end == "import")
}

fn is_edited(copy: &Path, original: &Path) -> Result<bool> {
    let modified = |file| fs::metadata(file)?.modified();
    Ok(copy.exists()
        && modified(copy)? > modified(original)?
        && fs::read(copy)? != fs::read(original)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_copy_follows_the_addon_and_new_ids_go_back_to_it() -> Result<()> {
        let [addon, project] = [tempfile::tempdir()?, tempfile::tempdir()?];
        let copy = project.path().join(ADDON);
        fs::create_dir_all(&copy)?;
        for file in ["view.gd", "view.gd.uid", "gone.gd", "gone.gd.uid"] {
            fs::write(copy.join(file), "old")?;
        }
        fs::write(addon.path().join("view.gd"), "new")?;

        copy_addon(addon.path(), project.path())?;

        let expected = ["view.gd", "view.gd.uid"].map(PathBuf::from);
        assert_eq!(files_under(&copy)?, expected);
        assert_eq!(files_under(addon.path())?, expected);
        assert_eq!(fs::read_to_string(copy.join("view.gd"))?, "new");
        Ok(())
    }

    #[test]
    fn an_edit_to_the_copy_is_not_overwritten() -> Result<()> {
        let [addon, project] = [tempfile::tempdir()?, tempfile::tempdir()?];
        let copy = project.path().join(ADDON).join("view.gd");
        std::fs::File::create(addon.path().join("view.gd"))?.set_modified(std::time::UNIX_EPOCH)?;
        copy_addon(addon.path(), project.path())?;
        fs::write(&copy, "edited")?;

        let error = copy_addon(addon.path(), project.path()).unwrap_err();

        assert!(error.to_string().contains("has been edited"));
        assert_eq!(fs::read_to_string(copy)?, "edited");
        Ok(())
    }
}
