//! Keeps the last decision of one character.

use simworld_colony::{ColonyGame, Decision, Extension};
use simworld_core::{Observer, State, Tick};

/// By default it listens to nobody, since no id is 0.
#[derive(Default)]
pub(crate) struct Listener {
    character: u64,
    decision: Option<Decision>,
}

impl Listener {
    pub fn to(character: i64) -> Self {
        Self {
            character: character as u64,
            decision: None,
        }
    }

    /// Listens to a character from now on, whose last decision may be known.
    pub fn follow(&mut self, character: i64, decision: Option<Decision>) {
        (self.character, self.decision) = (character as u64, decision);
    }

    /// The decision, if it is this character's and was made in this tick.
    pub fn heard(&self, character: i64, tick: Tick) -> Option<&Decision> {
        let is_it =
            |decision: &&Decision| (self.character, decision.tick) == (character as u64, tick);
        self.decision.as_ref().filter(is_it)
    }
}

/// A listener, beside an observer of systems.
pub(crate) struct Listening<'a, E: Extension>(
    pub &'a mut Listener,
    pub &'a mut dyn Observer<ColonyGame<E>>,
);

impl<E: Extension> Observer<ColonyGame<E>> for Listening<'_, E> {
    fn before_system(&mut self, name: &'static str, state: &State<ColonyGame<E>>) {
        self.1.before_system(name, state);
    }

    fn after_system(&mut self, name: &'static str, state: &State<ColonyGame<E>>) {
        self.1.after_system(name, state);
    }

    fn watches(&mut self, entity: u64) -> bool {
        entity == self.0.character
    }

    fn decided(&mut self, _: u64, decision: Decision) {
        self.0.decision = Some(decision);
    }
}
