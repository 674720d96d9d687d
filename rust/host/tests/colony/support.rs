//! A world with short ways to command it and read it.

use std::ops::Range;

use simworld_host::colony::{Area, Cell, Event, Happening, Rules};
use simworld_host::{
    Error, Factory, FileKind, Notice, Reason, ScenarioOptions, Setup, Simulation, Value, WorldFile,
    load_rules, queries, table,
};

/// What every test's rules end with, so that its own line numbers start at 1.
const BASE: &str = r##"
[terrain]
ground = { symbol = "." }
mud = { symbol = "~", walk_cost = 50 }
water = { kind = "obstacle" }
wall = { kind = "wall", symbol = "#" }
door = { kind = "door", symbol = "+" }
keepers_door = { kind = "door", symbol = "=", admits = ["keeper"] }
stairs = { kind = "stairs", symbol = "^" }
[objects.bed]
size = [1, 2]
[objects.desk]
size = [3, 1]
solid = true
slots = [[0, 1], [2, -1]]
[objects.tap]
[rooms.bedroom]
enclosed = true
min_cells = 4
objects = { bed = 1 }
[rooms.lawn]
[roles.visitor]
step_ticks = 4
[roles.keeper]
step_ticks = 4
"##;

pub type At = [i32; 3];

pub fn cell([x, floor, z]: At) -> Cell {
    Cell::new(x, floor, z)
}

pub fn at(cell: Cell) -> At {
    [cell.x, cell.floor, cell.z]
}

/// The seeds of a property test. `SEEDS=50` runs fifty times as many.
pub fn seeds(count: u64) -> Range<u64> {
    0..count * std::env::var("SEEDS").map_or(1, |times| times.parse().unwrap())
}

pub fn whole_rules(text: &str) -> Result<Rules, Error> {
    load_rules("rules.toml", &|_| Ok(text.into()))
}

pub fn try_rules(more: &str) -> Result<Rules, Error> {
    whole_rules(&format!("{more}\n{BASE}"))
}

pub fn rules(more: &str) -> Rules {
    try_rules(more).unwrap_or_else(|error| panic!("{error}"))
}

/// Starts `maps/test.toml`, beside which lies `rules.toml`.
pub fn try_scenario(factory: Factory, text: &str, more_rules: &str) -> Result<Game, Error> {
    let read = |path: &str| match path {
        "maps/test.toml" => Ok(text.into()),
        "maps/rules.toml" => Ok(format!("{more_rules}\n{BASE}").into()),
        _ => Err("no such file".into()),
    };
    let world = factory.start_scenario("maps/test.toml", &ScenarioOptions::default(), &read)?;
    Ok(Game::of(world))
}

#[track_caller]
pub fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

/// Reads inside a value by a path such as `lacks.0.code`.
pub trait Look {
    fn look(&self, path: &str) -> &Value;

    fn int(&self, path: &str) -> i64 {
        self.look(path).clone().read().unwrap()
    }

    fn text(&self, path: &str) -> String {
        self.look(path).clone().read().unwrap()
    }

    fn flag(&self, path: &str) -> bool {
        self.look(path).clone().read().unwrap()
    }

    fn at(&self, path: &str) -> At {
        at(self.look(path).clone().read().unwrap())
    }

    fn list(&self, path: &str) -> &[Value] {
        match self.look(path) {
            Value::List(items) => items,
            other => panic!("`{path}` is {other}"),
        }
    }
}

impl Look for Value {
    fn look(&self, path: &str) -> &Value {
        path.split('.').fold(self, |value, key| {
            let inner = match value {
                Value::List(items) => items.get(key.parse::<usize>().unwrap()),
                table => table.field(key),
            };
            inner.unwrap_or_else(|| panic!("no `{path}` in {self}"))
        })
    }
}

pub struct Game {
    pub world: Box<dyn Simulation>,
    pub events: Vec<Happening>,
}

impl Game {
    pub fn of(world: Box<dyn Simulation>) -> Self {
        Self {
            world,
            events: Vec::new(),
        }
    }

    pub fn start(factory: Factory, rules: Rules, size: At, seed: u64) -> Self {
        Self::of(
            factory
                .start(Setup::new(seed, cell(size), rules).unwrap())
                .unwrap(),
        )
    }

