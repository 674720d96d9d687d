//! The state of a colony, and how it is read.

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use simworld_core::{Arena, Digested, Id, Streams, Tick, WakeQueue};

use crate::caches::Caches;
use crate::cause::{Cause, Source};
use crate::grid::Spot;
use crate::logic::{Deferred, EventState, Table, Timetable, WorldStats};
use crate::{
    Blueprint, Cell, Character, CharacterId, Chunk, Data, Decision, Event, Kind, Map, Object,
    ObjectId, ObjectType, Role, Rooms, Rules, Site, Size, Sort,
};

/// A map, and all that lives on it. Each field that is not skipped is a section of the hash.
#[derive(Serialize, Deserialize)]
pub struct Colony {
    pub(crate) rules: Digested<Arc<Rules>>,
    /// Keys the random numbers that must not move a stream, such as those in scores.
    pub(crate) salt: u64,
    pub(crate) map: Digested<Map>,
    /// Each locked door, and why it is.
    pub(crate) locks: Digested<BTreeMap<Spot, Cause>>,
    pub(crate) objects: Arena<Object>,
    pub(crate) rooms: Digested<Rooms>,
    pub(crate) blueprints: Arena<Blueprint>,
    pub(crate) characters: Arena<Character>,
    pub(crate) world_stats: WorldStats,
    pub(crate) character_stats: Table,
    pub(crate) object_stats: Table,
    pub(crate) room_stats: Table,
    pub(crate) schedules: Digested<Vec<Timetable>>,
    pub(crate) events: Vec<EventState>,
    pub(crate) wakes: WakeQueue,
    /// Those who wait for their turn to decide.
    pub(crate) backlog: VecDeque<CharacterId>,
    /// A bit for each role whose members are all to think again.
    pub(crate) alerted_roles: u64,
    /// Those who stand in line for an object, first come first.
    pub(crate) queues: BTreeMap<ObjectId, Vec<CharacterId>>,
    pub(crate) deferred: VecDeque<(Deferred, Cause)>,
    /// What scripts keep in the world.
    pub(crate) data: Digested<BTreeMap<String, Digested<Data>>>,
    #[serde(skip)]
    pub(crate) caches: Caches,
    /// Events on their way to the host; empty between commands and systems.
    #[serde(skip)]
    pub(crate) outbox: Vec<Event>,
}

/// Hears the workings of the decisions that it asks for.
pub(crate) trait Watcher {
    fn watches(&mut self, _character: CharacterId) -> bool {
        false
    }

    fn decided(&mut self, _character: CharacterId, _decision: Decision) {}
}

impl Watcher for () {}

/// What the colony needs of the world while a command or a system runs.
pub(crate) struct Turn<'a> {
    pub tick: Tick,
    pub streams: &'a mut Streams,
    pub watcher: &'a mut dyn Watcher,
    /// What is making changes at this moment.
    pub source: Source,
}

impl Turn<'_> {
    pub fn cause(&self) -> Cause {
        Cause {
            tick: self.tick,
            source: self.source,
        }
    }

    /// Does some work in the name of `source`.
    pub fn acting_for<T>(&mut self, source: Source, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = core::mem::replace(&mut self.source, source);
        let result = work(self);
        self.source = before;
        result
    }
}

impl Colony {
    /// An empty colony, walkable on floor 0.
    pub fn new(rules: Rules, size: Size, seed: u64) -> Self {
        let mut colony = Self {
            salt: seed,
            map: Map::new(size, rules.ground).into(),
            rules: Arc::new(rules).into(),
            locks: Digested::default(),
            objects: Arena::default(),
            rooms: Rooms::new(size).into(),
            blueprints: Arena::default(),
            characters: Arena::default(),
            world_stats: WorldStats::default(),
            character_stats: Table::default(),
            object_stats: Table::default(),
            room_stats: Table::default(),
            schedules: Digested::default(),
            events: Vec::new(),
            wakes: WakeQueue::default(),
            backlog: VecDeque::new(),
            alerted_roles: 0,
            queues: BTreeMap::new(),
            deferred: VecDeque::new(),
            data: Digested::default(),
            caches: Caches::default(),
            outbox: Vec::new(),
        };
        colony.rebuild_caches();
        colony.start_logic(0);
        colony
    }

    /// The rules, held apart from the colony so that it can change meanwhile.
    #[inline]
    pub(crate) fn shared_rules(&self) -> Arc<Rules> {
        Arc::clone(&self.rules)
    }

