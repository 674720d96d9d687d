//! A command's fields, read straight from its Dictionary.

use std::cell::RefCell;

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use simworld_host::{Fields, Key, Value};

use crate::convert::{to_entries, to_value};
use crate::names::Names;

/// The names of fields.
pub type Keys = RefCell<Names<Variant>>;

pub struct DictionaryFields<'a> {
    pub dictionary: &'a AnyDictionary,
    pub keys: &'a Keys,
}

impl Fields for DictionaryFields<'_> {
    fn get(&self, key: &'static str) -> Option<Value> {
        let mut keys = self.keys.borrow_mut();
        let key = keys.get(key, Variant::from);
        self.dictionary.get(key).as_ref().map(to_value)
    }

    fn count(&self) -> usize {
        self.dictionary.len()
    }

    fn entries(&self) -> Vec<(Key, Value)> {
        to_entries(self.dictionary)
    }
}
