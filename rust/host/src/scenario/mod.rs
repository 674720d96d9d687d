//! Scenario files: a seed, a size, rules, floors drawn as text, and commands with their ticks.

mod drawing;
mod expectation;

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use serde::Deserialize;
use serde::de::IgnoredAny;
use simworld_colony::{Rules, Size};
use simworld_core::{DEFAULT_CHECKPOINT_TICKS, MAX_TICK, Tick};

use crate::document::Document;
use crate::rules_file::assemble_rules;
use crate::{Error, Factory, Notice, ReadFile, Setup, Simulation, Value, ValueError};
use drawing::{Floor, Legend, Symbol};
use expectation::ExpectationDefinition;
pub use expectation::{Expectation, When};

/// What the caller brings to a scenario.
#[derive(Clone, Debug, Default)]
pub struct ScenarioOptions {
    /// A seed that wins over the scenario's own.
    pub seed: Option<u64>,
    /// The seed for a scenario that has none.
    pub fallback_seed: u64,
    /// The rules for a scenario that names none; empty for the prison rules.
    pub fallback_rules: String,
}

/// A world that has been started, and what is expected of it.
pub struct Scenario {
    /// The world.
    pub simulation: Box<dyn Simulation>,
    /// The scenario's `[[expect]]` tables.
    pub expectations: Vec<Expectation>,
}

/// How a world starts, and what is done to it later.
#[derive(Deserialize)]
struct ScenarioDefinition {
    /// Any 64 bits. If left out: the node's `world_seed`, or 0.
    seed: Option<Seed>,
    /// The map's width, floors and depth.
    size: Size,
    /// A rules file, relative to this one; or a table of rules, which may `include` files.
    #[serde(rename = "rules")]
    _rules: Option<IgnoredAny>,
    /// Ticks between recorded hashes.
    checkpoint_ticks: Option<NonZeroU32>,
    /// What the characters of a plan stand for.
    #[serde(default)]
    legend: BTreeMap<String, Symbol>,
    /// Parts of the map, drawn as text.
    #[serde(default)]
    floors: Vec<Floor>,
    /// What should hold when the runner runs it.
    #[serde(default)]
    expect: Vec<ExpectationDefinition>,
    /// What is done to the world, and at which ticks.
    #[serde(default, rename = "commands")]
    _commands: Vec<IgnoredAny>,
}

/// Any 64 bits, signed as Godot shows them or unsigned.
#[derive(Deserialize)]
#[serde(try_from = "i128")]
struct Seed(u64);

impl TryFrom<i128> for Seed {
    type Error = &'static str;

    fn try_from(number: i128) -> Result<Self, Self::Error> {
        let fits = (i64::MIN.into()..=u64::MAX.into()).contains(&number);
        fits.then_some(Self(number as u64))
            .ok_or("a seed must fit in 64 bits")
    }
}

/// The rules that a scenario starts under. `fallback` is as in [`ScenarioOptions`].
pub fn load_scenario_rules(path: &str, fallback: &str, read: ReadFile<'_>) -> Result<Rules, Error> {
    let mut files = Document::new(read);
    files.add_file(path)?;
    assemble_rules(files.split_off("rules"), fallback, read)
}

impl Factory {
    /// Starts the world that a scenario file describes. Its floors are built, its commands for
    /// tick 0 have run and left their [`notices`](Simulation::notices), and the later ones wait.
    pub fn start_scenario(
        self,
        path: &str,
        options: &ScenarioOptions,
        read: ReadFile<'_>,
    ) -> Result<Box<dyn Simulation>, Error> {
        Ok(self.open_scenario(path, options, read)?.simulation)
    }

    /// Like [`start_scenario`](Self::start_scenario), with the scenario's expectations too.
    pub fn open_scenario(
        self,
        path: &str,
        options: &ScenarioOptions,
        read: ReadFile<'_>,
    ) -> Result<Scenario, Error> {
        let mut files = Document::new(read);
        files.add_file(path)?;
        let rules = files.split_off("rules");
        let mut document = files.merge();
        let commands = document.take_list("commands");
        let scenario: ScenarioDefinition = document.read().map_err(|error| files.locate(error))?;
        let rules = assemble_rules(rules, &options.fallback_rules, read)?;
        let legend = Legend::new(scenario.legend, &rules)
            .map_err(|error| files.locate(error.under("legend")))?;
        let mut simulation = self.start(Setup {
            seed: options
                .seed
                .or(scenario.seed.map(|seed| seed.0))
                .unwrap_or(options.fallback_seed),
            size: scenario.size,
            rules,
            checkpoint_ticks: scenario
                .checkpoint_ticks
                .unwrap_or(DEFAULT_CHECKPOINT_TICKS),
        })?;
        let expectation = |(index, definition)| {
            Expectation::new(definition, simulation.colony())
                .map_err(|error| files.locate(error.under(index).under("expect")))
        };
        let expectations = (0_usize..)
            .zip(scenario.expect)
            .map(expectation)
            .collect::<Result<_, _>>()?;
        build_floors(&mut *simulation, &scenario.floors, &legend, &files)?;
        for (index, command) in commands.into_iter().enumerate() {
            schedule(&mut *simulation, command)
                .map_err(|error| files.locate(error.under(index).under("commands")))?;
        }
        simulation.apply_commands()?;
        simulation.take_keyframe()?;
        Ok(Scenario {
            simulation,
            expectations,
        })
    }
}

/// Draws the floors with ordinary commands, so that the seed and the journal reproduce them.
fn build_floors(
    simulation: &mut dyn Simulation,
    floors: &[Floor],
    legend: &Legend,
    files: &Document<'_>,
) -> Result<(), Error> {
    let sources = (0..).map_while(|index| files.item("floors", index));
    for (floor, (layer, index)) in floors.iter().zip(sources) {
        let locate = |row, cause: &str| {
            let path = ["floors", &index.to_string(), "plan"];
            layer.file.locate_row(path, row, cause)
        };
        let strokes = floor.strokes(index, legend, simulation.colony());
        for (row, command) in strokes.map_err(|(row, cause)| locate(row, &cause))? {
            simulation.submit_stock(command)?;
            simulation.apply_commands()?;
            if let Some(Notice::Rejected(_, why)) = simulation.notices().last() {
                return Err(locate(row, &why.message));
            }
        }
    }
    Ok(())
}

fn schedule(simulation: &mut dyn Simulation, mut command: Value) -> Result<(), ValueError> {
    let tick: Tick = command
        .take("tick")
        .map_or(Ok(0), Value::read)
        .map_err(|error| error.under("tick"))?;
    if tick > MAX_TICK {
        return Err(ValueError::new(format_args!("the last tick is {MAX_TICK}")).under("tick"));
    }
    let as_mistake = |error| match error {
        Error::Malformed(mistake) => mistake,
        other => ValueError::new(other),
    };
    // A name that the rules lack will not be there later either, so it is a typing mistake.
    if let Err(why) = simulation.preview(&command).map_err(as_mistake)?
        && why.code == "unknown_name"
        && let [(_, Value::Text(sort)), (_, Value::Text(name))] = why.arguments.as_table()
    {
        let mistake = ValueError::unknown(sort, name, simulation.colony().rules().names_of(sort));
        let field = command
            .as_table()
            .iter()
            .find(|(_, value)| matches!(value, Value::Text(text) if text == name));
        return Err(mistake.under(field.map_or("type", |(key, _)| key)));
    }
    simulation
        .submit_at(tick, &command)
        .map(drop)
        .map_err(as_mistake)
}
