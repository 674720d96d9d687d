//! The ratios that benchmarks are expected to keep. Times belong to one machine; ratios travel.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use fs_err as fs;

/// How much costlier than its stored ratio a figure may be, and still pass for noise.
const NOISE: f64 = 1.25;

/// For each benchmark and figure, its cost divided by its baseline's.
pub struct StoredRatios {
    path: PathBuf,
    ratios: BTreeMap<(String, String), f64>,
}

impl StoredRatios {
    pub fn read(path: PathBuf) -> Result<Self> {
        let row = |line: &str| {
            let (benchmark, rest) = line.split_once('\t')?;
            let (figure, ratio) = rest.split_once('\t')?;
            Some(((benchmark.into(), figure.into()), ratio.parse().ok()?))
        };
        let ratios = fs::read_to_string(&path)?
            .lines()
            .map(|line| {
                row(line).with_context(|| format!("{}: cannot read {line:?}", path.display()))
            })
            .collect::<Result<_>>()?;
        Ok(Self { path, ratios })
    }

    /// How a new ratio stands beside the stored one, if there is one.
    pub fn verdict(&self, benchmark: &str, figure: &str, ratio: f64) -> Option<String> {
        let change = ratio / self.ratios.get(&(benchmark.into(), figure.into()))?;
        let warning = if change > NOISE { ": WORSE" } else { "" };
        Some(format!(
            "{:+.0}% on the stored ratio{warning}",
            100.0 * (change - 1.0)
        ))
    }

    /// Stores these in place of all that the benchmark had.
    pub fn replace(&mut self, benchmark: &str, ratios: Vec<(String, f64)>) -> Result<()> {
        self.ratios.retain(|(name, _), _| name != benchmark);
        let keyed = |(figure, ratio)| ((benchmark.into(), figure), ratio);
        self.ratios.extend(ratios.into_iter().map(keyed));
        let line = |((benchmark, figure), ratio)| format!("{benchmark}\t{figure}\t{ratio:.3e}\n");
        let rows = self
            .ratios
            .iter()
            .map(|((benchmark, figure), ratio)| ((benchmark, figure), ratio));
        Ok(fs::write(&self.path, rows.map(line).collect::<String>())?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ratio_that_has_grown_is_called_worse() -> Result<()> {
        let file = tempfile::NamedTempFile::new()?;
        StoredRatios::read(file.path().into())?.replace("rust/a", vec![("draw".into(), 0.04)])?;
        let stored = StoredRatios::read(file.path().into())?;
        let verdict = |ratio| stored.verdict("rust/a", "draw", ratio).unwrap();
        assert_eq!(verdict(0.036), "-10% on the stored ratio");
        assert_eq!(verdict(0.06), "+50% on the stored ratio: WORSE");
        assert_eq!(stored.verdict("rust/b", "draw", 1.0), None);
        Ok(())
    }
}
