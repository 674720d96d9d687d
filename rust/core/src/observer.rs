//! The one hook through which hosts watch a tick.

use crate::{Game, State};

/// Watches a tick without being able to change it. `()` watches nothing.
///
/// The first and last phases are reported like systems, named `commands` and `commit`.
pub trait Observer<G: Game> {
    /// A system is about to run.
    fn before_system(&mut self, _name: &'static str, _state: &State<G>) {}

    /// A system has run.
    fn after_system(&mut self, _name: &'static str, _state: &State<G>) {}

    /// Asked before each decision: whether to write down its workings.
    fn watches(&mut self, _entity: u64) -> bool {
        false
    }

    /// The workings of a decision that was watched.
    fn decided(&mut self, _entity: u64, _decision: G::Decision) {}
}

impl<G: Game> Observer<G> for () {}
