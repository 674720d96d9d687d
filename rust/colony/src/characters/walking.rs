//! Following a route, leg by leg.

use alloc::vec::Vec;
use core::hint::black_box;

use simworld_core::Tick;

use super::{CharacterId, Leg};
use crate::colony::value_of;

use crate::{Area, Colony, Sort};

impl Colony {
    pub(crate) fn set_leg(&mut self, id: CharacterId, leg: Leg, now: Tick) {
        let old = core::mem::replace(&mut self.characters[id].leg, leg);
        if (old.from(), old.start) != (leg.from(), leg.start) {
            let walked = old.end().min(now).saturating_sub(old.start);
            self.world_stats.ticks_walked =
                self.world_stats.ticks_walked.saturating_add(walked.into());
        }
        let (before, after) = (old.from().chunk(), leg.from().chunk());
        if before != after {
            self.caches.crowd.leave(id.slot(), before);
            self.caches.crowd.enter(id.slot(), after);
        }
    }

    /// Gives a character a route from the end of their leg to their goal. `false` if there is no way.
    pub(crate) fn plan_route(&mut self, id: CharacterId) -> bool {
        let mut path = core::mem::take(&mut self.caches.scratch.path);
        let character = &self.characters[id];
        let (from, goal) = (character.leg.to(), character.task.goal());
        path.clear();
        let is_found = from == goal || self.find_path(from, goal, character.walks_as, &mut path);
        self.characters[id]
            .route
            .set(path.get(1..).unwrap_or_default());
        self.caches.scratch.path = path;
        is_found
    }

    /// Starts the next leg of the route, and sets a wake-up for its end. `false` if the route has
    /// ended or is blocked.
    pub(crate) fn walk_on(&mut self, id: CharacterId, now: Tick) -> bool {
        let character = &mut self.characters[id];
        let (at, role) = (character.leg.to(), character.walks_as);
        let leg = character.route.turn_after(at).and_then(|turn| {
            let pace = self.value(
                &self.rules.roles[role].step_ticks,
                &self.frame(now, value_of(id)),
            );
            Leg::towards(
                self.site(),
                role,
                pace.clamp(1, u8::MAX.into()) as u8,
                [at, turn],
                now,
            )
        });
        match leg {
            Some(leg) => {
                self.set_leg(id, leg, now);
                self.wakes.schedule(id.slot(), leg.end());
            }
            None => self.characters[id].route.clear(),
        }
        leg.is_some()
    }

    /// Reads a little of each character, and then of what hangs off them. The processor fetches
    /// these side by side, where working on one character after another would wait for each.
    pub(crate) fn warm_up(&self, slots: impl Iterator<Item = usize> + Clone) {
        let characters = slots
            .filter_map(|slot| self.characters.id_at(slot))
            .map(|id| (id.slot(), &self.characters[id]));
        for (slot, character) in characters.clone() {
            black_box((
                character.leg.start,
                character.task.until,
                character.route.is_empty(),
                self.wakes.due(slot),
            ));
        }
        for (slot, character) in characters {
            if character
                .route
                .next_turn()
                .is_none_or(|turn| turn == character.task.goal())
            {
                let row = self.row(Sort::Character, slot);
                black_box((row.first().copied(), row.last().copied()));
            }
        }
    }

    /// Ends the walk after the step that is under way.
    pub(crate) fn halt(&mut self, id: CharacterId, now: Tick) {
        let character = &mut self.characters[id];
        character.route.clear();
        character.leg = character.leg.cut_short(now);
    }

    /// Wakes a character as soon as their leg is over.
    pub(crate) fn wake_soon(&mut self, id: CharacterId, now: Tick) {
        self.wakes
            .schedule(id.slot(), self.characters[id].leg.end().max(now));
    }

    /// Those who stand in the area or have it on what is left of their leg, in the order of ids.
    pub(crate) fn characters_crossing(&self, area: Area, now: Tick) -> Vec<CharacterId> {
        let near = self
            .caches
            .crowd
            .near(area)
            .filter_map(|slot| self.characters.id_at(slot));
        let mut crossing: Vec<_> = near
            .filter(|&id| self.characters[id].leg.rest(now).overlap(area).is_some())
            .collect();
        crossing.sort();
        crossing
    }
}
