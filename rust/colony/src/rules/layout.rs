//! Where each need, stat, item and link lies in the row of numbers that an entity has.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::error::{Under, require};
use super::language::{Compiler, Expression, Scope, built_in_fields, is_name};
use crate::{Formula, Named, RulesDefinition, RulesError, Sort, StatDefinition};

/// Every row starts with the last change that a command or an event made: its tick, its source
/// and its column.
pub(crate) const CAUSE_WIDTH: u16 = 3;
/// After that, a character's row has the tick at which its needs had their stored values.
pub(crate) const NEEDS_TICK: usize = CAUSE_WIDTH as usize;
const MAX_COLUMNS: usize = 255;

/// What a named number is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// A stat.
    Stat,
    /// A count of an item.
    Item,
    /// A need. It takes two numbers: a value and a rate.
    Need,
    /// The link with this place in the rules, to this sort. It takes two numbers: an id.
    Link(u8, Sort),
}

/// One named number of a sort of entity.
#[derive(Clone, Debug)]
pub struct Column {
    /// Its name in the rules.
    pub name: String,
    /// What it is.
    pub meaning: Meaning,
    pub(crate) offset: u16,
}

/// The named numbers of one sort of entity. A character's needs come first.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// In the order of their offsets.
    pub columns: Vec<Column>,
    pub(crate) width: u16,
}

impl Layout {
    /// The index of the column with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    /// The memory that one entity's numbers take.
    pub fn row_bytes(&self) -> usize {
        usize::from(self.width) * size_of::<i32>()
    }

    pub(crate) fn column_at(&self, offset: u16) -> usize {
        self.columns
            .partition_point(|column| column.offset < offset)
    }

    fn new(sort: Sort, rules: &RulesDefinition) -> Result<Self, RulesError> {
        let is_character = sort == Sort::Character;
        let mut layout = Self {
            columns: Vec::new(),
            width: CAUSE_WIDTH + u16::from(is_character),
        };
        let mut taken: Vec<&str> = built_in_fields(Some(sort));
        let mut add = |name, meaning: Option<Meaning>| {
            claim_name(&mut taken, name)?;
            if let Some(meaning) = meaning {
                layout.columns.push(Column {
                    name: name.into(),
                    meaning,
                    offset: layout.width,
                });
                layout.width += if matches!(meaning, Meaning::Stat | Meaning::Item) {
                    1
                } else {
                    2
                };
            }
            Ok(())
        };
        for name in rules.needs.keys().filter(|_| is_character) {
            add(name, Some(Meaning::Need)).under(name).under("needs")?;
        }
        for name in stats_of(rules, sort).keys() {
            add(name, Some(Meaning::Stat))
                .under(name)
                .under(sort.name())
                .under("stats")?;
        }
        for name in rules.items.keys() {
            add(name, Some(Meaning::Item)).under(name).under("items")?;
        }
        for (index, (name, link)) in rules.links.iter().enumerate() {
            require(
                link.to != Sort::Blueprint,
                "a link leads to a character, an object or a room",
            )
            .under("to")
            .under(name)
            .under("links")?;
            if is_character {
                add(name, Some(Meaning::Link(index as u8, link.to)))
                    .under(name)
                    .under("links")?;
            }
            if let Some(count) = link.count.as_ref().filter(|_| link.to == sort) {
                add(count, None).under("count").under(name).under("links")?;
            }
        }
        Ok(layout)
    }
}

fn claim_name<'a>(taken: &mut Vec<&'a str>, name: &'a str) -> Result<(), RulesError> {
    require(
        is_name(name),
        "a name has only letters, digits and `_`, and does not start with a digit",
    )?;
    require(
        !taken.contains(&name),
        format!("the name `{name}` is taken by a need, stat, item, link or built-in field"),
    )?;
    require(
        taken.len() < MAX_COLUMNS,
        format!("there can be at most {MAX_COLUMNS} fields"),
    )?;
    taken.push(name);
    Ok(())
}

