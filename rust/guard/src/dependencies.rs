//! Holds every dependency, direct or not, to the allow-list.
//!
//! It reads the manifest and the lock file itself. `cargo metadata` would need the network, and
//! would resolve the whole of a git dependency's workspace.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use toml::de::DeValue;

use crate::allow_list::{BUILD_TOOLS, GUARDED, LIBRARIES, lists};
use crate::bans::{BUILD_CONDITIONS, DEPENDENCIES};
use crate::document::Document;
use crate::report::Report;

const GUARD: &str = "simworld-guard";

pub(crate) fn check(manifest: &Document, report: &mut Report) {
    for (target, _) in manifest.keys(&["target"]) {
        for (name, line) in manifest.keys(&["target", target, "dependencies"]) {
            let found = format!("depending on `{name}` only for `{target}`");
            report.add(&manifest.file, line, found, &BUILD_CONDITIONS);
        }
    }
    let direct = manifest.keys(&["dependencies"]);
    if direct.is_empty() {
        return;
    }
    let root = workspace_root(manifest);
    let workspace = Document::read(&root.join("Cargo.toml"), report);
    // Only a library that was fetched without its lock file has none. The guarded crate that
    // uses it then checks the rest.
    let lock_file = root.join("Cargo.lock");
    let lock = lock_file
        .exists()
        .then(|| Document::read(&lock_file, report))
        .flatten();
    let packages = lock.as_ref().map(locked_packages).unwrap_or_default();
    let mut walk = Walk {
        manifest,
        packages: &packages,
        report,
        seen: BTreeSet::new(),
        line: 1,
    };
    for (key, line) in direct {
        let (declarer, table) = match &workspace {
            Some(workspace) if manifest.get(&["dependencies", key, "workspace"]).is_some() => {
                (workspace, &["workspace", "dependencies"][..])
            }
            _ => (manifest, &["dependencies"][..]),
        };
        let field = |name| declarer.text(&[table, &[key, name]].concat());
        let name = field("package").unwrap_or(key);
        walk.line = line;
        match field("path") {
            Some(path) => walk.folder(name, &declarer.folder().join(path)),
            None => walk.direct(name),
        }
    }
}

/// The folder whose lock file covers this package: the nearest workspace that lists it.
fn workspace_root(manifest: &Document) -> PathBuf {
    let folder = manifest.folder();
    if let Some(path) = manifest.text(&["package", "workspace"]) {
        return folder.join(path);
    }
    let name = manifest.text(&["package", "name"]);
    let is_root = |root: &&Path| {
        let peek = |file| Document::read(&root.join(file), &mut Report::default());
        let lists_package = |lock: Document| {
            locked_packages(&lock)
                .iter()
                .any(|package| Some(package.name) == name)
        };
        peek("Cargo.toml").is_some_and(|manifest| manifest.get(&["workspace"]).is_some())
            && peek("Cargo.lock").is_none_or(lists_package)
    };
    folder
        .ancestors()
        .find(is_root)
        .unwrap_or(folder)
        .to_owned()
}

struct Package<'a> {
    name: &'a str,
    version: &'a str,
    /// Empty for a package in a folder.
    source: &'a str,
    /// Each is a name, followed by a version if the name alone is ambiguous.
    dependencies: Vec<&'a str>,
}

impl Package<'_> {
    fn is(&self, reference: &str) -> bool {
        let mut words = reference.split(' ');
        words.next() == Some(self.name)
            && words.next().is_none_or(|version| version == self.version)
    }
}

fn locked_packages(lock: &Document) -> Vec<Package<'_>> {
    fn items<'a>(
        array: Option<&'a DeValue<'static>>,
    ) -> impl Iterator<Item = &'a DeValue<'static>> {
        array
            .and_then(DeValue::as_array)
            .into_iter()
            .flatten()
            .map(|item| item.get_ref())
    }
    items(lock.get(&["package"]))
        .map(|package| {
            let field = |name: &str| package.get(name).map(|value| value.get_ref());
            let text = |name| field(name).and_then(DeValue::as_str).unwrap_or_default();
            Package {
                name: text("name"),
                version: text("version"),
                source: text("source"),
                dependencies: items(field("dependencies"))
                    .filter_map(DeValue::as_str)
                    .collect(),
            }
        })
        .collect()
}

struct Walk<'a> {
    manifest: &'a Document,
    packages: &'a [Package<'a>],
    report: &'a mut Report,
    seen: BTreeSet<usize>,
    /// The line of the direct dependency that is being followed.
    line: usize,
}

impl Walk<'_> {
    /// A dependency in a folder is fine if it runs the guard, which then checks its dependencies.
    fn folder(&mut self, name: &str, folder: &Path) {
        let script = Document::read(&folder.join("Cargo.toml"), self.report)
            .map(|manifest| folder.join(manifest.text(&["package", "build"]).unwrap_or("build.rs")))
            .filter(|script| script.exists())
            .and_then(|script| self.report.read(&script));
        if script.is_some_and(|script| calls_guard(&script)) {
            return;
        }
        if self.is_reviewed(name) {
            self.direct(name);
        } else {
            self.refuse(&[name]);
        }
    }

    fn direct(&mut self, name: &str) {
        let own_name = self.manifest.text(&["package", "name"]);
        let own_entries = self
            .packages
            .iter()
            .filter(|package| Some(package.name) == own_name);
        let references: Vec<&str> = own_entries
            .flat_map(|package| package.dependencies.iter().copied())
            .filter(|reference| reference.split(' ').next() == Some(name))
            .collect();
        if references.is_empty()
            && !self.is_reviewed(name)
            && !lists(LIBRARIES, name)
            && !lists(GUARDED, name)
        {
            self.refuse(&[name]);
        }
        for reference in references {
            self.follow(reference, &[]);
        }
    }

    fn follow(&mut self, reference: &str, chain: &[&str]) {
        for (index, package) in self.packages.iter().enumerate() {
            if !package.is(reference)
                || lists(BUILD_TOOLS, package.name)
                || !self.seen.insert(index)
            {
                continue;
            }
            let chain = [chain, &[package.name]].concat();
            let is_guarded = package.dependencies.contains(&GUARD);
            let is_listed =
                package.source.starts_with("registry+") && lists(LIBRARIES, package.name);
            if !is_guarded && !is_listed && !self.is_reviewed(package.name) {
                self.refuse(&chain);
            } else if !is_guarded || lists(GUARDED, package.name) && !package.source.is_empty() {
                // Fetched, our own crates check themselves against our lock file, not this one.
                for dependency in &package.dependencies {
                    self.follow(dependency, &chain);
                }
            }
        }
    }

    fn is_reviewed(&self, name: &str) -> bool {
        let reason = self
            .manifest
            .text(&["package", "metadata", GUARD, "allow", name]);
        reason.is_some_and(|reason| !reason.trim().is_empty())
    }

    fn refuse(&mut self, chain: &[&str]) {
        let found = format!("the dependency `{}`", chain.join("` -> `"));
        self.report
            .add(&self.manifest.file, self.line, found, &DEPENDENCIES);
    }
}

/// Whether a build script names the guard outside its comments.
fn calls_guard(script: &str) -> bool {
    let tokens = script.parse::<proc_macro2::TokenStream>();
    tokens.is_ok_and(|tokens| tokens.to_string().contains("simworld_guard"))
}
