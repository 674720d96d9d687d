//! A player who does anything at all, at random.

use std::collections::BTreeSet;

use simworld_host::colony::StockCommand;
use simworld_host::core::Command;
use simworld_host::{Factory, PRISON_RULES, queries};
use simworld_soak::{Player, SMALL_PRISON, prison_rules};

use crate::support::*;

fn prison_player(seed: u64) -> Player {
    Player::new(seed, prison_rules(PRISON_RULES).unwrap())
}

pub fn small_prison(factory: Factory, seed: u64, checkpoint_ticks: u32) -> Game {
    try_scenario(
        factory,
        &format!("seed = {seed}\ncheckpoint_ticks = {checkpoint_ticks}\n{SMALL_PRISON}"),
        "",
    )
    .unwrap()
}

#[test]
fn the_seed_and_the_journal_reproduce_every_checkpoint() {
    let mut verdicts = BTreeSet::new();
    for seed in seeds(3) {
        let (mut game, mut player) = (
            small_prison(Factory::default(), seed, 20),
            prison_player(seed),
        );
        for _ in 0..200 {
            game.world.submit(&player.command(&*game.world)).unwrap();
            game.run(player.below(12) as u32);
        }
        game.run(1);
        let mut again = Game::start(
            Factory::default(),
            whole_rules(PRISON_RULES).unwrap(),
            [30, 2, 16],
            seed,
        );
        for index in 0..game.world.journal_length() {
            let entry = game.world.journal_entry(index).unwrap();
            verdicts.insert((entry.text("command.type"), entry.flag("ok")));
            again
                .world
                .submit_at(entry.int("tick") as u32, entry.look("command"))
                .unwrap();
        }
        again.run(game.tick());
        assert_eq!(
            again.world.checkpoints(),
            game.world.checkpoints(),
            "seed {seed}"
        );
        assert_eq!(again.hash(), game.hash());
    }
    for kind in StockCommand::types().filter(|kind| kind.name != "run_command") {
        assert!(
            verdicts.contains(&(kind.name.into(), true)),
            "no {} was applied",
            kind.name
        );
    }
    assert!(
        verdicts
            .iter()
            .filter(|(_, is_applied)| !is_applied)
            .count()
            > 12
    );
}

#[test]
fn thousands_of_previews_and_queries_change_no_present_or_future_hash() {
    let [mut asked, mut left_alone] = [(); 2].map(|()| small_prison(Factory::default(), 1, 20));
    let (mut player, mut onlooker) = (prison_player(1), prison_player(2));
    for _ in 0..100 {
        let before = asked.hash();
        for _ in 0..20 {
            let (colony, [from, to]) = (
                asked.world.colony(),
                [(); 2].map(|()| onlooker.cell(&*asked.world)),
            );
            let (guard, bed) = (
                colony.rules().roles.find("guard").unwrap(),
                colony.rules().objects.find("bed").unwrap(),
            );
            _ = asked
                .world
                .preview(&onlooker.command(&*asked.world))
                .unwrap();
            assert_eq!(
                colony.find_path(from, to, guard, &mut Vec::new()),
                colony.can_reach(from, to, guard)
            );
            colony.find_nearest_object(from, bed, guard, &mut Vec::new());
            queries::character(&*asked.world, onlooker.id(colony.characters()));
            asked.eval("random(1, 6) + pick(characters).hunger");
        }
        assert_eq!(asked.hash(), before);
        let command = player.command(&*asked.world);
        let preview = asked.world.preview(&command).unwrap();
        for game in [&mut asked, &mut left_alone] {
            assert_eq!(game.attempt(command.clone()).err(), preview.clone().err());
            game.run(20);
        }
    }
    assert_eq!(asked.world.checkpoints(), left_alone.world.checkpoints());
}
