//! The guarded crates of a workspace, and their source.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{DependencyKind, Message, Metadata, MetadataCommand, Package};
use simworld_guard::{Ban, Exception, Violation};

/// A line of source.
#[derive(Clone)]
pub struct Place {
    pub file: PathBuf,
    pub line: usize,
}

pub struct Workspace {
    pub metadata: Metadata,
    /// The names of the members that run the guard.
    pub guarded: Vec<String>,
    files: HashSet<PathBuf>,
    exceptions: Vec<Exception>,
}

impl Workspace {
    pub fn find() -> Result<Self> {
        let metadata = MetadataCommand::new().no_deps().exec()?;
        let (mut guarded, mut files, mut exceptions) = (Vec::new(), HashSet::new(), Vec::new());
        for package in metadata
            .packages
            .iter()
            .filter(|package| is_guarded(package))
        {
            let folder = package.manifest_path.with_file_name("");
            let report = simworld_guard::inspect(folder.as_std_path());
            guarded.push(package.name.to_string());
            files.extend(report.files);
            exceptions.extend(report.exceptions);
        }
        ensure!(
            !guarded.is_empty(),
            "no crate in {} has simworld-guard as a build dependency",
            metadata.workspace_root
        );
        Ok(Self {
            metadata,
            guarded,
            files,
            exceptions,
        })
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    pub fn is_guarded(&self, place: &Place) -> bool {
        self.files.contains(&place.file)
    }

    /// The violation at the first guarded place, unless an exception covers one of them.
    /// `places` go from where the code is written to where it was expanded or inlined.
    pub fn blame(&self, places: &[Place], found: String, ban: &'static Ban) -> Option<Violation> {
        let is_lifted = |place: &Place| {
            self.exceptions.iter().any(|exception| {
                exception.ban == ban
                    && exception.file == place.file
                    && exception.lines.contains(&place.line)
            })
        };
        let place = places
            .iter()
            .find(|place| self.is_guarded(place))
            .or(places.first())?;
        let file = place
            .file
            .strip_prefix(self.root())
            .unwrap_or(&place.file)
            .to_owned();
        (!places.iter().any(is_lifted)).then_some(Violation {
            file,
            line: place.line,
            found,
            ban,
        })
    }

    /// A cargo command on optimised libraries, for [`messages`] to run.
    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(self.root());
        cargo.args([
            subcommand,
            "--release",
            "--lib",
            "--quiet",
            "--message-format=json",
        ]);
        cargo
    }
}

fn is_guarded(package: &Package) -> bool {
    let mut dependencies = package.dependencies.iter();
    dependencies.any(|it| it.name == "simworld-guard" && it.kind == DependencyKind::Build)
}

/// Runs cargo, shows its errors, and returns all that it said.
pub fn messages(cargo: &mut Command) -> Result<Vec<Message>> {
    let output = cargo
        .stderr(Stdio::inherit())
        .output()
        .context("could not start cargo")?;
    let messages = Message::parse_stream(&output.stdout[..]).collect::<Result<Vec<_>, _>>()?;
    for message in &messages {
        if let Message::CompilerMessage(said) = message
            && said.message.level == DiagnosticLevel::Error
        {
            eprintln!("{said}");
        }
    }
    ensure!(output.status.success(), "the build failed");
    Ok(messages)
}
