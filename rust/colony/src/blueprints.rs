//! What is planned and paid for, and waits for a builder.

use serde::{Deserialize, Serialize};
use simworld_core::{Id, Tick};

use crate::grid::Spot;
use crate::{Area, Cell, Colony, Event, Happening, Kind, Object, ObjectType, Rules, Terrain, Turn};

/// The most blueprints in a world.
pub const MAX_BLUEPRINTS: usize = 1_000_000;
const DEMOLITION_TICKS: i64 = 20;

/// Names a [`Blueprint`].
pub type BlueprintId = Id<Blueprint>;

/// What a blueprint will become.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Design {
    /// A cell of terrain.
    Terrain(Kind<Terrain>),
    /// An object, with its rotation.
    Object(Kind<ObjectType>, u8),
    /// The object on the cell gone; or, if there is none, the cell as its floor began.
    Demolition,
}

/// One piece of planned work. A cell can have one for an object and one other.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Blueprint {
    /// What it will become.
    pub design: Design,
    /// What is paid back if it is cancelled.
    pub paid: i64,
    at: Spot,
}

impl Blueprint {
    pub(crate) fn new(design: Design, at: Cell, paid: i64) -> Self {
        Self {
            design,
            paid,
            at: at.into(),
        }
    }

    /// Its cell with the lowest coordinates.
    pub fn cell(&self) -> Cell {
        self.at.cell()
    }

    fn object(&self) -> Option<Object> {
        match self.design {
            Design::Object(kind, rotation) => Some(Object::new(kind, self.cell(), rotation)),
            _ => None,
        }
    }

    /// The cells that it covers.
    pub fn footprint(&self, rules: &Rules) -> Area {
        self.object()
            .map_or(self.cell().into(), |object| object.footprint(rules))
    }
}

impl Colony {
    /// The blueprint on a cell: the one for an object, or the other.
    pub fn blueprint_at(&self, cell: Cell, is_object: bool) -> Option<BlueprintId> {
        self.map
            .size()
            .contains(cell)
            .then(|| self.caches.planned.get(&(cell.into(), is_object)).copied())?
    }

    pub(crate) fn index_blueprint(&mut self, id: BlueprintId, is_present: bool) {
        let blueprint = &self.blueprints[id];
        let is_object = blueprint.object().is_some();
        self.caches
            .blueprints
            .set(id.slot(), blueprint.cell(), is_present);
        for cell in blueprint.footprint(&self.rules).cells() {
            match is_present {
                true => self.caches.planned.insert((cell.into(), is_object), id),
                false => self.caches.planned.remove(&(cell.into(), is_object)),
            };
        }
    }

    /// Pays for a blueprint, which replaces any other of its sort on its cell.
    pub(crate) fn plan(&mut self, blueprint: Blueprint, turn: &Turn<'_>) -> BlueprintId {
        if let Some(old) = self.blueprint_at(blueprint.cell(), blueprint.object().is_some()) {
            self.cancel_plan(old, turn);
        }
        self.pay(blueprint.paid, turn);
        self.note_redraw(blueprint.footprint(&self.rules));
        let id = self.blueprints.insert(blueprint);
        self.index_blueprint(id, true);
        id
    }

    fn take_blueprint(&mut self, id: BlueprintId) -> Option<Blueprint> {
        self.note_redraw(self.blueprints.get(id)?.footprint(&self.rules));
        self.index_blueprint(id, false);
        self.blueprints.remove(id)
    }

    pub(crate) fn cancel_plan(&mut self, id: BlueprintId, turn: &Turn<'_>) {
        if let Some(blueprint) = self.take_blueprint(id) {
            self.pay(blueprint.paid.saturating_neg(), turn);
        }
    }

    pub(crate) fn build_ticks(&self, blueprint: &Blueprint, now: Tick) -> i64 {
        let ticks = match blueprint.design {
            Design::Terrain(terrain) => &self.rules.terrain[terrain].build_ticks,
            Design::Object(object, _) => &self.rules.objects[object].build_ticks,
            Design::Demolition => return DEMOLITION_TICKS,
        };
        self.value(ticks, &self.frame(now, 0))
    }

    /// Whether it is an object with other work to be done under it first.
    pub(crate) fn awaits_floor(&self, blueprint: &Blueprint) -> bool {
        blueprint.object().is_some()
            && blueprint
                .footprint(&self.rules)
                .cells()
                .any(|cell| self.blueprint_at(cell, false).is_some())
    }

    /// Makes a blueprint real. One that no longer fits is paid back.
    pub(crate) fn build(&mut self, id: BlueprintId, turn: &mut Turn<'_>) {
        let Some(blueprint) = self.take_blueprint(id) else {
            return;
        };
        let (cell, now) = (blueprint.cell(), turn.tick);
        let lay = |colony: &mut Self, terrain| {
            colony
                .check_terrain(cell.into(), terrain, now)
                .map(|()| colony.set_terrain(cell.into(), terrain, turn))
        };
        let built = match (blueprint.design, self.object_at(cell)) {
            (Design::Terrain(terrain), _) => lay(self, Some(terrain)),
            (Design::Demolition, None) => lay(self, self.map.untouched(cell).terrain),
            (Design::Demolition, Some(object)) => {
                self.remove_object(object, turn);
                Ok(())
            }
            (Design::Object(kind, rotation), _) => {
                let object = Object::new(kind, cell, rotation);
                self.check_object(&object, now)
                    .map(|()| _ = self.place_object(object, turn))
            }
        };
        if built.is_err() {
            self.pay(blueprint.paid.saturating_neg(), turn);
            let name = "plan_cancelled".into();
            self.outbox.push(Event::Happened(Happening {
                name,
                tick: now,
                cell: Some(cell),
                ..Happening::default()
            }));
        }
    }
}
