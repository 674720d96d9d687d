//! `simworld why`

use std::num::NonZeroU32;

use simworld_host::core::Tick;
use simworld_host::{Factory, Value, queries, table};

use crate::Verdict;
use crate::input::{DEFAULT_TICKS, Input, tick_parser};
use crate::output::{Output, progress_bar};

/// Explain what a character is doing, what else they weighed, and what is behind it
#[derive(clap::Args)]
pub struct Why {
    /// A save, a replay, or a scenario to run until the tick
    file: String,
    /// The character's id
    #[arg(long, value_name = "ID")]
    character: i64,
    /// The tick to ask about [default: the file's last, or 1200 of a scenario]
    #[arg(long, value_parser = tick_parser())]
    tick: Option<Tick>,
    /// Also list what they did in this many ticks before
    #[arg(long, value_name = "TICKS")]
    history: Option<NonZeroU32>,
}

impl Why {
    pub fn execute(self, factory: Factory, output: Output) -> Verdict {
        let input = Input::read(&self.file)?;
        let world = match input.world_file()? {
            Some(file) if file.summary().fault.is_none() => factory.load(&file)?,
            Some(file) => {
                let mut replay = factory.replay(&file)?;
                replay.seek(file.summary().tick)?;
                replay
            }
            None => {
                let mut world = input.start(factory, None)?.simulation;
                let ticks = self.tick.unwrap_or(DEFAULT_TICKS);
                progress_bar(ticks.into(), "ticks")
                    .wrap_iter(0..ticks)
                    .try_for_each(|_| world.step())?;
                world
            }
        };
        let mut answer = world.explain(self.character, self.tick)?;
        let text = |value: &Value| {
            value
                .field("text")
                .and_then(|text| text.clone().read().ok())
        };
        let mut lines: Vec<String> = text(&answer).into_iter().collect();
        if let Some(ticks) = self.history {
            let last = answer
                .field("tick")
                .and_then(|tick| tick.clone().read().ok())
                .unwrap_or(world.tick());
            let history = queries::character_history(
                &*world,
                self.character,
                last.saturating_sub(ticks.get())..=last,
            )?;
            lines.push("\nHistory:".into());
            lines.extend(history.iter().map(|entry| format!("  {entry}")));
            answer = answer.with(table! { "history": history });
        }
        output.print(lines.join("\n"), &table! { "ok": true }.with(answer))?;
        Ok(true)
    }
}
