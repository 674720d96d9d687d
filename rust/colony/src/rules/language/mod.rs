//! The one language of the rules: integer expressions, and effects. It has no loops.
//!
//! Text becomes tokens, then syntax, then a checked tree, which `crate::logic` runs.

mod effects;
mod expressions;
mod fields;
mod functions;
mod syntax;
mod tokens;
mod tree;

pub(crate) use expressions::{Compiler, Scope};
pub(crate) use fields::built_in_fields;
pub(crate) use tokens::{is_name, tidy};
pub(crate) use tree::*;
