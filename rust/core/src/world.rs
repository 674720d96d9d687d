//! A game, its records, and the tick that moves it.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::{Drain, Vec};
use core::fmt::Display;
use core::num::NonZeroU32;

use crate::{
    Checkpoint, Command, Context, Fault, Game, Journal, MAX_TICK, Notice, Observer, Records, Stamp,
    State, Streams, SubmitError, Tick, Ticket, Verdict, WorldHash,
};

/// Ticks between checkpoints, unless a world is given another number.
pub const DEFAULT_CHECKPOINT_TICKS: NonZeroU32 = NonZeroU32::new(20).unwrap();

/// A running game. The same seed, starting game and commands always give the same world.
pub struct World<G: Game> {
    state: State<G>,
    records: Records<G>,
    notices: Vec<Notice<G>>,
    /// Set on entering a phase and cleared on leaving it, so a panic leaves it set.
    running: Option<&'static str>,
    fault: Option<Fault>,
}

impl<G: Game> World<G> {
    /// A world at tick 0, which records a checkpoint now and every `checkpoint_ticks`.
    pub fn new(seed: u64, game: G, checkpoint_ticks: NonZeroU32) -> Result<Self, Fault> {
        let state = State {
            seed,
            tick: 0,
            streams: Streams::new(seed),
            journal_length: 0,
            journal_digest: 0,
            game,
        };
        let mut world = Self::from_parts(state, Records::new(checkpoint_ticks));
        world.record_checkpoint()?;
        Ok(world)
    }

    /// Carries on from a deserialized [`state`](Self::state) and [`records`](Self::records).
    /// No tick reads the journal or the checkpoints, so a passing look can start with none.
    pub fn resume(mut state: State<G>, records: Records<G>) -> Result<Self, Fault> {
        state.game.restore(state.tick)?;
        Ok(Self::from_parts(state, records))
    }

    /// Puts other records in place of the world's, and returns those.
    pub fn replace_records(&mut self, records: Records<G>) -> Records<G> {
        core::mem::replace(&mut self.records, records)
    }

    /// Takes over the caches of another world, where they still hold.
    pub fn adopt_caches(&mut self, other: Self) {
        // A fault may have left them half changed.
        if !other.is_faulted() {
            self.state.game.adopt_caches(other.state.game);
        }
    }

    fn from_parts(state: State<G>, records: Records<G>) -> Self {
        Self {
            state,
            records,
            notices: Vec::new(),
            running: None,
            fault: None,
        }
    }

