//! Code that only looks like a violation.

use crate::package::assert_fine;

#[test]
fn ranges_indices_and_hex_digits_are_not_floats() {
    assert_fine(&[
        "fn f() { for _ in 1..2 {} for _ in 1..=2 {} let _ = 1..; }",
        "fn f(pair: ((u8, (u8, u8)), u8)) { pair.0.1; pair.0.1.0; assert!(pair.0.0 > 1.max(2)); }",
        "const MASK: u32 = 0x1f32 + 0x1e3 + 0xf64;",
    ]);
}

#[test]
fn comments_docs_and_strings_may_say_anything() {
    assert_fine(&[
        "// f32 and HashMap\n/* 0.5 unsafe */\n/// Not `f32`, nor `{:p}`.\nfn f() {}",
        "const TEXT: &str = \"f32 0.5 std::time {{:p}} {a: map}\";",
        "#[doc = include_str!(\"../README.md\")] struct Readme;",
        "const VERSION: &str = env!(\"CARGO_PKG_VERSION\");",
    ]);
}

#[test]
fn a_crate_may_have_its_own_cell_hash_and_type_id() {
    assert_fine(&[
        "mod grid { pub struct Cell(pub u8); }\nmod cache { use core::cell::Cell; struct Cache(Cell<u8>); }\n\
         use grid::Cell; static ORIGIN: Cell = Cell(0);",
        "mod hash { pub struct Hasher; pub enum Part { Hash } }\nuse hash::Hasher; use crate::hash::Part::Hash;",
        "mod ids { pub struct TypeId(u8); }\npub use ids::*; fn f(_: TypeId) {}",
        "mod rand { pub fn roll() {} } fn f() { rand::roll(); }",
        "struct Stats { std: u8, is_numeric: bool } fn f(rand: u8, env: u8, s: Stats) -> bool { env != s.std && s.is_numeric }",
        "struct Id(u8); impl Id { fn into_raw(self) -> u8 { self.0 } fn type_id(&self) {} } fn f(id: Id) { id.type_id(); id.into_raw(); }",
        "fn index() -> u8 { 0 } fn f() -> usize { let index = index(); index as usize }",
    ]);
}

#[test]
fn caches_stable_sorts_and_constant_statics_are_fine() {
    assert_fine(&[
        "use core::cell::{Cell, RefCell}; use alloc::{rc::Rc, sync::Arc, collections::*};\n\
         static NAMES: [&'static str; 1] = [\"a\"]; struct Cache(RefCell<Rc<u8>>, &'static mut Cell<u8>);",
        "fn f(all: &mut [u8]) { all.sort(); all.sort_by_key(|x| x / 2); all.partition_point(|x| *x < 1); }",
        "fn f(x: u32, name: &str) -> u32 { x.to_le_bytes(); name.to_ascii_lowercase(); x * const { 2 } }",
        "macro_rules! all { ($($item:item)*) => { $($item)* const LAST: u8 = 0; } }",
        "#[cfg(feature = \"extra\")] fn f() {}",
        "mod a { pub use super::b::*; } mod b { pub use super::a::*; fn f() { missing(); } }",
    ]);
}

#[test]
fn test_only_code_may_use_anything() {
    assert_fine(&[
        "#[cfg(test)] extern crate std;",
        "#[cfg(test)] mod tests { use std::collections::HashMap; const HALF: f32 = 0.5; }",
        "#[cfg(all(test, unix))] mod missing_file;",
        "mod tests { #![cfg(test)] use std::fs; }",
        "#[test] fn f() { let _ = 0.5; }",
        "struct S { #[cfg(test)] share: f32 } impl S { #[cfg(test)] fn f() -> f32 { 0.5 } }",
        "fn f() { #[cfg(test)] std::println!(\"{}\", 0.5); }",
        "#[cfg_attr(test, derive(Hash))] struct Id(u32);",
    ]);
}
