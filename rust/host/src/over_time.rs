//! What became of a character or a number over a stretch of the past.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use simworld_core::Tick;

use crate::queries::{character_at, find};
use crate::{Error, Simulation, Value, ValueError};

/// An entry for the character's first tick among `ticks`, and one for each change of what they do:
/// `tick`, `activity`, `phase`, `role`, `target` and `cell`. If they leave, the last entry has only
/// `tick` and the activity `gone`.
pub fn character_history(
    simulation: &dyn Simulation,
    id: i64,
    ticks: RangeInclusive<Tick>,
) -> Result<Vec<Value>, Error> {
    let last = *ticks.end();
    let (mut history, mut before) = (Vec::new(), None);
    simulation.watch(ticks, NonZeroU32::MIN, &mut |colony, tick| {
        let character = find(colony.characters(), id).map(|(_, character)| character);
        let doing = character.map(|one| {
            (
                one.role,
                one.task.purpose,
                one.task.phase,
                one.task.target(colony.rules()),
            )
        });
        if std::mem::replace(&mut before, doing) != doing {
            let mut all = character.map_or(crate::table! { "activity": "gone" }, |one| {
                character_at(colony, id, one, tick)
            });
            let kept = ["activity", "phase", "role", "target", "cell"].into_iter();
            let kept = kept.filter_map(|key| Some((key.into(), all.take(key)?)));
            history.push(crate::table! { "tick": tick }.with(Value::Table(kept.collect())));
        }
        Ok(())
    })?;
    if history.is_empty() {
        return Err(Error::NoSuchCharacter { id, tick: last });
    }
    Ok(history)
}

/// The values of some stats of the world, or expressions over it, at every `every`th of `ticks`
/// from the first: a list for each expression. They cost no more together than one does alone.
pub fn values_over_time(
    simulation: &dyn Simulation,
    expressions: &[String],
    ticks: RangeInclusive<Tick>,
    every: NonZeroU32,
) -> Result<Vec<Vec<i64>>, Error> {
    let mut lists = vec![Vec::new(); expressions.len()];
    simulation.watch(ticks, every, &mut |colony, tick| {
        for (list, expression) in lists.iter_mut().zip(expressions) {
            let bad = |error| Error::Expression {
                expression: expression.clone(),
                cause: ValueError::from(error),
            };
            let stat = colony.world_stats().find(|(name, _)| *name == expression);
            let value =
                stat.map_or_else(|| colony.evaluate(expression, tick), |(_, value)| Ok(value));
            list.push(value.map_err(bad)?);
        }
        Ok(())
    })?;
    Ok(lists)
}
