//! Why a well-formed command cannot be carried out.

// A field's meaning is plain from the sentence above its variant.
#![allow(missing_docs)]

use alloc::string::String;

use serde::{Deserialize, Serialize};

use crate::Cell;

/// The variant's name is the code, and its fields are the arguments, for games to translate.
/// Journals store the variants by position, so new ones go at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Rejection {
    /// An extension's or a rules file's own reason, which brings its own code.
    #[error("{message}")]
    Custom { code: String, message: String },
    #[error("the rules have no {sort} named `{name}`")]
    UnknownName { sort: String, name: String },
    #[error("there is no {sort} with the id {id}")]
    UnknownId { sort: String, id: i64 },
    #[error("{cell} is outside the map")]
    OutsideMap { cell: Cell },
    #[error("role `{role}` cannot stand at {cell}")]
    CannotStand { role: String, cell: Cell },
    #[error("there is no way from {from} to {to}")]
    NoWay { from: Cell, to: Cell },
    #[error("there is no door at {cell}")]
    NotADoor { cell: Cell },
    #[error("there is no floor at {cell} to put it on")]
    NeedsFloor { cell: Cell },
    #[error("the {object} at {cell} is in the way")]
    ObjectInTheWay { object: String, cell: Cell },
    #[error("someone would be left with nowhere to stand")]
    NowhereToStand {},
    #[error("there can be at most {limit} of these: {sort}")]
    TooMany { sort: String, limit: u64 },
    #[error("`{name}` requires {condition}")]
    Unmet { name: String, condition: String },
    #[error("it costs {cost}, and there is only {available}")]
    CannotAfford { cost: i64, available: i64 },
    #[error("role `{role}` has no price, so it cannot be hired")]
    NotForHire { role: String },
    #[error("there is nothing to do there")]
    NothingToDo {},
    #[error("an object is planned at {cell}")]
    PlanInTheWay { cell: Cell },
    #[error("`{name}` must be {expected}")]
    BadArgument { name: String, expected: String },
    #[error("the new rules have a mistake in `{place}`: {mistake}")]
    BadRules { place: String, mistake: String },
    #[error("the new rules lack the {sort} `{name}`, which the world still has")]
    StillInUse { sort: String, name: String },
    #[error("the size of `{object}` cannot change while one is placed or planned")]
    SizeInUse { object: String },
}
