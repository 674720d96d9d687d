//! Saving on another thread, into a rotating set of files.

use std::fs;
use std::io::{self, ErrorKind};
use std::num::NonZeroU8;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use super::Capture;
use super::disk::{Staged, unwritable};
use crate::Error;

/// Writes one autosave at a time. Dropping it waits for that one.
#[derive(Default)]
pub struct Autosaver {
    writing: Option<JoinHandle<Result<(), Error>>>,
}

impl Autosaver {
    /// Whether a save has been begun, and its outcome not yet taken.
    pub fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    /// Starts to write `path`. The file that is there becomes `NAME.2.EXTENSION`, and so on, until
    /// there are `count`. Waits for the save before, whose outcome is lost unless it was taken.
    pub fn begin(
        &mut self,
        capture: Capture,
        path: PathBuf,
        count: NonZeroU8,
    ) -> Result<(), Error> {
        self.wait();
        let failed = unwritable(&path);
        let target = path.clone();
        let write =
            move || rotate_in(&target, &capture.into_bytes()?, count).map_err(unwritable(&target));
        let thread = thread::Builder::new().name("SimWorld autosave".into());
        self.writing = Some(thread.spawn(write).map_err(failed)?);
        Ok(())
    }

    /// The outcome of the save, once it has one.
    pub fn poll(&mut self) -> Option<Result<(), Error>> {
        self.writing.as_ref()?.is_finished().then(|| self.wait())?
    }

    /// The outcome of the save, if one has been begun.
    pub fn wait(&mut self) -> Option<Result<(), Error>> {
        let panic = |_| Err(simworld_core::Fault::new("a panic stopped the autosave").into());
        Some(self.writing.take()?.join().unwrap_or_else(panic))
    }
}

impl Drop for Autosaver {
    fn drop(&mut self) {
        self.wait();
    }
}

/// The autosaves that there are for `path`, newest first.
pub fn autosaves(path: &Path) -> Vec<PathBuf> {
    let all = (1..=u8::MAX).map(|age| aged(path, age));
    all.filter(|path| path.is_file()).collect()
}

fn aged(path: &Path, age: u8) -> PathBuf {
    match path.extension() {
        _ if age == 1 => path.into(),
        Some(extension) => path
            .with_extension(age.to_string())
            .with_added_extension(extension),
        None => path.with_added_extension(age.to_string()),
    }
}

/// Nothing moves until the new file is on the disk.
fn rotate_in(path: &Path, bytes: &[u8], count: NonZeroU8) -> io::Result<()> {
    let staged = Staged::write(path, bytes)?;
    for age in (1..count.get()).rev() {
        match fs::rename(aged(path, age), aged(path, age + 1)) {
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => {}
        }
    }
    staged.commit()
}
