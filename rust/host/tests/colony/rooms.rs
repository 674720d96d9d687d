//! Rooms, from zoning and enclosure.

use std::collections::BTreeSet;

use simworld_host::colony::{Area, Cell, Colony};
use simworld_host::{Factory, table};
use simworld_random::{RandomExt, Xoshiro256StarStar};

use crate::support::*;

#[test]
fn a_room_reports_what_it_lacks_until_it_works() {
    let mut game = Game::new("");
    let room = game.zone("bedroom", [3, 0, 3], [3, 0, 5]);
    let lacks = |game: &Game| {
        let room = game.room(room);
        assert_eq!(room.flag("working"), room.list("lacks").is_empty());
        room.list("lacks")
            .iter()
            .map(|lack| lack.text("message"))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        lacks(&game),
        [
            "not enclosed: open at 3,0,3",
            "too small: has 3 of 4 cells",
            "needs a bed"
        ]
    );
    game.zone("bedroom", [3, 0, 3], [5, 0, 5]);
    game.hut([2, 0, 2], [6, 0, 6]);
    game.put("door", [2, 0, 4]);
    assert_eq!(lacks(&game), ["needs a bed"]);
    let bed = game.place("bed", [4, 0, 3]);
    assert_eq!(
        (lacks(&game).len(), game.object(bed).int("room")),
        (0, room)
    );
    game.put("water", [6, 0, 4]);
    assert_eq!(lacks(&game), ["not enclosed: open at 5,0,4"]);
    game.put("wall", [6, 0, 4]);
    game.apply(table! { "type": "remove_object", "object": bed });
    assert_eq!(lacks(&game), ["needs a bed"]);
}

#[test]
fn when_rooms_split_or_merge_the_larger_part_keeps_its_id_and_stats() {
    let mut game = Game::new("[stats.room]\nheat = { start = 1 }");
    let lawn = game.zone("lawn", [2, 0, 2], [37, 0, 4]);
    let tap = game.place("tap", [3, 0, 3]);
    game.apply(table! { "type": "set_stat", "room": lawn, "stat": "heat", "value": 9 });
    game.fill("wall", [10, 0, 2], [10, 0, 4]);
    let part = game.cell([2, 0, 2]).int("room");
    let facts = |game: &Game, id| {
        (
            game.room(id).int("cell_count"),
            game.room(id).int("stats.heat"),
        )
    };
    assert_eq!([facts(&game, lawn), facts(&game, part)], [(81, 9), (24, 1)]);
    assert_eq!(game.object(tap).int("room"), part);
    game.put("ground", [10, 0, 3]);
    assert_eq!(
        (facts(&game, lawn), game.rooms_of("lawn").len()),
        ((106, 9), 1)
    );
    assert_eq!(game.object(tap).int("room"), lawn);
    game.zone("empty", [0, 0, 0], [39, 0, 39]);
    assert_eq!(
        (game.rooms_of("lawn").len(), game.object(tap).int("room")),
        (0, 0)
    );
}

fn assert_rooms_match_a_flood_fill(colony: &Colony) {
    let encloses = |cell| {
        colony
            .site()
            .terrain(cell)
            .is_some_and(|terrain| terrain.encloses())
    };
    let zone = |cell| {
        let tile = colony.map().tile(cell);
        tile.zone
            .filter(|_| tile.terrain.is_some() && !encloses(cell))
    };
    let (mut seen, mut rooms) = (BTreeSet::new(), BTreeSet::new());
    for start in colony.map().size().area().cells() {
        let id = colony.rooms().at(start);
        assert_eq!(id.map(|id| colony.rooms()[id].kind), zone(start), "{start}");
        let Some(id) = id.filter(|_| seen.insert(start)) else {
            continue;
        };
        assert!(rooms.insert(id), "two regions are one room");
        let (mut frontier, mut count, mut bounds, mut is_enclosed) =
            (vec![start], 0, Area::from(start), true);
        while let Some(cell) = frontier.pop() {
            assert_eq!(colony.rooms().at(cell), Some(id));
            (count, bounds) = (count + 1, bounds.union(cell.into()));
            for side in cell.sides() {
                if zone(side) != zone(start) {
                    is_enclosed &= encloses(side);
                } else if seen.insert(side) {
                    frontier.push(side);
                }
            }
        }
        let room = &colony.rooms()[id];
        assert_eq!(
            (room.cell_count(), room.bounds(), room.is_enclosed()),
            (count, bounds, is_enclosed)
        );
        assert_eq!(
            room.is_working,
            room.lacks(colony.rules(), colony.objects()).is_empty()
        );
    }
    assert_eq!(rooms.len(), colony.rooms().len());
    for (_, object) in colony.objects().iter() {
        assert_eq!(object.room, colony.rooms().at(object.cell()));
    }
}

#[test]
fn rooms_match_a_plain_flood_fill_after_every_random_edit() {
    for seed in seeds(3) {
        let mut random = Xoshiro256StarStar::new(seed);
        let mut game = Game::start(Factory::default(), rules(""), [35, 1, 20], seed);
        for _ in 0..80 {
            let mut pick = |limit: u32| random.select(limit) as i32;
            let [from, far] = [(); 2].map(|()| Cell::new(pick(35), 0, pick(20)));
            let to = [
                from,
                far,
                Cell { x: from.x, ..far },
                Cell { z: from.z, ..far },
            ][pick(4) as usize];
            _ = game.attempt(match pick(10) as usize {
                choice @ 0..6 => {
                    let terrain = ["wall", "wall", "door", "ground", "ground", "empty"][choice];
                    table! { "type": "set_terrain", "from": from, "to": to, "terrain": terrain }
                }
                6 => table! { "type": "place_object", "object": "bed", "at": from },
                choice => table! { "type": "set_zone", "from": from, "to": far, "room": ["bedroom", "lawn", "bedroom"][choice - 7] },
            });
            assert_rooms_match_a_flood_fill(game.world.colony());
        }
        game.check();
    }
}
