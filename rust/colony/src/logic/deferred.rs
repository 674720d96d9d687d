//! Effects that change who and what there is. They wait for the end of the tick or the command,
//! so that nothing vanishes under a running formula, and one effect never runs inside another.

use serde::{Deserialize, Serialize};

use crate::grid::Spot;
use crate::{
    Activity, BlueprintId, CharacterId, Colony, Kind, MAX_CHARACTERS, ObjectId, Role, RoomId, Sort,
    TerrainKind, Turn,
};

/// Effects beyond this many waiting are dropped.
const MAX_WAITING: usize = 1 << 20;
/// What one tick spends on them, with one character's worth of work as the unit.
const TICK_BUDGET: usize = 16_384;
const EDIT_COST: usize = 32;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Deferred {
    Spawn {
        role: Kind<Role>,
        at: Spot,
        count: u16,
    },
    RemoveCharacter(CharacterId),
    RemoveObject(ObjectId),
    SetRole(CharacterId, Kind<Role>),
    Lead {
        leader: CharacterId,
        follower: CharacterId,
    },
    Start {
        who: CharacterId,
        activity: Kind<Activity>,
        target: Option<(Sort, i64)>,
    },
    Stop(CharacterId),
    LockRoom(RoomId, bool),
    LockDoor(Spot, bool),
    Build(BlueprintId),
}

impl Colony {
    pub(super) fn defer(&mut self, deferred: Deferred, turn: &Turn<'_>) {
        if self.deferred.len() < MAX_WAITING {
            self.deferred.push_back((deferred, turn.cause()));
        }
    }

    /// The last phase of a tick. What it defers in turn waits for the next one.
    pub(crate) fn commit(&mut self, turn: &mut Turn<'_>) {
        let mut spent = 0;
        for _ in 0..self.deferred.len() {
            if spent < TICK_BUDGET
                && !self.is_overworked()
                && let Some((deferred, cause)) = self.deferred.pop_front()
            {
                spent += turn
                    .acting_for(cause.source, |turn| self.carry_through(deferred, turn))
                    .unwrap_or(1);
            }
        }
    }

    /// Does some work, and then at once what it has deferred: how commands take full effect.
    pub(crate) fn in_full<T>(
        &mut self,
        turn: &mut Turn<'_>,
        work: impl FnOnce(&mut Self, &mut Turn<'_>) -> T,
    ) -> T {
        let earlier = self.deferred.len();
        let result = work(self, turn);
        for (deferred, cause) in self.deferred.split_off(earlier.min(self.deferred.len())) {
            turn.acting_for(cause.source, |turn| self.carry_through(deferred, turn));
        }
        result
    }

    /// Returns what it cost, or `None` if its subject has gone.
    fn carry_through(&mut self, deferred: Deferred, turn: &mut Turn<'_>) -> Option<usize> {
        let alive = |id| self.characters.get(id).map(|_| id);
        match deferred {
            Deferred::Spawn { role, at, count } => {
                let at = self.standing_room_near(at.cell(), role)?;
                for _ in 0..usize::from(count).min(MAX_CHARACTERS - self.characters.len()) {
                    self.spawn(role, at, turn);
                }
                return Some(usize::from(count) + 1);
            }
            Deferred::RemoveCharacter(id) => self.remove(alive(id)?, turn),
            Deferred::SetRole(id, role) => self.set_role(alive(id)?, role, turn),
            Deferred::Lead { leader, follower } => {
                self.lead(alive(leader)?, alive(follower)?, turn)
            }
            Deferred::Start {
                who,
                activity,
                target,
            } => self.impose(alive(who)?, activity, target, turn),
            Deferred::Stop(id) => self.abort_task(alive(id)?, turn),
            Deferred::RemoveObject(id) => {
                self.remove_object(id, turn);
                return Some(EDIT_COST);
            }
            Deferred::Build(id) => {
                self.build(id, turn);
                return Some(EDIT_COST);
            }
            Deferred::LockDoor(door, locked) => {
                return Some(self.lock_doors(door.cell().into(), None, locked, turn));
            }
            Deferred::LockRoom(room, locked) => {
                return Some(self.lock_doors(
                    self.rooms.get(room)?.bounds().widened(1),
                    Some(room),
                    locked,
                    turn,
                ));
            }
        }
        Some(1)
    }

    /// Locks or unlocks the doors in an area, or only those beside a room. Returns the cost.
    fn lock_doors(
        &mut self,
        area: crate::Area,
        room: Option<RoomId>,
        locked: bool,
        turn: &Turn<'_>,
    ) -> usize {
        let mut cost = 0;
        for cell in area.cells() {
            cost += 1;
            if self
                .site()
                .terrain(cell)
                .is_some_and(|terrain| terrain.kind == TerrainKind::Door)
                && (room.is_none()
                    || cell
                        .sides()
                        .into_iter()
                        .any(|side| self.rooms.at(side) == room))
                && self.check_lock(cell, locked, turn.tick).is_ok()
            {
                self.set_locked(cell, locked, turn);
                cost += EDIT_COST * 8;
            }
        }
        cost / 8 + 1
    }
}
