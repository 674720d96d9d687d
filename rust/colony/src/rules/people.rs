//! The rules for roles, needs and schedules.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::building::Offer;
use super::error::{Under, require, resolve};
use super::language::{Compiler, Effects, Expression, NameSort, Scope};
use super::layout::own_starts;
use crate::{
    Activity, Color, Kind, NeedDefinition, RoleDefinition, RulesError, ScheduleDefinition, Sort,
};

/// Hours in a day.
pub const HOURS: usize = 24;

/// What a character is.
#[derive(Clone, Debug)]
pub struct Role {
    /// The needs that it has.
    pub needs: Vec<Kind<Need>>,
    /// The schedule that it keeps.
    pub schedule: Option<Kind<Schedule>>,
    /// The activities that it may choose.
    pub activities: Vec<Kind<Activity>>,
    /// Its colour in the stock views.
    pub color: Color,
    pub(crate) step_ticks: Expression,
    pub(crate) offer: Option<Offer>,
    pub(crate) starts: Vec<Option<Expression>>,
    pub(crate) on_spawn: Effects,
}

impl Role {
    pub(super) fn compile(
        name: &str,
        role: &RoleDefinition,
        compiler: &Compiler<'_>,
    ) -> Result<Self, RulesError> {
        let (rules, scope) = (compiler.rules, Scope::of(Sort::Character));
        let needs = role
            .needs
            .iter()
            .enumerate()
            .map(|(index, need)| resolve("need", &rules.needs, need).under(index));
        let schedule = role
            .schedule
            .as_ref()
            .map(|schedule| resolve("schedule", &rules.schedules, schedule));
        require(
            role.price.is_some() || role.requires.0.is_empty(),
            "this is a condition for hiring, which needs a `price`; 0 will do",
        )
        .under("requires")?;
        let is_open = |roles: &Option<Vec<String>>| {
            roles
                .as_ref()
                .is_none_or(|roles| roles.iter().any(|role| role == name))
        };
        let activities = rules
            .activities
            .values()
            .enumerate()
            .filter(|(_, activity)| is_open(&activity.roles));
        Ok(Self {
            needs: needs.collect::<Result<_, _>>().under("needs")?,
            schedule: schedule.transpose().under("schedule")?,
            activities: activities.map(|(index, _)| Kind::at(index)).collect(),
            color: role.color,
            step_ticks: compiler
                .number(&role.step_ticks, scope)
                .under("step_ticks")?,
            offer: role
                .price
                .as_ref()
                .map(|price| Offer::at_a_cell(price, &role.requires, compiler))
                .transpose()?,
            starts: own_starts(&role.stats, Sort::Character, compiler).under("stats")?,
            on_spawn: compiler.effects(&role.on_spawn, scope).under("on_spawn")?,
        })
    }
}

impl Kind<Role> {
    /// The role's bit in a [`Footing`](crate::Footing).
    #[inline]
    pub fn bit(self) -> u8 {
        self.index() as u8
    }
}

pub(super) fn role_mask(names: &[String], compiler: &Compiler<'_>) -> Result<u64, RulesError> {
    let bit = |(index, name): (usize, &String)| compiler.name(NameSort::Role, name).under(index);
    names
        .iter()
        .enumerate()
        .map(bit)
        .try_fold(0, |mask, bit| Ok(mask | 1 << bit?))
}

/// Something that characters come to want. Its kind's index is also that of its column.
#[derive(Clone, Debug)]
pub struct Need {
    pub(crate) per_hour: Expression,
    pub(crate) urgent: Option<Expression>,
}

impl Need {
    pub(super) fn compile(
        _: &str,
        need: &NeedDefinition,
        compiler: &Compiler<'_>,
    ) -> Result<Self, RulesError> {
        let scope = Scope::of(Sort::Character);
        Ok(Self {
            per_hour: compiler.number(&need.per_hour, scope).under("per_hour")?,
            urgent: compiler.optional(&need.urgent, scope).under("urgent")?,
        })
    }
}

/// A named part of a schedule, such as the time for meals.
#[derive(Clone, Debug)]
pub struct Block;

/// How the hours of the day are meant to be spent, until the player changes it.
#[derive(Clone, Debug)]
pub struct Schedule {
    /// The block for each hour.
    pub hours: [Kind<Block>; HOURS],
}

impl Schedule {
    pub(super) fn compile(
        _: &str,
        schedule: &ScheduleDefinition,
        compiler: &Compiler<'_>,
    ) -> Result<Self, RulesError> {
        let mut starts = [None; HOURS];
        for (key, block) in &schedule.hours {
            let hour = key
                .parse::<usize>()
                .ok()
                .and_then(|hour| starts.get_mut(hour));
            let hour = hour.ok_or_else(|| {
                RulesError::new(format!("expected an hour from 0 to 23, found `{key}`"))
            });
            let hour = hour.under(key).under("hours")?;
            require(hour.is_none(), "this hour is given twice")
                .under(key)
                .under("hours")?;
            *hour = Some(Kind::at(compiler.name(NameSort::Block, block)?));
        }
        // The day's last block runs on past midnight.
        let last = starts.iter().rev().find_map(|block| *block);
        let mut current = last
            .ok_or_else(|| RulesError::new("a schedule needs at least one hour"))
            .under("hours")?;
        let hours = starts.map(|block| {
            current = block.unwrap_or(current);
            current
        });
        Ok(Self { hours })
    }
}
