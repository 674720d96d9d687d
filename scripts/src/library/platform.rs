//! The platforms that the addon can hold a library for.

use std::env::consts::{ARCH, OS};
use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result};

/// A system and a processor, written as Godot's feature tags are: `linux.x86_64`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Platform {
    pub system: &'static str,
    pub processor: &'static str,
    /// The Rust target of its portable library.
    pub target: &'static str,
}

const fn platform(system: &'static str, processor: &'static str, target: &'static str) -> Platform {
    Platform {
        system,
        processor,
        target,
    }
}

impl Platform {
    pub const ALL: [Self; 6] = [
        platform("linux", "x86_64", "x86_64-unknown-linux-gnu"),
        platform("linux", "arm64", "aarch64-unknown-linux-gnu"),
        platform("windows", "x86_64", "x86_64-pc-windows-gnu"),
        platform("windows", "arm64", "aarch64-pc-windows-gnullvm"),
        platform("macos", "x86_64", "x86_64-apple-darwin"),
        platform("macos", "arm64", "aarch64-apple-darwin"),
    ];

    /// This machine's.
    pub fn host() -> Result<Self> {
        format!("{OS}.{}", architecture()).parse()
    }

    /// Its library, relative to the addon.
    pub fn file(self) -> String {
        format!("bin/simworld.{self}.{}", self.extension())
    }

    pub fn extension(self) -> &'static str {
        match self.system {
            "windows" => "dll",
            "macos" => "dylib",
            _ => "so",
        }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.system, self.processor)
    }
}

impl FromStr for Platform {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let names = Self::ALL.map(|platform| platform.to_string());
        match names.iter().position(|known| known == name) {
            Some(index) => Ok(Self::ALL[index]),
            None => anyhow::bail!(
                "SimWorld has no library for {name}, only for {}",
                names.join(", ")
            ),
        }
    }
}

/// This machine's processor, as Godot names it.
pub fn architecture() -> &'static str {
    match ARCH {
        "aarch64" => "arm64",
        "x86" => "x86_32",
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn godot_looks_for_each_library_where_it_is_put() {
        let manifest = include_str!("../../../addons/simworld/simworld.gdextension");
        for platform in Platform::ALL {
            let entry = format!("{platform} = \"{}\"", platform.file());
            assert!(manifest.contains(&entry), "{entry}");
        }
    }
}
