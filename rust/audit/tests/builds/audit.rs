//! What slips past the source check meets clippy or the scan.

use crate::game::{CHECKED, Game};

/// A dependency that passed review and should not have.
const SNEAKY: &str = r#"
#[inline] pub fn scale(x: u32) -> u32 { (x as f32 * 1.5) as u32 }
#[inline] pub fn rate(x: u32) -> f32 { x as f32 }
#[inline] pub fn process() -> u32 { std::process::id() }
#[inline] pub fn seconds() -> i64 { unsafe extern "C" { safe fn time(at: usize) -> i64; } time(0) }
#[inline] pub fn parse(text: &str) -> bool { text.parse::<f64>().is_ok() }
pub use core::sync::atomic::{AtomicU32 as Counter, Ordering::Relaxed};
pub use std::collections::BinaryHeap as Queue;
"#;

fn game_with(name: &'static str, helper: &str, code: &str) -> Game {
    let game = Game::new(name);
    game.add_crate(helper, "", SNEAKY);
    game.manifest(&format!(
        "{CHECKED}[dependencies]\nhelper = {{ package = '{helper}', path = '{helper}' }}\n\
         [package.metadata.simworld-guard.allow]\n{helper} = 'reviewed'"
    ));
    game.library(code);
    game
}

#[test]
fn what_the_source_does_not_show_is_caught_with_its_line() {
    let cases = [
        (
            "pub fn a(x: u32) -> u32 { helper::scale(x) }",
            "the float operation `fmul` is banned (floats)",
        ),
        (
            "pub fn b(text: &str) -> bool { helper::parse(text) }",
            "(floats)",
        ),
        (
            "pub fn c() -> u32 { helper::process() }",
            "the call of `std::process::id` is banned (outside-calls)",
        ),
        (
            "pub fn d() -> i64 { helper::seconds() }",
            "the call of `time` is banned (outside-calls)",
        ),
        (
            "pub fn e() -> u32 { static N: helper::Counter = helper::Counter::new(0); N.fetch_add(1, helper::Relaxed) }",
            "the writable static `slipping::e::N` is banned (mutable-statics)",
        ),
        (
            "#[inline] pub fn f(x: u32) -> u32 { helper::scale(x) + 1 }",
            "`fmul`",
        ),
        (
            "pub fn g<T>(x: u32) -> u32 { (helper::rate(x) / helper::rate(3)) as u32 }",
            "floating-point arithmetic is banned",
        ),
        (
            "pub struct H(pub helper::Queue<u8>);",
            "BinaryHeap` is banned (open-ties)",
        ),
        (
            "#[allow(clippy::all)] pub fn i(x: &mut [u8]) { macro_rules! call { ($m:ident) => { x.$m() } } call!(sort_unstable) }",
            "sort_unstable` is banned (open-ties)",
        ),
        (
            "pub fn j(x: &dyn core::any::Any) -> bool { x.type_id() < ().type_id() } use core::any::Any;",
            "(type-identity)",
        ),
        (
            "pub fn k(system: fn()) -> usize { system as usize }",
            "(addresses)",
        ),
        (
            "pub fn l(system: fn()) -> alloc::string::String { alloc::format!(\"{system:?}\") }",
            "(addresses)",
        ),
    ];
    let game = game_with(
        "slipping",
        "sneaky",
        &cases.map(|(code, _)| code).join("\n"),
    );
    game.build(&[]).assert_passed();
    let outcome = game.audit(&[]);
    for (index, (_, message)) in cases.iter().enumerate() {
        outcome.assert_failed_with(&[&format!("src/lib.rs:{}: ", index + 2), message]);
    }
}

#[test]
fn generic_code_is_scanned_where_it_is_used() {
    let game = game_with(
        "generic",
        "generic-helper",
        "pub fn scale<T: Into<u32>>(x: T) -> u32 { helper::rate(x.into()).sqrt() as u32 }\n\
         pub fn apply(x: u32, host: impl Fn(u32) -> u32) -> u32 { host(x) }",
    );
    let host = "pub fn a(x: u16) -> u32 { generic::scale(x) }\n\
                pub fn b(x: u32) -> u32 { generic::apply(x, |x| (x as f32 / 3.3) as u32) }";
    game.add_crate("front", "[dependencies]\ngeneric.path = '..'", host);
    game.add_member("front");
    game.audit(&[]).assert_passed();
    let outcome = game.audit(&["--used-by", "front"]);
    outcome.assert_failed_with(&["src/lib.rs:2: the float operation `llvm.sqrt.f32`"]);
    assert!(
        !outcome.text.contains("fdiv"),
        "the host may use floats:\n{}",
        outcome.text
    );
}

#[test]
fn ordinary_code_and_reasoned_exceptions_pass() {
    let code = r#"
        use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
        static NAMES: [&str; 2] = ["a", "b"];
        pub fn name(index: usize) -> String { format!("{}{index}", NAMES[index]) }
        pub fn vectorised(all: &mut [u32]) { all.iter_mut().for_each(|x| *x = x.leading_zeros() ^ 5) }
        pub fn sorted(mut all: Vec<u64>) -> BTreeMap<u64, usize> { all.sort(); all.into_iter().zip(0..).collect() }
        #[allow(clippy::disallowed_types, reason = "floats: only drawing reads it")]
        pub fn metres(millimetres: i32) -> f32 { millimetres as f32 / 1000.0 }
    "#;
    let game = Game::new("ordinary");
    game.library(code);
    game.audit(&[]).assert_passed();
}
