//! Weighs a character's options. It changes nothing, and what it leaves in the ratings is all that
//! an explanation is made from.

use alloc::vec::Vec;
use core::cmp::Reverse;

use simworld_core::Tick;

use super::{Found, Miss};
use crate::colony::value_of;
use crate::logic::Frame;
use crate::{Activity, Block, CharacterId, Colony, Kind};

/// What became of an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    NotScheduled,
    Shunned,
    /// The index of the condition in `requires`.
    Unmet(usize),
    Unwanted,
    Missed(Miss),
    /// Possible so far, and beaten unless it is chosen.
    Open,
    Chosen,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rating {
    pub activity: Kind<Activity>,
    pub standing: Standing,
    /// It is the one under way.
    pub is_current: bool,
    pub priority: i64,
    pub score: Option<i64>,
    pub found: Option<Found>,
}

impl Activity {
    pub(crate) fn is_scheduled(&self, block: Option<Kind<Block>>) -> bool {
        self.during
            .as_ref()
            .is_none_or(|blocks| block.is_some_and(|block| blocks.contains(&block)))
    }
}

impl Colony {
    /// Fills `ratings`, and returns the winner: the best by priority and score that has a target.
    /// Ties go to the one under way, then to the first by name.
    pub(super) fn choose(
        &self,
        id: CharacterId,
        now: Tick,
        ratings: &mut Vec<Rating>,
    ) -> Option<Rating> {
        let character = &self.characters[id];
        let frame = self.frame(now, value_of(id));
        let block = self.block_of(character.role, now);
        let current = character.task.activity();
        ratings.clear();
        ratings.extend(current.map(|activity| self.rate_current(id, activity, now)));
        for &activity in &self.rules.roles[character.role].activities {
            if Some(activity) != current {
                ratings.push(self.rate(id, activity, block, &frame));
            }
        }
        loop {
            let open = ratings
                .iter_mut()
                .filter(|rating| rating.standing == Standing::Open);
            let best = open.min_by_key(|rating| Reverse((rating.priority, rating.score)))?;
            match best
                .found
                .map_or_else(|| self.find_target(id, best.activity, now), Ok)
            {
                Ok(found) => {
                    (best.standing, best.found) = (Standing::Chosen, Some(found));
                    return Some(*best);
                }
                Err(miss) => best.standing = Standing::Missed(miss),
            }
        }
    }

    fn rate_current(&self, id: CharacterId, activity: Kind<Activity>, now: Tick) -> Rating {
        let (rule, task, frame) = (
            &self.rules.activities[activity],
            &self.characters[id].task,
            self.task_frame(id, now),
        );
        Rating {
            activity,
            standing: Standing::Open,
            is_current: true,
            priority: self.value(&rule.priority, &frame),
            score: Some(
                self.total(&rule.score, &frame)
                    .saturating_add(self.value(&rule.commitment, &frame)),
            ),
            found: Some(Found {
                target: task.target,
                slot: task.slot,
                goal: task.goal(),
            }),
        }
    }

    #[inline]
    fn rate(
        &self,
        id: CharacterId,
        activity: Kind<Activity>,
        block: Option<Kind<Block>>,
        frame: &Frame<'_>,
    ) -> Rating {
        let rule = &self.rules.activities[activity];
        let ruled_out = |standing| Rating {
            activity,
            standing,
            is_current: false,
            priority: 0,
            score: None,
            found: None,
        };
        if !rule.is_scheduled(block) {
            return ruled_out(Standing::NotScheduled);
        }
        if let Some(condition) = self.first_unmet(&rule.requires, frame) {
            return ruled_out(Standing::Unmet(condition));
        }
        if self.characters[id]
            .shunned
            .is_some_and(|(shunned, until)| shunned == activity && frame.tick < until)
        {
            return ruled_out(Standing::Shunned);
        }
        let found = match rule
            .score_needs_target
            .then(|| self.find_target(id, activity, frame.tick))
            .transpose()
        {
            Ok(found) => found,
            Err(miss) => return ruled_out(Standing::Missed(miss)),
        };
        let score = self.total(
            &rule.score,
            &Frame {
                target: found.map_or(0, |found| found.target),
                ..*frame
            },
        );
        Rating {
            priority: self.value(&rule.priority, frame),
            score: Some(score),
            found,
            ..ruled_out(if score > 0 {
                Standing::Open
            } else {
                Standing::Unwanted
            })
        }
    }
}
