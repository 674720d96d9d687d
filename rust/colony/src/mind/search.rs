//! Finds the target of an activity. Candidates are taken nearest first as the crow flies, and
//! tested for a way there in constant time, so a failed search never walks the map.

use core::ops::ControlFlow;

use simworld_core::Tick;
use simworld_random::RandomExt;

use super::{Found, Miss};
use crate::colony::{id_of, value_of};
use crate::logic::Frame;
use crate::nearby::Nearby;
use crate::rules::{Aim, Which};
use crate::{Activity, Cell, CharacterId, Colony, Kind, ObjectId, Place, Role, Sort};

/// How many usable targets are compared, when the score depends on the target.
const SCORED_TARGETS: u32 = 8;
/// How many places with a queue are compared.
const COMPARED_QUEUES: u32 = 3;
/// Keeps these draws apart from those of `random` in formulas.
const SEARCH_DOMAIN: u64 = 1 << 32;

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

    pub fn on(&self, target: i64) -> Frame<'static> {
        Frame {
            target,
            ..self.frame
        }
    }
}
