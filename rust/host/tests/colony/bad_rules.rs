//! Mistakes in rules files.

use crate::support::*;

/// Each is the last line of a file that starts with these three.
const START: &str = "needs.hunger = {}\nstats.world.gold = {}\nlinks.home = { to = 'room' }\n";

#[track_caller]
fn assert_refused(mistake: &str, cause: &str) {
    let error = try_rules(&format!("{START}{mistake}"))
        .err()
        .unwrap_or_else(|| panic!("{mistake} loads"));
    assert_has(
        &error,
        &format!("rules.toml:{}: ", 3 + mistake.lines().count()),
    );
    assert_has(&error, cause);
}

#[test]
fn a_misspelt_key_or_name_gets_the_nearest_one() {
    for (mistake, nearest) in [
        ("[activites]", "activities"),
        ("[activities.a]\nticks = 1\nscroe = 1", "score"),
        ("[activities.a]\nroles = [\n'keeper',\n'vistor']", "visitor"),
        ("[activities.a]\nobject = 'bad'", "bed"),
        ("[activities.a]\nplace = 'egde'", "edge"),
        ("[activities.a]\nper_hour.hungr = 1", "hunger"),
        (
            "[activities.a.score]\nfine = 1\nwrong = 'self.hungre'",
            "hunger",
        ),
        ("[activities.a]\nscore = 'world.gld'", "gold"),
        ("[activities.a]\nscore = 'slef.hunger'", "self"),
        ("[activities.a]\nscore = 'cuont(characters)'", "count"),
        (
            "[activities.a]\nrequires = \"self.role == 'Keeper'\"",
            "keeper",
        ),
        (
            "[activities.a]\non_start = [\n'world.gold = 1',\n'remov(self)']",
            "remove",
        ),
        ("[roles.a]\nneeds = ['hanger']", "hunger"),
        ("[rooms.a]\nobjects = { tab = 1 }", "tap"),
        ("[world]\ncurrency = 'Gold'", "gold"),
        ("[events.a]\nfor = 'rooms.lawns'", "lawn"),
        (
            "[commands.a]\narguments.count = 'int'\neffects = ['world.gold = args.cont']",
            "count",
        ),
    ] {
        assert_refused(mistake, &format!("did you mean `{nearest}`?"));
    }
}

#[test]
fn a_bad_formula_says_what_is_wrong_with_it() {
    let (deep, long) = (
        "(".repeat(50) + "1" + &")".repeat(50),
        "1 + ".repeat(5000) + "1",
    );
    for (formula, cause) in [
        ("1 +", "the formula ends"),
        ("(1", "expected `)`"),
        ("1 && 2", "write `and`"),
        ("self.hunger = 1", "write `==`"),
        ("1 < 2 < 3", "cannot be chained"),
        ("self.hunger * 0.5", "only integers"),
        ("99999999999999999999", "fits in 64 bits"),
        ("hunger", "write `self.hunger`"),
        ("self.home + 1", "expected a number, found a room"),
        ("target.hunger", "there is no `target` here"),
        ("random(5)", "write random(least, most)"),
        (
            "count(characters, it.hunger > self.hunger)",
            "everyone would search it",
        ),
        ("sum(characters, sum(characters, 1))", "a set inside a set"),
        (&deep, "nests at most"),
        (&long, "at most 400"),
    ] {
        assert_refused(&format!("[activities.a]\nscore = '{formula}'"), cause);
    }
}

#[test]
fn rules_that_make_no_sense_are_refused_with_the_cause() {
    for (mistake, cause) in [
        ("[needs.thirst", "]"),
        ("[needs.thirst]\nper_hour = 1.5", "expected an integer"),
        ("[world]\nday_ticks = 100", "multiple of 24"),
        ("[objects.a]\nsize = [0, 1]", "from 1 to 16"),
        (
            "[objects.a]\nsolid = true\nslots = [[0, 0]]",
            "inside a solid object",
        ),
        ("[objects.a]\nprice = 5", "needs `currency`"),
        ("[objects.a]\ncolor = 'red'", "expected a colour"),
        ("[roles.a]\nrequires = 'world.gold'", "needs a `price`"),
        ("[stats.character.hunger]", "is taken"),
        ("[schedules.a.hours]\n24 = 'late'", "from 0 to 23"),
        ("[activities.wander]", "built in"),
        (
            "[activities]\na = { object = 'bed', place = 'edge' }",
            "one aim",
        ),
        (
            "[activities.a]\non_start = ['world.tick = 0']",
            "can be set",
        ),
        ("[commands.set_stat]", "a stock command has this name"),
    ] {
        assert_refused(mistake, cause);
    }
}

#[test]
fn a_build_time_cannot_be_made_from_build_times() {
    for formula in ["sum(blueprints, it.work)", "pick(blueprints).work"] {
        assert_refused(
            &format!("[objects.a]\nbuild_ticks = '{formula}'"),
            "`work` comes from `build_ticks`",
        );
    }
}

#[test]
fn the_order_spacing_and_comments_of_rules_change_no_hash() {
    let hash = |text| Game::new(text).hash();
    let plain = hash("needs.a = { start = '1+2', urgent = 5 }\nneeds.b = {}");
    assert_eq!(
        hash("[needs.b] # later\n[needs.a]\nurgent = '5'\nstart = ' 1 + 2 '"),
        plain
    );
    assert_ne!(
        hash("needs.a = { start = '1+3', urgent = 5 }\nneeds.b = {}"),
        plain
    );
}
