//! Accounts for every coin and meal of a prison whose rules book what they earn.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use simworld_host::colony::{BlueprintId, Cell, Colony, Event};
use simworld_host::{Notice, Simulation};

const MEALS_UNACCOUNTED: &str = "sum(characters, it.meal) + sum(rooms.kitchen, it.meal) \
    + sum(rooms.canteen, it.meal) + world.meals_eaten - world.meals_cooked";

/// The prison rules, with each change that they make to `money` made to `earned` too.
pub fn with_books(rules: &str) -> String {
    let mut booked = String::new();
    for piece in rules.split_inclusive('"') {
        booked += piece;
        if piece.starts_with("world.money += ") || piece.starts_with("world.money -= ") {
            booked += &format!(", \"{}", piece.replacen("world.money", "world.earned", 1));
        }
    }
    booked.replace("[stats.world]", "[stats.world]\nearned = {}")
}

/// How things stood when they were last looked at.
pub struct Ledger {
    /// Money that the rules did not bring, with what blueprints would pay back.
    capital: i64,
    blueprints: BTreeMap<BlueprintId, (Cell, i64)>,
    meals: i64,
    /// Whatever can hold a meal: whether it is a room, and its id.
    holders: BTreeSet<(bool, u64)>,
}

fn cash(colony: &Colony) -> Option<i64> {
    let stat = |name| Some(colony.world_stats().find(|stat| stat.0 == name)?.1);
    Some(stat("money")? - stat("earned")?)
}

impl Ledger {
    /// `None` under rules that keep no books.
    pub fn open(world: &dyn Simulation) -> Option<Self> {
        let colony = world.colony();
        let blueprints = colony.blueprints().iter();
        let people = colony.characters().ids().map(|id| (false, id.to_bits()));
        Some(Self {
            capital: cash(colony)? + blueprints.clone().map(|(_, plan)| plan.paid).sum::<i64>(),
            blueprints: blueprints
                .map(|(id, plan)| (id, (plan.cell(), plan.paid)))
                .collect(),
            meals: colony.evaluate(MEALS_UNACCOUNTED, world.tick()).ok()?,
            holders: people
                .chain(colony.rooms().ids().map(|id| (true, id.to_bits())))
                .collect(),
        })
    }

    pub fn spend(&mut self, amount: i64) {
        self.capital -= amount;
    }

    /// After a tick: a blueprint that has gone was built, unless it was said to be cancelled.
    pub fn note_building(&mut self, world: &mut dyn Simulation) {
        if world.colony().blueprints().len() == self.blueprints.len() {
            return;
        }
        let cancelled = world.notices().iter().filter_map(|notice| match notice {
            Notice::Event(Event::Happened(event)) if event.name == "plan_cancelled" => event.cell,
            _ => None,
        });
        let cancelled: Vec<_> = cancelled.collect();
        self.blueprints.retain(|&id, (cell, paid)| {
            let is_left = world.colony().blueprints().get(id).is_some();
            if !is_left && !cancelled.contains(cell) {
                self.capital -= *paid;
            }
            is_left
        });
    }

    /// Fails unless the world has what the ledger expects. Meals are lost with what held them.
    pub fn balance(self, world: &dyn Simulation) -> Result<()> {
        let Some(now) = Self::open(world) else {
            return Ok(());
        };
        let (coins, meals) = (now.capital - self.capital, now.meals - self.meals);
        ensure!(coins == 0, "money is out by {coins}");
        let may_be_lost = !self.holders.is_subset(&now.holders);
        ensure!(
            meals == 0 || meals < 0 && may_be_lost,
            "meals are out by {meals}"
        );
        Ok(())
    }
}
