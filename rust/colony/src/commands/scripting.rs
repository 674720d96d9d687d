//! Commands through which scripts and rules files extend a game.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use simworld_core::Tick;

use super::checks::named;
use super::{Action, Outcome, Rejection};
use crate::colony::id_of;
use crate::data::Token;
use crate::logic::{Address, Frame, cell_value};
use crate::{
    ArgumentType, Colony, CommandRule, Data, Kind, Meaning, Named, Rules, RulesDefinition, Sort,
    Turn,
};

/// Sets a stat of the world; or a stat, need, item or link of one character, object or room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SetStat {
    /// Its name.
    pub stat: String,
    /// The new value, which is kept within the stat's bounds. For a link, an id or 0.
    pub value: i64,
    /// The character whose it is.
    #[serde(default)]
    pub character: Option<i64>,
    /// The object whose it is.
    #[serde(default)]
    pub object: Option<i64>,
    /// The room whose it is.
    #[serde(default)]
    pub room: Option<i64>,
}

impl Colony {
    fn existing_value(&self, sort: Sort, id: i64) -> Result<i64, Rejection> {
        if self.exists(sort, id) {
            Ok(id)
        } else {
            Err(Rejection::UnknownId {
                sort: sort.name().into(),
                id,
            })
        }
    }
}

impl Action for SetStat {
    type Plan = (Address, i64);

    fn check(&self, colony: &Colony, _: Tick) -> Result<Self::Plan, Rejection> {
        let unknown = |sort: String| Rejection::UnknownName {
            sort,
            name: self.stat.clone(),
        };
        let (sort, id) = match (self.character, self.object, self.room) {
            (None, None, None) => {
                let index = colony
                    .rules
                    .layouts
                    .world_stat(&self.stat)
                    .map_err(|_| unknown("stat".into()))?;
                return Ok((Address::World(index.into()), self.value));
            }
            (Some(id), None, None) => (Sort::Character, id),
            (None, Some(id), None) => (Sort::Object, id),
            (None, None, Some(id)) => (Sort::Room, id),
            _ => {
                return Err(Rejection::BadArgument {
                    name: "character, object or room".into(),
                    expected: "only one of them".into(),
                });
            }
        };
        let layout = colony.rules.layout(sort);
        let column = layout
            .find(&self.stat)
            .ok_or_else(|| unknown(alloc::format!("{} stat", sort.name())))?;
        if let (Meaning::Link(_, to), true) = (layout.columns[column].meaning, self.value != 0) {
            colony.existing_value(to, self.value)?;
        }
        Ok((
            Address::Entity(sort, colony.existing_value(sort, id)?, column),
            self.value,
        ))
    }

    fn carry_out(
        (address, value): Self::Plan,
        colony: &mut Colony,
        turn: &mut Turn<'_>,
    ) -> Outcome {
        colony.write(address, value, turn);
        if let Address::Entity(Sort::Character, id, _) = address
            && let Some(id) = id_of(id)
        {
            colony.alert(id);
        }
        Outcome::default()
    }
}

/// Keeps a script's own value in the world, so that it is saved and rewound with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SetData {
    /// What to keep it under.
    pub key: String,
    /// The value. Nothing removes the key.
    pub value: Data,
}

impl Action for SetData {
    type Plan = Self;

    fn check(&self, _: &Colony, _: Tick) -> Result<Self, Rejection> {
        Ok(self.clone())
    }

    fn carry_out(Self { key, value }: Self, colony: &mut Colony, _: &mut Turn<'_>) -> Outcome {
        match value.is_nil() {
            true => colony.data.remove(&key),
            false => colony.data.insert(key, value.into()),
        };
        Outcome::default()
    }
}

/// Runs one of the commands that the rules define. Scripts give its name as the `type`, and its
/// arguments as fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunCommand {
    /// Its name in the rules.
    pub name: String,
    /// Its arguments.
    pub arguments: Named<Data>,
}

