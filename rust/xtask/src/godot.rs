//! Godot projects that use the add-on.

use crate::package::Platform;
use crate::{tools, workspace};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use wait_timeout::ChildExt;
use xshell::{Cmd, Shell, cmd};

pub const SHOWCASE: &str = "bindings/godot";
pub const ADDON: &str = "addons/attune";

/// A script error leaves the engine running, so every headless run has an end.
const TIME_LIMIT: Duration = Duration::from_secs(900);

#[derive(Clone, Copy)]
pub enum Profile {
    /// With the assertions of gdext and of the core.
    Debug,
    Release,
}

pub struct Project<'a> {
    sh: &'a Shell,
    engine: PathBuf,
    pub folder: PathBuf,
}

impl<'a> Project<'a> {
    pub fn at(sh: &'a Shell, folder: &Path) -> Result<Self> {
        Ok(Self { sh, engine: tools::godot(sh)?, folder: folder.into() })
    }

    /// A new project in the build folder. Each pair is a folder of the checkout and its place in the project.
    pub fn assemble(sh: &'a Shell, name: &str, parts: &[(&str, &str)]) -> Result<Self> {
        let project = Self::at(sh, &workspace::empty_dir(sh, workspace::build_dir(sh, "godot")?.join(name))?)?;
        for (from, to) in parts {
            for file in workspace::source_files(sh, &[from])? {
                sh.write_file(project.folder.join(to).join(file.strip_prefix(from)?), sh.read_binary_file(&file)?)?;
            }
        }
        Ok(project)
    }

    /// Builds the extension for this machine, and puts it where a package has it.
    pub fn add_library(&self, profile: Profile) -> Result<()> {
        let (sh, platform) = (self.sh, Platform::host()?);
        let (profile, output) = match profile {
            Profile::Debug => ("dev", "debug"),
            Profile::Release => ("release", "release"),
        };
        cmd!(sh, "cargo build --profile {profile} --package attune-godot").run()?;
        let file = platform.library_name("attune_godot");
        let place = sh.create_dir(self.folder.join(ADDON).join("bin").join(platform.name()))?.join(&file);
        // Writing over a library would crash an editor that has it loaded.
        sh.remove_path(&place)?;
        Ok(sh.copy_file(workspace::target_dir().join(output).join(file), place)?)
    }

    /// Has the editor open the project once, which is when it finds the scripts' classes.
    pub fn import(&self) -> Result<()> {
        // An editor that first meets an extension during `--import` quits before it has finished loading it.
        let list = format!("res://{ADDON}/attune.gdextension\n");
        self.sh.write_file(self.folder.join(".godot/extension_list.cfg"), list)?;
        self.run_headless(&["--import"]).map(drop)
    }

    pub fn command(&self) -> Cmd<'a> {
        self.sh.cmd(&self.engine).arg("--path").arg(&self.folder)
    }

    /// Gives what the engine printed. It fails on any error or warning but Attune's own, which tests cause on purpose.
    pub fn run_headless(&self, args: &[&str]) -> Result<String> {
        let log = self.folder.join(".godot/headless.log");
        let file = File::create(&log)?;
        let mut command = Command::from(self.command().arg("--headless").args(args));
        // Keeps `user://` and the editor's settings out of the user's own.
        for variable in ["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"] {
            command.env(variable, self.folder.join(".godot/home"));
        }
        let mut engine = command.stdout(file.try_clone()?).stderr(file).spawn().context("could not start Godot")?;
        let status = engine.wait_timeout(TIME_LIMIT)?;
        if status.is_none() {
            engine.kill()?;
            engine.wait()?;
        }
        let output = String::from_utf8_lossy(&fs::read(log)?).into_owned();
        let status = status.with_context(|| format!("Godot did not finish in {TIME_LIMIT:?}\n{output}"))?;
        ensure!(status.success(), "Godot ended with {status}\n{output}");
        let complaint = output.lines().find(|line| is_complaint(line));
        ensure!(complaint.is_none(), "Godot complained: {}\n{output}", complaint.unwrap_or_default());
        Ok(output)
    }
}

fn is_complaint(line: &str) -> bool {
    (line.contains("ERROR: ") || line.contains("WARNING: ")) && !line.contains("ERROR: Attune: ")
        || line.contains("panic")
}
