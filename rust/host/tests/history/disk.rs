use std::fs;
use std::num::NonZeroU8;

use simworld_host::{Autosaver, Error, FileKind, autosaves, write_atomically};

use crate::support::*;

#[test]
fn autosaves_rotate_and_hold_the_world_as_it_was_when_captured() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/auto.simsave");
    let (mut world, mut saver) = (building_at(0), Autosaver::default());
    for tick in [10, 20, 30, 40, 50] {
        let capture = world.capture(FileKind::Save).unwrap();
        saver
            .begin(capture, path.clone(), NonZeroU8::new(3).unwrap())
            .unwrap();
        run_to(&mut *world, tick);
        assert_eq!(saver.wait(), Some(Ok(())));
    }
    let tick_of = |path: &_| parse(&fs::read(path).unwrap()).summary().tick;
    assert_eq!(
        autosaves(&path).iter().map(tick_of).collect::<Vec<_>>(),
        [40, 30, 20]
    );
    assert!(folder.path().join("new/auto.3.simsave").exists());
    assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 3);
}

#[test]
fn a_folder_is_not_written_over() {
    let folder = tempfile::tempdir().unwrap();
    assert!(matches!(
        write_atomically(folder.path(), b"x"),
        Err(Error::Unwritable { .. })
    ));
}

#[test]
#[cfg(unix)]
fn writing_to_a_link_replaces_the_file_that_it_leads_to() {
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    fs::write(&file, "old").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    write_atomically(&link, b"new").unwrap();
    assert_eq!(fs::read(file).unwrap(), b"new");
}
