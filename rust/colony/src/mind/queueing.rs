//! Standing in line for an object: first come, first served.

use simworld_core::Tick;

use super::{Phase, Task};
use crate::{Cell, CharacterId, Colony, Cover, Kind, ObjectId, Role, Turn, can_step};

/// Those farther back share the last place, so moving up costs the same in any queue.
const LINE_CELLS: usize = 10;
/// How long someone who has lost patience leaves the activity alone.
const SHUN_TICKS: Tick = 600;

impl Colony {
    /// The line runs from a slot straight away from the object, and bends at whatever is in its way.
    pub(super) fn place_in_line(
        &self,
        id: ObjectId,
        place: usize,
        role: Kind<Role>,
    ) -> Option<Cell> {
        let (object, site) = (&self.objects[id], self.site());
        let mut at = object
            .slots(&self.rules)
            .find(|&slot| site.admits(slot, role))?;
        let behind = object.footprint(&self.rules).nearest_to(at);
        let (from, to) = if behind == at {
            (at, object.ahead_of(at))
        } else {
            (behind, at)
        };
        let x = (to.x - from.x).signum();
        let mut step = (x, if x == 0 { (to.z - from.z).signum() } else { 0 });
        for _ in 0..=place.min(LINE_CELLS - 1) {
            let (x, z) = step;
            let is_free = |&(x, z): &(i32, i32)| {
                let next = at.offset(x, 0, z);
                can_step(&site, at, next, role.bit()) && self.map.tile(next).cover == Cover::Bare
            };
            let Some(next) = [(x, z), (z, -x), (-z, x)].into_iter().find(is_free) else {
                break;
            };
            (step, at) = (next, at.offset(next.0, 0, next.1));
        }
        Some(at)
    }

    pub(super) fn join_queue(
        &mut self,
        id: CharacterId,
        object: ObjectId,
        patience_ends: Tick,
        now: Tick,
    ) {
        let character = &mut self.characters[id];
        character.task = Task {
            phase: Phase::Queueing,
            until: patience_ends,
            ..character.task
        };
        let queue = self.queues.entry(object).or_default();
        queue.push(id);
        let place = queue.len() - 1;
        self.take_place(id, object, place, now);
        self.wake_soon(id, now + 1);
        self.serve_queue(object, place + 1, now);
    }

    /// Takes someone whose task has ended out of the line, or hands their slot on.
    pub(super) fn leave_object(
        &mut self,
        id: CharacterId,
        object: ObjectId,
        slot: Option<u8>,
        now: Tick,
    ) {
        let Some(queue) = self.queues.get_mut(&object) else {
            return;
        };
        let place = slot
            .is_none()
            .then(|| queue.iter().position(|&other| other == id))
            .flatten();
        let first_to_move = place
            .inspect(|&place| _ = queue.remove(place))
            .unwrap_or(LINE_CELLS);
        self.serve_queue(object, first_to_move, now);
    }

    /// Gives free slots to the head of the line, and moves the others up.
    fn serve_queue(&mut self, object: ObjectId, mut first_to_move: usize, now: Tick) {
        while let Some(&head) = self.queue_of(object).first() {
            let character = &self.characters[head];
            let is_usable = |&(_, cell): &(u8, Cell)| {
                self.can_reach(character.leg.to(), cell, character.walks_as)
            };
            let Some((slot, goal)) = self.free_slots(object).find(is_usable) else {
                break;
            };
            let task = Task {
                phase: Phase::Walking,
                until: Tick::MAX,
                slot: Some(slot),
                goal: goal.into(),
                ..character.task
            };
            self.queues.entry(object).or_default().remove(0);
            self.redirect(head, task, now);
            first_to_move = 0;
        }
        for place in first_to_move..self.queue_of(object).len().min(LINE_CELLS) {
            self.take_place(self.queue_of(object)[place], object, place, now);
        }
        if self.queue_of(object).is_empty() {
            self.queues.remove(&object);
        }
    }

    fn take_place(&mut self, id: CharacterId, object: ObjectId, place: usize, now: Tick) {
        let character = &self.characters[id];
        if let Some(goal) = self
            .place_in_line(object, place, character.walks_as)
            .filter(|&goal| goal != character.task.goal())
        {
            self.redirect(
                id,
                Task {
                    goal: goal.into(),
                    ..character.task
                },
                now,
            );
        }
    }

    fn redirect(&mut self, id: CharacterId, task: Task, now: Tick) {
        self.halt(id, now);
        self.set_task(id, task);
        self.plan_route(id);
        self.wake_soon(id, now + 1);
    }

    pub(super) fn lose_patience(&mut self, id: CharacterId, turn: &mut Turn<'_>) {
        let character = &mut self.characters[id];
        character.shunned = character
            .task
            .activity()
            .map(|activity| (activity, turn.tick + SHUN_TICKS));
        self.announce("lost_patience", id, turn.tick);
        self.abort_task(id, turn);
    }
}
