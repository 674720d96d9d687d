//! Verifying one file, and comparing two.

use simworld_colony::Extension;
use simworld_core::{Fault, Tick, World};

use super::trace::{Runner, narrow};
use super::{Divergence, Progress};
use crate::colony_simulation::{ColonyWorld, catch_panic, journal_entry, pending_commands};
use crate::history::{Ending, Moment, Past, Recording, run_to};
use crate::{Error, FileKind, Value, WorldFile, table};

/// A file, opened.
struct Side<'a, E: Extension> {
    file: &'a WorldFile,
    run: Recording<E>,
    past: Past<E>,
}

impl<'a, E: Extension> Side<'a, E> {
    fn open(file: &'a WorldFile) -> Result<Self, Error> {
        let (run, past) = file.contents()?;
        Ok(Self { file, run, past })
    }

    fn empty_world(&self) -> Result<ColonyWorld<E>, Error> {
        self.past.can_run_from(0)?;
        self.file
            .reading(|| self.past.empty_world(&self.run.records))
    }

    /// Runs on to `moment`, comparing each checkpoint on the way.
    fn follow(
        &self,
        world: &mut ColonyWorld<E>,
        moment: Moment,
        progress: Progress<'_>,
    ) -> Result<(), Divergence> {
        let records = &self.run.records;
        let outcome = catch_panic(|| {
            while self.run.confirm(world).is_ok() && Moment::of(world.state()) < moment {
                run_to(
                    world,
                    records,
                    moment.min(Moment::before(world.tick() + 1, records)),
                )?;
                progress(world.tick().into(), self.run.end.tick.into());
            }
            Ok(())
        });
        let faulted = outcome.flatten().map_err(|cause| {
            Fault::new(format_args!(
                "running it again faults: {}",
                world.mark_faulted(cause)
            ))
        });
        let tick = world.tick();
        let agreed = tick
            .checked_sub(1)
            .map(|before| before - before % records.checkpoint_ticks);
        let found =
            |cause| Divergence::new(format_args!("{} does not verify: {cause}", self.file.path));
        faulted
            .and_then(|()| self.run.confirm(world))
            .map_err(|cause| found(cause).between(agreed, tick))
    }

    /// Adds the fields in which the file's next keyframe differs from the world that is run again.
    fn with_next_keyframe(
        &self,
        mut world: ColonyWorld<E>,
        found: Divergence,
    ) -> Result<Divergence, Error> {
        let now = Moment::of(world.state());
        let next = self
            .file
            .keyframes
            .iter()
            .find(|keyframe| keyframe.moment >= now);
        let mut reach = |moment| catch_panic(|| run_to(&mut world, &self.run.records, moment));
        let Some(next) = next.filter(|next| reach(next.moment).flatten().is_ok()) else {
            return Ok(found);
        };
        let message = format!(
            "{}\nThe file has only hashes until its keyframe at tick {}. There, recorded != run again:",
            found.message, next.moment.tick
        );
        self.file
            .reading(|| Divergence { message, ..found }.with_fields(&next.state()?, world.state()))
    }

    /// All that a run starts from.
    fn setup(&self) -> Result<Value, Error> {
        let rules: simworld_colony::Rules = self.file.reading(|| Ok(self.past.rules.read()?))?;
        Ok(table! {
            "seed": self.past.seed.cast_signed(),
            "size": self.past.size,
            "rules": rules,
        })
    }

    /// The world at the start of `tick`, if running the file again gives the same as far as `through`.
    fn world_at(
        &self,
        tick: Tick,
        through: Tick,
        progress: Progress<'_>,
    ) -> Result<Runner<'_, E>, String> {
        let records = &self.run.records;
        let mut world = self
            .empty_world()
            .map_err(|error| format!("{}: {error}", self.file.path))?;
        let mut follow = |world: &mut _, tick| {
            self.follow(world, Moment::before(tick, records), progress)
                .map_err(|found| found.message)
        };
        follow(&mut world, tick)?;
        let copy = super::twin::reloaded(&world).map_err(|fault| fault.to_string())?;
        follow(&mut world, through.min(self.run.end.tick))?;
        Ok(Runner {
            world: copy,
            records,
        })
    }
}

