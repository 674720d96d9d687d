//! Why a character does what they do. The tick of their last decision is run again, on a throwaway
//! world, with an observer that writes down its workings. The live world then listens to whoever
//! was last asked about, so that following someone runs nothing again.

mod listener;
mod wording;

use simworld_colony::{
    Area, Because, Change, ColonyCommand, ColonyGame, Extension, Origin, Purpose, StockCommand,
};
use simworld_core::{Command, Id, Tick, Verdict, World};

use crate::colony_simulation::ColonySimulation;
use crate::queries::{character_at, find};
use crate::{Error, Simulation, Value};
pub(crate) use listener::{Listener, Listening};
use wording::Account;

/// What the state says of a character, and the tick of the decision that they are acting on.
fn account_in<E: Extension>(
    world: &World<ColonyGame<E>>,
    id: i64,
) -> Option<(Account, Option<Tick>)> {
    let (colony, tick) = (&world.game().colony, world.tick());
    let (_, character) = find(colony.characters(), id)?;
    let account = Account {
        tick,
        character: character_at(colony, id, character, tick),
        imposition: colony.imposition(character),
        decision: None,
    };
    let is_own_choice = !matches!(character.task.purpose, Purpose::Move | Purpose::Follow);
    Some((account, character.decided_at.filter(|_| is_own_choice)))
}

impl<E: Extension> ColonySimulation<E> {
    pub(crate) fn explanation(&self, id: i64, tick: Option<Tick>) -> Result<Value, Error> {
        let now = self.world.tick();
        let tick = match tick {
            None if has_gone(&self.world, id) => self.last_tick_of(id)?,
            tick => tick.unwrap_or(now),
        };
        let mut listener = Listener::to(id);
        let live = account_in(&self.world, id).filter(|_| tick == now);
        let is_live = live.is_some();
        let found = match live {
            None => self.look_back(tick..=tick, &mut listener, |world, _| {
                _ = world.apply_commands(&mut ());
                account_in(world, id)
            })?,
            live => live,
        };
        let (mut account, decided_at) = found.ok_or(Error::NoSuchCharacter { id, tick })?;
        let followed = self.listener.borrow();
        if let Some(decided_at) = decided_at {
            account.decision = followed.heard(id, decided_at).cloned();
            if account.decision.is_none() && listener.heard(id, decided_at).is_none() {
                self.look_back(decided_at..=decided_at, &mut listener, |world, listener| {
                    world.step(&mut Listening(listener, &mut ())).map(drop)
                })??;
            }
            account.decision = account
                .decision
                .or_else(|| listener.heard(id, decided_at).cloned());
        }
        drop(followed);
        if is_live {
            self.listener
                .borrow_mut()
                .follow(id, account.decision.clone());
        }
        for because in account
            .decision
            .iter_mut()
            .flat_map(|decision| &mut decision.options)
            .flat_map(|option| &mut option.causes)
        {
            self.find_builder(because, tick);
        }
        Ok(account.into_value(|sequence| self.command_name(sequence)))
    }

    /// The last tick at which someone who has gone was still there after that tick's commands.
    fn last_tick_of(&self, id: i64) -> Result<Tick, Error> {
        let (mut there, mut gone) = (0, self.world.tick());
        while gone - there > 1 {
            let middle = there.midpoint(gone);
            let is_gone =
                self.look_back(middle..=middle, &mut Listener::default(), |world, _| {
                    _ = world.apply_commands(&mut ());
                    has_gone(world, id)
                })?;
            *if is_gone { &mut gone } else { &mut there } = middle;
        }
        Ok(there)
    }

    fn command_name(&self, sequence: u64) -> Option<String> {
        let entry = self.journal_entry(usize::try_from(sequence).ok()?.checked_sub(1)?)?;
        entry.field("command")?.field("type")?.clone().read().ok()
    }

    /// Terrain keeps no cause, so this looks for the last command before `tick` that ordered it.
    fn find_builder(&self, because: &mut Because, tick: Tick) {
        let Change::Built { obstacle, cell } = &because.change else {
            return;
        };
        let journal = &self.records().journal;
        let entries = (0..journal.count_before(tick + 1))
            .rev()
            .filter_map(|index| journal.get(index));
        let mut orders = entries
            .filter(|entry| *entry.verdict == Verdict::Accepted)
            .filter(|entry| {
                let (name, area) = match ColonyCommand::<E::Command>::decode(entry.bytes) {
                    Ok(ColonyCommand::Stock(StockCommand::SetTerrain(set))) => {
                        (set.terrain, Area::between(set.from, set.to))
                    }
                    Ok(ColonyCommand::Stock(StockCommand::PlanTerrain(plan))) => {
                        let area = Area::between(plan.from, plan.to);
                        if plan.outline && area.widened(-1).contains(*cell) {
                            return false;
                        }
                        (plan.terrain, area)
                    }
                    Ok(ColonyCommand::Stock(StockCommand::PlaceObject(place))) => {
                        (place.object, place.at.into())
                    }
                    Ok(ColonyCommand::Stock(StockCommand::PlanObject(plan))) => {
                        (plan.object, plan.at.into())
                    }
                    _ => return false,
                };
                name == *obstacle && area.contains(*cell)
            });
        because.origin = orders.next().map(|entry| Origin {
            tick: entry.stamp.tick,
            command: entry.stamp.sequence,
            ..Origin::default()
        });
    }
}

fn has_gone<E: Extension>(world: &World<ColonyGame<E>>, id: i64) -> bool {
    Id::from_bits(id as u64).is_some_and(|id| world.game().colony.characters().has_removed(id))
}
