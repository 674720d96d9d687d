//! The one implementation of [`Simulation`].

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::de::Error as _;
use simworld_colony::{Colony, ColonyCommand, ColonyGame, Extension, StockCommand};
use simworld_core::{Checkpoint, Command, Fault, Section, Tick, Ticket, Verdict, World, WorldHash};

use crate::history::{DEFAULT_KEYFRAME_BYTES, Keyframes};
use crate::value::{FieldsReader, ValueWriter};
use crate::{Error, Fields, Notice, Preview, Reason, Setup, Simulation, Value, ValueError, table};

pub(crate) struct ColonySimulation<E: Extension> {
    pub world: World<ColonyGame<E>>,
    pub keyframes: RefCell<Keyframes>,
    notices: Vec<Notice>,
}

impl<E: Extension> ColonySimulation<E> {
    pub fn start(setup: Setup) -> Result<Self, Fault> {
        let start = || {
            let game = ColonyGame::new(Colony::new(setup.rules, setup.size))?;
            World::new(setup.seed, game, setup.checkpoint_ticks)
        };
        let world = catch_panic(start)??;
        let mut keyframes = Keyframes::new(DEFAULT_KEYFRAME_BYTES);
        keyframes.add(world.state())?;
        Ok(Self {
            world,
            keyframes: keyframes.into(),
            notices: Vec::new(),
        })
    }

    fn parse(&self, fields: &dyn Fields) -> Result<ColonyCommand<E::Command>, ValueError> {
        let name = fields
            .get("type")
            .ok_or_else(|| ValueError::missing_field("type"))?;
        let name: String = name.read().map_err(|error| error.under("type"))?;
        let types = ColonyCommand::<E::Command>::types;
        let Some(found) = types().find(|known| known.name == name) else {
            let known: Vec<_> = types().map(|known| known.name).collect();
            return Err(ValueError::unknown("command", &name, &known).under("type"));
        };
        ColonyCommand::deserialize_fields(found.id, FieldsReader(fields))
    }

    fn advance(&mut self, whole_tick: bool) -> Result<(), Fault> {
        self.notices.clear();
        let Self {
            world,
            notices,
            keyframes,
        } = self;
        let advance = || {
            let happened = if whole_tick {
                if !world.is_faulted() {
                    keyframes.get_mut().tend(world)?;
                }
                world.step(&mut ())
            } else {
                world.apply_commands(&mut ())
            }?;
            notices.extend(happened.map(|notice| match notice {
                simworld_core::Notice::Applied(ticket, outcome) => Notice::Applied(ticket, outcome),
                simworld_core::Notice::Rejected(ticket, why) => {
                    Notice::Rejected(ticket, (&why).into())
                }
                simworld_core::Notice::Event(event) => Notice::Event(event),
            }));
            Ok(())
        };
        catch_panic(advance).unwrap_or_else(|panic| Err(world.mark_faulted(panic)))
    }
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
        Ok(self.world.submit_at(tick, self.parse(command)?)?)
    }

    fn submit_stock(&mut self, command: StockCommand) -> Result<Ticket, Error> {
        Ok(self.world.submit(command)?)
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
        self.world.checkpoints()
    }

    fn fault(&self) -> Option<Fault> {
        self.world.fault()
    }

    fn colony(&self) -> &Colony {
        &self.world.game().colony
    }

    fn extension_state(&self) -> Value {
        Value::of(&self.world.game().extension)
    }

    fn journal_length(&self) -> usize {
        self.world.journal().len()
    }

    fn journal_entry(&self, index: usize) -> Option<Value> {
        let entry = self.world.journal().get(index)?;
        let command = ColonyCommand::<E::Command>::decode(entry.bytes).ok()?;
        let fields = command.serialize_fields(ValueWriter).ok()?;
        let row = table! {
            "sequence": entry.stamp.sequence,
            "tick": entry.stamp.tick,
            "command": table! { "type": command.command_type().name }.with(fields),
            "ok": *entry.verdict == Verdict::Accepted,
        };
        Some(match entry.verdict {
            Verdict::Rejected(why) => row.with(Value::of(&Reason::from(&**why))),
            _ => row,
        })
    }
}
