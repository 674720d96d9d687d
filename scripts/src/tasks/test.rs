//! `cargo xtask test`

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};
use clap::builder::PossibleValuesParser;

use super::end_to_end::{addon, docs, own_crate, prison, schemas};
use super::new::EXAMPLE;
use crate::library::ADDON;
use crate::process::Run;
use crate::project::{PROJECT, Project};
use crate::workspace::{WITHOUT_GODOT, Workspace, sources_under};
use crate::{engine_log, python};

type Step = fn(&Session) -> Result<()>;

/// Every step, in the order that they run.
const STEPS: &[(&str, Step)] = &[
    ("rustfmt", rustfmt),
    ("clippy", clippy),
    ("rust", rust_tests),
    ("audit", audit),
    ("gdlint", lint_scripts),
    ("gdcheck", check_scripts),
    ("godot", godot_tests),
    ("window", super::window::play),
    ("schemas", schemas::run),
    ("docs", docs::run),
    ("extension", prison::extension),
    ("export", prison::export),
    ("editor-export", prison::editor_export),
    ("addon", addon::run),
    ("own-crate", own_crate::run),
];

#[derive(clap::Args)]
pub struct Options {
    /// Run only this step
    #[arg(value_parser = PossibleValuesParser::new(STEPS.iter().map(|(name, _)| name)))]
    step: Option<String>,
    /// Run only the step's tests whose names have this text
    #[arg(default_value = "", hide_default_value = true)]
    filter: String,
    /// The zip for the step `addon` to install, in place of one made for this machine
    #[arg(long, value_name = "ZIP")]
    package: Option<PathBuf>,
}

/// What the steps share.
pub struct Session<'a> {
    pub workspace: &'a Workspace,
    pub filter: &'a str,
    pub package: Option<&'a Path>,
    project: OnceCell<Project>,
}

impl Session<'_> {
    /// The Godot project, which is built and imported when first asked for.
    pub fn project(&self) -> Result<&Project> {
        if let Some(project) = self.project.get() {
            return Ok(project);
        }
        let project = Project::open(self.workspace)?;
        Ok(self.project.get_or_init(|| project))
    }
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let session = Session {
        workspace,
        filter: &options.filter,
        package: options.package.as_deref(),
        project: OnceCell::new(),
    };
    let mut failed = Vec::new();
    for (name, step) in STEPS {
        if options.step.as_ref().is_none_or(|only| only == name) {
            println!("== {name}");
            if let Err(error) = step(&session) {
                eprintln!("{name} failed: {error:#}");
                failed.push(*name);
            }
        }
    }
    if !failed.is_empty() {
        bail!("these steps failed: {}", failed.join(", "));
    }
    println!("All passed.");
    Ok(())
}

fn rustfmt(session: &Session) -> Result<()> {
    let format = || session.workspace.cargo("fmt --all --check");
    format().run()?;
    format().current_dir(session.workspace.path(EXAMPLE)).run()
}

fn clippy(session: &Session) -> Result<()> {
    let arguments = "clippy --workspace --all-targets -- --deny warnings";
    session.workspace.cargo(arguments).run()
}

fn rust_tests(session: &Session) -> Result<()> {
    let arguments = format!("test {WITHOUT_GODOT} --no-fail-fast --quiet --");
    session
        .workspace
        .cargo(&arguments)
        .arg(session.filter)
        .run()
}

/// The determinism checks that need the compiler.
fn audit(session: &Session) -> Result<()> {
    let arguments = "run --quiet --package simworld-audit -- --used-by simworld-host";
    session.workspace.cargo(arguments).run()
}

fn lint_scripts(session: &Session) -> Result<()> {
    let mut gdlint = Command::new(python::gdlint()?);
    gdlint.current_dir(session.workspace.path(""));
    for folder in [ADDON, PROJECT, EXAMPLE, "scripts/fixtures"] {
        let folder = session.workspace.path(folder);
        for file in sources_under(&folder)? {
            if file.extension().is_some_and(|end| end == "gd") && !file.starts_with(ADDON) {
                gdlint.arg(folder.join(file));
            }
        }
    }
    gdlint.run()
}

/// Godot's own check, under the project's settings, which make an untyped declaration an error.
fn check_scripts(session: &Session) -> Result<()> {
    let mut engine = session.project()?.headless();
    // Godot logs a script's warnings only while it is debugging.
    engine.args(["--debug", "--ignore-error-breaks"]);
    engine.args(["--script", "res://harness/check_scripts.gd"]);
    engine_log::run(&mut engine, |line| println!("{line}"))?;
    Ok(())
}

fn godot_tests(session: &Session) -> Result<()> {
    run_test_scripts(session.project()?.headless(), "res://tests", session.filter)
}

/// Runs the tests in one folder of the project that `engine` is pointed at.
pub fn run_test_scripts(mut engine: Command, folder: &str, filter: &str) -> Result<()> {
    engine.args(["--script", "res://harness/run_tests.gd"]);
    engine.env("SIMWORLD_TEST_FOLDER", folder);
    engine.env("SIMWORLD_TEST_FILTER", filter);
    let tests = engine_log::run(&mut engine, |line| println!("{line}"))?;
    ensure!(tests > 0, "no test has \"{filter}\" in its name");
    println!("{tests} tests passed");
    Ok(())
}
