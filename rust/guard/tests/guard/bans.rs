//! Every ban that the source can show.

use crate::package::{assert_banned, findings, library, report};

#[test]
fn a_message_has_the_place_the_reason_and_the_remedy() {
    let report = report(&[("src/lib.rs", &library("\nfn half() { let _ = 0.5; }"))]);
    assert_eq!(
        report.violations[0].to_string().replace('\\', "/"),
        "src/lib.rs:3: the float `0.5` is banned (floats): float results vary with the processor \
         and its maths library. Use integers in a smaller unit, such as thousandths."
    );
}

#[test]
fn a_crate_must_be_no_std_and_forbid_unsafe() {
    assert_eq!(
        findings(&[("src/lib.rs", "")]),
        ["src/lib.rs:1 std", "src/lib.rs:1 unsafe"]
    );
    let weak = "#![cfg_attr(not(feature = \"std\"), no_std)] #![deny(unsafe_code)]";
    assert_eq!(findings(&[("src/lib.rs", weak)]).len(), 2);
    let fine = "#![cfg_attr(not(test), no_std)] #![forbid(missing_docs, unsafe_code)]";
    assert_eq!(findings(&[("src/lib.rs", fine)]), [""; 0]);
}

#[test]
fn std_cannot_be_brought_back() {
    assert_banned(
        "std",
        &[
            "extern crate std;",
            "extern crate std as kernel;",
            "extern crate r#std;",
            "fn f() { extern crate std; }",
            "#[cfg(feature = \"std\")] extern crate std;",
            "#[cfg(any(test, feature = \"std\"))] extern crate std;",
            "#[cfg(not(test))] extern crate std;",
            "use ::std::vec::Vec;",
            "use std::{vec::Vec};",
            "macro_rules! bring { ($name:ident) => { extern crate $name; } }",
            "fn f() { println!(\"hello\"); }",
        ],
    );
}

#[test]
fn clocks_are_banned() {
    assert_banned(
        "clocks",
        &[
            "fn f() { std::time::Instant::now(); }",
            "use std::{time::SystemTime as Calendar};",
            "extern crate std as kernel;\nfn f() { kernel::time::Instant::now(); }",
            "use std::time::Instant as Watch;\nfn f() { Watch::now(); }",
        ],
    );
}

#[test]
fn unseeded_randomness_and_random_ids_are_banned() {
    assert_banned(
        "randomness",
        &[
            "fn f() -> u8 { rand::random() }",
            "use rand as dice;",
            "fn f() { uuid::Uuid::new_v4(); }",
            "fn f() { getrandom::u64(); }",
            "use simworld_entropy::*;",
        ],
    );
}

#[test]
fn the_environment_is_banned() {
    assert_banned(
        "environment",
        &[
            "fn f() { std::env::var(\"HOME\"); }",
            "const HOME: &str = env!(\"HOME\");",
            "const HOME: Option<&str> = core::option_env!(\"HOME\");",
            "use core::env as setting;\nconst HOME: &str = setting!(\"HOME\");",
            "const PLACE: &str = file!();",
        ],
    );
}

#[test]
fn files_are_banned() {
    assert_banned(
        "files",
        &[
            "fn f() { std::fs::read(\"rules\"); }",
            "const RULES: &str = include_str!(\"rules.toml\");",
            "const MAP: &[u8] = include_bytes!(\"map\");",
        ],
    );
}

