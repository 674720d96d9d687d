//! Checks an expression's names and types.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};

use super::syntax::{self, Syntax};
use super::{Expression, Field, Mentions, NameSort, Node, Operator, Term, Type};
use crate::rules::error::{Under, require};
use crate::rules::layout::Layouts;
use crate::{ArgumentType, Formula, Named, RulesDefinition, RulesError, Sort, Terms};

/// What all the formulas of one rules file share.
pub(crate) struct Compiler<'a> {
    pub rules: &'a RulesDefinition,
    pub layouts: &'a Layouts,
    pub blocks: &'a [String],
    /// The aggregates that are worked out ahead, since each character would else repeat them.
    pub census: RefCell<Vec<Node>>,
    pub random_uses: Cell<u32>,
}

/// What one formula may mention.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scope<'a> {
    pub this: Option<Sort>,
    pub target: Option<Sort>,
    /// The activity has a target, but this formula runs before one is found.
    pub awaits_target: bool,
    pub arguments: Option<&'a Named<ArgumentType>>,
    /// It may run for many entities in one tick, though it has no `self`.
    pub is_repeated: bool,
    /// It gives the `work` of a blueprint, and so cannot read that.
    pub is_work: bool,
}

impl Scope<'_> {
    pub fn of_work() -> Self {
        Self {
            is_repeated: true,
            is_work: true,
            ..Self::default()
        }
    }

    pub fn of(this: Sort) -> Self {
        Self {
            this: Some(this),
            ..Self::default()
        }
    }
}

/// The checking of one formula.
pub(super) struct Checker<'a> {
    pub compiler: &'a Compiler<'a>,
    pub scope: Scope<'a>,
    pub it: Option<Sort>,
    pub mentions: Mentions,
    pub readings: Vec<(String, Node)>,
}

pub(super) type Typed = (Node, Type);

impl Type {
    pub(crate) fn description(self) -> String {
        match self {
            Self::Number => "a number".into(),
            Self::Cell => "a cell".into(),
            Self::Entity(Sort::Object) => "an object".into(),
            Self::Entity(sort) => format!("a {}", sort.name()),
            Self::Name(sort) => format!("the name of a kind of {}", sort.name()),
        }
    }
}

impl NameSort {
    fn name(self) -> &'static str {
        match self {
            Self::Role => "role",
            Self::Object => "object",
            Self::Room => "room",
            Self::Activity => "activity",
            Self::Block => "schedule block",
        }
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn checker(&'a self, scope: Scope<'a>) -> Checker<'a> {
        Checker {
            compiler: self,
            scope,
            it: None,
            mentions: Mentions::default(),
            readings: Vec::new(),
        }
    }

    /// `None` stands for a condition, which may be of any type.
    pub fn typed(
        &self,
        formula: &Formula,
        scope: Scope<'_>,
        wanted: Option<Type>,
    ) -> Result<Expression, RulesError> {
        let mut checker = self.checker(scope);
        let syntax = syntax::expression(formula.text())?;
        let node = match wanted {
            Some(wanted) => checker.expect(&syntax, wanted)?,
            None => checker.check(&syntax)?.0,
        };
        Ok(Expression {
            node,
            text: formula.text().into(),
            mentions: checker.mentions,
            readings: checker.readings,
        })
    }

    pub fn number(&self, formula: &Formula, scope: Scope<'_>) -> Result<Expression, RulesError> {
        self.typed(formula, scope, Some(Type::Number))
    }

    pub fn optional(
        &self,
        formula: &Option<Formula>,
        scope: Scope<'_>,
    ) -> Result<Option<Expression>, RulesError> {
        formula
            .as_ref()
            .map(|formula| self.number(formula, scope))
            .transpose()
    }

    pub fn conditions(&self, terms: &Terms, scope: Scope<'_>) -> Result<Vec<Term>, RulesError> {
        self.terms(terms, scope, None)
    }

    pub fn terms(
        &self,
        terms: &Terms,
        scope: Scope<'_>,
        wanted: Option<Type>,
    ) -> Result<Vec<Term>, RulesError> {
        let term = |(name, formula): (&String, _)| {
            let expression = self.typed(formula, scope, wanted);
            let expression = if name.is_empty() {
                expression
            } else {
                expression.under(name)
            }?;
            Ok(Term {
                name: name.clone(),
                expression,
            })
        };
        terms.0.iter().map(term).collect()
    }

    /// The place of a name among those of its sort.
    pub fn name(&self, sort: NameSort, name: &str) -> Result<usize, RulesError> {
        let known: Vec<&String> = match sort {
            NameSort::Role => self.rules.roles.keys().collect(),
            NameSort::Object => self.rules.objects.keys().collect(),
            NameSort::Room => self.rules.rooms.keys().collect(),
            NameSort::Activity => self.rules.activities.keys().collect(),
            NameSort::Block => self.blocks.iter().collect(),
        };
        let place = known.iter().position(|known| *known == name);
        place.ok_or_else(|| RulesError::unknown(sort.name(), name, known))
    }
}

