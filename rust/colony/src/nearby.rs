//! Things of one kind by where they are, to be visited nearest first.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::ControlFlow;

use crate::grid::Spot;
use crate::{Cell, Size};

const SECTOR_SIDE: i32 = 32;
/// What a change of floor counts as, in cells.
const FLOOR_CELLS: u32 = 12;

/// A cache of arena slots, in square sectors that span all floors.
#[derive(Clone, Debug, Default)]
pub(crate) struct Nearby {
    columns: i32,
    rows: i32,
    /// Empty until the first is added.
    sectors: Vec<Vec<(Spot, u32)>>,
    count: usize,
}

impl Nearby {
    pub fn new(size: Size) -> Self {
        Self {
            columns: (size.width() - 1) / SECTOR_SIDE + 1,
            rows: (size.depth() - 1) / SECTOR_SIDE + 1,
            ..Self::default()
        }
    }

    pub fn len(&self) -> usize {
        self.count
    }

    /// Adds a slot, or takes it out from where it was added.
    pub fn set(&mut self, slot: usize, at: Cell, is_present: bool) {
        self.sectors
            .resize((self.columns * self.rows) as usize, Vec::new());
        let sector =
            &mut self.sectors[(at.z / SECTOR_SIDE * self.columns + at.x / SECTOR_SIDE) as usize];
        if is_present {
            sector.push((at.into(), slot as u32));
            self.count += 1;
        } else if let Some(place) = sector.iter().position(|entry| entry.1 == slot as u32) {
            sector.swap_remove(place);
            self.count -= 1;
        }
    }

    /// Every slot, in an order that depends on history.
    pub fn all(&self) -> impl Iterator<Item = usize> {
        self.sectors.iter().flatten().map(|entry| entry.1 as usize)
    }

    /// What it holds, whatever its history.
    pub fn entries(&self) -> BTreeSet<(Spot, u32)> {
        self.sectors.iter().flatten().copied().collect()
    }

    /// Visits slots by their distance along the axes, walls aside, and then by slot.
    pub fn visit(
        &self,
        from: Cell,
        pool: &mut Vec<Reverse<u64>>,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (column, row) = (from.x / SECTOR_SIDE, from.z / SECTOR_SIDE);
        let (mut unseen, mut ring) = (self.count, 0);
        pool.clear();
        while unseen > 0 {
            let before = pool.len();
            for z in (row - ring).max(0)..=(row + ring).min(self.rows - 1) {
                let is_cap = (z - row).abs() == ring;
                let stride = if is_cap { 1 } else { 2 * ring as usize };
                for x in (column - ring..column + ring + 1)
                    .step_by(stride)
                    .filter(|x| (0..self.columns).contains(x))
                {
                    pool.extend(self.sectors[(z * self.columns + x) as usize].iter().map(
                        |&(at, slot)| {
                            let at = at.cell();
                            let distance = at.x.abs_diff(from.x)
                                + at.z.abs_diff(from.z)
                                + at.floor.abs_diff(from.floor) * FLOOR_CELLS;
                            Reverse(u64::from(distance) << 32 | u64::from(slot))
                        },
                    ));
                }
            }
            if pool.len() > before {
                unseen -= pool.len() - before;
                pool.sort();
            }
            // Whatever lies in later rings is farther than this.
            let certain = if unseen == 0 {
                u64::MAX
            } else {
                (ring * SECTOR_SIDE) as u64
            };
            while let Some(Reverse(key)) = pool.pop_if(|key| key.0 >> 32 <= certain) {
                visit(key as u32 as usize)?;
            }
            ring += 1;
        }
        ControlFlow::Continue(())
    }
}
