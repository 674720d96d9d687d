//! One wing: cell blocks, a yard, and the rooms that keep its people going.

use simworld_random::{RandomExt, Xoshiro256StarStar};

use crate::canvas::{Canvas, Plot};

/// The most people in a wing.
pub const WING_PEOPLE: usize = 250;
pub const WING_WIDTH: usize = 2 * LOBBY_WIDTH + CELL_COLUMNS * CELL_PITCH + 1;

const CELL_COLUMNS: usize = 15;
const CELL_PITCH: usize = 4;
const LOBBY_WIDTH: usize = 4;
const SERVICES_DEPTH: usize = 16;
const YARD_DEPTH: usize = 12;
const PATH_DEPTH: usize = 2;

/// What the symbols of a wing stand for, beyond the terrain of the rules.
pub const LEGEND: &str = r#"[legend]
c = { terrain = "floor", room = "cell" }
b = { terrain = "floor", room = "cell", object = "bed" }
d = { terrain = "floor", room = "cell", object = "bed", rotation = 2 }
t = { terrain = "floor", room = "cell", object = "toilet" }
u = { terrain = "floor", room = "cell", object = "toilet", rotation = 2 }
P = { terrain = "floor", room = "cell", character = "prisoner" }
e = { terrain = "floor", room = "canteen" }
T = { terrain = "floor", room = "canteen", object = "table" }
k = { terrain = "floor", room = "kitchen" }
K = { terrain = "floor", room = "kitchen", object = "cooker" }
C = { terrain = "floor", room = "kitchen", character = "cook" }
s = { terrain = "floor", room = "showers" }
S = { terrain = "floor", room = "showers", object = "shower" }
r = { terrain = "floor", room = "staff_room" }
R = { terrain = "floor", room = "staff_room", object = "sofa" }
W = { terrain = "floor", room = "staff_room", character = "worker" }
y = { room = "yard" }
Y = { room = "yard", object = "weights" }
G = { room = "yard", character = "guard" }
B = { terrain = "floor", object = "bus_stop" }
"#;

/// How a row of wings houses its prisoners.
#[derive(Clone, Copy)]
pub enum Housing {
    /// Two blocks of cells for two.
    Pairs,
    /// One block of cells for four.
    Fours,
}

impl Housing {
    /// The number of blocks, the beds in a cell, and a cell's depth inside its walls.
    fn measures(self) -> (usize, usize, usize) {
        match self {
            Self::Pairs => (2, 2, 3),
            Self::Fours => (1, 4, 5),
        }
    }

    fn block_depth(self) -> usize {
        2 * (self.measures().2 + 2) + 2
    }

    pub fn wing_depth(self) -> usize {
        self.measures().0 * (self.block_depth() + PATH_DEPTH)
            + SERVICES_DEPTH
            + YARD_DEPTH
            + 2 * PATH_DEPTH
    }
}

#[derive(Clone, Copy)]
enum Part {
    Block,
    Services,
    Yard,
}

#[derive(Clone, Copy)]
enum Service {
    Dining,
    Showers,
    StaffRoom,
}

pub struct Wing<'a> {
    canvas: &'a mut Canvas,
    random: &'a mut Xoshiro256StarStar,
    housing: Housing,
    /// Those who have no cell yet.
    prisoners: usize,
    guards: usize,
    cooks: usize,
    workers: usize,
}

impl<'a> Wing<'a> {
    pub fn new(
        canvas: &'a mut Canvas,
        random: &'a mut Xoshiro256StarStar,
        housing: Housing,
        people: usize,
    ) -> Self {
        let [guards, cooks, workers] = [18, 42, 84].map(|one_in| people.div_ceil(one_in));
        Self {
            canvas,
            random,
            housing,
            prisoners: people - guards - cooks - workers,
            guards,
            cooks,
            workers,
        }
    }

    pub fn draw(mut self, x: usize, mut z: usize) {
        let mut parts = vec![Part::Block; self.housing.measures().0];
        parts.extend([Part::Services, Part::Yard]);
        self.random.shuffle(&mut parts);
        for part in parts {
            let depth = match part {
                Part::Block => self.housing.block_depth(),
                Part::Services => SERVICES_DEPTH,
                Part::Yard => YARD_DEPTH,
            };
            let plot = Plot {
                floor: 0,
                x,
                z,
                width: WING_WIDTH,
                depth,
            };
            match part {
                Part::Block => (0..2).for_each(|floor| self.block(Plot { floor, ..plot })),
                Part::Services => self.services(plot),
                Part::Yard => self.yard(plot),
            }
            z += depth + PATH_DEPTH;
        }
    }

