//! Characters coming, going and changing their role.

use simworld_core::Tick;
use simworld_random::RandomExt;

use super::{Character, CharacterId, Leg, Route};
use crate::colony::value_of;
use crate::logic::{Address, Frame};
use crate::{Area, Cell, Colony, Event, Kind, Role, Sort, Task, Turn};

/// How far from a blocked cell someone may be put instead.
const NEAR_CELLS: i32 = 8;

impl Colony {
    /// Enters a character in every cache, or takes them out.
    pub(crate) fn index_character(&mut self, id: CharacterId, is_present: bool) {
        let character = &self.characters[id];
        let count = &mut self.caches.role_counts[character.role.index()];
        if is_present {
            *count += 1;
            self.caches
                .crowd
                .enter(id.slot(), character.leg.from().chunk());
        } else {
            *count -= 1;
            self.caches
                .crowd
                .leave(id.slot(), character.leg.from().chunk());
        }
        self.count_links(id.slot(), is_present);
        self.index_task(id, is_present);
    }

    pub(crate) fn spawn(&mut self, role: Kind<Role>, at: Cell, turn: &mut Turn<'_>) -> CharacterId {
        let rules = self.shared_rules();
        let id = self.characters.insert(Character {
            role,
            leg: Leg::standing(at, turn.tick),
            task: Task::idle(at, turn.tick),
            decided_at: None,
            walks_as: role,
            name: [(); 2].map(|()| turn.streams.commands.next16()),
            check_at: Tick::MAX,
            is_in_backlog: false,
            shunned: None,
            imposed_by: None,
            route: Route::default(),
        });
        self.row_mut(Sort::Character, id.slot());
        self.index_character(id, true);
        let frame = self.frame(turn.tick, value_of(id));
        self.start_stats(
            Sort::Character,
            &rules.roles[role].starts,
            &Frame {
                salt: turn.streams.needs.next64(),
                ..frame
            },
        );
        self.fit_needs_to_role(id, turn.tick);
        self.outbox.push(Event::CharacterSpawned(id));
        self.run_effects(&rules.roles[role].on_spawn, frame, turn);
        self.alert(id);
        id
    }

    /// Sets the needs that their role has going, and the others to 0.
    pub(crate) fn fit_needs_to_role(&mut self, id: CharacterId, now: Tick) {
        for need in (0..self.rules.needs.len()).map(Kind::at) {
            if !self.rules.roles[self.characters[id].role]
                .needs
                .contains(&need)
            {
                self.store(
                    Address::Entity(Sort::Character, value_of(id), need.index()),
                    0,
                    now,
                );
            }
        }
        self.set_need_rates(id, &self.frame(now, value_of(id)));
    }

    pub(crate) fn remove(&mut self, id: CharacterId, turn: &mut Turn<'_>) {
        self.abort_task(id, turn);
        self.index_character(id, false);
        self.characters.remove(id);
        self.clear_stats(Sort::Character, id.slot());
        self.wakes.cancel(id.slot());
        self.outbox.push(Event::CharacterRemoved(id));
    }

    /// Does nothing if the new role could stand nowhere near them.
    pub(crate) fn set_role(&mut self, id: CharacterId, role: Kind<Role>, turn: &mut Turn<'_>) {
        if self
            .standing_room_near(self.characters[id].leg.cell_at(turn.tick), role)
            .is_none()
        {
            return;
        }
        self.abort_task(id, turn);
        self.index_character(id, false);
        self.characters[id].role = role;
        self.index_character(id, true);
        self.walk_as(id, role, turn.tick);
        self.fit_needs_to_role(id, turn.tick);
    }

    /// Gives a character who has halted the doors and pace of a role, moving them off a cell that
    /// it may not stand on. `false`, and nothing changes, if there is none near that it may.
    pub(crate) fn walk_as(&mut self, id: CharacterId, role: Kind<Role>, now: Tick) -> bool {
        let leg = self.characters[id].leg;
        let at = leg.cell_at(now);
        let Some(place) = self.standing_room_near(at, role) else {
            return false;
        };
        self.characters[id].walks_as = role;
        let legal = if place == at {
            leg.legal_part(self.site(), role, now)
        } else {
            Leg::standing(place, now)
        };
        self.set_leg(id, legal, now);
        true
    }

    /// The cell itself, or the nearest on its floor that the role may stand on.
    pub(crate) fn standing_room_near(&self, cell: Cell, role: Kind<Role>) -> Option<Cell> {
        let mut rings =
            (0..=NEAR_CELLS).flat_map(|distance| Area::from(cell).widened(distance).outline());
        rings.find(|&cell| self.site().admits(cell, role))
    }
}
