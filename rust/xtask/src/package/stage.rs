//! The folder in which a package is put together.

use super::Platform;
use super::libraries::{Library, NOTICES, Natives};
use super::notices::Notices;
use crate::links;
use crate::workspace::{self, VERSION};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

pub const LEGAL_FILES: [&str; 3] = ["LICENSE-MIT", "LICENSE-APACHE", "THIRD-PARTY-NOTICES.md"];

pub struct Stage<'a> {
    sh: &'a Shell,
    pub root: PathBuf,
    notices: Notices,
    /// Each Markdown page's place in the checkout, and in the stage.
    pages: Vec<(PathBuf, PathBuf)>,
}

impl<'a> Stage<'a> {
    pub fn new(sh: &'a Shell, name: &str) -> Result<Self> {
        let root = workspace::empty_dir(sh, workspace::build_dir(sh, "package")?.join(name))?;
        Ok(Self { sh, root, notices: Notices::default(), pages: Vec::new() })
    }

    pub fn write(&self, to: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
        Ok(self.sh.write_file(self.root.join(to), contents)?)
    }

    pub fn copy(&mut self, file: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<()> {
        if links::is_page(file.as_ref()) {
            self.pages.push((file.as_ref().into(), self.root.join(&to)));
        }
        self.write(to, self.sh.read_binary_file(file)?)
    }

    /// Copies a folder of the checkout, less what git ignores and the formatter's settings.
    pub fn copy_sources(&mut self, folder: &str, to: &str) -> Result<()> {
        let mut files = workspace::source_files(self.sh, &[folder])?;
        files.retain(|file| !file.ends_with(".clang-format") && !file.ends_with(".gitignore"));
        ensure!(!files.is_empty(), "{folder} has no files to package");
        files.iter().try_for_each(|file| self.copy(file, Path::new(to).join(file.strip_prefix(folder)?)))
    }

    /// Copies the C header and the C++ wrapper.
    pub fn copy_headers(&mut self, to: &str) -> Result<()> {
        ["include", "bindings/cpp/include"].into_iter().try_for_each(|folder| self.copy_sources(folder, to))
    }

    /// Copies one platform's library into the folder `to`, and takes on its notices.
    pub fn add_library(&mut self, natives: &Natives, platform: Platform, library: Library, to: &str) -> Result<()> {
        let file = natives.file(platform, library)?;
        self.sh.copy_file(&file, self.sh.create_dir(self.root.join(to))?)?;
        self.notices.add(self.sh, &file.with_file_name(NOTICES))
    }

    /// Adds each platform's library in the folder that `place` gives. Tells whether the package serves any of them.
    pub fn add_libraries(
        &mut self,
        natives: &Natives,
        library: Library,
        place: impl Fn(Platform) -> Option<String>,
    ) -> Result<bool> {
        let places =
            Vec::from_iter(natives.platforms.iter().filter_map(|&platform| Some((platform, place(platform)?))));
        places.iter().try_for_each(|(platform, to)| self.add_library(natives, *platform, library, to))?;
        Ok(!places.is_empty())
    }

    /// Adds both licences, and the notices of the libraries added so far. Links to what the package lacks become words.
    pub fn finish(&mut self) -> Result<()> {
        let [mit, apache, notices] = LEGAL_FILES;
        self.copy(mit, mit)?;
        self.copy(apache, apache)?;
        self.write(notices, self.notices.render())?;
        self.pages.iter().try_for_each(|(origin, page)| {
            let is_packaged = |file: &str| page.with_file_name(file).exists();
            self.write(page, links::spell_out(&self.sh.read_file(page)?, origin, is_packaged))
        })
    }

    /// Writes a `.zip` or a `.tgz` that holds the files under the folder `inside`.
    ///
    /// Git makes it, since every machine that builds Attune has git, and the same files give the same bytes.
    pub fn archive(&self, inside: &str, archive: PathBuf) -> Result<PathBuf> {
        let repository = self.repository(self.root.with_added_extension("git"))?;
        self.git(&repository).args(["archive", &format!("--prefix={inside}/"), "HEAD", "-o"]).arg(&archive).run()?;
        Ok(archive)
    }

    /// Writes a bare git repository with the files in one commit, tagged with the version.
    pub fn repository(&self, repository: PathBuf) -> Result<PathBuf> {
        let sh = self.sh;
        sh.remove_path(&repository)?;
        cmd!(sh, "git init --quiet --bare --initial-branch main {repository}").quiet().run()?;
        let date = cmd!(sh, "git log -1 --format=%cI").read()?;
        let git = || self.git(&repository).arg("--work-tree").arg(&self.root);
        git().args(["add", "--all", "--force"]).run()?;
        git()
            .args(["commit", "--quiet", "--message", &format!("Attune {VERSION}")])
            .envs([("GIT_AUTHOR_DATE", &date), ("GIT_COMMITTER_DATE", &date)])
            .run()?;
        git().args(["tag", &format!("v{VERSION}")]).run()?;
        sh.remove_path(repository.join("index"))?;
        Ok(repository)
    }

    fn git(&self, repository: &Path) -> Cmd<'a> {
        let root = &self.root;
        let settings =
            ["core.autocrlf=false", "commit.gpgSign=false", "tag.gpgSign=false", "user.name=Attune", "user.email="];
        let settings = settings.into_iter().flat_map(|setting| ["-c", setting]);
        cmd!(self.sh, "git -C {root} {settings...} --git-dir {repository}").quiet()
    }
}
