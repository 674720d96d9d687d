//! The ban list in clippy's terms, for what only types reveal.

use crate::bans::{ADDRESSES, BANS, Ban, FLOATS, Pattern};

/// The lints that serve the ban list. Those without a ban take theirs from [`clippy_config`],
/// whose reasons are the names of bans.
pub const CLIPPY_LINTS: &[(&str, Option<&Ban>)] = &[
    ("clippy::disallowed_methods", None),
    ("clippy::disallowed_types", None),
    ("clippy::float_arithmetic", Some(&FLOATS)),
    ("clippy::fn_to_numeric_cast_any", Some(&ADDRESSES)),
    ("clippy::pointer_format", Some(&ADDRESSES)),
];

/// The text of a `clippy.toml` that holds the ban list.
pub fn clippy_config() -> String {
    let mut types = String::new();
    let mut methods = String::new();
    for ban in BANS {
        let reason = ban.name;
        let entry = |path: &str| format!("    {{ path = {path:?}, reason = {reason:?} }},\n");
        for pattern in ban.patterns {
            match *pattern {
                Pattern::Type(path) => types += &entry(path),
                Pattern::TypedMethod(path) => methods += &entry(path),
                Pattern::Method(owners, names) => {
                    for owner in owners {
                        methods.extend(names.iter().map(|name| entry(&format!("{owner}::{name}"))));
                    }
                }
                Pattern::Path(_) | Pattern::Name(_) | Pattern::Macro(_) => {}
            }
        }
    }
    format!("disallowed-types = [\n{types}]\ndisallowed-methods = [\n{methods}]\n")
}