impl Checker<'_> {
    pub fn expect(&mut self, syntax: &Syntax<'_>, wanted: Type) -> Result<Node, RulesError> {
        let (node, found) = match (syntax, wanted) {
            (Syntax::Quoted(name), Type::Name(sort)) => (
                Node::Constant(self.compiler.name(sort, name)? as i64 + 1),
                wanted,
            ),
            (Syntax::Word("none"), _) if wanted != Type::Number => (Node::Constant(0), wanted),
            _ => self.check(syntax)?,
        };
        match (found, wanted) {
            _ if found == wanted => Ok(node),
            (Type::Entity(sort), Type::Cell) => Ok(Node::Field(Field::Cell(sort), node.into())),
            _ => Err(RulesError::new(format!(
                "expected {}, found {}",
                wanted.description(),
                found.description()
            ))),
        }
    }

    pub fn check(&mut self, syntax: &Syntax<'_>) -> Result<Typed, RulesError> {
        let (typed, text) = match syntax {
            Syntax::Number(number) => return Ok((Node::Constant(*number), Type::Number)),
            Syntax::Quoted(name) => {
                return Err(RulesError::new(format!(
                    "a name in quotes, such as '{name}', can only be compared with another name"
                )));
            }
            Syntax::Word(word) => return self.word(word),
            Syntax::Not(inner) => {
                let operands = [self.check(inner)?.0, Node::Constant(0)];
                return Ok((Node::Binary(Operator::Equal, operands.into()), Type::Number));
            }
            Syntax::Binary(operator, operands) => {
                return Ok((self.binary(*operator, operands)?, Type::Number));
            }
            Syntax::Field(owner, field, text) => (self.field(owner, field)?, text),
            Syntax::Call(function, arguments, text) => (self.call(function, arguments)?, text),
        };
        let is_reading = !matches!(typed.0, Node::Binary(..) | Node::If(_) | Node::Abs(_))
            && typed.1 == Type::Number;
        if is_reading && self.it.is_none() && self.readings.iter().all(|(known, _)| known != text) {
            self.readings.push((text.clone(), typed.0.clone()));
        }
        Ok(typed)
    }

    /// Two values of one type. A quoted name or `none` takes the type of the other.
    pub fn alike(
        &mut self,
        a: &Syntax<'_>,
        b: &Syntax<'_>,
    ) -> Result<([Node; 2], Type), RulesError> {
        if matches!(a, Syntax::Quoted(_) | Syntax::Word("none")) {
            let (second, kind) = self.check(b)?;
            return Ok(([self.expect(a, kind)?, second], kind));
        }
        let (first, kind) = self.check(a)?;
        Ok(([first, self.expect(b, kind)?], kind))
    }

    fn binary(
        &mut self,
        operator: Operator,
        [left, right]: &[Syntax<'_>; 2],
    ) -> Result<Node, RulesError> {
        let operands = match operator {
            Operator::And | Operator::Or => [self.check(left)?.0, self.check(right)?.0],
            Operator::Equal | Operator::Unequal => self.alike(left, right)?.0,
            _ => [
                self.expect(left, Type::Number)?,
                self.expect(right, Type::Number)?,
            ],
        };
        Ok(match (operator, &operands) {
            (Operator::Subtract, [Node::Constant(a), Node::Constant(b)]) => {
                Node::Constant(a.saturating_sub(*b))
            }
            _ => Node::Binary(operator, operands.into()),
        })
    }

    fn word(&mut self, word: &str) -> Result<Typed, RulesError> {
        let Scope {
            this,
            target,
            awaits_target,
            ..
        } = self.scope;
        self.mentions.subject |= matches!(word, "self" | "target" | "room");
        self.mentions.target |= word == "target";
        self.mentions.room |= word == "room";
        let is_early = awaits_target && matches!(word, "target" | "room");
        require(
            !is_early,
            format!("`{word}` is not known yet here; test it in `where`, or write `self.room`"),
        )?;
        let entity = |node, sort: Option<Sort>| match sort {
            Some(sort) => Ok((node, Type::Entity(sort))),
            None => Err(RulesError::new(format!("there is no `{word}` here"))),
        };
        match word {
            "true" | "false" => Ok((Node::Constant((word == "true").into()), Type::Number)),
            "self" => entity(Node::This, this),
            "target" => entity(Node::Target, target),
            "it" => entity(Node::It, self.it),
            "room" => match if target.is_some() {
                entity(Node::Target, target)
            } else {
                entity(Node::This, this)
            }? {
                (node, Type::Entity(sort)) if sort != Sort::Room => Ok((
                    Node::Field(Field::Room(sort), node.into()),
                    Type::Entity(Sort::Room),
                )),
                room => Ok(room),
            },
            "none" => Err(RulesError::new(
                "`none` can only be compared with, or given to, something that can be missing",
            )),
            _ => Err(self.unknown_word(word)),
        }
    }

    fn unknown_word(&self, word: &str) -> RulesError {
        let layouts = self.compiler.layouts;
        if layouts.world_stat(word).is_ok() {
            RulesError::new(format!("write `world.{word}`"))
        } else if self
            .scope
            .this
            .is_some_and(|sort| layouts.of(sort).find(word).is_some())
        {
            RulesError::new(format!("write `self.{word}`"))
        } else if matches!(word, "world" | "args") {
            RulesError::new(format!("`{word}` needs a field, as in `{word}.name`"))
        } else {
            RulesError::unknown(
                "value",
                word,
                [
                    "self", "target", "room", "world", "args", "it", "true", "false", "none",
                ],
            )
        }
    }
}
