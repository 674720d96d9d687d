//! Why a value is not what was expected.

use std::fmt::{self, Display};

use serde::{de, ser};

use crate::suggestion::hint;

/// A mistake in a value, and the way to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueError {
    /// The keys, or positions in lists, that lead to it.
    pub path: Vec<String>,
    /// What is wrong.
    pub message: String,
}

impl ValueError {
    pub(crate) fn new(message: impl Display) -> Self {
        Self {
            path: Vec::new(),
            message: message.to_string(),
        }
    }

    /// A name that is not among the `known` ones of its sort, with the likeliest of those.
    pub fn unknown<S: AsRef<str>>(sort: &str, name: &str, known: &[S]) -> Self {
        Self::new(format_args!(
            "there is no {sort} named `{name}`{}",
            hint(name, known)
        ))
    }

    pub(crate) fn unknown_key<S: AsRef<str>>(name: &str, known: &[S]) -> Self {
        Self::new(format_args!("unknown field{}", hint(name, known))).under(name)
    }

    pub(crate) fn missing_key(name: &str) -> Self {
        Self::new("this field is missing").under(name)
    }

    pub(crate) fn under(mut self, key: impl Display) -> Self {
        self.path.insert(0, key.to_string());
        self
    }
}

impl From<simworld_colony::RulesError> for ValueError {
    fn from(error: simworld_colony::RulesError) -> Self {
        let hint = error.unknown.map(|(name, known)| hint(&name, &known));
        Self {
            path: error.path,
            message: error.message + &hint.unwrap_or_default(),
        }
    }
}

impl Display for ValueError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(formatter, "`{}`: ", self.path.join("."))?;
        }
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for ValueError {}

impl ser::Error for ValueError {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }
}

impl de::Error for ValueError {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }

    fn invalid_type(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::new(format_args!("expected {expected}, found {found}"))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("choice", name, known)
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::unknown_key(name, known)
    }

    fn missing_field(name: &'static str) -> Self {
        Self::missing_key(name)
    }
}
