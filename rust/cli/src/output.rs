//! Results go to standard output, as text or as JSON. Progress goes to a terminal's standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use simworld_host::{Error, Value};

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints one form of a result.
    pub fn print(self, text: impl Display, json: &Value) -> Result<(), Error> {
        let mut out = BufWriter::new(io::stdout().lock());
        let written = if self.json {
            serde_json::to_writer(&mut out, json).map_err(io::Error::from)
        } else {
            write!(out, "{text}")
        };
        match written
            .and_then(|()| writeln!(out))
            .and_then(|()| out.flush())
        {
            // A reader such as `head` has all that it wants.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::Unwritable {
                path: "the output".into(),
                cause: error.to_string(),
            }),
            _ => Ok(()),
        }
    }
}

/// A bar that clears itself when it is dropped.
pub fn progress_bar(length: u64, unit: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
    ProgressBar::new(length)
        .with_style(style.expect("the template is well formed"))
        .with_message(unit)
        .with_finish(ProgressFinish::AndClear)
}

/// Shows the ticks of a file as they are run again.
pub fn tick_progress() -> impl FnMut(u64, u64) {
    let bar = progress_bar(0, "ticks");
    move |done, all| {
        if bar.length() != Some(all) {
            bar.set_length(all);
        }
        bar.set_position(done);
    }
}
