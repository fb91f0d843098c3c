//! The NuGet package: the engine-free C#, with a native library for each runtime.

use super::Platform;
use super::libraries::{Library, Natives};
use super::stage::Stage;
use crate::tools;
use crate::workspace::{self, VERSION};
use anyhow::Result;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

/// Joins the build of `Attune.csproj`, and adds the staged folder beside it to the package.
const CONTENTS: &str = r#"<Project>
  <PropertyGroup>
    <PackageId>Attune</PackageId>
    <Authors>The Attune contributors</Authors>
    <PackageDescription>Attributes, effects, tags, abilities, cues and mass utility AI for games.</PackageDescription>
    <PackageLicenseExpression>MIT OR Apache-2.0</PackageLicenseExpression>
    <PackageReadmeFile>README.md</PackageReadmeFile>
  </PropertyGroup>
  <ItemGroup>
    <None Include="$(MSBuildThisFileDirectory)nuget/**" Pack="true" PackagePath="" />
  </ItemGroup>
</Project>
"#;

pub fn write(sh: &Shell, natives: &Natives, dist: &Path) -> Result<Vec<PathBuf>> {
    let mut stage = Stage::new(sh, "nuget")?;
    if !stage.add_libraries(natives, Library::C, |platform| Some(format!("runtimes/{}/native", runtime(platform)?)))? {
        return Ok(Vec::new());
    }
    stage.copy("docs/csharp.md", "README.md")?;
    stage.finish()?;
    let contents = stage.root.with_extension("targets");
    sh.write_file(&contents, CONTENTS)?;

    let dotnet = tools::dotnet(sh)?;
    let artifacts = workspace::build_dir(sh, "nuget")?;
    cmd!(sh, "{dotnet} pack bindings/csharp/Attune.csproj -c Release -v quiet --artifacts-path {artifacts} -o {dist}")
        .args([format!("-p:Version={VERSION}"), format!("-p:CustomAfterMicrosoftCommonTargets={}", contents.display())])
        // The package holds no symbols, and the assembly would name the builder's copy of them.
        .arg("-p:DebugType=none")
        .run()?;
    Ok(vec![dist.join(format!("Attune.{VERSION}.nupkg"))])
}

fn runtime(platform: Platform) -> Option<&'static str> {
    match platform {
        Platform::WindowsX64 => Some("win-x64"),
        Platform::LinuxX64 => Some("linux-x64"),
        Platform::LinuxArm64 => Some("linux-arm64"),
        Platform::MacOs => Some("osx"),
        Platform::AndroidArm64 => Some("android-arm64"),
        // A static library needs imports that are compiled for it.
        Platform::Ios => None,
    }
}
