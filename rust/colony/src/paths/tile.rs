//! What is known about one tile: its regions, its clear lines and, once asked for, its field.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::OnceCell;

use super::field::Field;
use super::ground::step_cost;
use super::lines::TileLines;
use super::portals::Layout;
use super::reach::Outline;
use super::steps::{CELLS, Heading, Leg, SPAN, Spot};

const NO_REGION: u8 = u8::MAX;

#[derive(Clone, Debug)]
pub struct Tile {
    pub layout: Layout,
    /// The region of each portal.
    pub outline: Outline,
    /// Cells of one region can reach each other without leaving the tile.
    regions: [u8; CELLS],
    /// The cost of every open cell, or 0 if they differ.
    even_cost: u8,
    field: OnceCell<Field>,
    lines: OnceCell<Box<TileLines>>,
}

impl Default for Tile {
    fn default() -> Self {
        Self {
            layout: Layout::default(),
            outline: Outline::default(),
            regions: [NO_REGION; CELLS],
            lines: OnceCell::new(),
            even_cost: 0,
            field: OnceCell::new(),
        }
    }
}

impl Tile {
    pub fn new(layout: &Layout) -> Self {
        let mut tile = Self {
            layout: layout.clone(),
            ..Self::default()
        };
        let costs = &layout.costs;
        let dearest = costs.iter().fold(0, |dearest, &cost| cost.max(dearest));
        if costs.iter().fold(true, |is_even, &cost| {
            is_even & (cost == 0 || cost == dearest)
        }) {
            tile.even_cost = dearest;
        }

        let (mut count, mut stack) = (0, Vec::with_capacity(CELLS));
        let labels = layout
            .portals
            .map(|portal| tile.flood(portal.spot, &mut count, &mut stack).into());
        tile.outline = Outline {
            labels,
            count: count.into(),
        };
        for z in 0..SPAN {
            for x in (0..SPAN).filter(|&x| costs[Spot::new(x, z).index()] != 0) {
                tile.flood(Spot::new(x, z), &mut count, &mut stack);
            }
        }
        tile
    }

    /// Returns the cell's region, giving it the next number if it has none. No corner may be cut,
    /// so straight steps reach all that diagonal ones do.
    #[inline]
    fn flood(&mut self, start: Spot, count: &mut u8, stack: &mut Vec<Spot>) -> u8 {
        if self.regions[start.index()] == NO_REGION {
            self.regions[start.index()] = *count;
            stack.push(start);
            while let Some(spot) = stack.pop() {
                for &heading in &Heading::ALL[..4] {
                    let next = spot.moved(heading, 1);
                    if self.layout.costs[next.index()] != 0
                        && self.regions[next.index()] == NO_REGION
                    {
                        self.regions[next.index()] = *count;
                        stack.push(next);
                    }
                }
            }
            *count += 1;
        }
        self.regions[start.index()]
    }

    /// `None` for a closed cell.
    #[inline]
    pub fn region(&self, spot: Spot) -> Option<u32> {
        Some(self.regions[spot.index()])
            .filter(|&region| region != NO_REGION)
            .map(u32::from)
    }

    #[inline]
    pub fn field(&self) -> &Field {
        self.field.get_or_init(|| Field::new(&self.layout))
    }

    pub fn lines(&self) -> &TileLines {
        self.lines
            .get_or_init(|| Box::new(TileLines::new(&self.layout.costs)))
    }

    /// The cost of a legal leg that stays in the tile.
    #[inline]
    pub fn leg_cost(&self, start: Spot, leg: Leg) -> u32 {
        let is_diagonal = leg.heading.is_diagonal();
        if self.even_cost != 0 {
            return step_cost(self.even_cost, self.even_cost, is_diagonal).wrapping_mul(leg.steps);
        }
        let cost = |steps| self.layout.costs[start.moved(leg.heading, steps).index()];
        let inner = (1..leg.steps).fold(0_u32, |sum, steps| sum.wrapping_add(cost(steps).into()));
        inner
            .wrapping_mul(step_cost(1, 1, is_diagonal))
            .wrapping_add(step_cost(cost(0), cost(leg.steps), is_diagonal))
    }
}
