//! A locale with a decimal comma.

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::Run;
use crate::workspace::cached;

/// Turkish has the comma, and also upsets case mapping with its dotless i.
const LANGUAGE: &str = "tr_TR";

/// The environment variables that select it.
pub fn variables() -> Result<Vec<(&'static str, OsString)>> {
    let name = format!("{LANGUAGE}.UTF-8");
    let mut variables = vec![("LC_ALL", name.clone().into())];
    // Other systems ship every locale ready to use.
    if cfg!(target_os = "linux") {
        let folder = cached(&format!("locale-{LANGUAGE}"), |folder| {
            let mut localedef = Command::new("localedef");
            localedef.args(["--inputfile", LANGUAGE, "--charmap", "UTF-8"]);
            localedef.arg(folder.join(&name)).read().map(drop)
        })
        .context("the locale needs localedef and its sources (on Debian, locales)")?;
        variables.push(("LOCPATH", folder.into()));
    }
    Ok(variables)
}
