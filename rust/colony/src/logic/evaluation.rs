//! Works out expressions. Nothing here can fail: arithmetic saturates, dividing by zero gives 0,
//! and so does any field of `none`.

use simworld_core::{MAX_TICK, Tick};
use simworld_random::{Keyed, RandomExt};

use super::stats::slot_of;
use crate::colony::{entity, live_id, value_of};
use crate::grid::Spot;
use crate::rules::language::{Expression, Field, Node, Operator, Term, WorldField};
use crate::{Cell, Colony, Kind, Phase, RulesError, Sort};

/// What the words of an expression stand for, this time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Frame<'a> {
    pub tick: Tick,
    pub salt: u64,
    pub this: i64,
    pub target: i64,
    pub it: i64,
    pub arguments: &'a [i64],
}

impl Frame<'_> {
    /// Numbers that depend on the frame alone, so that asking again changes nothing.
    pub fn random(&self, domain: u64) -> Keyed {
        let subject = self.this ^ self.target.rotate_left(21) ^ self.it.rotate_left(42);
        Keyed::new(self.salt, domain, subject as u64, self.tick.into())
    }
}

pub(crate) fn cell_value(cell: Cell) -> i64 {
    i64::from(Spot::from(cell).0) + 1
}

pub(super) fn cell_from(value: i64) -> Option<Cell> {
    (value != 0).then(|| Spot((value as u32).wrapping_sub(1)).cell())
}

impl Colony {
    /// The value of an expression over the world, such as `world.escapes == 0`.
    pub fn evaluate(&self, expression: &str, now: Tick) -> Result<i64, RulesError> {
        let expression = self.rules.world_expression(expression)?;
        Ok(self.aside(|| self.value(&expression, &self.frame(now, 0))))
    }

