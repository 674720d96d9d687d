//! Files as people really save them, and files that are past a limit.

use std::fs;

use simworld_host::colony::RemoveObject;
use simworld_host::core::MAX_PENDING_COMMANDS;
use simworld_host::{Error, Factory, MAX_FILE_BYTES, ScenarioOptions, read_from_disk};

use crate::support::*;

const RULES: &str = "[world]
first_names = ['Zoë', 'Пётр']
[terrain]
ground = { symbol = '.' }
'стена' = { kind = 'wall', symbol = 'й' }
[roles.'élève']
";
const SCENARIO: &str = "size = [8, 1, 6]
rules = '../règles du jeu/правила.toml'
[legend]
'é' = { character = 'élève' }
[[floors]]
plan = '''

ййй
й.é
'''
[[commands]]
type = 'set_data'
key = 'letter'
value = '''
Dear
'''
";

/// Saves both files in folders with awkward names, and runs them.
fn hash(save: impl Fn(&str) -> Vec<u8>) -> Result<String, Error> {
    let folder = tempfile::tempdir().unwrap();
    let files = ["мои карты/école 1.toml", "règles du jeu/правила.toml"];
    let files = files.map(|file| folder.path().join(file));
    for (file, text) in files.iter().zip([SCENARIO, RULES]) {
        fs::create_dir(file.parent().unwrap()).unwrap();
        fs::write(file, save(text)).unwrap();
    }
    let (path, options) = (files[0].to_str().unwrap(), ScenarioOptions::default());
    let mut game = Game::of(Factory::default().start_scenario(path, &options, &read_from_disk)?);
    assert_eq!(game.place_of(1), [2, 0, 2]);
    game.run(40);
    Ok(game.hash())
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn a_file_gives_the_same_world_however_it_is_saved() {
    let plain = hash(|text| text.into()).unwrap();
    let ways: [fn(&str) -> Vec<u8>; 10] = [
        |text| text.replace('\n', "\r").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| {
            utf16(
                &format!("\u{feff}{text}").replace('\n', "\r\n"),
                u16::to_le_bytes,
            )
        },
        |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        |text| {
            text.replace('\n', " \t\n")
                .replace("Dear \t", "Dear")
                .into()
        },
        |text| text.replace("й\n", "й\u{a0}\n").into(),
        |text| text.trim_end().into(),
        |text| {
            text.replace('é', "e\u{301}")
                .replace('й', "и\u{306}")
                .into()
        },
        |text| text.replace('/', "\\").into(),
    ];
    for (index, way) in ways.into_iter().enumerate() {
        assert_eq!(hash(way), Ok(plain.clone()), "way {index}");
    }
    assert_ne!(hash(|text| text.replace("Dear", "Deer").into()), Ok(plain));
}

#[test]
fn a_file_that_cannot_be_understood_is_refused_with_the_cause() {
    let error = |save: fn(&str) -> Vec<u8>| hash(save).unwrap_err();
    let latin_1 = |text: &str| text.chars().map(|letter| letter as u8).collect();
    assert_has(
        error(|text| format!("```toml\n{text}```").into()),
        "a Markdown fence",
    );
    assert_has(error(latin_1), "1.toml:2: this is not UTF-8 text");
    assert_has(
        error(|text| utf16(text, u16::to_le_bytes)),
        "save the file as UTF-8",
    );
    assert_has(
        error(|text| text.replace("й.", "й\t").into()),
        "1.toml:9: there is a tab in column 2",
    );
    assert_has(
        error(|text| text.replace("'letter'", "“letter”").into()),
        "1.toml:13: ",
    );
    assert_has(
        error(|text| text.replace("'letter'", "“letter”").into()),
        "straight quotes",
    );
}

fn refusal(scenario: &str) -> Error {
    let text = format!("rules = 'rules.toml'\n{scenario}");
    try_scenario(Factory::default(), &text, "").err().unwrap()
}

#[test]
fn a_file_that_is_too_large_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(64 * MAX_FILE_BYTES).unwrap();
    let read = read_from_disk(file.path().to_str().unwrap());
    assert_eq!(read, Err("it is larger than 256 MiB".into()));
}

#[test]
fn a_file_with_too_many_values_is_refused_before_it_is_parsed() {
    let scenario = format!("a = [{}", "0,".repeat(2_500_000));
    assert_has(refusal(&scenario), "at most 5000000 keys, values");
}

#[test]
fn a_map_or_a_crowd_that_is_too_large_is_refused_before_it_is_made() {
    for size in ["4097, 1, 1", "1, 65, 1", "4096, 5, 4096"] {
        assert_has(refusal(&format!("size = [{size}]")), "a map cannot be");
    }
    let crowd = format!("{}\n", "v".repeat(2000)).repeat(1001);
    let scenario = format!(
        "size = [2000, 1, 2000]\nlegend.v.character = 'visitor'\n[[floors]]\nplan = '''\n{crowd}'''"
    );
    assert_has(
        refusal(&scenario),
        ":1006: a world holds at most 2000000 characters",
    );
}

#[test]
fn nesting_that_is_too_deep_is_refused() {
    let nested = |depth| format!("{}1{}", "[".repeat(depth), "]".repeat(depth));
    let data = |depth| {
        let command = "[[commands]]\ntype = 'set_data'\nkey = 'a'";
        format!("size = [1, 1, 1]\n{command}\nvalue = {}", nested(depth))
    };
    try_scenario(Factory::default(), &data(32), "").unwrap();
    assert_has(refusal(&data(33)), "at most 32 deep");
    assert_has(refusal(&data(100_000)), ":6: values are nested too deep");
    assert_has(
        refusal(&format!("{}a = 1", "a.".repeat(100_000))),
        "nested too deep",
    );
}

#[test]
fn a_command_is_refused_when_too_many_wait_and_the_world_is_unharmed() {
    let mut game = Game::new("");
    let before = game.hash();
    let mut submit = || game.world.submit_stock(RemoveObject { object: 1 }.into());
    assert!((0..MAX_PENDING_COMMANDS).all(|_| submit().is_ok()));
    assert_has(
        submit().unwrap_err(),
        "4000000 commands are waiting already",
    );
    assert_eq!(game.hash(), before);
}
