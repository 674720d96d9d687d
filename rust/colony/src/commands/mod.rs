//! The commands that every colony takes.

mod building;
mod characters;
mod checks;
mod planning;
mod rejection;
mod scripting;

use serde::Serialize;
use simworld_core::{Id, Tick};

use crate::{Colony, Turn};
pub use building::{
    LockDoor, PlaceObject, RemoveObject, Rotation, SetTerrain, SetZone, UnlockDoor,
};
pub use characters::{HireCharacter, MoveCharacter, RemoveCharacter, SetSchedule, SpawnCharacter};
pub use planning::{CancelPlans, PlanDemolition, PlanObject, PlanTerrain};
pub use rejection::Rejection;
pub use scripting::{ReplaceRules, RunCommand, SetData, SetStat};

/// What a command made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Outcome {
    /// The id of the character, object, room or first blueprint that it made, if any.
    pub id: Option<u64>,
}

impl<T> From<Id<T>> for Outcome {
    fn from(id: Id<T>) -> Self {
        Self {
            id: Some(id.to_bits()),
        }
    }
}

/// One stock command: checked without changing anything, then carried out as planned.
trait Action {
    /// What checking found out, so that carrying out need not look it up again.
    type Plan;

    fn check(&self, colony: &Colony, now: Tick) -> Result<Self::Plan, Rejection>;

    fn carry_out(plan: Self::Plan, colony: &mut Colony, turn: &mut Turn<'_>) -> Outcome;

    fn cost(_plan: &Self::Plan) -> i64 {
        0
    }
}

/// A command that has passed validation. It holds only until the colony next changes.
pub struct Approval(Checked);

macro_rules! stock_commands {
    ($($id:literal, $name:literal => $kind:ident,)*) => {
        simworld_core::commands! {
            /// The commands that every colony takes.
            pub enum StockCommand { $($id, $name => $kind,)* }
        }

        $(impl<C> From<$kind> for crate::ColonyCommand<C> {
            fn from(command: $kind) -> Self {
                Self::Stock(command.into())
            }
        })*

        enum Checked {
            $($kind(<$kind as Action>::Plan),)*
        }

        impl Approval {
            /// What the command will cost.
            pub fn cost(&self) -> i64 {
                match &self.0 {
                    $(Checked::$kind(plan) => $kind::cost(plan),)*
                }
            }
        }

        impl Colony {
            /// Decides whether a command can be carried out at `now`.
            pub fn validate(&self, command: &StockCommand, now: Tick) -> Result<Approval, Rejection> {
                self.aside(|| match command {
                    $(StockCommand::$kind(command) => command.check(self, now).map(Checked::$kind),)*
                })
                .map(Approval)
            }

            pub(crate) fn carry_out(&mut self, approval: Approval, turn: &mut Turn<'_>) -> Outcome {
                self.in_full(turn, |colony, turn| match approval.0 {
                    $(Checked::$kind(plan) => $kind::carry_out(plan, colony, turn),)*
                })
            }
        }
    };
}

// An id is never changed or reused: journals store it.
stock_commands! {
    1, "set_terrain" => SetTerrain,
    2, "spawn_character" => SpawnCharacter,
    3, "remove_character" => RemoveCharacter,
    4, "move_character" => MoveCharacter,
    5, "set_zone" => SetZone,
    6, "lock_door" => LockDoor,
    7, "unlock_door" => UnlockDoor,
    8, "place_object" => PlaceObject,
    9, "remove_object" => RemoveObject,
    10, "plan_terrain" => PlanTerrain,
    11, "plan_object" => PlanObject,
    12, "plan_demolition" => PlanDemolition,
    13, "cancel_plans" => CancelPlans,
    14, "hire_character" => HireCharacter,
    15, "set_schedule" => SetSchedule,
    16, "set_stat" => SetStat,
    17, "set_data" => SetData,
    18, "run_command" => RunCommand,
    19, "replace_rules" => ReplaceRules,
}
