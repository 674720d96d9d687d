//! Judging a run of the engine by its log, since Godot exits with 0 after script errors, panics
//! and leaks.
//!
//! The test runner writes `@test NAME` before each test, `@expect TEXT` for each error that the
//! test means to cause, and `@done` after the last.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::process::Run;

const PROBLEM_PREFIXES: [&str; 5] = [
    "ERROR:",
    "WARNING:",
    "SCRIPT ERROR:",
    "SHADER ERROR:",
    "Leaked instance:",
];

/// A virtual screen has none to offer.
const NO_VSYNC: &str = "WARNING: Could not set V-Sync mode";

/// What has been seen so far.
#[derive(Default)]
struct Log {
    test: Option<String>,
    tests: usize,
    expected: Vec<String>,
    /// Set while the lines that come are the stack trace of an expected error.
    in_expected_error: bool,
    problems: Vec<String>,
}

impl Log {
    /// Takes in a line, and says whether a person should see it.
    fn read(&mut self, line: &str) -> bool {
        if self.in_expected_error && (line.is_empty() || line.starts_with([' ', '\t'])) {
            return false;
        }
        self.in_expected_error = false;
        if let Some(name) = line.strip_prefix("@test ") {
            self.end_test();
            self.test = Some(name.to_owned());
            self.tests += 1;
        } else if line == "@done" {
            self.end_test();
        } else if let Some(text) = line.strip_prefix("@expect ") {
            self.expected.push(text.to_owned());
        } else if !PROBLEM_PREFIXES.iter().any(|start| line.starts_with(start)) {
            return true;
        } else if is_template_noise(line) || line.starts_with(NO_VSYNC) {
            self.in_expected_error = true;
        } else if let Some(index) = self.expected.iter().position(|text| line.contains(text)) {
            self.expected.remove(index);
            self.in_expected_error = true;
        } else {
            self.add_problem(line);
            return true;
        }
        false
    }

    fn end_test(&mut self) {
        for text in std::mem::take(&mut self.expected) {
            self.add_problem(&format!("expected an error with \"{text}\""));
        }
        self.test = None;
    }

    fn add_problem(&mut self, problem: &str) {
        self.problems.push(match &self.test {
            Some(test) => format!("{test}: {problem}"),
            None => problem.to_owned(),
        });
    }

    fn finish(mut self) -> Result<usize> {
        if self.test.is_some() {
            self.add_problem("the engine stopped in this test");
        }
        let problems = self.problems.join("\n  ");
        ensure!(problems.is_empty(), "the log has problems:\n  {problems}");
        Ok(self.tests)
    }
}

/// Debian's release template logs this for each control that leaves a container, in any project.
fn is_template_noise(line: &str) -> bool {
    line.starts_with("ERROR: Attempt to disconnect a nonexistent connection")
        && line.ends_with("_changed', callable: ''.")
}

/// Runs the engine and fails on any error, warning or leak that no test expected. `show` gets the
/// lines that are meant for people. Returns how many tests ran.
pub fn run(command: &mut Command, mut show: impl FnMut(&str)) -> Result<usize> {
    let mut log = Log::default();
    let status = command.env("NO_COLOR", "1").watch(|line| {
        if log.read(line) {
            show(line);
        }
    })?;
    let tests = log.finish()?;
    ensure!(status.success(), "the program failed ({status})");
    Ok(tests)
}

/// Like [`run`], but returns the log, and shows it only if the run fails.
pub fn run_quietly(command: &mut Command) -> Result<String> {
    let mut lines = String::new();
    let outcome = run(command, |line| lines.extend([line, "\n"]));
    outcome.inspect_err(|_| eprint!("{lines}"))?;
    Ok(lines)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judge(text: &str) -> Result<usize, String> {
        let mut log = Log::default();
        for line in text.lines() {
            log.read(line);
        }
        log.finish().map_err(|error| error.to_string())
    }

    #[test]
    fn an_expected_error_passes() {
        let log = "@test a\n@expect no world\nERROR: no world yet\n   at: x\n@test b\n@done";
        assert_eq!(judge(log), Ok(2));
    }

    #[test]
    fn errors_leaks_and_early_exits_fail_and_name_the_test() {
        for (log, problem) in [
            (
                "@test a\nSCRIPT ERROR: oops\n@done",
                "a: SCRIPT ERROR: oops",
            ),
            (
                "@test a\n@expect x\nERROR: x\nERROR: x\n@done",
                "a: ERROR: x",
            ),
            (
                "@test a\n@expect x\n@test b\nERROR: x\n@done",
                "a: expected",
            ),
            ("@done\nWARNING: ObjectDB instances leaked", "leaked"),
            ("@test a", "a: the engine stopped"),
        ] {
            assert!(judge(log).unwrap_err().contains(problem), "{log}");
        }
    }
}