    /// The rules that it runs by.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What each cell holds.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The map as walkers meet it.
    #[inline]
    pub fn site(&self) -> Site<'_> {
        Site {
            map: &self.map,
            rules: &self.rules,
            plain: &self.caches.plain,
        }
    }

    /// Every object.
    pub fn objects(&self) -> &Arena<Object> {
        &self.objects
    }

    /// Every room.
    pub fn rooms(&self) -> &Rooms {
        &self.rooms
    }

    /// Everything that is planned and not yet built.
    pub fn blueprints(&self) -> &Arena<Blueprint> {
        &self.blueprints
    }

    /// Every character.
    pub fn characters(&self) -> &Arena<Character> {
        &self.characters
    }

    /// How many characters have a role.
    pub fn count_of(&self, role: Kind<Role>) -> u32 {
        self.caches.role_counts[role.index()]
    }

    /// What scripts have stored with `set_data`, by key.
    pub fn data(&self) -> &BTreeMap<String, Digested<Data>> {
        &self.data
    }

    /// Whether there is an entity of this sort with this id.
    #[inline]
    pub fn exists(&self, sort: Sort, id: i64) -> bool {
        match sort {
            Sort::Character => entity(&self.characters, id).is_some(),
            Sort::Object => entity(&self.objects, id).is_some(),
            Sort::Room => entity(&self.rooms, id).is_some(),
            Sort::Blueprint => entity(&self.blueprints, id).is_some(),
        }
    }

    /// Where an entity is; for a room, the middle of its box.
    pub fn cell_of(&self, sort: Sort, id: i64, now: Tick) -> Option<Cell> {
        match sort {
            Sort::Character => {
                entity(&self.characters, id).map(|character| character.leg.cell_at(now))
            }
            Sort::Object => entity(&self.objects, id).map(Object::cell),
            Sort::Room => entity(&self.rooms, id).map(|room| room.centre()),
            Sort::Blueprint => entity(&self.blueprints, id).map(Blueprint::cell),
        }
    }

    /// The object that covers a cell.
    pub fn object_at(&self, cell: Cell) -> Option<ObjectId> {
        let mut near = self.map.objects_near(cell.chunk()).iter().copied();
        near.find(|&id| self.objects[id].footprint(&self.rules).contains(cell))
    }

    /// How many of an object's slots are taken, by people who are there or on their way.
    pub fn users_of(&self, object: ObjectId) -> u32 {
        self.caches.claims[object.slot()].slots.count_ones()
    }

    /// Those who stand in line for an object, in order.
    pub fn queue_of(&self, object: ObjectId) -> &[CharacterId] {
        self.queues.get(&object).map_or(&[], |queue| queue)
    }

    /// A number that grows with each change to the map, for views. It starts again after a load.
    pub fn map_revision(&self) -> u64 {
        self.caches.revision
    }

    /// The chunks whose tiles, objects or blueprints have changed since
    /// [`map_revision`](Self::map_revision) was `revision`.
    pub fn chunks_changed_since(&self, revision: u64) -> impl Iterator<Item = Chunk> {
        let count = if revision < self.caches.revision {
            usize::MAX
        } else {
            0
        };
        let chunks = self.caches.chunk_revisions.iter().take(count);
        chunks
            .filter(move |(_, changed)| **changed > revision)
            .map(|(&chunk, _)| chunk)
    }

    /// The chunks that are built or planned on.
    pub fn used_chunks(&self) -> BTreeSet<Chunk> {
        let planned = self.blueprints.iter().map(|(_, plan)| plan.cell().chunk());
        self.map.built_chunks().chain(planned).collect()
    }

    /// Whether the role can walk between two cells.
    pub fn can_reach(&self, from: Cell, to: Cell, role: Kind<Role>) -> bool {
        self.caches
            .navigator
            .borrow_mut()
            .can_reach(&self.site(), from, to, role.bit())
    }

    /// Replaces `path` with both ends of a way and each turning cell. `false` if there is none.
    pub fn find_path(&self, from: Cell, to: Cell, role: Kind<Role>, path: &mut Vec<Cell>) -> bool {
        self.note_effort(0, 1);
        self.caches
            .navigator
            .borrow_mut()
            .find_path(&self.site(), from, to, role.bit(), path)
    }

    /// The slots of an object that nobody has taken, with their cells.
    pub(crate) fn free_slots(&self, id: ObjectId) -> impl Iterator<Item = (u8, Cell)> {
        let taken = self.caches.claims[id.slot()].slots;
        (0..)
            .zip(self.objects[id].slots(&self.rules))
            .filter(move |(slot, _)| taken >> slot & 1 == 0)
    }

    /// The nearest object of a kind with a free slot that the role can walk to, in one search.
    /// Replaces `path` with the way to that slot.
    pub fn find_nearest_object(
        &self,
        from: Cell,
        kind: Kind<ObjectType>,
        role: Kind<Role>,
        path: &mut Vec<Cell>,
    ) -> Option<ObjectId> {
        let slots = |chunk| {
            let near = self
                .map
                .objects_near(chunk)
                .iter()
                .filter(move |&&id| self.objects[id].kind == kind);
            let slots = near.flat_map(|&id| self.free_slots(id).map(move |(_, cell)| (id, cell)));
            slots.filter(move |(_, cell)| cell.chunk() == chunk)
        };
        let targets =
            |chunk, cells: &mut Vec<Cell>| cells.extend(slots(chunk).map(|(_, cell)| cell));
        let found = self.caches.navigator.borrow_mut().find_nearest(
            &self.site(),
            from,
            role.bit(),
            targets,
            path,
        )?;
        slots(found.chunk())
            .find(|&(_, cell)| cell == found)
            .map(|(id, _)| id)
    }
}

/// The id that a value in an expression stands for.
#[inline]
pub(crate) fn id_of<T>(value: i64) -> Option<Id<T>> {
    Id::from_bits(value as u64)
}

/// An id as a value in an expression.
#[inline]
pub(crate) fn value_of<T>(id: Id<T>) -> i64 {
    id.to_bits() as i64
}

/// The id, if its entity is still there.
#[inline]
pub(crate) fn live_id<T>(arena: &Arena<T>, value: i64) -> Option<Id<T>> {
    id_of(value).filter(|&id| arena.get(id).is_some())
}

#[inline]
pub(crate) fn entity<T>(arena: &Arena<T>, value: i64) -> Option<&T> {
    arena.get(id_of(value)?)
}
