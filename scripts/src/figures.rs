//! Gathering the lines that benchmarks report into a table of medians.

use anyhow::{Context, Result, bail};

/// One figure over all runs.
struct Series {
    name: String,
    unit: String,
    costs: Vec<f64>,
    baseline: Option<Baseline>,
}

struct Baseline {
    name: String,
    costs: Vec<f64>,
    /// Whether the ratio is how many times faster we are, and not how many times the cost.
    is_speedup: bool,
    /// 0 if there is none.
    target: f64,
}

/// What one benchmark reported over all runs.
#[derive(Default)]
pub struct Figures {
    series: Vec<Series>,
    skipped: Vec<String>,
}

impl Figures {
    /// Takes in the output of one run.
    pub fn add_run(&mut self, output: &str) -> Result<()> {
        for line in output.lines() {
            if let Some(fields) = line.strip_prefix("@figure\t") {
                self.add(&fields.split('\t').collect::<Vec<_>>())
                    .with_context(|| format!("cannot read the figure {line:?}"))?;
            } else if let Some(reason) = line.strip_prefix("@skipped\t")
                && !self.skipped.iter().any(|known| known == reason)
            {
                self.skipped.push(reason.to_owned());
            }
        }
        Ok(())
    }

    /// Whether nothing has been measured.
    pub fn is_empty(&self) -> bool {
        self.series.is_empty()
    }

    fn add(&mut self, fields: &[&str]) -> Result<()> {
        let [name, cost, unit, rest @ ..] = fields else {
            bail!("too few fields");
        };
        let known = self.series.iter().position(|series| series.name == *name);
        let index = known.unwrap_or_else(|| {
            self.series.push(Series {
                name: name.to_string(),
                unit: unit.to_string(),
                costs: Vec::new(),
                baseline: None,
            });
            self.series.len() - 1
        });
        let series = &mut self.series[index];
        series.costs.push(cost.parse()?);
        if let [name, cost, kind, target] = rest {
            let baseline = series.baseline.get_or_insert(Baseline {
                name: name.to_string(),
                costs: Vec::new(),
                is_speedup: *kind == "faster",
                target: target.parse()?,
            });
            baseline.costs.push(cost.parse()?);
        }
        Ok(())
    }
}

impl Figures {
    /// Each figure that has a baseline, with its cost divided by the baseline's.
    pub fn ratios(&self) -> Vec<(String, f64)> {
        let ratio = |series: &Series| Some((series.name.clone(), series.ratio()?));
        self.series.iter().filter_map(ratio).collect()
    }

    /// `remark` is asked about each of the [`ratios`](Self::ratios).
    pub fn table(&self, remark: impl Fn(&str, f64) -> Option<String>) -> String {
        let rows: Vec<_> = self.series.iter().map(Series::row).collect();
        let width = |column: usize| {
            let widths = rows.iter().map(|row| row[column].chars().count());
            widths.max().unwrap_or(0)
        };
        let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(width);
        let mut table = String::new();
        for (series, [name, cost, baseline, ratio, target]) in self.series.iter().zip(&rows) {
            let remark = series
                .ratio()
                .and_then(|ratio| remark(name, ratio))
                .unwrap_or_default();
            table += format!(
                "  {name:a$}  {cost:>b$}  {baseline:c$}  {ratio:>d$}  {target:e$}  {remark}"
            )
            .trim_end();
            table.push('\n');
        }
        table.extend(
            self.skipped
                .iter()
                .map(|reason| format!("  skipped: {reason}\n")),
        );
        table
    }
}

impl Series {
    /// Each ratio is taken within one run, so that a busy moment weighs on both of its sides.
    fn ratio(&self) -> Option<f64> {
        let pairs = self.costs.iter().zip(&self.baseline.as_ref()?.costs);
        let ratios: Vec<_> = pairs.map(|(ours, theirs)| ours / theirs).collect();
        Some(median(&ratios))
    }

    /// Name, figure, baseline, ratio and target.
    fn row(&self) -> [String; 5] {
        let cost = |costs: &[f64]| format!("{} {}", rounded(median(costs)), self.unit);
        let mut row: [String; 5] = Default::default();
        row[0] = self.name.clone();
        row[1] = cost(&self.costs);
        let Some((baseline, relative_cost)) = self.baseline.as_ref().zip(self.ratio()) else {
            return row;
        };
        let target = baseline.target;
        let (ratio, words, bound, is_met) = if baseline.is_speedup {
            let speedup = 1.0 / relative_cost;
            (speedup, "as fast", "at least", speedup >= target)
        } else {
            (
                relative_cost,
                "the cost",
                "at most",
                relative_cost <= target,
            )
        };
        row[2] = format!("vs {} ({})", cost(&baseline.costs), baseline.name);
        row[3] = format!("{}x {words}", rounded(ratio));
        if target > 0.0 {
            let verdict = if is_met { "met" } else { "MISSED" };
            row[4] = format!("target {bound} {target}x: {verdict}");
        }
        row
    }
}

fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}

/// At least three significant digits.
fn rounded(value: f64) -> String {
    let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_has_medians_ratios_and_verdicts() -> Result<()> {
        let mut figures = Figures::default();
        for cost in [90, 2, 1] {
            figures.add_run(&format!(
                "noise\n@figure\tdraw\t{cost}\tus\tloop\t50\tfaster\t20\n\
                 @figure\tcall\t{cost}\tns\tempty\t0.25\twithin\t4.5\n@skipped\tno maps\n"
            ))?;
        }
        assert_eq!(
            figures.table(|_, _| None),
            "  draw  2.00 us  vs 50.0 us (loop)     25.0x as fast  target at least 20x: met\n  \
               call  2.00 ns  vs 0.250 ns (empty)  8.00x the cost  target at most 4.5x: MISSED\n  \
               skipped: no maps\n"
        );
        Ok(())
    }
}
