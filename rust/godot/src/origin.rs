//! The files that rules came from, and whether any has been saved since.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use simworld_host::colony::Rules;
use simworld_host::{Error, load_rules, load_scenario_rules};

use crate::files::{read_file, writable_path};

/// A file's time and length, unless it is missing. The engine's own times are whole seconds.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Default)]
pub struct Origin {
    /// The scenario, or nothing.
    pub scenario: String,
    /// The rules, unless the scenario names its own.
    pub rules: String,
    stamps: RefCell<Vec<(PathBuf, Stamp)>>,
}

impl Origin {
    pub fn new(scenario: impl ToString, rules: impl ToString) -> Self {
        Self {
            scenario: scenario.to_string(),
            rules: rules.to_string(),
            stamps: RefCell::default(),
        }
    }

    /// A [`ReadFile`](simworld_host::ReadFile) that remembers the file, even if it cannot be read.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        if let Ok(file) = writable_path(path) {
            let stamp = stamp(&file);
            self.stamps.borrow_mut().push((file, stamp));
        }
        read_file(path)
    }

    pub fn has_changed(&self) -> bool {
        let stamps = self.stamps.borrow();
        stamps.iter().any(|(file, then)| stamp(file) != *then)
    }

    /// The rules as the files have them now.
    pub fn load_rules(&self) -> Result<Rules, Error> {
        self.stamps.take();
        let read = &|path: &str| self.read(path);
        match &*self.scenario {
            "" => load_rules(&self.rules, read),
            scenario => load_scenario_rules(scenario, &self.rules, read),
        }
    }
}

fn stamp(file: &Path) -> Stamp {
    let metadata = std::fs::metadata(file).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
