//! The functions of expressions, and the sets that some of them range over.

use alloc::format;

use super::expressions::{Checker, Typed};
use super::syntax::{self, Syntax};
use super::{Aggregate, Compiler, Fold, Members, NameSort, Node, Operator, Scope, Type};
use crate::rules::error::require;
use crate::{Formula, Kind, RulesError, Sort};

const FORMS: [(&str, &str); 10] = [
    ("abs", "abs(number)"),
    ("clamp", "clamp(number, least, most)"),
    (
        "count",
        "count(set) or count(set, condition), with a set such as roles.guard",
    ),
    ("distance", "distance(a, b)"),
    ("if", "if(condition, a, b)"),
    ("max", "max(a, b, ...) or max(set, number)"),
    ("min", "min(a, b, ...) or min(set, number)"),
    (
        "pick",
        "pick(set) or pick(set, condition), with a set such as objects.gate",
    ),
    ("random", "random(least, most)"),
    ("sum", "sum(set, number), with a set such as roles.guard"),
];
const MAX_CENSUS: usize = 256;

/// The error for a call that fits none of the forms.
pub(super) fn misuse(sort: &str, name: &str, forms: &[(&str, &str)]) -> RulesError {
    match forms.iter().find(|form| form.0 == name) {
        Some((_, form)) => RulesError::new(format!("write {form}")),
        None => RulesError::unknown(sort, name, forms.iter().map(|form| form.0)),
    }
}

impl Compiler<'_> {
    /// A set over the whole world.
    pub fn members(&self, formula: &Formula) -> Result<Members, RulesError> {
        let set = self
            .checker(Scope::default())
            .set(&syntax::expression(formula.text())?)?;
        let expected = "expected a set: `characters`, `roles.NAME`, `objects.NAME` or `rooms.NAME`";
        set.map(|set| set.0)
            .ok_or_else(|| RulesError::new(expected))
    }

    fn next_random_use(&self) -> u32 {
        self.random_uses.replace(self.random_uses.get() + 1)
    }
}

