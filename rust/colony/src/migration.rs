//! Carries a colony over to other rules, matching everything by name.

use alloc::string::ToString;
use alloc::sync::Arc;
use alloc::vec::Vec;

use simworld_core::{Streams, Tick, codec};

use crate::cause::{Cause, Source};
use crate::colony::value_of;
use crate::logic::{Address, Deferred, Table};
use crate::{
    Area, Catalog, Chunk, Colony, Design, HOURS, Kind, Meaning, Rejection, Rules, Sort, Turn,
};

/// The kind in `new` that has the name of a kind in `old`.
fn twin<T>(kind: Kind<T>, old: &Catalog<T>, new: &Catalog<T>) -> Option<Kind<T>> {
    new.find(old.name(kind))
}

/// The same, for a kind that the world cannot do without.
fn needed<T>(
    sort: &str,
    kind: Kind<T>,
    old: &Catalog<T>,
    new: &Catalog<T>,
) -> Result<Kind<T>, Rejection> {
    twin(kind, old, new).ok_or_else(|| Rejection::StillInUse {
        sort: sort.into(),
        name: old.name(kind).into(),
    })
}

fn carried_cause(cause: Cause, old: &Rules, new: &Rules) -> Cause {
    let source = match cause.source {
        Source::Event(event) => twin(event, &old.events, &new.events).map(Source::Event),
        Source::Activity(activity) => {
            twin(activity, &old.activities, &new.activities).map(Source::Activity)
        }
        other => Some(other),
    };
    Cause {
        source: source.unwrap_or(Source::Engine),
        ..cause
    }
}

impl Colony {
    /// A copy under other rules. Every activity is ended, and everyone decides afresh.
    pub(crate) fn with_rules(&self, rules: Rules, now: Tick) -> Result<Self, Rejection> {
        let mut before = self.copy()?;
        let mut turn = Turn {
            tick: now,
            streams: &mut Streams::new(self.salt),
            watcher: &mut (),
            source: Source::Engine,
        };
        for id in self.characters.ids() {
            if before.characters[id].task.activity().is_some() {
                before.abort_task(id, &mut turn);
            }
        }
        let mut after = before.copy()?;
        after.outbox = core::mem::take(&mut before.outbox);
        *after.rules = Arc::new(rules);
        after.carry_over_building(&before.rules)?;
        after.carry_over_people(&before.rules)?;
        after.carry_over_numbers(&before, now);
        // All at once, since each update follows the whole of any room that it touches.
        let zoned = self.map.built_chunks().filter(|&chunk| {
            let tiles = self.map.built_tiles(chunk).unwrap_or_default();
            tiles.iter().any(|tile| tile.zone.is_some())
        });
        if let Some(area) = zoned.map(Chunk::area).reduce(Area::union) {
            after.update_rooms(area, now);
        }
        for (id, character) in before.characters.iter() {
            after.halt(id, now);
            after.wake_soon(id, now);
            if !after.walk_as(id, after.characters[id].walks_as, now) {
                let role = before.rules.roles.name(character.role).into();
                return Err(Rejection::CannotStand {
                    role,
                    cell: character.leg.cell_at(now),
                });
            }
            after.fit_needs_to_role(id, now);
            after.alert(id);
        }
        Ok(after)
    }

    fn copy(&self) -> Result<Self, Rejection> {
        let mut bytes = Vec::new();
        let copy = codec::encode(self, &mut bytes).and_then(|()| codec::decode::<Self>(&bytes));
        let mut copy = copy.map_err(|error| Rejection::BadRules {
            place: "the world".into(),
            mistake: error.to_string(),
        })?;
        copy.rebuild_caches();
        Ok(copy)
    }

    fn carry_over_building(&mut self, old: &Rules) -> Result<(), Rejection> {
        let new = self.shared_rules();
        let terrain = |kind| needed("terrain", kind, &old.terrain, &new.terrain);
        let zone = |kind| needed("room", kind, &old.rooms, &new.rooms);
        let object = |kind| {
            let twin = needed("object", kind, &old.objects, &new.objects)?;
            let is_alike = old.objects[kind].size == new.objects[twin].size;
            if is_alike {
                Ok(twin)
            } else {
                Err(Rejection::SizeInUse {
                    object: old.objects.name(kind).into(),
                })
            }
        };
        self.map.rename(terrain, zone)?;
        self.rooms.rename(zone)?;
        for door in self.locks.keys().copied().collect::<Vec<_>>() {
            if self
                .site()
                .terrain(door.cell())
                .is_none_or(|terrain| terrain.kind != crate::TerrainKind::Door)
            {
                self.locks.remove(&door);
                self.map
                    .edit(door.cell().into(), |tile| tile.locked = false);
            }
        }
        self.locks
            .values_mut()
            .for_each(|cause| *cause = carried_cause(*cause, old, &new));
        for id in self.objects.ids().collect::<Vec<_>>() {
            let placed = &mut self.objects[id];
            let (reach, cover) = (placed.reach(old), placed.cover(old));
            placed.kind = object(placed.kind)?;
            if (reach, cover) != (placed.reach(&new), placed.cover(&new)) {
                self.map
                    .edit_objects(reach, |objects| objects.retain(|&other| other != id));
                self.map
                    .edit_objects(placed.reach(&new), |objects| objects.push(id));
                self.map.edit(placed.footprint(&new), |tile| {
                    tile.cover = placed.cover(&new)
                });
            }
        }
        for id in self.blueprints.ids().collect::<Vec<_>>() {
            match &mut self.blueprints[id].design {
                Design::Terrain(kind) => *kind = terrain(*kind)?,
                Design::Object(kind, _) => *kind = object(*kind)?,
                Design::Demolition => {}
            }
        }
        Ok(())
    }

