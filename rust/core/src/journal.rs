//! The record of every command that a world has been given.

use alloc::boxed::Box;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::codec::{self, CodecError};
use crate::paged::reserve_gently;
use crate::{Command, Tick};

/// Nearly every command is shorter than this.
const USUAL_COMMAND_BYTES: usize = 256;

/// When a command ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    /// The tick at whose start it ran.
    pub tick: Tick,
    /// Its place in the journal, from 1.
    pub sequence: u64,
}

/// What validation said of a command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict<R> {
    /// Nothing: the world faulted while validating it.
    Missing,
    /// It was carried out.
    Accepted,
    /// It changed nothing, for this reason.
    Rejected(Box<R>),
}

/// One command in a [`Journal`].
#[derive(Debug, PartialEq, Eq)]
pub struct Entry<'a, R> {
    /// When it ran.
    pub stamp: Stamp,
    /// The tick at which it was submitted: an earlier one, if it was scheduled.
    pub submitted: Tick,
    /// Its encoding; [`Command::decode`] reads it.
    pub bytes: &'a [u8],
    /// Whether it was carried out.
    pub verdict: &'a Verdict<R>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Row<R> {
    tick: Tick,
    submitted: Tick,
    end: u64,
    verdict: Verdict<R>,
}

/// Every command so far, rejected ones too, in order. With the seed it reproduces the run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Journal<R> {
    rows: Vec<Row<R>>,
    #[serde(
        serialize_with = "codec::as_block",
        deserialize_with = "codec::from_block"
    )]
    bytes: Vec<u8>,
}

impl<R> Default for Journal<R> {
    fn default() -> Self {
        Self {
            rows: Vec::new(),
            bytes: Vec::new(),
        }
    }
}

impl<R> Journal<R> {
    /// How many commands there are.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The command at `index`, whose sequence number is `index + 1`.
    pub fn get(&self, index: usize) -> Option<Entry<'_, R>> {
        let row = self.rows.get(index)?;
        Some(Entry {
            stamp: Stamp {
                tick: row.tick,
                sequence: index as u64 + 1,
            },
            submitted: row.submitted,
            bytes: self.bytes.get(self.start_of(index)..row.end as usize)?,
            verdict: &row.verdict,
        })
    }

    /// The commands from `index` on.
    pub fn entries_from(&self, index: usize) -> impl Iterator<Item = Entry<'_, R>> {
        (index..self.len()).map_while(|index| self.get(index))
    }

    /// How many commands were stamped before `tick`.
    pub fn count_before(&self, tick: Tick) -> usize {
        self.rows.partition_point(|row| row.tick < tick)
    }

    /// How many were stamped with `tick` or before.
    pub fn count_through(&self, tick: Tick) -> usize {
        self.rows.partition_point(|row| row.tick <= tick)
    }

    /// Forgets all but the first `length` commands.
    pub(crate) fn truncate(&mut self, length: usize) {
        self.rows.truncate(length);
        self.bytes.truncate(self.start_of(self.rows.len()));
    }

    /// Whether a world could have written this by the end of tick `now`.
    pub(crate) fn is_possible(&self, now: Tick) -> bool {
        let last = self.rows.last().map_or((0, 0), |row| (row.tick, row.end));
        let in_order =
            |first: &Row<R>, next: &Row<R>| first.tick <= next.tick && first.end < next.end;
        self.rows.is_sorted_by(in_order) && last.0 <= now && last.1 == self.bytes.len() as u64
    }

    fn start_of(&self, index: usize) -> usize {
        index
            .checked_sub(1)
            .map_or(0, |before| self.rows[before].end as usize)
    }

    /// Writes a command down before it is validated, so that a fault in validation replays too.
    pub(crate) fn begin(
        &mut self,
        tick: Tick,
        submitted: Tick,
        command: &impl Command,
    ) -> Result<(), CodecError> {
        let start = self.bytes.len();
        reserve_gently(&mut self.bytes, USUAL_COMMAND_BYTES);
        reserve_gently(&mut self.rows, 1);
        command
            .encode(&mut self.bytes)
            .inspect_err(|_| self.bytes.truncate(start))?;
        self.rows.push(Row {
            tick,
            submitted,
            end: self.bytes.len() as u64,
            verdict: Verdict::Missing,
        });
        Ok(())
    }

    /// Gives the last command its verdict, and returns `digest` extended by it.
    pub(crate) fn judge(&mut self, verdict: Verdict<R>, digest: u64) -> u64 {
        let index = self.rows.len() - 1;
        let accepted = matches!(verdict, Verdict::Accepted);
        self.rows[index].verdict = verdict;
        let summary = u64::from(self.rows[index].tick) << 1 | u64::from(accepted);
        let digest = xxh3_64_with_seed(&summary.to_le_bytes(), digest);
        xxh3_64_with_seed(&self.bytes[self.start_of(index)..], digest)
    }
}
