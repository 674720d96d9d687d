//! The core, tested with a tiny game of its own.

mod collections;
mod encoding;
mod faults;
mod replays;
mod ticks;
mod tiny;
