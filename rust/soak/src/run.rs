//! One seed's run.

use std::num::NonZeroU32;

use anyhow::{Context, Result, bail, ensure};
use simworld_host::{CheckOptions, Error, FileKind, Notice, Simulation, Value, WorldFile};

use crate::auditor::AUDITED;
use crate::ledger::Ledger;
use crate::progress::{Progress, ask_someone_idle};
use crate::{Player, Subject};

/// Above this, the player removes people as fast as it plays, so that a long run stays one size.
const MAX_CHARACTERS: usize = 150;

/// What has been done.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "each is a count of what it names")]
pub struct Totals {
    pub ticks: u64,
    pub applied: u64,
    pub rejected: u64,
    pub malformed: u64,
    pub rule_changes: u64,
    pub loads: u64,
    pub seeks: u64,
    pub branches: u64,
    pub explanations: u64,
    pub idle_explanations: u64,
    pub verified_replays: u64,
}

struct Run<'a> {
    world: Box<dyn Simulation>,
    player: Player,
    progress: Progress,
    check: CheckOptions,
    /// Whether a loaded world replaces the one that was saved. If not, caches live for the whole run.
    plays_on_from_files: bool,
    totals: &'a mut Totals,
}

/// Plays at least `ticks` ticks, and adds what it did to `totals`. `after_round` is shown the world
/// now and then. An error is the first thing that was found wrong.
pub fn soak(
    subject: Subject,
    seed: u64,
    ticks: u64,
    totals: &mut Totals,
    after_round: &mut dyn FnMut(&dyn Simulation),
) -> Result<()> {
    let mut player = Player::new(seed, subject.rules);
    // From a storm of commands that leaves ruins, to a trickle that lets life go on.
    let longest_pause = player.pick(&[60, 400, 1000, 2000, 8000]);
    let end = totals.ticks + ticks;
    let mut run = Run {
        world: subject.world,
        check: CheckOptions {
            reload_ticks: NonZeroU32::MIN.saturating_add(player.pick(&[996, 4998, 4998])),
            ..CheckOptions::default()
        },
        plays_on_from_files: player.one_in(2),
        player,
        progress: Progress::default(),
        totals,
    };
    run.world.set_check(Some(run.check));
    while run.totals.ticks < end {
        run.round(longest_pause)
            .with_context(|| format!("seed {seed}, tick {}", run.world.tick()))?;
        after_round(&*run.world);
    }
    run.verify()
        .with_context(|| format!("seed {seed}, verifying"))
}

