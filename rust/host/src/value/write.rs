//! From a Rust type to a [`Value`].

use serde::ser::{self, Serialize, Serializer};
use simworld_colony::Cell;
use simworld_core::codec::{WITH_DIGEST, WITH_DIGEST_VALUE};

use super::{Key, Value, ValueError};

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Nil => serializer.serialize_none(),
            Self::Bool(value) => value.serialize(serializer),
            Self::Int(value) => value.serialize(serializer),
            Self::Float(value) => value.serialize(serializer),
            Self::Text(text) | Self::Other(text) => text.serialize(serializer),
            Self::Cell(cell) => cell.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Table(fields) => {
                serializer.collect_map(fields.iter().map(|(key, value)| (key, value)))
            }
        }
    }
}

pub(crate) struct ValueWriter;

/// A list or a table on its way to being complete.
#[derive(Default)]
pub(crate) struct Partial {
    type_name: &'static str,
    variant: Option<&'static str>,
    keys: Vec<Key>,
    values: Vec<Value>,
}

impl Partial {
    fn push<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), ValueError> {
        self.values.push(value.serialize(ValueWriter)?);
        Ok(())
    }

    fn list(self) -> Value {
        in_variant(self.variant, Value::List(self.values))
    }

    fn table(mut self) -> Value {
        match (self.type_name, &self.values[..]) {
            ("Cell", &[Value::Int(x), Value::Int(floor), Value::Int(z)]) => {
                Value::Cell(Cell::new(x as i32, floor as i32, z as i32))
            }
            (WITH_DIGEST, _) => self.values.pop().unwrap_or_default(),
            _ => in_variant(
                self.variant,
                Value::Table(self.keys.into_iter().zip(self.values).collect()),
            ),
        }
    }
}

fn in_variant(variant: Option<&'static str>, value: Value) -> Value {
    match variant {
        Some(variant) => Value::Table(vec![(variant.into(), value)]),
        None => value,
    }
}

macro_rules! plain {
    ($($method:ident($type:ty) => $variant:ident;)*) => {$(
        fn $method(self, value: $type) -> Result<Value, ValueError> {
            Ok(Value::$variant(value.into()))
        }
    )*};
}

macro_rules! compound {
    ($($method:ident($($name:tt: $type:ty),*) -> $state:ident { $($field:ident: $value:expr),* })*) => {$(
        type $state = Partial;

        fn $method(self, $($name: $type),*) -> Result<Partial, ValueError> {
            Ok(Partial { $($field: $value,)* ..Partial::default() })
        }
    )*};
}

impl Serializer for ValueWriter {
    type Ok = Value;
    type Error = ValueError;

    plain! {
        serialize_bool(bool) => Bool;
        serialize_i8(i8) => Int;
        serialize_i16(i16) => Int;
        serialize_i32(i32) => Int;
        serialize_i64(i64) => Int;
        serialize_i128(i128) => Int;
        serialize_u8(u8) => Int;
        serialize_u16(u16) => Int;
        serialize_u32(u32) => Int;
        serialize_u64(u64) => Int;
        serialize_f32(f32) => Float;
        serialize_f64(f64) => Float;
        serialize_char(char) => Text;
        serialize_str(&str) => Text;
    }

    compound! {
        serialize_seq(_: Option<usize>) -> SerializeSeq {}
        serialize_tuple(_: usize) -> SerializeTuple {}
        serialize_tuple_struct(_: &'static str, _: usize) -> SerializeTupleStruct {}
        serialize_tuple_variant(_: &'static str, _: u32, name: &'static str, _: usize)
            -> SerializeTupleVariant { variant: Some(name) }
        serialize_map(_: Option<usize>) -> SerializeMap {}
        serialize_struct(name: &'static str, _: usize) -> SerializeStruct { type_name: name }
        serialize_struct_variant(_: &'static str, _: u32, name: &'static str, _: usize)
            -> SerializeStructVariant { variant: Some(name) }
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<Value, ValueError> {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Result<Value, ValueError> {
        Ok(Value::Nil)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Value, ValueError> {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<Value, ValueError> {
        Ok(Value::Nil)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<Value, ValueError> {
        Ok(Value::Nil)
    }

    fn serialize_unit_variant(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
    ) -> Result<Value, ValueError> {
        self.serialize_str(name)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Result<Value, ValueError> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        value: &T,
    ) -> Result<Value, ValueError> {
        Ok(in_variant(Some(name), value.serialize(self)?))
    }
}

macro_rules! lists {
    ($($state:ident $method:ident;)*) => {$(
        impl ser::$state for Partial {
            type Ok = Value;
            type Error = ValueError;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), ValueError> {
                self.push(value)
            }

            fn end(self) -> Result<Value, ValueError> {
                Ok(self.list())
            }
        }
    )*};
}

lists! {
    SerializeSeq serialize_element;
    SerializeTuple serialize_element;
    SerializeTupleStruct serialize_field;
    SerializeTupleVariant serialize_field;
}

macro_rules! tables {
    ($($state:ident)*) => {$(
        impl ser::$state for Partial {
            type Ok = Value;
            type Error = ValueError;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Result<(), ValueError> {
                if self.type_name == WITH_DIGEST && key != WITH_DIGEST_VALUE {
                    return Ok(());
                }
                self.keys.push(key.into());
                self.push(value)
            }

            fn end(self) -> Result<Value, ValueError> {
                Ok(self.table())
            }
        }
    )*};
}

tables!(SerializeStruct SerializeStructVariant);

impl ser::SerializeMap for Partial {
    type Ok = Value;
    type Error = ValueError;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), ValueError> {
        self.keys
            .push(Key::Owned(match key.serialize(ValueWriter)? {
                Value::Text(text) => text,
                Value::Int(number) => number.to_string(),
                Value::Cell(cell) => cell.to_string(),
                other => format!("{other:?}"),
            }));
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), ValueError> {
        self.push(value)
    }

    fn end(self) -> Result<Value, ValueError> {
        Ok(self.table())
    }
}
