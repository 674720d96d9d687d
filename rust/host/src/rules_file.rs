//! Reading rules, from their own file or from a scenario.

use simworld_colony::Rules;

use crate::document::{Document, Layer};
use crate::toml_file::TomlFile;
use crate::{Error, ReadFile, Value};

/// The text of the default rules.
pub const PRISON_RULES: &str = include_str!("../rules/prison.toml");

/// Reads and checks a rules file, with what it includes. An empty path means the prison rules.
pub fn load_rules(path: &str, read: ReadFile<'_>) -> Result<Rules, Error> {
    assemble_rules(Vec::new(), path, read)
}

/// The rules of a scenario, from the `rules` of each of its files: a path, or a table. If none of
/// them names a file, they are laid over `fallback`.
pub(crate) fn assemble_rules(
    parts: Vec<Layer>,
    fallback: &str,
    read: ReadFile<'_>,
) -> Result<Rules, Error> {
    let names_a_file = |part: &Layer| {
        matches!(part.value, Value::Text(_)) || part.value.field("include").is_some()
    };
    let mut document = Document::new(read);
    match fallback {
        _ if parts.iter().any(names_a_file) => {}
        "" => {
            let prison = TomlFile::new("prison.toml", PRISON_RULES.into());
            document.add_layer(Layer::whole(prison)?)?;
        }
        path => document.add_file(path)?,
    }
    for part in parts {
        match &part.value {
            Value::Text(path) => document.add_neighbour(&part, path, |error| error)?,
            Value::Table(_) => document.add_layer(part)?,
            other => return Err(part.locate(other.mismatch("a path or a table"))),
        }
    }
    let definition = document.merge().read();
    let definition = definition.map_err(|error| document.locate(error))?;
    Rules::compile(definition).map_err(|error| document.locate(error))
}
