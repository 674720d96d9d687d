//! The world hash, and the named sections that it is made of.

use alloc::vec::Vec;
use core::fmt;

use serde::ser::{Error, Impossible, SerializeStruct};
use serde::{Deserialize, Serialize, Serializer};

use crate::Tick;
use crate::codec::{self, CodecError};

/// A 64-bit fingerprint of a world. It prints as 16 hex digits.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorldHash(pub u64);

impl WorldHash {
    pub(crate) fn of(sections: &[Section]) -> Result<Self, CodecError> {
        codec::digest(sections).map(Self)
    }
}

impl fmt::Display for WorldHash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

impl fmt::Debug for WorldHash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// The digest of one field of the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Section {
    /// The field's name.
    pub name: &'static str,
    /// The digest of its encoding.
    pub digest: u64,
}

/// The hash of a world on reaching a tick, before the commands stamped with that tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    /// The tick.
    pub tick: Tick,
    /// The hash.
    pub hash: WorldHash,
}

/// Is shown each section of a state in turn.
pub trait SectionVisitor {
    /// Looks at one section.
    fn visit<T: Serialize + ?Sized>(
        &mut self,
        name: &'static str,
        value: &T,
    ) -> Result<(), CodecError>;
}

impl SectionVisitor for Vec<Section> {
    fn visit<T: Serialize + ?Sized>(
        &mut self,
        name: &'static str,
        value: &T,
    ) -> Result<(), CodecError> {
        let in_field = |error| CodecError::custom(format_args!("in `{name}`: {error}"));
        let digest = codec::digest(value).map_err(in_field)?;
        self.push(Section { name, digest });
        Ok(())
    }
}

/// Visits each field of a struct. `opened` names, level by level, the fields whose own fields are
/// visited instead.
pub(crate) fn visit_sections<T: Serialize + ?Sized>(
    value: &T,
    opened: &[&[&str]],
    visitor: &mut impl SectionVisitor,
) -> Result<(), CodecError> {
    value.serialize(Sections { visitor, opened })
}

struct Sections<'a, V> {
    visitor: &'a mut V,
    opened: &'a [&'a [&'a str]],
}

impl<V: SectionVisitor> SerializeStruct for Sections<'_, V> {
    type Ok = ();
    type Error = CodecError;

    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        name: &'static str,
        value: &T,
    ) -> Result<(), CodecError> {
        match self.opened {
            [here, below @ ..] if here.contains(&name) => {
                visit_sections(value, below, self.visitor)
            }
            _ => self.visitor.visit(name, value),
        }
    }

    fn end(self) -> Result<(), CodecError> {
        Ok(())
    }
}

macro_rules! refuse {
    ($($method:ident$(<$generic:ident>)?($($type:ty),*) -> $output:ident;)*) => {$(
        fn $method$(<$generic: Serialize + ?Sized>)?(self, $(_: $type),*) -> Result<Self::$output, CodecError> {
            Err(CodecError::custom("a game's state must be a struct with named fields"))
        }
    )*};
}

#[allow(
    clippy::disallowed_types,
    reason = "floats: serde's trait names them, and they are refused"
)]
impl<V: SectionVisitor> Serializer for Sections<'_, V> {
    type Ok = ();
    type Error = CodecError;
    type SerializeStruct = Self;
    type SerializeSeq = Impossible<Self::Ok, CodecError>;
    type SerializeTuple = Self::SerializeSeq;
    type SerializeTupleStruct = Self::SerializeSeq;
    type SerializeTupleVariant = Self::SerializeSeq;
    type SerializeMap = Self::SerializeSeq;
    type SerializeStructVariant = Self::SerializeSeq;

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self, CodecError> {
        Ok(self)
    }

    refuse! {
        serialize_f32(f32) -> Ok;
        serialize_f64(f64) -> Ok;
        serialize_bool(bool) -> Ok;
        serialize_i8(i8) -> Ok;
        serialize_i16(i16) -> Ok;
        serialize_i32(i32) -> Ok;
        serialize_i64(i64) -> Ok;
        serialize_u8(u8) -> Ok;
        serialize_u16(u16) -> Ok;
        serialize_u32(u32) -> Ok;
        serialize_u64(u64) -> Ok;
        serialize_char(char) -> Ok;
        serialize_str(&str) -> Ok;
        serialize_bytes(&[u8]) -> Ok;
        serialize_none() -> Ok;
        serialize_some<T>(&T) -> Ok;
        serialize_unit() -> Ok;
        serialize_unit_struct(&'static str) -> Ok;
        serialize_unit_variant(&'static str, u32, &'static str) -> Ok;
        serialize_newtype_struct<T>(&'static str, &T) -> Ok;
        serialize_newtype_variant<T>(&'static str, u32, &'static str, &T) -> Ok;
        serialize_seq(Option<usize>) -> SerializeSeq;
        serialize_tuple(usize) -> SerializeTuple;
        serialize_tuple_struct(&'static str, usize) -> SerializeTupleStruct;
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> SerializeTupleVariant;
        serialize_map(Option<usize>) -> SerializeMap;
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> SerializeStructVariant;
    }
}
