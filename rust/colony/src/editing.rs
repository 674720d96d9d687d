//! Changes to the map, and all that follows from one: for paths, rooms, walkers and views.

use alloc::collections::BTreeMap;

use simworld_core::Tick;

use crate::characters::{Leg, Refuges};
use crate::{
    Area, Cell, Colony, Cover, Kind, Object, ObjectId, Rejection, RoomType, Site, Terrain, Tile,
};

impl Colony {
    pub(crate) fn set_terrain(&mut self, area: Area, terrain: Option<Kind<Terrain>>, now: Tick) {
        self.change_footing(area, now, |tile| *tile = tile.with_terrain(terrain));
        self.update_rooms(area);
    }

    pub(crate) fn set_zone(&mut self, area: Area, zone: Option<Kind<RoomType>>) {
        self.map.edit(area, |tile| tile.zone = zone);
        self.note_redraw(area);
        self.update_rooms(area);
    }

    pub(crate) fn set_locked(&mut self, door: Cell, locked: bool, now: Tick) {
        self.change_footing(door.into(), now, |tile| tile.locked = locked);
    }

    pub(crate) fn place_object(&mut self, mut object: Object, now: Tick) -> ObjectId {
        let (footprint, reach) = (object.footprint(&self.rules), object.reach(&self.rules));
        let cover = self.cover_of(&object);
        let room = self.rooms.at(object.cell());
        object.room = room;
        let id = self.objects.insert(object);
        self.map.edit_objects(reach, |objects| objects.push(id));
        if let Some(room) = room {
            self.rooms
                .set_holds(room, id, true, &self.rules, &self.objects);
        }
        self.change_footing(footprint, now, |tile| tile.cover = cover);
        id
    }

    pub(crate) fn remove_object(&mut self, id: ObjectId, now: Tick) {
        let Some(object) = self.objects.remove(id) else {
            return;
        };
        self.map.edit_objects(object.reach(&self.rules), |objects| {
            objects.retain(|&other| other != id)
        });
        if let Some(room) = object.room {
            self.rooms
                .set_holds(room, id, false, &self.rules, &self.objects);
        }
        self.change_footing(object.footprint(&self.rules), now, |tile| {
            tile.cover = Cover::Bare
        });
    }

    pub(crate) fn cover_of(&self, object: &Object) -> Cover {
        if self.rules.objects[object.kind].solid {
            Cover::Solid
        } else {
            Cover::Passable
        }
    }

    fn update_rooms(&mut self, area: Area) {
        let site = Site {
            map: &self.map,
            rules: &self.rules,
        };
        self.rooms.update(site, &mut self.objects, area);
    }

    fn note_redraw(&mut self, area: Area) {
        self.caches.revision += 1;
        for chunk in area.chunks() {
            self.caches
                .chunk_revisions
                .insert(chunk, self.caches.revision);
        }
    }

    /// Refuses a change that would leave someone with no cell to stand on in the whole map.
    pub(crate) fn check_refuge(
        &self,
        area: Area,
        now: Tick,
        change: impl Fn(Tile) -> Tile,
    ) -> Result<(), Rejection> {
        let site = self.site();
        let roles_after = |cell| {
            let tile = self.map.tile(cell);
            site.footing_of(if area.contains(cell) {
                change(tile)
            } else {
                tile
            })
            .roles
        };
        let crossing = self.characters_crossing(area, now).into_iter();
        let mut homeless =
            crossing.fold(0, |roles, id| roles | 1 << self.characters[id].role.bit());
        let mut cells = area
            .widened(1)
            .cells()
            .chain(self.map.size().area().cells());
        while homeless != 0 {
            homeless &= !roles_after(cells.next().ok_or(Rejection::NowhereToStand {})?);
        }
        Ok(())
    }

    /// Edits tiles, stops the walkers whom that blocks, and moves those whom it builds on.
    fn change_footing(&mut self, area: Area, now: Tick, change: impl FnMut(&mut Tile)) {
        // A diagonal step needs the cells beside it too.
        let affected = self.characters_crossing(area.widened(1), now);
        let mut refuges = BTreeMap::new();
        for &id in &affected {
            let (role, at) = (
                self.characters[id].role,
                self.characters[id].leg.cell_at(now),
            );
            if area.contains(at) {
                let note = || Refuges::before_edit(self.site(), area, at.floor, role);
                refuges.entry((at.floor, role)).or_insert_with(note);
            }
        }
        self.map.edit(area, change);
        self.navigator.get_mut().mark_changed(area);
        self.note_redraw(area);
        for id in affected {
            let (role, leg) = (self.characters[id].role, self.characters[id].leg);
            let at = leg.cell_at(now);
            let legal = leg.legal_part(self.site(), role, now);
            if !self.site().admits(at, role) {
                let refuge = refuges
                    .get_mut(&(at.floor, role))
                    .and_then(|all| all.find(self.site(), leg, at));
                self.set_leg(id, Leg::standing(refuge.unwrap_or(at), now));
                self.halt(id, now);
            } else if legal != leg {
                self.set_leg(id, legal);
                self.halt(id, now);
            }
        }
    }
}

impl Tile {
    pub(crate) fn with_terrain(self, terrain: Option<Kind<Terrain>>) -> Self {
        let locked = self.locked && self.terrain == terrain;
        Self {
            terrain,
            locked,
            ..self
        }
    }
}
