//! Commands that have been submitted and have not yet run.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::{Command, Tick};

/// The most commands that can wait at once.
pub const MAX_PENDING_COMMANDS: usize = 4_000_000;

/// The receipt for a submitted command, from 1 up. Its notice carries the same ticket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ticket(pub u64);

/// Why a command was not taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SubmitError {
    /// The world will never run it.
    #[error("the world has faulted and takes no more commands")]
    Faulted,
    /// Too many are waiting.
    #[error("{MAX_PENDING_COMMANDS} commands are waiting already; step the world first")]
    Full,
    /// Its tick is over.
    #[error("tick {0} has already run")]
    Past(Tick),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "C: Command")]
pub(crate) struct Waiting<C> {
    pub ticket: Ticket,
    pub submitted: Tick,
    #[serde(serialize_with = "encoded", deserialize_with = "decoded")]
    pub command: C,
}

fn encoded<C: Command, S: Serializer>(command: &C, serializer: S) -> Result<S::Ok, S::Error> {
    let mut bytes = Vec::new();
    command.encode(&mut bytes).map_err(ser::Error::custom)?;
    serializer.serialize_bytes(&bytes)
}

fn decoded<'de, C: Command, D: Deserializer<'de>>(deserializer: D) -> Result<C, D::Error> {
    C::decode(<&[u8]>::deserialize(deserializer)?).map_err(de::Error::custom)
}

/// Waiting commands, ordered by tick and then by ticket.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "C: Command")]
pub struct Pending<C> {
    by_tick: BTreeMap<Tick, VecDeque<Waiting<C>>>,
    count: u64,
    last_ticket: u64,
}

impl<C> Default for Pending<C> {
    fn default() -> Self {
        Self {
            by_tick: BTreeMap::new(),
            count: 0,
            last_ticket: 0,
        }
    }
}

impl<C> Pending<C> {
    /// How many commands are waiting.
    pub fn len(&self) -> usize {
        self.count as usize
    }

    /// Whether none is.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Each command with its tick, in the order in which they will run.
    pub fn iter(&self) -> impl Iterator<Item = (Tick, &C)> {
        let queues = self.by_tick.iter();
        queues.flat_map(|(&tick, queue)| queue.iter().map(move |waiting| (tick, &waiting.command)))
    }

    /// An empty queue whose tickets carry on from this one's.
    pub(crate) fn successor(&self) -> Self {
        Self {
            last_ticket: self.last_ticket,
            ..Self::default()
        }
    }

    pub(crate) fn push(
        &mut self,
        now: Tick,
        tick: Tick,
        command: C,
    ) -> Result<Ticket, SubmitError> {
        if self.len() >= MAX_PENDING_COMMANDS {
            return Err(SubmitError::Full);
        }
        self.last_ticket += 1;
        let ticket = Ticket(self.last_ticket);
        self.enqueue(
            tick,
            Waiting {
                ticket,
                submitted: now,
                command,
            },
        );
        Ok(ticket)
    }

    fn enqueue(&mut self, tick: Tick, waiting: Waiting<C>) {
        self.count += 1;
        self.by_tick.entry(tick).or_default().push_back(waiting);
    }

    /// Adds those of `other` that `keep` picks by when they were submitted and when they are due.
    pub(crate) fn append(&mut self, other: Self, keep: impl Fn(Tick, Tick) -> bool) {
        for (tick, queue) in other.by_tick {
            for waiting in queue
                .into_iter()
                .filter(|waiting| keep(waiting.submitted, tick))
            {
                self.enqueue(tick, waiting);
            }
        }
    }

    pub(crate) fn pop_due(&mut self, now: Tick) -> Option<Waiting<C>> {
        let mut first = self
            .by_tick
            .first_entry()
            .filter(|first| *first.key() <= now)?;
        let waiting = first.get_mut().pop_front()?;
        if first.get().is_empty() {
            first.remove();
        }
        self.count -= 1;
        Some(waiting)
    }

    /// Whether a world could hold this at tick `now`.
    pub(crate) fn is_possible(&self, now: Tick) -> bool {
        let mut queues = self.by_tick.iter();
        queues.all(|(&tick, queue)| tick >= now && !queue.is_empty())
            && self.iter().count() as u64 == self.count
            && self.last_ticket < 1 << 53
    }
}
