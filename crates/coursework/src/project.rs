//! Reading a program: the files or the folder that were named, and the headers that they include.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use fangkuai_machine::{Build, Dialect, Options, SourceFile, compile, is_library_header};
use fangkuai_pc::file_name;
use fangkuai_system::files::{self, MIB};

use crate::{dos_path, linking};

/// The most source of a program, with its own headers.
const MOST_SOURCE: u64 = 16 * MIB;
const MOST_FILES: usize = 1000;
/// How far a project's folder is searched.
const DEEPEST: usize = 6;
const MOST_ENTRIES: usize = 20_000;
/// The folders, beside the source or above it, that are searched without `-I`.
const INCLUDE_FOLDERS: [&str; 6] = ["include", "includes", "inc", "header", "headers", "head"];
const SOURCE_FOLDERS: [&str; 3] = ["src", "source", "sources"];

#[derive(Clone, Default)]
pub struct Project {
    /// Those that are compiled, then those that they include.
    pub files: Vec<SourceFile>,
    pub paths: Vec<PathBuf>,
    /// The folders that are the program's own.
    pub folders: Vec<PathBuf>,
    real_paths: Vec<PathBuf>,
    include_folders: Vec<PathBuf>,
    /// All the files in a folder that was named.
    listed: Vec<PathBuf>,
}

