//! Godot 4, which only Debian unstable carries.

use super::install_once;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

const MINIMUM: [u32; 2] = [4, 2];

/// The engine, with software OpenGL so that it can draw under Xvfb.
const PACKAGES: &[&str] = &[
    "godot",
    "libgl1",
    "libegl1",
    "libglx-mesa0",
    "libgl1-mesa-dri",
    "libx11-6",
    "libxcursor1",
    "libxinerama1",
    "libxi6",
    "libxrandr2",
    "libxkbcommon0",
    "libfontconfig1",
];

/// Unstable needs a newer glibc than the system may have, so the engine starts through unstable's own loader.
const LAUNCHER: &str = r#"#!/bin/sh
root=$(dirname "$(readlink -f "$0")")/root
lib=$root/usr/lib/x86_64-linux-gnu
export LIBGL_DRIVERS_PATH="$lib/dri"
exec "$lib/ld-linux-x86-64.so.2" --library-path "$lib:$lib/pulseaudio" "$root/usr/bin/godot" "$@"
"#;

/// Returns the Godot program: `$GODOT` if that is set. A script error hangs it, so run it under `timeout`.
pub fn godot(sh: &Shell) -> Result<PathBuf> {
    let godot = match sh.var_os("GODOT") {
        Some(program) => PathBuf::from(program),
        None => install_once(sh, "godot", &["godot"], |prefix| unpack(sh, prefix))?.join("godot"),
    };
    let version = cmd!(sh, "{godot} --headless --version").read()?;
    let numbers: Vec<u32> = version.split('.').map_while(|part| part.parse().ok()).collect();
    ensure!(numbers[..] >= MINIMUM[..], "Godot {version} is older than {}.{}", MINIMUM[0], MINIMUM[1]);
    Ok(godot)
}

/// Downloads with an apt state of its own, so the system's packages and lists stay as they are.
fn unpack(sh: &Shell, prefix: &Path) -> Result<()> {
    let lists = ["/etc/apt/sources.list.d/debian.sources", "/etc/apt/sources.list"];
    let sources = lists.map(|list| sh.read_file(list).unwrap_or_default()).join("\n");
    let mirror = mirror(&sources).context("apt lists no Debian mirror: set GODOT to a Godot 4 program")?;

    let state = prefix.join("apt");
    for folder in ["lists/partial", "cache/archives/partial", "empty"] {
        sh.create_dir(state.join(folder))?;
    }
    sh.write_file(state.join("status"), "")?;
    let source = format!("deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] {mirror} sid main\n");
    sh.write_file(state.join("sources.list"), source)?;
    let options = &[
        ("Etc::sourcelist", "sources.list"),
        ("Etc::sourceparts", "empty"),
        ("State::lists", "lists"),
        ("State::status", "status"),
        ("State::extended_states", "extended_states"),
        ("Cache", "cache"),
    ]
    .map(|(key, path)| format!("-oDir::{key}={}", state.join(path).display()));
    cmd!(sh, "apt-get -qq {options...} -oAcquire::Languages=none update").run()?;
    cmd!(sh, "apt-get -qq {options...} install -y --download-only --no-install-recommends {PACKAGES...}").run()?;

    for archive in sh.read_dir(state.join("cache/archives"))? {
        if archive.extension().is_some_and(|extension| extension == "deb") {
            cmd!(sh, "dpkg-deb -x {archive} {prefix}/root").quiet().run()?;
        }
    }
    sh.remove_path(state)?;
    sh.write_file(prefix.join("godot"), LAUNCHER)?;
    Ok(cmd!(sh, "chmod +x {prefix}/godot").run()?)
}

/// Debian's images list their sources in paragraphs, and its installer lists one to a line.
fn mirror(sources: &str) -> Option<&str> {
    let lines = sources.lines().filter(|line| line.starts_with("URIs:") || line.starts_with("deb "));
    lines.flat_map(str::split_whitespace).find(|word| word.contains("://") && !word.contains("security"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mirror_is_found_in_both_of_apts_formats() {
        let paragraphs = "Types: deb\n# file:///old\nURIs: file:///debian\nSuites: bookworm";
        let lines = "deb cdrom:[Debian]/ bookworm main\ndeb file:///debian-security bookworm-security main\n\
                     deb [arch=amd64] file:///debian bookworm main";
        assert_eq!([paragraphs, lines, ""].map(mirror), [Some("file:///debian"), Some("file:///debian"), None]);
    }
}
