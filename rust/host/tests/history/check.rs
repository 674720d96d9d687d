use std::cell::Cell;
use std::num::NonZeroU32;

use simworld_host::{CheckOptions, Divergence, Factory, Value};
use simworld_random::RandomExt;

use crate::planted;
use crate::support::*;

fn check(factory: Factory, compare_ticks: u32) -> Option<Divergence> {
    let mut world = start(factory);
    let compare_ticks = NonZeroU32::new(compare_ticks).unwrap();
    world.set_check(Some(CheckOptions {
        compare_ticks,
        ..CheckOptions::default()
    }));
    run_to(&mut *world, 300);
    world.take_divergence()
}

#[track_caller]
fn assert_names(found: &Divergence, tick: u32, field: &str, advice: &str) {
    assert_eq!(
        (found.tick, found.system.as_deref()),
        (Some(tick), Some("planted")),
        "{found}"
    );
    assert!(found.differences[0].field.starts_with(field), "{found}");
    assert!(found.message.contains(advice), "{found}");
}

#[test]
fn a_sound_game_passes_and_is_not_changed_by_the_check() {
    let mut world = building_at(10);
    let reload_ticks = NonZeroU32::MIN;
    world.set_check(Some(CheckOptions {
        compare_ticks: reload_ticks,
        reload_ticks,
    }));
    run_to(&mut *world, 150);
    world.seek(100).unwrap();
    run_to(&mut *world, 120);
    world.take_over().unwrap();
    run_to(&mut *world, 250);
    assert_eq!(world.take_divergence(), None);
    assert_eq!(world.hash(), building_at(250).hash());
}

planted!(
    Unsaved {
        #[serde(skip)]
        charge: u32,
        shots: u32
    } | game,
    _ | {
        let state = &mut game.extension.0;
        state.charge += 1;
        state.shots += u32::from(state.charge.is_multiple_of(50));
    }
);

#[test]
fn an_unsaved_field_is_found_where_it_first_matters() {
    let found = check(with::<Unsaved>(), 20).unwrap();
    assert_names(&found, 49, "extension.shots", "not saved");
    assert_eq!(
        (&found.differences[0].left, &found.differences[0].right),
        (&Value::Int(1), &Value::Int(0))
    );
}

#[test]
fn stopping_the_check_compares_the_last_ticks() {
    let mut world = start(with::<Unsaved>());
    world.set_check(Some(CheckOptions::default()));
    run_to(&mut *world, 55);
    assert_eq!(world.take_divergence(), None);
    world.set_check(None);
    assert_eq!(world.take_divergence().unwrap().tick, Some(49));
}

planted!(Stale { #[serde(skip)] first: Option<u64> } |game, context| {
    let ids = game.colony.characters().ids().map(|id| id.to_bits());
    let last = ids.skip(usize::from(context.tick >= 100)).take(1).sum();
    let character = *game.extension.0.first.get_or_insert(last) as i64;
    if context.tick == 150 {
        game.execute(simworld_host::colony::RemoveCharacter { character }, context).unwrap();
    }
});

#[test]
fn a_stale_cache_is_traced_to_the_character_that_it_harms() {
    let found = check(with::<Stale>(), 20).unwrap();
    assert_eq!(
        (found.tick, found.system.as_deref()),
        (Some(150), Some("planted")),
        "{found}"
    );
    assert!(found.message.contains("stale"));
    let harmed = found
        .differences
        .iter()
        .find(|difference| difference.field == "characters[#1]");
    assert_eq!(
        harmed.map(|harmed| (harmed.entity, &harmed.left)),
        Some((Some(1), &Value::Nil)),
        "{found}"
    );
}

thread_local!(static CALLS: Cell<u32> = const { Cell::new(0) });

fn count_call() -> u32 {
    CALLS.replace(CALLS.get() + 1)
}

planted!(
    StrayDraw {} | _,
    context
        | if context.tick == 123 && count_call().is_multiple_of(2) {
            context.streams.ai.next64();
        }
);

#[test]
fn a_stray_random_draw_is_named_by_its_stream() {
    assert_names(
        &check(with::<StrayDraw>(), 20).unwrap(),
        123,
        "streams.ai",
        "outside the world",
    );
}

planted!(
    OnceOnly { noise: u32 } | game,
    context
        | if context.tick == 123 && count_call() == 0 {
            game.extension.0.noise = 7;
        }
);

#[test]
fn a_difference_that_never_happens_again_is_narrowed_as_far_as_the_comparisons_go() {
    let found = check(with::<OnceOnly>(), 20).unwrap();
    assert_eq!(
        (found.agreed_tick, found.tick, found.system),
        (Some(120), Some(140), None)
    );
    assert_eq!(found.differences[0].field, "extension.noise");
    CALLS.set(0);
    assert_names(
        &check(with::<OnceOnly>(), 1).unwrap(),
        123,
        "extension.noise",
        "did not when run again",
    );
}

planted!(Unreadable { #[serde(skip_serializing_if = "Option::is_none")] note: Option<u8> } |_, _| ());

#[test]
fn state_that_cannot_be_read_back_is_a_finding() {
    let found = check(with::<Unreadable>(), 20).unwrap();
    assert!(found.message.contains("cannot be loaded"), "{found}");
}
