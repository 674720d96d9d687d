//! The allow-list.

use crate::package::{MANIFEST, report};

const REGISTRY: &str = "registry+index";

/// A lock file of (name, source, dependencies).
fn lock(packages: &[(&str, &str, &[&str])]) -> String {
    let entry = |(name, source, needs): &(&str, &str, &[&str])| {
        format!(
            "[[package]]\nname = {name:?}\nversion = \"1.0.0\"\nsource = {source:?}\ndependencies = {needs:?}\n"
        )
    };
    packages.iter().map(entry).collect()
}

/// What is refused, as `line found`, given the manifest from line 3 on.
fn refused(manifest: &str, lock: &str, others: &[(&str, &str)]) -> Vec<String> {
    let manifest = format!("{MANIFEST}{manifest}");
    let files = [&[("Cargo.toml", &*manifest), ("Cargo.lock", lock)], others].concat();
    let violations = report(&files).violations.into_iter();
    violations
        .map(|violation| format!("{} {}", violation.line, violation.found))
        .collect()
}

#[test]
fn listed_crates_pass_and_build_and_test_tools_are_free() {
    let lock = lock(&[
        ("game", "", &["serde", "cc", "rand"]),
        ("serde", REGISTRY, &["serde_derive"]),
        ("serde_derive", REGISTRY, &["syn"]),
        ("syn", REGISTRY, &[]),
        ("cc", REGISTRY, &[]),
        ("rand", REGISTRY, &[]),
    ]);
    let manifest = "[dependencies]\nserde = \"1\"\n[build-dependencies]\ncc = \"1\"\n[dev-dependencies]\nrand = \"1\"";
    assert_eq!(refused(manifest, &lock, &[]), [""; 0]);
}

#[test]
fn an_unlisted_crate_is_refused_under_any_name() {
    let lock = lock(&[("game", "", &["rand 1.0.0"]), ("rand", REGISTRY, &[])]);
    for manifest in [
        "[dependencies]\nrand = \"1\"",
        "[dependencies]\nserde = { package = \"rand\", version = \"1\" }",
        "[dependencies]\nserde.workspace = true\n[workspace.dependencies]\nserde = { package = \"rand\" }",
    ] {
        assert_eq!(refused(manifest, &lock, &[]), ["4 the dependency `rand`"]);
        assert_eq!(refused(manifest, "", &[]), ["4 the dependency `rand`"]);
    }
}

#[test]
fn an_indirect_crate_is_refused_with_the_way_that_it_came_in() {
    let lock = lock(&[
        ("game", "", &["simworld-core"]),
        (
            "simworld-core",
            "git+origin",
            &["rand_core", "simworld-guard"],
        ),
        ("rand_core", REGISTRY, &["getrandom"]),
        ("getrandom", REGISTRY, &[]),
    ]);
    assert_eq!(
        refused(
            "[dependencies]\nsimworld-core = { git = \"origin\" }",
            &lock,
            &[]
        ),
        ["4 the dependency `simworld-core` -> `rand_core` -> `getrandom`"]
    );
}

#[test]
fn a_fork_of_a_listed_crate_is_refused() {
    let lock = lock(&[("game", "", &["serde"]), ("serde", "git+fork", &[])]);
    assert_eq!(
        refused("[dependencies]\nserde = \"1\"", &lock, &[]),
        ["4 the dependency `serde`"]
    );
}

#[test]
fn a_crate_in_a_folder_must_run_the_guard_itself() {
    let with_script = |script| {
        let others = [
            ("helper/Cargo.toml", "[package]\nname = \"helper\""),
            ("helper/build.rs", script),
        ];
        refused("[dependencies]\nhelper.path = \"helper\"", "", &others)
    };
    assert_eq!(
        with_script("fn main() { simworld_guard::check(); }"),
        [""; 0]
    );
    assert_eq!(
        with_script("fn main() { /* simworld_guard::check(); */ }"),
        ["4 the dependency `helper`"]
    );
}

#[test]
fn a_reviewed_crate_needs_a_reason_and_does_not_vouch_for_its_own_dependencies() {
    let lock = lock(&[
        ("game", "", &["grid"]),
        ("grid", REGISTRY, &["libm"]),
        ("libm", REGISTRY, &[]),
    ]);
    let allowing = |entries: &str| {
        let manifest = format!(
            "[dependencies]\ngrid = \"1\"\n[package.metadata.simworld-guard.allow]\n{entries}"
        );
        refused(&manifest, &lock, &[])
    };
    assert_eq!(allowing("grid = \"\""), ["4 the dependency `grid`"]);
    assert_eq!(
        allowing("grid = \"a plain array\""),
        ["4 the dependency `grid` -> `libm`"]
    );
    assert_eq!(
        allowing("grid = \"a plain array\"\nlibm = \"never called\""),
        [""; 0]
    );
}

#[test]
fn a_dependency_may_not_vary_by_target() {
    assert_eq!(
        refused("[target.'cfg(unix)'.dependencies]\nserde = \"1\"", "", &[]),
        ["4 depending on `serde` only for `cfg(unix)`"]
    );
}
