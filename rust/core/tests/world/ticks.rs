use simworld_core::*;
use simworld_random::RandomExt;

use crate::tiny::*;

#[derive(Default)]
struct Log(Vec<String>);

impl Observer<Garden> for Log {
    fn before_system(&mut self, name: &'static str, state: &State<Garden>) {
        self.0
            .push(format!("{name} {} {}", state.tick, state.game.plants.len()));
    }

    fn after_system(&mut self, _: &'static str, state: &State<Garden>) {
        self.0
            .push(format!("-> {} {}", state.tick, state.game.plants.len()));
    }

    fn watches(&mut self, _: u64) -> bool {
        true
    }

    fn decided(&mut self, entity: u64, _: u64) {
        self.0.push(format!("decided {entity}"));
    }
}

#[test]
fn a_tick_applies_commands_then_runs_systems_then_commits() {
    let (mut watched, mut unwatched, mut log) = (garden(1), garden(1), Log::default());
    watched.submit(Sow { ripe_in: 0 }).unwrap();
    unwatched.submit(Sow { ripe_in: 0 }).unwrap();
    let notices: Vec<_> = watched.step(&mut log).unwrap().collect();
    assert!(
        matches!(notices[..], [Notice::Applied(Ticket(1), Some(a)), Notice::Event(b)] if a == b)
    );
    assert_eq!(
        log.0.join(", "),
        "commands 0 0, -> 0 1, grow 0 1, decided 1, -> 0 1, pests 0 1, -> 0 1, commit 0 1, -> 1 0"
    );
    run(&mut unwatched, 1);
    assert_eq!(watched.hash(), unwatched.hash());
}

#[test]
fn applying_commands_alone_passes_no_time_and_changes_no_future() {
    let (mut paused, mut plain) = (garden(1), garden(1));
    for ripe_in in [3, 9] {
        paused.submit(Sow { ripe_in }).unwrap();
        paused.apply_commands(&mut ()).unwrap();
        plain.submit(Sow { ripe_in }).unwrap();
    }
    assert_eq!((paused.tick(), paused.game().plants.len()), (0, 2));
    run(&mut paused, 10);
    run(&mut plain, 10);
    assert_eq!(paused.checkpoints(), plain.checkpoints());
}

#[test]
fn a_rejected_command_is_journalled_with_its_reason_and_stamp() {
    let mut world = garden(1);
    world.submit(Sow { ripe_in: 50 }).unwrap();
    run(&mut world, 2);
    let before = bytes_of(world.game());
    let ticket = world.submit(Pull { plant: 9 }).unwrap();
    let notices: Vec<_> = world.apply_commands(&mut ()).unwrap().collect();
    assert!(matches!(notices[..], [Notice::Rejected(t, Refusal::NoSuchPlant)] if t == ticket));
    let entry = world.journal().get(1).unwrap();
    assert_eq!(
        entry.stamp,
        Stamp {
            tick: 2,
            sequence: 2
        }
    );
    assert_eq!(
        *entry.verdict,
        Verdict::Rejected(Box::new(Refusal::NoSuchPlant))
    );
    assert_eq!(Order::decode(entry.bytes), Ok(Pull { plant: 9 }.into()));
    assert_eq!(bytes_of(world.game()), before);
}

#[test]
fn a_preview_gives_the_verdict_and_changes_nothing() {
    let world = garden(1);
    let before = world.hash();
    assert_eq!(
        world.preview(&Pull { plant: 1 }.into()),
        Err(Refusal::NoSuchPlant)
    );
    assert_eq!(world.preview(&Sow { ripe_in: 1 }.into()), Ok(None));
    assert_eq!((world.hash(), world.journal().len()), (before, 0));
}

#[test]
fn a_checkpoint_comes_before_the_commands_of_its_tick() {
    let (mut busy, mut quiet) = (garden(1), garden(1));
    busy.submit_at(5, Sow { ripe_in: 50 }).unwrap();
    run(&mut busy, 12);
    run(&mut quiet, 12);
    assert_eq!(
        busy.checkpoints()
            .iter()
            .map(|c| c.tick)
            .collect::<Vec<_>>(),
        [0, 5, 10]
    );
    assert_eq!(busy.checkpoints()[1], quiet.checkpoints()[1]);
    assert_ne!(busy.checkpoints()[2], quiet.checkpoints()[2]);
    assert_eq!(
        busy.submit_at(11, Sow { ripe_in: 1 }),
        Err(SubmitError::Past(11))
    );
}

#[test]
fn the_hash_is_sensitive_to_the_order_of_rejected_commands() {
    let hash_after = |plants: [u64; 2]| {
        let mut world = garden(1);
        for plant in plants {
            world.submit(Pull { plant }).unwrap();
        }
        run(&mut world, 1);
        world.hash()
    };
    assert_ne!(hash_after([1, 2]), hash_after([2, 1]));
}

#[test]
fn a_change_to_any_field_changes_the_hash_and_only_its_section() {
    type Change = fn(&mut State<Garden>);
    let changes: [(&str, Change); 10] = [
        ("seed", |s| s.seed += 1),
        ("tick", |s| s.tick += 1),
        ("streams", |s| _ = s.streams.needs.next64()),
        ("journal_length", |s| s.journal_length += 1),
        ("journal_digest", |s| s.journal_digest += 1),
        ("plants", |s| _ = s.game.plants.insert(1)),
        ("wakes", |s| s.game.wakes.schedule(0, 1)),
        ("ripe", |s| s.game.ripe.push(Id::from_bits(1).unwrap())),
        ("harvest", |s| *s.game.harvest += 1),
        ("sabotage", |s| {
            s.game.sabotage = Some(Sabotage::FailInSystem)
        }),
    ];
    let mut state = saved_and_loaded(garden(1).state());
    assert_eq!(state.sections().unwrap().len(), changes.len());
    for (name, change) in changes {
        let (sections, hash) = (state.sections().unwrap(), state.hash());
        change(&mut state);
        let after = state.sections().unwrap().into_iter();
        let differing: Vec<_> = after
            .filter(|s| !sections.contains(s))
            .map(|s| s.name)
            .collect();
        assert_eq!(differing, [name]);
        assert_ne!(state.hash(), hash);
    }
}

#[test]
fn the_streams_for_seed_42_are_pinned() {
    let mut s = Streams::new(42);
    let firsts = [&mut s.commands, &mut s.needs, &mut s.ai, &mut s.events].map(|s| s.next64());
    assert_eq!(
        firsts,
        [
            1865750160070900731,
            16536005410662252269,
            12186511277691003091,
            16041810072113905099
        ]
    );
}
