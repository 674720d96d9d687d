//! Scans a library's optimised code for float operations, writable statics and outside calls.
//!
//! It reads LLVM's form of the code, where an instruction's type is plain: in machine code,
//! vectorised integer loops borrow float instructions too.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result};
use cargo_metadata::Message;
use cargo_metadata::camino::Utf8PathBuf;
use fs_err as fs;
use rustc_demangle::{demangle, try_demangle};
use simworld_guard::{Ban, FLOATS, MUTABLE_STATICS, OUTSIDE_CALLS, Violation};

use crate::debug_info::DebugInfo;
use crate::workspace::{Place, Workspace, messages};

const FLOAT_OPERATIONS: &[&str] = &[
    "fadd", "fsub", "fmul", "fdiv", "frem", "fneg", "fcmp", "fptosi", "fptoui", "sitofp", "uitofp",
    "fpext", "fptrunc",
];

/// The parts of `core` that convert between floats and text.
const FLOAT_TEXT: &[&str] = &[
    "::fmt::float::",
    "::dec2flt::",
    "::flt2dec::",
    "::float_parse::",
];

/// What the compiler itself calls, to handle memory and panics.
const RUNTIME: &[&str] = &[
    "bcmp",
    "memchr",
    "memcmp",
    "memcpy",
    "memmove",
    "memset",
    "strlen",
    "rust_eh_personality",
    "__CxxFrameHandler3",
];

/// Instructions that read a clock or a source of entropy.
const PROCESSOR_STATE: &[&str] = &["rdtsc", "rdrand", "rdseed", "readcyclecounter"];

