//! What a character is doing, and the claims that follow from it.

use serde::{Deserialize, Serialize};
use simworld_core::Tick;

use crate::colony::{live_id, value_of};
use crate::grid::Spot;
use crate::logic::Frame;
use crate::rules::{Aim, Which};
use crate::{Activity, Cell, CharacterId, Colony, Kind, ObjectId, Rules, Sort};

/// Why a character is doing what they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    /// They have nothing to do.
    Idle,
    /// They have nothing to do, and stroll.
    Wander,
    /// They were told to go somewhere.
    Move,
    /// Someone leads them.
    Follow,
    /// One of the activities in the rules.
    Activity(Kind<Activity>),
}

/// How far a task has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// On the way.
    Walking,
    /// In line for an object.
    Queueing,
    /// There.
    Doing,
}

/// What a character is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    /// Why.
    pub purpose: Purpose,
    /// How far it has come.
    pub phase: Phase,
    /// When doing is finished, or patience ends.
    pub until: Tick,
    pub(crate) target: i64,
    /// The slot of the target object that is theirs. Without one they are bound for its queue.
    pub(crate) slot: Option<u8>,
    pub(crate) goal: Spot,
}

impl Task {
    pub(crate) fn idle(at: Cell, until: Tick) -> Self {
        Self {
            phase: Phase::Doing,
            until,
            ..Self::walk(Purpose::Idle, at)
        }
    }

    pub(crate) fn walk(purpose: Purpose, goal: Cell) -> Self {
        Self {
            purpose,
            phase: Phase::Walking,
            until: Tick::MAX,
            target: 0,
            slot: None,
            goal: goal.into(),
        }
    }

    /// The activity, unless the purpose is a built-in one.
    #[inline]
    pub fn activity(&self) -> Option<Kind<Activity>> {
        match self.purpose {
            Purpose::Activity(activity) => Some(activity),
            _ => None,
        }
    }

    /// The name of its purpose.
    pub fn name<'a>(&self, rules: &'a Rules) -> &'a str {
        match self.purpose {
            Purpose::Idle => "idle",
            Purpose::Wander => "wander",
            Purpose::Move => "move",
            Purpose::Follow => "follow",
            Purpose::Activity(activity) => rules.activities.name(activity),
        }
    }

    /// What a view should play: `walk`, `queue`, `idle`, or the activity's animation.
    pub fn animation<'a>(&self, rules: &'a Rules) -> &'a str {
        match (self.phase, self.activity()) {
            (Phase::Walking, _) => "walk",
            (Phase::Queueing, _) => "queue",
            (Phase::Doing, Some(activity)) => &rules.activities[activity].animation,
            (Phase::Doing, None) => "idle",
        }
    }

    /// Where it is done; in a queue, their place in the line.
    #[inline]
    pub fn goal(&self) -> Cell {
        self.goal.cell()
    }

    /// The sort and id of what it is aimed at, or of the leader. That may have gone.
    #[inline]
    pub fn target(&self, rules: &Rules) -> Option<(Sort, i64)> {
        let sort = match self.purpose {
            Purpose::Activity(activity) => rules.activities[activity].aim.sort()?,
            Purpose::Follow => Sort::Character,
            _ => return None,
        };
        Some((sort, self.target))
    }
}

impl Colony {
    /// The object that a task is aimed at, if it is still there.
    #[inline]
    pub(crate) fn target_object(&self, task: &Task) -> Option<ObjectId> {
        task.target(&self.rules)
            .filter(|target| target.0 == Sort::Object)
            .and_then(|target| live_id(&self.objects, target.1))
    }

    #[inline]
    pub(crate) fn has_lost_target(&self, task: &Task) -> bool {
        task.target(&self.rules)
            .is_some_and(|(sort, id)| !self.exists(sort, id))
    }

    /// Whether the target has gone, or is an object that is no longer in the room that it must be in.
    #[inline]
    pub(crate) fn is_pointless(&self, task: &Task) -> bool {
        let aim = task
            .activity()
            .map(|activity| &self.rules.activities[activity].aim);
        let (Some(Aim::ObjectInRoom(_, wanted)), Some(object)) = (aim, self.target_object(task))
        else {
            return self.has_lost_target(task);
        };
        self.objects[object]
            .room
            .is_none_or(|room| matches!(wanted, Which::Any(kind) if *kind != self.rooms[room].kind))
    }

    /// What the formulas of a character's own activity see.
    #[inline]
    pub(crate) fn task_frame(&self, id: CharacterId, now: Tick) -> Frame<'static> {
        let task = &self.characters[id].task;
        let target = if self.has_lost_target(task) {
            0
        } else {
            task.target
        };
        Frame {
            target,
            ..self.frame(now, value_of(id))
        }
    }

    /// Every change of purpose, target, slot or goal goes through here, so no claim can be orphaned.
    pub(crate) fn set_task(&mut self, id: CharacterId, task: Task) {
        self.index_task(id, false);
        self.characters[id].task = task;
        self.index_task(id, true);
    }

    /// Enters what a character's task claims in the caches, or takes it out.
    pub(crate) fn index_task(&mut self, id: CharacterId, is_present: bool) {
        let (role, task) = (self.characters[id].role, self.characters[id].task);
        let adjusted = |count: u32| if is_present { count + 1 } else { count - 1 };
        if let Some(sought) = &mut self.caches.sought_roles[role.index()] {
            sought.set(id.slot(), task.goal(), is_present);
        }
        if task.purpose == Purpose::Follow {
            match is_present {
                true => self.caches.leads.insert((task.target, Some(id))),
                false => self.caches.leads.remove(&(task.target, Some(id))),
            };
        }
        let Some(activity) = task.activity() else {
            return;
        };
        if let Some(sought) = &mut self.caches.sought_activities[activity.index()] {
            sought.set(id.slot(), task.goal(), is_present);
        }
        if let Some(object) = self.target_object(&task) {
            let claims = &mut self.caches.claims[object.slot()];
            match task.slot {
                Some(slot) => {
                    claims.slots = claims.slots & !(1 << slot) | u32::from(is_present) << slot
                }
                None => claims.waiting = adjusted(claims.waiting),
            }
        } else if self.rules.activities[activity].capacity.is_some() {
            let takers = self
                .caches
                .takers
                .entry((activity, task.target))
                .or_default();
            *takers = adjusted(*takers);
            if *takers == 0 {
                self.caches.takers.remove(&(activity, task.target));
            }
        }
    }
}
