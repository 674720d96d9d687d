//! The addon as a zip, laid out as the Asset Library expects: it unpacks to `addons/simworld/`.

mod notices;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fs_err as fs;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::library::{ADDON, Platform};
use crate::workspace::{Workspace, files_under};

pub const NOTICES: &str = "THIRD_PARTY_NOTICES.md";

/// Writes the checkout's addon, with these libraries and no others, to `destination`.
pub fn write(
    workspace: &Workspace,
    libraries: &[(Platform, PathBuf)],
    destination: &Path,
) -> Result<()> {
    let folder = destination.parent().context("the zip has no folder")?;
    fs::create_dir_all(folder)?;
    let partial = destination.with_added_extension("partial");
    let mut zip = ZipWriter::new(fs::File::create(&partial)?);
    let mut add = |name: &Path, contents: &[u8]| -> Result<()> {
        zip.start_file_from_path(Path::new(ADDON).join(name), SimpleFileOptions::default())?;
        Ok(zip.write_all(contents)?)
    };
    for (source, place) in [(ADDON, ""), ("docs", "docs")] {
        let source = workspace.path(source);
        for file in files_under(&source)? {
            if !file.starts_with("bin") {
                add(
                    &Path::new(place).join(&file),
                    &fs::read(source.join(&file))?,
                )?;
            }
        }
    }
    // Keeps the manual's pictures out of the user's project and game.
    add("docs/.gdignore".as_ref(), b"")?;
    for (platform, library) in libraries {
        add(platform.file().as_ref(), &fs::read(library)?)?;
    }
    let platforms: Vec<_> = libraries.iter().map(|(platform, _)| *platform).collect();
    add(
        NOTICES.as_ref(),
        notices::text(workspace, &platforms)?.as_bytes(),
    )?;
    zip.finish()?;
    Ok(fs::rename(partial, destination)?)
}
