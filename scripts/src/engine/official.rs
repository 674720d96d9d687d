//! Godot from its official releases.

use std::env::consts::OS;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};
use fs_err as fs;

use crate::library::architecture;
use crate::process::Run;
use crate::workspace::cached;

const VERSION: &str = "4.6.3";
const RELEASES: &str = "https://github.com/godotengine/godot/releases/download";

/// The editor's path.
pub fn fetch() -> Result<PathBuf> {
    let stem = format!("Godot_v{VERSION}-stable");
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
    let folder = cached(&format!("godot-{VERSION}"), |folder| {
        download(&format!("{archive}.zip"), folder)?;
        Ok(fs::write(folder.join("_sc_"), "")?)
    })?;
    Ok(folder.join(program))
}

/// Puts the export templates beside the fetched editor. They are over a gigabyte, so they wait
/// until the first export.
pub fn fetch_templates() -> Result<()> {
    cached(&format!("godot-{VERSION}-templates"), |folder| {
        download("export_templates.tpz", folder)?;
        let templates =
            folder.with_file_name(format!("godot-{VERSION}/editor_data/export_templates"));
        fs::create_dir_all(&templates)?;
        let installed = templates.join(format!("{VERSION}.stable"));
        Ok(fs::rename(folder.join("templates"), installed)?)
    })?;
    Ok(())
}

/// Unpacks the release's file whose name ends so.
fn download(ending: &str, folder: &Path) -> Result<()> {
    let url = format!("{RELEASES}/{VERSION}-stable/Godot_v{VERSION}-stable_{ending}");
    let archive = folder.join("download.zip");
    Command::new("curl")
        .args(["--fail", "--location", "--progress-bar", &url, "--output"])
        .arg(&archive)
        .run()?;
    zip::ZipArchive::new(fs::File::open(&archive)?)?.extract(folder)?;
    Ok(fs::remove_file(archive)?)
}
