//! A manifest or lock file, with the line of each key.

use std::path::{Path, PathBuf};

use toml::de::{DeTable, DeValue};

use crate::report::Report;

pub(crate) struct Document {
    pub file: PathBuf,
    source: &'static str,
    root: DeValue<'static>,
}

impl Document {
    pub(crate) fn read(file: &Path, report: &mut Report) -> Option<Self> {
        // The parsed values borrow the text, and a build script is soon over.
        let source: &'static str = report.read(file)?.leak();
        match DeTable::parse(source) {
            Ok(table) => Some(Self {
                file: file.to_owned(),
                source,
                root: DeValue::Table(table.into_inner()),
            }),
            Err(error) => {
                report.add_unreadable(file, 1, &error.message());
                None
            }
        }
    }

    pub(crate) fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(&self.file)
    }

    pub(crate) fn get(&self, keys: &[&str]) -> Option<&DeValue<'static>> {
        keys.iter()
            .try_fold(&self.root, |value, &key| Some(value.get(key)?.get_ref()))
    }

    pub(crate) fn text(&self, keys: &[&str]) -> Option<&str> {
        self.get(keys)?.as_str()
    }

    /// The keys of a table, each with its line.
    pub(crate) fn keys(&self, table: &[&str]) -> Vec<(&str, usize)> {
        let line = |offset: usize| self.source[..offset].matches('\n').count() + 1;
        let keys = self
            .get(table)
            .and_then(DeValue::as_table)
            .into_iter()
            .flat_map(DeTable::keys);
        keys.map(|key| (key.get_ref().as_ref(), line(key.span().start)))
            .collect()
    }
}
