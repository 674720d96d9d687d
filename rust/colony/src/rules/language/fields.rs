//! What can follow a dot.

use alloc::format;
use alloc::vec::Vec;

use super::expressions::{Checker, Typed};
use super::syntax::Syntax;
use super::{Field, NameSort, Node, Type, WorldField};
use crate::rules::error::require;
use crate::rules::layout::Meaning;
use crate::{ArgumentType, RulesError, Sort};

const WORLD_FIELDS: [(&str, WorldField); 6] = [
    ("tick", WorldField::Tick),
    ("minute", WorldField::Minute),
    ("hour", WorldField::Hour),
    ("day", WorldField::Day),
    ("activities_completed", WorldField::ActivitiesCompleted),
    ("ticks_walked", WorldField::TicksWalked),
];

const ROOM: Type = Type::Entity(Sort::Room);

fn fields_of(owner: Type) -> Vec<(&'static str, Field, Type)> {
    let number = |name, field| (name, field, Type::Number);
    let sort = match owner {
        Type::Entity(sort) => sort,
        Type::Cell => {
            return [
                number("x", Field::X),
                number("floor", Field::Floor),
                number("z", Field::Z),
                ("room", Field::RoomAt, ROOM),
            ]
            .into();
        }
        _ => return Vec::new(),
    };
    let kind = |name, names| (name, Field::Kind(sort), Type::Name(names));
    let (cell, room) = (
        ("cell", Field::Cell(sort), Type::Cell),
        ("room", Field::Room(sort), ROOM),
    );
    match sort {
        Sort::Character => [
            cell,
            room,
            kind("role", NameSort::Role),
            ("activity", Field::Activity, Type::Name(NameSort::Activity)),
            number("arrived", Field::Arrived),
            ("block", Field::Block, Type::Name(NameSort::Block)),
        ]
        .into(),
        Sort::Object => [
            cell,
            room,
            kind("kind", NameSort::Object),
            number("users", Field::Users),
            number("queue", Field::Queue),
        ]
        .into(),
        Sort::Room => [
            cell,
            kind("kind", NameSort::Room),
            number("cells", Field::Cells),
            number("working", Field::Working),
            number("enclosed", Field::Enclosed),
        ]
        .into(),
        Sort::Blueprint => [cell, room, number("work", Field::Work)].into(),
    }
}

/// The names that stats of a sort, or with none of the world, cannot have.
pub(crate) fn built_in_fields(sort: Option<Sort>) -> Vec<&'static str> {
    match sort {
        None => WORLD_FIELDS.iter().map(|field| field.0).collect(),
        Some(sort) => fields_of(Type::Entity(sort))
            .iter()
            .map(|field| field.0)
            .chain(["objects", "roles", "characters"])
            .collect(),
    }
}

impl ArgumentType {
    pub(crate) fn value_type(self) -> Type {
        match self {
            Self::Int | Self::Bool => Type::Number,
            Self::Cell => Type::Cell,
            Self::Character => Type::Entity(Sort::Character),
            Self::Object => Type::Entity(Sort::Object),
            Self::Room => Type::Entity(Sort::Room),
            Self::Role => Type::Name(NameSort::Role),
            Self::Activity => Type::Name(NameSort::Activity),
        }
    }
}

impl Checker<'_> {
    pub fn field(&mut self, owner: &Syntax<'_>, name: &str) -> Result<Typed, RulesError> {
        match owner {
            Syntax::Word("world") => match WORLD_FIELDS.iter().find(|field| field.0 == name) {
                Some(field) => Ok((Node::World(field.1), Type::Number)),
                None => Ok((
                    Node::WorldStat(self.compiler.layouts.world_stat(name)?),
                    Type::Number,
                )),
            },
            Syntax::Word("args") => {
                let arguments = self.scope.arguments.into_iter().flatten();
                let found = (0..)
                    .zip(arguments.clone())
                    .find(|(_, (known, _))| *known == name);
                let (index, (_, kind)) = found.ok_or_else(|| {
                    RulesError::unknown("argument", name, arguments.map(|pair| pair.0))
                })?;
                Ok((Node::Argument(index), kind.value_type()))
            }
            Syntax::Word(set @ ("roles" | "objects" | "rooms")) => Err(RulesError::new(format!(
                "`{set}.{name}` is a set: use it in `count`, `sum`, `min`, `max` or `pick`"
            ))),
            _ => {
                let (owner, owner_type) = self.check(owner)?;
                let (field, kind) = self.field_of(owner_type, name)?;
                require(
                    !(self.scope.is_work && field == Field::Work),
                    "`work` comes from `build_ticks`, so it cannot be used here",
                )?;
                Ok((Node::Field(field, owner.into()), kind))
            }
        }
    }

    fn field_of(&self, owner: Type, name: &str) -> Result<(Field, Type), RulesError> {
        let mut fields: Vec<(&str, Field, Type)> = fields_of(owner);
        if let Type::Entity(sort) = owner {
            fields.extend(self.compiler.layouts.of(sort).columns.iter().map(|column| {
                let (field, kind) = match column.meaning {
                    Meaning::Stat | Meaning::Item => {
                        (Field::Stat(sort, column.offset), Type::Number)
                    }
                    Meaning::Need => (Field::Need(column.offset), Type::Number),
                    Meaning::Link(_, to) => (Field::Link(to, column.offset), Type::Entity(to)),
                };
                (&*column.name, field, kind)
            }));
            let links = (0..)
                .zip(self.compiler.rules.links.values())
                .filter(|(_, link)| link.to == sort);
            fields.extend(links.filter_map(|(index, link)| {
                Some((link.count.as_deref()?, Field::Linked(index), Type::Number))
            }));
        }
        let found = fields
            .iter()
            .find(|field| field.0 == name)
            .map(|field| (field.1, field.2));
        let sort = format!("field of {}", owner.description());
        found.ok_or_else(|| RulesError::unknown(&sort, name, fields.iter().map(|field| field.0)))
    }
}
