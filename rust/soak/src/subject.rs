//! What is played.

use anyhow::Result;
use simworld_host::colony::Rules;
use simworld_host::{PRISON_RULES, ScenarioOptions, Simulation, load_rules, read_from_disk};

use crate::auditor::AUDITED;
use crate::ledger::with_books;

/// A scenario for the prison rules, with no seed.
pub const SMALL_PRISON: &str = include_str!("small_prison.toml");

const CATALOGS: [&str; 8] = [
    "terrain",
    "objects",
    "rooms",
    "roles",
    "needs",
    "items",
    "activities",
    "events",
];

/// A world to start from, and the rules that may replace its own.
pub struct Subject {
    pub(crate) world: Box<dyn Simulation>,
    pub(crate) rules: Vec<Rules>,
}

/// These prison rules with books kept; the same with every catalog renumbered, quicker hunger and
/// solid toilets; with nothing for the idle to fall back on; and rules that lack too much.
pub fn prison_rules(text: &str) -> Result<Vec<Rules>> {
    let plain = with_books(text);
    let mut other = plain
        .replace("per_hour = 70", "per_hour = 300")
        .replace("toilet = { price", "toilet = { solid = true, price");
    other.extend(CATALOGS.map(|name| format!("\n[{name}.a_{name}]")));
    let strict = plain.replace("place = \"nearby\"", "place = \"nearby\"\nrequires = false");
    let load = |text: &str| Ok(load_rules("rules.toml", &|_| Ok(text.into()))?);
    [&plain, &other, &strict, "[terrain.ground]"]
        .into_iter()
        .map(load)
        .collect()
}

impl Subject {
    /// The small prison or, for one seed in four, a generated one.
    pub fn prison(seed: u64) -> Result<Self> {
        Self::prison_with(PRISON_RULES, seed)
    }

    /// The same under a variation of the prison rules.
    pub fn prison_with(rules: &str, seed: u64) -> Result<Self> {
        let scenario = match seed % 4 {
            3 => simworld_generator::prison(20 + (seed % 101) as usize, seed)?,
            _ => format!("seed = {seed}\n{SMALL_PRISON}"),
        };
        let read = |path: &str| match path {
            "rules.toml" => Ok(with_books(rules).into()),
            _ => Ok(format!("rules = 'rules.toml'\n{scenario}").into()),
        };
        Ok(Self {
            world: AUDITED.start_scenario("prison.toml", &ScenarioOptions::default(), &read)?,
            rules: prison_rules(rules)?,
        })
    }

    /// Any scenario file.
    pub fn scenario(path: &str, seed: u64) -> Result<Self> {
        let options = ScenarioOptions {
            seed: Some(seed),
            ..ScenarioOptions::default()
        };
        let world = AUDITED.start_scenario(path, &options, &read_from_disk)?;
        let rules = vec![world.colony().rules().clone()];
        Ok(Self { world, rules })
    }
}
