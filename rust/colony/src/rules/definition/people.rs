//! Roles, needs, schedules and activities, as they are written.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Formula, Named, Terms};
use crate::Color;

/// `[roles.NAME]`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RoleDefinition {
    /// Ticks to cross one cell of ordinary ground, from 1 to 255.
    pub step_ticks: Formula,
    /// The needs that it has.
    pub needs: Vec<String>,
    /// The schedule that it keeps.
    pub schedule: Option<String>,
    /// What hiring one costs. A role with no price cannot be hired.
    pub price: Option<Formula>,
    /// What must hold before one can be hired.
    pub requires: Terms,
    /// Starting values for its needs, stats and items, in place of the usual ones.
    pub stats: Named<Formula>,
    /// Effects for each one who comes into the world.
    pub on_spawn: Vec<Formula>,
    /// Its colour in the stock views.
    pub color: Color,
}

impl Default for RoleDefinition {
    fn default() -> Self {
        Self {
            step_ticks: 6.into(),
            needs: Vec::new(),
            schedule: None,
            price: None,
            requires: Terms::default(),
            stats: Named::new(),
            on_spawn: Vec::new(),
            color: Color::default(),
        }
    }
}

/// `[needs.NAME]`: a number from 0 (content) to 1000 (desperate).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NeedDefinition {
    /// How much it grows in an hour.
    pub per_hour: Formula,
    /// Its starting value.
    pub start: Formula,
    /// On reaching this, a character thinks again at once, whatever they are doing.
    pub urgent: Option<Formula>,
}

impl Default for NeedDefinition {
    fn default() -> Self {
        Self {
            per_hour: 0.into(),
            start: 0.into(),
            urgent: None,
        }
    }
}

/// `[schedules.NAME]`
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ScheduleDefinition {
    /// The hours, from 0 to 23, at which a block begins, each with the block's name.
    pub hours: Named<String>,
    /// More blocks that the player may put in.
    pub blocks: Vec<String>,
}

/// A place for an activity, other than an object, a room or a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    /// A few steps away.
    Nearby,
    /// The edge of the map.
    Edge,
    /// Beside something that is planned and not yet built.
    Blueprint,
}

/// `[activities.NAME]`. With no `object`, `room`, `character` or `place`, it is done on the spot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ActivityDefinition {
    /// Who may choose it; all, if left out.
    pub roles: Option<Vec<String>>,
    /// The schedule blocks in which it is done; any, if left out.
    pub during: Option<Vec<String>>,
    /// What must hold of the character and the world before it is chosen.
    pub requires: Terms,
    /// The object to use: a kind, or an expression such as `self.desk`.
    pub object: Option<String>,
    /// The room to go to, or that the object must be in: a kind, or an expression such as `self.home`.
    pub room: Option<String>,
    /// Whom to go to: a role, or an expression such as `self.friend`.
    pub character: Option<String>,
    /// The activity that that character must be busy with.
    pub doing: Option<String>,
    /// Somewhere else to go.
    pub place: Option<Place>,
    /// What must hold of the target, when it is chosen and on arrival.
    #[serde(rename = "where")]
    pub suits: Terms,
    /// How far from a room or a character it can be done, up to 16 cells. Walls do not matter.
    pub reach: u8,
    /// How many may do it at once for one room or character; no limit for a room and 1 for a
    /// character, if left out.
    pub capacity: Option<Formula>,
    /// How many possible targets to look at, nearest first, before giving up.
    pub considers: Formula,
    /// A higher priority wins over any score.
    pub priority: Formula,
    /// How attractive it is. The highest score wins, and one under 1 is never chosen.
    pub score: Terms,
    /// Added to the score while it is under way.
    pub commitment: Formula,
    /// How long it takes, once there.
    pub ticks: Formula,
    /// Ends it early. Looked at whenever the character thinks again.
    pub until: Option<Formula>,
    /// Ticks after which the character thinks again while it is under way.
    pub check_every: Option<Formula>,
    /// Ticks that they will queue for an object whose slots are all taken.
    pub patience: Formula,
    /// How needs change in an hour while it is being done, in place of their usual growth.
    pub per_hour: Named<Formula>,
    /// Effects when it is chosen.
    pub on_choose: Vec<Formula>,
    /// Effects on arrival.
    pub on_start: Vec<Formula>,
    /// Effects when it is finished.
    pub on_finish: Vec<Formula>,
    /// Effects when it ends without being finished.
    pub on_abort: Vec<Formula>,
    /// What views play while it is being done; its own name, if left out.
    pub animation: Option<String>,
}

impl Default for ActivityDefinition {
    fn default() -> Self {
        Self {
            roles: None,
            during: None,
            requires: Terms::default(),
            object: None,
            room: None,
            character: None,
            doing: None,
            place: None,
            suits: Terms::default(),
            reach: 0,
            capacity: None,
            considers: 256.into(),
            priority: 0.into(),
            score: Formula::from(1).into(),
            commitment: 100.into(),
            ticks: 100.into(),
            until: None,
            check_every: None,
            patience: 0.into(),
            per_hour: Named::new(),
            on_choose: Vec::new(),
            on_start: Vec::new(),
            on_finish: Vec::new(),
            on_abort: Vec::new(),
            animation: None,
        }
    }
}
