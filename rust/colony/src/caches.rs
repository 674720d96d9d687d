//! What follows from the state. It is never saved, and no outcome depends on its history.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::cell::{Cell as Shared, RefCell};
use core::cmp::Reverse;

use crate::characters::Crowd;
use crate::grid::Spot;
use crate::map::PlainCells;
use crate::mind::Rating;
use crate::nearby::Nearby;
use crate::rules::{Aim, Which};
use crate::{
    Activity, Area, BlueprintId, Cell, CharacterId, Chunk, Colony, Kind, Navigator, Rules, Size,
};

/// Who has claimed an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Claims {
    /// A bit for each slot that is taken.
    pub slots: u32,
    /// How many are in its queue, or on their way to it.
    pub waiting: u32,
}

/// How much searching a colony has done since it was started or loaded. No outcome depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// Possible targets and members of sets that were looked at.
    pub candidates: u64,
    /// Paths that were searched for, found or not.
    pub paths: u64,
}

pub(crate) struct Caches {
    pub navigator: RefCell<Navigator>,
    /// For each role that has asked, the stretches of the map's edge that it can stand on.
    pub edges: RefCell<BTreeMap<u8, Vec<Area>>>,
    pub plain: PlainCells,
    pub crowd: Crowd,
    /// By kind.
    pub objects: Vec<Nearby>,
    /// By kind.
    pub rooms: Vec<Nearby>,
    pub blueprints: Nearby,
    /// Characters by where they are going, for the roles that some activity looks for.
    pub sought_roles: Vec<Option<Nearby>>,
    /// The same for the activities that some activity looks for.
    pub sought_activities: Vec<Option<Nearby>>,
    pub role_counts: Vec<u32>,
    /// By the object's slot.
    pub claims: Vec<Claims>,
    /// How many have chosen a target, for the activities that have a capacity.
    pub takers: BTreeMap<(Kind<Activity>, i64), u32>,
    /// Leaders with their followers. `None` only serves as the start of a range.
    pub leads: BTreeSet<(i64, Option<CharacterId>)>,
    /// For each link, by the slot of its other end.
    pub link_counts: Vec<Vec<u32>>,
    /// The blueprint on a cell: for an object (`true`) or for its terrain.
    pub planned: BTreeMap<(Spot, bool), BlueprintId>,
    pub revision: u64,
    pub chunk_revisions: BTreeMap<Chunk, u64>,
    /// Members of sets and targets looked at since the current system began.
    pub work: Shared<u32>,
    pub effort: Shared<Effort>,
    pub scratch: Scratch,
}

/// Buffers that are kept only for their memory.
#[derive(Default)]
pub(crate) struct Scratch {
    pub path: Vec<Cell>,
    pub woken: Vec<u32>,
    pub ratings: Vec<Rating>,
    pub pool: Shared<Vec<Reverse<u64>>>,
}

impl Default for Caches {
    fn default() -> Self {
        Self::new(Size::SMALLEST)
    }
}

impl Caches {
    fn new(size: Size) -> Self {
        Self {
            navigator: Navigator::new(size).into(),
            edges: RefCell::default(),
            plain: PlainCells::default(),
            crowd: Crowd::new(size),
            objects: Vec::new(),
            rooms: Vec::new(),
            blueprints: Nearby::new(size),
            sought_roles: Vec::new(),
            sought_activities: Vec::new(),
            role_counts: Vec::new(),
            claims: Vec::new(),
            takers: BTreeMap::new(),
            leads: BTreeSet::new(),
            link_counts: Vec::new(),
            planned: BTreeMap::new(),
            revision: 0,
            chunk_revisions: BTreeMap::new(),
            work: Shared::new(0),
            effort: Shared::default(),
            scratch: Scratch::default(),
        }
    }

    fn for_rules(size: Size, rules: &Rules) -> Self {
        let mut caches = Self {
            objects: alloc::vec![Nearby::new(size); rules.objects.len()],
            rooms: alloc::vec![Nearby::new(size); rules.rooms.len()],
            sought_roles: alloc::vec![None; rules.roles.len()],
            sought_activities: alloc::vec![None; rules.activities.len()],
            role_counts: alloc::vec![0; rules.roles.len()],
            link_counts: alloc::vec![Vec::new(); rules.definition().links.len()],
            ..Self::new(size)
        };
        for (_, activity) in rules.activities.iter() {
            match activity.aim {
                Aim::Character(_, Some(doing)) => {
                    caches.sought_activities[doing.index()] = Some(Nearby::new(size))
                }
                Aim::Character(Some(Which::Any(role)), None) => {
                    caches.sought_roles[role.index()] = Some(Nearby::new(size))
                }
                _ => {}
            }
        }
        caches
    }
}

impl Colony {
    /// How much searching has been done, for telling which rules are costly.
    pub fn effort(&self) -> Effort {
        self.caches.effort.get()
    }

    pub(crate) fn note_effort(&self, candidates: u32, paths: u32) {
        let before = self.effort();
        self.caches.effort.set(Effort {
            candidates: before.candidates.wrapping_add(candidates.into()),
            paths: before.paths.wrapping_add(paths.into()),
        });
    }

    pub(crate) fn rebuild_caches(&mut self) {
        self.caches = Caches::for_rules(self.map.size(), &self.rules);
        self.caches.plain = PlainCells::of(self.site());
        self.caches
            .claims
            .resize(self.objects.slot_count(), Claims::default());
        for (id, object) in self.objects.iter() {
            self.caches.objects[object.kind.index()].set(id.slot(), object.cell(), true);
        }
        for (id, room) in self.rooms.iter() {
            self.caches.rooms[room.kind.index()].set(id.slot(), room.centre(), true);
        }
        for id in self.blueprints.ids().collect::<Vec<_>>() {
            self.index_blueprint(id, true);
        }
        for id in self.characters.ids().collect::<Vec<_>>() {
            self.index_character(id, true);
        }
    }

    /// Takes over what another colony has worked out about the paths that both maps share.
    pub fn adopt_caches(&mut self, other: Colony) {
        self.caches.navigator = match self.has_same_ground(&other) {
            true => other.caches.navigator,
            false => return,
        };
        for chunk in self.map.built_chunks().chain(other.map.built_chunks()) {
            if self.map.built_tiles(chunk) != other.map.built_tiles(chunk) {
                self.caches.navigator.get_mut().mark_changed(chunk.area());
            }
        }
    }

    fn has_same_ground(&self, other: &Colony) -> bool {
        let footings = |colony: &Colony| {
            colony
                .rules
                .terrain
                .iter()
                .map(|(_, terrain)| terrain.footing)
                .collect::<Vec<_>>()
        };
        (self.map.size(), self.map.ground(), footings(self))
            == (other.map.size(), other.map.ground(), footings(other))
    }
}
