//! Traces an instruction of LLVM's text form back to its source.

use std::collections::HashMap;
use std::iter::successors;
use std::path::Path;

use crate::workspace::Place;

/// The metadata nodes of a module, by their names such as `!12`.
pub struct DebugInfo<'a>(HashMap<&'a str, &'a str>);

impl<'a> DebugInfo<'a> {
    pub fn of(module: &'a str) -> Self {
        let nodes = module.lines().filter(|line| line.starts_with('!'));
        Self(nodes.filter_map(|line| line.split_once(" = ")).collect())
    }

    /// Where the code on `line` was written, then each call that it was inlined into.
    pub fn places(&self, line: &str) -> Vec<Place> {
        let first = self.follow(line, "!dbg ");
        successors(first, |location| self.follow(location, "inlinedAt: "))
            .filter_map(|location| self.place(location))
            .collect()
    }

    fn place(&self, location: &str) -> Option<Place> {
        let file = self
            .follow(location, " file: ")
            .or_else(|| self.follow(self.follow(location, "scope: ")?, " file: "))?;
        let folder = text(file, "directory: \"")?;
        Some(Place {
            file: Path::new(&folder).join(text(file, "filename: \"")?),
            line: value(location, "line: ")
                .and_then(|line| line.parse().ok())
                .unwrap_or(0),
        })
    }

    fn follow(&self, node: &str, field: &str) -> Option<&'a str> {
        self.0.get(value(node, field)?).copied()
    }
}

fn value<'a>(node: &'a str, field: &str) -> Option<&'a str> {
    node.split_once(field)?.1.split([',', ')', ' ']).next()
}

/// A quoted string, in which LLVM writes a backslash as `\\` and other odd bytes as `\XX`.
fn text(node: &str, field: &str) -> Option<String> {
    let mut rest = node.split_once(field)?.1.split('"').next()?;
    let mut bytes = Vec::new();
    while let Some((plain, escaped)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        let (byte, length) = match escaped.starts_with('\\') {
            true => (b'\\', 1),
            false => (u8::from_str_radix(escaped.get(..2)?, 16).ok()?, 2),
        };
        bytes.push(byte);
        rest = &escaped[length..];
    }
    bytes.extend(rest.bytes());
    String::from_utf8(bytes).ok()
}
