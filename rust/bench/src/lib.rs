//! How a Rust benchmark hands its figures to `cargo xtask bench`.
//!
//! A benchmark is a `[[bench]]` target with `harness = false`. It measures everything once and
//! reports it; the task runs it five times and prints the medians.
//!
//! ```
//! use simworld_bench::{Figure, Target, nanoseconds_each};
//!
//! let ours = nanoseconds_each(1000, || 2_u64.pow(10));
//! let theirs = nanoseconds_each(1000, || (0..10).fold(1_u64, |power, _| power * 2));
//! Figure::new("power of two", ours, "ns").report_against("a loop", theirs, Target::Faster(2.0));
//! ```

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

/// The environment variable that carries `--maps` to a benchmark.
pub const MAPS_VARIABLE: &str = "SIMWORLD_MAPS";

/// The environment variable that is set when the filter is a benchmark's whole name.
pub const BY_NAME_VARIABLE: &str = "SIMWORLD_BY_NAME";

/// The seed of the prisons that benchmarks run. Nothing has been tuned to it.
pub const PRISON_SEED: u64 = 2027;

/// What a figure should reach beside its baseline.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// At least this many times faster.
    Faster(f64),
    /// At most this many times the cost.
    Within(f64),
    /// Only for comparison.
    None,
}

/// One measured cost: lower is better.
#[derive(Clone, Copy, Debug)]
pub struct Figure<'a> {
    name: &'a str,
    cost: f64,
    unit: &'a str,
}

impl<'a> Figure<'a> {
    /// The name must be unique in its benchmark.
    pub fn new(name: &'a str, cost: f64, unit: &'a str) -> Self {
        Self { name, cost, unit }
    }

    /// Reports the figure on its own.
    pub fn report(self) {
        println!("@figure\t{}\t{}\t{}", self.name, self.cost, self.unit);
    }

    /// Reports the figure beside a baseline measured in the same run, in the same unit.
    pub fn report_against(self, baseline: &str, baseline_cost: f64, target: Target) {
        let Self { name, cost, unit } = self;
        let (kind, ratio) = match target {
            Target::Faster(ratio) => ("faster", ratio),
            Target::Within(ratio) => ("within", ratio),
            Target::None => ("faster", 0.0),
        };
        println!("@figure\t{name}\t{cost}\t{unit}\t{baseline}\t{baseline_cost}\t{kind}\t{ratio}");
    }
}

/// The mean time of `work` over `count` calls.
pub fn nanoseconds_each<T>(count: u32, mut work: impl FnMut() -> T) -> f64 {
    let start = Instant::now();
    for _ in 0..count {
        black_box(work());
    }
    start.elapsed().as_secs_f64() * 1e9 / f64::from(count)
}

/// How long `work` takes. What it made is dropped afterwards.
pub fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _made = black_box(work());
    start.elapsed().as_secs_f64() * 1e3
}

/// The folder given as `--maps`. Without one, this reports that the benchmark was skipped.
pub fn maps_folder() -> Option<PathBuf> {
    let folder = std::env::var_os(MAPS_VARIABLE).map(PathBuf::from);
    if folder.is_none() {
        println!("@skipped\tneeds --maps DIR");
    }
    folder
}

/// For a benchmark that is too long to run with the others. If not, this reports that it was skipped.
pub fn is_asked_for_by_name() -> bool {
    let is_asked = std::env::var_os(BY_NAME_VARIABLE).is_some();
    if !is_asked {
        println!("@skipped\tit is long, so it runs only when given by its whole name");
    }
    is_asked
}
