//! Stock commands: their bytes, and what becomes of bad ones.

use simworld_host::colony::StockCommand;
use simworld_host::core::Command;
use simworld_host::{Error, Factory, FileKind, Setup, Value, WorldFile, queries, table};

use crate::support::*;

#[test]
fn every_stock_command_keeps_its_bytes() {
    let (a, b) = ([1, 2, 3], [4, 5, -1]);
    let data = table! { "l": (1, true, "t", cell(a), ()) };
    let commands = [
        ("set_terrain", table! { "from": a, "to": b, "terrain": "w" }),
        ("spawn_character", table! { "role": "r", "at": a }),
        ("remove_character", table! { "character": 7 }),
        ("move_character", table! { "character": 7, "to": a }),
        ("set_zone", table! { "from": a, "to": b, "room": "z" }),
        ("lock_door", table! { "at": a }),
        ("unlock_door", table! { "at": a }),
        (
            "place_object",
            table! { "object": "o", "at": a, "rotation": 3 },
        ),
        ("remove_object", table! { "object": 7 }),
        (
            "plan_terrain",
            table! { "from": a, "to": b, "terrain": "w", "outline": true },
        ),
        (
            "plan_object",
            table! { "object": "o", "at": a, "rotation": 3 },
        ),
        ("plan_demolition", table! { "from": a, "to": b }),
        ("cancel_plans", table! { "from": a, "to": b, "only": [7] }),
        ("hire_character", table! { "role": "r", "at": a }),
        (
            "set_schedule",
            table! { "schedule": "s", "hour": 9, "block": "b" },
        ),
        ("set_stat", table! { "stat": "s", "value": -2, "object": 7 }),
        ("set_data", table! { "key": "k", "value": data }),
        (
            "run_command",
            table! { "name": "n", "arguments": table! { "a": 7 } },
        ),
        (
            "replace_rules",
            table! { "rules": table! { "roles": table! { "r": table! {} } } },
        ),
    ];
    assert_eq!(commands.len(), StockCommand::types().count());
    let line = |(name, fields): (&str, Value)| {
        let kind = StockCommand::types()
            .find(|kind| kind.name == name)
            .unwrap();
        let command = StockCommand::deserialize_fields(kind.id, fields).unwrap();
        let mut bytes = Vec::new();
        command.encode(&mut bytes).unwrap();
        assert_eq!(StockCommand::decode(&bytes).unwrap(), command);
        let digits: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        format!("{name} {digits}")
    };
    let lines = commands.map(line);
    // Old journals hold these bytes, so a line may be added but never changed.
    let pinned: Vec<_> = include_str!("command_bytes.txt").lines().collect();
    assert!(
        lines[..] == pinned,
        "the bytes are now:\n{}\n",
        lines.join("\n")
    );
}

