//! The files of the addon that are made from the Rust types: the JSON Schemas and `SimCommands`.
//! `UPDATE_GENERATED=1 cargo test -p simworld-host --test generated` writes them again.
//!
//! The types are read from their source, since guarded crates can depend on no schema library.

mod gdscript;
mod schema;
mod types;

use std::fs;

use types::Types;

#[test]
fn the_addons_generated_files_are_current() {
    let types = Types::read();
    for (file, text) in [
        ("schema/rules.json", schema::rules(&types)),
        ("schema/scenario.json", schema::scenario(&types)),
        ("commands.gd", gdscript::commands(&types)),
    ] {
        let path = format!("../../addons/simworld/{file}");
        if std::env::var_os("UPDATE_GENERATED").is_some() {
            fs::write(&path, &text).unwrap();
        }
        assert!(
            fs::read_to_string(&path).unwrap() == text,
            "{path} is out of date: run this test with UPDATE_GENERATED=1"
        );
    }
}
