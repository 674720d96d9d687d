//! Loosely typed data, as scripts and files hold it, and its conversion to and from Rust types.

mod error;
mod read;
mod text;
mod write;

use std::borrow::Cow;

use simworld_colony::Cell;

pub use error::ValueError;
pub(crate) use read::FieldsReader;
pub(crate) use write::ValueWriter;

/// The name of a field.
pub type Key = Cow<'static, str>;

/// What a script passes in or reads out.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// Nothing.
    #[default]
    Nil,
    /// True or false.
    Bool(bool),
    /// Wide enough for any `i64` or `u64`. A front end with only `i64` takes the low 64 bits.
    Int(i128),
    /// Only ever passed in, and read as an integer if it is a whole number under 2^53.
    Float(f64),
    /// Text.
    Text(String),
    /// A cell.
    Cell(Cell),
    /// Values in order.
    List(Vec<Value>),
    /// Values by name.
    Table(Vec<(Key, Value)>),
    /// Something of no use here, described for error messages, such as "a Vector2".
    Other(String),
}

/// The fields of a command, wherever a front end keeps them.
pub trait Fields {
    /// One field. This is the fast path.
    fn get(&self, key: &'static str) -> Option<Value>;

    /// How many fields there are.
    fn count(&self) -> usize;

    /// Every field. Used when some have other names than expected.
    fn entries(&self) -> Vec<(Key, Value)>;
}

impl Fields for Value {
    fn get(&self, key: &'static str) -> Option<Value> {
        self.field(key).cloned()
    }

    fn count(&self) -> usize {
        self.as_table().len()
    }

    fn entries(&self) -> Vec<(Key, Value)> {
        self.as_table().to_vec()
    }
}

impl Value {
    /// The value that a Rust value serializes to. Structs become tables; a variant becomes its
    /// name, or a table with its name as the only key.
    pub fn of(value: &(impl serde::Serialize + ?Sized)) -> Self {
        value
            .serialize(ValueWriter)
            .unwrap_or_else(|error| Self::Other(error.to_string()))
    }

    /// Reads a Rust value. A field that the type does not have is an error.
    pub fn read<T: serde::de::DeserializeOwned>(self) -> Result<T, ValueError> {
        T::deserialize(self)
    }

    /// The fields of a table; none for anything else.
    pub fn as_table(&self) -> &[(Key, Value)] {
        match self {
            Self::Table(fields) => fields,
            _ => &[],
        }
    }

    /// One field of a table.
    pub fn field(&self, key: &str) -> Option<&Value> {
        self.as_table()
            .iter()
            .find(|(name, _)| name == key)
            .map(|(_, value)| value)
    }

    /// Takes one field out of a table.
    pub fn take(&mut self, key: &str) -> Option<Value> {
        let Self::Table(fields) = self else {
            return None;
        };
        let index = fields.iter().position(|(name, _)| name == key)?;
        Some(fields.remove(index).1)
    }

    /// Takes the items of a field that is a list, and leaves any other field to be complained of.
    pub(crate) fn take_list(&mut self, key: &str) -> Vec<Value> {
        match self.field(key) {
            Some(Self::List(_)) => match self.take(key) {
                Some(Self::List(items)) => items,
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    /// This table with the fields of another after its own.
    pub fn with(self, more: Value) -> Self {
        match (self, more) {
            (Self::Table(mut fields), Self::Table(more)) => {
                fields.extend(more);
                Self::Table(fields)
            }
            (fields, _) => fields,
        }
    }
}

/// Builds a [`Value::Table`] from anything that serializes: `table! { "name": value }`.
#[macro_export]
macro_rules! table {
    ($($key:literal: $value:expr),* $(,)?) => {
        $crate::Value::Table(vec![$(($key.into(), $crate::Value::of(&$value))),*])
    };
}