#[test]
fn a_malformed_command_names_the_field_and_changes_nothing() {
    let spawn = |fields: Value| table! { "type": "spawn_character" }.with(fields);
    let remove = |id: Value| table! { "type": "remove_character", "character": id };
    let cases = [
        (table! {}, "`type`: this field is missing"),
        (table! { "type": 3 }, "`type`: expected text, found 3"),
        (
            table! { "type": "spawn_charcter" },
            "did you mean `spawn_character`?",
        ),
        (
            spawn(table! { "role": "visitor" }),
            "`at`: this field is missing",
        ),
        (
            spawn(table! { "rol": "visitor", "at": [1, 0, 1] }),
            "`rol`: unknown field; did you mean `role`?",
        ),
        (
            spawn(table! { "role": "visitor", "at": [1, 0, 1], "hat": 1 }),
            "`hat`: unknown field",
        ),
        (
            spawn(table! { "role": 5, "at": [1, 0, 1] }),
            "`role`: expected text, found 5",
        ),
        (
            spawn(table! { "role": "visitor", "at": [1, 1] }),
            "`at`: expected a cell",
        ),
        (
            spawn(table! { "role": "visitor", "at": [1i64 << 31, 0, 1] }),
            "`at.0`: expected an integer from",
        ),
        (
            remove(Value::Float(3.5)),
            "`character`: expected an integer, found 3.5",
        ),
        (remove(Value::Float(2f64.powi(53))), "past 2^53"),
        (
            remove(Value::Float(f64::NAN)),
            "`character`: expected an integer",
        ),
        (
            remove(Value::Float(f64::INFINITY)),
            "`character`: expected an integer",
        ),
        (
            remove(Value::Text("3".into())),
            "`character`: expected an integer, found the text",
        ),
        (
            table! { "type": "place_object", "object": "bed", "at": [1, 0, 1], "rotation": 4 },
            "`rotation`: expected quarter turns",
        ),
        (
            table! { "type": "set_data", "key": "k", "value": table! { "x": [0.5] } },
            "`value.x.0`: expected an integer",
        ),
    ];
    let mut game = Game::new("");
    let before = game.hash();
    for (command, message) in cases {
        let error = game.world.submit(&command).unwrap_err();
        assert!(matches!(error, Error::Malformed(_)));
        assert_eq!(game.world.preview(&command).unwrap_err(), error);
        assert_has(error, message);
    }
    game.world.apply_commands().unwrap();
    assert_eq!((game.hash(), game.world.journal_length()), (before, 0));
}

#[test]
fn a_whole_float_is_the_same_as_an_integer() {
    let (mut floats, mut integers) = (Game::new(""), Game::new(""));
    floats.apply(table! { "type": "spawn_character", "role": "visitor", "at": [3.0, 0.0, 4.0] });
    integers.spawn("visitor", [3, 0, 4]);
    assert_eq!(floats.hash(), integers.hash());
}

#[test]
fn an_impossible_command_is_previewed_signalled_and_journalled_as_rejected() {
    let mut game = Game::new("[stats.world]\nluck = {}\n[schedules.day]\nhours = { 0 = 'rest' }");
    game.hut([10, 0, 10], [14, 0, 14]);
    game.place("bed", [2, 0, 2]);
    let (id, gone) = (
        game.spawn("visitor", [1, 0, 1]),
        game.spawn("visitor", [1, 0, 1]),
    );
    game.remove(gone);
    game.spawn("visitor", [1, 0, 1]);
    let (wall, bed, far) = ([10, 0, 10], [2, 0, 3], [i32::MAX, i32::MIN, 0]);
    let cases = [
        (
            table! { "type": "spawn_character", "role": "ghost", "at": bed },
            "unknown_name",
        ),
        (
            table! { "type": "spawn_character", "role": "visitor", "at": wall },
            "cannot_stand",
        ),
        (
            table! { "type": "spawn_character", "role": "visitor", "at": far },
            "outside_map",
        ),
        (
            table! { "type": "hire_character", "role": "visitor", "at": bed },
            "not_for_hire",
        ),
        (
            table! { "type": "remove_character", "character": gone },
            "unknown_id",
        ),
        (
            table! { "type": "remove_object", "object": -1 },
            "unknown_id",
        ),
        (
            table! { "type": "move_character", "character": id, "to": [12, 0, 12] },
            "no_way",
        ),
        (
            table! { "type": "set_terrain", "from": bed, "to": bed, "terrain": "wall" },
            "object_in_the_way",
        ),
        (
            table! { "type": "set_zone", "from": bed, "to": far, "room": "lawn" },
            "outside_map",
        ),
        (table! { "type": "lock_door", "at": wall }, "not_a_door"),
        (
            table! { "type": "place_object", "object": "bed", "at": [10, 0, 9] },
            "needs_floor",
        ),
        (
            table! { "type": "place_object", "object": "desk", "at": [38, 0, 0] },
            "outside_map",
        ),
        (
            table! { "type": "cancel_plans", "from": bed, "to": wall },
            "nothing_to_do",
        ),
        (
            table! { "type": "set_schedule", "schedule": "day", "hour": 24, "block": "rest" },
            "bad_argument",
        ),
        (
            table! { "type": "set_stat", "stat": "luck", "value": 1, "character": id },
            "unknown_name",
        ),
    ];
    let colony = |game: &Game| {
        let mut sections = game.world.sections().unwrap();
        sections.retain(|section| !section.name.contains("journal"));
        sections
    };
    let before = colony(&game);
    for (command, code) in cases {
        let preview = game.world.preview(&command).unwrap().unwrap_err();
        assert_eq!(preview.code, code, "{command}");
        assert_eq!(game.attempt(command.clone()), Err(preview));
        let entry = game
            .world
            .journal_entry(game.world.journal_length() - 1)
            .unwrap();
        assert!(!entry.flag("ok"));
        assert_eq!(
            (entry.text("code"), entry.text("command.type")),
            (code.into(), command.text("type"))
        );
    }
    assert_eq!(colony(&game), before);
}

