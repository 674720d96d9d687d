use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use simworld_host::{Error, Factory, FileKind, WorldFile};
use simworld_random::{RandomExt, Xoshiro256StarStar};

use crate::forge::Forgery;
use crate::planted;
use crate::support::*;

const MEMORY_CAP: isize = 32 << 20;

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: it only counts what passes to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get().saturating_add_unsigned(layout.size()));
        PEAK.set(PEAK.get().max(HELD.get()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get().saturating_sub_unsigned(layout.size()));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn load(bytes: &[u8]) -> Result<Box<dyn simworld_host::Simulation>, Error> {
    PEAK.set(HELD.get());
    let before = HELD.get();
    let loaded = WorldFile::parse("bad", bytes).and_then(|file| Factory::default().load(&file));
    assert!(
        PEAK.get() - before < MEMORY_CAP,
        "took {} bytes",
        PEAK.get() - before
    );
    loaded
}

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let error = load(bytes).err().expect("it loaded");
    assert!(
        matches!(error, Error::BadFile { .. }) && error.to_string().contains(cause),
        "{error}"
    );
}

fn good() -> Vec<u8> {
    bytes_of(&*building_at(100), FileKind::Save)
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    let good = good();
    assert_refused(&[], "it is empty");
    (1..good.len())
        .step_by(3)
        .for_each(|length| assert_refused(&good[..length], "cut short"));
}

#[test]
fn a_flipped_bit_anywhere_is_refused() {
    let mut bytes = good();
    for index in (0..200).chain((200..bytes.len()).step_by(7)) {
        bytes[index] ^= 1 << (index % 8);
        assert_refused(&bytes, if index < 12 { "" } else { "damaged" });
        bytes[index] ^= 1 << (index % 8);
    }
    bytes.push(0);
    assert_refused(&bytes, "follow its last section");
}

planted!(Other {} | _, _ | ());

#[test]
fn foreign_and_newer_files_are_refused_as_such() {
    assert_refused(
        b"\x89PNG\r\n\x1a\n and so on, and so on",
        "not a SimWorld save or replay",
    );
    assert_refused(
        &bytes_of(&*start(with::<Other>()), FileKind::Save),
        "written with the extension \"planted\"",
    );
    let mut forgery = Forgery::of(&good());
    assert_eq!(forgery.bytes(), good());
    forgery.format_version += 1;
    assert_refused(&forgery.bytes(), "from a newer SimWorld");
}

#[test]
fn a_block_cannot_claim_more_than_it_holds_or_be_used_twice() {
    let mut forgery = Forgery::of(&good());
    let mut blocks = forgery.blocks();
    blocks.iter_mut().for_each(|block| block.1 = 1 << 40);
    forgery.set(1, &blocks);
    assert_refused(&forgery.bytes(), "the length that it claims");
    forgery.set(3, &vec![0_u32; 100_000]);
    assert_refused(&forgery.bytes(), "twice");
}

fn mutate(bytes: &mut Vec<u8>, random: &mut Xoshiro256StarStar) {
    let at = random.select_index(bytes.len()).unwrap();
    match random.next8() % 8 {
        0 => drop(bytes.remove(at)),
        1 | 2 => {
            let huge = (1_u64 << (random.next8() % 64)).to_le_bytes();
            bytes[at..]
                .iter_mut()
                .zip(huge)
                .for_each(|(byte, huge)| *byte = huge);
        }
        3 => bytes[at] = 0xff,
        4 => bytes[at] = bytes[at].wrapping_add(1),
        5 => bytes[at] = bytes[at].wrapping_sub(1),
        _ => bytes[at] = random.next8(),
    }
}

/// `MUTATIONS=100000` searches further.
#[test]
fn well_checksummed_nonsense_is_refused_or_runs_without_a_fault() {
    let count = std::env::var("MUTATIONS").map_or(500, |count| count.parse().unwrap());
    let mut original = Forgery::of(&good());
    // In a file of another version, the hash does not give the change away.
    original.simulation_version += 1;
    let (mut refused, mut faults) = (0, std::collections::BTreeMap::new());
    for seed in 0..count {
        let (mut forgery, random) = (original.clone(), &mut Xoshiro256StarStar::new(seed));
        match random.next8() as usize % 20 {
            section @ 0..5 => mutate(&mut forgery.sections[section], random),
            _ => forgery.edit_block(random.next32() as usize, |bytes| mutate(bytes, random)),
        }
        match load(&forgery.bytes()) {
            Ok(mut world) => faults.extend(
                (0..110)
                    .find_map(|_| world.step().err())
                    .map(|fault| (fault.to_string(), seed)),
            ),
            Err(Error::BadFile { cause, .. }) if cause.contains("panic") => {
                faults.insert(cause, seed);
            }
            Err(Error::BadFile { .. }) => refused += 1,
            Err(other) => panic!("seed {seed}: {other}"),
        }
    }
    assert!(refused > count / 5);
    assert!(faults.is_empty(), "{faults:#?}");
}
