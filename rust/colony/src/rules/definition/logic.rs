//! Stats, items, links, events and commands, as they are written.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Formula, Named, Terms};
use crate::Color;

/// `[stats]`
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StatsDefinition {
    /// Those of the world, which hold 64 bits. The others hold 32.
    pub world: Named<StatDefinition>,
    /// Those of every character.
    pub character: Named<StatDefinition>,
    /// Those of every object.
    pub object: Named<StatDefinition>,
    /// Those of every room.
    pub room: Named<StatDefinition>,
}

/// One stat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StatDefinition {
    /// Its starting value.
    pub start: Formula,
    /// The least that it can be set to.
    pub min: Option<Formula>,
    /// The most that it can be set to.
    pub max: Option<Formula>,
}

impl Default for StatDefinition {
    fn default() -> Self {
        Self {
            start: 0.into(),
            min: None,
            max: None,
        }
    }
}

/// `[items.NAME]`: a count, never below 0, on every character, object and room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ItemDefinition {
    /// The most that a character can carry.
    pub carry: Option<Formula>,
    /// Its colour in the stock views.
    pub color: Color,
}

/// One of the sorts of thing that have ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    /// A person.
    Character,
    /// A placed object.
    Object,
    /// A room.
    Room,
    /// Something planned and not yet built.
    Blueprint,
}

impl Sort {
    /// Its name in rules and messages.
    pub fn name(self) -> &'static str {
        match self {
            Self::Character => "character",
            Self::Object => "object",
            Self::Room => "room",
            Self::Blueprint => "blueprint",
        }
    }
}

/// `[links.NAME]`: a field of every character that names something, or `none`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinkDefinition {
    /// What it leads to.
    pub to: Sort,
    /// A name under which the other end can read how many characters are linked to it.
    #[serde(default)]
    pub count: Option<String>,
}

/// How often an event fires while its conditions hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fires {
    /// Each time that it is checked.
    #[default]
    Always,
    /// Only if they did not hold at the last check.
    OnChange,
    /// Only the first time.
    Once,
}

/// `[events.NAME]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EventDefinition {
    /// Ticks between checks. The first comes after that many.
    pub every: Formula,
    /// Checks it for each member of a set, such as `roles.guard`, which is then `self`. The checks
    /// are spread over the period.
    #[serde(rename = "for")]
    pub members: Option<Formula>,
    /// What must hold of the world.
    pub requires: Terms,
    /// What must hold of the world and of `self`.
    pub when: Terms,
    /// Its chance at each check, in thousandths.
    pub chance: Formula,
    /// How often it fires while its conditions hold. With `for`, only `always`.
    pub fires: Fires,
    /// What it does.
    pub effects: Vec<Formula>,
    /// Whether to keep it from scripts.
    pub silent: bool,
}

impl Default for EventDefinition {
    fn default() -> Self {
        Self {
            every: 20.into(),
            members: None,
            requires: Terms::default(),
            when: Terms::default(),
            chance: 1000.into(),
            fires: Fires::Always,
            effects: Vec::new(),
            silent: false,
        }
    }
}

/// What an argument of a command must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ArgumentType {
    /// An integer.
    Int,
    /// True or false.
    Bool,
    /// A cell on the map.
    Cell,
    /// The id of a character.
    Character,
    /// The id of an object.
    Object,
    /// The id of a room.
    Room,
    /// The name of a role.
    Role,
    /// The name of an activity.
    Activity,
}

/// `[commands.NAME]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CommandDefinition {
    /// Its fields, which expressions read as `args.NAME`.
    pub arguments: Named<ArgumentType>,
    /// What must hold. The name of a term that does not is the code of the rejection.
    pub requires: Terms,
    /// What it costs, in the world's currency.
    pub price: Formula,
    /// What it does.
    pub effects: Vec<Formula>,
}

impl Default for CommandDefinition {
    fn default() -> Self {
        Self {
            arguments: Named::new(),
            requires: Terms::default(),
            price: 0.into(),
            effects: Vec::new(),
        }
    }
}
