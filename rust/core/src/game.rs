//! What a game gives the world, and what the world gives it during a tick.

use alloc::vec::Vec;

use serde::Serialize;
use serde::de::DeserializeOwned;
use simworld_random::Keyed;

use crate::{Command, Fault, Observer, Stamp, Streams, Tick, Ticket};

/// The state of a game, and the code that changes it.
///
/// Implement it for a struct with named fields that derives `Serialize` and `Deserialize`: each
/// field becomes a section of the hash. Mark caches `#[serde(skip)]`.
pub trait Game: Serialize + DeserializeOwned {
    /// The only way in.
    type Command: Command;
    /// What validation found out: the answer to a preview, and the input to [`apply`](Self::apply).
    type Approval;
    /// Why a command cannot be carried out.
    type Rejection: Clone + Serialize + DeserializeOwned;
    /// What a command made.
    type Outcome;
    /// What happened, for hosts to hear of.
    type Event;
    /// The workings of one decision, for an observer that asks.
    type Decision;

    /// Fields that are structs themselves, and give a section for each of their own fields.
    const SECTION_GROUPS: &[&str] = &[];

    /// Decides whether a command can be carried out at `tick`.
    fn validate(
        &self,
        command: &Self::Command,
        tick: Tick,
    ) -> Result<Self::Approval, Self::Rejection>;

    /// Carries out, in full, a command that has just been validated.
    fn apply(
        &mut self,
        command: Self::Command,
        approval: Self::Approval,
        stamp: Stamp,
        context: &mut Context<'_, Self>,
    ) -> Result<Self::Outcome, Fault>;

    /// The systems, in the order in which they run.
    fn systems() -> impl Iterator<Item = System<Self>>;

    /// Carries out what the systems deferred.
    fn commit(&mut self, _context: &mut Context<'_, Self>) -> Result<(), Fault> {
        Ok(())
    }

    /// Rebuilds the caches of a game that has just been deserialized at `tick`.
    fn restore(&mut self, _tick: Tick) -> Result<(), Fault> {
        Ok(())
    }

    /// Takes from another game those of its caches that hold for this one too.
    fn adopt_caches(&mut self, _other: Self) {}
}

/// One step of the second phase of every tick.
pub struct System<G: Game> {
    /// How observers and faults name it.
    pub name: &'static str,
    /// Its work.
    pub run: fn(&mut G, &mut Context<'_, G>) -> Result<(), Fault>,
}

/// Something that happened in a step.
pub enum Notice<G: Game> {
    /// A command was carried out.
    Applied(Ticket, G::Outcome),
    /// A command was refused.
    Rejected(Ticket, G::Rejection),
    /// The game emitted an event.
    Event(G::Event),
}

/// The world around a game, while a command or a system runs.
pub struct Context<'a, G: Game> {
    /// The tick that is running.
    pub tick: Tick,
    /// The world's random streams.
    pub streams: &'a mut Streams,
    /// Who is watching. Nothing that it answers may change an outcome.
    pub observer: &'a mut dyn Observer<G>,
    /// The seed that the world began with.
    pub seed: u64,
    pub(crate) notices: &'a mut Vec<Notice<G>>,
}

impl<G: Game> Context<'_, G> {
    /// Tells the host that something happened.
    pub fn emit(&mut self, event: G::Event) {
        self.notices.push(Notice::Event(event));
    }

    /// Random numbers for one entity in this tick, which do not depend on who drew before it.
    pub fn keyed(&self, domain: u64, entity: u64) -> Keyed {
        Keyed::new(self.seed, domain, entity, self.tick.into())
    }
}
