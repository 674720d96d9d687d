//! Other people's Rust: an extension with its own state, command and system.

use serde::{Deserialize, Serialize};
use simworld_host::colony::{Cell, ColonyGame, Extension, Outcome, Rejection, SpawnCharacter};
use simworld_host::core::{Context, Fault, System, commands};
use simworld_host::{Factory, FileKind, WorldFile, table};

use crate::support::*;

/// Compares the colony's caches with fresh ones, every so many ticks.
#[derive(Default, Serialize, Deserialize)]
pub struct Auditor {
    every: u32,
    audits: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Audit {
    every: u32,
    /// Where a keeper is to appear.
    #[serde(default)]
    keeper: Option<Cell>,
}

commands! {
    pub enum AuditorCommand {
        0x8000, "audit" => Audit,
    }
}

impl Extension for Auditor {
    const NAME: &str = "auditor";
    type Command = AuditorCommand;

    fn validate(
        _: &ColonyGame<Self>,
        AuditorCommand::Audit(audit): &AuditorCommand,
    ) -> Result<(), Rejection> {
        let never = || Rejection::Custom {
            code: "never".into(),
            message: "an audit must come".into(),
        };
        (audit.every > 0).then_some(()).ok_or_else(never)
    }

    fn apply(
        game: &mut ColonyGame<Self>,
        AuditorCommand::Audit(audit): AuditorCommand,
        context: &mut Context<'_, ColonyGame<Self>>,
    ) -> Result<Outcome, Fault> {
        game.extension.every = audit.every;
        let spawn = |at| {
            game.execute(
                SpawnCharacter {
                    role: "keeper".into(),
                    at,
                },
                context,
            )
            .ok()
        };
        Ok(audit.keeper.and_then(spawn).unwrap_or_default())
    }

    fn systems() -> impl Iterator<Item = System<ColonyGame<Self>>> {
        std::iter::once(System {
            name: "audit",
            run: |game: &mut ColonyGame<Self>, context| {
                if context.tick.checked_rem(game.extension.every) != Some(0) {
                    return Ok(());
                }
                game.extension.audits += 1;
                game.colony.check_caches()
            },
        })
    }
}

pub const AUDITED: Factory = Factory::of::<Auditor>();

fn audited() -> Game {
    Game::start(AUDITED, rules(""), [10, 1, 10], 1)
}

#[test]
fn an_extension_has_its_own_command_state_and_system() {
    let mut game = audited();
    let keeper = game.apply(table! { "type": "audit", "every": 10, "keeper": [2, 0, 3] });
    assert_eq!(game.place_of(keeper), [2, 0, 3]);
    game.run(35);
    assert_eq!(game.world.extension_state().int("audits"), 4);
    assert_eq!(game.world.journal_length(), 1);
    assert_eq!(
        game.refusal(table! { "type": "audit", "every": 0 }),
        "never"
    );
    assert_has(
        game.world
            .submit(&table! { "type": "audit", "evry": 1 })
            .unwrap_err(),
        "did you mean `every`?",
    );
    assert!(
        Game::new("")
            .world
            .submit(&table! { "type": "audit", "every": 1 })
            .is_err()
    );
}

#[test]
fn an_extensions_files_name_it_and_hold_its_state() {
    let mut game = audited();
    game.apply(table! { "type": "audit", "every": 10, "keeper": [2, 0, 3] });
    game.run(45);
    let bytes = game
        .world
        .capture(FileKind::Save)
        .unwrap()
        .into_bytes()
        .unwrap();
    let file = WorldFile::parse("save", &bytes).unwrap();
    let loaded = Game::of(AUDITED.load(&file).unwrap());
    assert_eq!(
        (loaded.hash(), loaded.world.extension_state().int("audits")),
        (game.hash(), 5)
    );
    assert_has(Factory::default().load(&file).err().unwrap(), "auditor");
}
