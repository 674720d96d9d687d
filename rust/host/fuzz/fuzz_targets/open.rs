//! Any panic is a finding, even one that the host would catch.
//!
//! Random bytes would never get past a checksum, so the input is also read as edits to the fixture,
//! which is then given true checksums. Each edit takes four bytes: a part, an offset, and a value.

#![no_main]

#[path = "../../tests/history/forge.rs"]
mod forge;

use simworld_host::{Factory, WorldFile};

const FIXTURE: &[u8] = include_bytes!("../../tests/fixtures/format-1.simsave");

fn open(bytes: &[u8]) {
    let Ok(file) = WorldFile::parse("fuzzed", bytes) else {
        return;
    };
    let factory = Factory::default();
    for mut world in [factory.load(&file), factory.replay(&file)]
        .into_iter()
        .flatten()
    {
        (0..world.journal_length().min(50)).for_each(|index| drop(world.journal_entry(index)));
        _ = (0..25).try_for_each(|_| world.step());
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    open(input);
    let mut forgery = forge::Forgery::of(FIXTURE);
    // In a file of another version, the hash does not give the change away.
    forgery.simulation_version += 1;
    let mut edits = input.as_chunks::<4>().0.to_vec();
    // Blocks first, while their section can still be read.
    edits.sort_by_key(|edit| std::cmp::Reverse(edit[0]));
    for [part, low, high, value] in edits {
        let edit = |bytes: &mut Vec<u8>| {
            let offset = usize::from(u16::from_le_bytes([low, high])) % bytes.len();
            bytes[offset] = value;
        };
        match forgery.sections.get_mut(usize::from(part)) {
            Some(section) => edit(section),
            None => forgery.edit_block(part.into(), edit),
        }
    }
    open(&forgery.bytes());
});
