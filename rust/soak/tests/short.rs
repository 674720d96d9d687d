//! A short soak, and proof that its checks can fail.

use simworld_host::PRISON_RULES;
use simworld_soak::{Subject, Totals, soak};

#[test]
fn days_of_random_demolition_locking_and_dismissal_orphan_no_reservation() {
    let mut totals = Totals::default();
    // With nothing to fall back on, people who are kept from their work stand idle.
    let strict = PRISON_RULES.replace("place = \"nearby\"", "place = \"edge\"");
    for seed in 0..4 {
        let rules = if seed == 1 { &strict } else { PRISON_RULES };
        soak(
            Subject::prison_with(rules, seed).unwrap(),
            seed,
            40_000,
            &mut totals,
            &mut |_| {},
        )
        .unwrap();
    }
    let done = [
        totals.applied,
        totals.rejected,
        totals.malformed,
        totals.rule_changes,
        totals.loads,
        totals.seeks,
        totals.explanations,
        totals.idle_explanations,
    ];
    assert!(done.iter().all(|&count| count > 0), "{totals:?}");
}

fn failure(right: &str, wrong: &str) -> String {
    assert!(PRISON_RULES.contains(right));
    let subject = Subject::prison_with(&PRISON_RULES.replace(right, wrong), 0).unwrap();
    let error = soak(subject, 0, 40_000, &mut Totals::default(), &mut |_| {}).unwrap_err();
    format!("{error:#}")
}

#[test]
fn money_from_nowhere_is_noticed() {
    let error = failure(
        "world.meals_cooked += 30\"",
        "world.meals_cooked += 30\", \"world.money = 7\"",
    );
    assert!(error.contains("money is out by"), "{error}");
}

#[test]
fn a_meal_from_nowhere_is_noticed() {
    let error = failure("room.meal += 30", "room.meal += 31");
    assert!(error.contains("meals are out by"), "{error}");
}

#[test]
fn someone_who_hardly_moves_is_noticed() {
    let error = failure("worker = { step_ticks = 5", "worker = { step_ticks = 255");
    assert!(error.contains("has been stuck"), "{error}");
}
