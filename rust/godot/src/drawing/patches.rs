//! A chunk as a few rectangles, so that a script need not visit every cell.

use simworld_host::colony::{Area, Chunk, Colony, EMPTY, Tile};
use simworld_host::{Simulation, Value, queries, table};

/// `patches`, the rectangles of alike cells that have a terrain, and the `objects` and
/// `blueprints` whose lowest corner is in the chunk.
pub fn chunk_contents(simulation: &dyn Simulation, chunk: Chunk) -> Value {
    let colony = simulation.colony();
    let rules = colony.rules();
    let patches = patches(colony, chunk)
        .into_iter()
        .filter_map(|(area, tile)| {
            Some(table! {
                "from": area.min,
                "to": area.max,
                "terrain": rules.terrain.name(tile.terrain?),
                "zone": tile.zone.map_or(EMPTY, |zone| rules.rooms.name(zone)),
                "locked": tile.locked,
            })
        });
    let near = colony.map().objects_near(chunk).iter();
    let objects = near
        .filter(|&&id| colony.objects()[id].cell().chunk() == chunk)
        .map(|&id| {
            let object = &colony.objects()[id];
            table! {
                "id": id,
                "kind": rules.objects.name(object.kind),
                "cell": object.cell(),
                "to": object.footprint(rules).max,
                "rotation": object.rotation,
            }
        });
    let blueprints = chunk
        .area()
        .cells()
        .flat_map(|cell| {
            [false, true].map(|is_object| {
                colony
                    .blueprint_at(cell, is_object)
                    .filter(|&id| colony.blueprints()[id].cell() == cell)
            })
        })
        .filter_map(|id| queries::blueprint(simulation, id?.to_bits().cast_signed()));
    Value::Table(vec![
        ("patches".into(), Value::List(patches.collect())),
        ("objects".into(), Value::List(objects.collect())),
        ("blueprints".into(), Value::List(blueprints.collect())),
    ])
}

/// Runs along each row, each joined to an equal run in the row before.
fn patches(colony: &Colony, chunk: Chunk) -> Vec<(Area, Tile)> {
    let look = |cell| Tile {
        cover: Default::default(),
        ..colony.map().tile(cell)
    };
    let cells: Vec<_> = chunk
        .area()
        .cells()
        .map(|cell| (cell, look(cell)))
        .collect();
    let mut patches: Vec<(Area, Tile)> = Vec::new();
    for run in cells.chunk_by(|(a, a_tile), (b, b_tile)| a.z == b.z && a_tile == b_tile) {
        let ((min, tile), (max, _)) = (run[0], run[run.len() - 1]);
        let above = patches.iter_mut().find(|(area, other)| {
            (area.min.x, area.max.offset(0, 0, 1), *other) == (min.x, max, tile)
        });
        match above {
            Some((area, _)) => area.max = max,
            None => patches.push((Area { min, max }, tile)),
        }
    }
    patches
}
