//! A player who does anything at all, at random.

use std::collections::BTreeSet;

use simworld_host::colony::{Area, Cell, Purpose, Rules, StockCommand};
use simworld_host::core::{Arena, Command};
use simworld_host::{Factory, FileKind, PRISON_RULES, Value, WorldFile, queries, table};
use simworld_random::{RandomExt, Xoshiro256StarStar};

use crate::extension::AUDITED;
use crate::support::*;

pub struct Player {
    random: Xoshiro256StarStar,
    /// What it may put in place of the rules.
    rules: Vec<Rules>,
}

impl Player {
    pub fn new(seed: u64, rules: Vec<Rules>) -> Self {
        Self {
            random: Xoshiro256StarStar::new(seed),
            rules,
        }
    }

    fn below(&mut self, limit: i32) -> i32 {
        self.random.select(limit as u32) as i32
    }

    fn name(&mut self, names: &[String]) -> String {
        let name = self.random.choose(names).filter(|_| self.below(20) > 0);
        name.map_or("empty".into(), Clone::clone)
    }

    fn id<T>(&mut self, arena: &Arena<T>) -> i64 {
        let ids: Vec<_> = arena.ids().collect();
        let id = self.random.choose(&ids).filter(|_| self.below(10) > 0);
        id.map_or(77, |id| id.to_bits() as i64)
    }

    /// Mostly where someone is or is going, since that is where an edit can do harm.
    fn cell(&mut self, game: &Game) -> Cell {
        let colony = game.world.colony();
        let size = colony.map().size();
        let people: Vec<_> = colony.characters().iter().map(|(_, one)| one).collect();
        match (self.random.choose(&people), self.below(4)) {
            (Some(one), 0) => one.leg.cell_at(game.tick()),
            (Some(one), 1) => one.task.goal(),
            (Some(one), 2) => one.leg.to().offset(self.below(5) - 2, 0, self.below(5) - 2),
            _ => Cell::new(
                self.below(size.width() + 2) - 1,
                self.below(4) / 3,
                self.below(size.depth() + 2) - 1,
            ),
        }
    }

    pub fn command(&mut self, game: &Game) -> Value {
        let (colony, rules) = (game.world.colony(), game.world.colony().rules());
        let at = self.cell(game);
        let area = table! { "from": at, "to": at.offset(self.below(5) - 1, 0, self.below(3)) };
        let (character, role) = (self.id(colony.characters()), self.name(rules.roles.names()));
        let is_door = |&cell: &Cell| {
            colony
                .site()
                .terrain(cell)
                .is_some_and(|terrain| terrain.encloses() && terrain.footing.roles != 0)
        };
        let door = Area::from(at)
            .widened(4)
            .cells()
            .find(is_door)
            .unwrap_or(at);
        let kinds: Vec<_> = StockCommand::types().collect();
        let kind = self.random.choose(&kinds).unwrap().name;
        let fields = match kind {
            "set_terrain" | "plan_terrain" => {
                area.with(table! { "terrain": self.name(rules.terrain.names()) })
            }
            "set_zone" => area.with(table! { "room": self.name(rules.rooms.names()) }),
            "plan_demolition" | "cancel_plans" => area,
            "spawn_character" | "hire_character" => table! { "role": role, "at": at },
            "remove_character" => table! { "character": character },
            "move_character" => table! { "character": character, "to": at },
            "lock_door" | "unlock_door" => table! { "at": door },
            "place_object" | "plan_object" => {
                table! { "object": self.name(rules.objects.names()), "at": at, "rotation": self.below(4) }
            }
            "remove_object" => {
                table! { "object": colony.object_at(at).map_or(self.id(colony.objects()), |id| id.to_bits() as i64) }
            }
            "set_schedule" => {
                table! { "schedule": self.name(rules.schedules.names()), "hour": self.below(25), "block": self.name(rules.blocks.names()) }
            }
            "set_stat" => {
                let stats = ["hunger", "anger", "toilet", "home", "charge"].map(String::from);
                let value = [1000, self.id(colony.rooms()), self.id(colony.characters())]
                    [self.below(3) as usize];
                table! { "character": character, "stat": self.name(&stats), "value": value }
            }
            "set_data" => table! { "key": role, "value": area },
            "run_command" => {
                return match self.below(4) {
                    0 => table! { "type": "lockdown", "on": self.below(3) == 0 },
                    1 => table! { "type": "dismiss", "character": character },
                    _ => table! { "type": "take_in", "count": self.below(3) },
                };
            }
            "replace_rules" => return replacement(self.random.choose(&self.rules).unwrap()),
            _ => panic!("the player does not know {kind}"),
        };
        table! { "type": kind }.with(fields)
    }
}

