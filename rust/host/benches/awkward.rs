//! The cases that make colony games stutter.

use simworld_bench::{Figure, Target, milliseconds};
use simworld_host::colony::Cell;
use simworld_host::{Factory, FileKind, Notice, Simulation, Value, WorldFile, table};

mod support;
use support::prison;

const DAY_TICKS: u32 = 28_800;
/// Into the first yard time, when most people are outside.
const YARD_TICKS: u32 = 3000;

fn run(world: &mut dyn Simulation, ticks: u32) {
    (0..ticks).for_each(|_| world.step().unwrap());
}

/// Returns how long the commands took, and how many were applied.
fn apply(world: &mut dyn Simulation, commands: &[Value]) -> (f64, usize) {
    let time = milliseconds(|| {
        commands
            .iter()
            .for_each(|command| _ = world.submit(command).unwrap());
        world.apply_commands().unwrap();
    });
    let notices = world.notices().iter();
    (
        time,
        notices
            .filter(|notice| matches!(notice, Notice::Applied(..)))
            .count(),
    )
}

/// Reports the commands, and the ticks after them beside those of a prison that is left alone.
fn disturb(characters: usize, what: &str, commands: fn(&dyn Simulation) -> Vec<Value>) {
    const TICKS: u32 = 400;
    let mut world = prison(characters);
    world
        .submit(&table! { "type": "set_stat", "stat": "money", "value": i32::MAX })
        .unwrap();
    run(&mut *world, YARD_TICKS - TICKS);
    let ticks = |world: &mut dyn Simulation| {
        let times: Vec<_> = (0..TICKS)
            .map(|_| milliseconds(|| world.step().unwrap()))
            .collect();
        (
            times.iter().sum::<f64>() / f64::from(TICKS),
            times.into_iter().fold(0.0, f64::max),
        )
    };
    let before = ticks(&mut *world);
    let commands = commands(&*world);
    let (time, applied) = apply(&mut *world, &commands);
    assert!(applied * 2 > commands.len(), "{what}: {applied} applied");
    let after = ticks(&mut *world);
    let name = |figure| format!("{characters}: {what}: {figure}");
    Figure::new(&name("the commands"), time, "ms").report();
    Figure::new(&name("mean tick after"), after.0, "ms").report_against(
        "before",
        before.0,
        Target::None,
    );
    Figure::new(&name("worst tick after"), after.1, "ms").report_against(
        "before",
        before.1,
        Target::None,
    );
}

/// The whole width of the map, along the row where the most people are and no object is.
fn busiest_row(world: &dyn Simulation) -> (Cell, Cell) {
    let (colony, size) = (world.colony(), world.colony().map().size());
    let mut people = vec![0; size.depth() as usize];
    for (_, one) in colony.characters().iter() {
        people[one.leg.to().z as usize] += 1;
    }
    for (_, object) in colony.objects().iter() {
        let area = object.footprint(colony.rules());
        people[area.min.z as usize..=area.max.z as usize].fill(0);
    }
    let z = (0..size.depth())
        .max_by_key(|&z| people[z as usize])
        .unwrap();
    (Cell::new(0, 0, z), Cell::new(size.width() - 1, 0, z))
}

fn huge_wall(world: &dyn Simulation) -> Vec<Value> {
    let (from, to) = busiest_row(world);
    vec![table! { "type": "set_terrain", "from": from, "to": to, "terrain": "wall" }]
}

/// Floor for the ground of a whole corner, inside the fence.
fn blueprints(_: &dyn Simulation) -> Vec<Value> {
    vec![
        table! { "type": "plan_terrain", "from": [5, 0, 5], "to": [150, 0, 100], "terrain": "floor" },
    ]
}

/// The same on the upper floor, where nearly all are out of every worker's reach.
fn blueprints_out_of_reach(_: &dyn Simulation) -> Vec<Value> {
    vec![
        table! { "type": "plan_terrain", "from": [5, 1, 5], "to": [150, 1, 100], "terrain": "floor" },
    ]
}

fn everyone_to_one_place(world: &dyn Simulation) -> Vec<Value> {
    let send = |id| table! { "type": "move_character", "character": id, "to": [6, 0, 6] };
    world.colony().characters().ids().map(send).collect()
}

fn a_long_journal() {
    let mut world = prison(1000);
    let tick = |world: &mut dyn Simulation| milliseconds(|| run(world, 2000)) / 2.0;
    let batch: Vec<_> = (0..1000)
        .map(|value| table! { "type": "set_data", "key": "score", "value": value })
        .collect();
    let mut applying = 0.0;
    for _ in 0..1000 {
        applying += apply(&mut *world, &batch).0;
        world.step().unwrap();
    }
    let mut plain = prison(1000);
    run(&mut *plain, 1000);
    let name = |figure| format!("a million commands: {figure}");
    Figure::new(&name("submit and apply"), applying, "ms").report();
    Figure::new(&name("a tick"), tick(&mut *world), "us").report_against(
        "with none",
        tick(&mut *plain),
        Target::None,
    );
    let (mut capture, mut bytes) = (None, Vec::new());
    Figure::new(
        &name("autosave's main thread"),
        milliseconds(|| capture = world.capture(FileKind::Save).ok()),
        "ms",
    )
    .report();
    Figure::new(
        &name("the rest of a save"),
        milliseconds(|| bytes = capture.unwrap().into_bytes().unwrap()),
        "ms",
    )
    .report();
    let load = || {
        Factory::default()
            .load(&WorldFile::parse("save", &bytes).unwrap())
            .unwrap()
    };
    Figure::new(&name("a load"), milliseconds(load), "ms").report();
    Figure::new(
        &name("explain"),
        milliseconds(|| world.explain(1, Some(900)).unwrap()),
        "ms",
    )
    .report();
    Figure::new(
        &name("a seek into them"),
        milliseconds(|| world.seek(500).unwrap()),
        "ms",
    )
    .report();
}

fn a_month() {
    let mut world = prison(1000);
    let days: Vec<_> = (0..30)
        .map(|_| milliseconds(|| run(&mut *world, DAY_TICKS)))
        .collect();
    Figure::new("1000: day 30", days[29], "ms").report_against(
        "day 1",
        days[0],
        Target::Within(1.25),
    );
}

fn main() {
    for characters in [1000, 10_000, 100_000] {
        disturb(characters, "a wall across the map", huge_wall);
        disturb(characters, "thousands of blueprints", blueprints);
        disturb(characters, "the same out of reach", blueprints_out_of_reach);
        disturb(characters, "everyone to one place", everyone_to_one_place);
    }
    a_long_journal();
    a_month();
}
