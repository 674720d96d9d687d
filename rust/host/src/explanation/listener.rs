//! Keeps the last decision of one character.

use simworld_colony::{ColonyGame, Decision, Extension};
use simworld_core::{Observer, State, Tick};

/// Writing a decision down can take long on a large map, so following ends after this many.
const FOLLOWED_DECISIONS: u8 = 3;

/// By default it listens to nobody, since no id is 0.
#[derive(Default)]
pub(crate) struct Listener {
    character: u64,
    decision: Option<Decision>,
    /// How many more it will hear, if it is following.
    patience: Option<u8>,
}

impl Listener {
    pub fn to(character: i64) -> Self {
        Self {
            character: character as u64,
            ..Self::default()
        }
    }

    /// Listens to the next few decisions of a character, whose last one may be known.
    pub fn follow(&mut self, character: i64, decision: Option<Decision>) {
        (self.character, self.decision) = (character as u64, decision);
        self.patience = Some(FOLLOWED_DECISIONS);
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
        entity == self.0.character && self.0.patience != Some(0)
    }

    fn decided(&mut self, _: u64, decision: Decision) {
        self.0.decision = Some(decision);
        self.0.patience = self.0.patience.map(|left| left.saturating_sub(1));
    }
}