#[test]
fn floats_are_banned_in_every_spelling() {
    assert_banned(
        "floats",
        &[
            "struct Body { mass: f32 }",
            "type Real = f64;",
            "type Real = r#f64;",
            "use core::primitive::f32 as Real;",
            "use core::f64::consts::PI;",
            "use core::ffi::c_double as Real;",
            "fn f() -> i32 { 0.5 as i32 }",
            "fn f() -> i32 { 2. as i32 }",
            "fn f() -> i32 { 1e3 as i32 }",
            "fn f() -> i32 { 1f32 as i32 }",
            "fn f() -> i32 { 1_f64 as i32 }",
            "fn f() { let _ = ..1.5; }",
            "fn f(pair: (u8, u8)) { let _ = pair.0..1.5; }",
            "macro_rules! half { ($x:expr) => { $x as f32 / 2 } }",
            "macro_rules! half { () => { 0.5 } }",
            "fn f() { let _ = alloc::vec![0.5]; }",
            "fn f(time: core::time::Duration) { time.as_secs_f32(); }",
        ],
    );
}

#[test]
fn hash_collections_and_core_hash_are_banned() {
    assert_banned(
        "hashing",
        &[
            "use std::collections::HashMap as Table;",
            "struct Seen(HashSet<u32>);",
            "use hashbrown::HashTable;",
            "use core::hash::Hasher;",
            "use core::{fmt, hash as digest};",
            "use core::hash::*;",
            "use core as base;\nfn f(_: impl base::hash::Hasher) {}",
            "use core::{self as base};\nfn f(_: impl base::hash::Hasher) {}",
            "use core::*;\nfn f(_: impl hash::Hasher) {}",
            "struct Id; impl ::core::hash::Hash for Id {}",
            "mod core {}\nuse ::core::{hash::Hasher};",
            "#[derive(Clone, Hash)] struct Id(u32);",
        ],
    );
}

#[test]
fn threads_and_parallel_helpers_are_banned() {
    assert_banned(
        "threads",
        &[
            "fn f() { std::thread::spawn(|| {}); }",
            "use rayon::prelude::*;",
            "fn f(all: &[u8]) { all.par_iter(); }",
        ],
    );
}

#[test]
fn simd_is_banned() {
    assert_banned(
        "simd",
        &[
            "use core::arch::x86_64::_mm_add_epi32 as add;",
            "use core::simd::u32x4;",
            "#[target_feature(enable = \"avx2\")] fn f() {}",
            "core::arch::global_asm!(\"nop\");",
        ],
    );
}

#[test]
fn unsafe_is_banned() {
    assert_banned(
        "unsafe",
        &[
            "fn f() { unsafe {} }",
            "struct S; unsafe impl Sync for S {}",
            "macro_rules! sneak { () => { unsafe {} } }",
            "extern \"C\" { fn time(); }",
        ],
    );
}

#[test]
fn mutable_statics_are_banned() {
    assert_banned(
        "mutable-statics",
        &[
            "static mut COUNT: u32 = 0;",
            "fn f() { static mut COUNT: u32 = 0; }",
            "use core::sync::atomic::AtomicU32 as Counter;\nstatic COUNT: Counter = Counter::new(0);",
            "use core::sync;\nstatic COUNT: sync::atomic::AtomicU32 = todo!();",
            "use core::cell::Cell as Slot;\nstatic COUNT: [Slot<u32>; 2] = todo!();",
            "use core::cell::*;\nstatic COUNT: Option<RefCell<u32>> = None;",
            "thread_local! { static COUNT: u32 = 0; }",
        ],
    );
}

#[test]
fn addresses_are_banned_as_values() {
    assert_banned(
        "addresses",
        &[
            "fn f(x: &u8) -> usize { x as *const u8 as usize }",
            "fn f(x: u8) -> usize { (&raw const x).addr() }",
            "fn f(x: &[u8]) -> usize { x.as_ptr() as usize }",
            "use core::ptr::from_ref as place;",
            "use alloc::boxed::Box;\nfn f(x: Box<u8>) { Box::into_raw(x); }",
            "fn f(x: &u8) { alloc::format!(\"{x:p}\"); }",
            "fn f(x: &u8) { alloc::format!(\"{:#018p}\", x); }",
            "fn system() {}\nfn f() -> usize { system as usize }",
        ],
    );
}

