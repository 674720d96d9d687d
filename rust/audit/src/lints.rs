//! Runs clippy with the ban list, for what only types reveal.

use std::iter::successors;

use anyhow::{Result, ensure};
use cargo_metadata::Message;
use cargo_metadata::diagnostic::Diagnostic;
use fs_err as fs;
use simworld_guard::{BANS, Ban, CLIPPY_LINTS, FLOATS, Violation, clippy_config};

use crate::workspace::{Place, Workspace, messages};

pub fn check(workspace: &Workspace) -> Result<Vec<Violation>> {
    let folder = workspace.metadata.target_directory.join("simworld-audit");
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("clippy.toml"), clippy_config())?;
    let mut cargo = workspace.cargo("clippy");
    cargo.env("CLIPPY_CONF_DIR", &folder);
    cargo.args(
        workspace
            .guarded
            .iter()
            .map(|name| format!("--package={name}")),
    );
    // Forced, so that only the guard's own exceptions count, and no blanket `allow`.
    cargo.args(["--no-deps", "--", "--cap-lints=warn"]);
    cargo.args(
        CLIPPY_LINTS
            .iter()
            .map(|(lint, _)| format!("--force-warn={lint}")),
    );

    let mut violations = Vec::new();
    for message in messages(&mut cargo)? {
        if let Message::CompilerMessage(said) = message {
            let is_about_config = said
                .message
                .spans
                .iter()
                .any(|span| span.file_name.ends_with("clippy.toml"));
            ensure!(
                !is_about_config,
                "clippy does not understand the ban list: {said}"
            );
            violations.extend(violation(workspace, &said.message));
        }
    }
    Ok(violations)
}

fn violation(workspace: &Workspace, diagnostic: &Diagnostic) -> Option<Violation> {
    let ban = ban_behind(diagnostic)?;
    let primary = diagnostic.spans.iter().find(|span| span.is_primary);
    let spans = successors(primary, |span| Some(&span.expansion.as_ref()?.span));
    // Serde's derives name floats in order to refuse them. The scan sees any arithmetic.
    let mut macros = spans.clone().filter_map(|span| span.expansion.as_ref());
    if ban == &FLOATS && macros.any(|expansion| expansion.macro_decl_name.starts_with("#[derive")) {
        return None;
    }
    let places: Vec<Place> = spans
        .map(|span| Place {
            file: workspace.root().join(&span.file_name),
            line: span.line_start,
        })
        .collect();
    let found = diagnostic
        .message
        .replace("a disallowed ", "the ")
        .replace(" detected", "");
    workspace.blame(&places, found, ban)
}

fn ban_behind(diagnostic: &Diagnostic) -> Option<&'static Ban> {
    let code = &diagnostic.code.as_ref()?.code;
    let (_, ban) = CLIPPY_LINTS.iter().find(|(lint, _)| lint == code)?;
    let is_noted = |ban: &&Ban| {
        diagnostic
            .children
            .iter()
            .any(|note| note.message == ban.name)
    };
    ban.or_else(|| BANS.iter().copied().find(is_noted))
}
