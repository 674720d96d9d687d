//! The parts of a world as [`Value`]s, with names in place of kinds. An id is 0 where there is none.

use simworld_colony::{Cell, Character, Colony, Design, EMPTY, Ground, Meaning, Sort};
use simworld_core::{Arena, Id, Tick};

pub use crate::over_time::{character_history, values_over_time};
use crate::{Reason, Simulation, Value, ValueError, table};

pub(crate) fn find<T>(arena: &Arena<T>, id: i64) -> Option<(Id<T>, &T)> {
    let id = Id::from_bits(id as u64)?;
    Some((id, arena.get(id)?))
}

fn by_name<'a>(pairs: impl Iterator<Item = (&'a String, i64)>) -> Value {
    Value::Table(
        pairs
            .map(|(name, value)| (name.clone().into(), Value::Int(value.into())))
            .collect(),
    )
}

/// The named numbers of an entity whose meaning is wanted.
fn numbers(
    colony: &Colony,
    (sort, id): (Sort, i64),
    now: Tick,
    is_wanted: impl Fn(usize, Meaning) -> bool,
) -> Value {
    let columns = colony.rules().layout(sort).columns.iter().enumerate();
    let wanted = columns.filter(|(index, column)| is_wanted(*index, column.meaning));
    by_name(
        wanted
            .filter_map(|(index, column)| Some((&column.name, colony.stat(sort, id, index, now)?))),
    )
}

fn stats_and_items(colony: &Colony, entity: (Sort, i64), now: Tick) -> Value {
    table! {
        "stats": numbers(colony, entity, now, |_, meaning| meaning == Meaning::Stat),
        "items": numbers(colony, entity, now, |_, meaning| meaning == Meaning::Item),
    }
}

/// `id`, `name`, `role`, `cell`; `activity`, `phase`, `animation`, `target`, `goal`, and `path`
/// (the turning cells to come); and by name `needs`, `links`, `stats` and `items`.
pub fn character(simulation: &dyn Simulation, id: i64) -> Option<Value> {
    let (colony, now) = (simulation.colony(), simulation.tick());
    Some(character_at(
        colony,
        id,
        find(colony.characters(), id)?.1,
        now,
    ))
}

pub(crate) fn character_at(colony: &Colony, id: i64, character: &Character, now: Tick) -> Value {
    let (rules, task, entity) = (colony.rules(), &character.task, (Sort::Character, id));
    let needs = &rules.roles[character.role].needs;
    table! {
        "id": id,
        "name": character.name(rules),
        "role": rules.roles.name(character.role),
        "cell": character.leg.cell_at(now),
        "activity": task.name(rules),
        "phase": task.phase,
        "animation": task.animation(rules),
        "target": task.target(rules).and_then(|(sort, target)| colony.subject(sort, target, now)),
        "goal": task.goal(),
        "path": character.route().collect::<Vec<_>>(),
        "needs": numbers(colony, entity, now, |column, _| needs.iter().any(|need| need.index() == column)),
        "links": numbers(colony, entity, now, |_, meaning| matches!(meaning, Meaning::Link(..))),
    }
    .with(stats_and_items(colony, entity, now))
}

/// `cell`, `terrain`, `zone`, `walkable`, `locked`, the ids `room` and `object`, and `blueprints`.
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
        "blueprints": [false, true].into_iter().filter_map(|is_object| colony.blueprint_at(cell, is_object)).collect::<Vec<_>>(),
    })
}

/// `id`, `kind`, `rotation`, the corners `cell` and `to`, `slots`, `room`, `users` (a count),
/// `queue` (ids, in order), `stats` and `items`.
pub fn object(simulation: &dyn Simulation, id: i64) -> Option<Value> {
    let colony = simulation.colony();
    let (key, object) = find(colony.objects(), id)?;
    let fields = table! {
        "id": id,
        "kind": colony.rules().objects.name(object.kind),
        "cell": object.cell(),
        "to": object.footprint(colony.rules()).max,
        "rotation": object.rotation,
        "slots": object.slots(colony.rules()).collect::<Vec<_>>(),
        "room": object.room.map_or(0, Id::to_bits),
        "users": colony.users_of(key),
        "queue": colony.queue_of(key),
    };
    Some(fields.with(stats_and_items(
        colony,
        (Sort::Object, id),
        simulation.tick(),
    )))
}

