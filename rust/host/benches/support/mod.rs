//! What these benchmarks share.

use simworld_bench::PRISON_SEED;
use simworld_host::{Factory, ScenarioOptions, Simulation};

pub fn prison(characters: usize) -> Box<dyn Simulation> {
    let read = |_: &str| {
        Ok(simworld_generator::prison(characters, PRISON_SEED)
            .unwrap()
            .into_bytes())
    };
    Factory::default()
        .start_scenario("prison", &ScenarioOptions::default(), &read)
        .unwrap()
}
