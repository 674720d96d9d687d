//! A game's rules: checked, and with every name resolved.

mod activity;
mod building;
mod catalog;
mod color;
mod definition;
mod error;
pub(crate) mod language;
mod layout;
mod people;
mod triggers;

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use simworld_core::Tick;

pub use activity::Activity;
pub(crate) use activity::{Aim, Which};
pub(crate) use building::Offer;
pub use building::{ObjectType, RoomType, Terrain};
pub use catalog::{Catalog, Kind};
pub use color::Color;
pub use definition::*;
pub use error::RulesError;
use error::{Under, require, resolve};
use language::{Compiler, Expression, Node, Scope};
use layout::Layouts;
pub use layout::{Column, Layout, Meaning};
pub(crate) use layout::{Limits, NEEDS_TICK};
pub use people::{Block, HOURS, Need, Role, Schedule};
pub use triggers::{CommandRule, EventRule};

/// The name that stands for no terrain, and for no zone.
pub const EMPTY: &str = "empty";

const MAX_ROLES: usize = u64::BITS as usize;
const MAX_DAY_TICKS: Tick = 24_000_000;

/// Rules that are ready to run. Only their definition is stored; loading compiles it again.
#[derive(Clone, Debug)]
pub struct Rules {
    definition: RulesDefinition,
    /// The terrain that floor 0 starts as.
    pub ground: Kind<Terrain>,
    /// The length of an hour.
    pub hour_ticks: Tick,
    /// What cells are made of.
    pub terrain: Catalog<Terrain>,
    /// What can be placed on cells.
    pub objects: Catalog<ObjectType>,
    /// What cells can be zoned as.
    pub rooms: Catalog<RoomType>,
    /// What characters can be.
    pub roles: Catalog<Role>,
    /// What characters come to want.
    pub needs: Catalog<Need>,
    /// The parts of all schedules.
    pub blocks: Catalog<Block>,
    /// The schedules, as they start.
    pub schedules: Catalog<Schedule>,
    /// What characters can choose to do.
    pub activities: Catalog<Activity>,
    /// What happens by itself.
    pub events: Catalog<EventRule>,
    /// The game's own commands.
    pub commands: Catalog<CommandRule>,
    pub(crate) layouts: Layouts,
    pub(crate) world_limits: Vec<Limits>,
    /// For characters, objects and rooms.
    pub(crate) limits: [Vec<Limits>; 3],
    pub(crate) currency: Option<u16>,
    pub(crate) census: Vec<Node>,
}

impl Rules {
    /// Checks a definition and resolves its names.
    pub fn compile(definition: RulesDefinition) -> Result<Self, RulesError> {
        let (rules, world) = (&definition, &definition.world);
        let blocks: BTreeSet<_> = rules
            .schedules
            .values()
            .flat_map(|schedule| schedule.hours.values().chain(&schedule.blocks))
            .collect();
        check_counts(rules, blocks.len())?;
        let is_whole = world.day_ticks.is_multiple_of(HOURS as Tick)
            && (1..=MAX_DAY_TICKS).contains(&world.day_ticks);
        require(
            is_whole,
            format!("a day is a multiple of 24 ticks, up to {MAX_DAY_TICKS}"),
        )
        .under("day_ticks")
        .under("world")?;
        require(
            usize::from(world.start_hour) < HOURS,
            "an hour is from 0 to 23",
        )
        .under("start_hour")
        .under("world")?;

        let blocks: Catalog<Block> = blocks
            .into_iter()
            .map(|name| (name.clone(), Block))
            .collect();
        let layouts = Layouts::new(rules)?;
        let compiler = &Compiler {
            rules,
            layouts: &layouts,
            blocks: blocks.names(),
            census: Vec::new().into(),
            random_uses: 0.into(),
        };
        let currency = world.currency.as_ref().map(|name| layouts.world_stat(name));
        Ok(Self {
            hour_ticks: world.day_ticks / HOURS as Tick,
            currency: currency.transpose().under("currency").under("world")?,
            terrain: catalog(&rules.terrain, compiler, Terrain::compile).under("terrain")?,
            ground: resolve("terrain", &rules.terrain, &world.ground)
                .under("ground")
                .under("world")?,
            objects: catalog(&rules.objects, compiler, ObjectType::compile).under("objects")?,
            rooms: catalog(&rules.rooms, compiler, RoomType::compile).under("rooms")?,
            roles: catalog(&rules.roles, compiler, Role::compile).under("roles")?,
            needs: catalog(&rules.needs, compiler, Need::compile).under("needs")?,
            schedules: catalog(&rules.schedules, compiler, Schedule::compile).under("schedules")?,
            activities: catalog(&rules.activities, compiler, Activity::compile)
                .under("activities")?,
            events: catalog(&rules.events, compiler, EventRule::compile).under("events")?,
            commands: catalog(&rules.commands, compiler, CommandRule::compile).under("commands")?,
            world_limits: Limits::of_world(compiler)?,
            limits: [
                Limits::of_sort(Sort::Character, compiler)?,
                Limits::of_sort(Sort::Object, compiler)?,
                Limits::of_sort(Sort::Room, compiler)?,
            ],
            census: compiler.census.take(),
            blocks,
            layouts,
            definition,
        })
    }

