//! Commands that make blueprints, which are paid for now and built later.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use simworld_core::Tick;

use super::checks::{named, within_limit};
use super::{Action, Outcome, Rejection, Rotation};
use crate::colony::value_of;
use crate::{
    Area, Blueprint, BlueprintId, Cell, Colony, Cover, Design, MAX_BLUEPRINTS, Object, Sort,
    TerrainKind, Turn,
};

impl Colony {
    fn design_at(&self, cell: Cell) -> Option<Design> {
        Some(self.blueprints[self.blueprint_at(cell, false)?].design)
    }

    /// One blueprint for each cell that does not have it yet, if there is room and money for all.
    fn draft(
        &self,
        cells: impl Iterator<Item = Cell>,
        design: Design,
        price: i64,
        now: Tick,
    ) -> Result<Vec<Blueprint>, Rejection> {
        let cells = cells
            .filter(|&cell| self.design_at(cell) != Some(design))
            .take(MAX_BLUEPRINTS + 1);
        let drafts: Vec<_> = cells
            .map(|cell| Blueprint::new(design, cell, price))
            .collect();
        within_limit(
            Sort::Blueprint,
            self.blueprints.len() + drafts.len(),
            MAX_BLUEPRINTS,
        )?;
        self.check_funds(total(&drafts), now)?;
        if drafts.is_empty() {
            Err(Rejection::NothingToDo {})
        } else {
            Ok(drafts)
        }
    }

    fn check_no_planned_object(&self, cell: Cell) -> Result<(), Rejection> {
        self.blueprint_at(cell, true)
            .map_or(Ok(()), |_| Err(Rejection::PlanInTheWay { cell }))
    }

    fn plan_all(&mut self, drafts: Vec<Blueprint>, turn: &Turn<'_>) -> Outcome {
        let ids: Vec<_> = drafts
            .into_iter()
            .map(|draft| self.plan(draft, turn))
            .collect();
        ids.first().map(|&id| id.into()).unwrap_or_default()
    }
}

fn total(drafts: &[Blueprint]) -> i64 {
    drafts
        .iter()
        .fold(0, |sum, draft| sum.saturating_add(draft.paid))
}

/// Plans a terrain for each cell of a box that does not have it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanTerrain {
    /// One corner.
    pub from: Cell,
    /// The opposite corner.
    pub to: Cell,
    /// The terrain's name.
    pub terrain: String,
    /// Only the box's outline, sparing its doors, as for the walls of a room.
    #[serde(default)]
    pub outline: bool,
}

impl Action for PlanTerrain {
    type Plan = Vec<Blueprint>;

    fn check(&self, colony: &Colony, now: Tick) -> Result<Self::Plan, Rejection> {
        let terrain = named("terrain", &colony.rules.terrain, &self.terrain)?;
        let area = colony.box_on_map(self.from, self.to)?;
        let price = colony.check_offer(
            &self.terrain,
            &colony.rules.terrain[terrain].offer,
            &colony.frame(now, 0),
        )?;
        let is_floor = colony.is_floor(Some(terrain));
        // Flooring a building must not pull its walls down.
        let is_spared = |cell| {
            let intended = match colony.design_at(cell) {
                Some(Design::Terrain(planned)) => Some(&colony.rules.terrain[planned]),
                _ => colony.site().terrain(cell),
            };
            intended.is_some_and(|there| match there.kind {
                TerrainKind::Floor | TerrainKind::Obstacle => false,
                TerrainKind::Door => is_floor || self.outline,
                TerrainKind::Wall | TerrainKind::Stairs => is_floor,
            })
        };
        let is_wanted =
            |&cell: &Cell| colony.map.tile(cell).terrain != Some(terrain) && !is_spared(cell);
        let drafts = match self.outline {
            true => colony.draft(
                area.outline().filter(is_wanted),
                Design::Terrain(terrain),
                price,
                now,
            ),
            false => colony.draft(
                area.cells().filter(is_wanted),
                Design::Terrain(terrain),
                price,
                now,
            ),
        }?;
        for cell in drafts.iter().map(Blueprint::cell).filter(|_| !is_floor) {
            colony.check_no_planned_object(cell)?;
            if colony.map.tile(cell).cover != Cover::Bare {
                colony.check_no_objects(cell.into())?;
            }
        }
        Ok(drafts)
    }

