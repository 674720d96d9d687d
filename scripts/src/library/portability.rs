//! What a released library may ask of a player's machine.

use anyhow::{Context, Result, ensure};
use object::Endianness;
use object::read::elf::ElfFile64;
use object::read::pe::PeFile64;

use super::Platform;

/// The newest glibc that a Linux library may need: that of Debian 10 and RHEL 8.
pub const GLIBC: [u32; 2] = [2, 28];

/// How the names begin of the DLLs that we use and that every Windows 10 has.
const WINDOWS_LIBRARIES: [&str; 8] = [
    "advapi32.",
    "api-ms-win-",
    "bcrypt",
    "kernel32.",
    "msvcrt.",
    "ntdll.",
    "userenv.",
    "ws2_32.",
];

/// Fails if the library would not load on every machine that the docs promise.
pub fn check(platform: Platform, library: &[u8]) -> Result<()> {
    match platform.system {
        "linux" => check_glibc(library, GLIBC),
        "windows" => check_dlls(library),
        _ => Ok(()),
    }
    .with_context(|| format!("the library for {platform} is not portable"))
}

fn check_glibc(library: &[u8], newest: [u32; 2]) -> Result<()> {
    let file = ElfFile64::<Endianness>::parse(library)?;
    let (endian, sections) = (file.endian(), file.elf_section_table());
    let (mut needs, link) = sections
        .gnu_verneed(endian, library)?
        .context("it names no versions")?;
    let strings = sections.strings(endian, library, link)?;
    while let Some((_, mut versions)) = needs.next()? {
        while let Some(version) = versions.next()? {
            let name = str::from_utf8(version.name(endian, strings)?)?;
            let Some(numbers) = name.strip_prefix("GLIBC_") else {
                continue;
            };
            // Those without a number, such as GLIBC_ABI_DT_RELR, are all recent.
            let numbers: Result<Vec<u32>, _> = numbers.split('.').map(str::parse).collect();
            ensure!(
                numbers.is_ok_and(|numbers| numbers[..] <= newest[..]),
                "it needs {name}, and the limit is {}.{}",
                newest[0],
                newest[1]
            );
        }
    }
    Ok(())
}

fn check_dlls(library: &[u8]) -> Result<()> {
    let file = PeFile64::parse(library)?;
    let table = file.import_table()?.context("it imports nothing")?;
    let mut descriptors = table.descriptors()?;
    while let Some(descriptor) = descriptors.next()? {
        let name = table.name(descriptor.name.get(object::LittleEndian))?;
        let name = str::from_utf8(name)?.to_lowercase();
        ensure!(
            WINDOWS_LIBRARIES
                .iter()
                .any(|known| name.starts_with(known)),
            "it needs {name}, which is not known to be part of Windows"
        );
    }
    Ok(())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_library_that_needs_too_new_a_glibc_is_refused() -> Result<()> {
        let program = fs_err::read(std::env::current_exe()?)?;
        check_glibc(&program, [2, 100])?;
        let error = check_glibc(&program, [2, 9]).unwrap_err();
        assert!(error.to_string().starts_with("it needs GLIBC_2."));
        Ok(())
    }

    #[test]
    fn the_manual_states_the_glibc_that_is_checked() {
        let stated = format!("glibc {}.{} or later", GLIBC[0], GLIBC[1]);
        assert!(include_str!("../../../docs/exporting.md").contains(&stated));
    }
}
