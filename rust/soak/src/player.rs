//! Makes up commands for any rules.

use simworld_host::colony::{Area, ArgumentType, Cell, Colony, Meaning, Rules, Sort, StockCommand};
use simworld_host::core::{Arena, Command};
use simworld_host::{Simulation, Value, table};
use simworld_random::{RandomExt, Xoshiro256StarStar};

/// An id that nothing has, in a small world.
const NOBODY: i64 = 77_777;
const EXTREMES: [i64; 7] = [
    0,
    -1,
    1000,
    i32::MAX as i64,
    i32::MIN as i64,
    i64::MAX,
    i64::MIN,
];

/// Does anything at all, at random.
pub struct Player {
    random: Xoshiro256StarStar,
    /// What it may put in place of the rules.
    rules: Vec<Rules>,
}

impl Player {
    /// `rules` must not be empty.
    pub fn new(seed: u64, rules: Vec<Rules>) -> Self {
        Self {
            random: Xoshiro256StarStar::new(seed),
            rules,
        }
    }

    /// A number from 0 to just under `limit`.
    pub fn below(&mut self, limit: i32) -> i32 {
        self.random.select(limit as u32) as i32
    }

    pub(crate) fn one_in(&mut self, count: i32) -> bool {
        self.below(count) == 0
    }

