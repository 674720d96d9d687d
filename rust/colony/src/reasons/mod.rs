//! Why a character did what they did. It is put together from the ratings that the decision was
//! made by, and only for an observer that asks.

mod description;
mod obstacle;
mod verdict;

use alloc::string::String;
use alloc::vec::Vec;

use serde::Serialize;
use simworld_core::Tick;

use crate::{Cell, Sort};
pub use verdict::{Change, Why};

/// The workings of one decision.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// When it was made.
    pub tick: Tick,
    /// The chosen one first, then the others from the most attractive down.
    pub options: Vec<Considered>,
}

/// One activity, as a decision saw it.
#[derive(Clone, Debug, PartialEq)]
pub struct Considered {
    /// Its name.
    pub activity: String,
    /// A higher one wins over any score.
    pub priority: i64,
    /// `None` if it was ruled out before being scored.
    pub score: Option<i64>,
    /// What the score is the sum of.
    pub terms: Vec<Working>,
    /// Why it won, lost or was impossible.
    pub why: Why,
    /// The target that it had, or that came closest.
    pub target: Option<Subject>,
    /// The changes that its score or its fate rested on.
    pub causes: Vec<Because>,
}

/// An expression with its value, and the numbers that went into it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Working {
    /// Its name in the rules, or else its text.
    pub name: String,
    /// Its text.
    pub expression: String,
    /// Its value.
    pub value: i64,
    /// What it read, such as `self.hunger`.
    pub readings: crate::Named<i64>,
}

/// An entity, as a reason mentions it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Subject {
    /// Its sort.
    pub sort: Sort,
    /// Its id.
    pub id: i64,
    /// The name of its role or kind.
    pub kind: String,
    /// Where it was.
    pub cell: Cell,
}

/// A change, and what made it.
#[derive(Clone, Debug, PartialEq)]
pub struct Because {
    /// The change.
    pub change: Change,
    /// `None` for terrain, whose maker is to be found in the journal.
    pub origin: Option<Origin>,
}

/// The command, event or activity that made a change.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Origin {
    /// When.
    pub tick: Tick,
    /// The sequence number of the command in the journal, or 0.
    pub command: u64,
    /// The name of the event, or empty.
    pub event: String,
    /// The name of the activity, or empty.
    pub activity: String,
}
