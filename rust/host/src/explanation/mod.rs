//! Why a character does what they do. The tick of their last decision is run again, on a throwaway
//! world, with an observer that writes down its workings.

mod wording;

use simworld_colony::{
    Area, Because, Change, ColonyCommand, ColonyGame, Decision, Extension, Origin, Purpose,
    StockCommand,
};
use simworld_core::{Command, Id, Observer, Tick, Verdict, World};

use crate::colony_simulation::ColonySimulation;
use crate::queries::{character_at, find};
use crate::{Error, Simulation, Value};
use wording::Account;

/// Keeps the decision of one character.
struct Listener {
    character: u64,
    decision: Option<Decision>,
}

impl<E: Extension> Observer<ColonyGame<E>> for Listener {
    fn watches(&mut self, entity: u64) -> bool {
        entity == self.character
    }

    fn decided(&mut self, _: u64, decision: Decision) {
        self.decision = Some(decision);
    }
}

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
        let found = match account_in(&self.world, id).filter(|_| tick == now) {
            None => self.look_back(tick..=tick, |world| {
                _ = world.apply_commands(&mut ());
                account_in(world, id)
            })?,
            live => live,
        };
        let (mut account, decided_at) = found.ok_or(Error::NoSuchCharacter { id, tick })?;
        if let Some(decided_at) = decided_at {
            let mut listener = Listener {
                character: id as u64,
                decision: None,
            };
            self.look_back(decided_at..=decided_at, |world| {
                world.step(&mut listener).map(drop)
            })??;
            account.decision = listener.decision;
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
            let is_gone = self.look_back(middle..=middle, |world| {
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
                        (plan.terrain, Area::between(plan.from, plan.to))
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
