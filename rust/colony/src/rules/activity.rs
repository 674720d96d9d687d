//! The rules for activities.

use alloc::string::String;
use alloc::vec::Vec;

use super::error::{Under, require, resolve};
use super::language::{Compiler, Effects, Expression, NameSort, Scope, Term, Type};
use crate::{
    ActivityDefinition, Block, Formula, Kind, Need, ObjectType, Place, Role, RoomType, RulesError,
    Sort,
};

const MAX_REACH: u8 = 16;
/// What characters do when no rule applies, or when they are told to.
const BUILT_IN: [&str; 4] = ["idle", "wander", "move", "follow"];

/// Any of a kind, or the one that an expression gives.
#[derive(Clone, Debug)]
pub(crate) enum Which<T> {
    Any(Kind<T>),
    Given(Expression),
}

impl<T> Which<T> {
    fn compile(
        text: &Option<String>,
        names: NameSort,
        sort: Sort,
        compiler: &Compiler<'_>,
    ) -> Result<Option<Self>, RulesError> {
        let which = |text: &String| {
            if text.contains(['.', '(']) {
                let scope = Scope {
                    awaits_target: true,
                    ..Scope::of(Sort::Character)
                };
                compiler
                    .typed(&text.as_str().into(), scope, Some(Type::Entity(sort)))
                    .map(Self::Given)
            } else {
                compiler
                    .name(names, text)
                    .map(|index| Self::Any(Kind::at(index)))
            }
        };
        text.as_ref().map(which).transpose().under(sort.name())
    }
}

/// Where an activity is done.
#[derive(Clone, Debug)]
pub(crate) enum Aim {
    Here,
    Place(Place),
    Room(Which<RoomType>),
    Object(Which<ObjectType>),
    ObjectInRoom(Kind<ObjectType>, Which<RoomType>),
    /// Who, and what they must be doing. At least one is given.
    Character(Option<Which<Role>>, Option<Kind<Activity>>),
}

impl Aim {
    fn compile(activity: &ActivityDefinition, compiler: &Compiler<'_>) -> Result<Self, RulesError> {
        let object = Which::compile(&activity.object, NameSort::Object, Sort::Object, compiler)?;
        let room = Which::compile(&activity.room, NameSort::Room, Sort::Room, compiler)?;
        let character = Which::compile(
            &activity.character,
            NameSort::Role,
            Sort::Character,
            compiler,
        )?;
        let doing = activity
            .doing
            .as_ref()
            .map(|name| resolve("activity", &compiler.rules.activities, name));
        Ok(
            match (
                object,
                room,
                character,
                doing.transpose().under("doing")?,
                activity.place,
            ) {
                (None, None, None, None, None) => Self::Here,
                (None, None, None, None, Some(place)) => Self::Place(place),
                (None, Some(room), None, None, None) => Self::Room(room),
                (Some(object), None, None, None, None) => Self::Object(object),
                (Some(Which::Any(object)), Some(room), None, None, None) => {
                    Self::ObjectInRoom(object, room)
                }
                (None, None, character, doing, None) => Self::Character(character, doing),
                _ => {
                    return Err(RulesError::new(
                        "an activity has one aim: an `object`, a `room`, a kind of object in a room, a `character` or a `place`",
                    ));
                }
            },
        )
    }

    /// The sort of its `target`.
    #[inline]
    pub fn sort(&self) -> Option<Sort> {
        match self {
            Self::Here | Self::Place(Place::Nearby | Place::Edge) => None,
            Self::Place(Place::Blueprint) => Some(Sort::Blueprint),
            Self::Room(_) => Some(Sort::Room),
            Self::Object(_) | Self::ObjectInRoom(..) => Some(Sort::Object),
            Self::Character(..) => Some(Sort::Character),
        }
    }
}

/// Something that characters can choose to do.
#[derive(Clone, Debug)]
pub struct Activity {
    /// What views play while it is being done.
    pub animation: String,
    pub(crate) during: Option<Vec<Kind<Block>>>,
    pub(crate) requires: Vec<Term>,
    pub(crate) aim: Aim,
    pub(crate) suits: Vec<Term>,
    pub(crate) reach: u8,
    pub(crate) capacity: Option<Expression>,
    pub(crate) considers: Expression,
    pub(crate) priority: Expression,
    pub(crate) score: Vec<Term>,
    /// Then targets are found before scoring, and compared by score.
    pub(crate) score_needs_target: bool,
    pub(crate) commitment: Expression,
    pub(crate) ticks: Expression,
    pub(crate) until: Option<Expression>,
    pub(crate) check_every: Option<Expression>,
    pub(crate) patience: Expression,
    pub(crate) per_hour: Vec<(Kind<Need>, Expression)>,
    pub(crate) on_choose: Effects,
    pub(crate) on_start: Effects,
    pub(crate) on_finish: Effects,
    pub(crate) on_abort: Effects,
}

