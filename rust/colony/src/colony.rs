//! The state of a colony, and how it is read.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::Vec;
use core::cell::RefCell;

use serde::{Deserialize, Serialize};
use simworld_core::{Arena, Digested, Streams, Tick, WakeQueue};

use crate::characters::Crowd;
use crate::{
    Cell, Character, CharacterId, Chunk, Event, Happening, Kind, Map, Navigator, Object, ObjectId,
    ObjectType, Role, Rooms, Rules, Site, Size,
};

/// A map, and all that lives on it. Each field that is not skipped is a section of the hash.
#[derive(Serialize, Deserialize)]
pub struct Colony {
    pub(crate) rules: Digested<Rules>,
    pub(crate) map: Digested<Map>,
    pub(crate) objects: Arena<Object>,
    pub(crate) rooms: Digested<Rooms>,
    pub(crate) characters: Arena<Character>,
    pub(crate) wakes: WakeQueue,
    /// Those who wait for their turn to decide.
    pub(crate) backlog: VecDeque<CharacterId>,
    #[serde(skip, default = "no_navigator")]
    pub(crate) navigator: RefCell<Navigator>,
    #[serde(skip)]
    pub(crate) caches: Caches,
    /// Events on their way to the host; empty between commands and systems.
    #[serde(skip)]
    pub(crate) outbox: Vec<Event>,
}

fn no_navigator() -> RefCell<Navigator> {
    Navigator::new(Size::new(1, 1, 1).expect("the smallest size is valid")).into()
}

/// What follows from the state, and room to work in. No outcome depends on its history.
#[derive(Default)]
pub(crate) struct Caches {
    pub crowd: Crowd,
    pub revision: u64,
    pub chunk_revisions: BTreeMap<Chunk, u64>,
    pub path: Vec<Cell>,
    pub woken: Vec<u32>,
}

/// What the colony needs of the world while a command or a system runs.
pub(crate) struct Turn<'a> {
    pub(crate) tick: Tick,
    pub(crate) streams: &'a mut Streams,
}

impl Colony {
    /// An empty colony, walkable on floor 0.
    pub fn new(rules: Rules, size: Size) -> Self {
        let mut colony = Self {
            map: Map::new(size, rules.ground).into(),
            rules: rules.into(),
            objects: Arena::default(),
            rooms: Rooms::new(size).into(),
            characters: Arena::default(),
            wakes: WakeQueue::default(),
            backlog: VecDeque::new(),
            navigator: no_navigator(),
            caches: Caches::default(),
            outbox: Vec::new(),
        };
        colony.rebuild_caches();
        colony
    }

    pub(crate) fn rebuild_caches(&mut self) {
        let size = self.map.size();
        self.navigator = Navigator::new(size).into();
        self.caches.crowd = Crowd::new(size);
        for (id, character) in self.characters.iter() {
            self.caches
                .crowd
                .enter(id.slot(), character.leg.from().chunk());
        }
    }

    pub(crate) fn announce(&mut self, name: &str, character: CharacterId, now: Tick) {
        self.outbox.push(Event::Happened(Happening {
            name: name.into(),
            tick: now,
            character: Some(character),
            cell: Some(self.characters[character].leg.cell_at(now)),
        }));
    }

    /// The rules that it runs by.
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

    /// Every character.
    pub fn characters(&self) -> &Arena<Character> {
        &self.characters
    }

    /// The object that covers a cell.
    pub fn object_at(&self, cell: Cell) -> Option<ObjectId> {
        let mut near = self.map.objects_near(cell.chunk()).iter().copied();
        near.find(|&id| self.objects[id].footprint(&self.rules).contains(cell))
    }

    /// A number that grows with each change to the map, for views. It starts again after a load.
    pub fn map_revision(&self) -> u64 {
        self.caches.revision
    }

    /// The chunks whose tiles or objects have changed since [`map_revision`](Self::map_revision)
    /// was `revision`.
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

    /// Whether the role can walk between two cells.
    pub fn can_reach(&self, from: Cell, to: Cell, role: Kind<Role>) -> bool {
        self.navigator
            .borrow_mut()
            .can_reach(&self.site(), from, to, role.bit())
    }

    /// Replaces `path` with both ends of a way and each turning cell. `false` if there is none.
    pub fn find_path(&self, from: Cell, to: Cell, role: Kind<Role>, path: &mut Vec<Cell>) -> bool {
        self.navigator
            .borrow_mut()
            .find_path(&self.site(), from, to, role.bit(), path)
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
            let slots = near.flat_map(|&id| {
                self.objects[id]
                    .slots(&self.rules)
                    .map(move |slot| (id, slot))
            });
            slots.filter(move |(_, slot)| slot.chunk() == chunk)
        };
        let targets =
            |chunk, cells: &mut Vec<Cell>| cells.extend(slots(chunk).map(|(_, slot)| slot));
        let found = self.navigator.borrow_mut().find_nearest(
            &self.site(),
            from,
            role.bit(),
            targets,
            path,
        )?;
        slots(found.chunk())
            .find(|&(_, slot)| slot == found)
            .map(|(id, _)| id)
    }
}
