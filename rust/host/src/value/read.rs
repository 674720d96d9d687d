//! From a [`Value`] to a Rust type, with errors in the words of someone who writes scripts.

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde::forward_to_deserialize_any;

use super::{Fields, Key, Value, ValueError};

/// From here on, neighbouring integers share a float.
const FIRST_INEXACT_FLOAT: f64 = (1u64 << 53) as f64;

impl Value {
    pub(crate) fn mismatch(&self, expected: &str) -> ValueError {
        let found = match self {
            Self::Nil => "nothing".into(),
            Self::Bool(value) => value.to_string(),
            Self::Int(value) => value.to_string(),
            Self::Float(value) => format!("{value:?}"),
            Self::Text(text) => format!("the text {:?}", text.chars().take(40).collect::<String>()),
            Self::Cell(_) => "a cell".into(),
            Self::List(items) => format!("a list of {}", items.len()),
            Self::Table(_) => "a table".into(),
            Self::Other(description) => description.clone(),
        };
        ValueError::new(format_args!("expected {expected}, found {found}"))
    }

    fn integer(&self) -> Result<i128, ValueError> {
        match *self {
            Self::Int(value) => Ok(value),
            Self::Float(value) if value.fract() != 0.0 => Err(self.mismatch("an integer")),
            Self::Float(value) if value.abs() < FIRST_INEXACT_FLOAT => Ok(value as i128),
            Self::Float(_) => Err(self.mismatch("an integer (a float past 2^53 has lost digits)")),
            _ => Err(self.mismatch("an integer")),
        }
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident $type:ty;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
            let out_of_range = |_| self.mismatch(&format!("an integer from {} to {}", <$type>::MIN, <$type>::MAX));
            visitor.$visit(<$type>::try_from(self.integer()?).map_err(out_of_range)?)
        }
    )*};
}

macro_rules! only {
    ($($method:ident $pattern:pat => $expected:literal;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
            match self {
                $pattern => self.deserialize_any(visitor),
                _ => Err(self.mismatch($expected)),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Value {
    type Error = ValueError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        match self {
            Self::Nil => visitor.visit_unit(),
            Self::Bool(value) => visitor.visit_bool(value),
            Self::Int(_) | Self::Float(_) => self.deserialize_i64(visitor),
            Self::Text(text) => visitor.visit_string(text),
            Self::Cell(_) => visitor.visit_newtype_struct(self),
            Self::List(items) => visitor.visit_seq(Items(items.into_iter().enumerate())),
            Self::Table(fields) => visitor.visit_map(Entries(fields.into_iter(), None)),
            Self::Other(_) => Err(self.mismatch("a number, text, cell, list or table")),
        }
    }

    integers! {
        deserialize_i8 visit_i8 i8;
        deserialize_i16 visit_i16 i16;
        deserialize_i32 visit_i32 i32;
        deserialize_i64 visit_i64 i64;
        deserialize_i128 visit_i128 i128;
        deserialize_u8 visit_u8 u8;
        deserialize_u16 visit_u16 u16;
        deserialize_u32 visit_u32 u32;
        deserialize_u64 visit_u64 u64;
    }

    only! {
        deserialize_bool Self::Bool(_) => "true or false";
        deserialize_str Self::Text(_) => "text";
        deserialize_string Self::Text(_) => "text";
        deserialize_seq Self::List(_) => "a list";
        deserialize_map Self::Table(_) => "a table";
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        match &self {
            Self::Text(text) if text.chars().count() == 1 => visitor.visit_str(text),
            _ => Err(self.mismatch("one character")),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        match self {
            Self::Nil => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        match &self {
            Self::List(items) if items.len() == length => self.deserialize_any(visitor),
            _ => Err(self.mismatch(&format!("a list of {length}"))),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        match (&self, name) {
            (Self::Cell(cell), "Cell") => {
                let parts = [cell.x, cell.floor, cell.z].map(|part| Self::Int(part.into()));
                return visitor.visit_seq(Items(parts.into_iter().enumerate()));
            }
            (Self::List(parts), "Cell") if parts.len() == 3 => {}
            (_, "Cell") => return Err(self.mismatch("a cell, as a Vector3i or [x, floor, z]")),
            (Self::Table(fields), _) => {
                if let Some((key, _)) = fields.iter().find(|(key, _)| !known.contains(&&**key)) {
                    return Err(ValueError::unknown_field(key, known));
                }
            }
            _ => return Err(self.mismatch("a table")),
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        match self {
            Self::Text(name) => visitor.visit_enum(StrDeserializer::new(&name)),
            Self::Table(fields) if fields.len() == 1 => visitor.visit_enum(
                MapAccessDeserializer::new(Entries(fields.into_iter(), None)),
            ),
            _ => Err(self.mismatch(&format!("one of {}", known.join(", ")))),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! { u128 f32 f64 bytes byte_buf unit unit_struct tuple_struct identifier }
}

struct Items<I>(I);

impl<'de, I: Iterator<Item = (usize, Value)>> SeqAccess<'de> for Items<I> {
    type Error = ValueError;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, ValueError> {
        let read = |(index, item)| {
            seed.deserialize(item)
                .map_err(|error: ValueError| error.under(index))
        };
        self.0.next().map(read).transpose()
    }
}

/// The fields still to come, and the one whose key has been read.
struct Entries(std::vec::IntoIter<(Key, Value)>, Option<(Key, Value)>);

impl<'de> MapAccess<'de> for Entries {
    type Error = ValueError;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, ValueError> {
        self.1 = self.0.next();
        let read = |(key, _): &(Key, _)| {
            seed.deserialize(StrDeserializer::new(key))
                .map_err(|error: ValueError| error.under(key))
        };
        self.1.as_ref().map(read).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<S::Value, ValueError> {
        let (key, value) = self.1.take().unwrap_or_default();
        seed.deserialize(value).map_err(|error| error.under(key))
    }
}

/// Reads a command's struct from its fields, `type` aside, asking only for those that it has.
pub(crate) struct FieldsReader<'a>(pub &'a dyn Fields);

impl FieldsReader<'_> {
    pub fn everything(&self) -> Value {
        let mut table = Value::Table(self.0.entries());
        table.take("type");
        table
    }
}

impl<'de> Deserializer<'de> for FieldsReader<'_> {
    type Error = ValueError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        self.everything().deserialize_any(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        let found: Vec<_> = known
            .iter()
            .filter_map(|&key| Some((key.into(), self.0.get(key)?)))
            .collect();
        if found.len() + 1 == self.0.count() {
            visitor.visit_map(Entries(found.into_iter(), None))
        } else {
            self.everything().deserialize_struct(name, known, visitor)
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        match self.everything().as_table().first() {
            Some((key, _)) => Err(ValueError::unknown_field(key, &[])),
            None => visitor.visit_unit(),
        }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