impl Activity {
    pub(super) fn compile(
        name: &str,
        activity: &ActivityDefinition,
        compiler: &Compiler<'_>,
    ) -> Result<Self, RulesError> {
        require(
            !BUILT_IN.contains(&name),
            "the names `idle`, `wander`, `move` and `follow` are built in",
        )?;
        super::people::role_mask(activity.roles.as_deref().unwrap_or_default(), compiler)
            .under("roles")?;
        let aim = Aim::compile(activity, compiler)?;
        let target = aim.sort();
        let is_wide = matches!(target, Some(Sort::Room | Sort::Character));
        require(activity.reach <= MAX_REACH, "a reach is at most 16 cells").under("reach")?;
        require(
            activity.reach == 0 || is_wide,
            "only a room or a character has a reach",
        )
        .under("reach")?;
        require(
            activity.capacity.is_none() || is_wide,
            "only a room or a character has a capacity; objects have slots",
        )
        .under("capacity")?;
        require(
            activity.suits.0.is_empty() || target.is_some(),
            "there is no target to test; use `requires`",
        )
        .under("where")?;

        let before = Scope {
            awaits_target: target.is_some(),
            ..Scope::of(Sort::Character)
        };
        let scope = Scope {
            target,
            ..Scope::of(Sort::Character)
        };
        let block = |(index, name): (usize, &String)| {
            compiler
                .name(NameSort::Block, name)
                .map(Kind::at)
                .under(index)
        };
        let during = activity
            .during
            .as_ref()
            .map(|blocks| blocks.iter().enumerate().map(block).collect());
        let rate = |(name, rate): (&String, _)| {
            let need = resolve("need", &compiler.rules.needs, name).under(name)?;
            Ok((need, compiler.number(rate, scope).under(name)?))
        };
        let one_at_a_time =
            matches!(target, Some(Sort::Character | Sort::Blueprint)).then(|| Formula::from(1));
        let score = compiler
            .terms(&activity.score, scope, Some(Type::Number))
            .under("score")?;
        Ok(Self {
            animation: activity.animation.clone().unwrap_or_else(|| name.into()),
            during: during.transpose().under("during")?,
            requires: compiler
                .conditions(&activity.requires, before)
                .under("requires")?,
            suits: compiler.conditions(&activity.suits, scope).under("where")?,
            reach: activity.reach,
            capacity: compiler
                .optional(&activity.capacity.clone().or(one_at_a_time), scope)
                .under("capacity")?,
            considers: compiler
                .number(&activity.considers, before)
                .under("considers")?,
            priority: compiler
                .number(&activity.priority, before)
                .under("priority")?,
            score_needs_target: target.is_some()
                && score
                    .iter()
                    .any(|term| term.expression.mentions.target || term.expression.mentions.room),
            score,
            commitment: compiler
                .number(&activity.commitment, scope)
                .under("commitment")?,
            ticks: compiler.number(&activity.ticks, scope).under("ticks")?,
            until: activity
                .until
                .as_ref()
                .map(|until| compiler.typed(until, scope, None))
                .transpose()
                .under("until")?,
            check_every: compiler
                .optional(&activity.check_every, scope)
                .under("check_every")?,
            patience: compiler
                .number(&activity.patience, scope)
                .under("patience")?,
            per_hour: activity
                .per_hour
                .iter()
                .map(rate)
                .collect::<Result<_, _>>()
                .under("per_hour")?,
            on_choose: compiler
                .effects(&activity.on_choose, scope)
                .under("on_choose")?,
            on_start: compiler
                .effects(&activity.on_start, scope)
                .under("on_start")?,
            on_finish: compiler
                .effects(&activity.on_finish, scope)
                .under("on_finish")?,
            on_abort: compiler
                .effects(&activity.on_abort, scope)
                .under("on_abort")?,
            aim,
        })
    }
}
