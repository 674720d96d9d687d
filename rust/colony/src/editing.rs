//! Changes to the map, and all that follows from one: for paths, rooms, walkers and views.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use simworld_core::Tick;

use crate::caches::Claims;
use crate::characters::{Leg, Refuges};
use crate::colony::value_of;
use crate::{
    Area, Cell, Colony, Cover, Kind, Object, ObjectId, RoomType, Site, Sort, Terrain, Tile, Turn,
};

impl Colony {
    pub(crate) fn set_terrain(
        &mut self,
        area: Area,
        terrain: Option<Kind<Terrain>>,
        turn: &Turn<'_>,
    ) {
        self.change_footing(area, turn.tick, |tile| *tile = tile.with_terrain(terrain));
        let span = self
            .locks
            .range(crate::grid::Spot::from(area.min)..=area.max.into());
        let opened: Vec<_> = span
            .map(|(&door, _)| door)
            .filter(|door| !self.map.tile(door.cell()).locked)
            .collect();
        for door in opened {
            self.locks.remove(&door);
        }
        self.update_rooms(area, turn.tick);
    }

    pub(crate) fn set_zone(&mut self, area: Area, zone: Option<Kind<RoomType>>, now: Tick) {
        self.map.edit(area, |tile| tile.zone = zone);
        self.note_redraw(area);
        self.update_rooms(area, now);
    }

    pub(crate) fn set_locked(&mut self, door: Cell, locked: bool, turn: &Turn<'_>) {
        if self.map.tile(door).locked == locked {
            return;
        }
        self.change_footing(door.into(), turn.tick, |tile| tile.locked = locked);
        match locked {
            true => self.locks.insert(door.into(), turn.cause()),
            false => self.locks.remove(&door.into()),
        };
    }

    pub(crate) fn place_object(&mut self, mut object: Object, turn: &Turn<'_>) -> ObjectId {
        let rules = self.shared_rules();
        let (footprint, reach, kind) =
            (object.footprint(&rules), object.reach(&rules), object.kind);
        let (cover, room) = (object.cover(&rules), self.rooms.at(object.cell()));
        object.room = room;
        let id = self.objects.insert(object);
        self.map.edit_objects(reach, |objects| objects.push(id));
        self.caches.objects[kind.index()].set(id.slot(), footprint.min, true);
        self.caches
            .claims
            .resize(self.objects.slot_count(), Claims::default());
        if let Some(room) = room {
            self.rooms.set_holds(room, id, true, &rules, &self.objects);
        }
        self.start_stats(
            Sort::Object,
            &rules.objects[kind].starts,
            &self.frame(turn.tick, value_of(id)),
        );
        self.change_footing(footprint, turn.tick, |tile| tile.cover = cover);
        id
    }

    /// Those at the object or in its queue stop now; those on their way find out on arrival.
    pub(crate) fn remove_object(&mut self, id: ObjectId, turn: &mut Turn<'_>) {
        let Some(reach) = self.objects.get(id).map(|object| object.reach(&self.rules)) else {
            return;
        };
        let queue = self.queues.remove(&id).unwrap_or_default();
        for user in self
            .characters_crossing(reach, turn.tick)
            .into_iter()
            .chain(queue)
        {
            if self.target_object(&self.characters[user].task) == Some(id) {
                self.abort_task(user, turn);
            }
        }
        let Some(object) = self.objects.remove(id) else {
            return;
        };
        self.map
            .edit_objects(reach, |objects| objects.retain(|&other| other != id));
        self.caches.objects[object.kind.index()].set(id.slot(), object.cell(), false);
        self.caches.claims[id.slot()] = Claims::default();
        self.clear_stats(Sort::Object, id.slot());
        if let Some(room) = object.room {
            self.rooms
                .set_holds(room, id, false, &self.rules, &self.objects);
        }
        self.change_footing(object.footprint(&self.rules), turn.tick, |tile| {
            tile.cover = Cover::Bare
        });
    }

    pub(crate) fn update_rooms(&mut self, area: Area, now: Tick) {
        if !self.rooms.is_near(&self.map, area) {
            return;
        }
        let rules = self.shared_rules();
        let changes = self.rooms.update(
            Site {
                map: &self.map,
                rules: &rules,
                plain: &self.caches.plain,
            },
            &mut self.objects,
            area,
        );
        for &(id, kind, centre) in &changes.before {
            self.caches.rooms[kind.index()].set(id.slot(), centre, false);
            if self.rooms.get(id).is_none() {
                self.clear_stats(Sort::Room, id.slot());
            }
        }
        for &(id, _) in &changes.after {
            self.caches.rooms[self.rooms[id].kind.index()].set(
                id.slot(),
                self.rooms[id].centre(),
                true,
            );
            self.row_mut(Sort::Room, id.slot());
        }
        for (id, _) in changes.after.into_iter().filter(|(_, is_new)| *is_new) {
            self.start_stats(
                Sort::Room,
                &rules.rooms[self.rooms[id].kind].starts,
                &self.frame(now, value_of(id)),
            );
        }
    }

    pub(crate) fn note_redraw(&mut self, area: Area) {
        self.caches.revision += 1;
        for chunk in area.chunks() {
            self.caches
                .chunk_revisions
                .insert(chunk, self.caches.revision);
        }
    }

    /// Edits tiles, stops the walkers whom that blocks, and moves those whom it builds on.
    fn change_footing(&mut self, area: Area, now: Tick, change: impl FnMut(&mut Tile)) {
        // A diagonal step needs the cells beside it too.
        let affected = self.characters_crossing(area.widened(1), now);
        let mut refuges = BTreeMap::new();
        for &id in &affected {
            let (role, at) = (
                self.characters[id].walks_as,
                self.characters[id].leg.cell_at(now),
            );
            if area.contains(at) {
                let note = || Refuges::before_edit(self.site(), area, at.floor, role);
                refuges.entry((at.floor, role)).or_insert_with(note);
            }
        }
        self.map.edit(area, change);
        let mut plain = core::mem::take(&mut self.caches.plain);
        plain.refresh(self.site(), area);
        self.caches.plain = plain;
        self.caches.navigator.get_mut().mark_changed(area);
        if area.widened(1).overlap(self.map.size().area()) != Some(area.widened(1)) {
            self.caches.edges.get_mut().clear();
        }
        self.note_redraw(area);
        for id in affected {
            let (role, leg) = (self.characters[id].walks_as, self.characters[id].leg);
            let at = leg.cell_at(now);
            let legal = if self.site().admits(at, role) {
                leg.legal_part(self.site(), role, now)
            } else {
                let refuge = refuges
                    .get_mut(&(at.floor, role))
                    .and_then(|all| all.find(self.site(), leg, at));
                Leg::standing(refuge.unwrap_or(at), now)
            };
            if legal != leg {
                self.set_leg(id, legal, now);
                self.halt(id, now);
                self.wake_soon(id, now);
            }
        }
    }
}
