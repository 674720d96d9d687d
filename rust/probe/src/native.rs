//! The outside world on an operating system.

use std::ffi::{CStr, c_char};

pub use simworld_host::read_from_disk as read;

unsafe extern "C" {
    /// The first field of the result is the decimal point. `libc` lacks this on Windows.
    fn localeconv() -> *const *const c_char;
}

/// Adopts the environment's locale, as a game's process may, and returns one half as it writes it.
pub fn start() -> String {
    // SAFETY: no other thread exists yet, and `localeconv` always has a decimal point.
    let point = unsafe {
        libc::setlocale(libc::LC_ALL, c"".as_ptr());
        CStr::from_ptr(*localeconv())
    };
    format!("0{}5", point.to_string_lossy())
}

pub fn arguments() -> Vec<String> {
    std::env::args().skip(1).collect()
}

pub fn print(line: &str) {
    println!("{line}");
}

pub fn print_error(line: &str) {
    eprintln!("{line}");
}
