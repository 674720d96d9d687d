//! `simworld inspect`

use std::fmt::Write;

use simworld_host::{Factory, Value, WorldFile, read_from_disk, table};

use crate::Verdict;
use crate::output::Output;

/// Show a file's versions, its summary, and its commands
#[derive(clap::Args)]
pub struct Inspect {
    /// A save or a replay
    file: String,
    /// Start the journal at this command; the first is 1
    #[arg(long, value_name = "NUMBER", default_value_t = 1)]
    from: usize,
    /// Show at most this many commands of the journal [default: all]
    #[arg(long, value_name = "COUNT")]
    limit: Option<usize>,
}

impl Inspect {
    pub fn execute(self, factory: Factory, output: Output) -> Verdict {
        let file = WorldFile::open(&self.file, &read_from_disk)?;
        let summary = Value::of(&file.summary());
        let mut text = String::new();
        for (key, value) in summary.as_table() {
            match value {
                Value::Nil => {}
                Value::Text(none) if none.is_empty() => {}
                Value::Text(plain) => _ = writeln!(text, "{key:<20}{}", plain.escape_debug()),
                other => _ = writeln!(text, "{key:<20}{other}"),
            }
        }
        // The summary is worth having even of a file that this build cannot run.
        let world = factory
            .replay(&file)
            .inspect_err(|_| _ = (!output.json).then(|| output.print(&text, &summary)))?;
        let indices = (self.from.saturating_sub(1)..world.journal_length())
            .take(self.limit.unwrap_or(usize::MAX));
        let journal = indices.filter_map(|index| world.journal_entry(index));
        let pending = world.pending_commands();
        if output.json {
            let commands = [("journal", journal.collect()), ("pending", pending)];
            let commands = Value::Table(
                commands
                    .map(|(key, list)| (key.into(), Value::List(list)))
                    .into(),
            );
            output.print("", &table! { "ok": true }.with(summary).with(commands))?;
        } else {
            _ = write!(text, "\n{:>9} {:>9}", "command", "tick");
            journal
                .chain(pending)
                .for_each(|entry| write_entry(&mut text, entry));
            output.print(text, &Value::Nil)?;
        }
        Ok(true)
    }
}

fn write_entry(text: &mut String, mut entry: Value) {
    let number = entry
        .take("sequence")
        .map_or("waiting".into(), |number| number.to_string());
    let tick = entry.take("tick").unwrap_or_default().to_string();
    let mut command = entry.take("command").unwrap_or_default();
    let name: String = command
        .take("type")
        .and_then(|name| name.read().ok())
        .unwrap_or_default();
    _ = write!(text, "\n{number:>9} {tick:>9}  {name} {command}");
    match (entry.field("ok"), entry.field("message")) {
        (_, Some(why)) => _ = write!(text, "  rejected: {why}"),
        (Some(Value::Bool(false)), None) => text.push_str("  faulted"),
        _ => {}
    }
}
