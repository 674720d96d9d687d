//! Generated prisons.

use simworld_generator::prison;
use simworld_host::Factory;

use crate::support::*;

#[test]
fn a_prison_of_any_size_has_that_many_people_and_only_working_rooms() {
    for (characters, seed) in [(4, 0), (5, u64::MAX), (250, 2), (251, 3), (751, 4)] {
        let game = Game::prison_of(Factory::default(), characters, seed);
        let colony = game.world.colony();
        assert_eq!(
            (colony.characters().len(), game.world.seed()),
            (characters, seed)
        );
        assert!(colony.rooms().iter().all(|(_, room)| room.is_working));
        assert!(game.eval("count(objects.bed) >= count(roles.prisoner)") != 0);
        assert!(game.eval("count(roles.guard) and count(roles.cook) and count(roles.worker)") != 0);
        let inmate = game.place_of(game.with_role("prisoner")[0]);
        assert!(
            !game.can_reach(inmate, [0, 0, 0], "prisoner")
                && game.can_reach(inmate, [0, 0, 0], "guard")
        );
        for (_, object) in colony.objects().iter() {
            assert!(object.slots(colony.rules()).all(|slot| game.can_reach(
                inmate,
                at(slot),
                "guard"
            )));
        }
    }
}

#[test]
fn the_layout_follows_the_seed() {
    let layout = |seed| {
        prison(300, seed)
            .unwrap()
            .split_once("[[floors]]")
            .unwrap()
            .1
            .to_owned()
    };
    assert_eq!(layout(1), layout(1));
    assert_ne!(layout(1), layout(2));
}

#[test]
fn a_prison_that_cannot_be_is_refused() {
    for characters in [0, 3, 1_000_001, usize::MAX] {
        assert_has(
            prison(characters, 1).unwrap_err(),
            "from 4 to 1000000 characters",
        );
    }
}
