//! What the probe printed for one scenario.

use anyhow::{Context, Result, bail, ensure};

#[derive(Debug)]
pub struct Trace {
    /// The probe's own account of where it ran.
    pub platform: String,
    /// One line for each checkpoint, up to the last tick.
    pub checkpoints: Vec<String>,
}

impl Trace {
    pub fn parse(output: &str) -> Result<Self> {
        let mut lines = output.lines().map(str::to_owned);
        let platform = lines.next().context("the probe printed nothing")?;
        let checkpoints: Vec<String> = lines.collect();
        // Two runs that say nothing would agree.
        ensure!(
            !checkpoints.is_empty() && checkpoints.iter().all(|line| line.starts_with("tick ")),
            "the probe printed no run of checkpoints:\n{output}"
        );
        Ok(Self {
            platform,
            checkpoints,
        })
    }

    /// Fails at the first checkpoint that is not the reference's.
    pub fn compare(&self, reference: &Self) -> Result<()> {
        for index in 0..self.checkpoints.len().max(reference.checkpoints.len()) {
            let [found, expected] = [self, reference].map(|trace| {
                trace
                    .checkpoints
                    .get(index)
                    .map_or("nothing", String::as_str)
            });
            if found != expected {
                bail!(
                    "it has {found}, where {} has {expected}",
                    reference.platform
                );
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Trace;

    fn compare(other: &str) -> Result<(), String> {
        let reference =
            Trace::parse("here\ntick 0 hash aa\ntick 20 hash bb\ntick 40 hash cc").unwrap();
        Trace::parse(other)
            .unwrap()
            .compare(&reference)
            .map_err(|error| error.to_string())
    }

    #[test]
    fn equal_checkpoints_agree_wherever_they_come_from() {
        assert_eq!(
            compare("there\ntick 0 hash aa\ntick 20 hash bb\ntick 40 hash cc"),
            Ok(())
        );
    }

    #[test]
    fn a_difference_is_noticed_even_if_the_end_agrees() {
        assert_eq!(
            compare("there\ntick 0 hash aa\ntick 20 hash b0\ntick 40 hash cc").unwrap_err(),
            "it has tick 20 hash b0, where here has tick 20 hash bb"
        );
    }

    #[test]
    fn a_run_that_stops_early_differs() {
        assert_eq!(
            compare("there\ntick 0 hash aa\ntick 20 hash bb").unwrap_err(),
            "it has nothing, where here has tick 40 hash cc"
        );
    }

    #[test]
    fn a_run_without_checkpoints_is_an_error() {
        for output in ["", "here", "here\nno such\nfile"] {
            assert!(Trace::parse(output).is_err(), "{output}");
        }
    }
}
