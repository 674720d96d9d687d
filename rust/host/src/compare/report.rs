//! What a comparison found.

use std::fmt::{self, Display, Formatter};

use serde::Serialize;
use simworld_core::Tick;

use crate::Value;

/// One field that two worlds disagree on.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    /// Where it is, such as `characters[#12].needs[0]`.
    pub field: String,
    /// The id of the character, object or room that it belongs to.
    pub entity: Option<u64>,
    /// What the first world has; nil if it has nothing there.
    pub left: Value,
    /// What the second has.
    pub right: Value,
}

/// How two runs or two worlds differ, as closely as it could be found.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Divergence {
    /// What was found, and what kept it from being narrowed further.
    pub message: String,
    /// The last tick at whose start the two were seen to agree.
    pub agreed_tick: Option<Tick>,
    /// The tick in which `system` ran; without one, the tick at which they were seen to differ.
    pub tick: Option<Tick>,
    /// The first system after which they differed. `commands` and `commit` count as systems.
    pub system: Option<String>,
    /// The first few fields of each section that differs.
    pub differences: Vec<Difference>,
    /// How many more there are.
    pub omitted: u64,
}

impl Divergence {
    pub(crate) fn new(message: impl Display) -> Self {
        Self {
            message: message.to_string(),
            ..Self::default()
        }
    }

    pub(crate) fn between(self, agreed_tick: Option<Tick>, tick: Tick) -> Self {
        Self {
            agreed_tick,
            tick: Some(tick),
            ..self
        }
    }
}

impl Display for Divergence {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.message)?;
        match (self.agreed_tick, self.tick, &self.system) {
            (_, Some(tick), Some(system)) => {
                write!(out, "\nfirst difference: tick {tick}, system {system}")
            }
            (Some(agreed), Some(tick), None) if agreed < tick => {
                write!(out, "\nfirst difference: between ticks {agreed} and {tick}")
            }
            (_, Some(tick), None) => write!(out, "\nseen at tick {tick}"),
            _ => Ok(()),
        }?;
        for Difference {
            field, left, right, ..
        } in &self.differences
        {
            write!(
                out,
                "\n  {field}: {left:.200} != {right:.200}",
                left = left.to_string(),
                right = right.to_string()
            )?;
        }
        match self.omitted {
            0 => Ok(()),
            count => write!(out, "\n  and {count} more"),
        }
    }
}
