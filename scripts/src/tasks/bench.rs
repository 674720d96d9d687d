//! `cargo xtask bench`

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use fs_err as fs;
use simworld_bench::{BY_NAME_VARIABLE, MAPS_VARIABLE, PRISON_SEED};

use crate::engine_log;
use crate::figures::Figures;
use crate::project::{PROJECT, Project};
use crate::stored_ratios::StoredRatios;
use crate::workspace::{WITHOUT_GODOT, Workspace, files_under};

#[derive(clap::Args)]
pub struct Options {
    /// Run only the benchmarks whose names have this text, such as `rust/` or `godot/drawing`
    #[arg(default_value = "", hide_default_value = true)]
    filter: String,
    /// A folder of Moving AI grid maps (.map and .map.scen)
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
    /// How many runs to take the median of
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,
    /// Keep the ratios, for later runs to be compared with
    #[arg(long)]
    store: bool,
}

/// The generated prisons and zoos that GDScript benchmarks find in the folder `SIMWORLD_PRISONS`.
const PRISON_SIZES: [usize; 4] = [100, 1000, 10_000, 100_000];

/// A name, and the program that measures once.
type Benchmark = (String, Command);

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let maps = options.maps.as_ref().map(fs::canonicalize).transpose()?;
    // Everything is built before anything is timed.
    let mut benchmarks = rust_benchmarks(workspace, &options.filter)?;
    benchmarks.extend(godot_benchmarks(workspace, &options.filter)?);
    let filter = &options.filter;
    ensure!(
        !benchmarks.is_empty(),
        "no benchmark has \"{filter}\" in its name"
    );

    let mut stored = StoredRatios::read(workspace.path("scripts/ratios.tsv"))?;
    println!("Medians of {} runs", options.runs);
    for (name, mut program) in benchmarks {
        println!("{name}");
        program.env_remove(MAPS_VARIABLE);
        program.envs(maps.iter().map(|folder| (MAPS_VARIABLE, folder)));
        program.envs((name == *filter).then_some((BY_NAME_VARIABLE, "1")));
        let mut figures = Figures::default();
        for _ in 0..options.runs {
            let output = engine_log::run_quietly(&mut program).context(name.clone())?;
            figures.add_run(&output)?;
            if figures.is_empty() {
                ensure!(
                    output.contains("@skipped"),
                    "{name} reported nothing:\n{output}"
                );
                break;
            }
        }
        print!(
            "{}",
            figures.table(|figure, ratio| stored.verdict(&name, figure, ratio))
        );
        if options.store && !figures.is_empty() {
            stored.replace(&name, figures.ratios())?;
        }
    }
    Ok(())
}

/// Every `[[bench]]` target of the workspace.
fn rust_benchmarks(workspace: &Workspace, filter: &str) -> Result<Vec<Benchmark>> {
    let mut benchmarks = Vec::new();
    for package in &workspace.metadata.packages {
        for target in package.targets.iter().filter(|target| target.is_bench()) {
            let name = format!("rust/{}", target.name);
            if name.contains(filter) {
                // Naming only its package would change features, and build the simulation again.
                let arguments = format!("bench --no-run {WITHOUT_GODOT} --bench {}", target.name);
                let mut program = Command::new(workspace.build_program(&arguments, &target.name)?);
                program.current_dir(workspace.path(""));
                benchmarks.push((name, program));
            }
        }
    }
    Ok(benchmarks)
}

/// Every `benchmarks/bench_*.gd`, in a release export: the editor runs GDScript more slowly.
fn godot_benchmarks(workspace: &Workspace, filter: &str) -> Result<Vec<Benchmark>> {
    let files = files_under(&workspace.path(PROJECT).join("benchmarks"))?;
    let names: Vec<_> = files
        .iter()
        .filter_map(|file| file.to_str()?.strip_prefix("bench_")?.strip_suffix(".gd"))
        .filter(|name| format!("godot/{name}").contains(filter))
        .collect();
    if names.is_empty() {
        return Ok(Vec::new());
    }
    let folder = workspace.scratch("benchmarks");
    let game = Project::open(workspace)?.export(" benchmarks", &folder)?;
    for characters in PRISON_SIZES {
        let scenario = simworld_generator::prison(characters, PRISON_SEED)?;
        fs::write(folder.join(format!("prison-{characters}.toml")), scenario)?;
        let scenario = simworld_generator::zoo(characters, PRISON_SEED)?;
        fs::write(folder.join(format!("zoo-{characters}.toml")), scenario)?;
    }
    let benchmark = |name| {
        let mut program = Command::new(&game);
        program.env("SIMWORLD_PRISONS", &folder);
        program.args(["--headless", "--"]);
        program.arg(format!("res://benchmarks/bench_{name}.gd"));
        (format!("godot/{name}"), program)
    };
    Ok(names.into_iter().map(benchmark).collect())
}
