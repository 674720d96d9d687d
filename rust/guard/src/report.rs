//! What a check found.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::bans::{Ban, DEPENDENCIES, HIDDEN_SOURCE};

/// One use of something banned.
#[derive(Debug, PartialEq, Eq)]
pub struct Violation {
    /// The file that shows it.
    pub file: PathBuf,
    /// The line, counted from 1.
    pub line: usize,
    /// What was found, as a noun phrase.
    pub found: String,
    /// The ban that it breaks.
    pub ban: &'static Ban,
}

impl fmt::Display for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Ban {
            name, why, instead, ..
        } = self.ban;
        let (file, line, found) = (self.file.display(), self.line, &self.found);
        write!(
            formatter,
            "{file}:{line}: {found} is banned ({name}): {why}. {instead}."
        )
    }
}

/// Lines on which the source lifts one ban, with a reason.
#[derive(Debug)]
pub struct Exception {
    /// The file that holds it.
    pub file: PathBuf,
    /// The lines of the item or statement that it stands on.
    pub lines: RangeInclusive<usize>,
    /// The ban that it lifts.
    pub ban: &'static Ban,
}

/// The result of checking one package.
#[derive(Debug, Default)]
pub struct Report {
    /// What is wrong, by file and line.
    pub violations: Vec<Violation>,
    /// The exceptions in the source.
    pub exceptions: Vec<Exception>,
    /// Every file that the result depends on.
    pub files: Vec<PathBuf>,
}

impl Report {
    pub(crate) fn add(&mut self, file: &Path, line: usize, found: String, ban: &'static Ban) {
        let file = file.to_owned();
        self.violations.push(Violation {
            file,
            line,
            found,
            ban,
        });
    }

    /// Reads a file that the result depends on. One that cannot be read is a violation.
    pub(crate) fn read(&mut self, file: &Path) -> Option<String> {
        self.files.push(file.to_owned());
        std::fs::read_to_string(file)
            .map_err(|error| self.add_unreadable(file, 1, &error))
            .ok()
    }

    pub(crate) fn add_unreadable(&mut self, file: &Path, line: usize, error: &dyn fmt::Display) {
        self.add(
            file,
            line,
            format!("an unreadable file ({error})"),
            &HIDDEN_SOURCE,
        );
    }

    /// Sorts the violations, and keeps one for each line and ban.
    pub(crate) fn tidy(&mut self) {
        // Several crates can come in through one line of the manifest, and each needs its review.
        let key = |violation: &Violation| {
            let Violation {
                file,
                line,
                found,
                ban,
            } = violation;
            (
                file.clone(),
                *line,
                ban.name,
                (*ban == &DEPENDENCIES).then(|| found.clone()),
            )
        };
        self.violations.sort_by_cached_key(key);
        self.violations.dedup_by_key(|violation| key(violation));
    }

    /// How to make an exception for the first violation that an attribute could lift.
    pub(crate) fn exception_advice(&self) -> Option<String> {
        let in_source = |violation: &&Violation| violation.file.extension() == Some("rs".as_ref());
        let name = self.violations.iter().find(in_source)?.ban.name;
        Some(format!(
            "If a use cannot change an outcome, put \
             `#[allow(clippy::disallowed_types, reason = \"{name}: <why it is safe>\")]` \
             on its item or statement."
        ))
    }
}