    /// A corridor with cells on both sides, and a lobby with stairs at each end.
    fn block(&mut self, plot: Plot) {
        self.canvas.room(plot, b'#', b'_');
        let depth = self.housing.measures().2 + 2;
        for column in 0..CELL_COLUMNS {
            let x = LOBBY_WIDTH + column * CELL_PITCH;
            self.cell(plot.part(x, 0, CELL_PITCH + 1, depth), true);
            self.cell(
                plot.part(x, plot.depth - depth, CELL_PITCH + 1, depth),
                false,
            );
        }
        for x in [2, plot.width - 3].into_iter().filter(|_| plot.floor == 0) {
            self.canvas.put(plot, (x, 0), b'+');
            self.canvas.put(plot, (x, plot.depth - 1), b'+');
            self.canvas
                .put(plot, (if x == 2 { 1 } else { x + 1 }, plot.depth / 2), b'^');
        }
    }

    fn cell(&mut self, plot: Plot, opens_south: bool) {
        let inside = self.canvas.room(plot, b'#', b'c');
        let (beds, last) = (self.housing.measures().1, inside.depth - 1);
        let from_back = |z: usize| if opens_south { z } else { last - z };
        let (bed, toilet) = if opens_south {
            (b'b', b't')
        } else {
            (b'd', b'u')
        };
        self.canvas.put(
            plot,
            (2, if opens_south { plot.depth - 1 } else { 0 }),
            b'+',
        );
        self.canvas.put(inside, (1, from_back(0)), toilet);
        for place in 0..beds {
            let head = place / 2 * 3;
            self.canvas.put(
                inside,
                (place % 2 * 2, from_back(head).min(from_back(head + 1))),
                bed,
            );
            if self.prisoners > 0 {
                self.prisoners -= 1;
                self.canvas.put(inside, (1, from_back(place + 1)), b'P');
            }
        }
    }

    /// A row of rooms that share their walls, each with doors to the north and the south.
    fn services(&mut self, plot: Plot) {
        let mut services = [Service::Dining, Service::Showers, Service::StaffRoom];
        self.random.shuffle(&mut services);
        let shift = usize::from(self.random.select(3u8));
        let mut x = 0;
        let mut next_room = |canvas: &mut Canvas, pitch: usize, floor: u8, door: u8| {
            let room = plot.part(x, 0, pitch + 1, plot.depth);
            let inside = canvas.room(room, b'#', floor);
            for at in [
                (2, 0),
                (pitch - 2, room.depth - 1),
                (pitch - 2, 0),
                (2, room.depth - 1),
            ]
            .into_iter()
            .take(if door == b'+' { 4 } else { 2 })
            {
                canvas.put(room, at, door);
            }
            x += pitch;
            inside
        };
        for service in services {
            match service {
                Service::Dining => {
                    let canteen = next_room(self.canvas, 36, b'e', b'+');
                    self.canvas.scatter(
                        canteen.part(2, 2, canteen.width - 5, canteen.depth - 3),
                        (4, 4),
                        b'T',
                        usize::MAX,
                    );
                    let kitchen = next_room(self.canvas, 9, b'k', b'=');
                    self.canvas
                        .put(canteen, (canteen.width, canteen.depth / 2), b'=');
                    self.canvas
                        .scatter(kitchen.part(2, 2, 5, 8), (3, 5), b'K', usize::MAX);
                    self.canvas
                        .scatter(kitchen.part(1, 11, 6, 2), (1, 1), b'C', self.cooks);
                }
                Service::Showers => {
                    let showers = next_room(self.canvas, 13 + shift, b's', b'+');
                    self.canvas.scatter(
                        showers.part(1, 2, showers.width - 2, 10),
                        (2, 3),
                        b'S',
                        usize::MAX,
                    );
                }
                Service::StaffRoom => {
                    let lounge = next_room(self.canvas, 10 - shift, b'r', b'=');
                    self.canvas
                        .scatter(lounge.part(1, 2, 5, 8), (3, 3), b'R', usize::MAX);
                    self.canvas
                        .scatter(lounge.part(1, 11, 5, 2), (1, 1), b'W', self.workers);
                }
            }
        }
    }

    fn yard(&mut self, plot: Plot) {
        self.canvas.fill(plot, b'y');
        let corner = usize::from(self.random.select(44u8));
        self.canvas
            .scatter(plot.part(2 + corner, 2, 20, 4), (3, 3), b'Y', usize::MAX);
        self.canvas.scatter(
            plot.part(4, 9, plot.width - 8, 1),
            (4, 1),
            b'G',
            self.guards,
        );
    }
}