pub(crate) fn verify<E: Extension>(
    file: &WorldFile,
    progress: Progress<'_>,
) -> Result<Option<Divergence>, Error> {
    let side = Side::<E>::open(file)?;
    let mut world = side.empty_world()?;
    let wrong = |what: String, tick| {
        Divergence::new(format_args!("{} does not verify: {what}", file.path)).between(None, tick)
    };
    for keyframe in &file.keyframes {
        if let Err(found) = side.follow(&mut world, keyframe.moment, progress) {
            return side.with_next_keyframe(world, found).map(Some);
        }
        let stored = file.reading(|| {
            World::<_>::resume(keyframe.state::<E>()?, side.run.records.for_playback())
        })?;
        if stored.hash()? != world.hash()? {
            let found = wrong(
                "a keyframe is not the world that running it again gives".into(),
                world.tick(),
            );
            return Ok(Some(found.with_fields(stored.state(), world.state())?));
        }
    }
    let end = side.run.end;
    let faulting_tick = Moment::before(end.tick, &side.run.records);
    if let Ending::Fault(_) = side.run.ending {
        if let Err(found) = side.follow(&mut world, faulting_tick, progress) {
            return Ok(Some(found));
        }
        let step = || {
            run_to(
                &mut world,
                &side.run.records,
                Moment {
                    tick: end.tick + 1,
                    ..end
                },
            )
        };
        if let Err(cause) = catch_panic(step).flatten() {
            world.mark_faulted(cause);
        }
    }
    let (recorded, ours) = (&side.run.ending, Ending::of(&world));
    Ok((*recorded != ours).then(|| {
        wrong(
            format!("it ends with {recorded}, and running it again with {ours}"),
            end.tick,
        )
    }))
}

pub(crate) fn diff<E: Extension>(
    [left, right]: [&WorldFile; 2],
    progress: Progress<'_>,
) -> Result<Option<Divergence>, Error> {
    let (left, right) = (Side::<E>::open(left)?, Side::<E>::open(right)?);
    let is_save = |side: &Side<'_, E>| side.file.heading.kind == FileKind::Save;
    if is_save(&left) && is_save(&right) {
        diff_ends(&left, &right)
    } else {
        diff_runs(&left, &right, progress)
    }
}

fn diff_ends<E: Extension>(
    left: &Side<'_, E>,
    right: &Side<'_, E>,
) -> Result<Option<Divergence>, Error> {
    let mut found = Divergence::new("The saved worlds differ.");
    if let (Some(ours), Some(theirs)) = (&left.run.last, &right.run.last) {
        let ours = left.file.reading(|| ours.state::<E>())?;
        found = found.with_fields(&ours, &right.file.reading(|| theirs.state())?)?;
    }
    let [ours, theirs] = [left, right].map(|side| Value::List(pending_commands(&side.run.records)));
    found.compare("pending", &ours, &theirs);
    Ok((!found.differences.is_empty()).then_some(found))
}

fn diff_runs<E: Extension>(
    left: &Side<'_, E>,
    right: &Side<'_, E>,
    progress: Progress<'_>,
) -> Result<Option<Divergence>, Error> {
    let mut found = Divergence::new("The runs begin differently.").between(None, 0);
    found.compare("setup", &left.setup()?, &right.setup()?);
    if !found.differences.is_empty() {
        return Ok(Some(found));
    }
    let Some(recorded) = first_recorded_difference(left, right) else {
        let ends = [left, right].map(|side| (side.run.end, side.run.ending.to_string()));
        if ends[0] == ends[1] {
            return diff_ends(left, right);
        }
        let [(ours, our_ending), (theirs, their_ending)] = ends;
        return Ok(Some(Divergence::new(format_args!(
            "The runs agree in every command and checkpoint that both have. One ends at tick {} with {our_ending}, and the other at tick {} with {their_ending}.",
            ours.tick, theirs.tick
        ))));
    };
    let (first, last) = (
        recorded.agreed_tick.unwrap_or(0),
        recorded.tick.unwrap_or(0),
    );
    let through = last.next_multiple_of(left.run.records.checkpoint_ticks.get());
    let runners = left
        .world_at(first, through, progress)
        .and_then(|ours| Ok((ours, right.world_at(first, through, progress)?)));
    let (mut ours, mut theirs) = match runners {
        Ok(runners) => runners,
        Err(why) => return nearest_keyframes(left, right, recorded, &why).map(Some),
    };
    for tick in first..=last {
        if let Some(mut narrowed) = narrow(&mut ours, &mut theirs, tick < last)? {
            narrowed.message = recorded.message;
            narrowed.differences.splice(..0, recorded.differences);
            return Ok(Some(narrowed));
        }
    }
    Ok(Some(recorded))
}

