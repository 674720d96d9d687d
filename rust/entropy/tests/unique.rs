//! Generators from this crate never repeat each other.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::process::{Command, Stdio};
use std::{env, thread};

use simworld_entropy::{PlatformRandom, Random, StirredTwister};
use simworld_random::rand_core::Rng;
use simworld_random::{RandomExt, TwisterParameters};

fn first_draw_with_a_stopped_clock() -> u128 {
    Random::with_clock(|| 7).next_uint()
}

#[test]
fn generators_made_in_the_same_instant_on_many_threads_differ() {
    let make = || [(); 25].map(|()| first_draw_with_a_stopped_clock());
    let threads = [(); 8].map(|()| thread::spawn(make));
    let draws: BTreeSet<_> = threads
        .into_iter()
        .flat_map(|t| t.join().unwrap())
        .collect();
    assert_eq!(draws.len(), 200);
}

#[test]
fn generators_made_in_the_same_instant_in_other_processes_differ() {
    const CHILD: &str = "SIMWORLD_PRINT_FIRST_DRAW";
    if env::var_os(CHILD).is_some() {
        return eprint!("{}", first_draw_with_a_stopped_clock());
    }
    let children = [(); 4].map(|()| {
        Command::new(env::current_exe().unwrap())
            .args(["in_other_processes", "--nocapture"])
            .env(CHILD, "1")
            .stdout(Stdio::null())
            .output()
            .unwrap()
    });
    let draws = children.map(|child| {
        String::from_utf8(child.stderr)
            .unwrap()
            .parse::<u128>()
            .unwrap()
    });
    assert_eq!(BTreeSet::from(draws).len(), 4);
}

fn counting(readings: &Cell<u64>) -> impl FnMut() -> u64 {
    || readings.replace(readings.get() + 1)
}

#[test]
fn the_clock_is_read_a_thousand_times_and_then_every_hundred_refills() {
    let readings = Cell::new(0);
    let mut random = Random::with_clock(counting(&readings));
    for expected in [1000, 1001, 1002] {
        random.next32();
        assert_eq!(readings.get(), expected);
        random.fill(&mut vec![0u32; 100 * 624 - 1]);
        assert_eq!(readings.get(), expected);
    }
}

#[test]
fn both_counts_come_from_the_parameter_set() {
    struct Restless;
    impl TwisterParameters<4> for Restless {
        type Word = u16;
        const MIDDLE: usize = 2;
        const LOW_BITS: u32 = 3;
        const TWIST: u16 = 0x9909;
        const TEMPER_1: (u32, u16) = (5, 0xffff);
        const TEMPER_2: (u32, u16) = (3, 0x9d2c);
        const TEMPER_3: (u32, u16) = (7, 0xefc6);
        const TEMPER_4: u32 = 9;
        const SEED_MULTIPLIER: u16 = 25173;
        const STIR_ROUNDS: u32 = 5;
        const REFILLS_PER_STIR: u32 = 2;
    }
    let readings = Cell::new(0);
    let mut random = StirredTwister::<Restless, 4, _>::with_clock(counting(&readings));
    assert_eq!(readings.get(), 5);
    random.fill(&mut [0u16; 3 * 8 + 1]);
    assert_eq!(readings.get(), 8);
}

#[test]
fn this_machines_generators_set_every_bit_about_half_the_time() {
    let generators: [&mut dyn Rng; 2] = [&mut Random::new(), &mut PlatformRandom::new()];
    for generator in generators {
        let words = [(); 4000].map(|()| generator.next_u64());
        for bit in 0..64 {
            let ones = words.iter().filter(|&&word| word >> bit & 1 == 1).count();
            // Nine standard deviations: these are not seeded, and must never fail by chance.
            assert!((1715..2285).contains(&ones), "bit {bit}: {ones}");
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn rdrand_is_used_where_the_processor_has_it() {
    assert_eq!(
        PlatformRandom::new().is_hardware(),
        is_x86_feature_detected!("rdrand")
    );
}
