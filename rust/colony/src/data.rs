//! Values that scripts hand to the world: anything made of integers, text, cells, lists and tables.

use alloc::string::String;
use alloc::vec::Vec;
use core::cell::Cell as Shared;
use core::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::ser::{self, SerializeMap, SerializeSeq};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Cell;

const MAX_DEPTH: u8 = 32;

/// A list or a table is followed by its contents, and each key of a table by its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Token {
    Nil,
    Bool(bool),
    Int(i64),
    Text(String),
    Cell(Cell),
    List(u32),
    Table(u32),
}

/// One such value. It is stored flat, so that no file can make reading it recurse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Data(pub(crate) Vec<Token>);

impl Data {
    pub(crate) fn is_nil(&self) -> bool {
        self.0 == [Token::Nil]
    }
}

impl From<i64> for Data {
    fn from(number: i64) -> Self {
        Self([Token::Int(number)].into())
    }
}

impl From<bool> for Data {
    fn from(holds: bool) -> Self {
        Self([Token::Bool(holds)].into())
    }
}

impl From<String> for Data {
    fn from(text: String) -> Self {
        Self([Token::Text(text)].into())
    }
}

impl From<Cell> for Data {
    fn from(cell: Cell) -> Self {
        Self([Token::Cell(cell)].into())
    }
}

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            Unfold(&Shared::new(&self.0), 0).serialize(serializer)
        } else {
            self.0.serialize(serializer)
        }
    }
}

/// Writes the next value of the tokens that are left, at some depth.
struct Unfold<'a, 'b>(&'a Shared<&'b [Token]>, u8);

impl Serialize for Unfold<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let next = self.0.get().split_first().filter(|_| self.1 <= MAX_DEPTH);
        let (token, rest) = next.ok_or_else(|| ser::Error::custom("damaged data"))?;
        self.0.set(rest);
        let inner = Unfold(self.0, self.1 + 1);
        match token {
            Token::Nil => serializer.serialize_none(),
            Token::Bool(holds) => holds.serialize(serializer),
            Token::Int(number) => number.serialize(serializer),
            Token::Text(text) => text.serialize(serializer),
            Token::Cell(cell) => cell.serialize(serializer),
            Token::List(count) => {
                let mut list = serializer.serialize_seq(None)?;
                (0..*count).try_for_each(|_| list.serialize_element(&inner))?;
                list.end()
            }
            Token::Table(count) => {
                let mut table = serializer.serialize_map(None)?;
                (0..*count).try_for_each(|_| table.serialize_entry(&inner, &inner))?;
                table.end()
            }
        }
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return Vec::deserialize(deserializer).map(Self);
        }
        let mut tokens = Vec::new();
        Fold(&mut tokens, 0).deserialize(deserializer)?;
        Ok(Self(tokens))
    }
}

/// Appends the tokens of one value, at some depth.
struct Fold<'a>(&'a mut Vec<Token>, u8);

impl Fold<'_> {
    fn leaf<E>(self, token: Token) -> Result<(), E> {
        self.0.push(token);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Fold<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if self.1 > MAX_DEPTH {
            return Err(de::Error::custom(format_args!(
                "data nests at most {MAX_DEPTH} deep"
            )));
        }
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Fold<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an integer, true or false, text, a cell, a list or a table")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.leaf(Token::Nil)
    }

    fn visit_bool<E>(self, holds: bool) -> Result<(), E> {
        self.leaf(Token::Bool(holds))
    }

    fn visit_i64<E>(self, number: i64) -> Result<(), E> {
        self.leaf(Token::Int(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.leaf(Token::Text(text.into()))
    }

    /// Hosts offer a cell as a newtype, to tell it from a list of three.
    fn visit_newtype_struct<D: Deserializer<'de>>(self, cell: D) -> Result<(), D::Error> {
        self.leaf(Token::Cell(Cell::deserialize(cell)?))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let (head, mut count) = (self.0.len(), 0);
        self.0.push(Token::Nil);
        while list.next_element_seed(Fold(self.0, self.1 + 1))?.is_some() {
            count += 1;
        }
        self.0[head] = Token::List(count);
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<(), A::Error> {
        let (head, mut count) = (self.0.len(), 0);
        self.0.push(Token::Nil);
        while let Some(key) = table.next_key()? {
            self.0.push(Token::Text(key));
            table.next_value_seed(Fold(self.0, self.1 + 1))?;
            count += 1;
        }
        self.0[head] = Token::Table(count);
        Ok(())
    }
}