type Finding = (String, &'static Ban);

/// Scans all of a guarded package, or the guarded code that another package has generated.
pub fn check(workspace: &Workspace, package: &str) -> Result<Vec<Violation>> {
    let (module, root) = compile(workspace, package)?;
    let is_guarded = workspace.guarded.iter().any(|name| name == package);
    let debug_info = DebugInfo::of(&module);
    let banned: HashMap<&str, Finding> = module.lines().filter_map(banned_symbol).collect();
    let mut violations = Vec::new();
    let mut used = HashSet::new();
    let mut function = "";
    for line in module.lines() {
        if line.starts_with("define ") {
            function = line;
        } else if line.starts_with("  ") && !line.trim_start().starts_with('#') {
            let symbols = symbols_on(line).filter_map(|symbol| banned.get_key_value(symbol));
            let findings = symbols.map(|(&symbol, finding)| {
                used.insert(symbol);
                finding.clone()
            });
            for (mut found, ban) in findings.chain(float_operation(line)) {
                let mut places = debug_info.places(line);
                places.retain(|place| place.line != 0);
                if places.is_empty() {
                    places = debug_info.places(function);
                }
                let author = places.iter().find(|place| !is_standard_library(place));
                if is_guarded || author.is_some_and(|place| workspace.is_guarded(place)) {
                    // A dependency's generic code has no guarded line of its own.
                    if !places.iter().any(|place| workspace.is_guarded(place)) {
                        let name = demangle(symbols_on(function).next().unwrap_or_default());
                        found = format!("{found} in `{name:#}`");
                        places = vec![root.clone()];
                    }
                    violations.extend(workspace.blame(&places, found, ban));
                }
            }
        }
    }
    // What only a table refers to, such as a trait object's, has no line of its own.
    for (symbol, (found, ban)) in &banned {
        if is_guarded && !used.contains(symbol) && !symbol.starts_with("llvm.") {
            violations.extend(workspace.blame(std::slice::from_ref(&root), found.clone(), ban));
        }
    }
    Ok(violations)
}

/// Returns the package's code, and its first line as the place to blame when no other is known.
fn compile(workspace: &Workspace, package: &str) -> Result<(String, Place)> {
    let member = workspace
        .metadata
        .packages
        .iter()
        .find(|member| member.name == package);
    let id = &member
        .with_context(|| format!("the workspace has no package {package}"))?
        .id;
    let mut cargo = workspace.cargo("rustc");
    cargo.args([
        "--package",
        package,
        "--crate-type=rlib",
        "--",
        "--emit=llvm-ir",
    ]);
    cargo.args([
        "-Ccodegen-units=1",
        "-Cdebuginfo=line-tables-only",
        "-Clink-dead-code",
    ]);
    let artifact = messages(&mut cargo)?
        .into_iter()
        .find_map(|message| match message {
            Message::CompilerArtifact(artifact)
                if artifact.package_id == *id && !artifact.target.is_custom_build() =>
            {
                Some(artifact)
            }
            _ => None,
        });
    let artifact = artifact.with_context(|| format!("cargo did not build {package}"))?;
    let file = artifact.filenames.iter().find_map(code_beside);
    let file =
        file.with_context(|| format!("cargo does not say where the code of {package} is"))?;
    let root = Place {
        file: artifact.target.src_path.into(),
        line: 1,
    };
    Ok((fs::read_to_string(file)?, root))
}

/// The code for `libname-hash.rmeta` is in `name-hash.ll`.
fn code_beside(file: &Utf8PathBuf) -> Option<Utf8PathBuf> {
    let name = file
        .file_name()?
        .strip_prefix("lib")?
        .strip_suffix(".rmeta")?;
    Some(file.with_file_name(format!("{name}.ll")))
}

fn is_standard_library(place: &Place) -> bool {
    place.file.starts_with("/rustc") || place.file.iter().any(|part| part == "rustlib")
}

fn float_operation(line: &str) -> Option<Finding> {
    let operation = line.split_once(" = ")?.1.split(' ').next()?;
    FLOAT_OPERATIONS
        .contains(&operation)
        .then(|| (format!("the float operation `{operation}`"), &FLOATS))
}

/// The global names on a line.
fn symbols_on(line: &str) -> impl Iterator<Item = &str> {
    line.split('@')
        .skip(1)
        .filter_map(|rest| match rest.strip_prefix('"') {
            Some(quoted) => quoted.split('"').next(),
            None => rest.split([' ', ',', '(', ')']).next(),
        })
}

/// The symbol that `line` declares or defines, if guarded code may not use it.
fn banned_symbol(line: &str) -> Option<(&str, Finding)> {
    let is_declaration = line.starts_with("declare ");
    if !is_declaration && !line.starts_with('@') {
        return None;
    }
    let symbol = symbols_on(line).next()?;
    let rust_name = try_demangle(symbol).ok().map(|name| format!("{name:#}"));
    let name = rust_name.as_deref().unwrap_or(symbol);
    let mut words = line.split(' ').skip(2);
    let (what, ban) = if !is_declaration && words.clone().next() != Some("external") {
        let is_writable =
            words.find(|word| matches!(*word, "global" | "constant" | "alias")) == Some("global");
        (is_writable && !name.starts_with("llvm."))
            .then_some(("the writable static", &MUTABLE_STATICS))?
    } else if is_float_function(name) {
        ("the float operation", &FLOATS)
    } else {
        is_outside(name, rust_name.is_some()).then_some(("the call of", &OUTSIDE_CALLS))?
    };
    Some((symbol, (format!("{what} `{name}`"), ban)))
}

fn is_float_function(name: &str) -> bool {
    let is_float_type = |part: &str| {
        ["f16", "f32", "f64", "f128"]
            .iter()
            .any(|float| part.ends_with(float))
    };
    (name.starts_with("llvm.") && name.split('.').any(is_float_type))
        || (name.contains("core::") && FLOAT_TEXT.iter().any(|part| name.contains(part)))
        || name.starts_with("<f32 as core::")
        || name.starts_with("<f64 as core::")
}

fn is_outside(name: &str, is_rust: bool) -> bool {
    if is_rust {
        name.trim_start_matches(['<', '&']).starts_with("std::")
    } else if name.starts_with("llvm.") {
        PROCESSOR_STATE.iter().any(|part| name.contains(part))
    } else {
        !name.starts_with("__rust_") && !RUNTIME.contains(&name)
    }
}
