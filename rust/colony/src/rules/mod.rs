//! A game's rules: checked, and with every name resolved.

mod building;
mod catalog;
mod color;
mod definition;
mod error;

use alloc::format;
use alloc::string::String;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub use building::{ObjectType, RoomType, Terrain};
pub use catalog::{Catalog, Kind};
pub use color::Color;
pub use definition::*;
pub use error::RulesError;
use error::{Under, require, resolve};

/// The name that stands for no terrain, and for no zone.
pub const EMPTY: &str = "empty";

const MAX_ROLES: usize = u64::BITS as usize;

/// What a character is.
#[derive(Clone, Debug)]
pub struct Role {
    /// Ticks to cross one cell of ordinary ground.
    pub step_ticks: u8,
    /// Its colour in the stock views.
    pub color: Color,
}

impl Role {
    fn compile(role: &RoleDefinition, _: &RulesDefinition) -> Result<Self, RulesError> {
        require(role.step_ticks > 0, "a step takes from 1 to 255 ticks").under("step_ticks")?;
        Ok(Self {
            step_ticks: role.step_ticks,
            color: role.color,
        })
    }
}

/// Rules that are ready to run. Only their definition is stored; loading compiles it again.
#[derive(Clone, Debug)]
pub struct Rules {
    definition: RulesDefinition,
    /// The terrain that floor 0 starts as.
    pub ground: Kind<Terrain>,
    /// What cells are made of.
    pub terrain: Catalog<Terrain>,
    /// What can be placed on cells.
    pub objects: Catalog<ObjectType>,
    /// What cells can be zoned as.
    pub rooms: Catalog<RoomType>,
    /// What characters can be.
    pub roles: Catalog<Role>,
}

impl Rules {
    /// Checks a definition and resolves its names.
    pub fn compile(definition: RulesDefinition) -> Result<Self, RulesError> {
        let rules = &definition;
        require(
            rules.roles.len() <= MAX_ROLES,
            format!("there can be at most {MAX_ROLES} roles"),
        )
        .under("roles")?;
        Ok(Self {
            roles: catalog(&rules.roles, rules, Role::compile).under("roles")?,
            terrain: catalog(&rules.terrain, rules, Terrain::compile).under("terrain")?,
            objects: catalog(&rules.objects, rules, ObjectType::compile).under("objects")?,
            rooms: catalog(&rules.rooms, rules, RoomType::compile).under("rooms")?,
            ground: resolve("terrain", &rules.terrain, &rules.world.ground)
                .under("ground")
                .under("world")?,
            definition,
        })
    }

    /// The names of one sort, as a rejection calls it: `terrain`, `role` and so on.
    pub fn names_of(&self, sort: &str) -> &[String] {
        match sort {
            "terrain" => self.terrain.names(),
            "object" => self.objects.names(),
            "room" => self.rooms.names(),
            "role" => self.roles.names(),
            _ => &[],
        }
    }

    /// The rules as they were written.
    pub fn definition(&self) -> &RulesDefinition {
        &self.definition
    }
}

fn catalog<D, T>(
    named: &Named<D>,
    rules: &RulesDefinition,
    compile: impl Fn(&D, &RulesDefinition) -> Result<T, RulesError>,
) -> Result<Catalog<T>, RulesError> {
    let limit = Kind::<T>::LIMIT;
    require(
        named.len() <= limit,
        format!("there can be at most {limit} of these"),
    )?;
    let entry = |(name, definition): (&String, &D)| {
        require(name != EMPTY, format!("the name `{EMPTY}` is reserved")).under(name)?;
        Ok((name.clone(), compile(definition, rules).under(name)?))
    };
    named.iter().map(entry).collect()
}

fn role_mask(names: &[String], rules: &RulesDefinition) -> Result<u64, RulesError> {
    names.iter().enumerate().try_fold(0, |mask, (index, name)| {
        let role: Kind<Role> = resolve("role", &rules.roles, name).under(index)?;
        Ok(mask | 1 << role.index())
    })
}

impl Kind<Role> {
    /// The role's bit in a [`Footing`](crate::Footing).
    #[inline]
    pub fn bit(self) -> u8 {
        self.index() as u8
    }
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
