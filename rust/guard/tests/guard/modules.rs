//! The guard reads the files that the compiler reads.

use crate::package::{MANIFEST, findings, library, report};

const FLOAT: &str = "type Real = f32;";

#[test]
fn modules_are_followed_wherever_their_files_lie() {
    let root = library("mod a; mod b; mod c { mod r#in; } #[path = \"../outside.txt\"] mod d;");
    let found = findings(&[
        ("src/lib.rs", &root),
        ("src/a.rs", "mod deep; #[path = \"beside.rs\"] mod moved;"),
        ("src/a/deep.rs", FLOAT),
        ("src/beside.rs", FLOAT),
        (
            "src/b/mod.rs",
            "fn f() { mod local { type Real = f32; } }\nmod deep;",
        ),
        ("src/b/deep.rs", FLOAT),
        ("src/c/in.rs", FLOAT),
        ("outside.txt", FLOAT),
    ]);
    let files = [
        "../outside.txt",
        "a/deep.rs",
        "b/deep.rs",
        "b/mod.rs",
        "beside.rs",
        "c/in.rs",
    ];
    assert_eq!(found, files.map(|file| format!("src/{file}:1 floats")));
}

#[test]
fn the_manifest_may_move_the_library() {
    let manifest = format!("{MANIFEST}[lib]\npath = \"game.rs\"");
    let found = findings(&[("Cargo.toml", &manifest), ("game.rs", &library(FLOAT))]);
    assert_eq!(found, ["game.rs:2 floats"]);
}

#[test]
fn tests_benches_and_examples_are_neither_checked_nor_watched() {
    let report = report(&[
        ("src/lib.rs", &library("#[cfg(test)] mod tests;")),
        ("src/tests.rs", FLOAT),
        ("tests/all.rs", FLOAT),
        ("benches/all.rs", FLOAT),
        ("examples/all.rs", FLOAT),
    ]);
    assert_eq!(report.violations, []);
    let watched: Vec<_> = report
        .files
        .iter()
        .map(|file| file.file_name().unwrap())
        .collect();
    assert_eq!(watched, ["Cargo.toml", "lib.rs"]);
}

#[test]
fn a_missing_module_is_named_and_a_circular_one_ends() {
    let root = library("mod absent; #[path = \"lib.rs\"] mod again;");
    assert_eq!(
        findings(&[("src/lib.rs", &root)]),
        ["src/absent.rs:1 hidden-source"]
    );
}
