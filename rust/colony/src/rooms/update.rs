//! Brings the rooms round an edit up to date. Cells are looked at only in the chunks that the
//! edit touches; the rest of a large room is followed piece by piece.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::cmp::Reverse;

use simworld_core::Arena;

use super::pieces::{Pieces, Shape};
use super::{Room, RoomId, Rooms};
use crate::{Area, CHUNK_CELLS, CHUNK_SIDE, Cell, Chunk, Kind, Object, RoomType, Site};

type PieceKey = (Chunk, usize);
/// How many cells each old room had.
type Shares = BTreeMap<RoomId, u32>;

/// A room after the edit, before it has an id.
struct Region {
    kind: Kind<RoomType>,
    shape: Shape,
    pieces: Vec<PieceKey>,
    shares: Shares,
}

/// The rooms that an edit touched.
#[derive(Default)]
pub(crate) struct RoomChanges {
    /// Those that there were, with their kinds and centres.
    pub before: Vec<(RoomId, Kind<RoomType>, Cell)>,
    /// Those that there are, and whether each is new.
    pub after: Vec<(RoomId, bool)>,
}

impl Rooms {
    pub(crate) fn update(
        &mut self,
        site: Site<'_>,
        objects: &mut Arena<Object>,
        edited: Area,
    ) -> RoomChanges {
        let Some(area) = edited.widened(1).overlap(site.map.size().area()) else {
            return RoomChanges::default();
        };
        let mut old_rooms = BTreeSet::new();
        let mut fresh = BTreeMap::new();
        for chunk in area.chunks() {
            self.relabel(site, chunk, &mut old_rooms, &mut fresh);
        }
        let mut seen = BTreeSet::new();
        let mut regions = Vec::new();
        for &start in fresh.keys() {
            if seen.insert(start) {
                regions.push(self.follow(start, &fresh, &mut seen));
            }
        }
        old_rooms.extend(regions.iter().flat_map(|region| region.shares.keys()));
        for object in old_rooms.iter().flat_map(|&room| &self.rooms[room].objects) {
            objects[*object].room = None;
        }
        let before = old_rooms
            .iter()
            .map(|&id| (id, self.rooms[id].kind, self.rooms[id].centre()))
            .collect();
        let heirs = heirs(&regions, &mut old_rooms);
        for id in old_rooms {
            self.rooms.remove(id);
        }
        let settle = |(region, heir): (Region, Option<RoomId>)| {
            (self.settle(site, objects, region, heir), heir.is_none())
        };
        let after = regions.into_iter().zip(heirs).map(settle).collect();
        RoomChanges { before, after }
    }

    /// Finds a chunk's pieces again, and notes which old rooms each one overlaps.
    fn relabel(
        &mut self,
        site: Site<'_>,
        chunk: Chunk,
        old_rooms: &mut BTreeSet<RoomId>,
        fresh: &mut BTreeMap<PieceKey, Shares>,
    ) {
        let (old, new) = (self.chunks.get(chunk), Pieces::find(site, chunk));
        if old.is_none() && new.is_none() {
            return;
        }
        old_rooms.extend(
            old.iter()
                .flat_map(|old| &old.pieces)
                .filter_map(|piece| piece.room),
        );
        if let Some(new) = &new {
            let mut shares = alloc::vec![Shares::new(); new.pieces.len()];
            for index in 0..CHUNK_CELLS {
                if let Some(piece) = new.index_at(index)
                    && let Some(before) = old.and_then(|old| old.piece_at(index))
                    && let Some(room) = before
                        .room
                        .filter(|_| before.kind == new.pieces[piece].kind)
                {
                    *shares[piece].entry(room).or_default() += 1;
                }
            }
            fresh.extend(
                shares
                    .into_iter()
                    .enumerate()
                    .map(|(piece, shares)| ((chunk, piece), shares)),
            );
        }
        *self.chunks.entry(chunk) = new.map(Into::into);
    }

    fn pieces_of(&self, chunk: Chunk) -> &Pieces {
        self.chunks.get(chunk).expect("the chunk has pieces")
    }

