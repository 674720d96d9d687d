//! The platforms that must agree, and how to start the probe on each.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{Trace, locale};
use crate::process::Run;
use crate::toolchain::{AARCH64, WASM32, cargo_for};
use crate::workspace::{Workspace, build_with};

const PROBE: &str = "simworld-probe";
const AARCH64_LINKER: &str = "aarch64-linux-gnu-gcc";

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Platform {
    /// This machine, optimised. The others are compared with it.
    #[value(skip)]
    Release,
    /// This machine, unoptimised
    Debug,
    /// This machine, in a locale with a decimal comma
    Comma,
    /// 64-bit Arm, under qemu
    Aarch64,
    /// 32-bit WebAssembly, under Node
    Wasm32,
}

/// The probe, built for one platform.
pub struct Probe {
    platform: Platform,
    /// The program and its first arguments.
    words: Vec<OsString>,
    variables: Vec<(&'static str, OsString)>,
    folder: PathBuf,
}

impl Platform {
    /// Builds the probe, or says what this machine lacks.
    pub fn build(self, workspace: &Workspace) -> Result<Probe> {
        let mut words: Vec<OsString> = Vec::new();
        let mut variables = vec![("LC_ALL", "C".into())];
        let mut cargo = match self {
            Self::Release | Self::Debug => workspace.cargo("build"),
            Self::Comma => {
                variables = locale::variables()?;
                workspace.cargo("build")
            }
            Self::Aarch64 => {
                require("qemu-aarch64", "qemu-user")?;
                require(
                    AARCH64_LINKER,
                    "gcc-aarch64-linux-gnu and libc6-dev-arm64-cross",
                )?;
                words.extend(["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"].map(Into::into));
                let mut cargo = cargo_for(workspace, AARCH64)?;
                cargo.env(
                    "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER",
                    AARCH64_LINKER,
                );
                cargo.args(["build", "--target", AARCH64]);
                cargo
            }
            Self::Wasm32 => {
                require("node", "nodejs")?;
                words.extend(["node".into(), workspace.path("rust/probe/run.mjs").into()]);
                let mut cargo = cargo_for(workspace, WASM32)?;
                cargo.args(["build", "--target", WASM32]);
                cargo
            }
        };
        cargo.args(["--quiet", "--package", PROBE]);
        cargo.args((self != Self::Debug).then_some("--release"));
        let program = build_with(cargo, PROBE)?.executable;
        words.push(program.context("cargo built no program")?.into());
        Ok(Probe {
            platform: self,
            words,
            variables,
            folder: workspace.path(""),
        })
    }

    /// What the probe must say of itself, so that no platform is claimed that was not run.
    fn account(self) -> String {
        let architecture = match self {
            Self::Aarch64 => "aarch64",
            Self::Wasm32 => "wasm32",
            _ => std::env::consts::ARCH,
        };
        let profile = if self == Self::Debug {
            "debug"
        } else {
            "release"
        };
        let half = if self == Self::Comma { "0,5" } else { "0.5" };
        format!("{architecture} {profile} {half}")
    }
}

impl Probe {
    pub fn run(&self, scenario: &Path, ticks: u64) -> Result<Trace> {
        self.start(scenario, ticks, None)
    }

    /// A run that is meant to differ, because the platform leaks into the world's seed.
    pub fn run_leaking(&self, scenario: &Path, ticks: u64) -> Result<Trace> {
        self.start(scenario, ticks, Some("leak"))
    }

    /// The bytes of a replay of the run. [`run`](Self::run) takes such a file too, and verifies it.
    pub fn record(&self, scenario: &Path, ticks: u64) -> Result<Vec<u8>> {
        let output = self.command(scenario, ticks, Some("record")).read()?;
        Ok(hex::decode(output.lines().nth(1).unwrap_or_default())?)
    }

    fn command(&self, scenario: &Path, ticks: u64, mode: Option<&str>) -> Command {
        let mut probe = Command::new(&self.words[0]);
        probe
            .current_dir(&self.folder)
            .envs(self.variables.iter().cloned());
        probe
            .args(&self.words[1..])
            .arg(scenario)
            .arg(ticks.to_string())
            .args(mode);
        probe
    }

    fn start(&self, scenario: &Path, ticks: u64, mode: Option<&str>) -> Result<Trace> {
        let trace = Trace::parse(&self.command(scenario, ticks, mode).read()?)?;
        let expected = self.platform.account();
        ensure!(
            trace.platform == expected,
            "the probe ran as `{}`, not as `{expected}`",
            trace.platform
        );
        Ok(trace)
    }
}

fn require(program: &str, debian_packages: &str) -> Result<()> {
    let version = Command::new(program).arg("--version").read();
    version
        .map(drop)
        .with_context(|| format!("{program} is missing (on Debian, install {debian_packages})"))
}
