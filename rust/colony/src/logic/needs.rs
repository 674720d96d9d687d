//! Needs, which are derived from a value, a rate and a tick, and so cost nothing while they grow.

use simworld_core::Tick;

use super::Frame;
use super::stats::slot_of;
use crate::colony::id_of;
use crate::rules::NEEDS_TICK;
use crate::{CharacterId, Colony, Kind, Phase, Sort};

/// A need runs from 0 (content) to this (desperate).
pub const MAX_NEED: i64 = 1000;

/// Values and rates are stored in 65,536ths.
const FRACTION_BITS: u32 = 16;
const FULL: i64 = MAX_NEED << FRACTION_BITS;
/// How soon someone with an urgent need that they could not meet thinks again.
const RETRY_TICKS: Tick = 600;

#[inline]
fn offset_of(need: usize) -> usize {
    NEEDS_TICK + 1 + 2 * need
}

#[inline]
fn fine_value(row: &[i32], offset: usize, now: Tick) -> i64 {
    let elapsed = i64::from(now.wrapping_sub(row[NEEDS_TICK] as Tick));
    i64::from(row[offset + 1])
        .wrapping_mul(elapsed)
        .wrapping_add(row[offset].into())
        .clamp(0, FULL)
}

fn settle(row: &mut [i32], needs: usize, now: Tick) {
    if row[NEEDS_TICK] == now as i32 {
        return;
    }
    for offset in (0..needs).map(offset_of) {
        row[offset] = fine_value(row, offset, now) as i32;
    }
    row[NEEDS_TICK] = now as i32;
}

impl Colony {
    #[inline]
    pub(super) fn need(&self, slot: usize, offset: u16, now: Tick) -> i64 {
        fine_value(self.row(Sort::Character, slot), offset.into(), now) >> FRACTION_BITS
    }

    pub(super) fn set_need(&mut self, slot: usize, offset: u16, value: i64, now: Tick) {
        let needs = self.rules.needs.len();
        let row = self.row_mut(Sort::Character, slot);
        settle(row, needs, now);
        row[usize::from(offset)] = (value << FRACTION_BITS) as i32;
    }

    /// A rise brings the moment of urgency nearer than the character had reckoned.
    pub(super) fn need_changed(&mut self, id: i64, need: usize, before: i64, now: Tick) {
        let has_risen = self.need(slot_of(id), offset_of(need) as u16, now) > before;
        if let Some(id) =
            id_of(id).filter(|_| has_risen && self.rules.needs[Kind::at(need)].urgent.is_some())
        {
            self.alert(id);
        }
    }

    /// Works out how fast each need changes from now on.
    pub(crate) fn set_need_rates(&mut self, id: CharacterId, frame: &Frame<'_>) {
        let rules = self.shared_rules();
        let character = &self.characters[id];
        let doing = character
            .task
            .activity()
            .filter(|_| character.task.phase == Phase::Doing);
        let own_rates = doing.map_or(&[][..], |activity| &rules.activities[activity].per_hour);
        let needs = &rules.roles[character.role].needs;
        settle(
            self.row_mut(Sort::Character, id.slot()),
            rules.needs.len(),
            frame.tick,
        );
        for (kind, need) in rules.needs.iter() {
            let own = own_rates
                .iter()
                .find(|rate| rate.0 == kind)
                .map(|rate| &rate.1);
            let per_hour = if needs.contains(&kind) {
                self.value(own.unwrap_or(&need.per_hour), frame)
            } else {
                0
            };
            // Rounded away from zero, so that an hour brings the whole amount.
            let size = per_hour
                .unsigned_abs()
                .saturating_mul(1 << FRACTION_BITS)
                .div_ceil(rules.hour_ticks.into());
            let rate = size.min(FULL as u64) as i32 * per_hour.signum() as i32;
            self.row_mut(Sort::Character, id.slot())[offset_of(kind.index()) + 1] = rate;
        }
    }

    /// Ticks until a growing need calls for another decision.
    pub(crate) fn ticks_to_urgency(&self, id: CharacterId, frame: &Frame<'_>) -> Option<Tick> {
        let row = self.row(Sort::Character, id.slot());
        let wait = |&kind: &Kind<_>| {
            let offset = offset_of(kind.index());
            let rate = u32::try_from(row[offset + 1])
                .ok()
                .filter(|&rate| rate > 0)?;
            let threshold = self
                .value(self.rules.needs[kind].urgent.as_ref()?, frame)
                .clamp(0, MAX_NEED);
            let short = (threshold << FRACTION_BITS) - fine_value(row, offset, frame.tick);
            Some(if short > 0 {
                (short as u32).div_ceil(rate)
            } else {
                RETRY_TICKS
            })
        };
        self.rules.roles[self.characters[id].role]
            .needs
            .iter()
            .filter_map(wait)
            .min()
    }
}
