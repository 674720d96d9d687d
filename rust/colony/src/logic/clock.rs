//! The time of day, and the schedules that follow it.

use serde::{Deserialize, Serialize};
use simworld_core::{TICKS_PER_SECOND, Tick};

use crate::cause::Cause;
use crate::{Block, Colony, HOURS, Kind, Role, Schedule, Turn};

const CENSUS_TICKS: Tick = TICKS_PER_SECOND;

/// A time in the game's own days.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Clock {
    /// From 1.
    pub day: u32,
    /// From 0 to 23.
    pub hour: u8,
    /// From 0 to 59.
    pub minute: u8,
}

/// A schedule as it stands.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Timetable {
    pub blocks: [Kind<Block>; HOURS],
    /// For each hour that has been changed, by what.
    pub causes: [Option<Cause>; HOURS],
}

impl Timetable {
    pub fn new(schedule: &Schedule) -> Self {
        Self {
            blocks: schedule.hours,
            causes: [None; HOURS],
        }
    }
}

impl Colony {
    /// The time of day at a tick.
    #[inline]
    pub fn clock(&self, tick: Tick) -> Clock {
        let hour_ticks = self.rules.hour_ticks;
        let hours =
            (tick / hour_ticks).saturating_add(self.rules.definition().world.start_hour.into());
        Clock {
            day: hours / HOURS as Tick + 1,
            hour: (hours % HOURS as Tick) as u8,
            minute: (tick % hour_ticks * 60 / hour_ticks) as u8,
        }
    }

    /// The block for each hour of a schedule, with the player's changes.
    pub fn schedule(&self, schedule: Kind<Schedule>) -> [Kind<Block>; HOURS] {
        self.schedules[schedule.index()].blocks
    }

    #[inline]
    pub(crate) fn block_of(&self, role: Kind<Role>, now: Tick) -> Option<Kind<Block>> {
        let schedule = self.rules.roles[role].schedule?;
        Some(self.schedules[schedule.index()].blocks[usize::from(self.clock(now).hour)])
    }

    /// Makes all who keep a schedule think again.
    pub(crate) fn ring_bell(&mut self, schedule: Kind<Schedule>) {
        let keepers = self
            .rules
            .roles
            .iter()
            .filter(|(_, role)| role.schedule == Some(schedule));
        self.alerted_roles |= keepers.fold(0, |mask, (role, _)| mask | 1 << role.bit());
    }

    pub(crate) fn keep_time(&mut self, turn: &mut Turn<'_>) {
        if turn.tick.is_multiple_of(CENSUS_TICKS) {
            self.take_census(turn.tick);
        }
        if turn.tick.is_multiple_of(self.rules.hour_ticks) {
            let hour = usize::from(self.clock(turn.tick).hour);
            for schedule in (0..self.schedules.len()).map(Kind::at) {
                let blocks = self.schedule(schedule);
                if blocks[hour] != blocks[(hour + HOURS - 1) % HOURS] {
                    self.ring_bell(schedule);
                }
            }
        }
    }
}
