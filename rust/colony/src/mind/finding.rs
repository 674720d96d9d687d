//! What a search for a target comes to.

use crate::{Cell, RoomId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Found {
    pub target: i64,
    /// For an object. Without one, the goal is the end of its queue.
    pub slot: Option<u8>,
    pub goal: Cell,
}

/// Why a candidate would not do. Later variants came closer, and are the ones worth telling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Miss {
    Nothing,
    NotWorking(RoomId),
    /// The target, and the index of the condition in `where`.
    Unsuitable(i64, usize),
    NoWay(i64, Cell),
    Busy(i64),
}

impl Miss {
    /// The one that came closer; the first, if neither did.
    pub(super) fn or(self, other: Self) -> Self {
        let rank = |miss| match miss {
            Self::Nothing => 0,
            Self::NotWorking(_) => 1,
            Self::Unsuitable(..) => 2,
            Self::NoWay(..) => 3,
            Self::Busy(_) => 4,
        };
        if rank(other) > rank(self) {
            other
        } else {
            self
        }
    }
}
