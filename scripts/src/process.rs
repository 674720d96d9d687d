//! Running other programs, with errors that name them.

use std::io::{BufRead, BufReader};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

/// A program that prints nothing for this long is taken to hang.
const SILENCE_LIMIT: Duration = Duration::from_secs(300);

/// Ways to run a [`Command`].
pub trait Run {
    /// Runs it on this terminal, and fails if it does.
    fn run(&mut self) -> Result<()>;

    /// Returns its standard output, and fails if it does.
    fn read(&mut self) -> Result<String>;

    /// Hands over each line of both of its outputs as it comes, and stops it if it hangs.
    fn watch(&mut self, on_line: impl FnMut(&str)) -> Result<ExitStatus>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.status().with_context(|| cannot_start(self))?;
        ensure!(status.success(), "{} failed ({status})", describe(self));
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let output = self.output().with_context(|| cannot_start(self))?;
        ensure!(
            output.status.success(),
            "{} failed ({})\n{}",
            describe(self),
            output.status,
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(String::from_utf8(output.stdout)?)
    }

    fn watch(&mut self, mut on_line: impl FnMut(&str)) -> Result<ExitStatus> {
        let (reader, writer) = std::io::pipe()?;
        self.stdout(writer.try_clone()?).stderr(writer);
        let mut child = self.spawn().with_context(|| cannot_start(self))?;
        // The pipe ends only once our own copies of its writing end are closed.
        self.stdout(Stdio::null()).stderr(Stdio::null());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            let mut lines = BufReader::new(reader).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(line))
        });
        loop {
            match lines.recv_timeout(SILENCE_LIMIT) {
                Ok(line) => on_line(String::from_utf8_lossy(&line).trim_end()),
                Err(RecvTimeoutError::Disconnected) => return Ok(child.wait()?),
                Err(RecvTimeoutError::Timeout) => {
                    child.kill()?;
                    child.wait()?;
                    bail!("{} hung for {SILENCE_LIMIT:?}", describe(self));
                }
            }
        }
    }
}

fn cannot_start(command: &Command) -> String {
    format!("could not start {}", command.get_program().display())
}

fn describe(command: &Command) -> String {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let words: Vec<_> = words.map(|word| word.to_string_lossy()).collect();
    format!("`{}`", words.join(" "))
}
