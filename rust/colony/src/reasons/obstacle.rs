//! What stands between someone and a place that they cannot reach.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Because, Change, Why};
use crate::{
    CHUNK_CELLS, Cell, Chunk, Colony, Cover, Footing, Ground, Kind, Navigator, Role, Site, Terrain,
    TerrainKind, Tile,
};

/// How much would have to give way, from the least.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Yields {
    Locks,
    /// Locks, and terrain that admits only other roles.
    Doors,
    Everything,
}

/// The map with some of what blocks a role made merely very slow, so that the best path crosses
/// as little of it as it can.
struct Yielding<'a> {
    site: Site<'a>,
    role: Kind<Role>,
    yields: Yields,
}

impl Yielding<'_> {
    fn footing_of(&self, tile: Tile) -> Footing {
        let footing = self.site.footing_of(tile);
        let terrain = tile
            .terrain
            .map(|terrain| &self.site.rules.terrain[terrain]);
        let gives_way = |terrain: &Terrain| match self.yields {
            Yields::Locks => tile.locked && terrain.footing.admits(self.role.bit()),
            Yields::Doors => terrain.footing.roles != 0 && tile.cover != Cover::Solid,
            Yields::Everything => true,
        };
        match terrain {
            _ if footing.admits(self.role.bit()) => Footing {
                roles: u64::MAX,
                cost: 1,
                ..footing
            },
            Some(terrain) if gives_way(terrain) => Footing {
                roles: u64::MAX,
                cost: u8::MAX,
                stairs: terrain.kind == TerrainKind::Stairs,
            },
            _ => Footing::default(),
        }
    }
}

impl Ground for Yielding<'_> {
    fn footing(&self, cell: Cell) -> Footing {
        self.footing_of(self.site.map.tile(cell))
    }

    fn read_chunk(&self, chunk: Chunk, out: &mut [Footing; CHUNK_CELLS]) -> bool {
        let is_there = chunk.floor == 0 || self.site.map.built_tiles(chunk).is_some();
        if is_there {
            *out = core::array::from_fn(|index| self.footing(chunk.cell(index)));
        }
        is_there
    }
}

/// The first cell that blocks a path that is given by its turning cells.
fn first_blocked(path: &[Cell], is_blocked: impl Fn(Cell) -> bool) -> Option<Cell> {
    path.windows(2).find_map(|leg| {
        let (from, to) = (leg[0], leg[1]);
        let [x, floor, z] = [to.x - from.x, to.floor - from.floor, to.z - from.z].map(i32::signum);
        (1..=from.distance(to) as i32).find_map(|step| {
            let cell = from.offset(x * step, floor * step, z * step);
            // One corner can be walked round, but there is no squeezing between two.
            let beside = [cell.offset(-x, 0, 0), cell.offset(0, 0, -z)];
            let is_pinched = beside.into_iter().all(&is_blocked);
            is_pinched
                .then_some(beside[0])
                .or(is_blocked(cell).then_some(cell))
        })
    })
}

impl Colony {
    /// The first thing in the way: a lock if unlocking would do, else a door, else a wall or an object.
    pub(super) fn obstacle(
        &self,
        from: Cell,
        to: Cell,
        role: Kind<Role>,
    ) -> (Why, Option<Because>) {
        let (site, mut path) = (self.site(), Vec::new());
        let blocked = [Yields::Locks, Yields::Doors, Yields::Everything]
            .into_iter()
            .find_map(|yields| {
                let ground = Yielding { site, role, yields };
                Navigator::new(self.map.size()).find_path(&ground, from, to, 0, &mut path);
                first_blocked(&path, |cell| !site.admits(cell, role))
            });
        let Some((cell, terrain)) =
            blocked.and_then(|cell| Some((cell, self.map.tile(cell).terrain?)))
        else {
            return (Why::NoWay { cell: to }, None);
        };
        if let Some(&cause) = self.locks.get(&cell.into()) {
            return (
                Why::DoorLocked { cell },
                self.because(Change::Locked { cell }, cause),
            );
        }
        let object = self
            .object_at(cell)
            .filter(|_| self.map.tile(cell).cover == Cover::Solid)
            .map(|id| &self.objects[id]);
        let (obstacle, anchor): (String, _) = match object {
            Some(object) => (self.rules.objects.name(object.kind).into(), object.cell()),
            None => (self.rules.terrain.name(terrain).into(), cell),
        };
        let built = Because {
            change: Change::Built {
                obstacle: obstacle.clone(),
                cell: anchor,
            },
            origin: None,
        };
        let why = match site.footing(cell).roles {
            0 => Why::Blocked { obstacle, cell },
            _ => Why::NotAdmitted {
                terrain: obstacle,
                cell,
                role: self.rules.roles.name(role).into(),
            },
        };
        (why, Some(built))
    }
}
