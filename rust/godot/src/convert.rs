//! Between the host's values and Godot's.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::global::type_string;
use godot::prelude::*;
use simworld_host::colony::Cell;
use simworld_host::{Key, Value};

/// An Array may hold itself, so reading stops at these.
const MAX_DEPTH: u32 = 32;
const MAX_ITEMS: usize = 100_000;

pub fn to_cell(vector: Vector3i) -> Cell {
    Cell::new(vector.x, vector.y, vector.z)
}

pub fn to_vector(cell: Cell) -> Vector3i {
    Vector3i::new(cell.x, cell.floor, cell.z)
}

/// One allocation and one pass; gdext's own conversion has the engine encode the text twice.
pub fn to_text(text: &GString) -> String {
    text.chars().iter().collect()
}

pub fn to_variant(value: &Value) -> Variant {
    match value {
        Value::Nil => Variant::nil(),
        Value::Bool(value) => value.to_variant(),
        Value::Int(value) => (*value as i64).to_variant(),
        Value::Float(value) => value.to_variant(),
        Value::Text(text) | Value::Other(text) => text.to_variant(),
        Value::Cell(cell) => to_vector(*cell).to_variant(),
        Value::List(items) => VarArray::from_iter(items.iter().map(to_variant)).to_variant(),
        Value::Table(_) => to_dictionary(value).to_variant(),
    }
}

/// Empty for anything but a table.
pub fn to_dictionary(table: &Value) -> VarDictionary {
    let mut dictionary = VarDictionary::new();
    for (key, value) in table.as_table() {
        dictionary.set(&Variant::from(&**key), &to_variant(value));
    }
    dictionary
}

pub fn to_value(variant: &Variant) -> Value {
    Reader::default().value(variant)
}

pub fn to_entries(dictionary: &AnyDictionary) -> Vec<(Key, Value)> {
    Reader::default().entries(dictionary)
}

/// A seed's 64 bits, from an integer, a float that is certain to be one, or decimal text.
pub fn to_seed(variant: &Variant) -> Result<u64, String> {
    let seed = match to_value(variant) {
        Value::Text(text) => {
            let unsigned = text.parse().map(u64::cast_signed);
            let seed = unsigned.or_else(|_| text.parse());
            seed.map_err(|_| format!("expected a 64-bit integer, found {text:?}"))
        }
        number => number.read().map_err(|error| error.to_string()),
    };
    seed.map(i64::cast_unsigned)
        .map_err(|cause| format!("seed: {cause}"))
}

fn is_text(variant: &Variant) -> bool {
    matches!(
        variant.get_type(),
        VariantType::STRING | VariantType::STRING_NAME
    )
}

#[derive(Default)]
struct Reader {
    depth: u32,
    items: usize,
}

impl Reader {
    fn value(&mut self, variant: &Variant) -> Value {
        match variant.get_type() {
            VariantType::NIL => Value::Nil,
            VariantType::BOOL => Value::Bool(variant.to()),
            VariantType::INT => Value::Int(variant.to::<i64>().into()),
            VariantType::FLOAT => Value::Float(variant.to()),
            VariantType::STRING => Value::Text(to_text(&variant.to())),
            VariantType::STRING_NAME => Value::Text(to_text(&variant.stringify())),
            VariantType::VECTOR3I => Value::Cell(to_cell(variant.to())),
            VariantType::ARRAY => {
                let array: AnyArray = variant.to();
                self.nested(array.len(), |reader| {
                    let items = array.iter_shared();
                    Value::List(items.map(|item| reader.value(&item)).collect())
                })
            }
            VariantType::DICTIONARY => {
                let dictionary: AnyDictionary = variant.to();
                self.nested(dictionary.len(), |reader| {
                    // As text, the key 12 would come back as "12", which a script does not find.
                    match dictionary.iter_shared().find(|(key, _)| !is_text(key)) {
                        Some((key, _)) => Value::Other(format!("the key {key}, which is not text")),
                        None => Value::Table(reader.entries(&dictionary)),
                    }
                })
            }
            other => Value::Other(type_string(other.ord().into()).into()),
        }
    }

    fn entries(&mut self, dictionary: &AnyDictionary) -> Vec<(Key, Value)> {
        let entry = |(key, value): (Variant, Variant)| (key.to_string().into(), self.value(&value));
        dictionary.iter_shared().map(entry).collect()
    }

    fn nested(&mut self, length: usize, read: impl FnOnce(&mut Self) -> Value) -> Value {
        self.items += length;
        if self.depth == MAX_DEPTH || self.items > MAX_ITEMS {
            return Value::Other(format!(
                "more than {MAX_ITEMS} values or {MAX_DEPTH} levels"
            ));
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }
}
