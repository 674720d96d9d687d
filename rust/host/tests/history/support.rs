use serde::{Deserialize, Serialize};
use simworld_host::colony::{ColonyGame, Extension, Outcome, Rejection};
use simworld_host::core::{Context, Fault, NoCommand, System};
use simworld_host::{
    Factory, FileKind, ScenarioOptions, Simulation, Value, WorldFile, read_from_disk, table,
};

pub const BUILDING: &str = "tests/golden/building.toml";

pub fn start(factory: Factory) -> Box<dyn Simulation> {
    factory
        .start_scenario(BUILDING, &ScenarioOptions::default(), &read_from_disk)
        .unwrap()
}

pub fn building_at(tick: u32) -> Box<dyn Simulation> {
    let mut world = start(Factory::default());
    run_to(&mut *world, tick);
    world
}

pub fn run_to(world: &mut dyn Simulation, tick: u32) {
    for _ in world.tick()..tick {
        world.step().unwrap();
    }
}

pub fn bytes_of(world: &dyn Simulation, kind: FileKind) -> Vec<u8> {
    world.capture(kind).unwrap().into_bytes().unwrap()
}

pub fn parse(bytes: &[u8]) -> WorldFile {
    WorldFile::parse("test", bytes).unwrap()
}

pub fn file_of(world: &dyn Simulation, kind: FileKind) -> WorldFile {
    parse(&bytes_of(world, kind))
}

pub fn reloaded(world: &dyn Simulation) -> Box<dyn Simulation> {
    Factory::default()
        .load(&file_of(world, FileKind::Save))
        .unwrap()
}

pub fn spawn(x: u32) -> Value {
    table! { "type": "spawn_character", "role": "guard", "at": [x, 0, 10] }
}

pub fn journal(world: &dyn Simulation) -> Vec<Value> {
    (0..world.journal_length())
        .map(|index| world.journal_entry(index).unwrap())
        .collect()
}

/// The state of an extension with one system, called `planted`.
pub trait Planted: Default + Serialize + for<'de> Deserialize<'de> + 'static {
    fn run(game: &mut ColonyGame<With<Self>>, context: &mut Context<'_, ColonyGame<With<Self>>>);
}

#[derive(Default, Serialize, Deserialize)]
pub struct With<P>(pub P);

impl<P: Planted> Extension for With<P> {
    const NAME: &str = "planted";

    type Command = NoCommand;

    fn validate(_: &ColonyGame<Self>, command: &NoCommand) -> Result<(), Rejection> {
        match *command {}
    }

    fn apply(
        _: &mut ColonyGame<Self>,
        command: NoCommand,
        _: &mut Context<'_, ColonyGame<Self>>,
    ) -> Result<Outcome, Fault> {
        match command {}
    }

    fn systems() -> impl Iterator<Item = System<ColonyGame<Self>>> {
        std::iter::once(System {
            name: "planted",
            run: |game, context| {
                P::run(game, context);
                Ok(())
            },
        })
    }
}

pub fn with<P: Planted>() -> Factory {
    Factory::of::<With<P>>()
}

/// Declares the state of an extension and the body of its system.
#[macro_export]
macro_rules! planted {
    ($name:ident { $($fields:tt)* } |$game:tt, $context:tt| $body:expr) => {
        #[derive(Default, serde::Serialize, serde::Deserialize)]
        struct $name { $($fields)* }

        impl $crate::support::Planted for $name {
            fn run(
                $game: &mut simworld_host::colony::ColonyGame<$crate::support::With<Self>>,
                $context: &mut simworld_host::core::Context<'_, simworld_host::colony::ColonyGame<$crate::support::With<Self>>>,
            ) {
                $body
            }
        }
    };
}
