//! The tests that commands, and builders at work, have in common.

use alloc::format;
use alloc::string::String;

use simworld_core::{Arena, Id, Tick};

use super::Rejection;
use crate::colony::live_id;
use crate::logic::{Address, Frame};
use crate::rules::Offer;
use crate::{
    Area, Catalog, Cell, Colony, EMPTY, Kind, MAX_CHARACTERS, Object, Role, Sort, Terrain,
    TerrainKind, Tile, Turn,
};

pub(super) fn named<T>(sort: &str, catalog: &Catalog<T>, name: &str) -> Result<Kind<T>, Rejection> {
    catalog.find(name).ok_or_else(|| Rejection::UnknownName {
        sort: sort.into(),
        name: name.into(),
    })
}

pub(super) fn named_or_empty<T>(
    sort: &str,
    catalog: &Catalog<T>,
    name: &str,
) -> Result<Option<Kind<T>>, Rejection> {
    (name != EMPTY)
        .then(|| named(sort, catalog, name))
        .transpose()
}

pub(super) fn existing<T>(sort: Sort, arena: &Arena<T>, id: i64) -> Result<Id<T>, Rejection> {
    live_id(arena, id).ok_or_else(|| Rejection::UnknownId {
        sort: sort.name().into(),
        id,
    })
}

pub(super) fn within_limit(sort: Sort, count: usize, limit: usize) -> Result<(), Rejection> {
    if count <= limit {
        Ok(())
    } else {
        Err(Rejection::TooMany {
            sort: sort.name().into(),
            limit: limit as u64,
        })
    }
}

impl Colony {
    pub(super) fn on_map(&self, cell: Cell) -> Result<Cell, Rejection> {
        if self.map.size().contains(cell) {
            Ok(cell)
        } else {
            Err(Rejection::OutsideMap { cell })
        }
    }

    pub(super) fn box_on_map(&self, from: Cell, to: Cell) -> Result<Area, Rejection> {
        Ok(Area::between(self.on_map(from)?, self.on_map(to)?))
    }

    pub(super) fn standing_room(&self, cell: Cell, role: Kind<Role>) -> Result<Cell, Rejection> {
        if self.site().admits(self.on_map(cell)?, role) {
            return Ok(cell);
        }
        Err(Rejection::CannotStand {
            role: self.rules.roles.name(role).into(),
            cell,
        })
    }

    pub(super) fn check_spawn(
        &self,
        role: &str,
        at: Cell,
    ) -> Result<(Kind<Role>, Cell), Rejection> {
        let role = named("role", &self.rules.roles, role)?;
        within_limit(Sort::Character, self.characters.len() + 1, MAX_CHARACTERS)?;
        Ok((role, self.standing_room(at, role)?))
    }

    pub(super) fn is_of_kind(&self, cell: Cell, kind: TerrainKind) -> bool {
        self.site()
            .terrain(cell)
            .is_some_and(|terrain| terrain.kind == kind)
    }

    pub(super) fn objects_in(&self, area: Area) -> impl Iterator<Item = &Object> {
        let near = area.chunks().flat_map(|chunk| self.map.objects_near(chunk));
        near.map(|&id| &self.objects[id])
            .filter(move |object| object.footprint(&self.rules).overlap(area).is_some())
    }

    pub(super) fn check_no_objects(&self, area: Area) -> Result<(), Rejection> {
        self.objects_in(area).next().map_or(Ok(()), |object| {
            Err(Rejection::ObjectInTheWay {
                object: self.rules.objects.name(object.kind).into(),
                cell: object.cell(),
            })
        })
    }

    pub(super) fn is_floor(&self, terrain: Option<Kind<Terrain>>) -> bool {
        terrain.is_some_and(|terrain| self.rules.terrain[terrain].kind == TerrainKind::Floor)
    }

