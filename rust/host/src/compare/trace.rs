//! Narrowing a difference to one system of one tick.

use simworld_colony::{ColonyGame, Extension};
use simworld_core::{Fault, Game, Observer, Records, State, WorldHash, codec};

use super::Divergence;
use crate::Value;
use crate::colony_simulation::{ColonyWorld, catch_panic};

/// What a world was like after each system of a tick.
#[derive(Default)]
pub(crate) struct Trace {
    steps: Vec<Step>,
    /// Whether whole states are kept, and not only their hashes.
    keeps_states: bool,
}

struct Step {
    system: &'static str,
    hash: Option<WorldHash>,
    state: Vec<u8>,
}

impl<G: Game> Observer<G> for Trace {
    fn after_system(&mut self, system: &'static str, state: &State<G>) {
        let mut step = Step {
            system,
            hash: state.hash().ok(),
            state: Vec::new(),
        };
        if self.keeps_states {
            // What cannot be encoded has no hash either.
            _ = codec::encode(state, &mut step.state);
        }
        self.steps.push(step);
    }
}

impl Trace {
    fn first_difference<'a>(&'a self, other: &'a Self) -> Option<(&'a Step, &'a Step)> {
        let mut pairs = self.steps.iter().zip(&other.steps);
        pairs.find(|(ours, theirs)| ours.hash != theirs.hash)
    }

    /// The first system after which two traces of one tick differ.
    pub fn first_different_system(&self, other: &Self) -> Option<String> {
        Some(self.first_difference(other)?.0.system.into())
    }
}

/// A world, and the records that it takes its commands from.
pub(super) struct Runner<'a, E: Extension> {
    pub world: ColonyWorld<E>,
    pub records: &'a Records<ColonyGame<E>>,
}

impl<E: Extension> Runner<'_, E> {
    fn step(&mut self, whole_tick: bool) -> (Trace, Option<Fault>) {
        let mut trace = Trace {
            steps: Vec::new(),
            keeps_states: true,
        };
        let Self {
            world,
            records: Records { journal, .. },
        } = self;
        let outcome = catch_panic(|| {
            world.submit_journal_until(journal, journal.count_through(world.tick()))?;
            match whole_tick {
                true => world.step(&mut trace).map(drop),
                false => world.apply_commands(&mut trace).map(drop),
            }
        });
        (
            trace,
            outcome
                .flatten()
                .err()
                .map(|cause| world.mark_faulted(cause)),
        )
    }
}

/// Runs a tick, or only its commands, in two worlds that agree, and compares after each system.
pub(super) fn narrow<E: Extension>(
    left: &mut Runner<'_, E>,
    right: &mut Runner<'_, E>,
    whole_tick: bool,
) -> Result<Option<Divergence>, Fault> {
    let tick = left.world.tick();
    let (ours, our_fault) = left.step(whole_tick);
    let (theirs, their_fault) = right.step(whole_tick);
    let mut found = Divergence::default().between(Some(tick), tick);
    if let Some((ours, theirs)) = ours.first_difference(&theirs) {
        found.system = Some(ours.system.into());
        let read = |step: &Step| codec::decode::<State<ColonyGame<E>>>(&step.state);
        return found.with_fields(&read(ours)?, &read(theirs)?).map(Some);
    }
    if our_fault == their_fault {
        return our_fault.map_or(Ok(None), Err);
    }
    let [ours, theirs] = [our_fault, their_fault].map(|fault| fault.map(|fault| fault.to_string()));
    found.compare("fault", &Value::of(&ours), &Value::of(&theirs));
    Ok(Some(found))
}
