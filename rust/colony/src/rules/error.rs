//! What is wrong with a rules file, and where.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::{Kind, Named};

/// A mistake in the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct RulesError {
    /// The keys, or positions in lists, that lead to it.
    pub path: Vec<String>,
    /// What is wrong.
    pub message: String,
    /// A name that was not found, and the names that would have been.
    pub unknown: Option<(String, Vec<String>)>,
}

impl RulesError {
    pub(crate) fn new(message: impl ToString) -> Self {
        Self {
            path: Vec::new(),
            message: message.to_string(),
            unknown: None,
        }
    }

    pub(crate) fn unknown(
        sort: &str,
        name: &str,
        known: impl IntoIterator<Item: ToString>,
    ) -> Self {
        let known = known.into_iter().map(|name| name.to_string()).collect();
        Self {
            unknown: Some((name.into(), known)),
            ..Self::new(format!("there is no {sort} named `{name}`"))
        }
    }
}

/// Says under which key an error was found.
pub(crate) trait Under {
    fn under(self, key: impl ToString) -> Self;
}

impl<T> Under for Result<T, RulesError> {
    fn under(self, key: impl ToString) -> Self {
        self.map_err(|mut error| {
            error.path.insert(0, key.to_string());
            error
        })
    }
}

pub(crate) fn require(holds: bool, message: impl ToString) -> Result<(), RulesError> {
    if holds {
        Ok(())
    } else {
        Err(RulesError::new(message))
    }
}

/// The kind that `name` will have once `named` is compiled.
pub(crate) fn resolve<D, T>(
    sort: &str,
    named: &Named<D>,
    name: &str,
) -> Result<Kind<T>, RulesError> {
    let index = named.keys().position(|known| known == name);
    index
        .map(Kind::at)
        .ok_or_else(|| RulesError::unknown(sort, name, named.keys()))
}
