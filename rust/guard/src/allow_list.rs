//! The unguarded crates that guarded code may depend on, and why each is safe.

/// Crates from the registry whose code ends up in the simulation. What they depend on must be
/// listed too.
pub(crate) const LIBRARIES: &[(&str, &str)] = &[
    (
        "bincode",
        "encodes with a fixed byte order and fixed integer widths",
    ),
    (
        "unty",
        "bincode's type test, which only picks a faster way to the same bytes",
    ),
    (
        "lz4_flex",
        "decompression is fixed by the LZ4 format; compressed bytes are never hashed",
    ),
    (
        "rand_core",
        "only traits and helpers, with no source of entropy",
    ),
    ("serde", "visits fields in the order of their declaration"),
    ("serde_core", "the traits of serde"),
    ("thiserror", "only derives error messages"),
    (
        "xxhash-rust",
        "XXH3 is specified to give the same digest on every platform",
    ),
];

/// Crates that run only inside the compiler, so that what they depend on is never linked.
pub(crate) const BUILD_TOOLS: &[(&str, &str)] = &[
    ("serde_derive", "the derive macros of serde"),
    ("simworld-guard", "this check"),
    ("thiserror-impl", "the derive macro of thiserror"),
];

/// SimWorld's own guarded crates.
pub(crate) const GUARDED: &[(&str, &str)] = &[
    ("simworld-colony", "guarded"),
    ("simworld-core", "guarded"),
    ("simworld-random", "guarded"),
];

pub(crate) fn lists(list: &[(&str, &str)], package: &str) -> bool {
    list.iter().any(|&(name, _)| name == package)
}
