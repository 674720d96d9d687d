//! The shape of a formula, before its names mean anything.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Operator;
use super::tokens::{self, KEYWORDS, is_name};
use crate::RulesError;

const MAX_NESTING: u8 = 32;

pub(super) enum Syntax<'a> {
    Number(i64),
    Quoted(&'a str),
    Word(&'a str),
    /// The owner, the field, and the whole as it is written.
    Field(Box<Self>, &'a str, String),
    Call(&'a str, Vec<Self>, String),
    Binary(Operator, Box<[Self; 2]>),
    Not(Box<Self>),
}

/// `place = value`, `place += value`, `place -= value` or a call; then perhaps `if condition`.
pub(super) struct Statement<'a> {
    pub first: Syntax<'a>,
    pub assignment: Option<(&'a str, Syntax<'a>)>,
    pub condition: Option<Syntax<'a>>,
}

pub(super) fn expression(text: &str) -> Result<Syntax<'_>, RulesError> {
    let mut parser = Parser::new(text)?;
    let syntax = parser.binary(0)?;
    parser.end().map(|()| syntax)
}

pub(super) fn statement(text: &str) -> Result<Statement<'_>, RulesError> {
    let mut parser = Parser::new(text)?;
    let first = parser.operand()?;
    let sign = ["=", "+=", "-="].into_iter().find(|sign| parser.take(sign));
    let assignment = sign
        .map(|sign| parser.binary(0).map(|value| (sign, value)))
        .transpose()?;
    let condition = parser.take("if").then(|| parser.binary(0)).transpose()?;
    parser.end().map(|()| Statement {
        first,
        assignment,
        condition,
    })
}

const NOT_LEVEL: u8 = 2;
const COMPARISON_LEVEL: u8 = 3;
const NEGATION_LEVEL: u8 = 6;

/// An operator, and how tightly it binds.
fn operator(token: &str) -> Option<(Operator, u8)> {
    Some(match token {
        "or" => (Operator::Or, 0),
        "and" => (Operator::And, 1),
        "==" => (Operator::Equal, COMPARISON_LEVEL),
        "!=" => (Operator::Unequal, COMPARISON_LEVEL),
        "<" => (Operator::Less, COMPARISON_LEVEL),
        "<=" => (Operator::AtMost, COMPARISON_LEVEL),
        ">" => (Operator::Greater, COMPARISON_LEVEL),
        ">=" => (Operator::AtLeast, COMPARISON_LEVEL),
        "+" => (Operator::Add, 4),
        "-" => (Operator::Subtract, 4),
        "*" => (Operator::Multiply, 5),
        "/" => (Operator::Divide, 5),
        "%" => (Operator::Remainder, 5),
        _ => return None,
    })
}

struct Parser<'a> {
    tokens: Vec<&'a str>,
    next: usize,
    nesting: u8,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Result<Self, RulesError> {
        Ok(Self {
            tokens: tokens::split(text)?,
            next: 0,
            nesting: 0,
        })
    }

    fn peek(&self) -> &'a str {
        self.tokens.get(self.next).copied().unwrap_or_default()
    }

    fn take(&mut self, token: &str) -> bool {
        let is_next = self.peek() == token;
        self.next += usize::from(is_next);
        is_next
    }

    fn expected(&self, what: &str) -> RulesError {
        RulesError::new(match self.peek() {
            "" => format!("expected {what}, but the formula ends"),
            "=" => format!("expected {what}, found `=`; to compare, write `==`"),
            token => format!("expected {what}, found `{token}`"),
        })
    }

    fn end(&self) -> Result<(), RulesError> {
        if self.peek().is_empty() {
            Ok(())
        } else {
            Err(self.expected("the end"))
        }
    }

    /// Everything whose operators bind at least as tightly as `level`.
    fn binary(&mut self, level: u8) -> Result<Syntax<'a>, RulesError> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err(RulesError::new(format!(
                "a formula nests at most {MAX_NESTING} deep"
            )));
        }
        let mut left = if self.take("not") {
            Syntax::Not(self.binary(NOT_LEVEL)?.into())
        } else if self.take("-") {
            Syntax::Binary(
                Operator::Subtract,
                [Syntax::Number(0), self.binary(NEGATION_LEVEL)?].into(),
            )
        } else {
            self.operand()?
        };
        let mut last_level = None;
        while let Some((operator, binding)) =
            operator(self.peek()).filter(|(_, binding)| *binding >= level)
        {
            if last_level.replace(binding) == Some(binding) && binding == COMPARISON_LEVEL {
                return Err(RulesError::new(
                    "comparisons cannot be chained; join them with `and`",
                ));
            }
            self.next += 1;
            left = Syntax::Binary(operator, [left, self.binary(binding + 1)?].into());
        }
        self.nesting -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Syntax<'a>, RulesError> {
        let start = self.next;
        let mut operand = self.atom()?;
        while self.take(".") {
            let field = self.peek();
            if matches!(operand, Syntax::Number(_)) {
                return Err(RulesError::new(
                    "there are only integers; for a part, multiply and then divide",
                ));
            } else if !is_name(field) {
                return Err(self.expected("a name"));
            }
            self.next += 1;
            operand = Syntax::Field(
                operand.into(),
                field,
                tokens::join(&self.tokens[start..self.next]),
            );
        }
        Ok(operand)
    }

    fn atom(&mut self) -> Result<Syntax<'a>, RulesError> {
        let (start, token) = (self.next, self.peek());
        if self.take("(") {
            let inner = self.binary(0)?;
            return if self.take(")") {
                Ok(inner)
            } else {
                Err(self.expected("`)`"))
            };
        }
        let atom = if token.starts_with(['\'', '"']) {
            Syntax::Quoted(&token[1..token.len() - 1])
        } else if is_name(token) && (token == "if" || !KEYWORDS.contains(&token)) {
            Syntax::Word(token)
        } else if token.starts_with(|first: char| first.is_ascii_digit()) {
            Syntax::Number(
                token
                    .replace('_', "")
                    .parse()
                    .map_err(|_| self.expected("an integer that fits in 64 bits"))?,
            )
        } else {
            return Err(self.expected("a value"));
        };
        self.next += 1;
        if !(matches!(atom, Syntax::Word(_)) && self.take("(")) {
            return Ok(atom);
        }
        let mut arguments = Vec::new();
        while !self.take(")") {
            if !arguments.is_empty() && !self.take(",") {
                return Err(self.expected("`,` or `)`"));
            }
            arguments.push(self.binary(0)?);
        }
        Ok(Syntax::Call(
            token,
            arguments,
            tokens::join(&self.tokens[start..self.next]),
        ))
    }
}
