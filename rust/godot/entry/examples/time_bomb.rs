//! A library with its own extension, which panics on purpose. The tests in
//! `godot-project/tests/with_extension` run against it.

use godot::init::{ExtensionLibrary, InitStage, gdextension};
use serde::{Deserialize, Serialize};
use simworld_godot::host::Factory;
use simworld_godot::host::colony::{ColonyGame, Extension, Outcome, Rejection};
use simworld_godot::host::core::{Context, Fault, System, commands};

#[derive(Default, Serialize, Deserialize)]
struct TimeBomb {
    ticks_left: Option<u32>,
    /// A planted bug: it matters, and is not saved.
    #[serde(skip)]
    is_damp: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct LightFuse {
    ticks: u32,
}

commands! {
    enum BombCommand {
        0x8000, "light_fuse" => LightFuse,
    }
}

impl Extension for TimeBomb {
    const NAME: &str = "time bomb";

    type Command = BombCommand;

    fn validate(_: &ColonyGame<Self>, command: &BombCommand) -> Result<(), Rejection> {
        let BombCommand::LightFuse(fuse) = command;
        assert!(fuse.ticks > 0, "no fuse");
        Ok(())
    }

    fn apply(
        game: &mut ColonyGame<Self>,
        BombCommand::LightFuse(fuse): BombCommand,
        _: &mut Context<'_, ColonyGame<Self>>,
    ) -> Result<Outcome, Fault> {
        game.extension.is_damp = game.extension.ticks_left.replace(fuse.ticks).is_some();
        Ok(Outcome::default())
    }

    fn systems() -> impl Iterator<Item = System<ColonyGame<Self>>> {
        std::iter::once(System {
            name: "fuse",
            run: |game: &mut ColonyGame<Self>, _| {
                if let Some(left) = &mut game.extension.ticks_left
                    && !game.extension.is_damp
                {
                    *left = left.checked_sub(1).expect("the bomb went off");
                }
                Ok(())
            },
        })
    }
}

struct TimeBombLibrary;

// SAFETY: the library touches the engine only through gdext's safe interface.
#[gdextension]
unsafe impl ExtensionLibrary for TimeBombLibrary {
    fn on_stage_init(_: InitStage) {
        simworld_godot::use_factory(Factory::of::<TimeBomb>());
    }
}
