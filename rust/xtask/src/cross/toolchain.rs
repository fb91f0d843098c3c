//! Finds or installs a Rust compiler and a linker for each target.

use super::Target;
use crate::{tools, workspace};
use anyhow::{Context, Result, ensure};
use std::env;
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

/// The oldest glibc that the Linux libraries run on.
pub const GLIBC: &str = "2.17";

/// Used for a target that the everyday compiler has no standard library for.
const SPARE_RUST: &str = "1.94.0";
const SPARE_TARGETS: [Target; 5] = [Target::LinuxArm64, Target::MacX64, Target::MacArm64, Target::Ios, Target::Wasm32];

/// What stands between flags in `CARGO_ENCODED_RUSTFLAGS`, where a flag may hold a space.
const SEPARATOR: &str = "\x1f";

pub const MINGW: &[&str] = &["gcc-mingw-w64-x86-64-win32"];

/// Starts a release `cargo rustc` command for the target.
pub fn cargo_rustc(sh: &Shell, target: Target) -> Result<Cmd<'_>> {
    let triple = target.triple();
    let mut path = Vec::new();
    let has_std = Path::new(&cmd!(sh, "rustc --print target-libdir --target {triple}").read()?).exists();
    let cargo = if has_std {
        PathBuf::from("cargo")
    } else {
        let bin = spare_rust(sh, target)?;
        path.push(bin.clone());
        bin.join("cargo")
    };

    let mut command = match target {
        Target::LinuxX64 | Target::LinuxArm64 => {
            let bin = zig(sh)?;
            path.push(bin.clone());
            cmd!(sh, "{bin}/cargo-zigbuild rustc --target {triple}.{GLIBC}").env("CARGO", &cargo)
        }
        _ => cmd!(sh, "{cargo} rustc --target {triple}"),
    };
    let setting = |name: &str| format!("CARGO_TARGET_{}_{name}", triple.to_uppercase().replace('-', "_"));
    match target {
        Target::WindowsGnu => {
            tools::apt(sh, MINGW)?;
            if !has_std {
                command = command.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=std,panic_unwind");
            }
        }
        Target::MacX64 | Target::MacArm64 => {
            command = command.env("MACOSX_DEPLOYMENT_TARGET", "11.0");
            if !cfg!(target_os = "macos") {
                command = command.env("SDKROOT", mac_sdk(sh)?).env(setting("LINKER"), "rust-lld");
            }
        }
        Target::Ios => command = command.env("IPHONEOS_DEPLOYMENT_TARGET", "13.0"),
        Target::Android => command = command.env(setting("LINKER"), android_linker(sh)?),
        Target::LinuxX64 | Target::LinuxArm64 | Target::WindowsMsvc | Target::Wasm32 => {}
    }

    path.extend(env::split_paths(&sh.var_os("PATH").unwrap_or_default()));
    let manifest = workspace::root().join("Cargo.toml");
    Ok(command
        .env("PATH", env::join_paths(path)?)
        .env("CARGO_TARGET_DIR", target.target_dir())
        .env("CARGO_ENCODED_RUSTFLAGS", rustflags(sh, &cargo.with_file_name("rustc"))?)
        .args(["--release", "--manifest-path"])
        .arg(manifest))
}

/// The builder's own flags, and those that keep the builder's folders out of panic messages.
///
/// Every build for a named target takes them, so the libraries that are tested are the ones that are packaged.
fn rustflags(sh: &Shell, rustc: &Path) -> Result<String> {
    let home = env::home_dir();
    let cargo_home = sh.var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(home.as_ref()?.join(".cargo")));
    let standard_library = Path::new(&cmd!(sh, "{rustc} --print sysroot").read()?).join("lib/rustlib/src/rust");
    // Where one folder is inside another, the later one wins.
    let folders = [
        (home, "home"),
        (Some(workspace::root().into()), "attune"),
        (Some(workspace::target_dir()), "target"),
        (cargo_home, "cargo"),
        (Some(standard_library), "rustc"),
    ];
    let remapped =
        folders.into_iter().filter_map(|(from, to)| Some(format!("--remap-path-prefix={}={to}", from?.display())));
    let spaced = || sh.var("RUSTFLAGS").unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(SEPARATOR);
    let own = Some(sh.var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_else(|_| spaced())).filter(|flags| !flags.is_empty());
    Ok(Vec::from_iter(own.into_iter().chain(remapped)).join(SEPARATOR))
}

/// Returns the folder of a second Rust that has more targets, and the source to build one more.
pub fn spare_rust(sh: &Shell, target: Target) -> Result<PathBuf> {
    ensure!(
        cfg!(target_os = "linux") && (SPARE_TARGETS.contains(&target) || target == Target::WindowsGnu),
        "Rust lacks this target: run `rustup target add {}`",
        target.triple()
    );
    let standard_libraries = SPARE_TARGETS.map(|target| format!("rust-std-{}", target.triple()));
    let names = ["rust", "rust-src"].into_iter().chain(standard_libraries.iter().map(String::as_str));
    let packages: Vec<_> = names.map(|name| format!("{name}={SPARE_RUST}")).collect();
    Ok(tools::conda(sh, "rust", &packages.iter().map(String::as_str).collect::<Vec<_>>())?.join("bin"))
}

/// Zig links against any version of glibc, and describes macOS's system library.
pub fn zig(sh: &Shell) -> Result<PathBuf> {
    tools::venv(sh, "zig", &["ziglang==0.15.2", "cargo-zigbuild==0.24.1"])
}

/// As much of a macOS SDK as linking a Rust library takes.
fn mac_sdk(sh: &Shell) -> Result<PathBuf> {
    let bin = zig(sh)?;
    tools::install_once(sh, "macos-sdk", &["libSystem"], |sdk| {
        let ziglang = cmd!(sh, "{bin}/python -c 'import ziglang; print(ziglang.__path__[0])'").read()?;
        let stub = Path::new(&ziglang).join("lib/libc/darwin/libSystem.tbd");
        let lib = sh.create_dir(sdk.join("usr/lib"))?;
        for name in ["libSystem.tbd", "libc.tbd", "libm.tbd", "libiconv.tbd"] {
            sh.copy_file(&stub, lib.join(name))?;
        }
        Ok(())
    })
}

fn android_linker(sh: &Shell) -> Result<PathBuf> {
    let ndk = sh.var_os("ANDROID_NDK_HOME").context("set ANDROID_NDK_HOME to an Android NDK")?;
    let hosts = sh.read_dir(Path::new(&ndk).join("toolchains/llvm/prebuilt"))?;
    let program = if cfg!(windows) { "aarch64-linux-android23-clang.cmd" } else { "aarch64-linux-android23-clang" };
    Ok(hosts.first().context("the Android NDK has no toolchain")?.join("bin").join(program))
}
