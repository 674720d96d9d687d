//! Runs the rules: expressions, effects, stats, the clock and events.

mod aggregates;
mod clock;
mod deferred;
mod effects;
mod evaluation;
mod events;
mod needs;
mod stats;

use simworld_core::Tick;

pub use clock::Clock;
pub(crate) use clock::Timetable;
pub(crate) use deferred::Deferred;
pub(crate) use evaluation::{Frame, cell_value};
pub(crate) use events::EventState;
pub use needs::MAX_NEED;
pub(crate) use stats::{Address, Table, WorldStats};

use crate::Colony;

impl Colony {
    /// Gives the world's stats, schedules and events their starting values.
    pub(crate) fn start_logic(&mut self, now: Tick) {
        *self.schedules = self
            .rules
            .schedules
            .iter()
            .map(|(_, schedule)| Timetable::new(schedule))
            .collect();
        self.start_world_stats(now);
        self.take_census(now);
        self.events = self
            .rules
            .events
            .iter()
            .map(|(_, rule)| self.new_event_state(rule, now))
            .collect();
    }
}
