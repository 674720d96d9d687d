//! Fails the build on anything that is not deterministic.

fn main() {
    simworld_guard::check();
}