/// The prison rules, others with every catalog renumbered and quicker needs, and some that lack too much.
fn prison_player(seed: u64) -> Player {
    let mut other = PRISON_RULES
        .replace("per_hour = 70", "per_hour = 300")
        .replace("toilet = { price", "toilet = { solid = true, price");
    for section in [
        "terrain",
        "objects",
        "rooms",
        "roles",
        "needs",
        "items",
        "activities",
        "events",
    ] {
        other += &format!("\n[{section}.a_{section}]");
    }
    Player::new(
        seed,
        vec![
            whole_rules(PRISON_RULES).unwrap(),
            whole_rules(&other).unwrap(),
            rules(""),
        ],
    )
}

const SMALL_PRISON: &str = "
size = [30, 2, 16]
[legend]
c = { room = 'cell' }
b = { room = 'cell', object = 'bed' }
t = { room = 'cell', object = 'toilet' }
P = { room = 'cell', character = 'prisoner' }
e = { room = 'canteen' }
T = { room = 'canteen', object = 'table' }
k = { room = 'kitchen' }
K = { room = 'kitchen', object = 'cooker' }
s = { room = 'showers' }
S = { room = 'showers', object = 'shower' }
y = { room = 'yard' }
G = { character = 'guard' }
C = { character = 'cook' }
W = { character = 'worker' }
B = { object = 'bus_stop' }
[[floors]]
plan = '''
##########################
#bbbt#bbbt#bbbt#eeeee#Kkk#
#cccc#cccc#cccc#eTeee=kkk#
#PPPc#PPPc#PPcc#eeeee#kkk#
##+####+####+####+#####=##
%                        %
% ^  yyyyyyyy  G G C W W =  B
%    yyyyyyyy    ##+##   %
%    yyyyyyyy    #sss#   %
%    yyyyyyyy    #sSs#   %
%%%%%%%%%%%%%%%%%%%%%%%%%%
'''
[[floors]]
at = [1, 5]
plan = '''
______
______
'''";

pub fn small_prison(factory: Factory, seed: u64, checkpoint_ticks: u32) -> Game {
    try_scenario(
        factory,
        &format!("seed = {seed}\ncheckpoint_ticks = {checkpoint_ticks}{SMALL_PRISON}"),
        "",
    )
    .unwrap()
}

#[test]
fn the_seed_and_the_journal_reproduce_every_checkpoint() {
    let mut verdicts = BTreeSet::new();
    for seed in seeds(3) {
        let (mut game, mut player) = (
            small_prison(Factory::default(), seed, 20),
            prison_player(seed),
        );
        for _ in 0..200 {
            game.world.submit(&player.command(&game)).unwrap();
            game.run(player.below(12) as u32);
        }
        game.run(1);
        let mut again = Game::start(
            Factory::default(),
            whole_rules(PRISON_RULES).unwrap(),
            [30, 2, 16],
            seed,
        );
        for index in 0..game.world.journal_length() {
            let entry = game.world.journal_entry(index).unwrap();
            verdicts.insert((entry.text("command.type"), entry.flag("ok")));
            again
                .world
                .submit_at(entry.int("tick") as u32, entry.look("command"))
                .unwrap();
        }
        again.run(game.tick());
        assert_eq!(
            again.world.checkpoints(),
            game.world.checkpoints(),
            "seed {seed}"
        );
        assert_eq!(again.hash(), game.hash());
    }
    for kind in StockCommand::types().filter(|kind| kind.name != "run_command") {
        assert!(
            verdicts.contains(&(kind.name.into(), true)),
            "no {} was applied",
            kind.name
        );
    }
    assert!(
        verdicts
            .iter()
            .filter(|(_, is_applied)| !is_applied)
            .count()
            > 12
    );
}

