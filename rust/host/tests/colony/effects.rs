//! Effects, and the game's own commands that run them.

use simworld_host::table;

use crate::support::*;

#[test]
fn a_games_own_command_has_typed_arguments_conditions_and_a_price() {
    let mut game = Game::new(
        r#"world.currency = "gold"
        stats.world.gold = { start = 25 }
        stats.character.mood = {}
        [commands.treat]
        arguments = { who = "character", amount = "int", twice = "bool" }
        requires = { is_kind = "args.amount > 0" }
        price = "args.amount * 2"
        effects = ["args.who.mood += args.amount", "args.who.mood += args.amount if args.twice"]"#,
    );
    let id = game.spawn("visitor", [1, 0, 1]);
    let treat = |who, amount, twice| table! { "type": "treat", "amount": amount, "twice": twice, "who": who };
    assert_eq!(game.world.preview(&treat(id, 3, false)), Ok(Ok(6)));
    game.apply(treat(id, 3, false));
    game.apply(treat(id, 5, true));
    assert_eq!(
        (
            game.eval("world.gold"),
            game.character(id).int("stats.mood")
        ),
        (9, 13)
    );
    assert_eq!(
        *game.world.journal_entry(2).unwrap().look("command"),
        treat(id, 5, true)
    );
    assert_eq!(game.refusal(treat(id, 5, true)), "cannot_afford");
    assert_eq!(game.refusal(treat(id, -1, true)), "is_kind");
    assert_eq!(game.refusal(treat(99, 1, true)), "unknown_id");
    for (fields, message) in [
        (
            table! { "amount": 1, "twice": true },
            "`who`: this field is missing",
        ),
        (
            table! { "amount": 1, "twice": 1, "who": id },
            "`twice`: expected true or false",
        ),
        (
            table! { "amont": 1, "twice": true, "who": id },
            "did you mean `amount`?",
        ),
    ] {
        assert_has(
            game.world
                .submit(&table! { "type": "treat" }.with(fields))
                .unwrap_err(),
            message,
        );
    }
}

#[test]
fn a_transfer_moves_only_what_one_end_has_and_the_other_can_carry() {
    let mut game = Game::new(
        r#"items.coin = { carry = 10 }
        objects.chest = { stats = { coin = 14 } }
        [commands.take]
        arguments = { who = "character", from = "object", count = "int" }
        effects = ["transfer(args.from.coin, args.who.coin, args.count)"]"#,
    );
    let chest = game.place("chest", [2, 0, 2]);
    let [first, second] = [(); 2].map(|()| game.spawn("visitor", [1, 0, 1]));
    let mut take = |who, count| {
        game.apply(table! { "type": "take", "who": who, "from": chest, "count": count });
        (
            game.character(who).int("items.coin"),
            game.object(chest).int("items.coin"),
        )
    };
    assert_eq!(
        [
            take(first, 3),
            take(first, -2),
            take(first, 99),
            take(second, 99)
        ],
        [(3, 11), (3, 11), (10, 4), (4, 0)]
    );
}

#[test]
fn effects_spawn_promote_and_remove_at_once_in_a_command() {
    let mut game = Game::new(
        r#"roles.recruit = { on_spawn = ["emit('joined', self, 7)"] }
        [commands.call]
        arguments = { role = "role", at = "cell" }
        effects = ["spawn(args.role, args.at, 3)"]
        [commands.sort_out]
        arguments = { up = "character", out = "character", junk = "object" }
        effects = ["set_role(args.up, 'keeper')", "remove(args.out)", "remove(args.out)", "remove(args.junk)"]"#,
    );
    let desk = game.place("desk", [5, 0, 5]);
    game.apply(table! { "type": "call", "role": "recruit", "at": [5, 0, 5] });
    let ids = game.with_role("recruit");
    assert_eq!(
        cell(game.place_of(ids[0])).distance(cell([5, 0, 5])),
        1,
        "beside the desk"
    );
    let joined: Vec<_> = game
        .heard("joined")
        .iter()
        .map(|event| (event.character, event.value))
        .collect();
    assert_eq!(joined, [(ids[0], 7), (ids[1], 7), (ids[2], 7)]);
    game.apply(table! { "type": "sort_out", "up": ids[0], "out": ids[1], "junk": desk });
    assert_eq!(
        (game.with_role("keeper"), game.with_role("recruit")),
        (vec![ids[0]], vec![ids[2]])
    );
    assert_eq!(game.eval("count(objects.desk)"), 0);
    game.check();
}

#[test]
fn a_link_is_counted_at_its_other_end_and_ends_with_either() {
    let mut game = Game::new("links.idol = { to = 'character', count = 'fans' }");
    let [star, first, second] = [(); 3].map(|()| game.spawn("visitor", [1, 0, 1]));
    let fans = |game: &Game| game.eval("sum(characters, it.fans)");
    game.set(first, "idol", star);
    game.set(second, "idol", star);
    assert_eq!(fans(&game), 2);
    game.remove(second);
    assert_eq!(fans(&game), 1);
    game.remove(star);
    (0..2).for_each(|_| _ = game.spawn("visitor", [1, 0, 1]));
    assert_eq!(
        (fans(&game), game.character(first).int("links.idol")),
        (0, 0)
    );
}

#[test]
fn someone_who_is_led_passes_their_leaders_doors() {
    let mut game = Game::new(
        r#"links.guest = { to = "character" }
        [activities.show_in]
        requires = "self.guest"
        room = "lawn"
        on_choose = ["lead(self.guest)"]
        on_finish = ["self.guest = none", "emit('shown')"]"#,
    );
    game.hut([10, 0, 2], [16, 0, 8]);
    game.put("keepers_door", [10, 0, 5]);
    let lawn = game.zone("lawn", [11, 0, 3], [15, 0, 7]);
    let (keeper, guest) = (
        game.spawn("keeper", [2, 0, 5]),
        game.spawn("visitor", [1, 0, 5]),
    );
    game.set(keeper, "guest", guest);
    game.run(20);
    assert_eq!(game.activity(guest), "follow");
    assert_has(
        game.explain(guest).text("text"),
        "made to follow by the activity show_in",
    );
    game.until_heard(300, "shown");
    game.run(300);
    assert_eq!(
        game.cell(game.place_of(guest)).int("room"),
        lawn,
        "and cannot leave alone"
    );
}

#[test]
fn effects_start_and_stop_activities_and_lock_rooms() {
    let mut game = Game::new(
        r#"activities.dance = { roles = [], ticks = 900, on_abort = ["emit('tripped')"] }
        [commands.party]
        arguments = { who = "character", room = "room", on = "bool" }
        effects = [
            "start(args.who, 'dance') if args.on", "lock(args.room) if args.on",
            "stop(args.who) if not args.on", "unlock(args.room) if not args.on",
        ]"#,
    );
    game.hut([2, 0, 2], [6, 0, 6]);
    game.put("door", [2, 0, 4]);
    game.put("door", [9, 0, 4]);
    let (room, id) = (
        game.zone("lawn", [3, 0, 3], [5, 0, 5]),
        game.spawn("visitor", [4, 0, 4]),
    );
    let mut party = |on| {
        game.apply(table! { "type": "party", "who": id, "room": room, "on": on });
        game.run(50);
        assert!(!game.cell([9, 0, 4]).flag("locked"));
        (
            game.activity(id) == "dance",
            game.cell([2, 0, 4]).flag("locked"),
            game.heard("tripped").len(),
        )
    };
    assert_eq!(
        [party(true), party(false)],
        [(true, true, 0), (false, false, 1)]
    );
}
