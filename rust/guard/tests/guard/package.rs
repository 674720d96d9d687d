//! Small packages in temporary folders.

use std::fs;

use simworld_guard::{Report, inspect};

pub const MANIFEST: &str = "[package]\nname = \"game\"\n";
/// One line, so that the code after it starts on line 2.
pub const HEADER: &str = "#![no_std] #![forbid(unsafe_code)] extern crate alloc;\n";

/// Checks a package made of `files`, and of a manifest and a library unless they replace those.
pub fn report(files: &[(&str, &str)]) -> Report {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in [("Cargo.toml", MANIFEST), ("src/lib.rs", HEADER)]
        .iter()
        .chain(files)
    {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut report = inspect(folder.path());
    for violation in &mut report.violations {
        violation.file = violation.file.strip_prefix(folder.path()).unwrap().into();
    }
    report
}

/// Each violation as `file:line ban`.
pub fn findings(files: &[(&str, &str)]) -> Vec<String> {
    let violations = report(files).violations.into_iter();
    violations
        .map(|found| {
            format!("{}:{} {}", found.file.display(), found.line, found.ban.name).replace('\\', "/")
        })
        .collect()
}

pub fn library(code: &str) -> String {
    format!("{HEADER}{code}")
}

/// Asserts that the last line of each piece of code breaks `ban`, and that the message helps.
#[track_caller]
pub fn assert_banned(ban: &str, pieces: &[&str]) {
    for code in pieces {
        let violations = report(&[("src/lib.rs", &library(code))]).violations;
        let line = 1 + code.lines().count();
        let found = violations
            .iter()
            .find(|found| found.ban.name == ban && found.line == line);
        let found = found.unwrap_or_else(|| panic!("{code}\ngave {violations:#?}"));
        let message = found.to_string();
        for part in [
            &format!("lib.rs:{line}: "),
            found.ban.why,
            found.ban.instead,
        ] {
            assert!(message.contains(part), "{message}");
        }
    }
}

#[track_caller]
pub fn assert_fine(pieces: &[&str]) {
    for code in pieces {
        assert_eq!(
            findings(&[("src/lib.rs", &library(code))]),
            [""; 0],
            "{code}"
        );
    }
}
