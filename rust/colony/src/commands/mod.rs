//! The commands that every colony takes.

mod building;
mod characters;
mod rejection;

use serde::Serialize;
use simworld_core::{Arena, Id, Tick};

use crate::{Area, Catalog, Cell, Colony, EMPTY, Kind, Turn};
pub use building::{
    LockDoor, PlaceObject, RemoveObject, Rotation, SetTerrain, SetZone, UnlockDoor,
};
pub use characters::{MoveCharacter, RemoveCharacter, SpawnCharacter};
pub use rejection::Rejection;

/// What a command made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Outcome {
    /// The id of the character, object or room, if it made one.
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
pub struct Approval(Plan);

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

        enum Plan {
            $($kind(<$kind as Action>::Plan),)*
        }

        impl Approval {
            /// What the command will cost.
            pub fn cost(&self) -> i64 {
                match &self.0 {
                    $(Plan::$kind(plan) => $kind::cost(plan),)*
                }
            }
        }

        impl Colony {
            /// Decides whether a command can be carried out at `now`.
            pub fn validate(&self, command: &StockCommand, now: Tick) -> Result<Approval, Rejection> {
                match command {
                    $(StockCommand::$kind(command) => command.check(self, now).map(Plan::$kind),)*
                }
                .map(Approval)
            }

            pub(crate) fn carry_out(&mut self, approval: Approval, turn: &mut Turn<'_>) -> Outcome {
                match approval.0 {
                    $(Plan::$kind(plan) => $kind::carry_out(plan, self, turn),)*
                }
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
}

fn named<T>(sort: &str, catalog: &Catalog<T>, name: &str) -> Result<Kind<T>, Rejection> {
    catalog.find(name).ok_or_else(|| Rejection::UnknownName {
        sort: sort.into(),
        name: name.into(),
    })
}

fn named_or_empty<T>(
    sort: &str,
    catalog: &Catalog<T>,
    name: &str,
) -> Result<Option<Kind<T>>, Rejection> {
    (name != EMPTY)
        .then(|| named(sort, catalog, name))
        .transpose()
}

fn existing<T>(sort: &str, arena: &Arena<T>, id: i64) -> Result<Id<T>, Rejection> {
    let found = Id::from_bits(id as u64).filter(|&id| arena.get(id).is_some());
    found.ok_or_else(|| Rejection::UnknownId {
        sort: sort.into(),
        id,
    })
}

impl Colony {
    fn on_map(&self, cell: Cell) -> Result<Cell, Rejection> {
        if self.map.size().contains(cell) {
            Ok(cell)
        } else {
            Err(Rejection::OutsideMap { cell })
        }
    }

    fn box_on_map(&self, from: Cell, to: Cell) -> Result<Area, Rejection> {
        Ok(Area::between(self.on_map(from)?, self.on_map(to)?))
    }
}
