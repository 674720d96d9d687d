//! Reading the encoding from bytes that cannot be trusted.
//!
//! Bincode's own reader allocates whatever length a string claims, and nests without limit. Here
//! no length may exceed the bytes that are left.

use serde::de::value::U32Deserializer;
use serde::de::{self, DeserializeSeed, Deserializer, Error, Visitor};

use super::CodecError;

/// How deep lists, options and variants may lie within each other.
const MAX_DEPTH: u32 = 256;

type Result<T> = core::result::Result<T, CodecError>;

pub(crate) fn decode_seed<'de, S: DeserializeSeed<'de>>(
    seed: S,
    bytes: &'de [u8],
) -> Result<S::Value> {
    let mut reader = Reader {
        rest: bytes,
        depth: 0,
    };
    let value = seed.deserialize(&mut reader)?;
    match reader.rest {
        [] => Ok(value),
        _ => Err(Error::custom("there are bytes left over after the value")),
    }
}

struct Reader<'de> {
    rest: &'de [u8],
    depth: u32,
}

impl<'de> Reader<'de> {
    #[inline(always)]
    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let Some((bytes, rest)) = self.rest.split_first_chunk() else {
            return Err(Error::custom("the bytes end in the middle of a value"));
        };
        self.rest = rest;
        Ok(*bytes)
    }

    #[inline(always)]
    fn flag(&mut self) -> Result<bool> {
        match self.take()? {
            [byte @ (0 | 1)] => Ok(byte == 1),
            _ => Err(Error::custom("a flag is neither 0 nor 1")),
        }
    }

    #[inline(always)]
    fn length(&mut self) -> Result<usize> {
        let length = u64::from_le_bytes(self.take()?);
        if length > self.rest.len() as u64 {
            return Err(Error::custom(
                "a length is more than the bytes that are left",
            ));
        }
        Ok(length as usize)
    }

    fn block(&mut self) -> Result<&'de [u8]> {
        let length = self.length()?;
        let (block, rest) = self.rest.split_at(length);
        self.rest = rest;
        Ok(block)
    }

    #[inline(always)]
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(Error::custom("values are nested too deeply"));
        }
        self.depth = self.depth.wrapping_add(1);
        let value = read(self);
        self.depth = self.depth.wrapping_sub(1);
        value
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident $type:ty;)*) => {$(
        #[inline(always)]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit(<$type>::from_le_bytes(self.take()?))
        }
    )*};
}

macro_rules! others {
    ($reader:ident, $visitor:ident; $($method:ident($($name:tt: $type:ty),*) => $body:expr;)*) => {$(
        #[inline(always)]
        fn $method<V: Visitor<'de>>($reader, $($name: $type,)* $visitor: V) -> Result<V::Value> {
            $body
        }
    )*};
}

impl<'de> Deserializer<'de> for &mut Reader<'de> {
    type Error = CodecError;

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
        deserialize_u128 visit_u128 u128;
    }

    others! { self, visitor;
        deserialize_bool() => visitor.visit_bool(self.flag()?);
        deserialize_bytes() => visitor.visit_borrowed_bytes(self.block()?);
        deserialize_byte_buf() => self.deserialize_bytes(visitor);
        deserialize_str() => visitor.visit_borrowed_str(str::from_utf8(self.block()?).map_err(CodecError::custom)?);
        deserialize_string() => self.deserialize_str(visitor);
        deserialize_unit() => visitor.visit_unit();
        deserialize_unit_struct(_: &'static str) => visitor.visit_unit();
        deserialize_newtype_struct(_: &'static str) => visitor.visit_newtype_struct(self);
        deserialize_tuple(left: usize) => visitor.visit_seq(Items { reader: self, left });
        deserialize_tuple_struct(_: &'static str, length: usize) => self.deserialize_tuple(length, visitor);
        deserialize_struct(_: &'static str, fields: &'static [&'static str]) => self.deserialize_tuple(fields.len(), visitor);
        deserialize_seq() => self.nested(|reader| visitor.visit_seq(Items { left: reader.length()?, reader }));
        deserialize_map() => self.nested(|reader| visitor.visit_map(Items { left: reader.length()?, reader }));
        deserialize_enum(_: &'static str, _: &'static [&'static str]) => self.nested(|reader| visitor.visit_enum(reader));
        deserialize_option() => if self.flag()? {
            self.nested(|reader| visitor.visit_some(reader))
        } else {
            visitor.visit_none()
        };
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let start = self.rest.get(..4).unwrap_or(self.rest).utf8_chunks().next();
        let letter = start.and_then(|start| start.valid().chars().next());
        let letter = letter.ok_or_else(|| CodecError::custom("a character is not UTF-8"))?;
        self.rest = &self.rest[letter.len_utf8()..];
        visitor.visit_char(letter)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value> {
        Err(Error::custom(
            "floats, and serde's `tag`, `untagged` and `flatten`, cannot be stored",
        ))
    }

    others! { self, visitor;
        deserialize_f32() => self.deserialize_any(visitor);
        deserialize_f64() => self.deserialize_any(visitor);
        deserialize_identifier() => self.deserialize_any(visitor);
        deserialize_ignored_any() => self.deserialize_any(visitor);
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

struct Items<'a, 'de> {
    reader: &'a mut Reader<'de>,
    left: usize,
}

impl<'de> de::SeqAccess<'de> for Items<'_, 'de> {
    type Error = CodecError;

    #[inline(always)]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(left) = self.left.checked_sub(1) else {
            return Ok(None);
        };
        self.left = left;
        seed.deserialize(&mut *self.reader).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left)
    }
}

impl<'de> de::MapAccess<'de> for Items<'_, 'de> {
    type Error = CodecError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(&mut *self.reader)
    }
}

impl<'de> de::EnumAccess<'de> for &mut Reader<'de> {
    type Error = CodecError;
    type Variant = Self;

    #[inline(always)]
    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        let index = U32Deserializer::new(u32::from_le_bytes(self.take()?));
        Ok((
            seed.deserialize::<U32Deserializer<CodecError>>(index)?,
            self,
        ))
    }
}

impl<'de> de::VariantAccess<'de> for &mut Reader<'de> {
    type Error = CodecError;

    #[inline(always)]
    fn unit_variant(self) -> Result<()> {
        Ok(())
    }

    #[inline(always)]
    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self)
    }

    others! { self, visitor;
        tuple_variant(length: usize) => self.deserialize_tuple(length, visitor);
        struct_variant(fields: &'static [&'static str]) => self.deserialize_tuple(fields.len(), visitor);
    }
}
