//! What a scenario says must come of it.

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};
use simworld_colony::Colony;
use simworld_core::{MAX_TICK, Tick};

use crate::{Simulation, ValueError};

/// When an expectation must hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum When {
    /// On reaching its tick.
    #[default]
    At,
    /// At every tick up to that one.
    Always,
    /// At one or more of them.
    Ever,
}

/// An `[[expect]]` table.
#[derive(Deserialize)]
pub(super) struct ExpectationDefinition {
    /// An expression over the world, which holds when it is not 0.
    that: String,
    /// The last tick that it is about.
    tick: Option<Tick>,
    /// The same, in whole days.
    day: Option<u32>,
    /// When it must hold.
    #[serde(default)]
    when: When,
}

/// A condition on the world, and what has become of it so far.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Expectation {
    /// The expression.
    pub that: String,
    /// When it must hold.
    pub when: When,
    /// The last tick that it is about.
    pub tick: Tick,
    /// Whether it was met, once that is known.
    pub met: Option<bool>,
    /// The tick at which that became known.
    pub settled_tick: Option<Tick>,
}

impl Expectation {
    pub(super) fn new(
        definition: ExpectationDefinition,
        colony: &Colony,
    ) -> Result<Self, ValueError> {
        let ExpectationDefinition {
            that,
            tick,
            day,
            when,
        } = definition;
        colony
            .evaluate(&that, 0)
            .map_err(|error| ValueError::from(error).under("that"))?;
        let tick = match (tick, day) {
            (Some(tick), None) => tick,
            (None, Some(day)) => day.saturating_mul(colony.rules().definition().world.day_ticks),
            _ => {
                return Err(ValueError::new(
                    "an expectation has either a `tick` or a `day`",
                ));
            }
        };
        if tick > MAX_TICK {
            return Err(ValueError::new(format_args!("the last tick is {MAX_TICK}")));
        }
        Ok(Self {
            that,
            when,
            tick,
            met: None,
            settled_tick: None,
        })
    }

    /// Looks at the world. Call it once at the start, and after every tick.
    pub fn observe(&mut self, simulation: &dyn Simulation) {
        let now = simulation.tick();
        let is_last = now >= self.tick;
        if self.met.is_some() || self.when == When::At && !is_last {
            return;
        }
        // Rules that are replaced may no longer have a name that it uses.
        let holds = simulation
            .colony()
            .evaluate(&self.that, now)
            .is_ok_and(|value| value != 0);
        if is_last || holds == (self.when == When::Ever) {
            (self.met, self.settled_tick) = (Some(holds), Some(now));
        }
    }

    /// Whether it is known not to be met.
    pub fn has_failed(&self) -> bool {
        self.met == Some(false)
    }
}

impl Display for Expectation {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let verdict = match self.met {
            Some(true) => "met",
            Some(false) => "FAILED",
            None => "not reached",
        };
        let when = match self.when {
            When::At => "at",
            When::Always => "always until",
            When::Ever => "at some time by",
        };
        write!(out, "{verdict}: {}, {when} tick {}", self.that, self.tick)?;
        match self.settled_tick {
            Some(tick) if tick != self.tick => write!(out, " (at tick {tick})"),
            _ => Ok(()),
        }
    }
}
