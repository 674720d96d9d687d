//! A task from the first step to its end.

use alloc::vec::Vec;

use simworld_core::Tick;
use simworld_random::RandomExt;

use super::{Phase, Purpose, Task};
use crate::cause::Source;
use crate::colony::value_of;
use crate::rules::language::Effects;
use crate::{Activity, Area, CharacterId, Colony, Kind, Leg, Sort, Turn};

/// How long someone stays where they were told to go.
const ORDERED_STAY_TICKS: Tick = 200;
const SHORTEST_IDLE_TICKS: Tick = 40;
const IDLE_SPREAD_TICKS: Tick = 120;

impl Colony {
    /// Moves on everyone whose leg or wait is over.
    pub(crate) fn wake_characters(&mut self, turn: &mut Turn<'_>) {
        let mut woken = core::mem::take(&mut self.caches.scratch.woken);
        self.wakes.take_due(turn.tick, &mut woken);
        let slots = woken.iter().map(|&slot| slot as usize);
        self.warm_up(slots.clone());
        for slot in slots {
            match self.characters.id_at(slot) {
                // Someone woken earlier in this tick has given them something else to wait for.
                Some(_) if self.wakes.due(slot).is_some() => {}
                Some(_) if self.is_overworked() => self.wakes.schedule(slot, turn.tick + 1),
                Some(id) => self.wake(id, turn),
                None => {}
            }
        }
        self.caches.scratch.woken = woken;
    }

    /// Takes the next step for a character whose leg is over. Afterwards they either have a
    /// wake-up, are in the backlog, or wait for a leader.
    pub(super) fn wake(&mut self, id: CharacterId, turn: &mut Turn<'_>) {
        let now = turn.tick;
        if self.characters[id].check_at <= now {
            self.characters[id].check_at = Tick::MAX;
            self.alert(id);
        }
        if !self.characters[id].route.is_empty() && self.walk_on(id, now) {
            return;
        }
        let task = self.characters[id].task;
        match task.phase {
            _ if self.characters[id].leg.to() != task.goal() => self.alert(id),
            Phase::Walking => self.arrive(id, turn),
            Phase::Queueing if task.until <= now => self.lose_patience(id, turn),
            Phase::Doing if task.until <= now => self.finish_task(id, turn),
            _ => self.rest(id),
        }
    }

    fn rest(&mut self, id: CharacterId) {
        match self.characters[id]
            .task
            .until
            .min(self.characters[id].check_at)
        {
            Tick::MAX => self.wakes.cancel(id.slot()),
            tick => self.wakes.schedule(id.slot(), tick),
        }
    }

    fn arrive(&mut self, id: CharacterId, turn: &mut Turn<'_>) {
        let (now, task) = (turn.tick, self.characters[id].task);
        let stay = |until| Task {
            phase: Phase::Doing,
            until,
            ..task
        };
        self.characters[id].task = match task.purpose {
            Purpose::Activity(activity) => return self.arrive_for(id, activity, turn),
            Purpose::Follow => stay(Tick::MAX),
            Purpose::Move => {
                self.announce("arrived", id, now);
                stay(now + ORDERED_STAY_TICKS)
            }
            Purpose::Idle | Purpose::Wander => Task::idle(
                task.goal(),
                now + SHORTEST_IDLE_TICKS + turn.streams.ai.select(IDLE_SPREAD_TICKS),
            ),
        };
        self.rest(id);
    }

