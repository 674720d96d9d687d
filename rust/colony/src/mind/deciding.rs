//! Who decides in this tick, and what comes of it.

use simworld_core::{DEFAULT_CHECKPOINT_TICKS, Tick};

use super::{Found, Phase, Purpose, Task};
use crate::colony::{id_of, value_of};
use crate::{Activity, CharacterId, Colony, Kind, Object, Sort, Turn};

const MIN_DECISIONS_PER_TICK: usize = 256;
/// However many characters there are, all can decide in little more than this many ticks.
const BACKLOG_TICKS: usize = 180;
/// A walk counts as one more decision for every so many cells to its goal, as the crow flies.
const CELLS_PER_DECISION: u32 = 64;

impl Colony {
    /// Has a character think again, as soon as it is their turn.
    pub(crate) fn alert(&mut self, id: CharacterId) {
        if !core::mem::replace(&mut self.characters[id].is_in_backlog, true) {
            self.backlog.push_back(id);
        }
    }

    /// Lets those who have waited longest decide. The budget counts requests, never their cost.
    pub(crate) fn decide(&mut self, turn: &mut Turn<'_>) {
        let roles = core::mem::take(&mut self.alerted_roles);
        for slot in 0..if roles == 0 {
            0
        } else {
            self.characters.slot_count()
        } {
            if let Some(id) = self
                .characters
                .id_at(slot)
                .filter(|&id| roles >> self.characters[id].role.bit() & 1 == 1)
            {
                self.alert(id);
            }
        }
        // A tick that usually ends with a checkpoint has a large colony's hash to pay for.
        let is_hashed = (turn.tick + 1) % DEFAULT_CHECKPOINT_TICKS == 0;
        let share = if is_hashed {
            0
        } else {
            self.characters.len() / BACKLOG_TICKS
        };
        let mut budget = MIN_DECISIONS_PER_TICK.max(share);
        self.warm_up(self.backlog.iter().take(budget).map(|id| id.slot()));
        for _ in 0..self.backlog.len() {
            if budget == 0 || self.is_overworked() {
                break;
            }
            let waiting = self
                .backlog
                .pop_front()
                .filter(|&id| self.characters.get(id).is_some());
            let cells = waiting.map_or(0, |id| self.decide_for(id, turn));
            budget = budget.saturating_sub(1 + (cells / CELLS_PER_DECISION) as usize);
        }
    }

    /// Returns how far away the goal is, if a way to it had to be asked for.
    fn decide_for(&mut self, id: CharacterId, turn: &mut Turn<'_>) -> u32 {
        self.review_task(id, turn);
        if !matches!(
            self.characters[id].task.purpose,
            Purpose::Move | Purpose::Follow
        ) {
            self.choose_task(id, turn);
        }
        // Until now they were marked as waiting, so that ending a task did not enter them again.
        self.characters[id].is_in_backlog = false;
        let character = &self.characters[id];
        let needs_route = character.route.is_empty() && character.task.phase != Phase::Doing;
        let cells = u32::from(needs_route) * character.leg.to().distance(character.task.goal());
        if needs_route && !self.plan_route(id) {
            self.abort_task(id, turn);
        }
        self.set_next_check(id, turn.tick);
        match self.characters[id].leg.end() {
            end if end > turn.tick => self.wakes.schedule(id.slot(), end),
            _ => self.wake(id, turn),
        }
        cells
    }

