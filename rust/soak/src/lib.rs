//! A seeded random player, who issues every kind of command, saves, loads and seeks, while the
//! determinism check and the world's invariants run. A seed repeats its failure.

mod auditor;
mod ledger;
mod player;
mod progress;
mod run;
mod subject;

pub use player::Player;
pub use run::{Totals, soak};
pub use subject::{SMALL_PRISON, Subject, prison_rules};
