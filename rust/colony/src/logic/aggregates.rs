//! `count`, `sum`, `min`, `max` and `pick`. None depends on the order in which a cache holds
//! its members.

use alloc::vec::Vec;

use simworld_core::Tick;
use simworld_random::RandomExt;

use super::Frame;
use crate::colony::{entity, id_of, value_of};
use crate::rules::language::{Aggregate, Fold, Members, Node};
use crate::{Colony, Sort};

/// How many members and targets one system may look at in a tick before it leaves the rest of its
/// work. It follows from the state alone, and no sensible rules come near it.
const MAX_WORK: u32 = 4_000_000;
/// Some work cannot be left, such as giving a crowd their starting values. Past this, rooms count
/// as empty, or a formula that looks at a room for each of its people could take minutes.
const MAX_UNAVOIDABLE_WORK: u32 = 4 * MAX_WORK;

impl Colony {
    #[inline]
    pub(crate) fn add_work(&self, amount: usize) {
        self.caches
            .work
            .set(self.caches.work.get().saturating_add(amount as u32));
    }

    /// Does some work with an allowance of its own, so that no question changes what a system may do.
    pub(crate) fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.caches.work.take();
        let result = work();
        self.caches.work.set(before);
        result
    }

    #[inline]
    pub(crate) fn is_overworked(&self) -> bool {
        self.caches.work.get() > MAX_WORK
    }

    pub(crate) fn take_census(&mut self, now: Tick) {
        let frame = self.frame(now, 0);
        self.world_stats.census = self
            .rules
            .census
            .iter()
            .map(|node| self.node(node, &frame))
            .collect();
    }

    pub(super) fn census_value(&self, index: usize) -> i64 {
        let value = self.world_stats.census[index];
        match &self.rules.census[index] {
            Node::Aggregate(picked)
                if matches!(picked.fold, Fold::Pick(_))
                    && !self.exists(picked.members.sort(), value) =>
            {
                0
            }
            _ => value,
        }
    }

    pub(super) fn aggregate(&self, aggregate: &Aggregate, frame: &Frame<'_>) -> i64 {
        let Aggregate {
            fold,
            members,
            room,
            each,
            is_ordered,
        } = aggregate;
        if let (Fold::Count, None, None) = (fold, room, each) {
            return self.count(*members) as i64;
        }
        // The rank of a pick lies above its id, and sums cannot overflow on the way.
        let mut result: Option<i128> = None;
        let mut take = |it| {
            let frame = Frame { it, ..*frame };
            let value = i128::from(each.as_ref().map_or(1, |each| self.node(each, &frame)));
            result = match fold {
                Fold::Count => Some(result.unwrap_or(0) + i128::from(value != 0)),
                Fold::Sum => Some(result.unwrap_or(0) + value),
                Fold::Min => Some(result.map_or(value, |least| least.min(value))),
                Fold::Max => result.max(Some(value)),
                Fold::Pick(_) if value == 0 => result,
                Fold::Pick(site) => result.max(Some(
                    i128::from(frame.random((*site).into()).next32()) << 64 | i128::from(it),
                )),
            };
        };
        match room {
            Some(room) => {
                self.each_in_room(*members, self.node(room, frame), frame.tick, &mut take)
            }
            None => self.each_in_world(*members, *is_ordered, &mut take),
        }
        match fold {
            Fold::Pick(_) => result.unwrap_or(0) as i64,
            _ => result.unwrap_or(0).clamp(i64::MIN.into(), i64::MAX.into()) as i64,
        }
    }

    fn count(&self, members: Members) -> usize {
        match members {
            Members::Characters(None) => self.characters.len(),
            Members::Characters(Some(role)) => self.count_of(role) as usize,
            Members::Objects(kind) => self.caches.objects[kind.index()].len(),
            Members::Rooms(kind) => self.caches.rooms[kind.index()].len(),
            Members::Blueprints => self.blueprints.len(),
        }
    }

    pub(super) fn slot_count(&self, sort: Sort) -> usize {
        match sort {
            Sort::Character => self.characters.slot_count(),
            Sort::Object => self.objects.slot_count(),
            Sort::Room => self.rooms.slot_count(),
            Sort::Blueprint => self.blueprints.slot_count(),
        }
    }

    /// The entity in a slot, if it belongs to the set.
    pub(super) fn member_at(&self, members: Members, slot: usize) -> Option<i64> {
        match members {
            Members::Characters(role) => {
                let id = self.characters.id_at(slot)?;
                role.is_none_or(|role| self.characters[id].role == role)
                    .then(|| value_of(id))
            }
            Members::Objects(kind) => self
                .objects
                .id_at(slot)
                .filter(|&id| self.objects[id].kind == kind)
                .map(value_of),
            Members::Rooms(kind) => self
                .rooms
                .id_at(slot)
                .filter(|&id| self.rooms[id].kind == kind)
                .map(value_of),
            Members::Blueprints => self.blueprints.id_at(slot).map(value_of),
        }
    }

    fn each_in_world(&self, members: Members, is_ordered: bool, take: &mut dyn FnMut(i64)) {
        let member = |slot| self.member_at(members, slot);
        match members {
            Members::Objects(kind) => self.caches.objects[kind.index()]
                .all()
                .filter_map(member)
                .for_each(take),
            Members::Rooms(kind) if is_ordered => {
                let mut slots: Vec<_> = self.caches.rooms[kind.index()].all().collect();
                slots.sort();
                slots.into_iter().filter_map(member).for_each(take);
            }
            Members::Rooms(kind) => self.caches.rooms[kind.index()]
                .all()
                .filter_map(member)
                .for_each(take),
            _ => (0..self.slot_count(members.sort()))
                .filter_map(member)
                .for_each(take),
        }
    }

    fn each_in_room(
        &self,
        members: Members,
        room_value: i64,
        now: Tick,
        take: &mut dyn FnMut(i64),
    ) {
        let is_affordable = self.caches.work.get() <= MAX_UNAVOIDABLE_WORK;
        let Some(room) = entity(&self.rooms, room_value).filter(|_| is_affordable) else {
            return;
        };
        let member = |slot| {
            self.add_work(1);
            self.member_at(members, slot)
        };
        if let Members::Objects(_) = members {
            return room
                .objects
                .iter()
                .map(|id| id.slot())
                .filter_map(member)
                .for_each(take);
        }
        self.add_work(room.cell_count() as usize / crate::CHUNK_CELLS);
        let is_inside = |&id: &i64| {
            self.cell_of(Sort::Character, id, now)
                .and_then(|cell| self.rooms.at(cell))
                == id_of(room_value)
        };
        self.caches
            .crowd
            .near(room.bounds())
            .filter_map(member)
            .filter(is_inside)
            .for_each(take);
    }
}