fn stats_of(rules: &RulesDefinition, sort: Sort) -> &Named<StatDefinition> {
    match sort {
        Sort::Character => &rules.stats.character,
        Sort::Object => &rules.stats.object,
        Sort::Room | Sort::Blueprint => &rules.stats.room,
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Layouts {
    pub world: Vec<String>,
    by_sort: [Layout; 4],
}

impl Layouts {
    pub fn new(rules: &RulesDefinition) -> Result<Self, RulesError> {
        let mut taken = built_in_fields(None);
        for name in rules.stats.world.keys() {
            claim_name(&mut taken, name)
                .under(name)
                .under("world")
                .under("stats")?;
        }
        let of = |sort| Layout::new(sort, rules);
        Ok(Self {
            world: rules.stats.world.keys().cloned().collect(),
            by_sort: [
                of(Sort::Character)?,
                of(Sort::Object)?,
                of(Sort::Room)?,
                Layout::default(),
            ],
        })
    }

    #[inline]
    pub fn of(&self, sort: Sort) -> &Layout {
        &self.by_sort[sort as usize]
    }

    pub fn world_stat(&self, name: &str) -> Result<u16, RulesError> {
        let index = self
            .world
            .iter()
            .position(|known| known == name)
            .map(|index| index as u16);
        let known = self
            .world
            .iter()
            .map(String::as_str)
            .chain(built_in_fields(None));
        index.ok_or_else(|| RulesError::unknown("stat of the world", name, known))
    }
}

/// How a named number starts, and the bounds that it is kept in.
#[derive(Clone, Debug)]
pub(crate) struct Limits {
    pub start: Expression,
    pub min: Option<Expression>,
    pub max: Option<Expression>,
}

impl Limits {
    fn new(
        stat: &StatDefinition,
        scope: Scope<'_>,
        compiler: &Compiler<'_>,
    ) -> Result<Self, RulesError> {
        Ok(Self {
            start: compiler.number(&stat.start, scope).under("start")?,
            min: compiler.optional(&stat.min, scope).under("min")?,
            max: compiler.optional(&stat.max, scope).under("max")?,
        })
    }

    pub fn of_world(compiler: &Compiler<'_>) -> Result<Vec<Self>, RulesError> {
        let scope = Scope {
            is_repeated: true,
            ..Scope::default()
        };
        let stats = compiler.rules.stats.world.iter();
        stats
            .map(|(name, stat)| {
                Self::new(stat, scope, compiler)
                    .under(name)
                    .under("world")
                    .under("stats")
            })
            .collect()
    }

    /// For each column of a sort.
    pub fn of_sort(sort: Sort, compiler: &Compiler<'_>) -> Result<Vec<Self>, RulesError> {
        let (rules, scope) = (compiler.rules, Scope::of(sort));
        let from_zero = |start: &Formula, max: Option<Formula>| {
            Self::new(
                &StatDefinition {
                    start: start.clone(),
                    min: Some(0.into()),
                    max,
                },
                scope,
                compiler,
            )
        };
        let limits = |Column { name, meaning, .. }: &Column| match meaning {
            Meaning::Stat => Self::new(&stats_of(rules, sort)[name], scope, compiler)
                .under(name)
                .under(sort.name())
                .under("stats"),
            Meaning::Need => from_zero(&rules.needs[name].start, Some(crate::MAX_NEED.into()))
                .under(name)
                .under("needs"),
            Meaning::Item if sort == Sort::Character => {
                let max = compiler
                    .optional(&rules.items[name].carry, scope)
                    .under("carry")
                    .under(name)
                    .under("items")?;
                Ok(Self {
                    max,
                    ..from_zero(&0.into(), None)?
                })
            }
            Meaning::Item | Meaning::Link(..) => from_zero(&0.into(), None),
        };
        compiler
            .layouts
            .of(sort)
            .columns
            .iter()
            .map(limits)
            .collect()
    }
}

/// A kind's own starting values: for each column of its sort, the one that replaces the usual.
pub(crate) fn own_starts(
    stats: &Named<Formula>,
    sort: Sort,
    compiler: &Compiler<'_>,
) -> Result<Vec<Option<Expression>>, RulesError> {
    let layout = compiler.layouts.of(sort);
    let mut starts = alloc::vec![None; layout.columns.len()];
    let numbers = || {
        layout
            .columns
            .iter()
            .filter(|column| !matches!(column.meaning, Meaning::Link(..)))
    };
    for (name, formula) in stats {
        let column = numbers().position(|column| column.name == *name);
        let column = column
            .ok_or_else(|| RulesError::unknown("stat", name, numbers().map(|column| &column.name)))
            .under(name)?;
        starts[column] = Some(compiler.number(formula, Scope::of(sort)).under(name)?);
    }
    Ok(starts)
}
