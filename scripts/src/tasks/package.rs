//! `cargo xtask package`

use anyhow::Result;
use fs_err as fs;

use crate::library::{self, Platform, portability};
use crate::package;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Options {
    /// The platforms to build for. Any other whose library lies in addons/simworld/bin is added
    #[arg(default_values = ["linux.x86_64", "windows.x86_64"])]
    platforms: Vec<Platform>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let host = Platform::host()?;
    let mut libraries = Vec::new();
    for platform in Platform::ALL {
        // The library that the editor uses here is often stale, and tied to this machine.
        let is_built = || {
            platform == host
                && workspace
                    .path(library::ADDON)
                    .join(platform.file())
                    .exists()
        };
        let library = if options.platforms.contains(&platform) || is_built() {
            Some(library::build_portable(workspace, platform)?)
        } else {
            library::built_earlier(workspace, platform)?
        };
        if let Some(library) = library {
            portability::check(platform, &fs::read(&library)?)?;
            libraries.push((platform, library));
        }
    }
    let zip = workspace.path("dist/simworld-addon.zip");
    package::write(workspace, &libraries, &zip)?;
    let names: Vec<_> = libraries
        .iter()
        .map(|(platform, _)| platform.to_string())
        .collect();
    println!("Wrote {} for {}", zip.display(), names.join(", "));
    Ok(())
}