impl Run<'_> {
    fn round(&mut self, longest_pause: i32) -> Result<()> {
        for _ in 0..=self.player.below(2) {
            let command = self.next_command();
            self.apply(&command)
                .with_context(|| format!("after {command:.300}"))?;
        }
        let mut ticks = self.player.below(longest_pause) + 1;
        let rarity = 1000 / ticks + 1;
        while ticks > 0 {
            self.pass_time(ticks.min(250))?;
            ticks -= 250;
        }
        match self.player.below(5 * rarity) {
            0 => self.save_and_load(),
            1 => self.seek(),
            2 => self.explain(),
            3 => self.submit_malformed(),
            4 | 5 => ask_someone_idle(&*self.world)
                .map(|was_one| self.totals.idle_explanations += u64::from(was_one)),
            _ => Ok(()),
        }
    }

    fn next_command(&mut self) -> Value {
        let people = self.world.colony().characters();
        if people.len() > MAX_CHARACTERS && self.player.one_in(2) {
            return simworld_host::table! { "type": "remove_character", "character": self.player.id(people) };
        }
        self.player.command(&*self.world)
    }

    fn apply(&mut self, command: &Value) -> Result<()> {
        // Whatever the scenario has scheduled comes first, so that the preview sees it.
        self.world.apply_commands()?;
        let kind: String = command.field("type").cloned().unwrap_or_default().read()?;
        let ledger = Ledger::open(&*self.world).filter(|_| kind != "set_stat");
        let preview = self.world.preview(command)?;
        self.world.submit(command)?;
        self.world.apply_commands()?;
        let cost = match (self.world.notices().pop(), preview) {
            (Some(Notice::Applied(..)), Ok(cost)) => {
                self.totals.applied += 1;
                self.totals.rule_changes += u64::from(kind == "replace_rules");
                cost
            }
            (Some(Notice::Rejected(_, why)), Err(foreseen)) if why == foreseen => {
                self.totals.rejected += 1;
                0
            }
            (notice, preview) => bail!("the preview was {preview:?}, and the outcome {notice:?}"),
        };
        self.world.colony().check_invariants(self.world.tick())?;
        let Some(mut ledger) = ledger else {
            return Ok(());
        };
        // What a plan costs is kept in its blueprints until they are built.
        ledger.spend(if kind.contains("plan") { 0 } else { cost });
        ledger.balance(&*self.world)
    }

    fn pass_time(&mut self, ticks: i32) -> Result<()> {
        let mut ledger = Ledger::open(&*self.world);
        for _ in 0..ticks {
            self.world.step()?;
            self.totals.ticks += 1;
            if let Some(ledger) = &mut ledger {
                ledger.note_building(&mut *self.world);
            }
        }
        if let Some(divergence) = self.world.take_divergence() {
            bail!("{divergence}");
        }
        self.world.colony().check_invariants(self.world.tick())?;
        self.progress.check(&*self.world)?;
        ledger.map_or(Ok(()), |ledger| ledger.balance(&*self.world))
    }

    fn submit_malformed(&mut self) -> Result<()> {
        let command = self.player.malformed_command(&*self.world);
        let outcome = self.world.submit(&command);
        ensure!(outcome.is_err(), "{command:.300} was taken");
        self.totals.malformed += 1;
        Ok(())
    }

    fn file(&self, kind: FileKind) -> Result<WorldFile> {
        Ok(WorldFile::parse(
            "soak",
            &self.world.capture(kind)?.into_bytes()?,
        )?)
    }

    fn save_and_load(&mut self) -> Result<()> {
        let kind = self.player.pick(&[FileKind::Save, FileKind::Replay]);
        let mut loaded = AUDITED.load(&self.file(kind)?)?;
        ensure!(
            loaded.hash()? == self.world.hash()?,
            "the loaded world differs"
        );
        self.totals.loads += 1;
        if self.plays_on_from_files {
            loaded.set_check(Some(self.check));
            self.world = loaded;
        }
        Ok(())
    }

    fn past_tick(&mut self) -> u32 {
        let (now, back) = (self.world.tick(), self.player.pick(&[30, 3000, i32::MAX]));
        // Tick 0 comes before the scenario's floors.
        now - self.player.below(back.min(now as i32)) as u32
    }

    /// Playback compares each checkpoint with the recorded one.
    fn seek(&mut self) -> Result<()> {
        let (now, hash, then) = (self.world.tick(), self.world.hash()?, self.past_tick());
        self.world.seek(then)?;
        (0..self.player.below(60)).try_for_each(|_| self.world.step())?;
        self.totals.seeks += 1;
        if now - then < 3000 && self.player.one_in(2) {
            self.totals.branches += 1;
            self.progress = Progress::default();
        } else {
            self.world.seek(now)?;
            ensure!(
                self.world.hash()? == hash,
                "seeking to {then} and back changed the world"
            );
        }
        Ok(self.world.take_over()?)
    }

    fn explain(&mut self) -> Result<()> {
        let (id, tick) = (
            self.player.id(self.world.colony().characters()),
            self.past_tick(),
        );
        match self.world.explain(id, Some(tick)) {
            Ok(_) => self.totals.explanations += 1,
            Err(Error::NoSuchCharacter { .. }) => {}
            Err(error) => bail!("explaining {id} at {tick}: {error}"),
        }
        Ok(())
    }

    fn verify(&mut self) -> Result<()> {
        if let Some(divergence) = AUDITED.verify(&self.file(FileKind::Replay)?, &mut |_, _| {})? {
            bail!("{divergence}");
        }
        self.totals.verified_replays += 1;
        Ok(())
    }
}
