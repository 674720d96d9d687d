//! Who is to be woken, and when.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::{Paged, Tick};

const NEVER: Tick = Tick::MAX;
const EPOCH_TICKS: Tick = 256;
/// The wheel holds this epoch and the next.
const WHEEL_TICKS: Tick = 2 * EPOCH_TICKS;

/// At most one wake-up for each slot of an arena.
///
/// The order is total: by tick, then by slot, whatever the order of scheduling. A wake-up set for
/// a tick that has already been taken comes at the next [`take_due`](Self::take_due). Only each
/// slot's tick is state, so the order survives saving and loading.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct WakeQueue {
    due: Paged<Tick, 1024>,
    #[serde(skip)]
    wheel: Option<Wheel>,
}

/// An index of `due` by tick. It may hold outdated entries, which are dropped when reached.
#[derive(Clone, Debug)]
struct Wheel {
    next: Tick,
    near: Vec<Vec<u32>>,
    far: BTreeMap<Tick, Vec<u32>>,
}

impl Wheel {
    fn new(next: Tick, due: &[Tick]) -> Self {
        let mut wheel = Self {
            next,
            near: alloc::vec![Vec::new(); WHEEL_TICKS as usize],
            far: BTreeMap::new(),
        };
        for (slot, &tick) in due.iter().enumerate().filter(|(_, tick)| **tick != NEVER) {
            wheel.add(slot as u32, tick);
        }
        wheel
    }

    #[inline]
    fn add(&mut self, slot: u32, tick: Tick) {
        let tick = tick.max(self.next);
        if tick / EPOCH_TICKS <= self.next / EPOCH_TICKS + 1 {
            self.near[(tick % WHEEL_TICKS) as usize].push(slot);
        } else {
            self.far.entry(tick / EPOCH_TICKS).or_default().push(slot);
        }
    }

    fn advance(&mut self, due: &[Tick], woken: &mut Vec<u32>) {
        woken.append(&mut self.near[(self.next % WHEEL_TICKS) as usize]);
        self.next += 1;
        if self.next.is_multiple_of(EPOCH_TICKS) {
            let epoch = self.next / EPOCH_TICKS + 1;
            for slot in self.far.remove(&epoch).unwrap_or_default() {
                if due[slot as usize] / EPOCH_TICKS == epoch {
                    self.add(slot, due[slot as usize]);
                }
            }
        }
    }
}

impl WakeQueue {
    /// Wakes `slot` at `tick`, in place of any wake-up that it had.
    #[inline]
    pub fn schedule(&mut self, slot: usize, tick: Tick) {
        self.due.grow(slot + 1, NEVER);
        if core::mem::replace(&mut self.due[slot], tick) != tick
            && let Some(wheel) = &mut self.wheel
        {
            wheel.add(slot as u32, tick);
        }
    }

    /// Drops the wake-up of `slot`, if it has one.
    pub fn cancel(&mut self, slot: usize) {
        if let Some(due) = self.due.get_mut(slot) {
            *due = NEVER;
        }
    }

    /// When `slot` will be woken.
    #[inline]
    pub fn due(&self, slot: usize) -> Option<Tick> {
        self.due.get(slot).copied().filter(|&tick| tick != NEVER)
    }

    /// Replaces the contents of `woken` with the slots that are due by `now`, in order, and drops
    /// their wake-ups. It is fastest when called once for each tick.
    pub fn take_due(&mut self, now: Tick, woken: &mut Vec<u32>) {
        woken.clear();
        let wheel = match &mut self.wheel {
            Some(wheel) if wheel.next == now => wheel,
            other => other.insert(Wheel::new(now, &self.due)),
        };
        wheel.advance(&self.due, woken);
        woken.retain(|&slot| self.due[slot as usize] <= now);
        woken.sort_by_key(|&slot| u64::from(self.due[slot as usize]) << 32 | u64::from(slot));
        woken.dedup();
        for &slot in woken.iter() {
            self.due[slot as usize] = NEVER;
        }
    }
}