impl Checker<'_> {
    pub fn call(&mut self, name: &str, arguments: &[Syntax<'_>]) -> Result<Typed, RulesError> {
        if let [first, rest @ ..] = arguments
            && let Some((members, room)) = self.set(first)?
        {
            let fold = match (name, rest.len()) {
                ("count", 0 | 1) => Fold::Count,
                ("pick", 0 | 1) => Fold::Pick(self.compiler.next_random_use()),
                ("sum", 1) => Fold::Sum,
                ("min", 1) => Fold::Min,
                ("max", 1) => Fold::Max,
                _ => return Err(misuse("function", name, &FORMS)),
            };
            return self.aggregate(
                Aggregate {
                    fold,
                    members,
                    room,
                    each: None,
                    is_ordered: false,
                },
                rest.first(),
            );
        }
        let binary = |operator, a, b| Node::Binary(operator, [a, b].into());
        let node = match (name, arguments) {
            ("if", [condition, a, b]) => {
                let condition = self.check(condition)?.0;
                let ([a, b], kind) = self.alike(a, b)?;
                return Ok((Node::If([condition, a, b].into()), kind));
            }
            ("min" | "max", [first, rest @ ..]) if !rest.is_empty() => {
                let operator = if name == "min" {
                    Operator::Min
                } else {
                    Operator::Max
                };
                let first = self.number(first)?;
                rest.iter().try_fold(first, |all, next| {
                    Ok(binary(operator, all, self.number(next)?))
                })?
            }
            ("abs", [number]) => Node::Abs(self.number(number)?.into()),
            ("clamp", [number, least, most]) => {
                let raised = binary(Operator::Max, self.number(number)?, self.number(least)?);
                binary(Operator::Min, raised, self.number(most)?)
            }
            ("random", [least, most]) => {
                self.mentions.random = true;
                binary(
                    Operator::Random(self.compiler.next_random_use()),
                    self.number(least)?,
                    self.number(most)?,
                )
            }
            ("distance", [a, b]) => binary(
                Operator::Distance,
                self.expect(a, Type::Cell)?,
                self.expect(b, Type::Cell)?,
            ),
            _ => return Err(misuse("function", name, &FORMS)),
        };
        Ok((node, Type::Number))
    }

    pub fn number(&mut self, syntax: &Syntax<'_>) -> Result<Node, RulesError> {
        self.expect(syntax, Type::Number)
    }

    /// The members of a set and the room that it is limited to, if the syntax is a set.
    pub fn set(
        &mut self,
        syntax: &Syntax<'_>,
    ) -> Result<Option<(Members, Option<Node>)>, RulesError> {
        let (room, group, name) = match syntax {
            Syntax::Word(group) => (None, *group, None),
            Syntax::Field(room, "characters", _) => (Some(room), "characters", None),
            Syntax::Field(owner, name, _) => match &**owner {
                Syntax::Word(group) => (None, *group, Some(*name)),
                Syntax::Field(room, group, _) => (Some(room), *group, Some(*name)),
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };
        let index = |sort, name| self.compiler.name(sort, name);
        let members = match (group, name) {
            ("characters", None) => Members::Characters(None),
            ("blueprints", None) if room.is_none() => Members::Blueprints,
            ("roles", Some(name)) => {
                Members::Characters(Some(Kind::at(index(NameSort::Role, name)?)))
            }
            ("objects", Some(name)) => Members::Objects(Kind::at(index(NameSort::Object, name)?)),
            ("rooms", Some(name)) if room.is_none() => {
                Members::Rooms(Kind::at(index(NameSort::Room, name)?))
            }
            _ => return Ok(None),
        };
        let room = room
            .map(|room| self.expect(room, Type::Entity(Sort::Room)))
            .transpose()?;
        Ok(Some((members, room)))
    }

    fn aggregate(
        &mut self,
        mut aggregate: Aggregate,
        each: Option<&Syntax<'_>>,
    ) -> Result<Typed, RulesError> {
        let is_pick = matches!(aggregate.fold, Fold::Pick(_));
        let is_lookup = aggregate.room.is_none() && each.is_none() && !is_pick;
        let stays_linear =
            self.it.is_none() || is_lookup || matches!(aggregate.room, Some(Node::It));
        require(
            stays_linear,
            "a set inside a set must be a plain `count`, or part of the room `it`",
        )?;
        let outer_it = self.it.replace(aggregate.members.sort());
        let outer_subject = core::mem::take(&mut self.mentions.subject);
        aggregate.each = match (each, aggregate.fold) {
            (None, _) => None,
            (Some(each), Fold::Count | Fold::Pick(_)) => Some(self.check(each)?.0),
            (Some(each), _) => Some(self.number(each)?),
        };
        aggregate.is_ordered = self.mentions.room_set;
        self.mentions.room_set |= aggregate.room.is_some();
        let is_personal = self.mentions.subject;
        self.it = outer_it;
        self.mentions.subject |= outer_subject;
        self.mentions.random |= is_pick;

        let kind = if is_pick {
            Type::Entity(aggregate.members.sort())
        } else {
            Type::Number
        };
        let is_repeated = self.scope.this.is_some() || self.scope.is_repeated;
        let needs_census = is_repeated && aggregate.room.is_none() && !is_lookup;
        let node = Node::Aggregate(aggregate.into());
        if !needs_census {
            return Ok((node, kind));
        }
        require(
            !is_personal,
            "a set of the whole world cannot mention `self`, `target` or `room` here, as everyone would search it; use a room's set, or a link's `count`",
        )?;
        let mut census = self.compiler.census.borrow_mut();
        require(
            census.len() < MAX_CENSUS,
            format!(
                "at most {MAX_CENSUS} sets of the whole world can be used for each character, object or room"
            ),
        )?;
        census.push(node);
        Ok((Node::Census(census.len() as u16 - 1), kind))
    }
}