    /// Gathers every piece that is joined to `start`.
    fn follow(
        &self,
        start: PieceKey,
        fresh: &BTreeMap<PieceKey, Shares>,
        seen: &mut BTreeSet<PieceKey>,
    ) -> Region {
        let first = &self.pieces_of(start.0).pieces[start.1];
        let mut region = Region {
            kind: first.kind,
            shape: first.shape,
            pieces: [start].into(),
            shares: Shares::new(),
        };
        let mut next = 0;
        while let Some(&key) = region.pieces.get(next) {
            let piece = &self.pieces_of(key.0).pieces[key.1];
            if key != start {
                region.shape = region.shape.joined(piece.shape);
            }
            let kept = piece.room.map(|room| (room, piece.shape.cells));
            let inherited = fresh
                .get(&key)
                .into_iter()
                .flatten()
                .map(|(&room, &cells)| (room, cells));
            for (room, cells) in inherited.chain(kept) {
                *region.shares.entry(room).or_default() += cells;
            }
            self.each_joined(key, |joined| {
                if seen.insert(joined) {
                    region.pieces.push(joined);
                }
            });
            next += 1;
        }
        region
    }

    /// Visits the pieces of the same zone that touch this one across its chunk's borders.
    fn each_joined(&self, (chunk, index): PieceKey, mut visit: impl FnMut(PieceKey)) {
        const SIDE: usize = CHUNK_SIDE as usize;
        const LAST_ROW: usize = CHUNK_CELLS - SIDE;
        let here = self.pieces_of(chunk);
        // The chunk's offset, the first cell of the border on each side, and the stride along it.
        let borders = [
            (-1, 0, 0, SIDE - 1, SIDE),
            (1, 0, SIDE - 1, 0, SIDE),
            (0, -1, 0, LAST_ROW, 1),
            (0, 1, LAST_ROW, 0, 1),
        ];
        for (x, z, ours, theirs, stride) in borders {
            let beside = Chunk {
                x: chunk.x + x,
                z: chunk.z + z,
                ..chunk
            };
            let Some(there) = self.chunks.get(beside) else {
                continue;
            };
            let mut last = None;
            for along in (0..SIDE).map(|step| step * stride) {
                if here.index_at(ours + along) == Some(index)
                    && let Some(other) = there.index_at(theirs + along)
                    && there.pieces[other].kind == here.pieces[index].kind
                    && last.replace(other) != Some(other)
                {
                    visit((beside, other));
                }
            }
        }
    }

    /// Makes a region into a room, and tells its pieces and objects.
    fn settle(
        &mut self,
        site: Site<'_>,
        objects: &mut Arena<Object>,
        region: Region,
        heir: Option<RoomId>,
    ) -> RoomId {
        let mut room = Room {
            kind: region.kind,
            shape: region.shape,
            objects: Vec::new(),
            is_working: false,
        };
        for &(chunk, index) in &region.pieces {
            let pieces = self.pieces_of(chunk);
            room.objects
                .extend(site.map.objects_near(chunk).iter().filter(|&&id| {
                    let cell = objects[id].cell();
                    cell.chunk() == chunk && pieces.index_at(cell.index_in_chunk()) == Some(index)
                }));
        }
        room.objects.sort();
        room.is_working = room.lacks(site.rules, objects).is_empty();
        let id = match heir {
            Some(id) => {
                self.rooms[id] = room;
                id
            }
            None => self.rooms.insert(room),
        };
        for &object in &self.rooms[id].objects {
            objects[object].room = Some(id);
        }
        for (chunk, index) in region.pieces {
            // Writing a piece that is right already would cost its chunk's digest.
            if self.pieces_of(chunk).pieces[index].room != Some(id)
                && let Some(pieces) = self.chunks.get_mut(chunk)
            {
                pieces.pieces[index].room = Some(id);
            }
        }
        id
    }
}

/// Hands old ids to regions, largest share first, and leaves the unused ones in `old_rooms`.
fn heirs(regions: &[Region], old_rooms: &mut BTreeSet<RoomId>) -> Vec<Option<RoomId>> {
    let mut claims = Vec::new();
    for (index, region) in regions.iter().enumerate() {
        claims.extend(
            region
                .shares
                .iter()
                .map(|(&room, &cells)| (Reverse(cells), room, index)),
        );
    }
    claims.sort();
    let mut heirs = alloc::vec![None; regions.len()];
    for (_, room, index) in claims {
        if heirs[index].is_none() && old_rooms.remove(&room) {
            heirs[index] = Some(room);
        }
    }
    heirs
}
