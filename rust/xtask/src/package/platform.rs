//! The platforms that packages are made for.

use crate::cross::Target;
use anyhow::{Result, bail};
use std::env::consts::{ARCH, OS};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Platform {
    WindowsX64,
    LinuxX64,
    LinuxArm64,
    MacOs,
    Ios,
    AndroidArm64,
}

impl Platform {
    pub const ALL: [Self; 6] =
        [Self::WindowsX64, Self::LinuxX64, Self::LinuxArm64, Self::MacOs, Self::Ios, Self::AndroidArm64];

    pub fn host() -> Result<Self> {
        Ok(match (OS, ARCH) {
            ("windows", "x86_64") => Self::WindowsX64,
            ("linux", "x86_64") => Self::LinuxX64,
            ("linux", "aarch64") => Self::LinuxArm64,
            ("macos", _) => Self::MacOs,
            _ => bail!("there are no packages for {OS} on {ARCH}: name a platform"),
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::WindowsX64 => "windows-x64",
            Self::LinuxX64 => "linux-x64",
            Self::LinuxArm64 => "linux-arm64",
            Self::MacOs => "macos",
            Self::Ios => "ios",
            Self::AndroidArm64 => "android-arm64",
        }
    }

    /// What its library is built for. Two targets are joined into one file.
    pub fn targets(self) -> &'static [Target] {
        match self {
            Self::WindowsX64 if cfg!(windows) => &[Target::WindowsMsvc],
            Self::WindowsX64 => &[Target::WindowsGnu],
            Self::LinuxX64 => &[Target::LinuxX64],
            Self::LinuxArm64 => &[Target::LinuxArm64],
            Self::MacOs => &[Target::MacArm64, Target::MacX64],
            Self::Ios => &[Target::Ios],
            Self::AndroidArm64 => &[Target::Android],
        }
    }

    /// The file that an engine takes: the shared library, except on iOS, which links statically.
    pub fn library_name(self, name: &str) -> String {
        let target = self.targets()[0];
        if self == Self::Ios { target.archive_name(name) } else { target.shared_name(name) }
    }
}
