//! Checks effects.

use alloc::format;

use super::expressions::Checker;
use super::functions::misuse;
use super::syntax::{self, Syntax};
use super::{
    Action, Compiler, Effects, Field, Later, Members, NameSort, Node, Operator, Scope, Type,
    Variable,
};
use crate::rules::error::{Under, require};
use crate::{Formula, RulesError, Sort};

const MAX_EFFECTS: usize = 64;
const CHARACTER: Type = Type::Entity(Sort::Character);
const FORMS: [(&str, &str); 12] = [
    ("alert", "alert(character) or alert(roles.NAME)"),
    ("build", "build(blueprint)"),
    (
        "emit",
        "emit('name'), emit('name', subject) or emit('name', subject, number)",
    ),
    ("lead", "lead(character)"),
    ("lock", "lock(room) or lock(cell)"),
    ("remove", "remove(character) or remove(object)"),
    ("set_role", "set_role(character, 'role')"),
    (
        "spawn",
        "spawn('role', place) or spawn('role', place, count)",
    ),
    (
        "start",
        "start(character, 'activity') or start(character, 'activity', target)",
    ),
    ("stop", "stop(character)"),
    ("transfer", "transfer(from.stat, to.stat, number)"),
    ("unlock", "unlock(room) or unlock(cell)"),
];

impl Compiler<'_> {
    pub fn effects(&self, formulas: &[Formula], scope: Scope<'_>) -> Result<Effects, RulesError> {
        require(
            formulas.len() <= MAX_EFFECTS,
            format!("a list has at most {MAX_EFFECTS} effects"),
        )?;
        let mut checker = self.checker(scope);
        let actions = formulas
            .iter()
            .enumerate()
            .map(|(index, formula)| checker.effect(formula).under(index));
        Ok(Effects {
            actions: actions.collect::<Result<_, _>>()?,
            mentions_random: checker.mentions.random,
        })
    }
}

impl Checker<'_> {
    fn effect(&mut self, formula: &Formula) -> Result<(Action, Option<Node>), RulesError> {
        let statement = syntax::statement(formula.text())?;
        let action = match (&statement.first, &statement.assignment) {
            (place, Some(("=", value))) => {
                let (variable, kind) = self.variable(place)?;
                Action::Set(variable, self.expect(value, kind)?)
            }
            (place, Some(("+=", amount))) => {
                Action::Add(self.counter(place)?, self.number(amount)?)
            }
            (place, Some((_, amount))) => {
                let negated = Node::Binary(
                    Operator::Subtract,
                    [Node::Constant(0), self.number(amount)?].into(),
                );
                Action::Add(self.counter(place)?, negated)
            }
            (Syntax::Call(name, arguments, _), None) => self.action(name, arguments)?,
            _ => {
                return Err(RulesError::new(
                    "expected an effect, such as `self.mood += 1` or `emit('name')`",
                ));
            }
        };
        let condition = statement
            .condition
            .map(|condition| self.check(&condition))
            .transpose()?;
        Ok((action, condition.map(|typed| typed.0)))
    }

    fn variable(&mut self, syntax: &Syntax<'_>) -> Result<(Variable, Type), RulesError> {
        let (node, kind) = self.check(syntax)?;
        let (sort, offset, owner) = match node {
            Node::WorldStat(index) => return Ok((Variable::World(index), kind)),
            Node::Field(Field::Stat(sort, offset), owner) => (sort, offset, owner),
            Node::Field(Field::Need(offset) | Field::Link(_, offset), owner) => {
                (Sort::Character, offset, owner)
            }
            _ => {
                return Err(RulesError::new(
                    "only a stat, a need, an item or a link can be set",
                ));
            }
        };
        let column = self.compiler.layouts.of(sort).column_at(offset);
        Ok((Variable::Column(sort, column as u16, *owner), kind))
    }

    fn counter(&mut self, syntax: &Syntax<'_>) -> Result<Variable, RulesError> {
        let (variable, kind) = self.variable(syntax)?;
        require(kind == Type::Number, "a link can only be set with `=`").map(|()| variable)
    }

    fn entity(&mut self, syntax: &Syntax<'_>) -> Result<(Sort, Node), RulesError> {
        match self.check(syntax)? {
            (node, Type::Entity(sort)) => Ok((sort, node)),
            (_, other) => Err(RulesError::new(format!(
                "expected a character, an object or a room, found {}",
                other.description()
            ))),
        }
    }

    fn action(&mut self, name: &str, arguments: &[Syntax<'_>]) -> Result<Action, RulesError> {
        let misused = || misuse("effect", name, &FORMS);
        Ok(match (name, arguments) {
            ("transfer", [from, to, amount]) => {
                Action::Transfer(self.counter(from)?, self.counter(to)?, self.number(amount)?)
            }
            ("alert", [who]) => match self.set(who)? {
                None => Action::Alert(self.expect(who, CHARACTER)?),
                Some((Members::Characters(role), None)) => {
                    Action::AlertRoles(role.map_or(u64::MAX, |role| 1 << role.bit()))
                }
                Some(_) => return Err(misused()),
            },
            ("emit", [Syntax::Quoted(event), rest @ ..]) if rest.len() < 3 => Action::Emit {
                name: (*event).into(),
                subject: match rest.first() {
                    None | Some(Syntax::Word("none")) => None,
                    Some(subject) => Some(self.entity(subject)?),
                },
                value: self.number(rest.get(1).unwrap_or(&Syntax::Number(0)))?,
            },
            _ => Action::Later(self.later(name, arguments)?),
        })
    }

    fn later(&mut self, name: &str, arguments: &[Syntax<'_>]) -> Result<Later, RulesError> {
        let misused = || misuse("effect", name, &FORMS);
        Ok(match (name, arguments) {
            ("spawn", [role, at, count @ ..]) if count.len() < 2 => Later::Spawn {
                role: self.expect(role, Type::Name(NameSort::Role))?,
                at: self.expect(at, Type::Cell)?,
                count: self.number(count.first().unwrap_or(&Syntax::Number(1)))?,
            },
            ("remove", [what]) => match self.entity(what)? {
                (sort @ (Sort::Character | Sort::Object), node) => Later::Remove(sort, node),
                _ => return Err(misused()),
            },
            ("set_role", [who, role]) => Later::SetRole(
                self.expect(who, CHARACTER)?,
                self.expect(role, Type::Name(NameSort::Role))?,
            ),
            ("lead", [who]) => {
                require(
                    self.scope.this == Some(Sort::Character),
                    "only a character can lead",
                )?;
                Later::Lead(self.expect(who, CHARACTER)?)
            }
            ("start", [who, activity, target @ ..]) if target.len() < 2 => Later::Start {
                who: self.expect(who, CHARACTER)?,
                activity: self.expect(activity, Type::Name(NameSort::Activity))?,
                target: target
                    .first()
                    .map(|target| self.entity(target))
                    .transpose()?,
            },
            ("stop", [who]) => Later::Stop(self.expect(who, CHARACTER)?),
            ("lock" | "unlock", [what]) => match self.check(what)? {
                (node, Type::Entity(Sort::Room)) => {
                    Later::Lock(Some(Sort::Room), node, name == "lock")
                }
                (node, Type::Cell) => Later::Lock(None, node, name == "lock"),
                _ => return Err(misused()),
            },
            ("build", [blueprint]) => {
                Later::Build(self.expect(blueprint, Type::Entity(Sort::Blueprint))?)
            }
            _ => return Err(misused()),
        })
    }
}
