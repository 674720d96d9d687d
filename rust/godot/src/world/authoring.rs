//! Help while a game is being made: warnings on the node, and rules that follow their files.

use godot::classes::Os;
use godot::prelude::*;
use simworld_host::colony::{ReplaceRules, Rules, StockCommand};
use simworld_host::{Error, Notice, load_rules};

use super::SimWorld;
use crate::factory::factory;
use crate::origin::Origin;

/// Seconds between looks at the files.
const LOOK_SECONDS: f64 = 0.25;

#[derive(Default)]
pub struct Authoring {
    /// Where the world's rules came from; in the editor, the files that were checked.
    pub origin: Option<Origin>,
    pub warnings: PackedStringArray,
    seconds_since_look: f64,
}

#[godot_api(secondary)]
impl SimWorld {
    /// What is wrong with [member rules_path] and [member scenario_path], as the editor shows it on
    /// the node: a mistake with its file and line, or the scenario's commands that are rejected as it
    /// starts. It prints nothing, and leaves the node's world alone.
    #[func]
    fn check_files(&self) -> PackedStringArray {
        self.mistakes(&Origin::new(&self.scenario_path, &self.rules_path))
    }

    /// Reads a rules file and submits `replace_rules` with it. An empty path means the prison rules.
    /// Returns the ticket, or 0 if the file has a mistake, which [method get_last_error] names.
    #[func]
    fn replace_rules(&mut self, path: GString) -> i64 {
        let origin = Origin::new("", &path);
        let rules = self.started().and_then(|_| self.check(origin.load_rules()));
        let ticket = rules.and_then(|rules| self.submit_replacement(replacement(&rules)));
        if ticket.is_some() {
            self.authoring.origin = Some(origin);
        }
        ticket.unwrap_or(0)
    }
}

impl SimWorld {
    /// In each frame of the editor.
    pub(super) fn refresh_warnings(&mut self) {
        if !self.is_time_to_look() {
            return;
        }
        let now = Origin::new(&self.scenario_path, &self.rules_path);
        let is_current = |then: &Origin| {
            (&then.scenario, &then.rules) == (&now.scenario, &now.rules) && !then.has_changed()
        };
        if !self.authoring.origin.as_ref().is_some_and(is_current) {
            self.authoring.warnings = self.mistakes(&now);
            self.authoring.origin = Some(now);
            self.base_mut()
                .call_deferred("update_configuration_warnings", &[]);
        }
    }

    /// In each frame of a game.
    pub(super) fn follow_files(&mut self) {
        if self.reload_rules
            && self.is_time_to_look()
            && Os::singleton().has_feature("editor")
            && let Some(command) = self.saved_rules()
        {
            self.submit_replacement(command);
        }
    }

    /// The command for rules that have been saved, if they differ and the world can take them.
    fn saved_rules(&self) -> Option<StockCommand> {
        let (world, origin) = (self.simulation()?, self.authoring.origin.as_ref()?);
        if world.replay().is_some() || world.fault().is_some() || !origin.has_changed() {
            return None;
        }
        let keep = |cause: String| format!("the old rules stay: {cause}");
        let rules = self.check(origin.load_rules().map_err(|error| keep(error.to_string())))?;
        // A replacement that waits for the end of a pause may have to be undone.
        let is_same = rules.definition() == world.colony().rules().definition();
        if is_same && !self.paused {
            return None;
        }
        let command = replacement(&rules);
        let verdict = world.colony().validate(&command, world.tick());
        self.check(verdict.map_err(|why| keep(why.to_string())))?;
        godot_print!("SimWorld: the rules have been reloaded");
        Some(command)
    }

    fn submit_replacement(&mut self, command: StockCommand) -> Option<i64> {
        let ticket = self.simulation.as_mut()?.submit_stock(command);
        self.check(ticket).map(|ticket| ticket.0.cast_signed())
    }

    fn is_time_to_look(&mut self) -> bool {
        self.authoring.seconds_since_look += self.base().get_process_delta_time();
        let is_time = self.authoring.seconds_since_look >= LOOK_SECONDS;
        if is_time {
            self.authoring.seconds_since_look = 0.0;
        }
        is_time
    }

    fn mistakes(&self, origin: &Origin) -> PackedStringArray {
        let found = self.rejections(origin);
        let found = found.unwrap_or_else(|error| vec![error.to_string()]);
        found.iter().map(GString::from).collect()
    }

    fn rejections(&self, origin: &Origin) -> Result<Vec<String>, Error> {
        let (read, path) = (&|path: &str| origin.read(path), &origin.scenario);
        load_rules(&origin.rules, read)?;
        if path.is_empty() {
            return Ok(Vec::new());
        }
        let mut world = factory().start_scenario(path, &self.scenario_options(None), read)?;
        let rejection = |notice: &Notice| match notice {
            Notice::Rejected(_, why) => {
                Some(format!("{path}: a command is rejected: {}", why.message))
            }
            _ => None,
        };
        Ok(world.notices().iter().filter_map(rejection).collect())
    }
}

fn replacement(rules: &Rules) -> StockCommand {
    let rules = rules.definition().clone().into();
    ReplaceRules { rules }.into()
}