    fn carry_out(drafts: Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome {
        colony.plan_all(drafts, turn)
    }

    fn cost(drafts: &Self::Plan) -> i64 {
        total(drafts)
    }
}

/// Plans an object, on floor that is there or planned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanObject {
    /// The name of its kind.
    pub object: String,
    /// The corner of its footprint with the lowest coordinates.
    pub at: Cell,
    /// Quarter turns, anticlockwise from above.
    #[serde(default)]
    pub rotation: Rotation,
}

impl Action for PlanObject {
    type Plan = Vec<Blueprint>;

    fn check(&self, colony: &Colony, now: Tick) -> Result<Self::Plan, Rejection> {
        let kind = named("object", &colony.rules.objects, &self.object)?;
        let object = Object::new(kind, colony.on_map(self.at)?, self.rotation.turns());
        let price = colony.check_offer_at(
            &self.object,
            &colony.rules.objects[kind].offer,
            self.at,
            now,
        )?;
        let footprint = object.footprint(&colony.rules);
        for cell in footprint.cells() {
            let terrain = match colony.design_at(colony.on_map(cell)?) {
                Some(Design::Terrain(planned)) => Some(planned),
                _ => colony.map.tile(cell).terrain,
            };
            if !colony.is_floor(terrain) {
                return Err(Rejection::NeedsFloor { cell });
            }
            colony.check_no_planned_object(cell)?;
        }
        colony.check_no_objects(footprint)?;
        colony.draft(
            [self.at].into_iter(),
            Design::Object(kind, object.rotation),
            price,
            now,
        )
    }

    fn carry_out(drafts: Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome {
        colony.plan_all(drafts, turn)
    }

    fn cost(drafts: &Self::Plan) -> i64 {
        total(drafts)
    }
}

/// Plans to take away the objects in a box, and the terrain that has none on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanDemolition {
    /// One corner.
    pub from: Cell,
    /// The opposite corner.
    pub to: Cell,
}

impl Action for PlanDemolition {
    type Plan = Vec<Blueprint>;

    fn check(&self, colony: &Colony, now: Tick) -> Result<Self::Plan, Rejection> {
        let area = colony.box_on_map(self.from, self.to)?;
        let objects: BTreeSet<_> = colony.objects_in(area).map(Object::cell).collect();
        let built = area
            .chunks()
            .filter(|&chunk| colony.map.built_tiles(chunk).is_some());
        let bare = built
            .filter_map(|chunk| chunk.area().overlap(area))
            .flat_map(Area::cells)
            .filter(|&cell| {
                let tile = colony.map.tile(cell);
                tile.cover == Cover::Bare && tile.terrain != colony.map.untouched(cell).terrain
            });
        colony.draft(objects.into_iter().chain(bare), Design::Demolition, 0, now)
    }

    fn carry_out(drafts: Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome {
        colony.plan_all(drafts, turn)
    }
}

/// Cancels the blueprints that touch a box, and pays them back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CancelPlans {
    /// One corner.
    pub from: Cell,
    /// The opposite corner.
    pub to: Cell,
    /// Only the blueprints whose ids are in this list, as when undoing one command.
    #[serde(default)]
    pub only: Option<Vec<i64>>,
}

impl Action for CancelPlans {
    /// The blueprints, and what they cost.
    type Plan = (Vec<BlueprintId>, i64);

    fn check(&self, colony: &Colony, _: Tick) -> Result<Self::Plan, Rejection> {
        let area = colony.box_on_map(self.from, self.to)?;
        let span = colony
            .caches
            .planned
            .range((area.min.into(), false)..=(area.max.into(), true));
        let mut ids: Vec<_> = span
            .filter(|((cell, _), _)| area.contains(cell.cell()))
            .map(|(_, &id)| id)
            .collect();
        if let Some(only) = &self.only {
            let only: BTreeSet<_> = only.iter().collect();
            ids.retain(|&id| only.contains(&value_of(id)));
        }
        ids.sort();
        ids.dedup();
        let paid = ids.iter().fold(0i64, |sum, &id| {
            sum.saturating_add(colony.blueprints[id].paid)
        });
        if ids.is_empty() {
            Err(Rejection::NothingToDo {})
        } else {
            Ok((ids, paid))
        }
    }

    fn carry_out((ids, _): Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome {
        for id in ids {
            colony.cancel_plan(id, turn);
        }
        Outcome::default()
    }

    fn cost((_, paid): &Self::Plan) -> i64 {
        paid.saturating_neg()
    }
}
