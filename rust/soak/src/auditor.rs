//! Compares the caches with fresh ones. That needs the colony itself, which only an extension gets.

use serde::{Deserialize, Serialize};
use simworld_host::Factory;
use simworld_host::colony::{ColonyGame, Extension, Outcome, Rejection};
use simworld_host::core::{Context, Fault, System, Tick};

const AUDIT_TICKS: Tick = 499;

pub const AUDITED: Factory = Factory::of::<Auditor>();

#[derive(Default, Serialize, Deserialize)]
struct Auditor;

impl Extension for Auditor {
    const NAME: &str = "soak";
    type Command = <() as Extension>::Command;

    fn validate(_: &ColonyGame<Self>, command: &Self::Command) -> Result<(), Rejection> {
        match *command {}
    }

    fn apply(
        _: &mut ColonyGame<Self>,
        command: Self::Command,
        _: &mut Context<'_, ColonyGame<Self>>,
    ) -> Result<Outcome, Fault> {
        match command {}
    }

    fn systems() -> impl Iterator<Item = System<ColonyGame<Self>>> {
        std::iter::once(System {
            name: "audit",
            run: |game: &mut ColonyGame<Self>, context| match context.tick % AUDIT_TICKS {
                0 => game.colony.check_caches(),
                _ => Ok(()),
            },
        })
    }
}
