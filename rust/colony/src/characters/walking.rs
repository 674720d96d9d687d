//! Following a route, leg by leg.

use alloc::vec::Vec;

use simworld_core::Tick;

use super::{CharacterId, Leg};
use crate::{Area, Cell, Colony};

/// How a character's walk stands when their leg is over.
#[derive(PartialEq, Eq)]
pub(crate) enum Progress {
    Walking,
    /// The route has ended, or is blocked.
    Stopped,
}

impl Colony {
    pub(crate) fn set_leg(&mut self, id: CharacterId, leg: Leg) {
        let before = core::mem::replace(&mut self.characters[id].leg, leg)
            .from()
            .chunk();
        let after = leg.from().chunk();
        if before != after {
            self.caches.crowd.leave(id.slot(), before);
            self.caches.crowd.enter(id.slot(), after);
        }
    }

    /// Gives a standing character a route to `goal`. `false` if there is no way.
    pub(crate) fn plan_route(&mut self, id: CharacterId, goal: Cell) -> bool {
        let mut path = core::mem::take(&mut self.caches.path);
        let character = &self.characters[id];
        let found = self.find_path(character.leg.to(), goal, character.role, &mut path);
        let route = &mut self.characters[id].route;
        route.clear();
        route.extend(
            path.iter()
                .skip(1)
                .rev()
                .map(|&cell| crate::grid::Spot::from(cell)),
        );
        self.caches.path = path;
        found
    }

    /// Starts the next leg of the route, and sets a wake-up for its end.
    pub(crate) fn walk_on(&mut self, id: CharacterId, now: Tick) -> Progress {
        let character = &mut self.characters[id];
        let (at, role) = (character.leg.to(), character.role);
        character.route.pop_if(|turn| turn.cell() == at);
        let turn = character.route.last().copied();
        match turn.and_then(|turn| Leg::towards(self.site(), role, at, turn.cell(), now)) {
            Some(leg) => {
                self.set_leg(id, leg);
                self.wakes.schedule(id.slot(), leg.end());
                Progress::Walking
            }
            None => {
                self.characters[id].route.clear();
                Progress::Stopped
            }
        }
    }

    /// Ends the walk after the step that is under way, and wakes the character then.
    pub(crate) fn halt(&mut self, id: CharacterId, now: Tick) {
        let character = &mut self.characters[id];
        character.route.clear();
        character.leg = character.leg.cut_short(now);
        self.wakes.schedule(id.slot(), character.leg.end().max(now));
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
