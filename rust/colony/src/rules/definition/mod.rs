//! Rules as people write them. This is also the form that is stored and hashed.

mod building;
mod formula;
mod logic;
mod people;

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

pub use building::*;
pub use formula::{Formula, Terms};
pub use logic::*;
pub use people::*;

/// Definitions by name.
pub type Named<T> = BTreeMap<String, T>;

/// A whole rules file, parsed but not yet checked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RulesDefinition {
    /// What holds for the whole world.
    pub world: WorldDefinition,
    /// What cells are made of.
    pub terrain: Named<TerrainDefinition>,
    /// What can be placed on cells.
    pub objects: Named<ObjectDefinition>,
    /// What cells can be zoned as.
    pub rooms: Named<RoomDefinition>,
    /// What characters can be.
    pub roles: Named<RoleDefinition>,
    /// What characters come to want as time passes.
    pub needs: Named<NeedDefinition>,
    /// How the hours of the day are meant to be spent.
    pub schedules: Named<ScheduleDefinition>,
    /// What characters can choose to do.
    pub activities: Named<ActivityDefinition>,
    /// The numbers that the world and its parts keep.
    pub stats: StatsDefinition,
    /// What characters, objects and rooms can hold.
    pub items: Named<ItemDefinition>,
    /// What a character can be tied to.
    pub links: Named<LinkDefinition>,
    /// What happens by itself.
    pub events: Named<EventDefinition>,
    /// The game's own commands.
    pub commands: Named<CommandDefinition>,
}

/// `[world]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WorldDefinition {
    /// The terrain that floor 0 starts as.
    pub ground: String,
    /// The length of a day: a multiple of 24.
    pub day_ticks: u32,
    /// The hour at tick 0.
    pub start_hour: u8,
    /// The world stat from which prices are paid.
    pub currency: Option<String>,
    /// Each character is given one of these at random.
    pub first_names: Vec<String>,
    /// And one of these.
    pub last_names: Vec<String>,
}

impl Default for WorldDefinition {
    fn default() -> Self {
        Self {
            ground: "ground".into(),
            day_ticks: 28_800,
            start_hour: 0,
            currency: None,
            first_names: Vec::new(),
            last_names: Vec::new(),
        }
    }
}
