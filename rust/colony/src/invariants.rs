//! What holds of every colony between ticks. Loading checks it, so that a file with impossible
//! contents is refused, and tests check it as they run.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;

use simworld_core::{Fault, Tick};

use crate::caches::Caches;
use crate::grid::Spot;
use crate::logic::Deferred;
use crate::{Catalog, Character, Colony, Design, Kind, Meaning, Phase, Purpose, Sort};

pub(crate) fn ensure(holds: bool, what: &str) -> Result<(), Fault> {
    if holds {
        Ok(())
    } else {
        Err(Fault::new(format!("impossible world: {what}")))
    }
}

impl<T> Catalog<T> {
    pub(crate) fn has(&self, kind: Kind<T>) -> bool {
        kind.index() < self.len()
    }
}

impl Colony {
    /// Checks the state at `now` against itself: every name and id means something, nobody is
    /// inside a wall, no slot is taken twice, and nobody has been forgotten.
    pub fn check_invariants(&self, now: Tick) -> Result<(), Fault> {
        self.map.check(&self.rules, &self.objects)?;
        self.check_objects()?;
        self.rooms
            .check(&self.rules, &self.objects, self.map.size())?;
        self.check_numbers()?;
        let mut slots = BTreeSet::new();
        let waiting: BTreeSet<_> = self.backlog.iter().copied().collect();
        let in_line: BTreeSet<_> = self.queues.values().flatten().collect();
        for (id, character) in self.characters.iter() {
            self.check_walk(character, now)?;
            self.check_task(character, in_line.contains(&id))?;
            let claim = self.target_object(&character.task).zip(character.task.slot);
            ensure(
                claim.is_none_or(|claim| slots.insert(claim)),
                "a slot is taken twice",
            )?;
            ensure(
                character.is_in_backlog == waiting.contains(&id),
                "the backlog is out of step",
            )?;
            let is_looked_after = character.is_in_backlog
                || self.wakes.due(id.slot()).is_some()
                || character.task.purpose == Purpose::Follow;
            ensure(is_looked_after, "a character will never wake")?;
        }
        for (&object, queue) in &self.queues {
            let is_in_line = |&id| {
                self.characters.get(id).is_some_and(|one| {
                    one.task.phase == Phase::Queueing
                        && self.target_object(&one.task) == Some(object)
                })
            };
            let is_distinct = queue.iter().collect::<BTreeSet<_>>().len() == queue.len();
            ensure(
                is_distinct && queue.iter().all(is_in_line),
                "a queue holds someone who is not in it",
            )?;
        }
        Ok(())
    }

    /// Checks that what the caches hold is what the state implies, by building them afresh.
    pub fn check_caches(&mut self) -> Result<(), Fault> {
        let kept = core::mem::take(&mut self.caches);
        self.rebuild_caches();
        let fresh = core::mem::replace(&mut self.caches, kept);
        let kept = &self.caches;
        let counted = |counts: &[Vec<u32>]| -> BTreeSet<_> {
            let each = counts.iter().enumerate().flat_map(|(link, counts)| {
                counts
                    .iter()
                    .enumerate()
                    .map(move |(slot, &count)| (link, slot, count))
            });
            each.filter(|entry| entry.2 > 0).collect()
        };
        ensure(
            (&kept.claims, &kept.takers, &kept.leads)
                == (&fresh.claims, &fresh.takers, &fresh.leads),
            "a reservation is orphaned",
        )?;
        ensure(
            (&kept.role_counts, counted(&kept.link_counts))
                == (&fresh.role_counts, counted(&fresh.link_counts)),
            "a count is wrong",
        )?;
        let indexes = |caches: &Caches| -> Vec<_> {
            let sought = caches
                .sought_roles
                .iter()
                .chain(&caches.sought_activities)
                .flatten();
            caches
                .objects
                .iter()
                .chain(&caches.rooms)
                .chain([&caches.blueprints])
                .chain(sought)
                .map(|index| index.entries())
                .collect()
        };
        ensure(
            kept.planned == fresh.planned && indexes(kept) == indexes(&fresh),
            "an index is stale",
        )
    }