    fn arrive_for(&mut self, id: CharacterId, activity: Kind<Activity>, turn: &mut Turn<'_>) {
        let (now, task, rule) = (
            turn.tick,
            self.characters[id].task,
            &self.rules.activities[activity],
        );
        let frame = self.task_frame(id, now);
        let has_moved_on = rule.aim.sort() == Some(Sort::Character)
            && !self.search(id, activity, now).is_sought(task.target);
        if has_moved_on
            || self.is_pointless(&task)
            || self.first_unmet(&rule.suits, &frame).is_some()
        {
            return self.abort_task(id, turn);
        }
        if let Some(object) = self.target_object(&task).filter(|_| task.slot.is_none()) {
            return self.join_queue(id, object, now + self.duration(&rule.patience, &frame), now);
        }
        let target = task
            .target(&self.rules)
            .and_then(|(sort, target)| Some((sort, self.cell_of(sort, target, now)?)));
        if target.is_some_and(|(sort, cell)| {
            sort == Sort::Character && cell.distance(task.goal()) > u32::from(rule.reach.max(1)) + 1
        }) {
            return self.alert(id);
        }
        let until = now + self.duration(&rule.ticks, &frame);
        self.characters[id].task = Task {
            phase: Phase::Doing,
            until,
            ..task
        };
        self.face_target(id, target.map(|target| target.1.into()), now);
        self.run_hook(id, |rule| &rule.on_start, turn);
        self.set_need_rates(id, &frame);
        self.set_next_check(id, now);
        self.rest(id);
    }

    /// Someone on an object faces the way that it does.
    fn face_target(&mut self, id: CharacterId, target: Option<Area>, now: Tick) {
        let task = &self.characters[id].task;
        let (at, object) = (
            task.goal(),
            self.target_object(task).map(|object| &self.objects[object]),
        );
        let towards = match object.map(|object| (object, object.footprint(&self.rules))) {
            Some((object, footprint)) if footprint.contains(at) => Some(object.ahead_of(at)),
            other => other
                .map(|pair| pair.1)
                .or(target)
                .map(|area| area.nearest_to(at)),
        };
        if let Some(towards) = towards {
            self.set_leg(id, Leg::standing(at, now).facing(towards), now);
        }
    }

    pub(super) fn run_hook(
        &mut self,
        id: CharacterId,
        hook: fn(&Activity) -> &Effects,
        turn: &mut Turn<'_>,
    ) {
        let Some(activity) = self.characters[id].task.activity() else {
            return;
        };
        if !hook(&self.rules.activities[activity]).actions.is_empty() {
            let (rules, frame) = (self.shared_rules(), self.task_frame(id, turn.tick));
            turn.acting_for(Source::Activity(activity), |turn| {
                self.run_effects(hook(&rules.activities[activity]), frame, turn)
            });
        }
    }

    pub(super) fn finish_task(&mut self, id: CharacterId, turn: &mut Turn<'_>) {
        let task = &self.characters[id].task;
        if task.activity().is_none() || self.is_pointless(task) {
            return self.abort_task(id, turn);
        }
        self.world_stats.activities_completed =
            self.world_stats.activities_completed.saturating_add(1);
        self.run_hook(id, |rule| &rule.on_finish, turn);
        self.end_task(id, turn.tick);
    }

    pub(crate) fn abort_task(&mut self, id: CharacterId, turn: &mut Turn<'_>) {
        self.run_hook(id, |rule| &rule.on_abort, turn);
        self.end_task(id, turn.tick);
    }

    /// Lets go of everything that the task held, and leaves the character idle and due to decide.
    fn end_task(&mut self, id: CharacterId, now: Tick) {
        self.halt(id, now);
        let character = &mut self.characters[id];
        let (task, role) = (character.task, character.role);
        character.imposed_by = None;
        if character.walks_as != role {
            self.walk_as(id, role, now);
        }
        self.set_task(id, Task::idle(self.characters[id].leg.to(), now));
        self.alert(id);
        if task.activity().is_none() {
            return;
        }
        if task.phase == Phase::Doing {
            self.set_need_rates(id, &self.frame(now, value_of(id)));
        }
        if let Some(object) = self.target_object(&task) {
            self.leave_object(id, object, task.slot, now);
        }
        for follower in self.followers(id) {
            self.end_task(follower, now);
        }
    }

    fn followers(&self, leader: CharacterId) -> Vec<CharacterId> {
        let leads = self.caches.leads.range((value_of(leader), None)..);
        leads
            .take_while(|lead| lead.0 == value_of(leader))
            .filter_map(|lead| lead.1)
            .collect()
    }
}