    pub(crate) fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as i32) as usize].clone()
    }

    fn name(&mut self, names: &[String]) -> String {
        if names.is_empty() || self.one_in(20) {
            return self.pick(&["empty", "unheard_of", ""]).into();
        }
        self.pick(names)
    }

    /// Mostly the id of something that is there.
    pub fn id<T>(&mut self, arena: &Arena<T>) -> i64 {
        let ids: Vec<_> = arena.ids().collect();
        if ids.is_empty() || self.one_in(10) {
            return self.pick(&[NOBODY, 0, -1, 1, i64::MAX]);
        }
        self.pick(&ids).to_bits() as i64
    }

    fn id_of(&mut self, sort: Sort, colony: &Colony) -> i64 {
        match sort {
            Sort::Character => self.id(colony.characters()),
            Sort::Object => self.id(colony.objects()),
            Sort::Room => self.id(colony.rooms()),
            Sort::Blueprint => self.id(colony.blueprints()),
        }
    }

    /// Mostly where someone is or is going, since that is where an edit can do harm.
    pub fn cell(&mut self, world: &dyn Simulation) -> Cell {
        let size = world.colony().map().size();
        let people: Vec<_> = world.colony().characters().iter().collect();
        match (self.random.choose(&people), self.below(4)) {
            (Some((_, one)), 0) => one.leg.cell_at(world.tick()),
            (Some((_, one)), 1) => one.task.goal(),
            (Some((_, one)), 2) => one.leg.to().offset(self.below(5) - 2, 0, self.below(5) - 2),
            _ => Cell::new(
                self.below(size.width() + 2) - 1,
                self.below(4) / 3,
                self.below(size.depth() + 2) - 1,
            ),
        }
    }

    fn area(&mut self, from: Cell) -> Value {
        let to = match self.below(200) {
            0 => Cell::new(i32::MAX, i32::MIN, 0),
            1..4 => from.offset(self.below(40) - 20, self.below(2), self.below(40) - 20),
            _ => from.offset(self.below(5) - 1, 0, self.below(3)),
        };
        table! { "from": from, "to": to }
    }

    fn number(&mut self) -> i64 {
        match self.below(8) {
            0 => self.pick(&EXTREMES),
            _ => self.below(1100).into(),
        }
    }

    fn stat(&mut self, colony: &Colony) -> Value {
        let Some(sort) = self.pick(&[
            None,
            Some(Sort::Character),
            Some(Sort::Character),
            Some(Sort::Object),
            Some(Sort::Room),
        ]) else {
            let names: Vec<_> = colony.world_stats().map(|(name, _)| name.clone()).collect();
            // An extreme would bring the most arrivals that the rules allow, every day.
            return table! { "stat": self.name(&names), "value": self.below(4) - 1 };
        };
        let columns = &colony.rules().layout(sort).columns;
        let (stat, value) = match self
            .random
            .choose(columns)
            .map(|column| (&column.name, column.meaning))
        {
            Some((name, Meaning::Link(_, to))) => (name.as_str(), self.id_of(to, colony)),
            Some((name, _)) => (name.as_str(), self.number()),
            None => ("unheard_of", 0),
        };
        let owner = Value::Table(vec![(
            sort.name().into(),
            Value::of(&self.id_of(sort, colony)),
        )]);
        owner.with(table! { "stat": stat, "value": value })
    }

    fn own_command(&mut self, world: &dyn Simulation) -> Value {
        let (colony, rules) = (world.colony(), world.colony().rules());
        let commands: Vec<_> = rules.commands.iter().collect();
        let Some(&(kind, rule)) = self.random.choose(&commands) else {
            return table! { "type": "run_command", "name": "unheard_of", "arguments": table! {} };
        };
        let argument = |(name, kind): (&String, &ArgumentType)| {
            let value = match kind {
                ArgumentType::Int if self.one_in(10) => {
                    Value::of(&self.pick(&[i64::MIN, i64::MAX]))
                }
                ArgumentType::Int => Value::of(&self.below(4)),
                ArgumentType::Bool => Value::of(&self.one_in(3)),
                ArgumentType::Cell => Value::of(&self.cell(world)),
                ArgumentType::Character => Value::of(&self.id(colony.characters())),
                ArgumentType::Object => Value::of(&self.id(colony.objects())),
                ArgumentType::Room => Value::of(&self.id(colony.rooms())),
                ArgumentType::Role => Value::of(&self.name(rules.roles.names())),
                ArgumentType::Activity => Value::of(&self.name(rules.activities.names())),
            };
            (name.clone().into(), value)
        };
        let arguments = Value::Table(rule.arguments.iter().map(argument).collect());
        table! { "type": rules.commands.name(kind) }.with(arguments)
    }

    /// A well-formed command of any kind, which may well be impossible.
    pub fn command(&mut self, world: &dyn Simulation) -> Value {
        let (colony, rules) = (world.colony(), world.colony().rules());
        let at = self.cell(world);
        let area = self.area(at);
        let (character, role) = (self.id(colony.characters()), self.name(rules.roles.names()));
        let kinds: Vec<_> = StockCommand::types().map(|kind| kind.name).collect();
        let mut kind = self.pick(&kinds);
        // Compiling rules takes as long as a thousand ticks.
        while kind == "replace_rules" && !self.one_in(5) {
            kind = self.pick(&kinds);
        }
        let fields = match kind {
            "set_terrain" => area.with(table! { "terrain": self.name(rules.terrain.names()) }),
            "plan_terrain" => area.with(
                table! { "terrain": self.name(rules.terrain.names()), "outline": self.one_in(3) },
            ),
            "set_zone" => area.with(table! { "room": self.name(rules.rooms.names()) }),
            "cancel_plans" if self.one_in(3) => {
                area.with(table! { "only": vec![self.id(colony.blueprints())] })
            }
            "cancel_plans" => {
                let planned = colony.blueprints().iter().next().filter(|_| self.one_in(2));
                planned.map_or(area, |(_, plan)| self.area(plan.cell()))
            }
            "plan_demolition" => area,
            "spawn_character" | "hire_character" => table! { "role": role, "at": at },
            "remove_character" => table! { "character": character },
            "move_character" => table! { "character": character, "to": at },
            "lock_door" | "unlock_door" => table! { "at": door_near(colony, at).unwrap_or(at) },
            "place_object" | "plan_object" => {
                table! { "object": self.name(rules.objects.names()), "at": at, "rotation": self.below(4) }
            }
            "remove_object" => {
                let here = colony.object_at(at).map(|id| id.to_bits() as i64);
                table! { "object": here.unwrap_or_else(|| self.id(colony.objects())) }
            }
            "set_schedule" => table! {
                "schedule": self.name(rules.schedules.names()),
                "hour": self.below(25),
                "block": self.name(rules.blocks.names()),
            },
            "set_stat" => self.stat(colony),
            "set_data" => table! { "key": role, "value": Some(area).filter(|_| !self.one_in(4)) },
            "run_command" => return self.own_command(world),
            "replace_rules" => {
                let index = self.below(self.rules.len() as i32) as usize;
                table! { "rules": self.rules[index].definition() }
            }
            _ => panic!("the player does not know {kind}"),
        };
        table! { "type": kind }.with(fields)
    }

    /// A command with a field misspelt, or of no use.
    pub(crate) fn malformed_command(&mut self, world: &dyn Simulation) -> Value {
        let mut fields = self.command(world).as_table().to_vec();
        let index = self.below(fields.len() as i32) as usize;
        match self.one_in(2) {
            true => fields[index].0.to_mut().push('_'),
            false => fields[index].1 = Value::Other("a Vector2".into()),
        }
        Value::Table(fields)
    }
}

fn door_near(colony: &Colony, at: Cell) -> Option<Cell> {
    let is_door = |&cell: &Cell| {
        let terrain = colony.site().terrain(cell);
        terrain.is_some_and(|terrain| terrain.encloses() && terrain.footing.roles != 0)
    };
    Area::from(at).widened(4).cells().find(is_door)
}
