//! The generators beside `rand_mt` and `rand_xoshiro`.

use std::hint::black_box;

use simworld_bench::{Figure, Target, nanoseconds_each};
use simworld_random::rand_core::{Rng, SeedableRng};
use simworld_random::{Keyed, Mt19937, Mt19937_64, RandomExt, SplitMix64, Xoshiro256StarStar};

const ROUNDS: usize = 201;
const DRAWS: u32 = 50_000;

/// The median cost of each, over short turns taken alternately so that noise falls on both alike.
fn race<A, B>(calls: u32, mut ours: impl FnMut() -> A, mut theirs: impl FnMut() -> B) -> [f64; 2] {
    let rounds = [(); ROUNDS].map(|()| [turn(calls, &mut ours), turn(calls, &mut theirs)]);
    [0, 1].map(|side| {
        let mut costs = rounds.map(|round| round[side]);
        costs.sort_by(f64::total_cmp);
        costs[ROUNDS / 2]
    })
}

/// Not inlined, so that each side's loop is compiled on its own.
#[inline(never)]
fn turn<T>(calls: u32, work: &mut impl FnMut() -> T) -> f64 {
    nanoseconds_each(calls, work)
}

fn draws<T>(name: &str, rival: &str, ours: impl FnMut() -> T, theirs: impl FnMut() -> T) {
    let [ours, theirs] = race(DRAWS, ours, theirs);
    Figure::new(name, ours, "ns").report_against(rival, theirs, Target::Within(1.05));
}

fn fills(
    name: &str,
    rival: &str,
    length: usize,
    target: Target,
    mut ours: impl RandomExt,
    mut theirs: impl Rng,
) {
    let (mut our_bytes, mut their_bytes) = (vec![0u8; length], vec![0u8; length]);
    let [ours, theirs] = race(
        (1 << 18) / length as u32,
        || ours.fill(black_box(&mut our_bytes[..])),
        || theirs.fill_bytes(black_box(&mut their_bytes)),
    );
    let name = format!("{name} fill, {length} bytes");
    Figure::new(&name, ours, "ns").report_against(rival, theirs, target);
}

fn main() {
    let (mut ours, mut theirs) = (Mt19937::new(1), rand_mt::Mt::new(1));
    for (length, target) in [(64 << 10, Target::Faster(2.5)), (16, Target::None)] {
        fills(
            "MT19937",
            "rand_mt",
            length,
            target,
            ours.clone(),
            theirs.clone(),
        );
    }
    draws(
        "MT19937 draw",
        "rand_mt",
        move || ours.next32(),
        move || theirs.next_u32(),
    );

    let (mut ours, mut theirs) = (Mt19937_64::new(1), rand_mt::Mt64::new(1));
    fills(
        "MT19937-64",
        "rand_mt",
        64 << 10,
        Target::None,
        ours.clone(),
        theirs.clone(),
    );
    draws(
        "MT19937-64 draw",
        "rand_mt",
        move || ours.next64(),
        move || theirs.next_u64(),
    );

    let mut ours = Xoshiro256StarStar::new(1);
    let mut theirs = rand_xoshiro::Xoshiro256StarStar::seed_from_u64(1);
    fills(
        "xoshiro256**",
        "rand_xoshiro",
        64 << 10,
        Target::None,
        ours.clone(),
        theirs.clone(),
    );
    draws(
        "xoshiro256** draw",
        "rand_xoshiro",
        move || ours.next64(),
        move || theirs.next_u64(),
    );

    let mut ours = SplitMix64::new(1);
    let mut theirs = rand_xoshiro::SplitMix64::seed_from_u64(1);
    draws(
        "SplitMix64 draw",
        "rand_xoshiro",
        move || ours.next64(),
        move || theirs.next_u64(),
    );

    let mut random = Xoshiro256StarStar::new(1);
    let [select, keyed] = race(
        DRAWS,
        move || random.select(black_box(1000u32)),
        || Keyed::new(black_box(42), 1, black_box(2), black_box(3)).next64(),
    );
    Figure::new("xoshiro256** select(1000)", select, "ns").report();
    Figure::new("Keyed, made and drawn from", keyed, "ns").report();
}