    /// Runs one tick, and returns what happened in it.
    pub fn step(&mut self, observer: &mut dyn Observer<G>) -> Result<Drain<'_, Notice<G>>, Fault> {
        self.run("commands", observer, Self::apply_due)?;
        for system in G::systems() {
            self.run(system.name, observer, |world, observer| {
                world.with_context(observer, system.run)
            })?;
        }
        self.run("commit", observer, Self::commit)?;
        Ok(self.notices.drain(..))
    }

    /// Runs only the first phase of a tick: the pending commands take effect, and no time passes.
    pub fn apply_commands(
        &mut self,
        observer: &mut dyn Observer<G>,
    ) -> Result<Drain<'_, Notice<G>>, Fault> {
        self.run("commands", observer, Self::apply_due)?;
        Ok(self.notices.drain(..))
    }

    fn run(
        &mut self,
        name: &'static str,
        observer: &mut dyn Observer<G>,
        work: impl FnOnce(&mut Self, &mut dyn Observer<G>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if let Some(fault) = self.fault() {
            return Err(fault);
        }
        self.running = Some(name);
        observer.before_system(name, &self.state);
        work(self, observer).map_err(|cause| self.mark_faulted(cause))?;
        observer.after_system(name, &self.state);
        self.running = None;
        Ok(())
    }

    fn with_context<T>(
        &mut self,
        observer: &mut dyn Observer<G>,
        work: impl FnOnce(&mut G, &mut Context<'_, G>) -> T,
    ) -> T {
        let mut context = Context {
            tick: self.state.tick,
            seed: self.state.seed,
            streams: &mut self.state.streams,
            notices: &mut self.notices,
            observer,
        };
        work(&mut self.state.game, &mut context)
    }

    fn apply_due(&mut self, observer: &mut dyn Observer<G>) -> Result<(), Fault> {
        let tick = self.state.tick;
        while let Some(waiting) = self.records.pending.pop_due(tick) {
            let (ticket, command) = (waiting.ticket, waiting.command);
            self.records
                .journal
                .begin(tick, waiting.submitted, &command)?;
            self.state.journal_length += 1;
            let sequence = self.state.journal_length;
            let validation = self.state.game.validate(&command, tick);
            let verdict = match &validation {
                Ok(_) => Verdict::Accepted,
                Err(rejection) => Verdict::Rejected(Box::new(rejection.clone())),
            };
            self.state.journal_digest = self
                .records
                .journal
                .judge(verdict, self.state.journal_digest);
            let notice = match validation {
                Ok(approval) => {
                    let outcome = self.with_context(observer, |game, context| {
                        game.apply(command, approval, Stamp { tick, sequence }, context)
                    })?;
                    Notice::Applied(ticket, outcome)
                }
                Err(rejection) => Notice::Rejected(ticket, rejection),
            };
            self.notices.push(notice);
        }
        Ok(())
    }

    fn commit(&mut self, observer: &mut dyn Observer<G>) -> Result<(), Fault> {
        self.with_context(observer, G::commit)?;
        if self.state.tick >= MAX_TICK {
            return Err(Fault::new("the world has reached its last tick"));
        }
        self.state.tick += 1;
        if self.state.tick % self.records.checkpoint_ticks == 0 {
            // A fault belongs to the tick that was running.
            self.record_checkpoint()
                .inspect_err(|_| self.state.tick -= 1)?;
        }
        Ok(())
    }

    fn record_checkpoint(&mut self) -> Result<(), Fault> {
        let (tick, hash) = (self.state.tick, self.hash()?);
        self.records.checkpoints.push(Checkpoint { tick, hash });
        Ok(())
    }

    /// Queues a command for the next step.
    pub fn submit(&mut self, command: impl Into<G::Command>) -> Result<Ticket, SubmitError> {
        self.submit_at(self.state.tick, command)
    }

    /// Queues a command for the start of `tick`. Commands for one tick run in the order submitted.
    pub fn submit_at(
        &mut self,
        tick: Tick,
        command: impl Into<G::Command>,
    ) -> Result<Ticket, SubmitError> {
        self.queue(self.state.tick, tick, command.into())
    }

    fn queue(
        &mut self,
        submitted: Tick,
        tick: Tick,
        command: G::Command,
    ) -> Result<Ticket, SubmitError> {
        if self.is_faulted() {
            return Err(SubmitError::Faulted);
        }
        if tick < self.state.tick {
            return Err(SubmitError::Past(tick));
        }
        self.records.pending.push(submitted, tick, command)
    }

    /// Queues the commands of another run's journal that this world has not yet seen.
    pub fn submit_journal(&mut self, journal: &Journal<G::Rejection>) -> Result<(), Fault> {
        self.submit_journal_until(journal, journal.len())
    }

    /// Queues those of them that are among the first `count` of the journal.
    pub fn submit_journal_until(
        &mut self,
        journal: &Journal<G::Rejection>,
        count: usize,
    ) -> Result<(), Fault> {
        let unseen = journal.entries_from(self.state.journal_length as usize);
        for entry in unseen.take_while(|entry| entry.stamp.sequence <= count as u64) {
            let command = G::Command::decode(entry.bytes)?;
            self.queue(entry.submitted, entry.stamp.tick, command)
                .map_err(Fault::new)?;
        }
        Ok(())
    }

    /// Says what would become of a command if it ran now, ahead of any that are pending.
    pub fn preview(&self, command: &G::Command) -> Result<G::Approval, G::Rejection> {
        self.state.game.validate(command, self.state.tick)
    }

    /// Stops the world for good, unless it has a cause already. A host that catches a panic
    /// passes its message here.
    pub fn mark_faulted(&mut self, cause: impl Display) -> Fault {
        let (tick, place) = (self.state.tick, self.running.unwrap_or("a query"));
        let describe = || Fault::new(format!("fault at tick {tick}, in {place}: {cause}"));
        self.fault.get_or_insert_with(describe).clone()
    }

    /// Whether an error or a panic has escaped from a tick.
    pub fn is_faulted(&self) -> bool {
        self.running.is_some() || self.fault.is_some()
    }

    /// What stopped the world, if anything has.
    pub fn fault(&self) -> Option<Fault> {
        let tick = self.state.tick;
        let panic = |place| Fault::new(format!("fault at tick {tick}, in {place}: a panic"));
        self.fault.clone().or_else(|| self.running.map(panic))
    }

    /// The hash of the state as it is now.
    pub fn hash(&self) -> Result<WorldHash, Fault> {
        Ok(self.state.hash()?)
    }

    /// How many ticks have run.
    pub fn tick(&self) -> Tick {
        self.state.tick
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.state.game
    }

    /// Everything that is hashed.
    pub fn state(&self) -> &State<G> {
        &self.state
    }

    /// Everything else that a save needs.
    pub fn records(&self) -> &Records<G> {
        &self.records
    }

    /// Every command that has run.
    pub fn journal(&self) -> &Journal<G::Rejection> {
        &self.records.journal
    }

    /// Every checkpoint so far, oldest first.
    pub fn checkpoints(&self) -> &[Checkpoint] {
        &self.records.checkpoints
    }
}
