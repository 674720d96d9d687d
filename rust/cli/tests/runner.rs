//! The runner as its users meet it: arguments in; text, files and an exit status out.

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const RUNNER: &str = env!("CARGO_BIN_EXE_simworld");
const BUILDING: &str = include_str!("../../host/tests/golden/building.toml");

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.scenario("");
        folder
    }

    fn scenario(&self, more: &str) {
        fs::write(self.0.path().join("s.toml"), format!("{BUILDING}\n{more}")).unwrap();
    }

    fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.0.path().join(file)).unwrap()
    }

    fn output(&self, program: &str, arguments: &[&str]) -> Output {
        Command::new(program)
            .current_dir(&self.0)
            .args(arguments)
            .output()
            .unwrap()
    }

    /// Standard output and then standard error, once the exit status is as expected.
    #[track_caller]
    fn run(&self, line: &str, status: i32) -> [String; 2] {
        let output = self.output(RUNNER, &line.split(' ').collect::<Vec<_>>());
        let said = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}: {said:?}");
        said
    }

    #[track_caller]
    fn says(&self, line: &str, status: i32, part: &str) {
        let said = self.run(line, status).concat();
        assert!(said.contains(part), "{line}: {said}");
    }

    #[track_caller]
    fn json(&self, line: &str, status: i32) -> Value {
        let json: Value =
            serde_json::from_str(&self.run(&format!("{line} --json"), status)[0]).unwrap();
        assert_eq!(json["ok"], status == 0);
        json
    }
}

#[test]
fn a_run_carried_on_from_a_save_ends_as_an_unbroken_one_and_its_replay_verifies() {
    let folder = Folder::new();
    let [whole, _] = folder.run("run s.toml --ticks 300", 0);
    assert!(whole.starts_with("tick 300 hash ") && whole.trim().len() == 30);
    folder.run("run s.toml --ticks 77 --save a", 0);
    assert_eq!(folder.run("run a --ticks 223 --record b", 0)[0], whole);
    assert!(folder.run("verify b", 0)[0].ends_with(&whole));
    assert!(folder.run("check a --ticks 223", 0)[0].ends_with(&whole));
    assert_eq!(
        folder.json("verify b", 0)["hash"],
        folder.json("check s.toml --ticks 300", 0)["hash"]
    );
}

#[test]
fn diff_names_the_command_where_replays_part_and_the_fields_in_which_saves_differ() {
    let folder = Folder::new();
    folder.run("run s.toml --ticks 100 --save a.save --record a", 0);
    folder.scenario("[[commands]]\ntick = 45\ntype = 'remove_character'\ncharacter = 2");
    folder.run("run s.toml --ticks 100 --save b.save --record b", 0);
    folder.says("diff a a", 0, "the same");
    folder.says("diff a b", 1, "tick 45, system commands");
    folder.says("diff a.save b.save", 1, "characters[#2]");
    assert_eq!(folder.json("diff a b", 1)["divergence"]["tick"], 45);
}

#[test]
fn inspect_shows_versions_and_commands_that_ran_were_rejected_or_wait() {
    let folder = Folder::new();
    folder.scenario("[[commands]]\ntick = 5\ntype = 'remove_character'\ncharacter = 99");
    folder.says(
        "run s.toml --ticks 70 --save a",
        0,
        "tick 5: a command was rejected",
    );
    for part in [
        "format_version",
        "lock_door {at = [4, 0, 2]}",
        "rejected: ",
        "waiting        90  set_terrain",
    ] {
        folder.says("inspect a", 0, part);
    }
    let json = folder.json("inspect a --from 3 --limit 2", 0);
    assert_eq!(
        (&json["seed"], &json["journal"][1]["sequence"]),
        (&"-7".into(), &4.into())
    );
    assert_eq!(json["journal"].as_array().unwrap().len(), 2);
}

#[test]
fn why_gives_one_answer_from_a_scenario_a_save_or_a_replay() {
    let folder = Folder::new();
    folder.run("run s.toml --ticks 600 --save a --record b", 0);
    let [from_scenario, from_save, from_replay] = ["s.toml", "a", "b"].map(|file| {
        folder.json(
            &format!("why {file} --character 4 --tick 150 --history 100"),
            0,
        )
    });
    assert!(from_scenario["text"].is_string() && from_scenario["history"][0]["tick"] == 50);
    assert_eq!((&from_save, &from_replay), (&from_scenario, &from_scenario));
    folder.says("why a --character 99", 2, "99");
    folder.says("why a --character 1 --tick 601", 2, "ends at tick 600");
}

