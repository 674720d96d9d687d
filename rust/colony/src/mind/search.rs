//! Finds the target of an activity. Candidates are taken nearest first as the crow flies, and
//! tested for a way there in constant time, so a failed search never walks the map.

use core::ops::ControlFlow;

use simworld_core::Tick;
use simworld_random::RandomExt;

use crate::colony::{entity, id_of, live_id, value_of};
use crate::logic::Frame;
use crate::nearby::Nearby;
use crate::rules::{Aim, Which};
use crate::{
    Activity, Area, Cell, CharacterId, Colony, Kind, ObjectId, ObjectType, Place, Role, RoomId,
    Sort,
};

/// How many usable targets are compared, when the score depends on the target.
const SCORED_TARGETS: u32 = 8;
/// How many places with a queue are compared.
const COMPARED_QUEUES: u32 = 3;
/// After this many objects of a room with no way to them, the rest are taken to have none.
const UNREACHABLE_OBJECTS: u32 = 8;
/// Keeps these draws apart from those of `random` in formulas.
const SEARCH_DOMAIN: u64 = 1 << 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Found {
    pub target: i64,
    /// For an object. Without one, the goal is the end of its queue.
    pub slot: Option<u8>,
    pub goal: Cell,
}

/// Why a candidate would not do. Later variants came closer, and are the ones worth telling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Miss {
    Nothing,
    NotWorking(RoomId),
    /// The target, and the index of the condition in `where`.
    Unsuitable(i64, usize),
    NoWay(i64, Cell),
    Busy(i64),
}

impl Miss {
    /// The one that came closer; the first, if neither did.
    fn or(self, other: Self) -> Self {
        let rank = |miss| match miss {
            Self::Nothing => 0,
            Self::NotWorking(_) => 1,
            Self::Unsuitable(..) => 2,
            Self::NoWay(..) => 3,
            Self::Busy(_) => 4,
        };
        if rank(other) > rank(self) {
            other
        } else {
            self
        }
    }
}

/// One character's search for one activity's target.
pub(super) struct Search<'a> {
    pub colony: &'a Colony,
    pub activity: Kind<Activity>,
    pub rule: &'a Activity,
    pub frame: Frame<'static>,
    pub from: Cell,
    pub role: Kind<Role>,
}

impl Colony {
    pub(super) fn search(
        &self,
        id: CharacterId,
        activity: Kind<Activity>,
        now: Tick,
    ) -> Search<'_> {
        let character = &self.characters[id];
        Search {
            colony: self,
            activity,
            rule: &self.rules.activities[activity],
            frame: self.frame(now, value_of(id)),
            from: character.leg.cut_short(now).to(),
            role: character.walks_as,
        }
    }

    pub(super) fn find_target(
        &self,
        id: CharacterId,
        activity: Kind<Activity>,
        now: Tick,
    ) -> Result<Found, Miss> {
        self.search(id, activity, now).run()
    }
}

