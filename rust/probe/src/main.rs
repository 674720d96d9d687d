//! Prints a scenario's checkpoints, the same way on every platform.
//!
//! The first line says where it runs. With `leak`, that line decides the seed, which gives
//! `cargo xtask cross` a real difference to notice. With `record`, it prints a replay in hex instead.
//! Given a replay, it verifies that, and carries on from its end.

#[cfg_attr(target_family = "wasm", path = "wasm.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
mod outside;

use std::error::Error;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::process::ExitCode;

use simworld_host::{Factory, FileKind, ScenarioOptions, Simulation, WorldFile};

fn start(path: &str, options: &ScenarioOptions) -> Result<Box<dyn Simulation>, Box<dyn Error>> {
    let factory = Factory::default();
    if !path.ends_with(".simreplay") {
        return Ok(factory.start_scenario(path, options, &outside::read)?);
    }
    let file = WorldFile::open(path, &outside::read)?;
    match factory.verify(&file, &mut |_, _| ())? {
        Some(divergence) => Err(divergence.to_string().into()),
        None => Ok(factory.load(&file)?),
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let profile = if cfg!(debug_assertions) {
        "debug"
    } else {
        "release"
    };
    let platform = format!("{} {profile} {}", std::env::consts::ARCH, outside::start());
    outside::print(&platform);

    let arguments = outside::arguments();
    let (scenario, ticks, seed) = match &arguments[..] {
        [scenario, ticks] => (scenario, ticks, None),
        [scenario, ticks, mode] if mode == "record" => (scenario, ticks, None),
        [scenario, ticks, mode] if mode == "leak" => (
            scenario,
            ticks,
            Some(BuildHasherDefault::<DefaultHasher>::new().hash_one(&platform)),
        ),
        _ => return Err("usage: simworld-probe FILE TICKS [leak | record]".into()),
    };
    let options = ScenarioOptions {
        seed,
        ..ScenarioOptions::default()
    };
    let mut world = start(scenario, &options)?;
    for _ in 0..ticks.parse::<u64>()? {
        world.step()?;
    }
    if arguments.last().is_some_and(|mode| mode == "record") {
        outside::print(&hex::encode(world.capture(FileKind::Replay)?.into_bytes()?));
        return Ok(());
    }
    for checkpoint in world.checkpoints() {
        outside::print(&format!(
            "tick {} hash {}",
            checkpoint.tick, checkpoint.hash
        ));
    }
    if world
        .checkpoints()
        .last()
        .is_none_or(|last| last.tick != world.tick())
    {
        outside::print(&format!("tick {} hash {}", world.tick(), world.hash()?));
    }
    Ok(())
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            outside::print_error(&format!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}