#[test]
fn a_range_of_seeds_gives_a_row_each_that_a_single_run_agrees_with() {
    let folder = Folder::new();
    let [csv, _] = folder.run("run s.toml --seeds -1..2 --ticks 50", 0);
    let rows: Vec<Vec<_>> = csv.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(
        rows.iter().map(|row| row[0]).collect::<Vec<_>>(),
        ["seed", "-1", "0", "1", "2"]
    );
    let single = folder.json("run s.toml --seed 2 --ticks 50", 0);
    assert_eq!(single["hash"], rows[4][3]);
    assert_eq!(single["stats"][rows[0][5]].to_string(), rows[4][5]);
    assert_eq!(
        folder.json("run s.toml --seeds 2..2 --ticks 50", 0)["runs"][0],
        single
    );
    folder.says("run s.toml --seeds 5..1", 2, "upwards");
}

#[test]
fn expectations_set_the_length_of_a_run_and_its_exit_status() {
    let folder = Folder::new();
    let expect =
        |that: &str, rest: &str| folder.scenario(&format!("[[expect]]\nthat = '{that}'\n{rest}"));
    expect("world.tick == 40", "tick = 40");
    folder.says(
        "run s.toml",
        0,
        "met: world.tick == 40, at tick 40\ntick 40 hash",
    );
    folder.says("run s.toml --ticks 10", 0, "not reached");
    expect("world.tick != 25", "tick = 40\nwhen = 'always'");
    folder.says(
        "run s.toml",
        1,
        "FAILED: world.tick != 25, always until tick 40 (at tick 25)",
    );
    folder.says("run s.toml --seeds 1..2", 1, "seed 2: FAILED");
    expect("world.tick == 25", "tick = 40\nwhen = 'ever'");
    folder.run("run s.toml", 0);
    expect("world.tick == 41", "tick = 40\nwhen = 'ever'");
    folder.run("run s.toml", 1);
    expect("world.escapes == 0", "day = 3");
    assert_eq!(
        folder.json("run s.toml --ticks 1", 0)["expectations"][0]["tick"],
        86_400
    );
    expect("world.escapse == 0", "day = 3");
    folder.says(
        "run s.toml",
        2,
        &format!("s.toml:{}:", BUILDING.lines().count() + 3),
    );
    expect("1", "");
    folder.says("run s.toml", 2, "either a `tick` or a `day`");
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    let folder = Folder::new();
    folder.run("run s.toml --ticks 1 --save a", 0);
    fs::write(folder.0.path().join("cut"), &folder.read("a")[..300]).unwrap();
    for task in [
        "run",
        "check",
        "verify",
        "inspect",
        "diff a",
        "why --character 1",
    ] {
        folder.says(&format!("{task} cut"), 2, "cut short");
        assert!(
            folder.json(&format!("{task} missing"), 2)["error"]
                .as_str()
                .unwrap()
                .contains("missing")
        );
    }
    folder.says("verify s.toml", 2, "not a SimWorld save");
    folder.says("run a --seed 1", 2, "has its seed already");
    folder.says(
        "run a --ticks 1 --save a/b --record c",
        2,
        "cannot write a/b",
    );
    folder.run("verify c", 0);
}

/// A limit on the size of files stops a write halfway: with a kill, or with the error of a full disk.
#[test]
#[cfg(unix)]
fn a_kill_or_a_full_disk_in_the_middle_of_a_save_leaves_the_last_good_file() {
    let folder = Folder::new();
    folder.run("run s.toml --ticks 1 --save a", 0);
    let good = folder.read("a");
    for (trap, status) in [("trap '' XFSZ;", Some(2)), ("", None)] {
        let script =
            format!("{trap} ulimit -c 0; ulimit -f 2; exec \"$0\" run a --ticks 50 --save a");
        assert_eq!(
            folder.output("sh", &["-c", &script, RUNNER]).status.code(),
            status
        );
        assert_eq!(folder.read("a"), good);
    }
}
