//! `cargo xtask generate`

use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// How many prisoners and staff
    #[arg(long)]
    characters: usize,
    /// Chooses the layout, and is the scenario's seed
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The scenario file to write
    #[arg(long)]
    out: PathBuf,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let scenario = simworld_generator::prison(options.characters, options.seed)?;
    Ok(fs_err::write(&options.out, scenario)?)
}
