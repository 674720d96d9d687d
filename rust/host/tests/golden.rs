//! Pins how the golden scenarios run. A change of behaviour that is meant updates the pins:
//! `UPDATE_GOLDEN=1 cargo test -p simworld-host --test golden`, with the reason in the commit.

use std::fs;
use std::path::Path;

use simworld_host::{Factory, ScenarioOptions, read_from_disk};

const PINS: &str = "tests/golden/hashes.txt";
const MAIN_SCENARIO: &str = "../../godot-project/scenarios/prison-1000.toml";

fn pin(scenario: &Path) -> String {
    let path = scenario.to_str().unwrap();
    let mut world = Factory::default()
        .start_scenario(path, &ScenarioOptions::default(), &read_from_disk)
        .unwrap();
    for _ in 0..1200 {
        world.step().unwrap();
    }
    format!(
        "{} tick 1200 hash {}\n",
        scenario.file_name().unwrap().display(),
        world.hash().unwrap()
    )
}

#[test]
fn the_golden_scenarios_end_on_their_pinned_hashes() {
    let mut scenarios: Vec<_> = fs::read_dir("tests/golden")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    scenarios.retain(|path| path.extension().is_some_and(|ending| ending == "toml"));
    scenarios.sort();
    scenarios.push(MAIN_SCENARIO.into());
    let pins: String = scenarios.iter().map(|scenario| pin(scenario)).collect();
    if std::env::var_os("UPDATE_GOLDEN").is_some() {
        fs::write(PINS, &pins).unwrap();
    }
    assert_eq!(pins, fs::read_to_string(PINS).unwrap());
}
