//! No rules that load can panic, overflow or hang.

use simworld_host::colony::MAX_CHARACTERS;
use simworld_host::{PRISON_RULES, table};
use simworld_random::{RandomExt, Xoshiro256StarStar};
use simworld_soak::Player;

use crate::extension::AUDITED;
use crate::random_play::small_prison;
use crate::support::*;

/// `$W` is a number about the world, `$N` one about a character, and `$E` an effect on one.
const TEMPLATE: &str = r#"
    world = { currency = "gold", day_ticks = 240 }
    stats.world.gold = { start = "$W", max = "$W" }
    stats.character.anger = { start = "$N", min = "$N", max = "$N" }
    items.coin = { carry = "$N" }
    links.charge = { to = "character", count = "fans" }
    links.home = { to = "room" }
    needs.hunger = { start = "$N", per_hour = "$N", urgent = "$N" }
    schedules.day = { hours = { 0 = "work", 9 = "rest" } }
    objects.urn = { price = "$W", build_ticks = "$W", slots = [[-16, 16], [0, 0]] }
    roles.imp = { step_ticks = "$N", needs = ["hunger"], schedule = "day", price = "$W", on_spawn = ["$E"] }
    events.each = { for = "characters", every = "$W", chance = "$N", effects = ["$E", "$E"] }
    events.once = { every = "$W", effects = ["world.gold -= $W", "alert(characters)"] }
    commands.lockdown = { arguments.on = "bool", effects = ["lock(pick(rooms.lawn)) if args.on"] }
    commands.dismiss = { arguments.character = "character", price = "$W", effects = ["stop(args.character)"] }
    commands.take_in = { arguments.count = "int", effects = ["spawn('imp', pick(objects.tap), min(args.count, 20))"] }
    [activities]
    a = { object = "tap", patience = "$N", $ACTIVITY }
    b = { room = "lawn", capacity = "$N", reach = 16, until = "$N", $ACTIVITY }
    c = { character = "imp", doing = "a", during = ["work"], $ACTIVITY }
    d = { place = "blueprint", $ACTIVITY }
    e = { character = "self.charge", $ACTIVITY }
    f = { object = "tap", room = "self.home", patience = 50, $ACTIVITY }
    g = { place = "edge", $ACTIVITY }"#;

const ACTIVITY: &str = r#"score = "$N", priority = "$N", commitment = "$N", ticks = "$N", considers = "$N", check_every = "$N", per_hour.hunger = "$N", on_choose = ["$E"], on_start = ["$E"], on_finish = ["$E"], on_abort = ["$E"]"#;

const EXTREMES: &str = "0;1;-1;7;40;255;65536;2147483647;-2147483648;4294967296;9223372036854775807;(-9223372036854775807 - 1)";
const WORLD: &str = "$X;$X;3;30;world.gold;world.tick;count(characters);sum(characters, it.anger * $X);random($X, $X);$W * $X;$W / $X;$W % $X;-$W";
const NUMBERS: &str = "$W;$W;5;20;random(1, 60);self.anger;self.hunger;self.charge.coin;self.fans;distance(self, self.home);count(self.room.characters);$N + $N;abs($N)";
const EFFECTS: &str = "self.anger += $N;self.hunger = $N;self.coin -= $N;transfer(world.gold, self.anger, $N);\
    transfer(self.anger, world.gold, $N);transfer(self.charge.coin, self.room.coin, $N);self.charge = pick(characters);\
    self.charge = pick(self.room.characters);self.charge = self;self.home = pick(rooms.lawn);lead(self.charge);lead(pick(characters));\
    start(self, 'a');start(self.charge, 'e', self);start(self, 'b', self);start(self.charge, self.activity);stop(self);stop(self.charge);\
    alert(self);set_role(self, 'keeper');set_role(self.charge, 'imp');lock(self.room);unlock(self.home);lock(self.cell);\
    build(pick(blueprints));emit('noise', self.charge, $N);remove(self) if random(0, 30) == 0;\
    remove(pick(objects.tap)) if random(0, 60) == 0;spawn('imp', self, $N % 3) if count(characters) < 30";

fn random_rules(random: &mut Xoshiro256StarStar) -> String {
    let mut text = TEMPLATE.replace("$ACTIVITY", ACTIVITY);
    while let Some(hole) = text.find('$') {
        let choices = match &text[hole..hole + 2] {
            "$X" => EXTREMES,
            "$W" => WORLD,
            "$N" => NUMBERS,
            _ => EFFECTS,
        };
        let choices: Vec<_> = choices.split(';').collect();
        text.replace_range(hole..hole + 2, random.choose(&choices).unwrap());
    }
    text
}

