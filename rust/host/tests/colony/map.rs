//! Floors, doors and objects.

use simworld_host::{Factory, FileKind, table};

use crate::support::*;

#[test]
fn a_large_map_stores_only_what_is_built() {
    let mut game = Game::start(Factory::default(), rules(""), [1024, 16, 1024], 1);
    let chunks = |game: &Game| game.world.colony().map().built_chunks().count();
    for floor in 0..15 {
        game.fill("ground", [1010, floor + 1, 1010], [1023, floor + 1, 1023]);
        game.put("stairs", [1020 + floor % 2, floor, 1020]);
    }
    assert_eq!(chunks(&game), 16);
    let bytes = game
        .world
        .capture(FileKind::Save)
        .unwrap()
        .into_bytes()
        .unwrap();
    assert!(bytes.len() < 50_000, "{} bytes", bytes.len());
    let id = game.spawn("visitor", [1000, 0, 1000]);
    game.send(id, [1023, 15, 1023]);
    game.until(400, |game| game.place_of(id) == [1023, 15, 1023]);
    game.remove(id);
    game.fill("empty", [1008, 1, 1008], [1023, 15, 1023]);
    game.put("ground", [1020, 0, 1020]);
    assert_eq!(chunks(&game), 0);
}

#[test]
fn an_upper_floor_exists_only_where_it_is_built() {
    let mut game = Game::new("");
    let spawn = table! { "type": "spawn_character", "role": "visitor", "at": [5, 1, 5] };
    assert_eq!(game.cell([5, 1, 5]).text("terrain"), "empty");
    assert_eq!(game.refusal(spawn.clone()), "cannot_stand");
    game.fill("ground", [4, 1, 5], [6, 1, 5]);
    game.apply(spawn);
    assert!(!game.can_reach([0, 0, 0], [5, 1, 5], "visitor"));
    game.put("stairs", [4, 0, 5]);
    assert!(game.can_reach([0, 0, 0], [5, 1, 5], "visitor"));
    assert!(!game.can_reach([0, 0, 0], [7, 1, 5], "visitor"));
}

#[test]
fn a_door_admits_its_roles_and_nobody_when_locked() {
    let mut game = Game::new("");
    game.hut([2, 0, 2], [6, 0, 6]);
    game.put("keepers_door", [2, 0, 4]);
    let admitted =
        |game: &Game| ["keeper", "visitor"].map(|role| game.can_reach([0, 0, 0], [4, 0, 4], role));
    assert_eq!(admitted(&game), [true, false]);
    game.set_lock([2, 0, 4], true);
    assert_eq!(admitted(&game), [false, false]);
    game.set_lock([2, 0, 4], false);
    assert_eq!(admitted(&game), [true, false]);
    game.set_lock([2, 0, 4], true);
    game.put("door", [2, 0, 4]);
    assert_eq!(admitted(&game), [true, true], "a new door has no old lock");
}

#[test]
fn an_objects_footprint_and_slots_turn_with_it() {
    let turned = [
        ([12, 0, 10], [[10, 0, 11], [12, 0, 9]]),
        ([10, 0, 12], [[11, 0, 12], [9, 0, 10]]),
        ([12, 0, 10], [[12, 0, 9], [10, 0, 11]]),
        ([10, 0, 12], [[9, 0, 10], [11, 0, 12]]),
    ];
    let mut game = Game::new("");
    for (rotation, (end, slots)) in turned.into_iter().enumerate() {
        let id = game.apply(table! { "type": "place_object", "object": "desk", "at": [10, 0, 10], "rotation": rotation });
        let desk = game.object(id);
        assert_eq!(
            (desk.at("to"), [desk.at("slots.0"), desk.at("slots.1")]),
            (end, slots)
        );
        assert_eq!(
            (
                game.cell(end).int("object"),
                game.cell(end).flag("walkable")
            ),
            (id, false)
        );
        assert_eq!(
            game.refusal(table! { "type": "place_object", "object": "tap", "at": end }),
            "object_in_the_way"
        );
        game.apply(table! { "type": "remove_object", "object": id });
        assert!(game.cell(end).flag("walkable"));
    }
}

#[test]
fn the_nearest_object_is_the_nearest_on_foot_that_is_free() {
    let mut game = Game::new("[activities.nap]\nroles = ['keeper']\nobject = 'bed'\nticks = 1000");
    game.hut([2, 0, 2], [6, 0, 7]);
    game.fill("wall", [10, 0, 0], [10, 0, 30]);
    let beds =
        [[4, 0, 4], [11, 0, 4], [8, 0, 20], [8, 0, 33]].map(|place| game.place("bed", place));
    let nearest = |game: &Game| {
        let (colony, mut path) = (game.world.colony(), Vec::new());
        let (bed, role) = (
            colony.rules().objects.find("bed")?,
            colony.rules().roles.find("visitor")?,
        );
        let found = colony.find_nearest_object(cell([8, 0, 4]), bed, role, &mut path)?;
        Some((found.to_bits() as i64, at(*path.last()?)))
    };
    assert_eq!(nearest(&game), Some((beds[2], [8, 0, 20])));
    game.spawn("keeper", [8, 0, 19]);
    game.run(1);
    assert_eq!(nearest(&game), Some((beds[3], [8, 0, 33])));
    game.fill("wall", [0, 0, 10], [9, 0, 10]);
    assert_eq!(nearest(&game), None);
}
