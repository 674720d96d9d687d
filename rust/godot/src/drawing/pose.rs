//! What characters look as if they are doing.

use simworld_host::colony::{Character, CharacterId, Colony, Meaning, Rules, Sort};
use simworld_host::core::Tick;

use super::motion::object_in_use;

/// The animations that every world has. Those of its activities follow.
const BUILT_IN_ANIMATIONS: [&str; 3] = ["walk", "queue", "idle"];

/// Every animation that a character can have, once each.
pub fn animations(rules: &Rules) -> Vec<&str> {
    let mut names = BUILT_IN_ANIMATIONS.to_vec();
    for (_, activity) in rules.activities.iter() {
        if !names.contains(&activity.animation.as_str()) {
            names.push(&activity.animation);
        }
    }
    names
}

/// The columns of a character that are items, with their names.
pub fn items(rules: &Rules) -> Vec<(usize, &str)> {
    let columns = rules.layout(Sort::Character).columns.iter().enumerate();
    columns
        .filter(|(_, column)| column.meaning == Meaning::Item)
        .map(|(index, column)| (index, column.name.as_str()))
        .collect()
}

/// The place among `items` of the first that a character carries.
pub fn load(colony: &Colony, items: &[(usize, &str)], id: CharacterId, now: Tick) -> Option<usize> {
    let id = id.to_bits().cast_signed();
    items
        .iter()
        .position(|&(column, _)| colony.stat(Sort::Character, id, column, now) > Some(0))
}

/// The height of the object that a character is using and is on, such as a bed; otherwise 0.
pub fn seat_height(colony: &Colony, character: &Character) -> f32 {
    let rules = colony.rules();
    object_in_use(colony, character)
        .filter(|object| object.footprint(rules).contains(character.leg.to()))
        .map_or(0.0, |object| {
            f32::from(rules.objects[object.kind].height) / 100.0
        })
}
