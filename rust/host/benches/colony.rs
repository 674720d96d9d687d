//! The colony through the Rust interface: a whole day, and memory, hashing and reactions at 100,000.

use std::alloc::System;
use std::hint::black_box;

use cap::Cap;
use simworld_bench::{Figure, Target, nanoseconds_each};
use simworld_host::colony::{Character, Sort};
use simworld_host::{Simulation, table};

mod support;
use support::prison;

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

const DAY_TICKS: u32 = 28_800;
const LARGE: usize = 100_000;
/// Into the first meal, when the most people have routes and stand in queues.
const BREAKFAST_TICKS: u32 = 700;

fn main() {
    let mut small = prison(1000);
    let tick = nanoseconds_each(DAY_TICKS, || small.step().unwrap());
    Figure::new(
        "a day at 1,000, for each character-tick",
        tick / 1000.0,
        "ns",
    )
    .report();
    drop(small);

    let mut world = prison(LARGE);
    (0..BREAKFAST_TICKS).for_each(|_| world.step().unwrap());
    let each = |bytes: usize| bytes as f64 / LARGE as f64;
    let working = HEAP.allocated() - world.keyframe_bytes() - world.record_bytes();
    Figure::new("state and caches for each character", each(working), "B").report_against(
        "1 KB",
        1024.0,
        Target::Within(1.0),
    );
    Figure::new(
        "the scenario's journal for each character",
        each(world.record_bytes()),
        "B",
    )
    .report();
    Figure::new(
        "keyframes for each character, so far",
        each(world.keyframe_bytes()),
        "B",
    )
    .report();
    hashing(&mut *world);
    Figure::new(
        "from a lockdown until every prisoner has decided",
        reaction_ticks(&mut *world).into(),
        "ticks",
    )
    .report();
}

fn hashing(world: &mut dyn Simulation) {
    let row_bytes = world.colony().rules().layout(Sort::Character).row_bytes();
    let source = vec![1u8; LARGE * (size_of::<Character>() + row_bytes)];
    let mut copy = vec![2u8; source.len()];
    let (mut full, mut unchanged, mut memcpy) = (0.0, 0.0, 0.0);
    let rounds = 10;
    for round in 0..rounds {
        // A change to every page of characters and of their numbers, so that no digest is kept.
        for id in world
            .colony()
            .characters()
            .ids()
            .step_by(16)
            .collect::<Vec<_>>()
        {
            world.submit(&table! { "type": "set_stat", "character": id, "stat": "daring", "value": -1 - round }).unwrap();
        }
        world.apply_commands().unwrap();
        full += nanoseconds_each(1, || world.hash());
        unchanged += nanoseconds_each(1, || world.hash());
        memcpy += nanoseconds_each(1, || black_box(&mut copy).copy_from_slice(&source));
    }
    let microseconds = |total: f64| total / f64::from(rounds) / 1000.0;
    let baseline = "a memcpy of the characters' state";
    Figure::new("a full hash", microseconds(full), "us").report_against(
        baseline,
        microseconds(memcpy),
        Target::Within(6.0),
    );
    Figure::new("a hash with nothing changed", microseconds(unchanged), "us").report();
}

fn reaction_ticks(world: &mut dyn Simulation) -> u32 {
    let start = world.tick();
    let prisoner = world.colony().rules().roles.find("prisoner").unwrap();
    world
        .submit(&table! { "type": "lockdown", "on": true })
        .unwrap();
    let is_late =
        |character: &Character| character.role == prisoner && character.decided_at < Some(start);
    while world
        .colony()
        .characters()
        .iter()
        .any(|(_, character)| is_late(character))
    {
        world.step().unwrap();
    }
    world.tick() - start
}
