//! The licences of the crates that are linked into the libraries.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use anyhow::{Context, Result};
use cargo_metadata::{MetadataCommand, Package};
use fs_err as fs;

use crate::library::{ENTRY_CRATE, Platform};
use crate::process::Run;
use crate::workspace::Workspace;

const LICENCE_FILES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];

/// The notices for these platforms' libraries, as Markdown.
pub fn text(workspace: &Workspace, platforms: &[Platform]) -> Result<String> {
    let mut page = include_str!("notices.md").to_owned();
    let mut users_by_text = BTreeMap::<String, BTreeSet<String>>::new();
    for package in linked_crates(workspace, platforms)? {
        let name = format!("{} {}", package.name, package.version);
        let licence = package.license.as_ref();
        let licence = licence.with_context(|| format!("{name} states no licence"))?;
        let source = package.repository.as_ref();
        let source = source.with_context(|| format!("{name} does not say where its source is"))?;
        writeln!(page, "| {name} | {licence} | <{source}> |")?;
        for text in licence_texts(&package)? {
            users_by_text.entry(text).or_default().insert(name.clone());
        }
    }
    let mut sections: Vec<_> = users_by_text
        .into_iter()
        .map(|(text, users)| (Vec::from_iter(users), text))
        .collect();
    sections.sort();
    for (users, text) in sections {
        write!(
            page,
            "\n## {}\n\n````text\n{text}\n````\n",
            users.join(", ")
        )?;
    }
    Ok(page)
}

fn linked_crates(workspace: &Workspace, platforms: &[Platform]) -> Result<Vec<Package>> {
    // The metadata merges the features of the whole workspace, so only the tree knows what is linked.
    let mut tree = workspace.cargo("tree --edges normal,no-proc-macro --prefix none");
    tree.args(["--package", ENTRY_CRATE]);
    let mut filters = Vec::new();
    for platform in platforms {
        tree.args(["--target", platform.target]);
        filters.push(format!("--filter-platform={}", platform.target));
    }
    let tree = tree.read()?;
    let mut packages = MetadataCommand::new()
        .other_options(filters)
        .exec()?
        .packages;
    packages.retain(|package| {
        let words = [package.name.to_string(), format!("v{}", package.version)];
        let is_linked = tree.lines().any(|line| line.split(' ').take(2).eq(&words));
        is_linked && package.source.is_some()
    });
    Ok(packages)
}

fn licence_texts(package: &Package) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(package.manifest_path.with_file_name(""))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if LICENCE_FILES.iter().any(|start| name.starts_with(start)) && entry.path().is_file() {
            let text = String::from_utf8_lossy(&fs::read(entry.path())?).replace("\r\n", "\n");
            texts.push(text.trim_matches('\n').to_owned());
        }
    }
    Ok(texts)
}
