//! A layer over any serializer that refuses floats, and chooses between a part and its digest.

use serde::ser::{self, Error, Serialize, SerializeStruct, Serializer};

/// The name under which a part that keeps its digest is serialized: a struct of its
/// several forms. Serializers other than the codec should keep only [`WITH_DIGEST_VALUE`].
pub const WITH_DIGEST: &str = "$WithDigest";
/// The field of [`WITH_DIGEST`] that holds the part itself.
pub const WITH_DIGEST_VALUE: &str = "value";
pub(super) const DIGEST: &str = "digest";
pub(super) const BLOCKS: &str = "blocks";

const NO_FLOATS: &str = "a float cannot be part of the world: use an integer in smaller units";

/// Offers every form of a part. Hashing takes only `digest`, and saving only `value`. `blocks`
/// has the encoding of `value`, and says where its pages are.
pub(crate) fn serialize_with_digest<S: Serializer>(
    serializer: S,
    digest: &impl Serialize,
    value: &impl Serialize,
    blocks: &impl Serialize,
) -> Result<S::Ok, S::Error> {
    let mut forms = serializer.serialize_struct(WITH_DIGEST, 3)?;
    forms.serialize_field(DIGEST, digest)?;
    forms.serialize_field(WITH_DIGEST_VALUE, value)?;
    forms.serialize_field(BLOCKS, blocks)?;
    forms.end()
}

/// What an encoding is for.
pub(super) trait Purpose: Copy {
    /// The field of [`WITH_DIGEST`] that it takes.
    const FORM: &str;

    /// Writes one field of the struct called `name`.
    #[inline(always)]
    fn write_field<S: SerializeStruct, T: Serialize + ?Sized>(
        self,
        fields: &mut S,
        _name: &'static str,
        key: &'static str,
        value: &T,
    ) -> Result<(), S::Error> {
        fields.serialize_field(key, &Strict(value, self))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Saving;

impl Purpose for Saving {
    const FORM: &str = WITH_DIGEST_VALUE;
}

#[derive(Clone, Copy)]
pub(super) struct Hashing;

impl Purpose for Hashing {
    const FORM: &str = DIGEST;
}

/// Wraps a value, a serializer or one of its compound states.
pub(super) struct Strict<T, P>(pub T, pub P);

pub(super) struct StrictStruct<S, P> {
    fields: S,
    name: &'static str,
    purpose: P,
}

impl<T: Serialize + ?Sized, P: Purpose> Serialize for Strict<&T, P> {
    #[inline(always)]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(Strict(serializer, self.1))
    }
}

macro_rules! forward_plain {
    ($($method:ident($($name:ident: $type:ty),*);)*) => {$(
        #[inline(always)]
        fn $method(self, $($name: $type),*) -> Result<S::Ok, S::Error> {
            self.0.$method($($name),*)
        }
    )*};
}

macro_rules! forward_nested {
    ($($method:ident($($name:ident: $type:ty),*);)*) => {$(
        #[inline(always)]
        fn $method<T: Serialize + ?Sized>(self, $($name: $type,)* value: &T) -> Result<S::Ok, S::Error> {
            self.0.$method($($name,)* &Strict(value, self.1))
        }
    )*};
}

macro_rules! forward_compound {
    ($($method:ident($($name:ident: $type:ty),*) -> $state:ident;)*) => {$(
        type $state = Strict<S::$state, P>;

        #[inline(always)]
        fn $method(self, $($name: $type),*) -> Result<Self::$state, S::Error> {
            self.0.$method($($name),*).map(|state| Strict(state, self.1))
        }
    )*};
}

impl<S: Serializer, P: Purpose> Serializer for Strict<S, P> {
    type Ok = S::Ok;
    type Error = S::Error;
    type SerializeStruct = StrictStruct<S::SerializeStruct, P>;

    forward_plain! {
        serialize_bool(value: bool);
        serialize_i8(value: i8);
        serialize_i16(value: i16);
        serialize_i32(value: i32);
        serialize_i64(value: i64);
        serialize_i128(value: i128);
        serialize_u8(value: u8);
        serialize_u16(value: u16);
        serialize_u32(value: u32);
        serialize_u64(value: u64);
        serialize_u128(value: u128);
        serialize_char(value: char);
        serialize_str(value: &str);
        serialize_bytes(value: &[u8]);
        serialize_none();
        serialize_unit();
        serialize_unit_struct(name: &'static str);
        serialize_unit_variant(name: &'static str, index: u32, variant: &'static str);
    }

    forward_nested! {
        serialize_some();
        serialize_newtype_struct(name: &'static str);
        serialize_newtype_variant(name: &'static str, index: u32, variant: &'static str);
    }

    forward_compound! {
        serialize_seq(length: Option<usize>) -> SerializeSeq;
        serialize_tuple(length: usize) -> SerializeTuple;
        serialize_tuple_struct(name: &'static str, length: usize) -> SerializeTupleStruct;
        serialize_tuple_variant(name: &'static str, index: u32, variant: &'static str, length: usize)
            -> SerializeTupleVariant;
        serialize_map(length: Option<usize>) -> SerializeMap;
        serialize_struct_variant(name: &'static str, index: u32, variant: &'static str, length: usize)
            -> SerializeStructVariant;
    }

    #[allow(
        clippy::disallowed_types,
        reason = "floats: serde's trait names them, and they are refused"
    )]
    fn serialize_f32(self, _: f32) -> Result<S::Ok, S::Error> {
        Err(Error::custom(NO_FLOATS))
    }

    #[allow(
        clippy::disallowed_types,
        reason = "floats: serde's trait names them, and they are refused"
    )]
    fn serialize_f64(self, _: f64) -> Result<S::Ok, S::Error> {
        Err(Error::custom(NO_FLOATS))
    }

    #[inline(always)]
    fn serialize_struct(
        self,
        name: &'static str,
        length: usize,
    ) -> Result<Self::SerializeStruct, S::Error> {
        Ok(StrictStruct {
            fields: self.0.serialize_struct(name, length)?,
            name,
            purpose: self.1,
        })
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! forward_state {
    ($($state:ident { $($method:ident($($key:ident)?))* })*) => {$(
        impl<S: ser::$state, P: Purpose> ser::$state for Strict<S, P> {
            type Ok = S::Ok;
            type Error = S::Error;

            $(
                #[inline(always)]
                fn $method<T: Serialize + ?Sized>(
                    &mut self,
                    $($key: &'static str,)?
                    value: &T,
                ) -> Result<(), S::Error> {
                    self.0.$method($($key,)? &Strict(value, self.1))
                }
            )*

            #[inline(always)]
            fn end(self) -> Result<S::Ok, S::Error> {
                self.0.end()
            }
        }
    )*};
}

forward_state! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStructVariant { serialize_field(key) }
}

impl<S: SerializeStruct, P: Purpose> SerializeStruct for StrictStruct<S, P> {
    type Ok = S::Ok;
    type Error = S::Error;

    #[inline(always)]
    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        key: &'static str,
        value: &T,
    ) -> Result<(), S::Error> {
        if self.name == WITH_DIGEST && key != P::FORM {
            return Ok(());
        }
        self.purpose
            .write_field(&mut self.fields, self.name, key, value)
    }

    #[inline(always)]
    fn end(self) -> Result<S::Ok, S::Error> {
        self.fields.end()
    }
}
