//! Zoos of any size: copies of the example's park, side by side.

use std::fmt::Write;

use crate::{CHARACTERS, CountError};

const EXAMPLE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../godot-project/examples/zoo"
);
const PARK: &str = include_str!("../../../godot-project/examples/zoo/maps/park.toml");
/// About as many as one park keeps drawing in.
const PARK_CHARACTERS: usize = 200;
const KEEPERS: usize = 3;

/// The text of a scenario that starts with this many animals, keepers and visitors, or with those
/// who live in one park if that is more. It reads its rules from this checkout.
pub fn zoo(characters: usize, seed: u64) -> Result<String, CountError> {
    if !CHARACTERS.contains(&characters) {
        return Err(CountError(characters));
    }
    let plan = PARK.split("'''").nth(1).unwrap_or_default().trim();
    // A strip of grass, where no visitor walks, keeps each park's crowd to itself.
    let width = plan.lines().next().unwrap_or_default().len() + 1;
    let depth = plan.lines().count() + 1;
    let parks = characters.div_ceil(PARK_CHARACTERS);
    let columns = (parks * depth / width).isqrt().max(1);
    let size = [columns * width, 1, parks.div_ceil(columns) * depth];
    let [legend, rules] = ["maps/legend", "rules/zoo"]
        .map(|file| format!("{EXAMPLE}/{file}.toml").replace('\\', "/"));
    let mut text = format!(
        "include = [{legend:?}]\nrules = {rules:?}\nseed = {seed}\nsize = {size:?}\n\n\
         [[commands]]\ntype = \"set_stat\"\nstat = \"ticket_price\"\nvalue = 12\n"
    );
    for park in 0..parks {
        let people = characters * (park + 1) / parks - characters * park / parks;
        let plan = plan.replacen('_', "K", KEEPERS - 1);
        let visitors = people.saturating_sub(plan.matches(['Z', 'F', 'G', 'L', 'E', 'K']).count());
        let at = [park % columns * width, park / columns * depth];
        let plan = plan.replacen('_', "V", visitors);
        _ = write!(
            text,
            "\n[[floors]]\nfloor = 0\nat = {at:?}\nplan = '''\n{plan}\n'''\n"
        );
    }
    Ok(text)
}