    /// Checks an expression over the world that is not part of the rules.
    pub(crate) fn world_expression(&self, text: &str) -> Result<Expression, RulesError> {
        let compiler = Compiler {
            rules: &self.definition,
            layouts: &self.layouts,
            blocks: self.blocks.names(),
            census: Vec::new().into(),
            random_uses: 0.into(),
        };
        compiler.typed(&text.into(), Scope::default(), None)
    }

    /// The needs, stats, items and links of a sort of entity.
    #[inline]
    pub fn layout(&self, sort: Sort) -> &Layout {
        self.layouts.of(sort)
    }

    /// The names of one sort, as a rejection calls it: `terrain`, `role` and so on.
    pub fn names_of(&self, sort: &str) -> &[String] {
        match sort {
            "terrain" => self.terrain.names(),
            "object" => self.objects.names(),
            "room" => self.rooms.names(),
            "role" => self.roles.names(),
            "activity" => self.activities.names(),
            "schedule" => self.schedules.names(),
            "block" => self.blocks.names(),
            "command" => self.commands.names(),
            "stat" => &self.layouts.world,
            _ => &[],
        }
    }

    /// The rules as they were written.
    pub fn definition(&self) -> &RulesDefinition {
        &self.definition
    }
}

fn check_counts(rules: &RulesDefinition, blocks: usize) -> Result<(), RulesError> {
    let most = Kind::<()>::LIMIT;
    let counts = [
        ("roles", rules.roles.len(), MAX_ROLES),
        ("terrain", rules.terrain.len(), most),
        ("objects", rules.objects.len(), most),
        ("rooms", rules.rooms.len(), most),
        ("schedules", rules.schedules.len().max(blocks), most),
        ("activities", rules.activities.len(), most),
        ("events", rules.events.len(), most),
        ("commands", rules.commands.len(), most),
    ];
    counts.into_iter().try_for_each(|(key, count, most)| {
        require(
            count <= most,
            format!("there can be at most {most} of these"),
        )
        .under(key)
    })
}

fn catalog<D, T>(
    named: &Named<D>,
    compiler: &Compiler<'_>,
    compile: impl Fn(&str, &D, &Compiler<'_>) -> Result<T, RulesError>,
) -> Result<Catalog<T>, RulesError> {
    let entry = |(name, definition): (&String, &D)| {
        require(name != EMPTY, format!("the name `{EMPTY}` is reserved")).under(name)?;
        Ok((
            name.clone(),
            compile(name, definition, compiler).under(name)?,
        ))
    };
    named.iter().map(entry).collect()
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.definition.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::compile(RulesDefinition::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
