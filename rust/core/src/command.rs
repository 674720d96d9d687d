//! What every command has: a stable id, a name and an encoding.

use alloc::vec::Vec;
use core::marker::PhantomData;

use serde::de::DeserializeSeed;
use serde::{Deserializer, Serialize, Serializer};

use crate::codec::{self, CodecError};

/// One kind of command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CommandType {
    /// What journals store. It is never reused for another kind.
    pub id: u16,
    /// What scripts and scenarios write as `type`.
    pub name: &'static str,
}

/// The set of a game's commands. Declare one with [`commands!`](crate::commands).
pub trait Command: Clone + Send {
    /// Every kind in the set.
    fn types() -> impl Iterator<Item = CommandType>;

    /// The kind of this command.
    fn command_type(&self) -> CommandType;

    /// Serializes the command's fields, without its kind.
    fn serialize_fields<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;

    /// Reads the fields of the kind with this id.
    fn deserialize_fields<'de, D: Deserializer<'de>>(id: u16, fields: D) -> Result<Self, D::Error>;

    /// Appends the id (two bytes, little-endian), then the fields.
    fn encode(&self, bytes: &mut Vec<u8>) -> Result<(), CodecError> {
        codec::encode(&(self.command_type().id, Fields(self)), bytes)
    }

    /// Reads what [`encode`](Self::encode) wrote.
    fn decode(bytes: &[u8]) -> Result<Self, CodecError> {
        let (id, fields) = bytes.split_at(bytes.len().min(2));
        codec::decode_seed(FieldsOf(codec::decode(id)?, PhantomData), fields)
    }
}

struct Fields<'a, C>(&'a C);

impl<C: Command> Serialize for Fields<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize_fields(serializer)
    }
}

struct FieldsOf<C>(u16, PhantomData<C>);

impl<'de, C: Command> DeserializeSeed<'de> for FieldsOf<C> {
    type Value = C;

    fn deserialize<D: Deserializer<'de>>(self, fields: D) -> Result<C, D::Error> {
        C::deserialize_fields(self.0, fields)
    }
}

/// Declares a set of commands: an enum with a variant for each struct, its id and its name.
/// Using an id twice does not compile.
///
/// ```
/// #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
/// pub struct Ring {
///     times: u8,
/// }
///
/// simworld_core::commands! {
///     /// What can be done to the bell.
///     pub enum BellCommand {
///         7, "ring" => Ring,
///     }
/// }
///
/// use simworld_core::Command;
/// let mut bytes = Vec::new();
/// BellCommand::from(Ring { times: 3 }).encode(&mut bytes).unwrap();
/// assert_eq!(bytes, [7, 0, 3]);
/// ```
///
/// ```compile_fail
/// # #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
/// # pub struct Ring {}
/// # #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
/// # pub struct Mute {}
/// simworld_core::commands! {
///     pub enum BellCommand {
///         7, "ring" => Ring,
///         7, "mute" => Mute,
///     }
/// }
/// ```
#[macro_export]
macro_rules! commands {
    ($(#[$meta:meta])* $visibility:vis enum $set:ident { $($id:literal, $name:literal => $kind:ident,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        $visibility enum $set {
            $(#[doc = concat!("`", $name, "`")] $kind($kind),)*
        }

        $(impl From<$kind> for $set {
            fn from(command: $kind) -> Self {
                Self::$kind(command)
            }
        })*

        // The compiler refuses two equal discriminants.
        const _: () = {
            #[allow(dead_code)]
            enum CommandIds { $($kind = $id,)* }
        };

        impl $crate::Command for $set {
            fn types() -> impl Iterator<Item = $crate::CommandType> {
                const TYPES: &[$crate::CommandType] = &[$($crate::CommandType { id: $id, name: $name },)*];
                TYPES.iter().copied()
            }

            fn command_type(&self) -> $crate::CommandType {
                match *self {
                    $(Self::$kind(_) => $crate::CommandType { id: $id, name: $name },)*
                }
            }

            #[allow(unused_variables)]
            fn serialize_fields<S: $crate::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match *self {
                    $(Self::$kind(ref fields) => $crate::serde::Serialize::serialize(fields, serializer),)*
                }
            }

            #[allow(unused_variables)]
            fn deserialize_fields<'de, D: $crate::serde::Deserializer<'de>>(id: u16, fields: D) -> Result<Self, D::Error> {
                match id {
                    $($id => $crate::serde::Deserialize::deserialize(fields).map(Self::$kind),)*
                    _ => Err($crate::serde::de::Error::custom(format_args!("no command has the type id {id}"))),
                }
            }
        }
    };
}

commands! {
    /// The empty set of commands.
    pub enum NoCommand {}
}
