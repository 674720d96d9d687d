use simworld_host::{Error, Factory, FileKind, Notice, table};

use crate::forge::Forgery;
use crate::support::*;

#[test]
fn a_game_saved_at_any_tick_of_building_continues_as_if_it_had_never_stopped() {
    let unbroken = building_at(260);
    let mut world = building_at(0);
    for _ in 0..220 {
        let mut loaded = reloaded(&*world);
        run_to(&mut *loaded, 260);
        assert_eq!(
            loaded.checkpoints(),
            unbroken.checkpoints(),
            "saved at {}",
            world.tick()
        );
        assert_eq!(journal(&*loaded), journal(&*unbroken));
        world.step().unwrap();
    }
}

#[test]
fn a_waiting_command_keeps_its_ticket_through_a_save() {
    let mut world = building_at(5);
    let ticket = world.submit(&spawn(3)).unwrap();
    let mut loaded = reloaded(&*world);
    assert_eq!(loaded.submit(&spawn(4)), world.submit(&spawn(4)));
    loaded.step().unwrap();
    let is_ours =
        |notice: &Notice| matches!(notice, Notice::Applied(applied, _) if *applied == ticket);
    assert!(loaded.notices().iter().any(is_ours));
}

#[test]
fn a_save_made_after_building_while_paused_keeps_what_was_built() {
    let mut world = building_at(40);
    world.submit(&spawn(3)).unwrap();
    world.apply_commands().unwrap();
    let file = file_of(&*world, FileKind::Save);
    assert_eq!(Factory::default().load(&file).unwrap().hash(), world.hash());
    assert_eq!(Factory::default().verify(&file, &mut |_, _| ()), Ok(None));
}

#[test]
fn a_loaded_game_can_go_back_to_before_it_was_saved() {
    let mut loaded = reloaded(&*building_at(900));
    run_to(&mut *loaded, 1000);
    loaded.seek(101).unwrap();
    assert_eq!(loaded.hash(), building_at(101).hash());
}

#[test]
fn a_world_that_has_not_begun_can_be_saved() {
    let mut world = building_at(0);
    world.seek(0).unwrap();
    world.take_over().unwrap();
    assert_eq!(world.journal_length(), 0);
    assert_eq!(reloaded(&*world).hash(), world.hash());
}

#[test]
fn a_save_made_during_a_replay_is_of_that_moment() {
    let mut world = building_at(400);
    world.seek(70).unwrap();
    let mut loaded = reloaded(&*world);
    assert_eq!((loaded.tick(), loaded.replay()), (70, None));
    run_to(&mut *loaded, 400);
    assert_eq!(loaded.hash(), building_at(400).hash());
    assert_eq!(world.replay().unwrap().end, 400);
}

#[test]
fn a_file_of_another_simulation_version_opens_and_plays_on_but_is_not_run_again() {
    let mut forgery = Forgery::of(&bytes_of(&*building_at(600), FileKind::Replay));
    forgery.simulation_version += 1;
    let (file, factory) = (parse(&forgery.bytes()), Factory::default());
    let refusal = factory.verify(&file, &mut |_, _| ()).unwrap_err();
    assert!(
        matches!(refusal, Error::OtherVersion { before: 600, .. }),
        "{refusal}"
    );

    let mut replay = factory.replay(&file).unwrap();
    replay.seek(500).unwrap();
    assert!(replay.tick() < 500 && replay.keyframe_ticks().contains(&replay.tick()));
    assert!(replay.replay().unwrap().is_stopped);
    assert!(
        replay
            .step()
            .unwrap_err()
            .to_string()
            .contains("simulation version")
    );
    replay.take_over().unwrap();
    replay.step().unwrap();

    let mut loaded = factory.load(&file).unwrap();
    run_to(&mut *loaded, 700);
    let mut again = reloaded(&*loaded);
    again.seek(650).unwrap();
    assert_eq!(again.hash(), building_at(650).hash());
    let refusal = factory.verify(&file_of(&*loaded, FileKind::Save), &mut |_, _| ());
    assert!(matches!(
        refusal,
        Err(Error::OtherVersion { before: 600, .. })
    ));
}

#[test]
fn keyframes_share_a_map_that_has_not_changed() {
    let rules = simworld_host::load_rules("", &simworld_host::read_from_disk).unwrap();
    let setup = simworld_host::Setup::new(1, simworld_host::colony::Cell::new(256, 1, 256), rules);
    let mut world = Factory::default().start(setup.unwrap()).unwrap();
    for index in 0..2000_u32 {
        let at = [index.wrapping_mul(2_654_435_761) >> 24, 0, index * 37 % 256];
        let wall = table! { "type": "set_terrain", "from": at, "to": at, "terrain": "wall" };
        world.submit(&wall).unwrap();
    }
    let empty = world.keyframe_bytes();
    world.apply_commands().unwrap();
    world.take_keyframe().unwrap();
    let built = world.keyframe_bytes();
    run_to(&mut *world, 2500);
    assert!(world.keyframe_ticks().len() > 5);
    let later = world.keyframe_bytes() - built;
    assert!(later < (built - empty) / 2, "{empty} {built} {later}");
}
