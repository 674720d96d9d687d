//! The numbers that the world and its entities keep: stats, items, needs and links.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use simworld_core::{Paged, Tick};

use super::Frame;
use crate::cause::{Cause, Source};
use crate::rules::language::Expression;
use crate::{Colony, Meaning, Sort, Turn};

/// The longest chain of numbers that start from, or are bounded by, one another.
const SETTLING_ROUNDS: u8 = 6;

/// A row of numbers for each slot of an arena, laid out by the rules.
pub(crate) type Table = Paged<i32, 1024>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct WorldStats {
    pub values: Vec<i64>,
    /// What last changed each value.
    pub causes: Vec<Option<Cause>>,
    pub census: Vec<i64>,
    pub activities_completed: i64,
    pub ticks_walked: i64,
}

/// One named number: of the world, or in a column of an entity that exists.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Address {
    World(usize),
    Entity(Sort, i64, usize),
}

/// The arena slot of an id that is not `none`.
#[inline]
pub(super) fn slot_of(id: i64) -> usize {
    (id as u32).wrapping_sub(1) as usize
}

impl Colony {
    /// Each stat of the world, with its name.
    pub fn world_stats(&self) -> impl Iterator<Item = (&String, i64)> {
        self.rules
            .layouts
            .world
            .iter()
            .zip(self.world_stats.values.iter().copied())
    }

    /// The value in one column of the [`layout`](crate::Rules::layout), if the entity exists.
    /// A link gives an id, or 0.
    pub fn stat(&self, sort: Sort, id: i64, column: usize, now: Tick) -> Option<i64> {
        self.exists(sort, id)
            .then(|| self.read(Address::Entity(sort, id, column), now))
    }

    #[inline]
    pub(crate) fn table(&self, sort: Sort) -> &Table {
        match sort {
            Sort::Character => &self.character_stats,
            Sort::Object => &self.object_stats,
            Sort::Room | Sort::Blueprint => &self.room_stats,
        }
    }

    #[inline]
    pub(crate) fn row(&self, sort: Sort, slot: usize) -> &[i32] {
        let width = usize::from(self.rules.layout(sort).width);
        &self.table(sort)[slot * width..][..width]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, sort: Sort, slot: usize) -> &mut [i32] {
        let width = usize::from(self.rules.layout(sort).width);
        let table = match sort {
            Sort::Character => &mut self.character_stats,
            Sort::Object => &mut self.object_stats,
            Sort::Room | Sort::Blueprint => &mut self.room_stats,
        };
        table.grow((slot + 1) * width, 0);
        table.range_mut(slot * width..(slot + 1) * width)
    }

    /// The other end of a link, or 0 if it has gone.
    pub(crate) fn link(&self, slot: usize, offset: u16, to: Sort) -> i64 {
        let halves = &self.row(Sort::Character, slot)[offset.into()..];
        let id = i64::from(halves[1]) << 32 | i64::from(halves[0] as u32);
        if self.exists(to, id) { id } else { 0 }
    }

    pub(crate) fn read(&self, address: Address, now: Tick) -> i64 {
        let (sort, slot, column) = match address {
            Address::World(index) => return self.world_stats.values[index],
            Address::Entity(sort, id, column) => {
                (sort, slot_of(id), &self.rules.layout(sort).columns[column])
            }
        };
        match column.meaning {
            Meaning::Stat | Meaning::Item => {
                self.row(sort, slot)[usize::from(column.offset)].into()
            }
            Meaning::Need => self.need(slot, column.offset, now),
            Meaning::Link(_, to) => self.link(slot, column.offset, to),
        }
    }

    /// The least and the most that a number can be set to. If they cross, the least wins.
    pub(crate) fn bounds(&self, address: Address, now: Tick) -> (i64, i64) {
        let (limits, this, (lowest, highest)) = match address {
            Address::World(index) => (&self.rules.world_limits[index], 0, (i64::MIN, i64::MAX)),
            Address::Entity(sort, id, column) => (
                &self.rules.limits[sort as usize][column],
                id,
                (i32::MIN.into(), i32::MAX.into()),
            ),
        };
        let frame = self.frame(now, this);
        let bound = |bound: &Option<Expression>| {
            bound
                .as_ref()
                .map(|bound| self.value(bound, &frame).clamp(lowest, highest))
        };
        let least = bound(&limits.min).unwrap_or(lowest);
        (least, bound(&limits.max).unwrap_or(highest).max(least))
    }

    /// Sets a number, within its bounds.
    pub(crate) fn store(&mut self, address: Address, value: i64, now: Tick) {
        let (least, most) = self.bounds(address, now);
        let bounded = value.clamp(least, most);
        let (sort, id, column) = match address {
            Address::World(index) => return self.world_stats.values[index] = bounded,
            Address::Entity(sort, id, column) => {
                (sort, id, &self.rules.layout(sort).columns[column])
            }
        };
        let (slot, offset) = (slot_of(id), column.offset);
        match column.meaning {
            Meaning::Stat | Meaning::Item => {
                self.row_mut(sort, slot)[usize::from(offset)] = bounded as i32
            }
            Meaning::Need => self.set_need(slot, offset, bounded, now),
            Meaning::Link(link, to) => {
                self.count_link(slot, (link, offset, to), false);
                self.row_mut(sort, slot)[offset.into()..][..2]
                    .copy_from_slice(&[value as i32, (value >> 32) as i32]);
                self.count_link(slot, (link, offset, to), true);
            }
        }
    }

