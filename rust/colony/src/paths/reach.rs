//! Which parts of neighbouring squares are connected. Merging squares level by level answers
//! "can I get there?" in a fixed number of lookups, and an edit stops climbing the levels at the
//! first square that looks the same from outside.

use alloc::vec;
use alloc::vec::Vec;

use super::sheet::GROUP_SIDE;
use super::sides::{Packing, SIDE_COUNT, Sides};

/// The squares that make up the next larger square.
pub const GROUP: Packing = Packing([GROUP_SIDE as usize, 1, GROUP_SIDE as usize]);

/// A square as seen from outside.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    /// The region of each portal.
    pub labels: Sides<u32>,
    /// Regions with a portal are numbered below this; the rest are sealed in.
    pub count: u32,
}

/// The regions of a square, in terms of those of its parts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Merger {
    pub outline: Outline,
    /// Where each part's regions start in `regions`.
    starts: Vec<u32>,
    regions: Vec<u32>,
}

impl Merger {
    /// A part that is `None` has no portals.
    pub fn new<'a>(packing: Packing, part: impl Fn(usize) -> Option<&'a Outline>) -> Self {
        let parts: Vec<_> = (0..packing.count()).map(part).collect();
        let (mut starts, mut total) = (Vec::with_capacity(parts.len()), 0);
        for part in &parts {
            starts.push(total);
            total += part.map_or(0, |part| part.count);
        }
        let on_side = |index: usize, side: usize| {
            let (labels, start) = (
                parts[index].map_or(&[][..], |part| part.labels.side(side)),
                starts[index],
            );
            labels.iter().map(move |label| start + label)
        };
        let mut leaders: Vec<u32> = (0..total).collect();
        for index in (0..parts.len()).filter(|&index| parts[index].is_some()) {
            for side in (1..SIDE_COUNT).step_by(2) {
                let Some(other) = packing.neighbour(index, side) else {
                    continue;
                };
                for (a, b) in on_side(index, side).zip(on_side(other, side ^ 1)) {
                    let (a, b) = (leader(&mut leaders, a), leader(&mut leaders, b));
                    leaders[a.max(b) as usize] = a.min(b);
                }
            }
        }

        let (mut numbers, mut count) = (vec![None; total as usize], 0);
        let mut number = |region: u32| {
            *numbers[leader(&mut leaders, region) as usize].get_or_insert_with(|| {
                count += 1;
                count - 1
            })
        };
        let labels = Sides::build(|side, labels| {
            labels.extend(
                packing
                    .face(side)
                    .flat_map(|index| on_side(index, side))
                    .map(&mut number),
            );
        });
        let count = labels.items.iter().max().map_or(0, |last| last + 1);
        let regions = (0..total).map(number).collect();
        Self {
            outline: Outline { labels, count },
            starts,
            regions,
        }
    }

    /// The region that holds a part's region, which must have a portal.
    #[inline]
    pub fn region(&self, part: usize, region: u32) -> u32 {
        self.regions[(self.starts[part] + region) as usize]
    }
}

fn leader(leaders: &mut [u32], mut member: u32) -> u32 {
    while leaders[member as usize] != member {
        leaders[member as usize] = leaders[leaders[member as usize] as usize];
        member = leaders[member as usize];
    }
    member
}
