//! Follows imports, so that a banned item is known under any name.
//!
//! Paths are strings such as `core::hash::Hash`, and the crate's own start with `crate`. An import
//! inside a function counts for its whole module, so one name may have several meanings.

use std::collections::{HashMap, HashSet};

use crate::bans::{Usage, ban_on, is_below};

/// What each module of a crate defines and imports.
#[derive(Default)]
pub(crate) struct Names {
    definitions: HashSet<String>,
    functions: HashSet<String>,
    /// From the path that an import creates, or `module::*`, to the paths as written.
    imports: HashMap<String, Vec<String>>,
    /// The renames of `extern crate`, which every module sees.
    crates: HashMap<String, String>,
    meanings: HashMap<String, Vec<String>>,
}

impl Names {
    pub(crate) fn define(&mut self, module: &str, name: &str) {
        self.definitions.insert(format!("{module}::{name}"));
    }

    pub(crate) fn define_function(&mut self, module: &str, name: &str) {
        self.functions.insert(format!("{module}::{name}"));
    }

    pub(crate) fn import(&mut self, module: &str, name: &str, path: String) {
        self.imports
            .entry(format!("{module}::{name}"))
            .or_default()
            .push(path);
    }

    pub(crate) fn rename_crate(&mut self, name: String, original: String) {
        let original = if original == "self" {
            "crate".to_owned()
        } else {
            original
        };
        self.crates.insert(name, original);
    }

    /// Whether `path`, as written in `module`, is one of the crate's own free functions.
    pub(crate) fn is_function(&mut self, module: &str, path: &str) -> bool {
        let mut meanings = self.resolve(module, path);
        meanings.push(format!("{module}::{path}"));
        meanings
            .iter()
            .any(|meaning| self.functions.contains(meaning))
    }

    /// Every absolute path that `path` may mean when written in `module`.
    pub(crate) fn resolve(&mut self, module: &str, path: &str) -> Vec<String> {
        let mut segments = path.split("::");
        let mut meanings = match segments.next().unwrap_or_default() {
            "" => vec![self.external(segments.next().unwrap_or_default())],
            "crate" => vec!["crate".to_owned()],
            "self" => vec![module.to_owned()],
            "Self" => vec![format!("{module}::Self")],
            "super" => vec![parent(module)],
            name => {
                let mut found = self.look_up(module, name);
                if !found.iter().any(|meaning| is_below(meaning, "crate")) {
                    found.push(self.external(name));
                }
                found
            }
        };
        for segment in segments {
            meanings = meanings
                .iter()
                .flat_map(|outer| self.descend(outer, segment))
                .collect();
        }
        meanings
    }

    fn external(&self, name: &str) -> String {
        self.crates
            .get(name)
            .map_or(name, String::as_str)
            .to_owned()
    }

    fn descend(&mut self, outer: &str, segment: &str) -> Vec<String> {
        let found = match segment {
            "self" => vec![outer.to_owned()],
            "super" => vec![parent(outer)],
            _ if is_below(outer, "crate") => self.look_up(outer, segment),
            _ => Vec::new(),
        };
        if found.is_empty() {
            vec![format!("{outer}::{segment}")]
        } else {
            found
        }
    }

    fn look_up(&mut self, module: &str, name: &str) -> Vec<String> {
        let key = format!("{module}::{name}");
        if let Some(known) = self.meanings.get(&key) {
            return known.clone();
        }
        let mut found = Vec::from_iter(self.definitions.get(&key).cloned());
        // Imports may form a circle, which ends at this provisional answer.
        self.meanings.insert(key.clone(), found.clone());
        found.extend(self.imported(module, name));
        if found.is_empty() {
            for source in self.imported(module, "*") {
                if is_below(&source, "crate") {
                    found.extend(self.look_up(&source, name));
                } else if ban_on(&source, Usage::Plain).is_none() {
                    // A banned glob is reported once, not at every name that it might supply.
                    found.push(format!("{source}::{name}"));
                }
            }
        }
        found.sort();
        found.dedup();
        self.meanings.insert(key, found.clone());
        found
    }

    fn imported(&mut self, module: &str, name: &str) -> Vec<String> {
        let key = format!("{module}::{name}");
        // Taken out meanwhile, because an import cannot be found through itself.
        let Some(paths) = self.imports.remove(&key) else {
            return Vec::new();
        };
        let found = paths
            .iter()
            .flat_map(|path| self.resolve(module, path))
            .collect();
        self.imports.insert(key, paths);
        found
    }
}

fn parent(module: &str) -> String {
    module
        .rsplit_once("::")
        .map_or(module, |(parent, _)| parent)
        .to_owned()
}
