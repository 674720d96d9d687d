//! Runs the manual's examples: its TOML, its GDScript and its runner commands.
//!
//! Each page has a folder of its own. A block that opens with `file=NAME` is added to that file
//! there. Any other TOML is laid over the prison, as rules or as a scenario. Any other GDScript is a
//! whole script, or else statements that may use `world` and `id`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use fs_err as fs;

use super::{build_runner, last_line, log_of};
use crate::engine::Engine;
use crate::engine_log;
use crate::library::ADDON;
use crate::project::{PROJECT, Project, copy_addon};
use crate::tasks::test::Session;
use crate::workspace::{Workspace, copy_sources, sources_under};

/// Their examples are about Rust crates and the tests themselves.
const OTHER_PAGES: [&str; 3] = ["building.md", "determinism.md", "extending.md"];
const RUNNERS: [&str; 2] = ["simworld ", "cargo run --release -p simworld-cli -- "];
const TUTORIAL_SCENE: &str = "scripts/fixtures/tutorial";
const PRISON_RULES: &str = "rust/host/rules/prison.toml";

struct Block<'a> {
    line: usize,
    language: &'a str,
    file: Option<&'a str>,
    text: &'a str,
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let (mut blocks, mut line) = (Vec::new(), 1);
    for (index, part) in page.split("\n```").enumerate() {
        if let Some((head, text)) = part.split_once('\n').filter(|_| index % 2 == 1) {
            let (language, file) = head.split_once(" file=").unzip();
            let language = language.unwrap_or(head);
            blocks.push(Block {
                line,
                language,
                file,
                text,
            });
        }
        line += part.matches('\n').count() + 1;
    }
    blocks
}

struct Examples<'a> {
    workspace: &'a Workspace,
    runner: PathBuf,
    /// Where the scripts that the engine is to run are gathered.
    scripts: PathBuf,
}

pub fn run(session: &Session) -> Result<()> {
    let (workspace, place) = (session.workspace, tempfile::tempdir()?);
    let examples = Examples {
        workspace,
        runner: build_runner(workspace)?,
        scripts: place.path().join("scripts"),
    };
    fs::create_dir(&examples.scripts)?;
    let mut pages = vec![workspace.path("README.md")];
    for file in sources_under(&workspace.path("docs"))? {
        if file.extension() == Some("md".as_ref())
            && !OTHER_PAGES.iter().any(|page| file.ends_with(page))
        {
            pages.push(workspace.path("docs").join(file));
        }
    }
    let mut count = 0;
    for page in pages {
        let name = page.file_stem().unwrap_or_default().to_string_lossy();
        let folder = place.path().join(&*name);
        fs::create_dir(&folder)?;
        for block in blocks(&fs::read_to_string(&page)?) {
            let ran = examples.run(&block, &name, &folder);
            count += ran.with_context(|| format!("{}:{}", page.display(), block.line))?;
        }
    }

    let mut engine = session.project()?.headless();
    engine.args(["--script", "res://harness/run_examples.gd"]);
    engine.env("SIMWORLD_TEST_FOLDER", &examples.scripts);
    engine.env("XDG_DATA_HOME", place.path());
    engine_log::run_quietly(&mut engine)?;
    follow_tutorial(workspace, &place.path().join("tutorial"))?;
    println!("{count} examples ran");
    Ok(())
}

impl Examples<'_> {
    /// Returns how many examples the block held.
    fn run(&self, block: &Block<'_>, page: &str, folder: &Path) -> Result<usize> {
        let text = format!("{}\n", block.text);
        if let Some(file) = block.file.map(|file| folder.join(file)) {
            fs::write(&file, fs::read_to_string(&file).unwrap_or_default() + &text)?;
        }
        match (block.language, block.file) {
            ("toml", Some(file)) => self.load(folder, &format!("'{file}'"), file)?,
            ("toml", None) => {
                fs::write(folder.join("example.toml"), text)?;
                fs::copy(self.workspace.path(PRISON_RULES), folder.join("usual.toml"))?;
                self.load(folder, "'usual.toml', 'example.toml'", "example.toml")?;
            }
            ("gdscript", None) => {
                let file = self.scripts.join(format!("{page}_{}.gd", block.line));
                fs::write(file, whole_script(&text))?;
            }
            ("gdscript", Some(_)) => {}
            ("sh", _) => return self.run_commands(&text, folder),
            _ => return Ok(0),
        }
        Ok(1)
    }

    /// It must run as these rules or as this scenario, and have no command rejected.
    fn load(&self, folder: &Path, rules: &str, scenario: &str) -> Result<()> {
        let mut logs = String::new();
        fs::write(folder.join("size.toml"), "size = [64, 2, 64]")?;
        for trial in [
            format!("include = ['size.toml']\nrules.include = [{rules}]"),
            format!("include = ['size.toml', '{scenario}']"),
        ] {
            fs::write(folder.join("trial.toml"), trial)?;
            let mut run = Command::new(&self.runner);
            let (status, log) = log_of(run.current_dir(folder).args(["run", "trial.toml"]))?;
            if status.success() && !log.contains("rejected") {
                return Ok(());
            }
            logs += &log;
        }
        bail!("it runs neither as rules nor as a scenario:\n{logs}")
    }

    fn run_commands(&self, text: &str, folder: &Path) -> Result<usize> {
        let mut count = 0;
        for line in text.lines() {
            let Some(rest) = RUNNERS.iter().find_map(|start| line.strip_prefix(start)) else {
                continue;
            };
            let words = rest
                .split_whitespace()
                .take_while(|word| !["#", ">"].contains(word));
            let arguments = words.map(|word| match word.starts_with(PROJECT) {
                true => self.workspace.path(word),
                false => word.into(),
            });
            last_line(
                Command::new(&self.runner)
                    .current_dir(folder)
                    .args(arguments),
            )?;
            count += 1;
        }
        Ok(count)
    }
}

fn whole_script(text: &str) -> String {
    const HEAD: &str = "extends Node\nvar id: int = 1\n@onready var world: SimWorld = $SimWorld\n";
    if text.lines().any(|line| line.starts_with("extends ")) {
        return text.into();
    }
    let body: String = text.lines().map(|line| format!("\t{line}\n")).collect();
    format!("{HEAD}func _ready() -> void:\n{body}")
}

/// The tutorial's files are in `folder`. With the scene that it describes, they must be its game.
fn follow_tutorial(workspace: &Workspace, folder: &Path) -> Result<()> {
    copy_sources(&workspace.path(TUTORIAL_SCENE), folder)?;
    copy_addon(&workspace.path(ADDON), folder)?;
    let project = Project::import(Engine::find()?, folder.into())?;
    let log = engine_log::run_quietly(project.headless().args(["--script", "play.gd"]))?;
    ensure!(
        log.contains("You won") && log.contains("2 ovens"),
        "the tutorial's game said:\n{log}"
    );

    // An editor that a script ends reports leaks of its own, so only the script's words count.
    let (_, log) = log_of(project.headless().args(["--editor", "--script", "edit.gd"]))?;
    let has_passed = log.contains("all that it should") && !log.contains("edit.gd:");
    ensure!(has_passed, "in the editor:\n{log}");
    Ok(())
}
