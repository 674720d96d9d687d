//! The people of the colony, and how they move. What they choose to do is in `crate::mind`.

mod crowd;
mod leg;
mod refuge;
mod roster;
mod route;
mod walking;

use alloc::format;
use alloc::string::String;

use serde::{Deserialize, Serialize};
use simworld_core::{Id, Tick};

use crate::cause::Cause;

use crate::{Activity, Cell, Kind, Role, Rules, Task};
pub(crate) use crowd::Crowd;
pub use leg::Leg;
pub(crate) use refuge::Refuges;
use route::Route;

/// The most characters in a world.
pub const MAX_CHARACTERS: usize = 2_000_000;

/// Names a [`Character`].
pub type CharacterId = Id<Character>;

/// One person. Their needs, stats, items and links are read with [`Colony::stat`](crate::Colony::stat).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Character {
    /// What they are.
    pub role: Kind<Role>,
    /// Where they are, at any tick.
    pub leg: Leg,
    /// What they are doing.
    pub task: Task,
    /// The tick in which they last weighed their options, if they have.
    pub decided_at: Option<Tick>,
    /// Whose doors and pace they have: their own role's, or their leader's.
    pub(crate) walks_as: Kind<Role>,
    /// Picks a first and a last name from the rules.
    pub(crate) name: [u16; 2],
    /// When they will think again, unless something comes up sooner.
    pub(crate) check_at: Tick,
    pub(crate) is_in_backlog: bool,
    /// An activity that they gave up queueing for, and until when they will not choose it.
    pub(crate) shunned: Option<(Kind<Activity>, Tick)>,
    /// What gave them their task, if they did not choose it.
    pub(crate) imposed_by: Option<alloc::boxed::Box<Cause>>,
    pub(crate) route: Route,
}

impl Character {
    /// The turning cells still to come, in order.
    pub fn route(&self) -> impl Iterator<Item = Cell> {
        self.route.still_to_come()
    }

    /// Their name, from the lists in the rules; empty if there are none.
    pub fn name(&self, rules: &Rules) -> String {
        let world = &rules.definition().world;
        let [first, last] = [
            (&world.first_names, self.name[0]),
            (&world.last_names, self.name[1]),
        ]
        .map(|(names, pick)| {
            usize::from(pick)
                .checked_rem(names.len())
                .map_or("", |index| &names[index])
        });
        format!("{first} {last}").trim_ascii().into()
    }
}
