//! The record of every command that a world has been given.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::codec::{self, CodecError};
use crate::{Command, Tick};

const PAGE_COMMANDS: usize = 1024;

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

/// Up to [`PAGE_COMMANDS`] commands. A row's `end` is a place in these `bytes`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Page<R> {
    rows: Vec<Row<R>>,
    #[serde(
        serialize_with = "codec::as_block",
        deserialize_with = "codec::from_block"
    )]
    bytes: Vec<u8>,
}

impl<R> Page<R> {
    fn start_of(&self, index: usize) -> usize {
        index
            .checked_sub(1)
            .map_or(0, |before| self.rows[before].end as usize)
    }
}

/// Every command so far, rejected ones too, in order. With the seed it reproduces the run.
///
/// A clone shares the full pages, so taking one for a save costs little however long the run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Journal<R> {
    full: Vec<Arc<Page<R>>>,
    /// Empty only if there are no commands at all.
    open: Page<R>,
}

impl<R> Default for Page<R> {
    fn default() -> Self {
        Self {
            rows: Vec::new(),
            bytes: Vec::new(),
        }
    }
}

impl<R> Default for Journal<R> {
    fn default() -> Self {
        Self {
            full: Vec::new(),
            open: Page::default(),
        }
    }
}

impl<R> Journal<R> {
    /// How many commands there are.
    pub fn len(&self) -> usize {
        self.full.len() * PAGE_COMMANDS + self.open.rows.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn pages(&self) -> impl Iterator<Item = &Page<R>> {
        self.full.iter().map(|page| &**page).chain([&self.open])
    }

    fn page(&self, number: usize) -> Option<&Page<R>> {
        let open = (number == self.full.len()).then_some(&self.open);
        self.full.get(number).map(|page| &**page).or(open)
    }

    /// The memory that it takes, but for the reasons of rejections.
    pub fn heap_bytes(&self) -> usize {
        let bytes =
            |page: &Page<R>| page.rows.capacity() * size_of::<Row<R>>() + page.bytes.capacity();
        self.pages().map(bytes).sum()
    }

    /// The command at `index`, whose sequence number is `index + 1`.
    pub fn get(&self, index: usize) -> Option<Entry<'_, R>> {
        let (page, place) = (self.page(index / PAGE_COMMANDS)?, index % PAGE_COMMANDS);
        let row = page.rows.get(place)?;
        Some(Entry {
            stamp: Stamp {
                tick: row.tick,
                sequence: index as u64 + 1,
            },
            submitted: row.submitted,
            bytes: page.bytes.get(page.start_of(place)..row.end as usize)?,
            verdict: &row.verdict,
        })
    }

    /// The commands from `index` on.
    pub fn entries_from(&self, index: usize) -> impl Iterator<Item = Entry<'_, R>> {
        (index..self.len()).map_while(|index| self.get(index))
    }

    /// How many commands were stamped before `tick`.
    pub fn count_before(&self, tick: Tick) -> usize {
        self.count_while(|row| row.tick < tick)
    }

    /// How many were stamped with `tick` or before.
    pub fn count_through(&self, tick: Tick) -> usize {
        self.count_while(|row| row.tick <= tick)
    }

    fn count_while(&self, holds: impl Fn(&Row<R>) -> bool) -> usize {
        let whole = self
            .full
            .partition_point(|page| page.rows.last().is_some_and(&holds));
        whole * PAGE_COMMANDS
            + self
                .page(whole)
                .map_or(0, |page| page.rows.partition_point(holds))
    }

    /// Forgets all but the first `length` commands.
    pub(crate) fn truncate(&mut self, length: usize)
    where
        R: Clone,
    {
        let whole = length.saturating_sub(1) / PAGE_COMMANDS;
        if let Some(page) = self.full.get(whole) {
            self.open = Page::clone(page);
            self.full.truncate(whole);
        }
        let open = &mut self.open;
        open.rows.truncate(length - self.full.len() * PAGE_COMMANDS);
        open.bytes.truncate(open.start_of(open.rows.len()));
    }

    /// Whether a world could have written this by the end of tick `now`.
    pub(crate) fn is_possible(&self, now: Tick) -> bool {
        let is_sound = |page: &Page<R>| {
            page.rows.is_sorted_by(|first, next| first.end < next.end)
                && page.rows.last().map_or(0, |row| row.end) == page.bytes.len() as u64
        };
        let ticks = self.pages().flat_map(|page| &page.rows).map(|row| row.tick);
        self.full
            .iter()
            .all(|page| page.rows.len() == PAGE_COMMANDS)
            && (usize::from(!self.full.is_empty())..=PAGE_COMMANDS).contains(&self.open.rows.len())
            && self.pages().all(is_sound)
            && ticks.chain([now]).is_sorted()
    }

    /// Writes a command down before it is validated, so that a fault in validation replays too.
    pub(crate) fn begin(
        &mut self,
        tick: Tick,
        submitted: Tick,
        command: &impl Command,
    ) -> Result<(), CodecError> {
        let mut next = (self.open.rows.len() == PAGE_COMMANDS).then(Page::default);
        let page = next.as_mut().unwrap_or(&mut self.open);
        let start = page.bytes.len();
        command
            .encode(&mut page.bytes)
            .inspect_err(|_| page.bytes.truncate(start))?;
        page.rows.push(Row {
            tick,
            submitted,
            end: page.bytes.len() as u64,
            verdict: Verdict::Missing,
        });
        if let Some(next) = next {
            let mut full = core::mem::replace(&mut self.open, next);
            full.bytes.shrink_to_fit();
            self.full.push(full.into());
        }
        Ok(())
    }

    /// Gives the last command its verdict, and returns `digest` extended by it.
    pub(crate) fn judge(&mut self, verdict: Verdict<R>, digest: u64) -> u64 {
        let page = &mut self.open;
        let index = page.rows.len() - 1;
        let accepted = matches!(verdict, Verdict::Accepted);
        page.rows[index].verdict = verdict;
        let summary = u64::from(page.rows[index].tick) << 1 | u64::from(accepted);
        let digest = xxh3_64_with_seed(&summary.to_le_bytes(), digest);
        xxh3_64_with_seed(&page.bytes[page.start_of(index)..], digest)
    }
}
