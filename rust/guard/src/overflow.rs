//! Makes sure that overflow panics in every profile.
//!
//! Cargo does not tell a build script about `overflow-checks`, but it compiles the script with
//! its package's setting. So the script overflows on purpose and sees what happens.

use std::hint::black_box;
use std::ops::Add;
use std::{env, panic};

/// Panics if the crate that it is inlined into checks for overflow.
#[inline]
pub(crate) fn probe() {
    // Unlike `+`, the trait's method takes the setting of the crate that generates its code.
    black_box(Add::add(black_box(u8::MAX), 1));
}

pub(crate) fn require_checks(probe: fn()) -> Result<(), String> {
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let remedy = match forced_by_flags(&flags) {
        Some(true) => return Ok(()),
        Some(false) => "Remove `-C overflow-checks` from the rustflags".to_owned(),
        None if panics(probe) => return Ok(()),
        None => {
            let is_release = env::var("PROFILE").is_ok_and(|profile| profile == "release");
            let profile = if is_release { "release" } else { "dev" };
            format!(
                "Set `overflow-checks = true` under `[profile.{profile}]` in your workspace's \
                 Cargo.toml, and let no override turn it off"
            )
        }
    };
    Err(format!(
        "overflow checks are off, so an overflow that faults the world in other builds would \
         wrap in this one. {remedy}."
    ))
}

/// Rustflags win over the profile, and the last one wins over the others.
fn forced_by_flags(flags: &str) -> Option<bool> {
    flags.rsplit('\x1f').find_map(|flag| {
        let flag = flag.replace('_', "-");
        let (_, value) = flag.split_once("overflow-checks")?;
        Some(!matches!(value, "=n" | "=no" | "=off" | "=false"))
    })
}

fn panics(probe: fn()) -> bool {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(probe);
    panic::set_hook(hook);
    outcome.is_err()
}

#[cfg(test)]
mod tests {
    use super::forced_by_flags;

    #[test]
    fn the_last_rustflag_about_overflow_decides() {
        assert_eq!(forced_by_flags("-Copt-level=3"), None);
        assert_eq!(forced_by_flags("-C\x1foverflow-checks"), Some(true));
        assert_eq!(
            forced_by_flags("-Coverflow-checks=on\x1f-Coverflow_checks=no"),
            Some(false)
        );
    }
}