#[test]
fn thousands_of_previews_and_queries_change_no_present_or_future_hash() {
    let [mut asked, mut left_alone] = [(); 2].map(|()| small_prison(Factory::default(), 1, 20));
    let (mut player, mut onlooker) = (prison_player(1), prison_player(2));
    for _ in 0..100 {
        let before = asked.hash();
        for _ in 0..20 {
            let (colony, [from, to]) = (
                asked.world.colony(),
                [(); 2].map(|()| onlooker.cell(&asked)),
            );
            let (guard, bed) = (
                colony.rules().roles.find("guard").unwrap(),
                colony.rules().objects.find("bed").unwrap(),
            );
            _ = asked.world.preview(&onlooker.command(&asked)).unwrap();
            assert_eq!(
                colony.find_path(from, to, guard, &mut Vec::new()),
                colony.can_reach(from, to, guard)
            );
            colony.find_nearest_object(from, bed, guard, &mut Vec::new());
            queries::character(&*asked.world, onlooker.id(colony.characters()));
            asked.eval("random(1, 6) + pick(characters).hunger");
        }
        assert_eq!(asked.hash(), before);
        let command = player.command(&asked);
        let preview = asked.world.preview(&command).unwrap();
        for game in [&mut asked, &mut left_alone] {
            assert_eq!(game.attempt(command.clone()).err(), preview.clone().err());
            game.run(20);
        }
    }
    assert_eq!(asked.world.checkpoints(), left_alone.world.checkpoints());
}

fn assert_the_idle_can_say_why(game: &Game) -> usize {
    let people = game.world.colony().characters().iter();
    let idle = people.filter(|(_, one)| {
        matches!(one.task.purpose, Purpose::Idle | Purpose::Wander) && one.decided_at.is_some()
    });
    let explain = |(id, _): (simworld_host::colony::CharacterId, _)| {
        let why = game.explain(id.to_bits() as i64);
        assert!(!why.list("options").is_empty(), "{why}");
        assert!(
            why.list("options")
                .iter()
                .all(|option| !option.text("message").is_empty())
        );
    };
    idle.map(explain).count()
}

#[test]
fn days_of_random_demolition_locking_and_dismissal_orphan_no_reservation() {
    // With nothing to fall back on, people who are kept from their work stand idle.
    let strict = PRISON_RULES.replace("place = \"nearby\"", "place = \"nearby\"\nrequires = false");
    let mut explained = 0;
    for seed in seeds(2) {
        let (mut game, mut player) = (small_prison(AUDITED, seed, 1200), prison_player(seed));
        player.rules.push(whole_rules(&strict).unwrap());
        game.apply(table! { "type": "audit", "every": 50 });
        for round in 1..=400 {
            _ = game.attempt(player.command(&game));
            game.check();
            game.run(player.below(300) as u32);
            game.check();
            if round % 40 == 0 {
                game.world.take_keyframe().unwrap();
                let bytes = game
                    .world
                    .capture(FileKind::Save)
                    .unwrap()
                    .into_bytes()
                    .unwrap();
                let mut loaded = Game::of(
                    AUDITED
                        .load(&WorldFile::parse("save", &bytes).unwrap())
                        .unwrap(),
                );
                loaded.run(300);
                game.run(300);
                assert_eq!(loaded.hash(), game.hash(), "seed {seed}");
                explained += assert_the_idle_can_say_why(&game);
            }
        }
        assert!(game.eval("world.day") >= 3);
    }
    assert!(explained > 0);
}
