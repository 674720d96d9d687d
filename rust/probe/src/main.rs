//! Prints a scenario's checkpoints, the same way on every platform.
//!
//! The first line says where it runs. With `leak`, that line decides the seed, which gives
//! `cargo xtask cross` a real difference to notice.

#[cfg_attr(target_family = "wasm", path = "wasm.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
mod outside;

use std::error::Error;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::process::ExitCode;

use simworld_host::{Factory, ScenarioOptions};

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
        [scenario, ticks, mode] if mode == "leak" => (
            scenario,
            ticks,
            Some(BuildHasherDefault::<DefaultHasher>::new().hash_one(&platform)),
        ),
        _ => return Err("usage: simworld-probe SCENARIO TICKS [leak]".into()),
    };
    let options = ScenarioOptions {
        seed,
        ..ScenarioOptions::default()
    };
    let mut world = Factory::default().start_scenario(scenario, &options, &outside::read)?;
    for _ in 0..ticks.parse::<u64>()? {
        world.step()?;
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
