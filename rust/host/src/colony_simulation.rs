//! The one implementation of [`Simulation`].

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use simworld_colony::{Colony, ColonyCommand, ColonyGame, Extension, StockCommand};
use simworld_core::{
    Checkpoint, Command, Fault, Records, Section, Tick, Ticket, Verdict, World, WorldHash,
};

use crate::compare::Check;
use crate::explanation::{Listener, Listening};
use crate::history::{Past, Recording, Snapshot};
use crate::parsing::{parse, unparse};
use crate::stopwatch::{Stopwatch, SystemTime};
use crate::{Error, Fields, Notice, Preview, Reason, Setup, Simulation, Value, ValueError, table};

/// A world whose game is a colony with the extension `E`.
pub(crate) type ColonyWorld<E> = World<ColonyGame<E>>;

pub(crate) struct ColonySimulation<E: Extension> {
    pub world: ColonyWorld<E>,
    pub notices: Vec<Notice>,
    pub past: Past<E>,
    /// While this is there, the world's own records are scratch, and these are the real ones.
    pub playback: Option<Recording<E>>,
    pub check: Check<E>,
    pub system_times: Option<Vec<SystemTime>>,
    pub listener: RefCell<Listener>,
}

impl<E: Extension> ColonySimulation<E> {
    pub fn start(setup: Setup) -> Result<Self, Fault> {
        catch_panic(|| {
            let rules = Snapshot::of(&setup.rules)?;
            let world = Self::empty_world(setup)?;
            let past = Past::begin(&world, rules)?;
            Ok(Self::new(world, past))
        })?
    }

    pub fn empty_world(setup: Setup) -> Result<ColonyWorld<E>, Fault> {
        let game = ColonyGame::new(Colony::new(setup.rules, setup.size, setup.seed))?;
        World::new(setup.seed, game, setup.checkpoint_ticks)
    }

    pub fn new(world: ColonyWorld<E>, past: Past<E>) -> Self {
        Self {
            world,
            notices: Vec::new(),
            past,
            playback: None,
            check: Check::default(),
            system_times: None,
            listener: RefCell::default(),
        }
    }

    /// The records of the whole run, which in a replay go on past the present.
    pub fn records(&self) -> &Records<ColonyGame<E>> {
        let recorded = self.playback.as_ref().map(|recording| &recording.records);
        recorded.unwrap_or(self.world.records())
    }

    fn live_world(&mut self) -> Result<&mut ColonyWorld<E>, Error> {
        match self.playback {
            Some(_) => Err(Error::Replaying),
            None => Ok(&mut self.world),
        }
    }

    fn parse(&self, fields: &dyn Fields) -> Result<ColonyCommand<E::Command>, ValueError> {
        parse(fields, self.world.game().colony.rules())
    }

    fn advance(&mut self, whole_tick: bool) -> Result<(), Fault> {
        self.notices.clear();
        if let Some(fault) = self.world.fault() {
            return Err(fault);
        }
        if self.playback.is_some() {
            self.past
                .can_run_from(self.world.tick())
                .map_err(Fault::new)?;
        }
        let outcome = catch_panic(|| self.run(whole_tick)).flatten();
        outcome.map_err(|cause| self.world.mark_faulted(cause))
    }

    fn run(&mut self, mut whole_tick: bool) -> Result<(), Fault> {
        if let Some(recording) = &self.playback {
            whole_tick &= recording.runs_tick(self.world.tick());
            recording.feed(&mut self.world)?;
        }
        let happened = if whole_tick {
            self.past.keyframes.get_mut().tend(&self.world);
            let observer = self.check.observer();
            let listener = self.listener.get_mut();
            match &mut self.system_times {
                Some(times) => self.world.step(&mut Listening(
                    listener,
                    &mut Stopwatch::new(times, observer),
                )),
                None => self.world.step(&mut Listening(listener, observer)),
            }
        } else {
            self.world.apply_commands(&mut ())
        }?;
        self.notices.extend(happened.map(|notice| match notice {
            simworld_core::Notice::Applied(ticket, outcome) => Notice::Applied(ticket, outcome),
            simworld_core::Notice::Rejected(ticket, why) => Notice::Rejected(ticket, (&why).into()),
            simworld_core::Notice::Event(event) => Notice::Event(event),
        }));
        if whole_tick {
            self.run_twin();
        }
        self.playback
            .as_ref()
            .map_or(Ok(()), |recording| recording.confirm(&self.world))
    }
}

