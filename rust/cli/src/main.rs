//! `simworld`, the headless runner, with no extension.

fn main() -> std::process::ExitCode {
    simworld_cli::main(simworld_host::Factory::default())
}
