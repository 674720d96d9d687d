//! The world that a task starts from: a scenario, a save, or the end of a replay.

use std::num::ParseIntError;

use simworld_host::core::{MAX_TICK, Tick};
use simworld_host::{
    Error, Factory, Scenario, ScenarioOptions, WorldFile, is_world_file, read_from_disk, read_whole,
};

/// A minute of play.
pub const DEFAULT_TICKS: Tick = 1200;

pub fn parse_seed(text: &str) -> Result<u64, ParseIntError> {
    text.parse()
        .or_else(|_| text.parse().map(i64::cast_unsigned))
}

pub fn tick_parser() -> impl clap::builder::TypedValueParser<Value = Tick> {
    clap::value_parser!(Tick).range(..=i64::from(MAX_TICK))
}

/// A file that has been read, and can be started any number of times.
pub struct Input {
    path: String,
    bytes: Vec<u8>,
}

impl Input {
    pub fn read(path: &str) -> Result<Self, Error> {
        let bytes = read_whole(path, &read_from_disk)?;
        Ok(Self {
            path: path.into(),
            bytes,
        })
    }

    /// The file as a save or a replay, unless it is a scenario.
    pub fn world_file(&self) -> Result<Option<WorldFile>, Error> {
        // What is left of a damaged save must not be complained of as bad TOML.
        let is_damaged = self.bytes.is_empty() || self.bytes.contains(&0);
        let is_text = self.path.to_lowercase().ends_with(".toml");
        let is_saved = is_world_file(&self.bytes) || is_damaged && !is_text;
        is_saved
            .then(|| WorldFile::parse(&self.path, &self.bytes))
            .transpose()
    }

    pub fn start(&self, factory: Factory, seed: Option<u64>) -> Result<Scenario, Error> {
        let Some(file) = self.world_file()? else {
            let read = |path: &str| {
                if path == self.path {
                    Ok(self.bytes.clone())
                } else {
                    read_from_disk(path)
                }
            };
            let options = ScenarioOptions {
                seed,
                ..ScenarioOptions::default()
            };
            return factory.open_scenario(&self.path, &options, &read);
        };
        if seed.is_some() {
            let cause = "a saved world has its seed already; only a scenario takes another".into();
            return Err(Error::BadFile {
                path: self.path.clone(),
                cause,
            });
        }
        Ok(Scenario {
            simulation: factory.load(&file)?,
            expectations: Vec::new(),
        })
    }
}
