//! The rules for terrain, objects and rooms.

use alloc::format;
use alloc::vec::Vec;

use super::error::{Under, require, resolve};
use super::language::{Compiler, Expression, Node, Scope, Term};
use super::layout::own_starts;
use super::people::role_mask;
use super::{
    Color, Formula, Kind, ObjectDefinition, RoomDefinition, RulesError, Sort, Terms,
    TerrainDefinition, TerrainKind,
};
use crate::Footing;

/// The most cells along a side of an object, and the farthest that a slot may be from it.
const MAX_OBJECT_SIDE: u8 = 16;
const MAX_SLOTS: usize = 32;

/// What the player must have to get something.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub price: Expression,
    pub requires: Vec<Term>,
}

impl Offer {
    /// For what is put on one cell, which its formulas read as `args.at`.
    pub(super) fn at_a_cell(
        price: &Formula,
        requires: &Terms,
        compiler: &Compiler<'_>,
    ) -> Result<Self, RulesError> {
        let scope = Scope {
            arguments: Some(&[("at".into(), crate::ArgumentType::Cell)].into()),
            ..Scope::default()
        };
        Self::compile(price, requires, scope, compiler)
    }

    pub(super) fn compile(
        price: &Formula,
        requires: &Terms,
        scope: Scope<'_>,
        compiler: &Compiler<'_>,
    ) -> Result<Self, RulesError> {
        let price = compiler.number(price, scope).under("price")?;
        let is_payable =
            compiler.rules.world.currency.is_some() || matches!(price.node, Node::Constant(0));
        require(
            is_payable,
            "a price needs `currency` under `[world]`, naming the stat that pays it",
        )
        .under("price")?;
        Ok(Self {
            price,
            requires: compiler.conditions(requires, scope).under("requires")?,
        })
    }
}

/// What a cell is made of.
#[derive(Clone, Debug)]
pub struct Terrain {
    /// What it does to walkers and rooms.
    pub kind: TerrainKind,
    /// What it offers to walkers, if it is not locked or covered.
    pub footing: Footing,
    /// The character that draws it in a scenario's floors.
    pub symbol: Option<char>,
    /// Its colour in the stock views.
    pub color: Color,
    /// Its height in the stock views, in percent of a cell.
    pub height: u16,
    pub(crate) offer: Offer,
    pub(crate) build_ticks: Expression,
}

impl Terrain {
    pub(super) fn compile(
        _: &str,
        terrain: &TerrainDefinition,
        compiler: &Compiler<'_>,
    ) -> Result<Self, RulesError> {
        require(terrain.walk_cost > 0, "a walking cost is from 1 to 255").under("walk_cost")?;
        let sharing = compiler
            .rules
            .terrain
            .values()
            .filter(|other| other.symbol == terrain.symbol);
        let is_distinct = terrain.symbol.is_none() || sharing.count() == 1;
        require(is_distinct, "another terrain has the same symbol").under("symbol")?;
        let is_walkable = !matches!(terrain.kind, TerrainKind::Wall | TerrainKind::Obstacle);
        let roles = match &terrain.admits {
            Some(names) => {
                require(is_walkable, "a wall or an obstacle admits nobody").under("admits")?;
                role_mask(names, compiler).under("admits")?
            }
            None if is_walkable => u64::MAX,
            None => 0,
        };
        let footing = Footing {
            cost: terrain.walk_cost,
            roles,
            stairs: terrain.kind == TerrainKind::Stairs,
        };
        Ok(Self {
            kind: terrain.kind,
            footing: if roles == 0 {
                Footing::default()
            } else {
                footing
            },
            symbol: terrain.symbol,
            color: terrain.color,
            height: terrain.height,
            offer: Offer::compile(
                &terrain.price,
                &terrain.requires,
                Scope::default(),
                compiler,
            )?,
            build_ticks: compiler
                .number(&terrain.build_ticks, Scope::of_work())
                .under("build_ticks")?,
        })
    }

    /// Whether it can be a room's boundary.
    pub fn encloses(&self) -> bool {
        matches!(self.kind, TerrainKind::Wall | TerrainKind::Door)
    }
}

/// A kind of object.
#[derive(Clone, Debug)]
pub struct ObjectType {
    /// Its footprint along x and z, before it is rotated.
    pub size: [u8; 2],
    /// Whether it blocks walkers.
    pub solid: bool,
    /// Where its users stand, as `[x, z]` from its first cell, before it is rotated.
    pub slots: Vec<[i8; 2]>,
    /// Its colour in the stock views.
    pub color: Color,
    /// Its height in the stock views, in percent of a cell.
    pub height: u16,
    pub(crate) offer: Offer,
    pub(crate) build_ticks: Expression,
    pub(crate) starts: Vec<Option<Expression>>,
}

impl ObjectType {
    pub(super) fn compile(
        _: &str,
        object: &ObjectDefinition,
        compiler: &Compiler<'_>,
    ) -> Result<Self, RulesError> {
        let fits = object
            .size
            .iter()
            .all(|side| (1..=MAX_OBJECT_SIDE).contains(side));
        require(
            fits,
            format!("each side is from 1 to {MAX_OBJECT_SIDE} cells"),
        )
        .under("size")?;
        let [width, depth] = object.size.map(|side| side as i8);
        let usual = [0, if object.solid { depth } else { 0 }];
        let slots = object.slots.clone().unwrap_or_else(|| [usual].into());
        require(
            slots.len() <= MAX_SLOTS,
            format!("an object has at most {MAX_SLOTS} slots"),
        )
        .under("slots")?;
        for (index, &[x, z]) in slots.iter().enumerate() {
            let is_near = x.unsigned_abs().max(z.unsigned_abs()) <= MAX_OBJECT_SIDE;
            let is_inside = (0..width).contains(&x) && (0..depth).contains(&z);
            require(
                is_near,
                format!("a slot is at most {MAX_OBJECT_SIDE} cells from the object's first cell"),
            )
            .and(require(
                !(object.solid && is_inside),
                "nobody can stand inside a solid object",
            ))
            .under(index)
            .under("slots")?;
        }
        Ok(Self {
            size: object.size,
            solid: object.solid,
            slots,
            color: object.color,
            height: object.height,
            offer: Offer::at_a_cell(&object.price, &object.requires, compiler)?,
            build_ticks: compiler
                .number(&object.build_ticks, Scope::of_work())
                .under("build_ticks")?,
            starts: own_starts(&object.stats, Sort::Object, compiler).under("stats")?,
        })
    }
}

/// A kind of room.
#[derive(Clone, Debug)]
pub struct RoomType {
    /// Whether it must have walls and doors all round.
    pub enclosed: bool,
    /// The fewest cells that it may have.
    pub min_cells: u32,
    /// How many of each object it must hold.
    pub objects: Vec<(Kind<ObjectType>, u16)>,
    /// Its colour in the stock views.
    pub color: Color,
    pub(crate) starts: Vec<Option<Expression>>,
}

impl RoomType {
    pub(super) fn compile(
        _: &str,
        room: &RoomDefinition,
        compiler: &Compiler<'_>,
    ) -> Result<Self, RulesError> {
        let objects = room.objects.iter().map(|(name, &count)| {
            Ok((
                resolve("object", &compiler.rules.objects, name).under(name)?,
                count,
            ))
        });
        Ok(Self {
            enclosed: room.enclosed,
            min_cells: room.min_cells,
            objects: objects.collect::<Result<_, _>>().under("objects")?,
            color: room.color,
            starts: own_starts(&room.stats, Sort::Room, compiler).under("stats")?,
        })
    }
}
