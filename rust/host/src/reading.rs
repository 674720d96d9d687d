//! Whole files, as a front end hands them over.

use std::io::Read;

use crate::Error;

/// The largest file of any kind.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// How a front end reads a whole file. The error is the cause, without the path. It need not read
/// more than one byte past [`MAX_FILE_BYTES`].
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

/// Lets a [`ReadFile`] refuse a file that is too large without reading it.
pub fn check_file_length(bytes: u64) -> Result<(), String> {
    if bytes > MAX_FILE_BYTES {
        return Err(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20));
    }
    Ok(())
}

/// A [`ReadFile`] for ordinary files.
pub fn read_from_disk(path: &str) -> Result<Vec<u8>, String> {
    check_file_length(std::fs::metadata(path).map_or(0, |file| file.len()))?;
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| error.to_string())
}

/// Reads a file that is within the limit.
pub fn read_whole(path: &str, read: ReadFile<'_>) -> Result<Vec<u8>, Error> {
    read(path)
        .and_then(|bytes| check_file_length(bytes.len() as u64).map(|()| bytes))
        .map_err(|cause| Error::Unreadable {
            path: path.into(),
            cause,
        })
}
