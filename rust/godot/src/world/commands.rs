//! Changing the world, and asking what a change would do.

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use simworld_host::{Error, Reason, Value, table};

use super::{NOT_STARTED, SimWorld};
use crate::command::DictionaryFields;
use crate::convert::to_dictionary;

#[godot_api(secondary)]
impl SimWorld {
    /// Queues a command for the next step, and returns its ticket, which comes back in
    /// [signal command_applied] or [signal command_rejected].
    ///
    /// Returns 0 if the command is malformed; [method get_last_error] then names the field.
    ///
    /// ```gdscript
    /// world.submit_command({"type": "move_character", "character": id, "to": Vector3i(20, 0, 20)})
    /// ```
    #[func]
    fn submit_command(&mut self, command: AnyDictionary) -> i64 {
        let Some(world) = self.simulation.as_deref_mut() else {
            self.fail(NOT_STARTED);
            return 0;
        };
        let ticket = world.submit(&DictionaryFields::new(&command, &self.keys));
        self.check(ticket)
            .map_or(0, |ticket| ticket.0.cast_signed())
    }

    /// Does nothing. The benchmark of [method submit_command] measures it as its baseline.
    #[func]
    fn _take_command(&mut self, _command: AnyDictionary) -> i64 {
        0
    }

    /// What would become of a command if it ran now: `ok`, `cost`, and if it is not ok a `code`, an
    /// English `message` and the message's `arguments`. It changes nothing.
    ///
    /// A call that fails has the code `malformed`, `not_started` or `fault`.
    #[func]
    fn preview_command(&self, command: AnyDictionary) -> VarDictionary {
        let fields = DictionaryFields::new(&command, &self.keys);
        let preview = match self.simulation().map(|world| world.preview(&fields)) {
            Some(Ok(preview)) => preview,
            Some(Err(error @ Error::Malformed(_))) => Err(self.failure("malformed", error)),
            Some(Err(error)) => Err(self.failure("fault", error)),
            None => Err(self.failure("not_started", NOT_STARTED)),
        };
        let verdict = table! { "ok": preview.is_ok(), "cost": preview.as_ref().unwrap_or(&0) };
        let reason = preview
            .err()
            .unwrap_or_else(|| plain_reason("", String::new()));
        to_dictionary(&verdict.with(Value::of(&reason)))
    }

    /// The commands that have run, oldest first: at most `count`, or all if it is negative, from the
    /// index `from` on. Each has `sequence`, `tick`, `command` as it could be submitted again, `ok`,
    /// and if it was rejected `code`, `message` and `arguments`.
    #[func]
    fn get_journal(
        &self,
        #[opt(default = 0)] from: i64,
        #[opt(default = -1)] count: i64,
    ) -> Array<VarDictionary> {
        let Some(world) = self.started() else {
            return Array::new();
        };
        let indices = usize::try_from(from).unwrap_or(0)..world.journal_length();
        let entries = indices.take(usize::try_from(count).unwrap_or(usize::MAX));
        let entries = entries.filter_map(|index| world.journal_entry(index));
        entries.map(|entry| to_dictionary(&entry)).collect()
    }

    /// How many commands have run, rejected ones too.
    #[func]
    fn get_journal_length(&self) -> i64 {
        self.started()
            .map_or(0, |world| world.journal_length() as i64)
    }
}

impl SimWorld {
    fn failure(&self, code: &str, error: impl ToString) -> Reason {
        let reason = plain_reason(code, error.to_string());
        self.fail(&reason.message);
        reason
    }
}

fn plain_reason(code: &str, message: String) -> Reason {
    Reason {
        code: code.into(),
        message,
        arguments: table! {},
    }
}