/// `id`, `kind`, the corners `from` and `to`, `cell_count`, `enclosed`, `objects`, `working`,
/// `lacks` (a [`Reason`] for each thing that keeps it from working), `stats` and `items`.
pub fn room(simulation: &dyn Simulation, id: i64) -> Option<Value> {
    let colony = simulation.colony();
    let (_, room) = find(colony.rooms(), id)?;
    let lacks = room.lacks(colony.rules(), colony.objects());
    let fields = table! {
        "id": id,
        "kind": colony.rules().rooms.name(room.kind),
        "from": room.bounds().min,
        "to": room.bounds().max,
        "cell_count": room.cell_count(),
        "enclosed": room.is_enclosed(),
        "objects": room.objects,
        "working": room.is_working,
        "lacks": lacks.iter().map(Reason::of).collect::<Vec<_>>(),
    };
    Some(fields.with(stats_and_items(colony, (Sort::Room, id), simulation.tick())))
}

/// `id`, `design` (`terrain`, `object` or `demolition`), `kind`, `rotation`, the corners `cell`
/// and `to`, and `paid`.
pub fn blueprint(simulation: &dyn Simulation, id: i64) -> Option<Value> {
    let rules = simulation.colony().rules();
    let (_, blueprint) = find(simulation.colony().blueprints(), id)?;
    let (design, kind, rotation) = match blueprint.design {
        Design::Terrain(terrain) => ("terrain", rules.terrain.name(terrain), 0),
        Design::Object(object, rotation) => ("object", rules.objects.name(object), rotation),
        Design::Demolition => ("demolition", "", 0),
    };
    Some(table! {
        "id": id,
        "design": design,
        "kind": kind,
        "rotation": rotation,
        "cell": blueprint.cell(),
        "to": blueprint.footprint(rules).max,
        "paid": blueprint.paid,
    })
}

/// The world's stats, by name.
pub fn stats(simulation: &dyn Simulation) -> Value {
    by_name(simulation.colony().world_stats())
}

/// One stat of the world.
pub fn stat(simulation: &dyn Simulation, name: &str) -> Result<i64, ValueError> {
    let colony = simulation.colony();
    let found = colony
        .world_stats()
        .find(|(known, _)| *known == name)
        .map(|(_, value)| value);
    found.ok_or_else(|| ValueError::unknown("stat", name, colony.rules().names_of("stat")))
}

/// One need, stat, item or link of every character, in the order of their ids' slots.
pub fn character_stats(simulation: &dyn Simulation, name: &str) -> Result<Vec<i64>, ValueError> {
    let (colony, now) = (simulation.colony(), simulation.tick());
    let layout = colony.rules().layout(Sort::Character);
    let known = || {
        layout
            .columns
            .iter()
            .map(|column| &column.name)
            .collect::<Vec<_>>()
    };
    let column = layout
        .find(name)
        .ok_or_else(|| ValueError::unknown("stat of a character", name, &known()))?;
    Ok(colony
        .characters()
        .ids()
        .filter_map(|id| colony.stat(Sort::Character, id.to_bits() as i64, column, now))
        .collect())
}

/// The names of the blocks for each hour of a schedule, with the player's changes.
pub fn schedule<'a>(
    simulation: &'a dyn Simulation,
    name: &str,
) -> Result<Vec<&'a str>, ValueError> {
    let (colony, rules) = (simulation.colony(), simulation.colony().rules());
    let schedule = rules
        .schedules
        .find(name)
        .ok_or_else(|| ValueError::unknown("schedule", name, rules.schedules.names()))?;
    Ok(colony
        .schedule(schedule)
        .map(|block| rules.blocks.name(block))
        .into())
}

/// What `set_data` last stored under a key.
pub fn data(simulation: &dyn Simulation, key: &str) -> Option<Value> {
    simulation
        .colony()
        .data()
        .get(key)
        .map(|data| Value::of(&**data))
}

/// The rules, in the shape of their file, with every default filled in.
pub fn rules(simulation: &dyn Simulation) -> Value {
    Value::of(simulation.colony().rules().definition())
}
