//! Godot from Debian testing, unpacked into a private folder.
//!
//! Debian's stable releases have only Godot 3, and installing testing's packages would replace
//! the system's libc. This needs no root and changes nothing outside the cache.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use fs_err as fs;

use crate::process::Run;
use crate::workspace::{cached, files_under};

const SUITE: &str = "forky";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
const PACKAGES: &str =
    "godot godot-template-debug godot-template-release libgl1 libegl1 libgl1-mesa-dri patchelf";
const EDITOR: &str = "usr/bin/godot";

pub fn is_this_machine() -> bool {
    let release = fs::read_to_string("/etc/os-release").unwrap_or_default();
    release.lines().any(|line| line == "ID=debian")
}

/// The editor's path.
pub fn fetch() -> Result<PathBuf> {
    let root = cached("godot-debian", |root| {
        unpack(root)?;
        relink(root)?;
        install_templates(root)
    })?;
    Ok(root.join(EDITOR))
}

fn unpack(root: &Path) -> Result<()> {
    let apt = root.join("apt");
    for folder in ["lists/partial", "cache/archives/partial", "none"] {
        fs::create_dir_all(apt.join(folder))?;
    }
    // With nothing marked as installed, apt fetches every dependency, libc included.
    fs::write(apt.join("status"), "")?;
    let source = format!("deb [signed-by={KEYRING}] {} {SUITE} main\n", mirror()?);
    fs::write(apt.join("sources.list"), source)?;
    let user = Command::new("id").arg("-un").read()?;
    let apt_get = |arguments: &str| {
        let mut command = Command::new("apt-get");
        for (option, place) in [
            ("Etc::SourceList", "sources.list"),
            ("Etc::SourceParts", "none"),
            ("Etc::PreferencesParts", "none"),
            ("State::Lists", "lists"),
            ("State::status", "status"),
            ("Cache", "cache"),
        ] {
            command.arg(format!("-oDir::{option}={}", apt.join(place).display()));
        }
        command.arg(format!("-oAPT::Sandbox::User={}", user.trim()));
        command.arg("-qq").args(arguments.split(' ')).run()
    };
    apt_get("update")?;
    apt_get(&format!(
        "install --download-only --no-install-recommends {PACKAGES}"
    ))?;
    let archives = apt.join("cache/archives");
    for file in files_under(&archives)? {
        if file.extension().is_some_and(|extension| extension == "deb") {
            let mut dpkg = Command::new("dpkg");
            dpkg.arg("-x").arg(archives.join(file)).arg(root).run()?;
        }
    }
    Ok(fs::remove_dir_all(apt)?)
}

/// The mirror that this machine already uses.
fn mirror() -> Result<String> {
    let sources = Command::new("apt-get")
        .args(["indextargets", "--no-release-info"])
        .args(["--format", "$(REPO_URI)"])
        .read()?;
    let mirror = sources.lines().find(|uri| uri.ends_with("/debian/"));
    let mirror = mirror.context("apt has no Debian mirror; set GODOT to a Godot 4 of your own")?;
    Ok(mirror.to_owned())
}

/// Writes the private loader and libraries into the programs. `LD_LIBRARY_PATH` would break every
/// child process of the editor.
fn relink(root: &Path) -> Result<()> {
    let libraries = root.join(format!("usr/lib/{}-linux-gnu", std::env::consts::ARCH));
    let files = files_under(&libraries)?;
    let loader = files
        .iter()
        .find(|file| file.to_string_lossy().starts_with("ld-linux"))
        .context("the packages hold no loader")?;
    let loader = libraries.join(loader);
    let patchelf = |file: &Path| {
        let mut command = Command::new(&loader);
        command.arg("--library-path").arg(&libraries);
        command.arg(root.join("usr/bin/patchelf")).arg(file);
        command
    };
    // A library's own RUNPATH hides the program's RPATH from its dependencies.
    for file in &files {
        let file = libraries.join(file);
        let has_rpath = || {
            let rpath = patchelf(&file).arg("--print-rpath").read();
            rpath.is_ok_and(|rpath| !rpath.trim().is_empty())
        };
        if file.to_string_lossy().contains(".so") && has_rpath() {
            patchelf(&file).arg("--remove-rpath").run()?;
        }
    }
    for suffix in ["", "-template-debug", "-template-release"] {
        patchelf(&root.join(format!("{EDITOR}{suffix}")))
            .arg("--set-interpreter")
            .arg(&loader)
            .args(["--force-rpath", "--set-rpath"])
            .arg(format!("{0}:{0}/pulseaudio", libraries.display()))
            .run()?;
    }
    Ok(())
}

fn install_templates(root: &Path) -> Result<()> {
    let editor = root.join(EDITOR);
    let version = super::version(&editor)?;
    let (number, _) = version
        .split_once(".stable")
        .with_context(|| format!("Godot {version} is not a stable release"))?;
    fs::write(editor.with_file_name("_sc_"), "")?;
    let folder = editor.with_file_name(format!("editor_data/export_templates/{number}.stable"));
    fs::create_dir_all(&folder)?;
    for kind in ["debug", "release"] {
        fs::rename(
            root.join(format!("{EDITOR}-template-{kind}")),
            folder.join(format!("linux_{kind}.{}", crate::library::architecture())),
        )?;
    }
    Ok(())
}