    /// An empty map of 40 x 2 x 40.
    pub fn new(more_rules: &str) -> Self {
        Self::start(Factory::default(), rules(more_rules), [40, 2, 40], 1)
    }

    /// A generated prison, with few checkpoints, which are slow in a debug build.
    pub fn prison_of(factory: Factory, characters: usize, seed: u64) -> Self {
        let text = simworld_generator::prison(characters, seed).unwrap();
        try_scenario(factory, &format!("checkpoint_ticks = 1200\n{text}"), "").unwrap()
    }

    pub fn prison(characters: usize) -> Self {
        Self::prison_of(Factory::default(), characters, 1)
    }

    pub fn file(&self, kind: FileKind) -> WorldFile {
        let bytes = self.world.capture(kind).unwrap().into_bytes().unwrap();
        WorldFile::parse("file", &bytes).unwrap()
    }

    /// The same game, saved and loaded.
    pub fn reloaded(&self) -> Self {
        Self::of(Factory::default().load(&self.file(FileKind::Save)).unwrap())
    }

    pub fn tick(&self) -> u32 {
        self.world.tick()
    }

    pub fn hash(&self) -> String {
        self.world.hash().unwrap().to_string()
    }

    fn note_events(&mut self) {
        for notice in self.world.notices() {
            if let Notice::Event(Event::Happened(happening)) = notice {
                self.events.push(happening.clone());
            }
        }
    }

    pub fn heard(&self, name: &str) -> Vec<&Happening> {
        self.events
            .iter()
            .filter(|event| event.name == name)
            .collect()
    }

    #[track_caller]
    pub fn check(&self) {
        self.world.colony().check_invariants(self.tick()).unwrap();
    }

    /// Runs a well-formed command at once, and gives the id of what it made, or 0.
    #[track_caller]
    pub fn attempt(&mut self, command: Value) -> Result<i64, Reason> {
        self.world.submit(&command).unwrap();
        self.world.apply_commands().unwrap();
        self.note_events();
        match self.world.notices().pop() {
            Some(Notice::Applied(_, outcome)) => Ok(outcome.id.unwrap_or(0) as i64),
            Some(Notice::Rejected(_, why)) => Err(why),
            other => panic!("a command ended with {other:?}"),
        }
    }

    #[track_caller]
    pub fn apply(&mut self, command: Value) -> i64 {
        self.attempt(command).unwrap()
    }

    /// The code that a command is rejected with.
    #[track_caller]
    pub fn refusal(&mut self, command: Value) -> String {
        self.attempt(command).unwrap_err().code
    }

