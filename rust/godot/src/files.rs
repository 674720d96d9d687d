//! Files as the engine names them. They are read through the engine, for which `res://` may lie inside a pack.

use std::path::PathBuf;

use godot::classes::file_access::ModeFlags;
use godot::classes::{Engine, FileAccess, Os};
use godot::global::error_string;
use godot::prelude::*;
use simworld_host::{Error, check_file_length};

/// A [`ReadFile`](simworld_host::ReadFile).
pub fn read_file(path: &str) -> Result<Vec<u8>, String> {
    let cause = || error_string(FileAccess::get_open_error().ord().into());
    let mut file = FileAccess::open(path, ModeFlags::READ).ok_or_else(|| cause().to_lower())?;
    let length = file.get_length();
    check_file_length(length)?;
    Ok(file.get_buffer(length as i64).to_vec())
}

/// Where a path that the engine understands lies on the disk. The engine has no way to write a
/// file that is safe from a kill, and none from another thread.
pub fn writable_path(path: &str) -> Result<PathBuf, Error> {
    let cause = if path.is_empty() {
        "no path is given"
    } else if path.starts_with("res://") && !Os::singleton().has_feature("editor") {
        "res:// is read-only in an exported game; use user://"
    } else if let Some(mut settings) = Engine::singleton().get_singleton("ProjectSettings") {
        // By name, because the class is not among the few that the library binds.
        return Ok(settings
            .call("globalize_path", vslice![path])
            .to_string()
            .into());
    } else {
        "the engine is not running"
    };
    Err(Error::Unwritable {
        path: path.into(),
        cause: cause.into(),
    })
}
