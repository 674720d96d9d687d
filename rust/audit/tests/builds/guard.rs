//! The wiring of the build script. The bans themselves are tested in `simworld-guard`.

use crate::game::{CHECKED, Game};

#[test]
fn a_plain_build_fails_as_soon_as_a_module_breaks_a_ban() {
    let game = Game::new("edited");
    game.library("pub mod speed;");
    game.write("src/speed.rs", "pub fn half(x: u32) -> u32 { x / 2 }");
    game.build(&[]).assert_passed();

    game.write(
        "src/speed.rs",
        "\npub fn half(x: u32) -> u32 { x * 0.5 as u32 }",
    );
    let outcome = game.build(&[]);
    outcome.assert_failed_with(&["src/speed.rs:2: the float `0.5` is banned", "Use integers"]);
    outcome.assert_failed_with(&["reason = \"floats: <why it is safe>\""]);
    game.build(&[]).assert_failed_with(&["src/speed.rs:2"]);
}

#[test]
fn the_guard_runs_again_only_when_its_input_changes() {
    let game = Game::new("rerun");
    game.build(&[]).assert_passed();
    game.write("tests/new.rs", "const HALF: f32 = 0.5;");
    game.write("README.md", "A game");
    let outcome = game.build(&["--verbose"]);
    assert!(outcome.text.contains("Fresh rerun"), "{}", outcome.text);
}

#[test]
fn a_plain_build_refuses_a_dependency_that_is_not_listed() {
    let game = Game::new("dependent");
    game.manifest(&format!("[dependencies]\nunicode-ident = '1'\n{CHECKED}"));
    game.build(&[])
        .assert_failed_with(&["Cargo.toml:2: the dependency `unicode-ident` is banned"]);
}

#[test]
fn a_release_build_that_would_wrap_on_overflow_is_refused() {
    let game = Game::new("wrapping");
    let advice = "Set `overflow-checks = true` under `[profile.release]`";
    game.manifest("");
    game.build(&[]).assert_failed_with(&[advice]);
    game.manifest(&format!(
        "{CHECKED}[profile.release.package.wrapping]\noverflow-checks = false"
    ));
    game.build(&[]).assert_failed_with(&[advice]);
    game.manifest(CHECKED);
    game.build(&[]).assert_passed();
}