    #[inline]
    pub(crate) fn frame(&self, tick: Tick, this: i64) -> Frame<'static> {
        Frame {
            tick,
            salt: self.salt,
            this,
            ..Frame::default()
        }
    }

    #[inline]
    pub(crate) fn value(&self, expression: &Expression, frame: &Frame<'_>) -> i64 {
        self.node(&expression.node, frame)
    }

    /// A number of ticks: at least 1, and safe to add to any tick.
    #[inline]
    pub(crate) fn duration(&self, expression: &Expression, frame: &Frame<'_>) -> Tick {
        self.value(expression, frame).clamp(1, MAX_TICK.into()) as Tick
    }

    /// The index of the first condition that does not hold.
    #[inline]
    pub(crate) fn first_unmet(&self, conditions: &[Term], frame: &Frame<'_>) -> Option<usize> {
        conditions
            .iter()
            .position(|term| self.value(&term.expression, frame) == 0)
    }

    #[inline]
    pub(crate) fn total(&self, terms: &[Term], frame: &Frame<'_>) -> i64 {
        terms.iter().fold(0, |sum, term| {
            sum.saturating_add(self.value(&term.expression, frame))
        })
    }

    /// The commonest leaves are settled here, without a call.
    #[inline(always)]
    pub(crate) fn node(&self, node: &Node, frame: &Frame<'_>) -> i64 {
        match node {
            Node::Constant(number) => *number,
            Node::This => frame.this,
            _ => self.branch(node, frame),
        }
    }

    fn branch(&self, node: &Node, frame: &Frame<'_>) -> i64 {
        match node {
            Node::Constant(_) | Node::This => self.node(node, frame),
            Node::Target => frame.target,
            Node::It => frame.it,
            Node::Argument(index) => frame.arguments[usize::from(*index)],
            Node::World(field) => self.world_field(*field, frame.tick),
            Node::WorldStat(index) => self.world_stats.values[usize::from(*index)],
            Node::Census(index) => self.census_value((*index).into()),
            Node::Field(field, owner) => match (*field, self.node(owner, frame)) {
                (_, 0) => 0,
                (Field::Need(offset), id) => self.need(slot_of(id), offset, frame.tick),
                (Field::Stat(sort, offset), id) => {
                    self.row(sort, slot_of(id))[usize::from(offset)].into()
                }
                (field, owner) => self.field(field, owner, frame).unwrap_or(0),
            },
            Node::Binary(operator, operands) => self.binary(*operator, operands, frame),
            Node::Abs(number) => self.node(number, frame).saturating_abs(),
            Node::If(parts) => self.node(
                &parts[if self.node(&parts[0], frame) != 0 {
                    1
                } else {
                    2
                }],
                frame,
            ),
            Node::Aggregate(aggregate) => self.aggregate(aggregate, frame),
        }
    }

    #[inline(always)]
    fn binary(&self, operator: Operator, [left, right]: &[Node; 2], frame: &Frame<'_>) -> i64 {
        let a = self.node(left, frame);
        match (operator, a != 0) {
            (Operator::And, false) => return 0,
            (Operator::Or, true) => return 1,
            _ => {}
        }
        let b = self.node(right, frame);
        match operator {
            Operator::And | Operator::Or => (b != 0).into(),
            Operator::Equal => (a == b).into(),
            Operator::Unequal => (a != b).into(),
            Operator::Less => (a < b).into(),
            Operator::AtMost => (a <= b).into(),
            Operator::Greater => (a > b).into(),
            Operator::AtLeast => (a >= b).into(),
            Operator::Add => a.saturating_add(b),
            Operator::Subtract => a.saturating_sub(b),
            Operator::Multiply => a.saturating_mul(b),
            Operator::Divide if b == 0 => 0,
            Operator::Divide => a.saturating_div(b),
            Operator::Remainder => a.checked_rem(b).unwrap_or(0),
            Operator::Min => a.min(b),
            Operator::Max => a.max(b),
            Operator::Distance => cell_from(a)
                .zip(cell_from(b))
                .map_or(0, |(a, b)| a.distance(b).into()),
            Operator::Random(site) => {
                let offset = frame
                    .random(site.into())
                    .select(a.abs_diff(b).wrapping_add(1));
                a.min(b).wrapping_add_unsigned(offset)
            }
        }
    }

    fn world_field(&self, field: WorldField, tick: Tick) -> i64 {
        match field {
            WorldField::Tick => tick.into(),
            WorldField::Minute => self.clock(tick).minute.into(),
            WorldField::Hour => self.clock(tick).hour.into(),
            WorldField::Day => self.clock(tick).day.into(),
            WorldField::ActivitiesCompleted => self.world_stats.activities_completed,
            WorldField::TicksWalked => self.world_stats.ticks_walked,
        }
    }

    fn field(&self, field: Field, owner: i64, frame: &Frame<'_>) -> Option<i64> {
        let character = || entity(&self.characters, owner);
        let room = || entity(&self.rooms, owner);
        let object = || live_id(&self.objects, owner);
        Some(match field {
            Field::Need(_) | Field::Stat(..) => return None,
            Field::Link(to, offset) => self.link(slot_of(owner), offset, to),
            Field::Linked(link) => {
                (*self.caches.link_counts[usize::from(link)].get(slot_of(owner))?).into()
            }
            Field::Kind(Sort::Character) => character()?.role.value(),
            Field::Kind(Sort::Object) => self.objects[object()?].kind.value(),
            Field::Kind(_) => room()?.kind.value(),
            Field::Cell(sort) => cell_value(self.cell_of(sort, owner, frame.tick)?),
            Field::Room(Sort::Object) => value_of(self.objects[object()?].room?),
            Field::Room(sort) => value_of(self.rooms.at(self.cell_of(sort, owner, frame.tick)?)?),
            Field::Activity => character()?.task.activity().map(Kind::value)?,
            Field::Arrived => (character()?.task.phase == Phase::Doing).into(),
            Field::Block => self.block_of(character()?.role, frame.tick)?.value(),
            Field::Users => self.users_of(object()?).into(),
            Field::Queue => self.queue_of(object()?).len() as i64,
            Field::Cells => room()?.cell_count().into(),
            Field::Working => room()?.is_working.into(),
            Field::Enclosed => room()?.is_enclosed().into(),
            Field::Work => self.build_ticks(entity(&self.blueprints, owner)?, frame.tick),
            Field::X => cell_from(owner)?.x.into(),
            Field::Floor => cell_from(owner)?.floor.into(),
            Field::Z => cell_from(owner)?.z.into(),
            Field::RoomAt => value_of(self.rooms.at(cell_from(owner)?)?),
        })
    }
}
