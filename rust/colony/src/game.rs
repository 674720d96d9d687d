//! A colony as a game for the core: the whole tick is on this page.

use alloc::format;

use serde::{Deserialize, Serialize};
use simworld_core::{Command, Context, Fault, Game, Observer, Stamp, System, Tick};

use crate::cause::Source;
use crate::colony::Watcher;
use crate::{
    Approval, CharacterId, Colony, ColonyCommand, Decision, Event, Extension, FIRST_EXTENSION_ID,
    Outcome, Rejection, StockCommand, Turn,
};

/// A colony and its extension, to put in a [`World`](simworld_core::World).
#[derive(Serialize, Deserialize)]
pub struct ColonyGame<E = ()> {
    /// The colony. Change it with [`execute`](Self::execute).
    pub colony: Colony,
    /// The extension's state.
    pub extension: E,
}

impl<E: Extension> ColonyGame<E> {
    /// Fails if a command of the extension has an id or a name that is not its to use.
    pub fn new(colony: Colony) -> Result<Self, Fault> {
        for own in E::Command::types() {
            let namesakes =
                ColonyCommand::<E::Command>::types().filter(|other| other.name == own.name);
            if own.id < FIRST_EXTENSION_ID || namesakes.count() > 1 {
                return Err(Fault::new(format!(
                    "the command `{}` of extension `{}` needs a name of its own and an id of {FIRST_EXTENSION_ID} or more",
                    own.name,
                    E::NAME
                )));
            }
        }
        Ok(Self {
            colony,
            extension: E::default(),
        })
    }

    /// Validates and carries out a stock command from inside an extension's command or system.
    /// It is not journalled, since a replay runs the extension again.
    pub fn execute(
        &mut self,
        command: impl Into<StockCommand>,
        context: &mut Context<'_, Self>,
    ) -> Result<Outcome, Rejection> {
        let approval = self.colony.validate(&command.into(), context.tick)?;
        Ok(self.run(Source::Engine, context, |colony, turn| {
            colony.carry_out(approval, turn)
        }))
    }

    fn run<T>(
        &mut self,
        source: Source,
        context: &mut Context<'_, Self>,
        work: impl FnOnce(&mut Colony, &mut Turn<'_>) -> T,
    ) -> T {
        let mut turn = Turn {
            tick: context.tick,
            streams: context.streams,
            watcher: &mut context.observer,
            source,
        };
        self.colony.caches.work.set(0);
        let result = work(&mut self.colony, &mut turn);
        self.colony.note_effort(self.colony.caches.work.get(), 0);
        for event in self.colony.outbox.drain(..) {
            context.emit(event);
        }
        result
    }
}

impl<E: Extension> Watcher for &mut dyn Observer<ColonyGame<E>> {
    fn watches(&mut self, character: CharacterId) -> bool {
        Observer::watches(*self, character.to_bits())
    }

    fn decided(&mut self, character: CharacterId, decision: Decision) {
        Observer::decided(*self, character.to_bits(), decision);
    }
}

macro_rules! system {
    ($method:ident) => {
        System {
            name: stringify!($method),
            run: |game: &mut Self, context| {
                game.run(Source::Engine, context, Colony::$method);
                Ok(())
            },
        }
    };
}

impl<E: Extension> Game for ColonyGame<E> {
    type Command = ColonyCommand<E::Command>;
    /// `None` for a command of the extension.
    type Approval = Option<Approval>;
    type Rejection = Rejection;
    type Outcome = Outcome;
    type Event = Event;
    type Decision = Decision;

    const SECTION_GROUPS: &[&str] = &["colony"];

    fn validate(&self, command: &Self::Command, tick: Tick) -> Result<Self::Approval, Rejection> {
        match command {
            ColonyCommand::Stock(command) => self.colony.validate(command, tick).map(Some),
            ColonyCommand::Extension(command) => E::validate(self, command).map(|()| None),
        }
    }

    fn apply(
        &mut self,
        command: Self::Command,
        approval: Self::Approval,
        stamp: Stamp,
        context: &mut Context<'_, Self>,
    ) -> Result<Outcome, Fault> {
        match (command, approval) {
            (ColonyCommand::Extension(command), _) => E::apply(self, command, context),
            (_, Some(approval)) => Ok(self.run(
                Source::Command(stamp.sequence),
                context,
                |colony, turn| colony.carry_out(approval, turn),
            )),
            (_, None) => Err(Fault::new(
                "a stock command was applied without its approval",
            )),
        }
    }

    fn systems() -> impl Iterator<Item = System<Self>> {
        [
            system!(keep_time),
            system!(fire_events),
            system!(wake_characters),
            system!(decide),
        ]
        .into_iter()
        .chain(E::systems())
    }

    fn commit(&mut self, context: &mut Context<'_, Self>) -> Result<(), Fault> {
        self.run(Source::Engine, context, Colony::commit);
        Ok(())
    }

    fn adopt_caches(&mut self, other: Self) {
        self.colony.adopt_caches(other.colony);
    }

    fn restore(&mut self, tick: Tick) -> Result<(), Fault> {
        self.colony.check_invariants(tick)?;
        self.colony.rebuild_caches();
        Ok(())
    }
}
