//! Files of every released format still open, and what they hold changes only with its version.
//!
//! The fixtures are frozen. `UPDATE_FIXTURES=1` only writes those that are missing, so a change needs a
//! new version.

use std::fs;

use simworld_host::core::codec;
use simworld_host::{
    FORMAT_VERSION, Factory, FileKind, SIMULATION_VERSION, ScenarioOptions, Simulation, Value,
    WorldFile, read_from_disk, table,
};

const FOLDER: &str = "tests/fixtures";
/// Commands have run by then, and others still wait.
const SAVED_TICK: u32 = 100;
const REPLAYED_TICKS: u32 = 1200;

fn is_to_be_written(path: &str) -> bool {
    std::env::var_os("UPDATE_FIXTURES").is_some() && !fs::exists(path).unwrap()
}

#[track_caller]
fn assert_pinned(name: &str, text: &str, advice: &str) {
    let path = format!("{FOLDER}/{name}");
    if is_to_be_written(&path) {
        fs::write(&path, text).unwrap();
    }
    let pinned = fs::read_to_string(&path).expect("a new version needs its fixtures");
    assert_eq!(pinned, text, "{advice}, then run with UPDATE_FIXTURES=1");
}

/// A digest of each part of a world, with the names of its fields and variants. The bytes of a file
/// have no names, so this is what notices two fields that change places.
fn shape(world: &dyn Simulation) -> String {
    let journal = (0..world.journal_length()).map(|index| world.journal_entry(index));
    let records = table! {
        "journal": journal.collect::<Vec<_>>(),
        "pending": world.pending_commands(),
        "checkpoints": world.checkpoints(),
    };
    let line = |(name, part): &(_, Value)| {
        format!(
            "{name} {:016x}\n",
            codec::digest(&part.to_string()).unwrap()
        )
    };
    Value::of(world.colony())
        .with(records)
        .as_table()
        .iter()
        .map(line)
        .collect()
}

fn write_missing_fixtures() {
    for (scenario, ticks, kind, ending) in [
        ("building", SAVED_TICK, FileKind::Save, "simsave"),
        ("living", REPLAYED_TICKS, FileKind::Replay, "simreplay"),
    ] {
        let path = format!("{FOLDER}/format-{FORMAT_VERSION}.{ending}");
        if is_to_be_written(&path) {
            let scenario = format!("tests/golden/{scenario}.toml");
            let started = Factory::default().start_scenario(
                &scenario,
                &ScenarioOptions::default(),
                &read_from_disk,
            );
            let mut world = started.unwrap();
            (0..ticks).for_each(|_| world.step().unwrap());
            world.capture(kind).unwrap().write(path).unwrap();
        }
    }
}

#[test]
fn files_of_every_format_open_and_mean_what_they_meant() {
    const ADVICE: &str = "the stored shape has changed: raise FORMAT_VERSION and add a migration";
    write_missing_fixtures();
    let factory = Factory::default();
    for format in 1..=FORMAT_VERSION {
        for ending in ["simsave", "simreplay"] {
            let file = WorldFile::open(
                &format!("{FOLDER}/format-{format}.{ending}"),
                &read_from_disk,
            )
            .expect(ADVICE);
            let mut world = factory.load(&file).expect(ADVICE);
            if format == FORMAT_VERSION {
                assert_pinned(
                    &format!("format-{format}.{ending}.txt"),
                    &shape(&*world),
                    ADVICE,
                );
            }
            (0..200).for_each(|_| world.step().unwrap());
            factory.replay(&file).unwrap().seek(SAVED_TICK).unwrap();
            if file.summary().simulation_version == SIMULATION_VERSION {
                let verified = factory.verify(&file, &mut |_, _| ());
                assert_eq!(
                    verified,
                    Ok(None),
                    "runs have changed: raise SIMULATION_VERSION"
                );
            }
        }
    }
}

#[test]
fn the_golden_hashes_change_only_with_the_simulation_version() {
    assert_pinned(
        &format!("simulation-{SIMULATION_VERSION}.txt"),
        &fs::read_to_string("tests/golden/hashes.txt").unwrap(),
        "the golden hashes have changed: raise SIMULATION_VERSION",
    );
}
