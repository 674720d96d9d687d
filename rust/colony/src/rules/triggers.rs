//! The rules for events and for a game's own commands.

use alloc::vec::Vec;

use simworld_core::Command;

use super::building::Offer;
use super::error::{Under, require};
use super::language::{Compiler, Effects, Expression, Members, Scope, Term, is_name};
use crate::{
    ArgumentType, CommandDefinition, EventDefinition, Fires, Named, RulesError, StockCommand,
};

const MAX_ARGUMENTS: usize = 16;

/// Something that happens by itself.
#[derive(Clone, Debug)]
pub struct EventRule {
    pub(crate) every: Expression,
    pub(crate) members: Option<Members>,
    pub(crate) requires: Vec<Term>,
    pub(crate) when: Vec<Term>,
    pub(crate) chance: Expression,
    pub(crate) fires: Fires,
    pub(crate) effects: Effects,
    pub(crate) silent: bool,
}

impl EventRule {
    pub(super) fn compile(
        _: &str,
        event: &EventDefinition,
        compiler: &Compiler<'_>,
    ) -> Result<Self, RulesError> {
        let members = event
            .members
            .as_ref()
            .map(|set| compiler.members(set))
            .transpose()
            .under("for")?;
        require(
            members.is_none() || event.fires == Fires::Always,
            "an event with `for` always fires; keep a stat to do it once",
        )
        .under("fires")?;
        let world = Scope {
            is_repeated: members.is_some(),
            ..Scope::default()
        };
        let scope = Scope {
            this: members.map(Members::sort),
            ..world
        };
        Ok(Self {
            every: compiler.number(&event.every, world).under("every")?,
            members,
            requires: compiler
                .conditions(&event.requires, world)
                .under("requires")?,
            when: compiler.conditions(&event.when, scope).under("when")?,
            chance: compiler.number(&event.chance, scope).under("chance")?,
            fires: event.fires,
            effects: compiler.effects(&event.effects, scope).under("effects")?,
            silent: event.silent,
        })
    }
}

/// One of a game's own commands.
#[derive(Clone, Debug)]
pub struct CommandRule {
    /// Its fields.
    pub arguments: Named<ArgumentType>,
    pub(crate) offer: Offer,
    pub(crate) effects: Effects,
}

impl CommandRule {
    pub(super) fn compile(
        name: &str,
        command: &CommandDefinition,
        compiler: &Compiler<'_>,
    ) -> Result<Self, RulesError> {
        require(
            StockCommand::types().all(|stock| stock.name != name),
            "a stock command has this name",
        )?;
        require(
            command.arguments.len() <= MAX_ARGUMENTS,
            "a command has at most 16 arguments",
        )
        .under("arguments")?;
        for argument in command.arguments.keys() {
            let is_usable = is_name(argument) && !matches!(&**argument, "type" | "tick");
            require(
                is_usable,
                "an argument needs a plain name other than `type` and `tick`",
            )
            .under(argument)
            .under("arguments")?;
        }
        let scope = Scope {
            arguments: Some(&command.arguments),
            ..Scope::default()
        };
        Ok(Self {
            arguments: command.arguments.clone(),
            offer: Offer::compile(&command.price, &command.requires, scope, compiler)?,
            effects: compiler.effects(&command.effects, scope).under("effects")?,
        })
    }
}
