//! The outside world under Node, which `run.mjs` supplies.

#[link(wasm_import_module = "node")]
unsafe extern "C" {
    /// Each question returns the length of its reply.
    safe fn ask_arguments() -> usize;
    safe fn ask_file(path: *const u8, length: usize) -> usize;
    fn copy_reply(start: *mut u8);
    safe fn write_line(is_error: bool, start: *const u8, length: usize);
}

/// Returns one half as this platform writes it. WebAssembly has no locales.
pub fn start() -> String {
    std::panic::set_hook(Box::new(|panic| print_error(&panic.to_string())));
    "0.5".to_owned()
}

pub fn arguments() -> Vec<String> {
    let words = String::from_utf8(reply(ask_arguments())).expect("Node writes UTF-8");
    words.split('\0').map(str::to_owned).collect()
}

/// Node itself ends the run, and names the file, if it cannot be read.
pub fn read(path: &str) -> Result<Vec<u8>, String> {
    Ok(reply(ask_file(path.as_ptr(), path.len())))
}

pub fn print(line: &str) {
    write_line(false, line.as_ptr(), line.len());
}

pub fn print_error(line: &str) {
    write_line(true, line.as_ptr(), line.len());
}

fn reply(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: `length` is that of the reply to the last question.
    unsafe { copy_reply(bytes.as_mut_ptr()) };
    bytes
}
