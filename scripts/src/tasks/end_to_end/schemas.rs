//! The addon's JSON Schemas, tried with a validator that is not ours.

use std::process::Command;

use anyhow::Result;
use fs_err as fs;

use super::refusal;
use crate::library::ADDON;
use crate::process::Run;
use crate::project::PROJECT;
use crate::python;
use crate::tasks::test::Session;
use crate::workspace::sources_under;

/// They must accept every shipped file, and refuse misspelt ones.
pub fn run(session: &Session) -> Result<()> {
    let (workspace, validator) = (session.workspace, python::check_jsonschema()?);
    let validate = |schema: &str| {
        let mut command = Command::new(&validator);
        command.arg("--schemafile");
        command.arg(workspace.path(ADDON).join(format!("schema/{schema}.json")));
        command
    };
    let (mut rules, mut scenarios) = (validate("rules"), validate("scenario"));
    for folder in [PROJECT, "rust/host/rules", "rust/host/tests/golden"] {
        for file in sources_under(&workspace.path(folder))? {
            let file = workspace.path(folder).join(file);
            if file.extension() == Some("toml".as_ref()) {
                let is_rules = file
                    .iter()
                    .rev()
                    .take(2)
                    .any(|name| name.to_string_lossy().contains("rules"));
                if is_rules { &mut rules } else { &mut scenarios }.arg(file);
            }
        }
    }
    rules.run()?;
    scenarios.run()?;

    let place = tempfile::tempdir()?;
    for (schema, text, message) in [
        ("rules", "roles.elf.prize = 3", "'prize' was unexpected"),
        ("rules", "terrain.mud.kind = 'soft'", "'soft' is not one of"),
        (
            "scenario",
            "commands = [{ type = 'lock_door' }]",
            "'at' is a required",
        ),
    ] {
        let file = place.path().join("wrong.toml");
        fs::write(&file, text)?;
        refusal(validate(schema).arg(file), message)?;
    }
    Ok(())
}
