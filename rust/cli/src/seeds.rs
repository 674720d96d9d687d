//! `simworld run --seeds`

use std::ops::RangeInclusive;
use std::str::FromStr;

use rayon::prelude::*;
use simworld_host::core::Tick;
use simworld_host::{Error, Factory, Value, table};

use crate::Verdict;
use crate::input::Input;
use crate::output::{Output, progress_bar};
use crate::run::{play, record_fault, summary, ticks_for};

const MAX_SEEDS: i128 = 1_000_000;
const COLUMNS: [&str; 5] = ["seed", "ok", "tick", "hash", "characters"];

/// Wide enough for seeds written signed or unsigned.
#[derive(Clone)]
pub struct Seeds(RangeInclusive<i128>);

impl FromStr for Seeds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let seed = |text: &str| {
            text.parse()
                .ok()
                .filter(|seed| (i64::MIN.into()..=u64::MAX.into()).contains(seed))
        };
        let ends = text
            .split_once("..")
            .and_then(|(first, last)| seed(first).zip(seed(last.trim_start_matches('='))));
        match ends {
            Some((first, last)) if (0..MAX_SEEDS).contains(&(last - first)) => {
                Ok(Self(first..=last))
            }
            Some(_) => Err(format!(
                "a range goes upwards, and has at most {MAX_SEEDS} seeds"
            )),
            None => Err("expected two 64-bit seeds, such as 1..100".into()),
        }
    }
}

/// Runs each seed on a core of its own. The rows come in the order of the seeds.
pub fn run(
    input: &Input,
    seeds: Seeds,
    ticks: Option<Tick>,
    factory: Factory,
    output: Output,
) -> Verdict {
    let seeds: Vec<_> = seeds.0.map(|seed| seed as u64).collect();
    let bar = progress_bar(seeds.len() as u64, "seeds");
    bar.tick();
    let run = |&seed: &u64| {
        let (row, complaints) = run_seed(input, seed, ticks, factory)?;
        for complaint in complaints {
            bar.suspend(|| eprintln!("seed {}: {complaint}", seed.cast_signed()));
        }
        bar.inc(1);
        Ok(row)
    };
    let rows = seeds
        .par_iter()
        .map(run)
        .collect::<Result<Vec<_>, Error>>()?;
    drop(bar);
    let is_fine = rows
        .iter()
        .all(|row| row.field("ok") == Some(&Value::Bool(true)));
    output.print(csv(&rows), &table! { "ok": is_fine, "runs": rows })?;
    Ok(is_fine)
}

fn run_seed(
    input: &Input,
    seed: u64,
    ticks: Option<Tick>,
    factory: Factory,
) -> Result<(Value, Vec<String>), Error> {
    let mut scenario = input.start(factory, Some(seed))?;
    scenario.simulation.limit_keyframes(0);
    let ticks = ticks_for(&scenario, ticks);
    let played = play(&mut scenario, ticks, |_, _| ());
    let world = &*scenario.simulation;
    if let Err(fault) = played {
        let fault = record_fault(world, &fault, None).to_string();
        let row = table! { "ok": false, "seed": seed.cast_signed().to_string(), "tick": world.tick(), "error": fault };
        return Ok((row, vec![fault]));
    }
    let failed = scenario
        .expectations
        .iter()
        .filter(|expectation| expectation.has_failed());
    Ok((
        summary(world, &scenario.expectations)?,
        failed.map(ToString::to_string).collect(),
    ))
}

/// Nothing needs quoting: the cells are numbers, and the names of stats are identifiers.
fn csv(rows: &[Value]) -> String {
    let stats = rows.iter().filter_map(|row| row.field("stats"));
    let mut names: Vec<&str> = Vec::new();
    for (name, _) in stats.flat_map(Value::as_table) {
        if !names.contains(&&**name) {
            names.push(name);
        }
    }
    let cell = |value: Option<&Value>| match value {
        Some(Value::Text(text)) => text.clone(),
        other => other.map(Value::to_string).unwrap_or_default(),
    };
    let line = |row: &Value| {
        let stats = names.iter().map(|name| row.field("stats")?.field(name));
        let cells = COLUMNS.iter().map(|name| row.field(name)).chain(stats);
        cells.map(cell).collect::<Vec<_>>().join(",")
    };
    let header = [&COLUMNS[..], &names].concat().join(",");
    [header]
        .into_iter()
        .chain(rows.iter().map(line))
        .collect::<Vec<_>>()
        .join("\n")
}