    pub(crate) fn check_terrain(
        &self,
        area: Area,
        terrain: Option<Kind<Terrain>>,
        now: Tick,
    ) -> Result<(), Rejection> {
        if !self.is_floor(terrain) {
            self.check_no_objects(area)?;
        }
        self.check_refuge(area, now, |tile| tile.with_terrain(terrain))
    }

    pub(crate) fn check_object(&self, object: &Object, now: Tick) -> Result<(), Rejection> {
        let footprint = object.footprint(&self.rules);
        self.on_map(footprint.max)?;
        if let Some(cell) = footprint
            .cells()
            .find(|&cell| !self.is_of_kind(cell, TerrainKind::Floor))
        {
            return Err(Rejection::NeedsFloor { cell });
        }
        self.check_no_objects(footprint)?;
        self.check_refuge(footprint, now, |tile| Tile {
            cover: object.cover(&self.rules),
            ..tile
        })
    }

    pub(crate) fn check_lock(
        &self,
        cell: Cell,
        locked: bool,
        now: Tick,
    ) -> Result<Cell, Rejection> {
        if !self.is_of_kind(self.on_map(cell)?, TerrainKind::Door) {
            return Err(Rejection::NotADoor { cell });
        }
        self.check_refuge(cell.into(), now, |tile| Tile { locked, ..tile })
            .map(|()| cell)
    }

    /// Refuses a change that would leave someone with no cell to stand on in the whole map.
    fn check_refuge(
        &self,
        area: Area,
        now: Tick,
        change: impl Fn(Tile) -> Tile,
    ) -> Result<(), Rejection> {
        let roles_after = |cell| {
            let tile = self.map.tile(cell);
            self.site()
                .footing_of(if area.contains(cell) {
                    change(tile)
                } else {
                    tile
                })
                .roles
        };
        let crossing = self.characters_crossing(area, now).into_iter();
        let mut homeless = crossing.fold(0, |roles, id| {
            roles | 1 << self.characters[id].walks_as.bit()
        });
        let mut cells = area
            .widened(1)
            .cells()
            .chain(self.map.size().area().cells());
        while homeless != 0 {
            homeless &= !roles_after(cells.next().ok_or(Rejection::NowhereToStand {})?);
        }
        Ok(())
    }

    /// The price of one, if its conditions hold.
    pub(super) fn check_offer(
        &self,
        name: &str,
        offer: &Offer,
        frame: &Frame<'_>,
    ) -> Result<i64, Rejection> {
        let Some(unmet) = self
            .first_unmet(&offer.requires, frame)
            .map(|index| &offer.requires[index])
        else {
            return Ok(self.value(&offer.price, frame));
        };
        let (name, condition): (String, _) = (name.into(), unmet.expression.text.clone());
        Err(match &*unmet.name {
            "" => Rejection::Unmet { name, condition },
            code => Rejection::Custom {
                code: code.into(),
                message: format!("{}: `{name}` requires {condition}", code.replace('_', " ")),
            },
        })
    }

    /// The same, for what is put on one cell.
    pub(super) fn check_offer_at(
        &self,
        name: &str,
        offer: &Offer,
        at: Cell,
        now: Tick,
    ) -> Result<i64, Rejection> {
        let frame = Frame {
            arguments: &[crate::logic::cell_value(at)],
            ..self.frame(now, 0)
        };
        self.check_offer(name, offer, &frame)
    }

    pub(super) fn check_funds(&self, cost: i64, now: Tick) -> Result<i64, Rejection> {
        let Some(purse) = self.rules.currency.map(|stat| Address::World(stat.into())) else {
            return Ok(cost);
        };
        let available = self
            .read(purse, now)
            .saturating_sub(self.bounds(purse, now).0.max(0));
        if cost <= available.max(0) {
            Ok(cost)
        } else {
            Err(Rejection::CannotAfford { cost, available })
        }
    }

    pub(crate) fn pay(&mut self, amount: i64, turn: &Turn<'_>) {
        if let Some(stat) = self.rules.currency {
            self.add(Address::World(stat.into()), amount.saturating_neg(), turn);
        }
    }
}
