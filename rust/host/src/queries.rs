//! The parts of a world as [`Value`]s, with names in place of kinds.

use simworld_colony::{Cell, EMPTY, Ground};
use simworld_core::{Arena, Id};

use crate::{Reason, Simulation, Value, table};

fn find<T>(arena: &Arena<T>, id: i64) -> Option<(Id<T>, &T)> {
    let id = Id::from_bits(id as u64)?;
    Some((id, arena.get(id)?))
}

/// `id`, `role`, `cell`, `activity`, and `path`: the turning cells still to come.
pub fn character(simulation: &dyn Simulation, id: i64) -> Option<Value> {
    let colony = simulation.colony();
    let (id, character) = find(colony.characters(), id)?;
    Some(table! {
        "id": id,
        "role": colony.rules().roles.name(character.role),
        "cell": character.leg.cell_at(simulation.tick()),
        "activity": character.activity(),
        "path": character.route().collect::<Vec<_>>(),
    })
}

/// `cell`, `terrain`, `zone`, `walkable`, `locked`, and the ids `room` and `object` (0 for none).
pub fn cell(simulation: &dyn Simulation, cell: Cell) -> Option<Value> {
    let colony = simulation.colony();
    let rules = colony.rules();
    let tile = colony
        .map()
        .size()
        .contains(cell)
        .then(|| colony.map().tile(cell))?;
    Some(table! {
        "cell": cell,
        "terrain": tile.terrain.map_or(EMPTY, |terrain| rules.terrain.name(terrain)),
        "zone": tile.zone.map_or(EMPTY, |zone| rules.rooms.name(zone)),
        "walkable": colony.site().footing(cell).roles != 0,
        "locked": tile.locked,
        "room": colony.rooms().at(cell).map_or(0, Id::to_bits),
        "object": colony.object_at(cell).map_or(0, Id::to_bits),
    })
}

/// `id`, `kind`, `rotation`, the corners `cell` and `to`, `slots`, and `room` (0 for none).
pub fn object(simulation: &dyn Simulation, id: i64) -> Option<Value> {
    let colony = simulation.colony();
    let (id, object) = find(colony.objects(), id)?;
    Some(table! {
        "id": id,
        "kind": colony.rules().objects.name(object.kind),
        "cell": object.cell(),
        "to": object.footprint(colony.rules()).max,
        "rotation": object.rotation,
        "slots": object.slots(colony.rules()).collect::<Vec<_>>(),
        "room": object.room.map_or(0, Id::to_bits),
    })
}

/// `id`, `kind`, the corners `from` and `to`, `cell_count`, `enclosed`, `objects`, `working`, and
/// `lacks`: a [`Reason`] for each thing that keeps it from working.
pub fn room(simulation: &dyn Simulation, id: i64) -> Option<Value> {
    let colony = simulation.colony();
    let (id, room) = find(colony.rooms(), id)?;
    let lacks = room.lacks(colony.rules(), colony.objects());
    Some(table! {
        "id": id,
        "kind": colony.rules().rooms.name(room.kind),
        "from": room.bounds().min,
        "to": room.bounds().max,
        "cell_count": room.cell_count(),
        "enclosed": room.is_enclosed(),
        "objects": room.objects,
        "working": room.is_working,
        "lacks": lacks.iter().map(Reason::of).collect::<Vec<_>>(),
    })
}

/// The rules, in the shape of their file, with every default filled in.
pub fn rules(simulation: &dyn Simulation) -> Value {
    Value::of(simulation.colony().rules().definition())
}