fn read_source(path: &Path) -> Result<SourceFile> {
    let mut bytes = Vec::new();
    File::open(path)
        .map(files::decoding)
        .and_then(|text| text.take(MOST_SOURCE + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(SourceFile::new(&path.display().to_string(), &bytes))
}

fn is_unit(path: &Path) -> bool {
    SourceFile::new(&path.to_string_lossy(), &[]).is_unit
}

/// The files in a folder and down to `depth` folders below it, the nearest first. Links are left out.
fn list(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let (mut files, mut folders) = (Vec::new(), vec![folder.to_owned()]);
    for _ in 0..=depth {
        for folder in std::mem::take(&mut folders) {
            let mut entries: Vec<_> = fs::read_dir(Path::new(".").join(&folder))
                .into_iter()
                .flatten()
                .flatten()
                .collect();
            entries.sort_by_key(fs::DirEntry::file_name);
            for entry in entries
                .iter()
                .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
            {
                match entry.file_type() {
                    _ if files.len() + folders.len() > MOST_ENTRIES => return files,
                    Ok(kind) if kind.is_dir() => folders.push(folder.join(entry.file_name())),
                    Ok(kind) if kind.is_file() => files.push(folder.join(entry.file_name())),
                    _ => {}
                }
            }
        }
    }
    files
}

/// The `.c` and `.cpp` files among some paths that can be read.
fn sources(paths: &[PathBuf]) -> (Vec<PathBuf>, Vec<SourceFile>) {
    let is_small = |path: &&PathBuf| path.metadata().is_ok_and(|file| file.len() < MIB);
    let units = paths.iter().filter(|path| is_unit(path)).filter(is_small).take(MOST_FILES);
    units.filter_map(|path| Some((path.clone(), read_source(path).ok()?))).unzip()
}

/// The file with `main` in a folder. Of several, one that is called so is meant.
fn main_file(folder: &Path, listed: &[PathBuf]) -> Result<PathBuf> {
    let (paths, files) = sources(listed);
    let mains: Vec<_> = paths
        .iter()
        .zip(&files)
        .filter(|(_, file)| file.names().defined.contains("main"))
        .map(|(path, _)| path)
        .collect();
    let named: Vec<_> = mains
        .iter()
        .filter(|path| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main")))
        .collect();
    match (&mains[..], &named[..]) {
        ([], _) => bail!("{}: no .c or .cpp file there has a function main", folder.display()),
        ([only], _) | (_, &[only]) => Ok((*only).clone()),
        (_, [first, second, ..]) if first.components().count() < second.components().count() => {
            Ok((**first).clone())
        }
        _ => {
            let names: Vec<_> =
                mains.iter().take(10).map(|path| path.display().to_string()).collect();
            bail!(
                "{}: {} programs are there, so name one: {}",
                folder.display(),
                mains.len(),
                names.join(", ")
            )
        }
    }
}

impl Project {
    pub fn read(paths: &[PathBuf], include_folders: &[PathBuf]) -> Result<Project> {
        for folder in include_folders {
            fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
        }
        let mut project =
            Project { include_folders: include_folders.to_vec(), ..Project::default() };
        let (folders, files): (Vec<_>, Vec<_>) =
            paths.iter().cloned().partition(|path| path.is_dir());
        project.listed = folders.iter().flat_map(|folder| list(folder, DEEPEST)).collect();
        if files.is_empty() {
            project.add(&main_file(&folders[0], &project.listed)?, true)?;
        }
        for path in &files {
            project.add(path, is_unit(path))?;
            let is_header = path.extension().is_some_and(|own| {
                own.eq_ignore_ascii_case("h") || own.eq_ignore_ascii_case("hpp")
            });
            ensure!(
                is_unit(path) || is_header,
                "{}: a program's name ends in .c or .cpp",
                path.display()
            );
        }
        ensure!(
            project.files.iter().any(|file| file.is_unit),
            "name the program's .c or .cpp file, not only its headers"
        );
        let own = dos_path::parent(&project.paths[0]).to_owned();
        // The folder that holds both `src` and `include` is the project's.
        let real = Path::new(".").join(&own).canonicalize().unwrap_or_default();
        let is_inner = SOURCE_FOLDERS
            .iter()
            .any(|name| real.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)));
        let is_project = |above: &PathBuf| {
            is_inner && INCLUDE_FOLDERS.iter().any(|name| dos_path::entry(above, name).is_some())
        };
        let above = Some(own.join("..")).filter(is_project);
        project.folders = [own].into_iter().chain(folders).chain(above).collect();
        project.follow_includes()?;
        Ok(project)
    }

    /// Reads each file once, within the limits.
    fn add(&mut self, path: &Path, is_unit: bool) -> Result<()> {
        let real_path =
            path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
        if self.real_paths.contains(&real_path) {
            return Ok(());
        }
        let mut file = read_source(path)?;
        file.is_unit = is_unit;
        let size: usize = self.files.iter().chain([&file]).map(|file| file.bytes().len()).sum();
        ensure!(
            size as u64 <= MOST_SOURCE && self.files.len() < MOST_FILES,
            "{}: the program is larger than the limit of {} MiB or {MOST_FILES} files",
            path.display(),
            MOST_SOURCE / MIB
        );
        self.files.push(file);
        self.paths.push(path.to_owned());
        self.real_paths.push(real_path);
        Ok(())
    }

    /// The file that an `#include` in the file `from` means, if it is one of the program's own.
    pub fn header(&self, from: &Path, name: &str, is_quoted: bool) -> Option<PathBuf> {
        if is_library_header(name, is_quoted) {
            return None;
        }
        let beside = dos_path::parent(from);
        let near = [beside.to_owned(), beside.join("..")];
        let usual = near.iter().chain(&self.folders).flat_map(|folder| {
            INCLUDE_FOLDERS.iter().filter_map(|name| dos_path::entry(folder, name))
        });
        let mut folders = [beside.to_owned()]
            .into_iter()
            .chain(self.include_folders.clone())
            .chain(self.folders.clone())
            .chain(usual);
        let is_named = |path: &&PathBuf| {
            path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(file_name(name)))
        };
        let found = folders.find_map(|folder| {
            dos_path::find(&folder, name).filter(|path| path.is_file() && self.may_include(path))
        });
        found.or_else(|| self.listed.iter().find(is_named).cloned())
    }

    /// A message would show the lines of any file that is included, so only sources come from
    /// outside the program's folders.
    fn may_include(&self, path: &Path) -> bool {
        let Ok(real) = path.canonicalize() else { return false };
        let holds = |folder: &PathBuf| {
            Path::new(".").join(folder).canonicalize().is_ok_and(|folder| real.starts_with(folder))
        };
        let is_header = real
            .extension()
            .is_some_and(|own| own.eq_ignore_ascii_case("h") || own.eq_ignore_ascii_case("hpp"));
        is_header || is_unit(&real) || self.folders.iter().chain(&self.include_folders).any(holds)
    }

    fn follow_includes(&mut self) -> Result<()> {
        let mut number = 0;
        while let Some(file) = self.files.get(number) {
            for (name, is_quoted) in file.includes() {
                if let Some(path) = self.header(&self.paths[number], &name, is_quoted) {
                    self.add(&path, false)?;
                }
            }
            number += 1;
        }
        Ok(())
    }

    /// The number of a file that has been read.
    pub fn number_of(&self, path: &Path) -> Option<usize> {
        let real_path = path.canonicalize().ok()?;
        self.real_paths.iter().position(|own| *own == real_path)
    }

    /// Compiles the program, with those files of its folder that it needs.
    pub fn compile(&mut self, dialect: Option<Dialect>) -> Result<Build> {
        let options = Options { dialect };
        let mut candidates = self.listed.clone();
        let mut alone = None;
        if candidates.is_empty() {
            let build = compile(&self.files, &options);
            if !build.lacks_definitions() {
                return Ok(build);
            }
            let folder = &self.folders[0];
            let below = SOURCE_FOLDERS.iter().filter_map(|name| dos_path::entry(folder, name));
            // A file that is called `main` heads a project, whose other files may be in any folder below.
            let is_main =
                self.paths[0].file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main"));
            candidates = list(folder, if is_main { DEEPEST } else { 0 })
                .into_iter()
                .chain(below.flat_map(|folder| list(&folder, DEEPEST)))
                .collect();
            alone = Some(build);
        }
        candidates.retain(|path| is_unit(path) && self.number_of(path).is_none());
        candidates.sort();
        candidates.dedup();
        let (paths, files) = sources(&candidates);
        let at_first = self.files.len();
        // The headers of the files that come in may ask for more.
        loop {
            let before = self.files.len();
            for number in linking::needed(&self.files, &files) {
                self.add(&paths[number], true)?;
            }
            self.follow_includes()?;
            if self.files.len() == before {
                break;
            }
        }
        if let Some(build) = alone.filter(|_| self.files.len() == at_first) {
            return Ok(build);
        }
        Ok(compile(&self.files, &options))
    }
}