/// The first command or checkpoint that differs, as far as both runs go.
fn first_recorded_difference<E: Extension>(
    left: &Side<'_, E>,
    right: &Side<'_, E>,
) -> Option<Divergence> {
    let (ours, theirs) = (&left.run.records, &right.run.records);
    let shared_end = left.run.end.min(right.run.end);
    let key = |records: &'_ simworld_core::Records<_>, index| {
        let entry = records.journal.get(index)?;
        Some((entry.stamp.tick, entry.bytes.to_vec()))
    };
    let command = (0..ours.journal.len().max(theirs.journal.len()))
        .map(|index| (index, key(ours, index), key(theirs, index)))
        .find(|(_, ours, theirs)| ours != theirs)
        .and_then(|(index, ours, theirs)| {
            Some((
                ours.iter().chain(&theirs).map(|entry| entry.0).min()?,
                index,
            ))
        })
        .filter(|&(tick, index)| {
            Moment {
                tick,
                commands: index as u64,
            } < shared_end
        });
    let mut agreed = None;
    for checkpoint in &ours.checkpoints {
        let Ok(index) = theirs
            .checkpoints
            .binary_search_by_key(&checkpoint.tick, |other| other.tick)
        else {
            continue;
        };
        let other = theirs.checkpoints[index];
        if command.is_some_and(|(tick, _)| tick < checkpoint.tick) {
            break;
        }
        if other != *checkpoint {
            let message = format_args!(
                "The same commands gave different checkpoints: {} != {} at tick {}.",
                checkpoint.hash, other.hash, other.tick
            );
            return Some(Divergence::new(message).between(agreed, other.tick));
        }
        agreed = Some(other.tick);
    }
    let (tick, index) = command?;
    let mut found = Divergence::new(format_args!("The runs part at command {}.", index + 1))
        .between(agreed, tick);
    let [left, right] =
        [ours, theirs].map(|records| journal_entry(records, index).unwrap_or_default());
    found.differences.push(super::Difference {
        field: format!("command {}", index + 1),
        entity: None,
        left,
        right,
    });
    Some(found)
}

/// Adds what can be said when a side cannot be run: the fields of the next keyframe that both have.
fn nearest_keyframes<E: Extension>(
    left: &Side<'_, E>,
    right: &Side<'_, E>,
    mut found: Divergence,
    why: &str,
) -> Result<Divergence, Error> {
    found.message += &format!("\nOnly what is recorded can be compared, because {why}.");
    let mut later = left
        .file
        .keyframes
        .iter()
        .filter(|ours| Some(ours.moment.tick) >= found.tick);
    let Some((ours, theirs)) = later.find_map(|ours| {
        let theirs = right
            .file
            .keyframes
            .iter()
            .rfind(|theirs| theirs.moment.tick == ours.moment.tick);
        Some((ours, theirs?))
    }) else {
        return Ok(found);
    };
    found.message += &format!(
        "\nThe fields are those of the next keyframe that both have, at tick {}.",
        ours.moment.tick
    );
    let ours = left.file.reading(|| ours.state::<E>())?;
    Ok(found.with_fields(&ours, &right.file.reading(|| theirs.state())?)?)
}
