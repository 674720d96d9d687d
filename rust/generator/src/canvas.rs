//! Floors being drawn as text.

/// The two floors of a prison, one byte for each cell.
pub struct Canvas {
    width: usize,
    floors: [Vec<u8>; 2],
}

/// A box of cells on one floor.
#[derive(Clone, Copy)]
pub struct Plot {
    pub floor: usize,
    pub x: usize,
    pub z: usize,
    pub width: usize,
    pub depth: usize,
}

impl Plot {
    /// A box that is placed from this one's first cell.
    pub fn part(self, x: usize, z: usize, width: usize, depth: usize) -> Self {
        Self {
            x: self.x + x,
            z: self.z + z,
            width,
            depth,
            ..self
        }
    }

    pub fn inset(self, margin: usize) -> Self {
        self.part(
            margin,
            margin,
            self.width - 2 * margin,
            self.depth - 2 * margin,
        )
    }

    /// Cells at these spacings, row by row, as offsets.
    pub fn grid(self, across: usize, down: usize) -> impl Iterator<Item = (usize, usize)> {
        (0..self.depth)
            .step_by(down)
            .flat_map(move |z| (0..self.width).step_by(across).map(move |x| (x, z)))
    }
}

impl Canvas {
    pub fn new(width: usize, depth: usize) -> Self {
        Self {
            width,
            floors: [(); 2].map(|()| vec![b' '; width * depth]),
        }
    }

    pub fn put(&mut self, plot: Plot, (x, z): (usize, usize), symbol: u8) {
        self.floors[plot.floor][(plot.z + z) * self.width + plot.x + x] = symbol;
    }

    pub fn fill(&mut self, plot: Plot, symbol: u8) {
        plot.grid(1, 1)
            .for_each(|cell| self.put(plot, cell, symbol));
    }

    /// Draws walls round the plot, and returns what is inside them.
    pub fn room(&mut self, plot: Plot, wall: u8, floor: u8) -> Plot {
        self.fill(plot, wall);
        self.fill(plot.inset(1), floor);
        plot.inset(1)
    }

    /// Puts up to `count` of a symbol on a grid.
    pub fn scatter(
        &mut self,
        plot: Plot,
        (across, down): (usize, usize),
        symbol: u8,
        count: usize,
    ) {
        plot.grid(across, down)
            .take(count)
            .for_each(|cell| self.put(plot, cell, symbol));
    }

    /// Each floor, with a line for each row.
    pub fn plans(&self) -> impl Iterator<Item = String> {
        self.floors.iter().map(|floor| {
            let rows: Vec<_> = floor
                .chunks(self.width)
                .map(|row| String::from_utf8_lossy(row.trim_ascii_end()))
                .collect();
            rows.join("\n").trim_end().to_owned()
        })
    }
}
