//! What a character does next.

use serde::{Deserialize, Serialize};
use simworld_random::RandomExt;

use super::Character;
use super::walking::Progress;
use crate::grid::Spot;
use crate::{Colony, Turn};

const MIN_DECISIONS_PER_TICK: usize = 256;
/// However many characters there are, all can decide within this many ticks.
const BACKLOG_TICKS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Task {
    Idle,
    Wander,
    Move(Spot),
}

impl Character {
    /// The name of what they are doing.
    pub fn activity(&self) -> &'static str {
        match self.task {
            Task::Idle => "idle",
            Task::Wander => "wander",
            Task::Move(_) => "move",
        }
    }
}

impl Colony {
    /// Moves on everyone whose leg or wait is over.
    pub(crate) fn wake_characters(&mut self, turn: &mut Turn<'_>) {
        let mut woken = core::mem::take(&mut self.caches.woken);
        self.wakes.take_due(turn.tick, &mut woken);
        for &slot in &woken {
            if let Some(id) = self.characters.id_at(slot as usize)
                && self.walk_on(id, turn.tick) == Progress::Stopped
                && !core::mem::replace(&mut self.characters[id].is_in_backlog, true)
            {
                self.backlog.push_back(id);
            }
        }
        self.caches.woken = woken;
    }

    /// Lets those who have waited longest decide, as far as this tick's budget goes.
    pub(crate) fn decide(&mut self, turn: &mut Turn<'_>) {
        let budget = MIN_DECISIONS_PER_TICK.max(self.characters.len() / BACKLOG_TICKS);
        for _ in 0..budget.min(self.backlog.len()) {
            let Some(id) = self
                .backlog
                .pop_front()
                .filter(|&id| self.characters.get(id).is_some())
            else {
                continue;
            };
            let character = &mut self.characters[id];
            character.is_in_backlog = false;
            let at = character.leg.to();
            character.task = match character.task {
                Task::Idle => {
                    let [x, z] = [(); 2].map(|()| turn.streams.ai.select(3u8) as i32 - 1);
                    let far = turn.streams.ai.select(6u8) as i32 + 1;
                    if let Some(goal) = Some(at.offset(x * far, 0, z * far))
                        .filter(|&goal| self.map.size().contains(goal))
                    {
                        character.route.push(goal.into());
                    }
                    Task::Wander
                }
                Task::Move(goal) if goal.cell() != at => Task::Move(goal),
                Task::Move(_) => {
                    self.announce("arrived", id, turn.tick);
                    self.characters[id].task = Task::Idle;
                    self.wakes.schedule(id.slot(), turn.tick + 200);
                    continue;
                }
                Task::Wander => Task::Idle,
            };
            if let Task::Move(goal) = self.characters[id].task
                && !self.plan_route(id, goal.cell())
            {
                self.announce("gave_up", id, turn.tick);
            }
            if self.walk_on(id, turn.tick) == Progress::Stopped {
                self.characters[id].task = Task::Idle;
                self.wakes
                    .schedule(id.slot(), turn.tick + 10 + turn.streams.ai.select(60u32));
            }
        }
    }
}
