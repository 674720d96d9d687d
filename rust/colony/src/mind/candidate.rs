//! Whether one candidate will do as the target of an activity.

use simworld_random::RandomExt;

use super::search::Search;
use super::{Found, Miss};
use crate::colony::{entity, id_of, live_id, value_of};
use crate::rules::{Aim, Which};
use crate::{Area, Cell, Kind, ObjectId, ObjectType, RoomId, Sort};

/// After this many objects of a room with no way to them, the rest are taken to have none.
const UNREACHABLE_OBJECTS: u32 = 8;

impl Search<'_> {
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
    pub fn object_in(&self, room: Option<i64>, kind: Kind<ObjectType>) -> Result<Found, Miss> {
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
