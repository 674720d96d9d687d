//! Notices anyone who is stuck.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use simworld_host::colony::{CharacterId, Leg, Phase, Purpose, Task};
use simworld_host::core::Tick;
use simworld_host::{Simulation, Value};

/// No leg of a walk takes this long on the terrain of the shipped games.
const WALKING_TICKS: Tick = 600;
/// A day: no activity, queue or escort of the shipped games is longer.
const ANY_TASK_TICKS: Tick = 28_800;

/// Each character's leg and task, and since when they have had both.
#[derive(Default)]
pub struct Progress(BTreeMap<CharacterId, (Leg, Task, Tick)>);

impl Progress {
    pub fn check(&mut self, world: &dyn Simulation) -> Result<()> {
        let (now, before) = (world.tick(), std::mem::take(&mut self.0));
        for (id, one) in world.colony().characters().iter() {
            let unchanged = before
                .get(&id)
                .filter(|old| (old.0, old.1) == (one.leg, one.task));
            let since = unchanged.map_or(now, |old| old.2);
            let limit = match one.task.phase {
                Phase::Walking => WALKING_TICKS,
                _ => ANY_TASK_TICKS,
            };
            if now - since > limit {
                bail!("character {id} has been stuck since tick {since}: {one:?}");
            }
            self.0.insert(id, (one.leg, one.task, since));
        }
        Ok(())
    }
}

/// Someone with nothing to do must have a reason against each option. Says whether there was one.
pub fn ask_someone_idle(world: &dyn Simulation) -> Result<bool> {
    let is_idle = |task: Task| matches!(task.purpose, Purpose::Idle | Purpose::Wander);
    let mut people = world.colony().characters().iter();
    let Some((id, _)) = people.find(|(_, one)| is_idle(one.task) && one.decided_at.is_some())
    else {
        return Ok(false);
    };
    let why = world.explain(id.to_bits() as i64, None)?;
    let Some(Value::List(options)) = why.field("options") else {
        bail!("no options in {why}");
    };
    let has_reason = |option: &Value| matches!(option.field("message"), Some(Value::Text(text)) if !text.is_empty());
    ensure!(
        options.iter().all(has_reason),
        "character {id} cannot say why: {why}"
    );
    Ok(true)
}