    /// Sets a number within its bounds, and notes what changed it.
    pub(crate) fn write(&mut self, address: Address, value: i64, turn: &Turn<'_>) {
        let before = self.read(address, turn.tick);
        if before == value {
            return;
        }
        self.store(address, value, turn.tick);
        match address {
            _ if self.read(address, turn.tick) == before => {}
            Address::World(index) => self.world_stats.causes[index] = Some(turn.cause()),
            Address::Entity(sort, id, column) => {
                let row = self.row_mut(sort, slot_of(id));
                match turn.cause().pack() {
                    Some([tick, source]) => {
                        row[..3].copy_from_slice(&[tick, source, column as i32])
                    }
                    None if row[2] == column as i32 => row[..3].fill(0),
                    None => {}
                }
                if sort == Sort::Character && column < self.rules.needs.len() {
                    self.need_changed(id, column, before, turn.tick);
                }
            }
        }
    }

    /// What last changed a number. An entity remembers only its latest change by a command or an event.
    pub(crate) fn cause_of(&self, address: Address) -> Option<Cause> {
        let cause = match address {
            Address::World(index) => self.world_stats.causes[index],
            Address::Entity(sort, id, column) => {
                let row = self.row(sort, slot_of(id));
                Cause::unpack([row[0], row[1]]).filter(|_| row[2] == column as i32)
            }
        };
        cause.filter(|cause| cause.source != Source::Engine)
    }

    fn count_link(&mut self, slot: usize, (link, offset, to): (u8, u16, Sort), is_present: bool) {
        let other = self.link(slot, offset, to);
        if other != 0 {
            let counts = &mut self.caches.link_counts[usize::from(link)];
            counts.resize(counts.len().max(slot_of(other) + 1), 0);
            let count = &mut counts[slot_of(other)];
            *count = if is_present { *count + 1 } else { *count - 1 };
        }
    }

    /// Adds a character's links to the counts at their other ends, or takes them away.
    pub(crate) fn count_links(&mut self, slot: usize, is_present: bool) {
        for column in &self.shared_rules().layout(Sort::Character).columns {
            if let Meaning::Link(link, to) = column.meaning {
                self.count_link(slot, (link, column.offset, to), is_present);
            }
        }
    }

    /// Clears what an entity that has been removed leaves in its slot.
    pub(crate) fn clear_stats(&mut self, sort: Sort, slot: usize) {
        self.row_mut(sort, slot).fill(0);
        for (link, counts) in self
            .rules
            .definition()
            .links
            .values()
            .zip(&mut self.caches.link_counts)
        {
            if let Some(count) = counts.get_mut(slot).filter(|_| link.to == sort) {
                *count = 0;
            }
        }
    }

    /// Sets several numbers whose values or bounds may depend on each other, whatever the order of
    /// their names. `round` stores each of them, and says whether any changed.
    pub(crate) fn settle_numbers(&mut self, mut round: impl FnMut(&mut Self) -> bool) {
        for _ in 0..SETTLING_ROUNDS {
            if !round(self) {
                break;
            }
        }
    }

    /// Sets a number within its bounds, and says whether that changed it.
    pub(crate) fn restore(&mut self, address: Address, value: i64, now: Tick) -> bool {
        let before = self.read(address, now);
        self.store(address, value, now);
        self.read(address, now) != before
    }

    /// Gives a new entity its starting numbers. `own` are those of its kind.
    pub(crate) fn start_stats(
        &mut self,
        sort: Sort,
        own: &[Option<Expression>],
        frame: &Frame<'_>,
    ) {
        self.row_mut(sort, slot_of(frame.this));
        let (rules, mut is_first_round) = (self.shared_rules(), true);
        self.settle_numbers(|colony| {
            let (mut has_changed, mut are_entangled) = (false, false);
            for (column, (own, usual)) in own.iter().zip(&rules.limits[sort as usize]).enumerate() {
                let start = own.as_ref().unwrap_or(&usual.start);
                let value = colony.value(start, frame);
                let address = Address::Entity(sort, frame.this, column);
                let is_plain = start.reads_nothing()
                    && usual
                        .min
                        .iter()
                        .chain(&usual.max)
                        .all(Expression::reads_nothing);
                // The row starts as zeros, which is how items and links start too.
                let is_stat = rules.layout(sort).columns[column].meaning == Meaning::Stat;
                if !is_plain {
                    has_changed |= colony.restore(address, value, frame.tick);
                    are_entangled = true;
                } else if value != 0 || is_stat {
                    colony.store(address, value, frame.tick);
                    has_changed |= is_first_round;
                }
            }
            is_first_round = false;
            has_changed && are_entangled
        });
    }

    pub(super) fn start_world_stats(&mut self, now: Tick) {
        let rules = self.shared_rules();
        self.world_stats.values = alloc::vec![0; rules.world_limits.len()];
        self.world_stats.causes = alloc::vec![None; rules.world_limits.len()];
        self.world_stats.census = alloc::vec![0; rules.census.len()];
        self.settle_numbers(|colony| {
            let stats = rules.world_limits.iter().enumerate();
            stats.fold(false, |has_changed, (index, limits)| {
                let value = colony.value(&limits.start, &colony.frame(now, 0));
                colony.restore(Address::World(index), value, now) | has_changed
            })
        });
    }
}
