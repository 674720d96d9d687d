//! The deterministic heart of SimWorld: ticks, commands, the journal, random streams and the
//! world hash. It knows no game; implement [`Game`] and put it in a [`World`].

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod arena;
pub mod codec;
mod command;
mod digested;
mod fault;
mod game;
mod hash;
mod journal;
mod observer;
mod paged;
mod pending;
mod records;
mod state;
mod wake_queue;
mod world;

pub use arena::{Arena, Id};
pub use command::{Command, CommandType, NoCommand};
pub use digested::Digested;
pub use fault::Fault;
pub use game::{Context, Game, Notice, System};
pub use hash::{Checkpoint, Section, SectionVisitor, WorldHash};
pub use journal::{Entry, Journal, Stamp, Verdict};
pub use observer::Observer;
pub use paged::Paged;
pub use pending::{MAX_PENDING_COMMANDS, Pending, SubmitError, Ticket};
pub use records::Records;
#[doc(hidden)]
pub use serde;
pub use state::{State, Streams};
pub use wake_queue::WakeQueue;
pub use world::{DEFAULT_CHECKPOINT_TICKS, World};

/// A count of ticks: a moment since the world began, or a duration.
pub type Tick = u32;

/// Ticks in a second of play at normal speed.
pub const TICKS_PER_SECOND: Tick = 20;

/// The last tick that a world can reach: over three years of play. It leaves room to add any
/// duration up to the same size.
pub const MAX_TICK: Tick = Tick::MAX / 2;
