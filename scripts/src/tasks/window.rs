//! The step of `cargo xtask test` that plays the game in a real window.

use std::process::Command;

use anyhow::{Result, ensure};

use super::end_to_end::build_runner;
use super::test::{Session, run_test_scripts};
use crate::process::Run;
use crate::workspace::{empty_folder, files_under};

/// Runs `tests/in_window`, and has the runner verify the replays that it leaves. On Linux the window
/// is on a virtual screen, where the real mouse cannot get in the way.
pub fn play(session: &Session) -> Result<()> {
    let (workspace, project) = (session.workspace, session.project()?);
    let folder = workspace.scratch("window");
    empty_folder(&folder)?;
    let mut engine = project.engine.command(&project.folder);
    if cfg!(target_os = "linux") {
        let mut screen = Command::new("xvfb-run");
        screen.args(["--auto-servernum", "--server-args=-screen 0 1280x720x24"]);
        screen.arg(engine.get_program()).args(engine.get_args());
        screen.args(["--display-driver", "x11"]);
        engine = screen;
    }
    engine.args(["--no-header", "--audio-driver", "Dummy"]);
    engine.env("SIMWORLD_TEST_OUTPUT", &folder);
    run_test_scripts(engine, "res://tests/in_window", session.filter)?;

    let runner = build_runner(workspace)?;
    let mut replays = files_under(&folder)?;
    replays.retain(|file| file.extension().is_some_and(|end| end == "simreplay"));
    ensure!(
        !replays.is_empty() || !session.filter.is_empty(),
        "the game left no replay"
    );
    replays.iter().try_for_each(|replay| {
        Command::new(&runner)
            .arg("verify")
            .arg(folder.join(replay))
            .run()
    })
}