    fn check_objects(&self) -> Result<(), Fault> {
        let (rules, size) = (self.rules(), self.map.size());
        for (id, object) in self.objects.iter() {
            ensure(
                rules.objects.has(object.kind) && object.rotation < 4,
                "an object of no kind",
            )?;
            let is_covered = |cell| self.map.tile(cell).cover == object.cover(rules);
            ensure(
                object.footprint(rules).cells().all(is_covered),
                "an object is not on the map",
            )?;
            let is_listed = |room| {
                self.rooms.get(room).is_some_and(|room| {
                    room.objects
                        .get(room.objects.partition_point(|&other| other < id))
                        == Some(&id)
                })
            };
            ensure(
                object.room.is_none_or(is_listed),
                "an object is not in its room",
            )?;
        }
        for (_, blueprint) in self.blueprints.iter() {
            let is_known = match blueprint.design {
                Design::Terrain(terrain) => rules.terrain.has(terrain),
                Design::Object(object, _) => rules.objects.has(object),
                Design::Demolition => true,
            };
            ensure(
                is_known
                    && size.contains(blueprint.cell())
                    && size.contains(blueprint.footprint(rules).max),
                "a blueprint is off the map",
            )?;
        }
        let is_locked = |door: &Spot| self.map.tile(door.cell()).locked;
        ensure(self.locks.keys().all(is_locked), "a lock is on no door")
    }

    fn check_numbers(&self) -> Result<(), Fault> {
        let (rules, stats) = (self.rules(), &self.world_stats);
        let lengths = [
            stats.values.len(),
            stats.causes.len(),
            stats.census.len(),
            self.schedules.len(),
            self.events.len(),
        ];
        let count = rules.world_limits.len();
        ensure(
            lengths
                == [
                    count,
                    count,
                    rules.census.len(),
                    rules.schedules.len(),
                    rules.events.len(),
                ],
            "the world's numbers do not fit its rules",
        )?;
        ensure(
            self.schedules
                .iter()
                .flat_map(|timetable| timetable.blocks)
                .all(|block| rules.blocks.has(block)),
            "a schedule has an unknown block",
        )?;
        for (sort, slots) in [
            (Sort::Character, self.characters.slot_count()),
            (Sort::Object, self.objects.slot_count()),
            (Sort::Room, self.rooms.slot_count()),
        ] {
            let (layout, table) = (rules.layout(sort), self.table(sort));
            ensure(
                Some(table.len()) == slots.checked_mul(layout.width.into()),
                "a table does not fit its rules",
            )?;
            let items = || {
                layout
                    .columns
                    .iter()
                    .filter(|column| column.meaning == Meaning::Item)
            };
            ensure(
                table
                    .chunks(layout.width.into())
                    .all(|row| items().all(|item| row[usize::from(item.offset)] >= 0)),
                "a count of items is negative",
            )?;
        }
        let is_known = |(deferred, _): &(Deferred, _)| match *deferred {
            Deferred::Spawn { role, .. } | Deferred::SetRole(_, role) => rules.roles.has(role),
            Deferred::Start { activity, .. } => rules.activities.has(activity),
            _ => true,
        };
        ensure(
            self.deferred.iter().all(is_known),
            "an effect names something unknown",
        )
    }

    fn check_walk(&self, character: &Character, now: Tick) -> Result<(), Fault> {
        let (roles, size, leg) = (&self.rules.roles, self.map.size(), character.leg);
        ensure(
            roles.has(character.role) && roles.has(character.walks_as),
            "a character of no role",
        )?;
        ensure(leg.is_well_formed(now), "a leg of a walk is malformed")?;
        let mut cells = [leg.from(), leg.to(), character.task.goal()]
            .into_iter()
            .chain(character.route());
        ensure(
            cells.all(|cell| size.contains(cell)),
            "a character is off the map",
        )?;
        ensure(
            self.site().admits(leg.cell_at(now), character.walks_as),
            "a character is inside a wall",
        )?;
        ensure(
            leg.legal_part(self.site(), character.walks_as, now) == leg,
            "a character is walking through a wall",
        )
    }

    fn check_task(&self, character: &Character, is_in_line: bool) -> Result<(), Fault> {
        let task = &character.task;
        ensure(
            task.activity()
                .is_none_or(|activity| self.rules.activities.has(activity)),
            "an unknown activity",
        )?;
        ensure(
            task.target(&self.rules).is_some() || task.target == 0,
            "a target for a task that has none",
        )?;
        let object = self.target_object(task);
        let is_slot = |(object, slot)| {
            self.objects[object]
                .slots(&self.rules)
                .nth(usize::from(slot))
                .is_some()
        };
        ensure(
            object.zip(task.slot).is_none_or(is_slot),
            "a claim on a slot that is not there",
        )?;
        ensure(
            task.phase != Phase::Queueing || is_in_line && task.slot.is_none(),
            "someone queues for nothing",
        )
    }
}
