//! A command's fields, read straight from its Dictionary.

use std::cell::RefCell;

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use godot::sys;
use simworld_host::{Fields, Key, Value};

use crate::convert::{to_entries, to_value};
use crate::names::Names;

/// The names of fields.
pub type Keys = RefCell<Names<Variant>>;

pub struct DictionaryFields<'a> {
    dictionary: &'a AnyDictionary,
    variant: Variant,
    keys: &'a Keys,
}

impl<'a> DictionaryFields<'a> {
    pub fn new(dictionary: &'a AnyDictionary, keys: &'a Keys) -> Self {
        Self {
            dictionary,
            variant: dictionary.to_variant(),
            keys,
        }
    }
}

impl Fields for DictionaryFields<'_> {
    fn get(&self, key: &'static str) -> Option<Value> {
        let mut keys = self.keys.borrow_mut();
        let key = keys.get(key, Variant::from);
        look_up(&self.variant, key).as_ref().map(to_value)
    }

    fn count(&self) -> usize {
        self.dictionary.len()
    }

    fn entries(&self) -> Vec<(Key, Value)> {
        to_entries(self.dictionary)
    }
}

/// One call into the engine. gdext's `get` makes eight, and looks the key up twice.
fn look_up(dictionary: &Variant, key: &Variant) -> Option<Variant> {
    let mut value = Variant::nil();
    let mut is_found = 0;
    // SAFETY: the three variants are live and this is the main thread, where they were made. The
    // engine overwrites `value` without destroying it, and nil owns nothing.
    unsafe {
        sys::interface_fn!(variant_get_keyed)(
            dictionary.var_sys(),
            key.var_sys(),
            value.var_sys_mut().cast(),
            &raw mut is_found,
        );
    }
    (is_found != 0).then_some(value)
}