#[test]
fn an_absurd_size_is_an_error_that_gives_the_limits() {
    for size in [
        [0, 1, 5],
        [-4, 1, 5],
        [5, 0, 5],
        [5, 65, 5],
        [4096, 64, 4096],
        [i32::MAX; 3],
    ] {
        assert_has(
            Setup::new(1, cell(size), rules("")).unwrap_err(),
            "1 to 4096 cells",
        );
    }
}

#[test]
fn set_stat_reaches_the_world_and_each_sort_of_thing_within_its_bounds() {
    let mut game = Game::new(
        "[stats]\nworld.luck = { max = 9 }\ncharacter.mood = { min = -3 }\nobject.wear = {}\nroom.heat = {}\n[links]\nhome = { to = 'room' }",
    );
    let (id, tap) = (
        game.spawn("visitor", [1, 0, 1]),
        game.place("tap", [2, 0, 2]),
    );
    let lawn = game.zone("lawn", [5, 0, 5], [6, 0, 6]);
    game.set_world("luck", 50);
    game.set(id, "mood", -50);
    game.set(id, "home", lawn);
    game.apply(table! { "type": "set_stat", "stat": "wear", "value": i64::MAX, "object": tap });
    game.apply(table! { "type": "set_stat", "stat": "heat", "value": 4, "room": lawn });
    assert_eq!(queries::stat(&*game.world, "luck"), Ok(9));
    assert_eq!(queries::character_stats(&*game.world, "mood"), Ok(vec![-3]));
    assert_eq!(game.character(id).int("links.home"), lawn);
    assert_eq!(game.object(tap).int("stats.wear"), i64::from(i32::MAX));
    assert_eq!(game.room(lawn).int("stats.heat"), 4);
    let nowhere = table! { "type": "set_stat", "stat": "home", "value": 99, "character": id };
    assert_eq!(game.refusal(nowhere), "unknown_id");
}

#[test]
fn a_scripts_data_is_saved_and_rewound_with_the_world() {
    let mut game = Game::new("");
    let quest =
        table! { "goal": cell([1, 0, 2]), "name": "Побег", "steps": (i64::MIN, true, [1, 2, 3]) };
    game.run(5);
    game.apply(table! { "type": "set_data", "key": "quest", "value": quest });
    game.run(5);
    let bytes = game
        .world
        .capture(FileKind::Save)
        .unwrap()
        .into_bytes()
        .unwrap();
    let loaded = Factory::default()
        .load(&WorldFile::parse("save", &bytes).unwrap())
        .unwrap();
    assert_eq!(queries::data(&*loaded, "quest"), Some(quest.clone()));
    game.apply(table! { "type": "set_data", "key": "quest", "value": () });
    assert_eq!(queries::data(&*game.world, "quest"), None);
    game.world.seek(7).unwrap();
    assert_eq!(queries::data(&*game.world, "quest"), Some(quest));
    game.world.seek(3).unwrap();
    assert_eq!(queries::data(&*game.world, "quest"), None);
}