    /// Ends a task that is over or can no longer be done.
    fn review_task(&mut self, id: CharacterId, turn: &mut Turn<'_>) {
        let (now, character) = (turn.tick, &self.characters[id]);
        let (task, at) = (character.task, character.leg.to());
        let is_displaced = task.phase == Phase::Doing && at != task.goal();
        if is_displaced || self.is_pointless(&task) {
            return self.abort_task(id, turn);
        }
        if let Some(activity) = task.activity() {
            let rule = &self.rules.activities[activity];
            let is_over = rule
                .until
                .as_ref()
                .is_some_and(|until| self.value(until, &self.task_frame(id, now)) != 0);
            if is_over && task.phase == Phase::Doing {
                return self.finish_task(id, turn);
            }
            if is_over
                || !rule.is_scheduled(self.block_of(character.role, now))
                    && character.imposed_by.is_none()
            {
                return self.abort_task(id, turn);
            }
            if task.phase == Phase::Walking && rule.aim.sort() == Some(Sort::Character) {
                return self.pursue(id, activity, turn);
            }
        }
        if at != task.goal() && !self.can_reach(at, task.goal(), character.walks_as) {
            if task.purpose == Purpose::Move {
                self.announce("gave_up", id, now);
            }
            self.abort_task(id, turn);
        }
    }

    /// Makes for where the target is now.
    fn pursue(&mut self, id: CharacterId, activity: Kind<Activity>, turn: &mut Turn<'_>) {
        let task = self.characters[id].task;
        match self
            .search(id, activity, turn.tick)
            .approach(Sort::Character, task.target)
        {
            Ok(goal) if goal == task.goal() => {}
            Ok(goal) => {
                self.halt(id, turn.tick);
                self.set_task(
                    id,
                    Task {
                        goal: goal.into(),
                        ..task
                    },
                );
            }
            Err(_) => self.abort_task(id, turn),
        }
    }

    fn choose_task(&mut self, id: CharacterId, turn: &mut Turn<'_>) {
        let mut ratings = core::mem::take(&mut self.caches.scratch.ratings);
        let choice = self.choose(id, turn.tick, &mut ratings);
        if turn.watcher.watches(id) {
            let decision = self.aside(|| self.describe_decision(id, turn.tick, &ratings));
            turn.watcher.decided(id, decision);
        }
        self.caches.scratch.ratings = ratings;
        self.characters[id].decided_at = Some(turn.tick);
        let character = &self.characters[id];
        match choice.and_then(|choice| Some((choice, choice.found?))) {
            Some((choice, _)) if choice.is_current => {}
            Some((choice, found)) => self.begin(id, choice.activity, found, turn),
            None if character.task.purpose == Purpose::Idle
                && character.task.until <= turn.tick =>
            {
                let goal =
                    self.stroll(character.leg.to(), character.walks_as, &mut turn.streams.ai);
                self.set_task(id, Task::walk(Purpose::Wander, goal));
            }
            None => {}
        }
    }

    /// Ends the task under way, and claims the target. The walk is planned when they next decide.
    pub(super) fn begin(
        &mut self,
        id: CharacterId,
        activity: Kind<Activity>,
        mut found: Found,
        turn: &mut Turn<'_>,
    ) {
        self.abort_task(id, turn);
        // Leaving an object serves its queue, which may have been given the slot that was found.
        if self.is_taken(found) {
            match self
                .search(id, activity, turn.tick)
                .attempt(Some(found.target))
            {
                Ok(other) => found = other,
                Err(_) => return,
            }
        }
        let task = Task {
            target: found.target,
            slot: found.slot,
            ..Task::walk(Purpose::Activity(activity), found.goal)
        };
        self.set_task(id, task);
        self.run_hook(id, |rule| &rule.on_choose, turn);
    }

    fn is_taken(&self, found: Found) -> bool {
        let claim = found.slot.zip(id_of::<Object>(found.target));
        claim.is_some_and(|(slot, object)| self.caches.claims[object.slot()].slots >> slot & 1 == 1)
    }

    pub(super) fn set_next_check(&mut self, id: CharacterId, now: Tick) {
        let activity = self.characters[id].task.activity();
        let period =
            activity.and_then(|activity| self.rules.activities[activity].check_every.as_ref());
        let period = period.map(|period| self.duration(period, &self.task_frame(id, now)));
        let wait = period
            .into_iter()
            .chain(self.ticks_to_urgency(id, &self.frame(now, value_of(id))))
            .min();
        self.characters[id].check_at = wait.map_or(Tick::MAX, |wait| now + wait);
    }
}