impl Search<'_> {
    pub fn random(&self) -> impl RandomExt + use<> {
        self.frame
            .random(SEARCH_DOMAIN | self.activity.value() as u64)
    }

    fn run(&self) -> Result<Found, Miss> {
        let (colony, caches) = (self.colony, &self.colony.caches);
        let spot = |goal| Found {
            target: 0,
            slot: None,
            goal,
        };
        let room_at = |slot| colony.rooms.id_at(slot).map(value_of);
        let character_at = |slot| colony.characters.id_at(slot).map(value_of);
        match &self.rule.aim {
            Aim::Here => Ok(spot(self.from)),
            Aim::Place(Place::Nearby) => Ok(spot(colony.stroll(
                self.from,
                self.role,
                &mut self.random(),
            ))),
            Aim::Place(Place::Edge) => self.edge().map(spot),
            Aim::Place(Place::Blueprint) => self.blueprint(),
            Aim::Room(Which::Any(kind)) => self.among(&caches.rooms[kind.index()], |slot| {
                self.attempt(room_at(slot))
            }),
            Aim::Object(Which::Any(kind)) => self.among(&caches.objects[kind.index()], |slot| {
                self.attempt(colony.objects.id_at(slot).map(value_of))
            }),
            Aim::ObjectInRoom(object, Which::Any(kind)) => self
                .among(&caches.rooms[kind.index()], |slot| {
                    self.object_in(room_at(slot), *object)
                }),
            Aim::ObjectInRoom(object, Which::Given(room)) => {
                self.object_in(Some(colony.value(room, &self.frame)), *object)
            }
            Aim::Room(Which::Given(target))
            | Aim::Object(Which::Given(target))
            | Aim::Character(Some(Which::Given(target)), _) => {
                self.attempt(Some(colony.value(target, &self.frame)))
            }
            Aim::Character(role, doing) => {
                let sought = match (doing, role) {
                    (Some(doing), _) => caches.sought_activities[doing.index()].as_ref(),
                    (None, Some(Which::Any(role))) => caches.sought_roles[role.index()].as_ref(),
                    (None, _) => None,
                };
                self.among(sought.ok_or(Miss::Nothing)?, |slot| {
                    self.attempt(character_at(slot))
                })
            }
        }
    }

    /// The nearest may all be out of reach until a distant one is built, such as the stairs to
    /// them. So when they will not do, as many again are tried from a random place in the list.
    fn blueprint(&self) -> Result<Found, Miss> {
        let (colony, blueprints) = (self.colony, &self.colony.blueprints);
        let attempt = |slot| self.attempt(blueprints.id_at(slot).map(value_of));
        self.among(&colony.caches.blueprints, attempt)
            .or_else(|miss| {
                let allowance = colony.value(&self.rule.considers, &self.frame).max(1);
                if blueprints.len() as i64 <= allowance {
                    return Err(miss);
                }
                let first = self
                    .random()
                    .select_index(blueprints.slot_count())
                    .unwrap_or(0);
                let slots = (first..blueprints.slot_count()).chain(0..first);
                let mut slots = slots
                    .take(allowance as usize)
                    .take_while(|_| !colony.is_overworked());
                slots.find_map(|slot| attempt(slot).ok()).ok_or(miss)
            })
    }

    /// The first candidate that will do; else the best scored; else the shortest queue.
    fn among(
        &self,
        candidates: &Nearby,
        attempt: impl Fn(usize) -> Result<Found, Miss>,
    ) -> Result<Found, Miss> {
        let colony = self.colony;
        let mut allowance = colony.value(&self.rule.considers, &self.frame);
        let wanted = if self.rule.score_needs_target {
            SCORED_TARGETS
        } else {
            1
        };
        let (mut best, mut closest, mut usable, mut queues) = (None, Miss::Nothing, 0, 0);
        let mut pool = colony.caches.scratch.pool.take();
        let _ = candidates.visit(self.from, &mut pool, |slot| {
            colony.add_work(1);
            match attempt(slot) {
                Ok(found) => {
                    let line = self.line_ahead(found);
                    *if line.is_some() {
                        &mut queues
                    } else {
                        &mut usable
                    } += 1;
                    let score = self
                        .rule
                        .score_needs_target
                        .then(|| colony.total(&self.rule.score, &self.on(found.target)));
                    let merit = (score, core::cmp::Reverse(line));
                    if best.is_none_or(|(best, _)| merit > best) {
                        best = Some((merit, found));
                    }
                }
                Err(miss) => closest = closest.or(miss),
            }
            allowance = allowance.saturating_sub(1);
            let is_done = usable >= wanted
                || queues >= COMPARED_QUEUES.max(wanted)
                || allowance <= 0
                || colony.is_overworked();
            if is_done {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        colony.caches.scratch.pool.set(pool);
        best.map(|(_, found)| found).ok_or(closest)
    }

    /// How many wait already, if the find is a place in a queue.
    fn line_ahead(&self, found: Found) -> Option<u32> {
        let is_queue = found.slot.is_none() && self.rule.aim.sort() == Some(Sort::Object);
        let object: ObjectId = id_of(found.target).filter(|_| is_queue)?;
        Some(self.colony.caches.claims[object.slot()].waiting)
    }

    fn on(&self, target: i64) -> Frame<'static> {
        Frame {
            target,
            ..self.frame
        }
    }

    fn check_suits(&self, target: i64) -> Result<(), Miss> {
        self.colony
            .first_unmet(&self.rule.suits, &self.on(target))
            .map_or(Ok(()), |unmet| Err(Miss::Unsuitable(target, unmet)))
    }

    fn working_room(&self, room: Option<i64>) -> Result<RoomId, Miss> {
        let id = room
            .and_then(|room| live_id(&self.colony.rooms, room))
            .ok_or(Miss::Nothing)?;
        if self.colony.rooms[id].is_working {
            Ok(id)
        } else {
            Err(Miss::NotWorking(id))
        }
    }

    /// Whether one entity of the activity's sort will do.
    pub fn attempt(&self, target: Option<i64>) -> Result<Found, Miss> {
        let colony = self.colony;
        let (sort, target) = self
            .rule
            .aim
            .sort()
            .zip(target)
            .filter(|&(sort, id)| colony.exists(sort, id))
            .ok_or(Miss::Nothing)?;
        match sort {
            Sort::Room => _ = self.working_room(Some(target))?,
            Sort::Character if !self.is_sought(target) => return Err(Miss::Nothing),
            _ => {}
        }
        self.check_suits(target)?;
        if let Some(object) = id_of(target).filter(|_| sort == Sort::Object) {
            return self
                .free_slot(object)
                .or_else(|miss| self.queue_for(object, miss));
        }
        if let Some(capacity) = &self.rule.capacity {
            let takers = colony
                .caches
                .takers
                .get(&(self.activity, target))
                .copied()
                .unwrap_or(0);
            if i64::from(takers) >= colony.value(capacity, &self.on(target)) {
                return Err(Miss::Busy(target));
            }
        }
        Ok(Found {
            target,
            slot: None,
            goal: self.approach(sort, target)?,
        })
    }

    pub fn is_sought(&self, target: i64) -> bool {
        let (Aim::Character(role, doing), Some(other)) =
            (&self.rule.aim, entity(&self.colony.characters, target))
        else {
            return false;
        };
        let has_role = !matches!(role, Some(Which::Any(role)) if *role != other.role);
        target != self.frame.this
            && has_role
            && doing.is_none_or(|doing| other.task.activity() == Some(doing))
    }

    fn free_slot(&self, object: ObjectId) -> Result<Found, Miss> {
        let (colony, target) = (self.colony, value_of(object));
        let mut miss = None;
        for (slot, goal) in colony.free_slots(object) {
            if self.can_reach(goal) {
                return Ok(Found {
                    target,
                    slot: Some(slot),
                    goal,
                });
            }
            miss.get_or_insert(Miss::NoWay(target, goal));
        }
        let is_in_use = colony.caches.claims[object.slot()].slots != 0;
        Err(if is_in_use {
            Miss::Busy(target)
        } else {
            miss.unwrap_or(Miss::Nothing)
        })
    }

    fn queue_for(&self, object: ObjectId, miss: Miss) -> Result<Found, Miss> {
        let (colony, target) = (self.colony, value_of(object));
        if miss != Miss::Busy(target) || colony.value(&self.rule.patience, &self.on(target)) <= 0 {
            return Err(miss);
        }
        let place = colony.caches.claims[object.slot()].waiting as usize;
        let goal = colony.place_in_line(object, place, self.role).ok_or(miss)?;
        if self.can_reach(goal) {
            Ok(Found {
                target,
                slot: None,
                goal,
            })
        } else {
            Err(Miss::NoWay(target, goal))
        }
    }

    /// Starts at a random object, which spreads people over the room and finds a free one soon.
    fn object_in(&self, room: Option<i64>, kind: Kind<ObjectType>) -> Result<Found, Miss> {
        let colony = self.colony;
        let objects = &colony.rooms[self.working_room(room)?].objects;
        let (front, back) =
            objects.split_at(self.random().select_index(objects.len()).unwrap_or(0));
        let suits_alike = self
            .rule
            .suits
            .iter()
            .all(|term| !term.expression.mentions.target);
        let (mut closest, mut unreachable, mut shortest, mut is_suited) =
            (Miss::Nothing, 0, None, false);
        for &object in back
            .iter()
            .chain(front)
            .filter(|&&object| colony.objects[object].kind == kind)
        {
            colony.add_work(1);
            let suits = if is_suited {
                Ok(())
            } else {
                self.check_suits(value_of(object))
            };
            if suits_alike {
                is_suited = suits.map(|()| true)?;
            }
            let miss = match suits.and_then(|()| self.free_slot(object)) {
                Ok(found) => return Ok(found),
                Err(miss) => miss,
            };
            closest = closest.or(miss);
            let waiting = colony.caches.claims[object.slot()].waiting;
            match miss {
                Miss::Busy(_) if shortest.is_none_or(|(least, _)| waiting < least) => {
                    shortest = Some((waiting, object))
                }
                Miss::NoWay(..) => unreachable += 1,
                _ => {}
            }
            if unreachable == UNREACHABLE_OBJECTS || colony.is_overworked() {
                break;
            }
        }
        shortest.map_or(Err(closest), |(_, object)| {
            self.queue_for(object, Miss::Busy(value_of(object)))
        })
    }

    #[inline]
    pub fn can_reach(&self, cell: Cell) -> bool {
        cell == self.from || self.colony.can_reach(self.from, cell, self.role)
    }

    /// Where to stand for a room, a character or a blueprint.
    pub fn approach(&self, sort: Sort, target: i64) -> Result<Cell, Miss> {
        let colony = self.colony;
        let no_way = |cell| Miss::NoWay(target, cell);
        match sort {
            Sort::Room => {
                let room = id_of(target).ok_or(Miss::Nothing)?;
                let bounds = colony.rooms[room].bounds();
                // A room that can be attended to from outside is often one that they cannot enter.
                let is_outside_good = self.rule.reach > 0;
                self.inside(room, !is_outside_good)
                    .or_else(|cell| self.anywhere_around(bounds, self.rule.reach).ok_or(cell))
                    .or_else(|cell| {
                        if is_outside_good {
                            self.inside(room, true)
                        } else {
                            Err(cell)
                        }
                    })
                    .map_err(no_way)
            }
            Sort::Blueprint => {
                let blueprint = entity(&colony.blueprints, target).ok_or(Miss::Nothing)?;
                if colony.awaits_floor(blueprint) {
                    return Err(Miss::Nothing);
                }
                self.beside(blueprint).ok_or(no_way(blueprint.cell()))
            }
            Sort::Character | Sort::Object => {
                let cell = entity(&colony.characters, target)
                    .ok_or(Miss::Nothing)?
                    .leg
                    .to();
                let near = self.around(Area::from(cell), self.rule.reach.max(1));
                near.or_else(|| Some(cell).filter(|&cell| self.can_reach(cell)))
                    .ok_or(no_way(cell))
            }
        }
    }
}