#[test]
fn type_ids_and_names_are_banned() {
    assert_banned(
        "type-identity",
        &[
            "use core::any::TypeId as Kind;",
            "use core::any::*;\nfn f() { TypeId::of::<u8>(); }",
            "use core::any as reflect;\nfn f() { reflect::type_name::<u8>(); }",
            "mod a { pub use core::any as reflect; }\nmod b { fn f() { crate::a::reflect::type_name::<u8>(); } }",
            "use core::any;\nmod b { use super::*; fn f() { any::type_name::<u8>(); } }",
        ],
    );
}

#[test]
fn native_byte_order_is_banned() {
    assert_banned(
        "byte-order",
        &[
            "fn f(x: u32) { x.to_ne_bytes(); }",
            "fn f() { u32::from_ne_bytes([0; 4]); }",
            "fn f() { <u32>::from_ne_bytes([0; 4]); }",
            "type Word = u32;\nfn f() { Word::from_ne_bytes([0; 4]); }",
            "fn f(x: Option<u32>) { x.map(u32::to_be); }",
        ],
    );
}

#[test]
fn the_width_of_usize_is_banned() {
    assert_banned(
        "pointer-width",
        &[
            "const BITS: u32 = usize::BITS;",
            "const BYTES: usize = core::mem::size_of::<usize>();",
            "const NONE: u64 = usize::MAX as u64;",
        ],
    );
}

#[test]
fn code_may_not_vary_by_target_or_profile() {
    assert_banned(
        "build-conditions",
        &[
            "#[cfg(target_os = \"linux\")] fn f() {}",
            "#[cfg(all(feature = \"x\", not(windows)))] fn f() {}",
            "#[cfg_attr(target_pointer_width = \"64\", repr(u64))] enum E { A }",
            "#[cfg_attr(feature = \"x\", cfg(unix))] fn f() {}",
            "const DEBUG: bool = cfg!(debug_assertions);",
            "use core::cfg as when;\nconst DEBUG: bool = when!(debug_assertions);",
            "fn f() { debug_assert!(true); }",
            "macro_rules! gate { ($when:meta) => { #[cfg($when)] fn f() {} } }",
        ],
    );
}

#[test]
fn unicode_tables_are_banned() {
    assert_banned(
        "unicode",
        &[
            "fn f(name: &str) { name.to_uppercase(); }",
            "fn f(name: &str) { name.chars().map(char::to_lowercase); }",
            "fn f(letter: char) { letter.is_alphabetic(); }",
        ],
    );
}

#[test]
fn sorts_heaps_and_searches_with_open_ties_are_banned() {
    assert_banned(
        "open-ties",
        &[
            "fn f(all: &mut [u8]) { all.sort_unstable(); }",
            "fn f(all: &mut [u8]) { all.sort_unstable_by_key::<u8, _>(|x| x / 2); }",
            "fn f(all: &mut [u8]) { <[u8]>::select_nth_unstable(all, 1); }",
            "fn f(all: &[u8]) { assert!(all.binary_search(&1).is_ok()); }",
            "use alloc::collections::BinaryHeap as Queue;",
            "use alloc::collections::{BTreeMap, binary_heap::{BinaryHeap}};",
        ],
    );
}

#[test]
fn source_that_the_guard_cannot_read_is_banned() {
    assert_banned(
        "hidden-source",
        &[
            "include!(\"generated.rs\");",
            "macro_rules! load { ($name:ident) => { mod $name; } }",
            "#[cfg_attr(feature = \"x\", path = \"other\")] mod part {}",
            "fn fine() {}\nfn broken() -> {}",
        ],
    );
}

#[test]
fn the_manual_lists_every_ban() {
    let manual = include_str!("../../../../docs/determinism.md");
    for ban in simworld_guard::BANS {
        assert!(
            manual.contains(&format!("\n| `{}` |", ban.name)),
            "{}",
            ban.name
        );
    }
}
