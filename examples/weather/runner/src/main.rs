//! Every task of `simworld`, with weather.

use simworld_host::Factory;
use weather::Weather;

fn main() -> std::process::ExitCode {
    simworld_cli::main(Factory::of::<Weather>())
}