    #[track_caller]
    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.world.step().unwrap();
            self.note_events();
        }
    }

    /// Runs until something holds, which it must within `limit` ticks. Returns how many it took.
    #[track_caller]
    pub fn until(&mut self, limit: u32, mut holds: impl FnMut(&Self) -> bool) -> u32 {
        let start = self.tick();
        while !holds(self) {
            assert!(self.tick() - start < limit, "not within {limit} ticks");
            self.run(1);
        }
        self.check();
        self.tick() - start
    }

    #[track_caller]
    pub fn until_heard(&mut self, limit: u32, name: &str) -> Happening {
        let before = self.heard(name).len();
        self.until(limit, |game| game.heard(name).len() > before);
        self.heard(name)[before].clone()
    }

    #[track_caller]
    pub fn until_doing(&mut self, limit: u32, id: i64, activity: &str) -> u32 {
        self.until(limit, |game| {
            game.activity(id) == activity && game.character(id).text("phase") == "doing"
        })
    }

    #[track_caller]
    pub fn eval(&self, expression: &str) -> i64 {
        self.world
            .colony()
            .evaluate(expression, self.tick())
            .unwrap()
    }

    #[track_caller]
    pub fn character(&self, id: i64) -> Value {
        queries::character(&*self.world, id).unwrap()
    }

    #[track_caller]
    pub fn object(&self, id: i64) -> Value {
        queries::object(&*self.world, id).unwrap()
    }

    #[track_caller]
    pub fn room(&self, id: i64) -> Value {
        queries::room(&*self.world, id).unwrap()
    }

    #[track_caller]
    pub fn cell(&self, place: At) -> Value {
        queries::cell(&*self.world, cell(place)).unwrap()
    }

    pub fn place_of(&self, id: i64) -> At {
        self.character(id).at("cell")
    }

    pub fn activity(&self, id: i64) -> String {
        self.character(id).text("activity")
    }

    pub fn with_role(&self, role: &str) -> Vec<i64> {
        let colony = self.world.colony();
        let all = colony.characters().iter();
        all.filter(|(_, one)| colony.rules().roles.name(one.role) == role)
            .map(|(id, _)| id.to_bits() as i64)
            .collect()
    }

    /// The id and the box of each room of a kind.
    pub fn rooms_of(&self, kind: &str) -> Vec<(i64, Area)> {
        let colony = self.world.colony();
        let all = colony.rooms().iter();
        all.filter(|(_, room)| colony.rules().rooms.name(room.kind) == kind)
            .map(|(id, room)| (id.to_bits() as i64, room.bounds()))
            .collect()
    }

    /// The doors that everyone may use, round every room of a kind.
    pub fn doors_of(&self, kind: &str) -> Vec<At> {
        let walls = self
            .rooms_of(kind)
            .into_iter()
            .flat_map(|(_, area)| area.widened(1).outline());
        walls
            .map(at)
            .filter(|&place| self.cell(place).text("terrain") == "door")
            .collect()
    }

    pub fn can_reach(&self, from: At, to: At, role: &str) -> bool {
        let colony = self.world.colony();
        colony.can_reach(
            cell(from),
            cell(to),
            colony.rules().roles.find(role).unwrap(),
        )
    }

    #[track_caller]
    pub fn explain(&self, id: i64) -> Value {
        self.world.explain(id, None).unwrap()
    }

    #[track_caller]
    pub fn fill(&mut self, terrain: &str, from: At, to: At) {
        self.apply(table! { "type": "set_terrain", "from": from, "to": to, "terrain": terrain });
    }

    #[track_caller]
    pub fn put(&mut self, terrain: &str, place: At) {
        self.fill(terrain, place, place);
    }

    /// Walls along the outline of a box.
    pub fn hut(&mut self, from: At, to: At) {
        let (east, south) = ([to[0], from[1], from[2]], [from[0], from[1], to[2]]);
        for (start, end) in [(from, east), (from, south), (east, to), (south, to)] {
            self.fill("wall", start, end);
        }
    }

    #[track_caller]
    pub fn zone(&mut self, room: &str, from: At, to: At) -> i64 {
        self.apply(table! { "type": "set_zone", "from": from, "to": to, "room": room })
    }

    #[track_caller]
    pub fn place(&mut self, object: &str, place: At) -> i64 {
        self.apply(table! { "type": "place_object", "object": object, "at": place })
    }

    #[track_caller]
    pub fn spawn(&mut self, role: &str, place: At) -> i64 {
        self.apply(table! { "type": "spawn_character", "role": role, "at": place })
    }

    #[track_caller]
    pub fn remove(&mut self, id: i64) {
        self.apply(table! { "type": "remove_character", "character": id });
    }

    #[track_caller]
    pub fn send(&mut self, id: i64, to: At) {
        self.apply(table! { "type": "move_character", "character": id, "to": to });
    }

    #[track_caller]
    pub fn set_lock(&mut self, door: At, is_locked: bool) {
        self.apply(
            table! { "type": if is_locked { "lock_door" } else { "unlock_door" }, "at": door },
        );
    }

    #[track_caller]
    pub fn set(&mut self, id: i64, stat: &str, value: i64) {
        self.apply(table! { "type": "set_stat", "character": id, "stat": stat, "value": value });
    }

    #[track_caller]
    pub fn set_world(&mut self, stat: &str, value: i64) {
        self.apply(table! { "type": "set_stat", "stat": stat, "value": value });
    }
}

pub fn replacement(rules: &Rules) -> Value {
    table! { "type": "replace_rules", "rules": rules.definition() }
}

/// What an explanation says of one activity.
pub fn option<'a>(explanation: &'a Value, activity: &str) -> &'a Value {
    let mut options = explanation.list("options").iter();
    options
        .find(|option| option.text("activity") == activity)
        .unwrap_or_else(|| panic!("no {activity} in {explanation}"))
}
