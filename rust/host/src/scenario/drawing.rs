//! Floors drawn as text, turned into commands.

use std::collections::BTreeMap;

use serde::Deserialize;
use simworld_colony::{
    Cell, Colony, EMPTY, MAX_CHARACTERS, PlaceObject, Rotation, Rules, SetTerrain, SetZone,
    SpawnCharacter, StockCommand,
};

use crate::ValueError;

/// What one character of a plan stands for.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Symbol {
    /// The terrain of its cell.
    terrain: Option<String>,
    /// The kind of room that its cell is zoned as.
    room: Option<String>,
    /// An object, whose corner with the lowest coordinates is on its cell.
    object: Option<String>,
    /// The object's quarter turns, anticlockwise from above.
    rotation: Rotation,
    /// The role of someone who starts on its cell.
    character: Option<String>,
}

/// The scenario's symbols, over those that the rules give their terrain. A space draws nothing.
pub(super) struct Legend(BTreeMap<char, Symbol>);

impl Legend {
    pub fn new(written: BTreeMap<String, Symbol>, rules: &Rules) -> Result<Self, ValueError> {
        let mut symbols = BTreeMap::new();
        for (kind, terrain) in rules.terrain.iter() {
            let name = Some(rules.terrain.name(kind).into());
            symbols.extend(terrain.symbol.map(|symbol| {
                (
                    symbol,
                    Symbol {
                        terrain: name,
                        ..Symbol::default()
                    },
                )
            }));
        }
        for (key, symbol) in written {
            let character = key
                .parse()
                .ok()
                .filter(|character: &char| !character.is_whitespace());
            let character = character
                .ok_or_else(|| ValueError::new("a symbol is one visible character").under(&key))?;
            symbol
                .check_names(rules)
                .map_err(|error| error.under(&key))?;
            symbols.insert(character, symbol);
        }
        symbols.insert(' ', Symbol::default());
        Ok(Self(symbols))
    }
}

impl Symbol {
    fn check_names(&self, rules: &Rules) -> Result<(), ValueError> {
        let fields = [
            ("terrain", "terrain", &self.terrain, true),
            ("room", "room", &self.room, true),
            ("object", "object", &self.object, false),
            ("character", "role", &self.character, false),
        ];
        for (field, sort, name, may_be_empty) in fields {
            let known = rules.names_of(sort);
            if let Some(name) = name
                .as_ref()
                .filter(|name| !(known.contains(name) || may_be_empty && *name == EMPTY))
            {
                return Err(ValueError::unknown(sort, name, known).under(field));
            }
        }
        Ok(())
    }
}

/// `[[floors]]`
#[derive(Deserialize)]
pub(super) struct Floor {
    /// Its storey; if left out, its place among the floors of its file.
    floor: Option<u8>,
    /// Where the plan's first character goes, as `[x, z]`.
    #[serde(default)]
    at: [u16; 2],
    /// One character for each cell. A space leaves its cell as it is.
    plan: String,
}

/// Something that belongs to one row of a plan.
type OnRow<T> = (usize, T);

impl Floor {
    /// Terrain, then zones, objects and characters, each row by row.
    pub fn strokes(
        &self,
        index: usize,
        legend: &Legend,
        colony: &Colony,
    ) -> Result<Vec<OnRow<StockCommand>>, OnRow<String>> {
        let origin = Cell::new(
            self.at[0].into(),
            self.floor.map_or(index as i32, i32::from),
            self.at[1].into(),
        );
        let cell = |(column, row): (usize, usize)| origin.offset(column as i32, 0, row as i32);
        let size = colony.map().size();
        let (mut rows, mut people) = (Vec::new(), colony.characters().len());
        for (row, line) in self.plan.trim_end().lines().enumerate() {
            let symbol = |(column, character)| {
                let at = cell((column, row));
                if !size.contains(at) {
                    let size = Cell::from(size);
                    return Err(format!("{at} is outside the map, whose size is {size}"));
                }
                let symbol = legend.0.get(&character);
                symbol.ok_or_else(|| unknown_symbol(character, column + 1))
            };
            let symbols: Result<Vec<_>, _> =
                line.trim_end().chars().enumerate().map(symbol).collect();
            let symbols = symbols.map_err(|cause| (row, cause))?;
            people += symbols
                .iter()
                .filter(|symbol| symbol.character.is_some())
                .count();
            if people > MAX_CHARACTERS {
                return Err((
                    row,
                    format!("a world holds at most {MAX_CHARACTERS} characters"),
                ));
            }
            rows.push(symbols);
        }
        let mut strokes = Vec::new();
        for (from, to, terrain) in rectangles(&rows, |symbol| &symbol.terrain) {
            strokes.push((
                from.1,
                SetTerrain {
                    from: cell(from),
                    to: cell(to),
                    terrain,
                }
                .into(),
            ));
        }
        for (from, to, room) in rectangles(&rows, |symbol| &symbol.room) {
            strokes.push((
                from.1,
                SetZone {
                    from: cell(from),
                    to: cell(to),
                    room,
                }
                .into(),
            ));
        }
        let symbols = rows.iter().enumerate().flat_map(|(row, symbols)| {
            symbols
                .iter()
                .enumerate()
                .map(move |(column, symbol)| (row, cell((column, row)), symbol))
        });
        strokes.extend(symbols.clone().filter_map(|(row, at, symbol)| {
            Some((
                row,
                PlaceObject {
                    object: symbol.object.clone()?,
                    at,
                    rotation: symbol.rotation,
                }
                .into(),
            ))
        }));
        strokes.extend(symbols.filter_map(|(row, at, symbol)| {
            Some((
                row,
                SpawnCharacter {
                    role: symbol.character.clone()?,
                    at,
                }
                .into(),
            ))
        }));
        Ok(strokes)
    }
}

fn unknown_symbol(character: char, column: usize) -> String {
    match character {
        '\t' => format!("there is a tab in column {column}; write one space for each cell"),
        _ => {
            format!("the symbol {character:?} in column {column} is not in the legend or the rules")
        }
    }
}

/// A column and a row.
type Place = (usize, usize);

/// Covers the cells that have a name with few rectangles, each as wide and then as deep as it can be.
fn rectangles(
    rows: &[Vec<&Symbol>],
    layer: fn(&Symbol) -> &Option<String>,
) -> Vec<(Place, Place, String)> {
    let mut names: Vec<Vec<_>> = rows
        .iter()
        .map(|row| row.iter().map(|symbol| layer(symbol).as_ref()).collect())
        .collect();
    let mut found = Vec::new();
    for top in 0..names.len() {
        for left in 0..names[top].len() {
            let Some(name) = names[top][left] else {
                continue;
            };
            let is_same = |other: &Option<&String>| *other == Some(name);
            let columns = left..left
                + names[top][left..]
                    .iter()
                    .take_while(|other| is_same(other))
                    .count();
            let mut bottom = top;
            for (row, cells) in names.iter_mut().enumerate().skip(top) {
                match cells.get_mut(columns.clone()) {
                    Some(run) if run.iter().all(is_same) => run.fill(None),
                    _ => break,
                }
                bottom = row;
            }
            found.push(((left, top), (columns.end - 1, bottom), name.clone()));
        }
    }
    found
}
