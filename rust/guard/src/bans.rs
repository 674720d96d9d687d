//! The ban list. The source check, clippy's configuration and the code scan all read it.

use Pattern::{Macro, Method, Name, Path, Type, TypedMethod};

/// One kind of thing that guarded code may not use.
#[derive(Debug, PartialEq, Eq)]
pub struct Ban {
    /// What errors call it, and what the reason of an exception starts with.
    pub name: &'static str,
    /// How it makes two runs differ.
    pub why: &'static str,
    /// What to do instead.
    pub instead: &'static str,
    pub(crate) patterns: &'static [Pattern],
}

impl Ban {
    /// Whether `path` is just the name of a crate that this bans.
    pub(crate) fn is_crate(&self, path: &str) -> bool {
        let names_it = |pattern: &Pattern| matches!(pattern, Path(name) if *name == path);
        !path.contains("::") && self.patterns.iter().any(names_it)
    }
}

/// A way to spell something banned. Bans on syntax, such as `static mut`, are in `tokens`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    /// This path and all below it, however imported. The longest match picks the ban.
    Path(&'static str),
    /// This word, wherever it stands.
    Name(&'static str),
    /// A call of this macro.
    Macro(&'static str),
    /// Any type of this name from another crate. Clippy gets the whole path.
    Type(&'static str),
    /// Any method of one of these names. Clippy gets them on each of the owners.
    Method(&'static [&'static str], &'static [&'static str]),
    /// A method with too common a name to ban without knowing its owner.
    TypedMethod(&'static str),
}

const INTEGERS: &[&str] = &[
    "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize",
];

/// Every ban.
pub const BANS: &[&Ban] = &[
    &STD,
    &CLOCKS,
    &RANDOMNESS,
    &ENVIRONMENT,
    &FILES,
    &FLOATS,
    &HASHING,
    &THREADS,
    &SIMD,
    &UNSAFE,
    &MUTABLE_STATICS,
    &ADDRESSES,
    &TYPE_IDENTITY,
    &BYTE_ORDER,
    &POINTER_WIDTH,
    &BUILD_CONDITIONS,
    &UNICODE,
    &OPEN_TIES,
    &HIDDEN_SOURCE,
    &OUTSIDE_CALLS,
    &DEPENDENCIES,
];

pub(crate) const STD: Ban = Ban {
    name: "std",
    why: "`std` reaches the operating system, which differs on every machine",
    instead: "Keep the crate `#![no_std]`, and use `core` and `alloc`",
    patterns: &[
        Path("std"),
        Macro("print"),
        Macro("println"),
        Macro("eprint"),
        Macro("eprintln"),
        Macro("dbg"),
    ],
};

const CLOCKS: Ban = Ban {
    name: "clocks",
    why: "a clock reads differently on every run",
    instead: "Count ticks",
    patterns: &[Path("std::time"), Path("chrono"), Path("web_time")],
};

const RANDOMNESS: Ban = Ban {
    name: "randomness",
    why: "unseeded numbers and random ids differ on every run",
    instead: "Draw from the world's seeded streams, and take ids from a counter",
    patterns: &[
        Path("rand"),
        Path("fastrand"),
        Path("getrandom"),
        Path("uuid"),
        Path("simworld_entropy"),
        Path("std::random"),
        Path("std::hash::RandomState"),
    ],
};

pub(crate) const ENVIRONMENT: Ban = Ban {
    name: "environment",
    why: "variables, arguments and build paths differ between machines",
    instead: "Pass the value in through the rules or a command",
    patterns: &[
        Path("std::env"),
        Path("std::process"),
        Path("core::panic::Location"),
        Macro("env"),
        Macro("option_env"),
        Macro("file"),
    ],
};

const FILES: Ban = Ban {
    name: "files",
    why: "files and networks differ between machines, down to their line endings",
    instead: "Let the host read it, and pass it in through the rules or a command",
    patterns: &[
        Path("std::fs"),
        Path("std::io"),
        Path("std::net"),
        Macro("include_str"),
        Macro("include_bytes"),
    ],
};

/// Floating-point types, literals and arithmetic.
pub const FLOATS: Ban = Ban {
    name: "floats",
    why: "float results vary with the processor and its maths library",
    instead: "Use integers in a smaller unit, such as thousandths",
    patterns: &[
        Name("f16"),
        Name("f32"),
        Name("f64"),
        Name("f128"),
        Type("f32"),
        Type("f64"),
        Type("core::ffi::c_float"),
        Type("core::ffi::c_double"),
        Method(
            &["core::time::Duration"],
            &[
                "as_secs_f32",
                "as_secs_f64",
                "from_secs_f32",
                "from_secs_f64",
                "try_from_secs_f32",
                "try_from_secs_f64",
                "mul_f32",
                "mul_f64",
                "div_f32",
                "div_f64",
                "div_duration_f32",
                "div_duration_f64",
            ],
        ),
    ],
};

pub(crate) const HASHING: Ban = Ban {
    name: "hashing",
    why: "`Hash` values, and so the order of hash collections, vary by run, platform and compiler",
    instead: "Use `BTreeMap` or `BTreeSet`; for a digest, hash the encoded bytes",
    patterns: &[
        Path("core::hash"),
        Path("std::hash"),
        Path("hashbrown"),
        Type("std::collections::HashMap"),
        Type("std::collections::HashSet"),
        TypedMethod("core::hash::Hash::hash"),
        TypedMethod("core::hash::BuildHasher::hash_one"),
    ],
};

const THREADS: Ban = Ban {
    name: "threads",
    why: "threads finish in a different order on every run",
    instead: "Use a plain loop, and spread long work over ticks",
    patterns: &[
        Path("std::thread"),
        Path("std::sync::mpsc"),
        Path("rayon"),
        Method(
            &[],
            &["par_iter", "par_iter_mut", "into_par_iter", "par_bridge"],
        ),
    ],
};

const SIMD: Ban = Ban {
    name: "simd",
    why: "vector instructions and assembly differ between processors",
    instead: "Write a plain loop, which the compiler may vectorise",
    patterns: &[
        Path("core::arch"),
        Path("core::simd"),
        Path("std::arch"),
        Path("std::simd"),
        Name("target_feature"),
    ],
};

pub(crate) const UNSAFE: Ban = Ban {
    name: "unsafe",
    why: "unsafe code can read uninitialised memory and get round every other ban",
    instead: "Keep the crate `#![forbid(unsafe_code)]`, and write safe Rust",
    patterns: &[Name("unsafe")],
};

/// `static mut`, atomics, and cells in statics.
pub const MUTABLE_STATICS: Ban = Ban {
    name: "mutable-statics",
    why: "a value that statics or threads can change is shared by all worlds, and is neither saved nor hashed",
    instead: "Keep it in the world's state",
    patterns: &[
        Path("core::sync::atomic"),
        Path("std::sync::atomic"),
        Macro("thread_local"),
        Macro("lazy_static"),
    ],
};

pub(crate) const ADDRESSES: Ban = Ban {
    name: "addresses",
    why: "memory addresses differ on every run",
    instead: "Use an index or an id",
    patterns: &[
        Path("core::ptr"),
        Path("core::fmt::Pointer"),
        Method(
            &["slice", "str", "alloc::vec::Vec"],
            &["as_ptr", "as_mut_ptr"],
        ),
        Method(&["slice"], &["as_ptr_range", "as_mut_ptr_range"]),
        Method(&[], &["expose_provenance"]),
        TypedMethod("alloc::boxed::Box::into_raw"),
        TypedMethod("alloc::rc::Rc::into_raw"),
        TypedMethod("alloc::sync::Arc::into_raw"),
    ],
};

const TYPE_IDENTITY: Ban = Ban {
    name: "type-identity",
    why: "type ids and type names change with the compiler",
    instead: "Give each type an explicit constant id",
    patterns: &[
        Type("core::any::TypeId"),
        TypedMethod("core::any::Any::type_id"),
        TypedMethod("core::any::type_name"),
        TypedMethod("core::any::type_name_of_val"),
    ],
};

const BYTE_ORDER: Ban = Ban {
    name: "byte-order",
    why: "the result depends on the processor's byte order",
    instead: "Use `to_le_bytes` and `from_le_bytes`",
    patterns: &[Method(
        INTEGERS,
        &[
            "to_ne_bytes",
            "from_ne_bytes",
            "to_le",
            "from_le",
            "to_be",
            "from_be",
        ],
    )],
};

pub(crate) const POINTER_WIDTH: Ban = Ban {
    name: "pointer-width",
    why: "`usize` has 32 bits on some platforms and 64 on others",
    instead: "Use `u32` or `u64`",
    patterns: &[Path("usize::BITS"), Path("isize::BITS")],
};

pub(crate) const BUILD_CONDITIONS: Ban = Ban {
    name: "build-conditions",
    why: "code that varies by target or profile behaves differently in different builds",
    instead: "Write one version for all builds, with `assert!` for checks",
    patterns: &[
        Macro("debug_assert"),
        Macro("debug_assert_eq"),
        Macro("debug_assert_ne"),
        Macro("cfg_select"),
        Macro("cfg_if"),
    ],
};

const UNICODE: Ban = Ban {
    name: "unicode",
    why: "Unicode's tables change with the compiler",
    instead: "Use the ASCII method, such as `to_ascii_lowercase` or `is_ascii_alphabetic`",
    patterns: &[
        Method(&["char", "str"], &["to_lowercase", "to_uppercase"]),
        Method(
            &["char"],
            &[
                "is_lowercase",
                "is_uppercase",
                "is_alphabetic",
                "is_alphanumeric",
                "is_numeric",
            ],
        ),
        Name("UNICODE_VERSION"),
    ],
};

const OPEN_TIES: Ban = Ban {
    name: "open-ties",
    why: "which of several equal elements comes first changes with the compiler",
    instead: "Use a stable `sort`, `partition_point`, or a `BTreeSet` whose keys are unique",
    patterns: &[
        Type("alloc::collections::BinaryHeap"),
        Method(
            &["slice"],
            &[
                "sort_unstable",
                "sort_unstable_by",
                "sort_unstable_by_key",
                "select_nth_unstable",
                "select_nth_unstable_by",
                "select_nth_unstable_by_key",
            ],
        ),
        Method(
            &["slice", "alloc::collections::VecDeque"],
            &["binary_search", "binary_search_by", "binary_search_by_key"],
        ),
    ],
};

pub(crate) const HIDDEN_SOURCE: Ban = Ban {
    name: "hidden-source",
    why: "the guard cannot vouch for what it cannot read",
    instead: "Keep the code in modules declared by a plain `mod`, and fix any syntax error",
    patterns: &[Macro("include")],
};

/// Calls that leave the guarded crates, `core`, `alloc` and the allowed dependencies.
pub const OUTSIDE_CALLS: Ban = Ban {
    name: "outside-calls",
    why: "`std` and C libraries behave differently on every machine",
    instead: "Let the host make the call, and pass the result in through a command",
    patterns: &[],
};

pub(crate) const DEPENDENCIES: Ban = Ban {
    name: "dependencies",
    why: "a crate that is neither guarded nor on the allow-list can do anything",
    instead: "Guard it too, or review it and add `name = \"reason\"` under \
              `[package.metadata.simworld-guard.allow]`",
    patterns: &[],
};

/// How a path stands in the source.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Usage {
    Plain,
    /// After `.` or `::`, where a method's name can stand.
    Member,
    MacroCall,
}

/// The ban on `path`, which is absolute, with imports already followed.
pub(crate) fn ban_on(path: &str, usage: Usage) -> Option<&'static Ban> {
    let is_own = is_below(path, "crate");
    let last = last_segment(path);
    let has_segment = |name: &str| path.split("::").any(|segment| segment == name);
    // A name is more telling than any path that leads to it.
    let by_name = |found: bool| found.then_some(usize::MAX);
    let closeness = |pattern: &Pattern| match *pattern {
        Name(name) => by_name(has_segment(name)),
        _ if is_own => None,
        Path(prefix) | TypedMethod(prefix) => is_below(path, prefix).then_some(prefix.len()),
        Macro(name) => by_name(usage == Usage::MacroCall && last == name),
        Type(full) => by_name(has_segment(last_segment(full))),
        Method(_, names) => by_name(usage == Usage::Member && names.contains(&last)),
    };
    BANS.iter()
        .filter_map(|&ban| Some((ban.patterns.iter().filter_map(closeness).max()?, ban)))
        .max_by_key(|&(closeness, _)| closeness)
        .map(|(_, ban)| ban)
}

/// Whether `path` is `prefix` or lies inside it.
pub(crate) fn is_below(path: &str, prefix: &str) -> bool {
    path.strip_prefix(prefix)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

pub(crate) fn last_segment(path: &str) -> &str {
    path.rsplit(':').next().unwrap_or(path)
}
