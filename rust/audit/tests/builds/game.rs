//! A user's workspace with one guarded crate. All of them share a target folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const OURS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
pub const CHECKED: &str = "[profile.release]\noverflow-checks = true\n";

pub struct Game {
    name: &'static str,
    folder: PathBuf,
}

pub struct Outcome {
    pub passed: bool,
    pub text: String,
}

impl Outcome {
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.passed, "{}", self.text);
    }

    /// Asserts a failure with one line that has all of `parts`.
    #[track_caller]
    pub fn assert_failed_with(&self, parts: &[&str]) {
        let has_all = |line: &str| parts.iter().all(|part| line.contains(part));
        assert!(
            !self.passed && self.text.lines().any(has_all),
            "no {parts:?} in\n{}",
            self.text
        );
    }
}

impl Game {
    /// Each test needs a name of its own, since cargo tells workspaces apart by package names.
    pub fn new(name: &'static str) -> Self {
        // The space and the accent are there because users' paths have them.
        let folder = scratch().join(format!("jeu é/{name}"));
        let _ = fs::remove_dir_all(&folder);
        let game = Self { name, folder };
        game.write(
            "Cargo.lock",
            &fs::read_to_string(Path::new(OURS).join("Cargo.lock")).unwrap(),
        );
        game.write("build.rs", "fn main() { simworld_guard::check(); }");
        game.manifest(CHECKED);
        game.library("");
        game
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Writes the library. `code` starts on line 2.
    pub fn library(&self, code: &str) {
        self.write(
            "src/lib.rs",
            &format!("#![no_std] #![forbid(unsafe_code)] extern crate alloc;\n{code}"),
        );
    }

    /// Writes the manifest, which starts with `tables`.
    pub fn manifest(&self, tables: &str) {
        // The guard keeps one profile whatever the test sets, so that it is built only once.
        let manifest = format!(
            "{tables}\n{}\n[workspace]\n\
             [build-dependencies]\nsimworld-guard.path = '{OURS}/rust/guard'\n\
             [profile.release.package.'*']\noverflow-checks = false\n",
            package(self.name)
        );
        self.write("Cargo.toml", &manifest);
    }

    /// Adds an unguarded crate in the folder of its name.
    pub fn add_crate(&self, name: &str, tables: &str, code: &str) {
        self.write(
            &format!("{name}/Cargo.toml"),
            &format!("{}{tables}", package(name)),
        );
        self.write(&format!("{name}/src/lib.rs"), code);
    }

    pub fn add_member(&self, name: &str) {
        let manifest = fs::read_to_string(self.folder.join("Cargo.toml")).unwrap();
        self.write(
            "Cargo.toml",
            &manifest.replace("[workspace]", &format!("[workspace]\nmembers = ['{name}']")),
        );
    }

    pub fn build(&self, arguments: &[&str]) -> Outcome {
        self.run(
            Command::new(env!("CARGO"))
                .args(["build", "--release"])
                .args(arguments),
        )
    }

    pub fn audit(&self, arguments: &[&str]) -> Outcome {
        self.run(Command::new(env!("CARGO_BIN_EXE_simworld-audit")).args(arguments))
    }

    fn run(&self, command: &mut Command) -> Outcome {
        let output = command
            .current_dir(&self.folder)
            .env("CARGO_TARGET_DIR", scratch().join("target"))
            .env("CARGO_NET_OFFLINE", "true")
            .env("CARGO_TERM_COLOR", "never")
            .env("CARGO_TERM_QUIET", "false")
            .output()
            .unwrap();
        let text = String::from_utf8_lossy(&output.stderr).replace('\\', "/");
        Outcome {
            passed: output.status.success(),
            text,
        }
    }
}

fn package(name: &str) -> String {
    format!("[package]\nname = '{name}'\nedition = '2024'\n")
}

fn scratch() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("guarded")
}
