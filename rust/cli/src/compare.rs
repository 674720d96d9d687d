//! `simworld verify` and `simworld diff`

use simworld_host::{Divergence, Factory, Value, WorldFile, read_from_disk, table};

use crate::Verdict;
use crate::output::{Output, tick_progress};

/// Run a replay again from its seed and journal alone, and compare every checkpoint
///
/// Its keyframes and its ending are compared too. The replay of a fault verifies if the same fault
/// happens again.
#[derive(clap::Args)]
pub struct Verify {
    /// A replay or a save
    file: String,
}

impl Verify {
    pub fn execute(self, factory: Factory, output: Output) -> Verdict {
        let file = WorldFile::open(&self.file, &read_from_disk)?;
        let found = factory.verify(&file, &mut tick_progress())?;
        let summary = file.summary();
        let text = match (&summary.hash, &summary.fault) {
            (Some(hash), _) => format!(
                "Every checkpoint agrees.\ntick {} hash {hash}",
                summary.tick
            ),
            (_, fault) => format!(
                "Every checkpoint agrees, and the fault happens again: {}",
                Value::of(fault)
            ),
        };
        let recorded =
            table! { "tick": summary.tick, "hash": summary.hash, "fault": summary.fault };
        report(found, &text, recorded, output)
    }
}

/// Show how two saves differ, or where two replays part
///
/// Two saves are compared field by field. Otherwise it finds the first command or checkpoint that
/// differs, and if both runs repeat here, the tick, the system, the entity and the field.
#[derive(clap::Args)]
pub struct Diff {
    /// A save or a replay, whose values are shown on the left
    a: String,
    /// Another
    b: String,
}

impl Diff {
    pub fn execute(self, factory: Factory, output: Output) -> Verdict {
        let [a, b] = [self.a, self.b].map(|path| WorldFile::open(&path, &read_from_disk));
        let found = factory.diff([&a?, &b?], &mut tick_progress())?;
        report(found, "They are the same.", table! {}, output)
    }
}

/// Prints a divergence, or `agreement` if there is none.
pub fn report(found: Option<Divergence>, agreement: &str, more: Value, output: Output) -> Verdict {
    let json = table! { "ok": found.is_none(), "divergence": found }.with(more);
    output.print(
        found
            .as_ref()
            .map_or(agreement.into(), Divergence::to_string),
        &json,
    )?;
    Ok(found.is_none())
}