impl RunCommand {
    fn argument(&self, name: &str, kind: ArgumentType, colony: &Colony) -> Result<i64, Rejection> {
        Ok(
            match (kind, self.arguments.get(name).map(|data| &data.0[..])) {
                (ArgumentType::Int, Some([Token::Int(number)])) => *number,
                (ArgumentType::Bool, Some([Token::Bool(holds)])) => (*holds).into(),
                (ArgumentType::Cell, Some([Token::Cell(cell)])) => {
                    cell_value(colony.on_map(*cell)?)
                }
                (ArgumentType::Character, Some([Token::Int(id)])) => {
                    colony.existing_value(Sort::Character, *id)?
                }
                (ArgumentType::Object, Some([Token::Int(id)])) => {
                    colony.existing_value(Sort::Object, *id)?
                }
                (ArgumentType::Room, Some([Token::Int(id)])) => {
                    colony.existing_value(Sort::Room, *id)?
                }
                (ArgumentType::Role, Some([Token::Text(role)])) => {
                    named("role", &colony.rules.roles, role)?.value()
                }
                (ArgumentType::Activity, Some([Token::Text(activity)])) => {
                    named("activity", &colony.rules.activities, activity)?.value()
                }
                _ => {
                    return Err(Rejection::BadArgument {
                        name: name.into(),
                        expected: kind.value_type().description(),
                    });
                }
            },
        )
    }
}

impl Action for RunCommand {
    /// The command, its arguments and its price.
    type Plan = (Kind<CommandRule>, Vec<i64>, i64);

    fn check(&self, colony: &Colony, now: Tick) -> Result<Self::Plan, Rejection> {
        let kind = named("command", &colony.rules.commands, &self.name)?;
        let rule = &colony.rules.commands[kind];
        let arguments = rule
            .arguments
            .iter()
            .map(|(name, &kind)| self.argument(name, kind, colony));
        let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
        let price = colony.check_offer(
            &self.name,
            &rule.offer,
            &Frame {
                arguments: &arguments,
                ..colony.frame(now, 0)
            },
        )?;
        Ok((kind, arguments, colony.check_funds(price, now)?))
    }

    fn carry_out(
        (kind, arguments, price): Self::Plan,
        colony: &mut Colony,
        turn: &mut Turn<'_>,
    ) -> Outcome {
        colony.pay(price, turn);
        let frame = Frame {
            arguments: &arguments,
            ..colony.frame(turn.tick, 0)
        };
        colony.run_effects(&colony.shared_rules().commands[kind].effects, frame, turn);
        Outcome::default()
    }

    fn cost(plan: &Self::Plan) -> i64 {
        plan.2
    }
}

/// Gives a running world other rules. What it holds is carried over by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReplaceRules {
    /// The new rules, in the shape of a rules file.
    pub rules: Box<RulesDefinition>,
}

impl Action for ReplaceRules {
    /// The whole colony as it will be: the surest test is to try it on a copy.
    type Plan = Box<Colony>;

    fn check(&self, colony: &Colony, now: Tick) -> Result<Self::Plan, Rejection> {
        let bad = |error: crate::RulesError| Rejection::BadRules {
            place: error.path.join("."),
            mistake: error.to_string(),
        };
        colony
            .with_rules(Rules::compile((*self.rules).clone()).map_err(bad)?, now)
            .map(Box::new)
    }

    fn carry_out(mut migrated: Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome {
        migrated.caches.revision = colony.caches.revision;
        migrated.caches.chunk_revisions = core::mem::take(&mut colony.caches.chunk_revisions);
        migrated.caches.effort.set(colony.effort());
        *colony = *migrated;
        for chunk in colony.used_chunks() {
            colony.note_redraw(chunk.area());
        }
        colony.emit("rules_replaced", None, 0, turn.tick);
        Outcome::default()
    }
}
