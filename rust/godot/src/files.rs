//! Reading files through the engine, for which `res://` may lie inside a pack.

use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::global::error_string;
use godot::obj::EngineEnum;
use simworld_host::MAX_FILE_BYTES;

/// A [`ReadFile`](simworld_host::ReadFile).
pub fn read_file(path: &str) -> Result<Vec<u8>, String> {
    let cause = || error_string(FileAccess::get_open_error().ord().into());
    let mut file = FileAccess::open(path, ModeFlags::READ).ok_or_else(|| cause().to_lower())?;
    let length = file.get_length().min(MAX_FILE_BYTES + 1);
    Ok(file.get_buffer(length as i64).to_vec())
}
