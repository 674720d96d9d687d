//! The turning cells of a walk.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use simworld_core::Digested;

use crate::Cell;
use crate::grid::Spot;

/// Walking only counts `left` down, so the list keeps its digest and hashing need not visit it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Route {
    /// The last turn first.
    turns: Digested<Vec<Spot>>,
    left: u32,
}

impl Route {
    pub fn set(&mut self, turns: &[Cell]) {
        self.left = turns.len() as u32;
        if !turns.is_empty() {
            self.turns.clear();
            self.turns.shrink_to(2 * turns.len() + 8);
            self.turns.reserve_exact(turns.len());
            self.turns
                .extend(turns.iter().rev().map(|&turn| Spot::from(turn)));
        }
    }

    pub fn clear(&mut self) {
        self.left = 0;
    }

    pub fn is_empty(&self) -> bool {
        self.left == 0
    }

    #[inline]
    pub fn next_turn(&self) -> Option<Cell> {
        self.turns
            .get((self.left as usize).checked_sub(1)?)
            .map(|turn| turn.cell())
    }

    /// The turn to make for from a cell, which is ticked off if it is the next one.
    #[inline]
    pub fn turn_after(&mut self, at: Cell) -> Option<Cell> {
        self.left -= u32::from(self.next_turn() == Some(at));
        self.next_turn()
    }

    pub fn still_to_come(&self) -> impl Iterator<Item = Cell> {
        self.turns[..self.turns.len().min(self.left as usize)]
            .iter()
            .rev()
            .map(|turn| turn.cell())
    }
}
