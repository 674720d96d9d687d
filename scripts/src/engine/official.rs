//! Godot from its official releases.

use std::env::consts::OS;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Result, bail};
use fs_err as fs;

use crate::library::architecture;
use crate::process::Run;
use crate::workspace::cached;

static VERSION: LazyLock<String> =
    LazyLock::new(|| std::env::var(VERSION_VARIABLE).unwrap_or("4.6.3".into()));
/// Asks for an official release, such as 4.4.1, in place of the engine that would be found.
pub const VERSION_VARIABLE: &str = "GODOT_VERSION";
const RELEASES: &str = "https://github.com/godotengine/godot/releases/download";

/// The editor's path.
pub fn fetch() -> Result<PathBuf> {
    let version = &*VERSION;
    let stem = format!("Godot_v{version}-stable");
    let (archive, program) = match (OS, architecture()) {
        ("linux", cpu) => (format!("linux.{cpu}"), format!("{stem}_linux.{cpu}")),
        ("macos", _) => (
            "macos.universal".into(),
            "Godot.app/Contents/MacOS/Godot".into(),
        ),
        // Only the console program passes its output on.
        ("windows", "x86_64") => ("win64.exe".into(), format!("{stem}_win64_console.exe")),
        ("windows", cpu) => (
            format!("windows_{cpu}.exe"),
            format!("{stem}_windows_{cpu}_console.exe"),
        ),
        _ => bail!("Godot has no release for {OS}; set GODOT to a build of your own"),
    };
    let folder = cached(&format!("godot-{version}"), |folder| {
        download(&format!("{archive}.zip"), folder)?;
        Ok(fs::write(folder.join("_sc_"), "")?)
    })?;
    Ok(folder.join(program))
}

/// Puts the export templates beside the fetched editor. They are over a gigabyte, so they wait
/// until the first export.
pub fn fetch_templates() -> Result<()> {
    let version = &*VERSION;
    cached(&format!("godot-{version}-templates"), |folder| {
        download("export_templates.tpz", folder)?;
        let templates =
            folder.with_file_name(format!("godot-{version}/editor_data/export_templates"));
        fs::create_dir_all(&templates)?;
        let installed = templates.join(format!("{version}.stable"));
        Ok(fs::rename(folder.join("templates"), installed)?)
    })?;
    Ok(())
}

/// Unpacks the release's file whose name ends so.
fn download(ending: &str, folder: &Path) -> Result<()> {
    let version = &*VERSION;
    let url = format!("{RELEASES}/{version}-stable/Godot_v{version}-stable_{ending}");
    let archive = folder.join("download.zip");
    Command::new("curl")
        .args(["--fail", "--location", "--progress-bar", &url, "--output"])
        .arg(&archive)
        .run()?;
    zip::ZipArchive::new(fs::File::open(&archive)?)?.extract(folder)?;
    Ok(fs::remove_file(archive)?)
}
