//! `cargo xtask generate`

use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// Make the example zoo, and not a prison
    #[arg(long)]
    zoo: bool,
    /// How many characters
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
    let generate = if options.zoo {
        simworld_generator::zoo
    } else {
        simworld_generator::prison
    };
    let scenario = generate(options.characters, options.seed)?;
    Ok(fs_err::write(&options.out, scenario)?)
}
