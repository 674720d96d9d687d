//! Asking about a stretch of the past.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use godot::builtin::AnyArray;
use godot::prelude::*;
use simworld_host::core::Tick;
use simworld_host::{Simulation, queries};

use super::SimWorld;
use crate::convert::to_dictionary;

#[godot_api(secondary)]
impl SimWorld {
    /// What a character did from tick `from` to tick `to`, or to now if that is -1: an entry for each
    /// change, with `tick`, `activity`, `phase`, `role`, `target` and `cell`. If they left, the last
    /// has only `tick` and the activity `gone`.
    ///
    /// It runs those ticks again on a throwaway world, and takes about as long as they did.
    #[func]
    fn get_character_history(
        &self,
        id: i64,
        #[opt(default = 0)] from: i64,
        #[opt(default = -1)] to: i64,
    ) -> Array<VarDictionary> {
        let stretch = self.stretch(from, to);
        let history = stretch
            .and_then(|(world, ticks)| self.check(queries::character_history(world, id, ticks)));
        history.iter().flatten().map(to_dictionary).collect()
    }

    /// The values of stats, or of any expressions over the world, at the ticks `from`,
    /// `from + every` and so on up to `to`, or to now if that is -1. Each expression is a key of the
    /// result, with a `PackedInt64Array`.
    ///
    /// ```gdscript
    /// var hourly = world.get_stat_history(["money", "escapes"], 1200)
    /// ```
    #[func]
    fn get_stat_history(
        &self,
        expressions: AnyArray,
        every: i64,
        #[opt(default = 0)] from: i64,
        #[opt(default = -1)] to: i64,
    ) -> VarDictionary {
        let expressions: Vec<_> = expressions
            .iter_shared()
            .map(|text| text.to_string())
            .collect();
        let lists = self.stretch(from, to).and_then(|(world, ticks)| {
            let every = NonZeroU32::new(every.clamp(0, u32::MAX.into()) as u32);
            let every = self.check(every.ok_or("`every` must be 1 or more"))?;
            self.check(queries::values_over_time(world, &expressions, ticks, every))
        });
        let mut history = VarDictionary::new();
        for (expression, list) in expressions.iter().zip(lists.unwrap_or_default()) {
            history.set(
                &expression.to_variant(),
                &PackedInt64Array::from(list).to_variant(),
            );
        }
        history
    }
}

impl SimWorld {
    fn stretch(&self, from: i64, to: i64) -> Option<(&dyn Simulation, RangeInclusive<Tick>)> {
        let world = self.started()?;
        let last = if to == -1 {
            Ok(world.tick())
        } else {
            to.try_into()
        };
        let ticks = from.try_into().and_then(|first| Ok(first..=last?));
        let ticks = ticks.ok().filter(|ticks| !ticks.is_empty());
        Some((
            world,
            self.check(ticks.ok_or_else(|| format!("there are no ticks from {from} to {to}")))?,
        ))
    }
}
