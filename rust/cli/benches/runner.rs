//! Every subcommand of the runner as a whole process, on 200 ticks of prisons of several sizes.

use std::process::Command;

use simworld_bench::{Figure, PRISON_SEED, milliseconds};

/// A name, the exit status and the arguments.
const TASKS: [(&str, i32, &str); 10] = [
    ("run, no ticks", 0, "run world.toml --ticks 0"),
    (
        "run and write both files",
        0,
        "run world.toml --ticks 200 --save a.simsave --record a.simreplay",
    ),
    (
        "run from a save",
        0,
        "run a.simsave --ticks 20 --save b.simsave --record b.simreplay",
    ),
    (
        "run four seeds",
        0,
        "run world.toml --ticks 200 --seeds 1..4",
    ),
    ("check", 0, "check world.toml --ticks 200"),
    ("verify", 0, "verify a.simreplay"),
    ("diff of saves", 1, "diff a.simsave b.simsave"),
    ("diff of replays", 1, "diff a.simreplay b.simreplay"),
    ("inspect", 0, "inspect a.simreplay"),
    ("why", 0, "why a.simreplay --character 1 --tick 150"),
];

fn main() {
    let folder = tempfile::tempdir().unwrap();
    for characters in [100, 1000, 10_000, 100_000] {
        let scenario = simworld_generator::prison(characters, PRISON_SEED).unwrap();
        std::fs::write(folder.path().join("world.toml"), scenario).unwrap();
        for (name, status, arguments) in TASKS {
            let mut runner = Command::new(env!("CARGO_BIN_EXE_simworld"));
            runner.current_dir(&folder).args(arguments.split(' '));
            let time = milliseconds(|| {
                assert_eq!(
                    runner.output().unwrap().status.code(),
                    Some(status),
                    "{name}"
                )
            });
            Figure::new(&format!("{characters}: {name}"), time, "ms").report();
        }
    }
}
