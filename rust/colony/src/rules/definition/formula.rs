//! Expressions and effects as they are written.

use alloc::string::{String, ToString};
use core::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Named;
use crate::rules::language::tidy;

/// An expression or an effect. Its spacing is made regular, so spacing never changes a hash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula(String);

impl Formula {
    /// Its text.
    pub fn text(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Formula {
    fn from(text: &str) -> Self {
        Self(tidy(text))
    }
}

impl From<i64> for Formula {
    fn from(number: i64) -> Self {
        Self(number.to_string())
    }
}

impl Serialize for Formula {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.parse() {
            Ok(number) if serializer.is_human_readable() => serializer.serialize_i64(number),
            _ => serializer.serialize_str(&self.0),
        }
    }
}

impl<'de> Deserialize<'de> for Formula {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(FormulaVisitor)
        } else {
            deserializer.deserialize_str(FormulaVisitor)
        }
    }
}

struct FormulaVisitor;

impl Visitor<'_> for FormulaVisitor {
    type Value = Formula;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an integer, or an expression in quotes")
    }

    fn visit_bool<E: Error>(self, holds: bool) -> Result<Formula, E> {
        Ok(if holds { "true" } else { "false" }.into())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Formula, E> {
        Ok(number.into())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Formula, E> {
        Ok(text.into())
    }
}

/// One expression, or a table of them whose names appear in explanations. The terms of a score
/// are added up; those of a condition must all hold. A lone expression has the empty name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terms(pub Named<Formula>);

impl From<Formula> for Terms {
    fn from(formula: Formula) -> Self {
        Self([(String::new(), formula)].into())
    }
}

impl Serialize for Terms {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.get("") {
            Some(lone) if self.0.len() == 1 && serializer.is_human_readable() => {
                lone.serialize(serializer)
            }
            _ => self.0.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Terms {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(TermsVisitor)
        } else {
            Named::deserialize(deserializer).map(Self)
        }
    }
}

struct TermsVisitor;

impl<'de> Visitor<'de> for TermsVisitor {
    type Value = Terms;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an expression, or a table of named expressions")
    }

    fn visit_bool<E: Error>(self, holds: bool) -> Result<Terms, E> {
        FormulaVisitor.visit_bool(holds).map(Terms::from)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Terms, E> {
        FormulaVisitor.visit_i64(number).map(Terms::from)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Terms, E> {
        FormulaVisitor.visit_str(text).map(Terms::from)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Terms, A::Error> {
        Named::deserialize(MapAccessDeserializer::new(map)).map(Terms)
    }
}
