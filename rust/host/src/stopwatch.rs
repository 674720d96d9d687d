//! How long each system takes.

use std::time::{Duration, Instant};

use simworld_core::{Game, Observer, State};

/// The time spent in one system.
#[derive(Clone, Copy, Debug)]
pub struct SystemTime {
    /// The system's name. The first and last phases of a tick are `commands` and `commit`.
    pub name: &'static str,
    /// In all of its runs.
    pub total: Duration,
    /// How often it ran.
    pub runs: u32,
}

/// Adds to `times`, and leaves out the time that the `other` observer takes.
pub(crate) struct Stopwatch<'a, G: Game> {
    times: &'a mut Vec<SystemTime>,
    other: &'a mut dyn Observer<G>,
    began: Instant,
}

impl<'a, G: Game> Stopwatch<'a, G> {
    pub fn new(times: &'a mut Vec<SystemTime>, other: &'a mut dyn Observer<G>) -> Self {
        Self {
            times,
            other,
            began: Instant::now(),
        }
    }
}

impl<G: Game> Observer<G> for Stopwatch<'_, G> {
    fn before_system(&mut self, name: &'static str, state: &State<G>) {
        self.other.before_system(name, state);
        self.began = Instant::now();
    }

    fn after_system(&mut self, name: &'static str, state: &State<G>) {
        let total = self.began.elapsed();
        match self.times.iter_mut().find(|time| time.name == name) {
            Some(time) => {
                time.total += total;
                time.runs = time.runs.saturating_add(1);
            }
            None => self.times.push(SystemTime {
                name,
                total,
                runs: 1,
            }),
        }
        self.other.after_system(name, state);
    }
}
