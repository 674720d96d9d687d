//! The map, paths, rooms and characters of a colony game. What the game is about comes from its
//! [`Rules`].

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod blueprints;
mod caches;
mod cause;
mod characters;
mod colony;
mod commands;
mod data;
mod editing;
mod event;
mod extension;
mod game;
mod grid;
mod invariants;
mod logic;
mod map;
mod migration;
mod mind;
mod nearby;
mod objects;
mod paths;
mod reasons;
mod rooms;
mod rules;

pub use blueprints::{Blueprint, BlueprintId, Design, MAX_BLUEPRINTS};
pub use caches::Effort;
pub use characters::{Character, CharacterId, Leg, MAX_CHARACTERS};
pub use colony::Colony;
use colony::Turn;
pub use commands::*;
pub use data::Data;
pub use event::{Event, Happening};
pub use extension::{ColonyCommand, Extension, FIRST_EXTENSION_ID};
pub use game::ColonyGame;
pub use grid::{Area, CHUNK_CELLS, CHUNK_SIDE, Cell, Chunk, Size, SizeError};
pub use logic::{Clock, MAX_NEED};
pub use map::{Cover, Map, Site, Tile};
pub use mind::{Phase, Purpose, Task};
pub use objects::{Object, ObjectId};
pub use paths::{BASE_COST, Footing, Ground, Navigator, can_step, step_cost};
pub use reasons::{Because, Change, Considered, Decision, Origin, Subject, Why, Working};
pub use rooms::{Lack, Room, RoomId, Rooms};
pub use rules::*;
