//! Reading a rules file.

use simworld_colony::Rules;

use crate::toml_file::TomlFile;
use crate::{Error, ReadFile};

/// The text of the default rules.
pub const PRISON_RULES: &str = include_str!("../rules/prison.toml");

/// Reads and checks a rules file. An empty path means the prison rules.
pub fn load_rules(path: &str, read: ReadFile<'_>) -> Result<Rules, Error> {
    let file = match path {
        "" => TomlFile::new("prison.toml", PRISON_RULES.into()),
        path => TomlFile::open(path, read)?,
    };
    let definition = file.value()?.read().map_err(|error| file.locate(error))?;
    Rules::compile(definition).map_err(|error| file.locate(error))
}
