//! Tasks that a character does not choose.

use super::{Purpose, Task};
use crate::colony::value_of;
use crate::{Activity, Cell, CharacterId, Colony, Kind, Leg, Sort, Turn};

/// How far a follower keeps behind.
const FOLLOWING_TICKS: u16 = 12;

impl Colony {
    fn note_imposed(&mut self, id: CharacterId, turn: &Turn<'_>) {
        self.characters[id].imposed_by = Some(turn.cause().into());
    }

    pub(crate) fn order_move(&mut self, id: CharacterId, to: Cell, turn: &mut Turn<'_>) {
        self.abort_task(id, turn);
        self.set_task(id, Task::walk(Purpose::Move, to));
        self.note_imposed(id, turn);
    }

    /// The follower goes to the leader's goal, through the leader's doors, until the leader's
    /// activity ends.
    pub(crate) fn lead(&mut self, leader: CharacterId, follower: CharacterId, turn: &mut Turn<'_>) {
        if leader == follower || self.characters[leader].task.activity().is_none() {
            return;
        }
        self.abort_task(follower, turn);
        let (task, role) = (
            self.characters[leader].task,
            self.characters[leader].walks_as,
        );
        self.walk_as(follower, role, turn.tick);
        self.set_task(
            follower,
            Task {
                target: value_of(leader),
                ..Task::walk(Purpose::Follow, task.goal())
            },
        );
        self.note_imposed(follower, turn);
        let leg = self.characters[follower].leg;
        if leg.end() <= turn.tick {
            self.set_leg(
                follower,
                Leg::standing(leg.to(), turn.tick + u32::from(FOLLOWING_TICKS)),
                turn.tick,
            );
        }
    }

    /// Starts an activity whatever its roles, conditions and score, if it has a target that will do.
    pub(crate) fn impose(
        &mut self,
        id: CharacterId,
        activity: Kind<Activity>,
        target: Option<(Sort, i64)>,
        turn: &mut Turn<'_>,
    ) {
        let search = self.search(id, activity, turn.tick);
        let found = match target {
            Some((sort, target)) => {
                search.attempt(Some(target).filter(|_| search.rule.aim.sort() == Some(sort)))
            }
            None => self.find_target(id, activity, turn.tick),
        };
        if let Ok(found) = found {
            self.begin(id, activity, found, turn);
            self.note_imposed(id, turn);
        }
    }
}