/// See [`Simulation::journal_entry`].
pub(crate) fn journal_entry<E: Extension>(
    records: &Records<ColonyGame<E>>,
    index: usize,
) -> Option<Value> {
    let entry = records.journal.get(index)?;
    let command = ColonyCommand::<E::Command>::decode(entry.bytes);
    let row = table! {
        "sequence": entry.stamp.sequence,
        "tick": entry.stamp.tick,
        "command": command.map_or_else(|error| Value::Other(error.to_string()), |known| unparse(&known)),
        "ok": *entry.verdict == Verdict::Accepted,
    };
    Some(match entry.verdict {
        Verdict::Rejected(why) => row.with(Value::of(&Reason::from(&**why))),
        _ => row,
    })
}

/// See [`Simulation::pending_commands`].
pub(crate) fn pending_commands<E: Extension>(records: &Records<ColonyGame<E>>) -> Vec<Value> {
    let row = |(tick, command)| table! { "tick": tick, "command": unparse(command) };
    records.pending.iter().map(row).collect()
}

pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or_else(|| payload.downcast_ref::<&str>().copied());
        Fault::new(format_args!("panic: {}", message.unwrap_or("no message")))
    })
}

impl<E: Extension> Simulation for ColonySimulation<E> {
    fn submit_at(&mut self, tick: Tick, command: &dyn Fields) -> Result<Ticket, Error> {
        let command = self.parse(command)?;
        Ok(self.live_world()?.submit_at(tick, command)?)
    }

    fn submit_stock(&mut self, command: StockCommand) -> Result<Ticket, Error> {
        Ok(self.live_world()?.submit(command)?)
    }

    fn preview(&self, command: &dyn Fields) -> Result<Preview, Error> {
        let command = self.parse(command)?;
        let verdict = catch_panic(|| self.world.preview(&command))?;
        let cost = verdict.map(|approval| approval.map_or(0, |approval| approval.cost()));
        Ok(cost.map_err(|why| (&why).into()))
    }

    fn step(&mut self) -> Result<(), Fault> {
        self.advance(true)
    }

    fn apply_commands(&mut self) -> Result<(), Fault> {
        self.advance(false)
    }

    fn notices(&mut self) -> &mut Vec<Notice> {
        &mut self.notices
    }

    fn system_times(&mut self) -> &mut Option<Vec<SystemTime>> {
        &mut self.system_times
    }

    fn tick(&self) -> Tick {
        self.world.tick()
    }

    fn seed(&self) -> u64 {
        self.world.state().seed
    }

    fn hash(&self) -> Result<WorldHash, Fault> {
        self.world.hash()
    }

    fn sections(&self) -> Result<Vec<Section>, Fault> {
        Ok(self.world.state().sections()?)
    }

    fn checkpoints(&self) -> &[Checkpoint] {
        &self.records().checkpoints
    }

    fn fault(&self) -> Option<Fault> {
        self.world.fault()
    }

    fn colony(&self) -> &Colony {
        &self.world.game().colony
    }

    fn explain(&self, character: i64, tick: Option<Tick>) -> Result<Value, Error> {
        self.explanation(character, tick)
    }

    fn extension_state(&self) -> Value {
        Value::of(&self.world.game().extension)
    }

    fn pending_commands(&self) -> Vec<Value> {
        pending_commands(self.records())
    }

    fn journal_length(&self) -> usize {
        self.records().journal.len()
    }

    fn journal_entry(&self, index: usize) -> Option<Value> {
        journal_entry(self.records(), index)
    }
}
