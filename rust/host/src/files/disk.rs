//! Writing a file so that a kill or a full disk leaves the one before.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use simworld_core::Fault;
use tempfile::NamedTempFile;

use crate::{Error, FileKind, MAX_FILE_BYTES, Simulation};

/// Puts `bytes` at `path` whole or not at all, and makes the folders that are missing.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    Staged::write(path, bytes)
        .and_then(Staged::commit)
        .map_err(unwritable(path))
}

/// A name for the replay of a world that has faulted. The same run always gets the same one.
pub fn fault_replay_name(world: &dyn Simulation) -> String {
    let last = world
        .checkpoints()
        .last()
        .map_or(0, |checkpoint| checkpoint.hash.0);
    format!("fault-{}-{last:016x}.simreplay", world.tick())
}

/// Writes the replay of a world that has faulted, and adds to the fault where it is or why it is not.
pub fn record_fault(world: &dyn Simulation, fault: &Fault, path: &Path) -> Fault {
    let (replay, shown) = (world.capture(FileKind::Replay), path.display());
    match replay.and_then(|replay| replay.write(path)) {
        Ok(()) => Fault::new(format_args!("{fault}\nA replay of it is in {shown}")),
        Err(error) => Fault::new(format_args!("{fault}\nIts replay is lost: {error}")),
    }
}

pub(super) fn unwritable(path: &Path) -> impl Fn(io::Error) -> Error {
    |cause| Error::Unwritable {
        path: path.display().to_string(),
        cause: cause.to_string(),
    }
}

/// A file that is safely on the disk under a passing name. Dropping it removes it.
pub(super) struct Staged {
    file: NamedTempFile,
    target: PathBuf,
}

impl Staged {
    pub fn write(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(io::Error::other(format!(
                "it would be larger than the {limit} MiB that can be read back"
            )));
        }
        // Renaming onto a link would replace the link, and not the file that it leads to.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let before = fs::metadata(&target).ok();
        let folder = target
            .parent()
            .filter(|_| before.as_ref().is_none_or(fs::Metadata::is_file));
        let folder = folder.ok_or_else(|| io::Error::other("it is not an ordinary file"))?;
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new()
            .prefix(".simworld-")
            .make_in(folder, |path| File::create_new(path))?;
        file.as_file_mut().write_all(bytes)?;
        if let Some(before) = before {
            file.as_file().set_permissions(before.permissions())?;
        }
        file.as_file().sync_all()?;
        Ok(Self { file, target })
    }

    pub fn commit(self) -> io::Result<()> {
        self.file.persist(&self.target)?;
        Ok(())
    }
}
