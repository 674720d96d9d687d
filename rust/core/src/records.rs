//! What a world keeps beside its state.

use alloc::vec::Vec;
use core::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use crate::{Checkpoint, Command, Fault, Game, Journal, MAX_TICK, Pending, State, Tick};

/// What a world keeps beside its state. It is saved but not hashed, and no system reads it.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Records<G: Game> {
    /// Ticks between checkpoints.
    pub checkpoint_ticks: NonZeroU32,
    /// Every checkpoint so far, oldest first.
    pub checkpoints: Vec<Checkpoint>,
    /// Every command that has run.
    pub journal: Journal<G::Rejection>,
    /// The commands that have not.
    pub pending: Pending<G::Command>,
}

impl<G: Game> Clone for Records<G> {
    fn clone(&self) -> Self {
        Self {
            checkpoint_ticks: self.checkpoint_ticks,
            checkpoints: self.checkpoints.clone(),
            journal: self.journal.clone(),
            pending: self.pending.clone(),
        }
    }
}

impl<G: Game> Records<G> {
    /// Records of nothing yet.
    pub fn new(checkpoint_ticks: NonZeroU32) -> Self {
        Self {
            checkpoint_ticks,
            checkpoints: Vec::new(),
            journal: Journal::default(),
            pending: Pending::default(),
        }
    }

    /// Empty records for a world that plays these back. It repeats none of their tickets.
    pub fn for_playback(&self) -> Self {
        Self {
            pending: self.pending.successor(),
            ..Self::new(self.checkpoint_ticks)
        }
    }

    /// Refuses records that no world could have at tick `now`.
    pub fn check(&self, now: Tick) -> Result<(), Fault> {
        let due = (0..=now.min(MAX_TICK)).step_by(self.checkpoint_ticks.get() as usize);
        let ticks = self.checkpoints.iter().map(|checkpoint| checkpoint.tick);
        let complaint = if now > MAX_TICK {
            "its tick is past the last that a world can reach"
        } else if !ticks.eq(due) {
            "its checkpoints are not at the ticks where they are due"
        } else if !self.journal.is_possible(now) {
            "its journal is out of order"
        } else if !self.pending.is_possible(now) {
            "its waiting commands are out of order"
        } else {
            return Ok(());
        };
        Err(Fault::new(complaint))
    }

    /// Cuts the records of a run back to `state`, a moment of it.
    ///
    /// Commands that had been scheduled by then wait again. At the tick `end`, all do.
    pub fn branch(&mut self, state: &State<G>, end: Option<Tick>) -> Result<(), Fault> {
        let (now, length) = (state.tick, state.journal_length as usize);
        let stays = |submitted, due| Some(now) == end || (submitted <= now && submitted < due);
        let mut pending = self.pending.successor();
        for entry in self.journal.entries_from(length) {
            if stays(entry.submitted, entry.stamp.tick) {
                let command = G::Command::decode(entry.bytes)?;
                let queued = pending.push(entry.submitted, entry.stamp.tick, command);
                queued.map_err(Fault::new)?;
            }
        }
        pending.append(core::mem::take(&mut self.pending), stays);
        self.pending = pending;
        self.journal.truncate(length);
        self.checkpoints.retain(|checkpoint| checkpoint.tick <= now);
        Ok(())
    }
}
