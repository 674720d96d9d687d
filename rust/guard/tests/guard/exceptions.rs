//! Exceptions are local, and carry a reason.

use crate::package::{assert_banned, assert_fine, library, report};

const FLOATS: &str = "#[allow(clippy::disallowed_types, reason = \"floats: only for drawing\")]";

#[test]
fn an_exception_covers_the_item_field_or_statement_that_it_stands_on() {
    assert_fine(&[
        &format!("{FLOATS} fn f() -> f32 {{ 0.5 }}"),
        &format!("struct S; {FLOATS} impl S {{ forward! {{ f32 f64 }} }}"),
        &format!("struct S {{ {FLOATS} x: f32 }}"),
        &format!("fn f() {{ {FLOATS} let _ = 0.5; }}"),
        &format!("{FLOATS} macro_rules! half {{ () => {{ 0.5 }} }}"),
    ]);
}

#[test]
fn an_exception_or_a_test_gate_covers_nothing_else() {
    assert_banned(
        "floats",
        &[
            &format!("{FLOATS} fn f() {{}} fn g() -> f32 {{}}"),
            &format!("fn f() {{ {FLOATS} let _ = 1; let _ = 0.5; }}"),
            &format!("struct S {{ {FLOATS} x: u8, y: f32 }}"),
            "#[cfg(test)] fn f() {} fn g() -> f32 {}",
            "fn f(#[cfg(test)] x: u8) -> f32 {}",
            "fn f() { g(#[cfg(test)] 1, 0.5); }",
        ],
    );
    assert_banned("unsafe", &[&format!("{FLOATS} fn f() {{ unsafe {{}} }}")]);
    assert_banned(
        "open-ties",
        &[
            "#[allow(clippy::disallowed_types, reason = \"open-ties: unique\")] use alloc::collections::BinaryHeap as Q;\n\
         struct S(Q<u8>);",
        ],
    );
}

#[test]
fn an_exception_needs_a_reason() {
    assert_banned(
        "floats",
        &[
            "#[allow(clippy::disallowed_types)] type Real = f32;",
            "#[allow(clippy::disallowed_types, reason = \"floats: \")] type Real = f32;",
            "#[allow(clippy::disallowed_types, reason = \"it is fine\")] type Real = f32;",
        ],
    );
}

#[test]
fn an_exception_cannot_cover_a_module_or_a_file() {
    let inner = FLOATS.replace("#[", "#![");
    assert_banned(
        "floats",
        &[
            &format!("{FLOATS} mod all {{ type Real = f32; }}"),
            &format!("mod all {{ {inner} type Real = f32; }}"),
        ],
    );
    let files = [
        ("src/lib.rs", &*library("mod all;")),
        ("src/all.rs", &format!("{inner} type Real = f32;")),
    ];
    assert_eq!(report(&files).violations.len(), 1);
}