    fn carry_over_people(&mut self, old: &Rules) -> Result<(), Rejection> {
        let new = self.shared_rules();
        let role = |kind| needed("role", kind, &old.roles, &new.roles);
        for id in self.characters.ids().collect::<Vec<_>>() {
            let character = &mut self.characters[id];
            character.role = role(character.role)?;
            (character.walks_as, character.shunned) = (character.role, None);
            if let Some(cause) = &mut character.imposed_by {
                **cause = carried_cause(**cause, old, &new);
            }
        }
        self.deferred.retain_mut(|(deferred, cause)| {
            *cause = carried_cause(*cause, old, &new);
            match deferred {
                Deferred::Spawn { role: kind, .. } | Deferred::SetRole(_, kind) => {
                    role(*kind).map(|twin| *kind = twin).is_ok()
                }
                Deferred::Start { activity, .. } => {
                    twin(*activity, &old.activities, &new.activities)
                        .map(|twin| *activity = twin)
                        .is_some()
                }
                _ => true,
            }
        });
        self.alerted_roles = 0;
        Ok(())
    }

    /// Starts every number as the new rules say, then puts back those that the old rules had too.
    fn carry_over_numbers(&mut self, before: &Self, now: Tick) {
        let (old, new) = (before.rules(), self.shared_rules());
        let tables = [
            (Sort::Character, self.characters.slot_count()),
            (Sort::Object, self.objects.slot_count()),
            (Sort::Room, self.rooms.slot_count()),
        ];
        [self.character_stats, self.object_stats, self.room_stats] = tables.map(|(sort, slots)| {
            Table::from(alloc::vec![0; slots * usize::from(new.layout(sort).width)])
        });
        self.rebuild_caches();
        self.start_logic(now);
        let mut kept = Vec::new();
        for (index, (name, value)) in before.world_stats().enumerate() {
            if let Ok(twin) = new.layouts.world_stat(name).map(usize::from) {
                kept.push((Address::World(twin), value));
                self.world_stats.causes[twin] =
                    before.world_stats.causes[index].map(|cause| carried_cause(cause, old, &new));
            }
        }
        let characters = self
            .characters
            .iter()
            .map(|(id, one)| (Sort::Character, value_of(id), &new.roles[one.role].starts));
        let objects = self
            .objects
            .iter()
            .map(|(id, one)| (Sort::Object, value_of(id), &new.objects[one.kind].starts));
        let rooms = self
            .rooms
            .iter()
            .map(|(id, one)| (Sort::Room, value_of(id), &new.rooms[one.kind].starts));
        for (sort, id, starts) in characters.chain(objects).chain(rooms).collect::<Vec<_>>() {
            self.start_stats(sort, starts, &self.frame(now, id));
            for (index, column) in old.layout(sort).columns.iter().enumerate() {
                let leads_to = |meaning| {
                    if let Meaning::Link(_, to) = meaning {
                        Some(to)
                    } else {
                        None
                    }
                };
                let layout = new.layout(sort);
                if let Some(twin) = layout.find(&column.name).filter(|&twin| {
                    leads_to(layout.columns[twin].meaning) == leads_to(column.meaning)
                }) {
                    let value = before.read(Address::Entity(sort, id, index), now);
                    kept.push((Address::Entity(sort, id, twin), value));
                }
            }
        }
        self.settle_numbers(|colony| {
            let has_changed = kept.iter().fold(false, |has_changed, &(address, value)| {
                colony.restore(address, value, now) | has_changed
            });
            colony.take_census(now);
            has_changed
        });
        self.carry_over_timing(before);
    }

    /// Keeps the hours that the player has changed, and how the events stand.
    fn carry_over_timing(&mut self, before: &Self) {
        let (old, new) = (before.rules(), self.shared_rules());
        for ((kind, _), timetable) in old.schedules.iter().zip(before.schedules.iter()) {
            for hour in (0..HOURS).filter(|&hour| timetable.causes[hour].is_some()) {
                if let Some((schedule, block)) = twin(kind, &old.schedules, &new.schedules)
                    .zip(twin(timetable.blocks[hour], &old.blocks, &new.blocks))
                {
                    self.schedules[schedule.index()].blocks[hour] = block;
                    self.schedules[schedule.index()].causes[hour] = timetable.causes[hour];
                }
            }
        }
        for ((kind, _), state) in old.events.iter().zip(&before.events) {
            if let Some(twin) =
                twin(kind, &old.events, &new.events).map(|twin| &mut self.events[twin.index()])
            {
                (twin.next_check, twin.is_spent) =
                    (twin.next_check.min(state.next_check), state.is_spent);
            }
        }
    }
}
