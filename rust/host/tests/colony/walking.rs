//! How characters move, also while the map changes round them.

use std::collections::BTreeSet;

use simworld_host::{Factory, table};

use crate::support::*;

/// Runs until a walk ends. Every cell on the way must be open, and next to the one before.
fn trail(game: &mut Game, id: i64) -> Vec<At> {
    let (mut cells, ended) = (vec![game.place_of(id)], game.events.len());
    game.until(1000, |game| {
        let (last, here) = (*cells.last().unwrap(), game.place_of(id));
        if here != last {
            assert_eq!(
                cell(last).distance(cell(here)),
                1,
                "from {last:?} to {here:?}"
            );
            for passed in [
                here,
                [last[0], here[1], here[2]],
                [here[0], here[1], last[2]],
            ] {
                assert!(game.cell(passed).flag("walkable"), "through {passed:?}");
            }
            cells.push(here);
        }
        game.events.len() > ended
    });
    cells
}

fn walker(game: &mut Game, from: At, to: At) -> i64 {
    let id = game.spawn("visitor", from);
    game.send(id, to);
    id
}

#[test]
fn a_character_walks_round_a_wall_and_up_the_stairs() {
    let mut game = Game::new("");
    game.fill("wall", [5, 0, 0], [5, 0, 20]);
    game.fill("ground", [2, 1, 2], [9, 1, 2]);
    game.put("stairs", [9, 0, 2]);
    let id = walker(&mut game, [2, 0, 2], [2, 1, 2]);
    let cells = trail(&mut game, id);
    assert!(cells.contains(&[5, 0, 21]) && cells.contains(&[9, 0, 2]));
    assert_eq!(
        (cells.last(), game.heard("arrived").len()),
        (Some(&[2, 1, 2]), 1)
    );
}

#[test]
fn costly_ground_slows_a_walker_and_is_avoided_where_that_is_quicker() {
    let mut game = Game::new("");
    let cross = |game: &mut Game| {
        let (id, start) = (walker(game, [0, 0, 5], [20, 0, 5]), game.tick());
        let cells = trail(game, id);
        game.remove(id);
        let muddy = cells
            .into_iter()
            .filter(|&place| game.cell(place).text("terrain") == "mud");
        (muddy.count(), game.tick() - start)
    };
    assert_eq!(cross(&mut game), (0, 81));
    game.fill("mud", [8, 0, 3], [12, 0, 7]);
    assert!(matches!(cross(&mut game), (0, 82..110)));
    game.fill("mud", [8, 0, 0], [12, 0, 39]);
    assert_eq!(cross(&mut game), (5, 81 + 5 * 16));
}

#[test]
fn idle_characters_wander_each_their_own_way_and_stay_inside_walls() {
    let mut game = Game::new("");
    game.hut([2, 0, 2], [12, 0, 12]);
    let ids = [(); 6].map(|()| game.spawn("visitor", [7, 0, 7]));
    let mut seen = BTreeSet::new();
    for _ in 0..40 {
        game.run(25);
        seen.extend(ids.map(|id| game.place_of(id)));
    }
    assert!(seen.len() > 20);
    assert!(
        seen.iter()
            .all(|[x, _, z]| (3..12).contains(x) && (3..12).contains(z))
    );
    assert!(BTreeSet::from(ids.map(|id| game.place_of(id))).len() > 3);
}

#[test]
fn a_walker_goes_round_a_wall_built_at_any_moment_of_the_walk() {
    for (delay, goal) in (0..16).flat_map(|delay| [(delay, [12, 0, 2]), (delay, [12, 0, 12])]) {
        let mut game = Game::new("");
        let id = walker(&mut game, [2, 0, 2], goal);
        game.run(delay);
        game.fill("wall", [6, 0, 0], [6, 0, 14]);
        let cells = trail(&mut game, id);
        assert!(
            cells.contains(&[6, 0, 15]) && cells.last() == Some(&goal),
            "{cells:?}"
        );
    }
}

#[test]
fn a_walker_gives_up_at_a_door_that_is_locked_on_the_way() {
    let mut game = Game::new("");
    game.fill("wall", [30, 0, 0], [30, 0, 39]);
    game.put("door", [30, 0, 9]);
    let id = walker(&mut game, [2, 0, 2], [35, 0, 2]);
    game.run(10);
    game.set_lock([30, 0, 9], true);
    assert!(trail(&mut game, id).iter().all(|place| place[0] < 30));
    assert_eq!(game.heard("gave_up")[0].character, id);
}

#[test]
fn someone_who_is_built_on_stays_on_their_side_of_the_walls() {
    let mut game = Game::new("");
    game.hut([2, 0, 2], [12, 0, 8]);
    let id = game.spawn("visitor", [3, 0, 3]);
    game.fill("wall", [3, 0, 3], [7, 0, 7]);
    assert_eq!(game.place_of(id), [8, 0, 3]);
    game.place("desk", [8, 0, 3]);
    assert_eq!(game.place_of(id), [8, 0, 4]);
    game.check();
}

#[test]
fn someone_whose_floor_is_taken_away_lands_below() {
    let mut game = Game::new("");
    game.fill("ground", [4, 1, 4], [6, 1, 6]);
    let id = game.spawn("visitor", [5, 1, 5]);
    game.fill("empty", [4, 1, 4], [6, 1, 6]);
    assert_eq!(game.place_of(id), [5, 0, 5]);
}

#[test]
fn the_last_cell_to_stand_on_cannot_be_built_on() {
    let mut game = Game::start(Factory::default(), rules(""), [3, 1, 3], 1);
    game.spawn("visitor", [1, 0, 1]);
    let everywhere =
        table! { "type": "set_terrain", "from": [0, 0, 0], "to": [2, 0, 2], "terrain": "wall" };
    assert_eq!(game.refusal(everywhere), "nowhere_to_stand");
}

#[test]
fn a_crowd_that_is_sent_far_sets_off_over_more_ticks_than_one_that_is_sent_near() {
    let paths_in_first_tick = |x| {
        let mut game = Game::start(simworld_host::Factory::default(), rules(""), [700, 1, 4], 1);
        for _ in 0..200 {
            let id = game.spawn("visitor", [0, 0, 0]);
            game.send(id, [x, 0, 0]);
        }
        game.run(1);
        game.world.colony().effort().paths
    };
    assert_eq!(
        (paths_in_first_tick(63), paths_in_first_tick(640)),
        (200, 24)
    );
}
