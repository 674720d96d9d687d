//! `cargo xtask cross`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::cross::{Platform, Probe, Trace};
use crate::workspace::{Workspace, files_under};

const GOLDEN: &str = "rust/host/tests/golden";
const PRISON: &str = "godot-project/scenarios/prison-1000.toml";
const ZOO: &str = "godot-project/examples/zoo/scenarios/sandbox.toml";
const LEAK_TICKS: u64 = 1;

#[derive(clap::Args)]
pub struct Options {
    /// Run these scenarios, and not the golden ones
    scenarios: Vec<PathBuf>,
    /// Compare only these platforms with this machine's release build
    #[arg(long, value_delimiter = ',', value_name = "PLATFORM")]
    only: Vec<Platform>,
    /// How long each scenario runs
    #[arg(long, default_value_t = 1200, value_parser = clap::value_parser!(u64).range(1..))]
    ticks: u64,
}

/// The runs that every platform must repeat.
struct Reference {
    ticks: u64,
    traces: Vec<(PathBuf, Trace)>,
    leaking: Trace,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let scenarios = scenarios(workspace, options)?;
    println!("== Release");
    let release = Platform::Release.build(workspace)?;
    let reference = Reference::record(&release, scenarios, options.ticks)?;
    let mut probes = vec![(Platform::Release, release)];
    let platforms = if options.only.is_empty() {
        Platform::value_variants()
    } else {
        &options.only
    };
    let mut failed = Vec::new();
    for platform in platforms {
        println!("== {platform:?}");
        match platform
            .build(workspace)
            .and_then(|probe| reference.check(&probe).map(|()| probe))
        {
            Ok(probe) => probes.push((*platform, probe)),
            Err(error) => {
                eprintln!("{platform:?} failed: {error:#}");
                failed.push(platform);
            }
        }
    }
    ensure!(
        failed.is_empty(),
        "these platforms were not shown to agree: {failed:?}"
    );
    println!("== Files");
    reference.exchange_files(&probes)?;
    println!("Every checkpoint agrees on Release and {platforms:?}.");
    Ok(())
}

fn scenarios(workspace: &Workspace, options: &Options) -> Result<Vec<PathBuf>> {
    if !options.scenarios.is_empty() {
        return options
            .scenarios
            .iter()
            .map(|path| Ok(std::path::absolute(path)?))
            .collect();
    }
    // Folders below hold the scenarios' rules and other parts.
    let is_scenario =
        |file: &PathBuf| file.iter().count() == 1 && file.extension() == Some("toml".as_ref());
    let golden = files_under(&workspace.path(GOLDEN))?
        .into_iter()
        .filter(is_scenario);
    Ok(golden
        .map(|file| PathBuf::from(GOLDEN).join(file))
        .chain([PRISON.into(), ZOO.into()])
        .collect())
}

impl Reference {
    fn record(probe: &Probe, scenarios: Vec<PathBuf>, ticks: u64) -> Result<Self> {
        let leaking = probe.run_leaking(&scenarios[0], LEAK_TICKS)?;
        let mut traces = Vec::new();
        for scenario in scenarios {
            let trace = probe.run(&scenario, ticks)?;
            println!(
                "{}: {}",
                scenario.display(),
                trace.checkpoints[trace.checkpoints.len() - 1]
            );
            traces.push((scenario, trace));
        }
        Ok(Self {
            ticks,
            traces,
            leaking,
        })
    }

    /// Each platform records the first half of a run, which every one verifies and then finishes.
    fn exchange_files(&self, probes: &[(Platform, Probe)]) -> Result<()> {
        let (scenario, expected) = &self.traces[0];
        let folder = tempfile::tempdir()?;
        let (file, half) = (folder.path().join("half.simreplay"), self.ticks / 2);
        for (writer, probe) in probes {
            fs_err::write(&file, probe.record(scenario, half)?)?;
            for (reader, probe) in probes {
                let finished = probe
                    .run(&file, self.ticks - half)
                    .and_then(|trace| trace.compare(expected));
                finished
                    .with_context(|| format!("the replay from {writer:?} fails on {reader:?}"))?;
            }
            println!("A replay from {writer:?} verifies and carries on everywhere");
        }
        Ok(())
    }

    fn check(&self, probe: &Probe) -> Result<()> {
        let leaking = probe.run_leaking(&self.traces[0].0, LEAK_TICKS)?;
        ensure!(
            leaking.compare(&self.leaking).is_err(),
            "a deliberate difference went unnoticed"
        );
        let mut agreed = 0;
        for (scenario, expected) in &self.traces {
            let trace = probe.run(scenario, self.ticks)?;
            trace
                .compare(expected)
                .with_context(|| format!("{} differs", scenario.display()))?;
            agreed += trace.checkpoints.len();
        }
        println!(
            "{}: {agreed} checkpoints agree, and a deliberate leak was noticed",
            leaking.platform
        );
        Ok(())
    }
}
