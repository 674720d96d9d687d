//! The build-time determinism check.
//!
//! A crate opts in with `simworld-guard` under `[build-dependencies]` and this `build.rs`:
//!
//! ```no_run
//! # #[allow(clippy::needless_doctest_main)]
//! fn main() {
//!     simworld_guard::check();
//! }
//! ```
//!
//! From then on `cargo build` fails on anything in the crate's library that could give two
//! machines different results. Each error has the file, the line, the reason and what to use
//! instead. An exception is local, names its ban and gives a reason:
//!
//! ```
//! #[allow(clippy::disallowed_types, reason = "floats: only drawing reads it")]
//! fn metres(millimetres: i32) -> f32 {
//!     millimetres as f32 / 1000.0
//! }
//! ```

mod allow_list;
mod bans;
mod clippy;
mod conditions;
mod dependencies;
mod document;
mod names;
mod outline;
mod overflow;
mod report;
mod source;
mod tokens;

use std::env;
use std::path::Path;

pub use bans::{BANS, Ban, FLOATS, MUTABLE_STATICS, OUTSIDE_CALLS};
pub use clippy::{CLIPPY_LINTS, clippy_config};
pub use report::{Exception, Report, Violation};

use document::Document;

/// Fails the build of the calling build script's crate if it breaks a ban.
///
/// # Panics
///
/// If Cargo did not start this process.
// Inlined so that the overflow probe is compiled with the guarded package's profile, not ours.
#[inline(always)]
pub fn check() {
    run_build_script(overflow::probe);
}

fn run_build_script(overflow_probe: fn()) {
    let folder = env::var_os("CARGO_MANIFEST_DIR").expect("call this from a build script");
    let report = inspect(Path::new(&folder));
    for file in &report.files {
        println!("cargo::rerun-if-changed={}", file.display());
    }
    for violation in &report.violations {
        println!("cargo::error={}", violation.to_string().replace('\n', " "));
    }
    if let Some(advice) = report.exception_advice() {
        println!("cargo::error={advice}");
    }
    if let Err(message) = overflow::require_checks(overflow_probe) {
        println!("cargo::error={message}");
    }
}

/// Checks the library source and the dependencies of the package in `folder`.
pub fn inspect(folder: &Path) -> Report {
    let mut report = Report::default();
    if let Some(manifest) = Document::read(&folder.join("Cargo.toml"), &mut report) {
        let root = manifest.text(&["lib", "path"]).unwrap_or("src/lib.rs");
        source::check(&folder.join(root), &mut report);
        dependencies::check(&manifest, &mut report);
    }
    report.tidy();
    report
}