#[test]
fn rules_of_extreme_numbers_and_tangled_effects_keep_the_world_sound() {
    for seed in seeds(30) {
        let mut random = Xoshiro256StarStar::new(seed);
        let [first, second] = [(); 2].map(|()| rules(&random_rules(&mut random)));
        let mut game = Game::start(AUDITED, first, [14, 2, 12], seed);
        game.hut([1, 0, 1], [7, 0, 7]);
        game.put("door", [7, 0, 3]);
        game.put("keepers_door", [3, 0, 7]);
        game.zone("lawn", [0, 0, 0], [9, 0, 9]);
        for z in 2..7 {
            game.place("tap", [z + z / 5 * 4, 0, z]);
            game.spawn("imp", [4, 0, z]);
            game.spawn("keeper", [12, 0, z]);
        }
        game.apply(table! { "type": "audit", "every": 7 });
        let mut player = Player::new(seed, vec![second]);
        println!("seed {seed}");
        for _ in 0..40 {
            _ = game.attempt(player.command(&*game.world));
            game.check();
            for _ in 0..5 {
                game.run(1);
                game.check();
            }
        }
        if let Some(&id) = game.with_role("imp").first() {
            game.explain(id);
        }
    }
}

#[test]
fn the_prison_rules_with_words_swapped_are_refused_or_run() {
    let words: Vec<_> = PRISON_RULES
        .split_inclusive([' ', '"', '.', '(', ')', ',', '\n'])
        .collect();
    let extremes: Vec<_> = EXTREMES.split(';').collect();
    let is_formula = |&index: &usize| {
        words[index - 1].ends_with(['.', '('])
            || words[index].starts_with(|first: char| first.is_ascii_digit())
    };
    let places: Vec<_> = (1..words.len()).filter(is_formula).collect();
    let (mut game, mut loaded, mut refused) = (small_prison(AUDITED, 1, 1200), 0, 0);
    game.apply(table! { "type": "audit", "every": 20 });
    for seed in seeds(60) {
        let mut random = Xoshiro256StarStar::new(seed);
        let [place, other] = [(); 2].map(|()| *random.choose(&places).unwrap());
        let new = if random.chance(1u8, 2) {
            words[other]
        } else {
            random.choose(&extremes).unwrap()
        };
        let is_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        let swapped = [
            new.trim_end_matches(|letter| !is_word(letter)),
            words[place].trim_start_matches(is_word),
        ];
        match whole_rules(
            &[&words[..place], &swapped, &words[place + 1..]]
                .concat()
                .concat(),
        ) {
            Ok(rules) => {
                _ = game.attempt(replacement(&rules));
                game.run(100);
                game.check();
                loaded += 1;
            }
            Err(error) => {
                assert_has(error, "rules.toml:");
                refused += 1;
            }
        }
    }
    assert!(
        loaded > 5 && refused > 5,
        "{loaded} loaded and {refused} were refused"
    );
}

#[test]
fn effects_that_set_each_other_off_do_a_bounded_amount_in_a_tick() {
    let mut game = Game::new(
        r#"[activities.fidget]
        roles = ["keeper"]
        ticks = 0
        on_choose = ["start(self, 'fidget')", "start(self, 'fidget')"]
        on_abort = ["stop(self)", "emit('dropped')"]"#,
    );
    game.spawn("keeper", [1, 0, 1]);
    game.run(18);
    assert!(game.events.iter().filter(|event| event.tick == 17).count() < 20_000);
    let mut game = Game::new("roles.imp.on_spawn = [\"spawn('imp', self, 9223372036854775807)\"]");
    game.spawn("imp", [1, 0, 1]);
    game.run(1);
    assert!((10_000..MAX_CHARACTERS / 50).contains(&game.world.colony().characters().len()));
}

#[test]
fn a_crowd_whose_members_each_count_the_crowd_cannot_hang_a_command() {
    let mut game = Game::new(
        r#"stats.character.neighbours = { start = "count(self.room.characters)" }
        commands.flood = { arguments.at = "cell", effects = ["spawn('visitor', args.at, 10000)"] }"#,
    );
    game.zone("lawn", [0, 0, 0], [3, 0, 3]);
    game.apply(table! { "type": "flood", "at": [1, 0, 1] });
    assert_eq!(game.character(2000).int("stats.neighbours"), 2000);
    // With no limit there would be 100,000,000.
    assert!(game.world.colony().effort().candidates < 17_000_000);
    assert_eq!(game.eval("count(pick(rooms.lawn).characters)"), 10_000);
}

#[test]
fn a_formula_that_runs_out_of_work_gives_the_same_after_a_load() {
    let mut game = Game::new(
        r#"commands.flood = { arguments.at = "cell", effects = ["spawn('visitor', args.at, 10000)"] }"#,
    );
    for index in (0..40).rev() {
        let place = [index % 8 * 2, 0, index / 8 * 2];
        game.zone("lawn", place, place);
    }
    game.apply(table! { "type": "flood", "at": [14, 0, 8] });
    let costly = format!(
        "sum(rooms.lawn, {})",
        ["count(it.characters)"; 50].join(" + ")
    );
    assert_eq!(game.eval(&costly), game.reloaded().eval(&costly));
}

#[test]
fn the_shortest_day_has_a_clock_for_any_tick() {
    let game = Game::new("world = { day_ticks = 24, start_hour = 23 }");
    assert!(game.world.colony().clock(u32::MAX).day > 1);
}
