//! Which programs were handed in, and which files each is made of and may see.
//!
//! Every file with a `main` is a program. Its *home* is the largest folder around it that has no
//! program elsewhere, so `ann/src/main.c` gets `ann/include`, and `class1/ann` never `class1/ben`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fangkuai_kit::has_extension;
use fangkuai_system::files::{self, MIB};

use super::outline::Outline;
use super::tree::{self, File, Gap, Tree};

const LONGEST_SOURCE: u64 = 16 * MIB;
const SOURCES: &[&str] = &["c", "cpp", "cc", "cxx"];
const HEADERS: &[&str] = &["h", "hpp", "hh"];
/// A project often has a copy of these, in place of which `run` has its own.
const LIBRARY_HEADERS: &[&str] = &["graphics.h", "winbgim.h", "conio.h", "dos.h"];

pub struct Program<'a> {
    /// The files to compile, the one with `main` first.
    pub sources: Vec<&'a File>,
    /// The files of its own that they include.
    pub included: Vec<&'a File>,
    /// All that its copy holds.
    pub files: Vec<&'a File>,
    /// The source files in its home that it does not need, unless other programs live there too.
    pub unused: Vec<&'a File>,
    /// The folder that it runs in.
    pub folder: &'a Path,
}

/// Something that was handed in and cannot be run.
pub enum Miss<'a> {
    /// A source file without `main`, which no program uses.
    NoMain(&'a File),
    /// A folder without a source file, and what it has instead.
    NoSource(&'a Path, Vec<&'a File>),
    Unread(&'a Path, &'a Gap),
}

pub struct Plan<'a> {
    pub programs: Vec<Program<'a>>,
    pub misses: Vec<Miss<'a>>,
    /// The files that are neither in a program's copy nor in a miss.
    pub strays: Vec<&'a File>,
}

struct Planner<'a> {
    tree: &'a Tree,
    outlines: BTreeMap<&'a Path, Outline>,
    /// The home of each file with a `main`.
    homes: BTreeMap<&'a Path, &'a Path>,
}

pub fn make(tree: &Tree) -> Plan<'_> {
    let code = tree.files.iter().filter(|file| is_source(file) || is_header(file));
    let outlines: BTreeMap<_, _> = code.map(|file| (&*file.path, outline(file))).collect();
    let mains: Vec<&File> =
        tree.files.iter().filter(|f| is_source(f) && outlines[&*f.path].has_main).collect();
    let homes = mains.iter().map(|main| (&*main.path, home_of(main, &mains))).collect();
    let planner = Planner { tree, outlines, homes };
    let mut programs: Vec<Program> = mains.iter().map(|main| planner.program(main)).collect();

    let paths = |files: &[&'_ File]| Vec::from_iter(files.iter().map(|file| file.path.clone()));
    let used = programs.iter().flat_map(|p| [paths(&p.sources), paths(&p.included)].concat());
    let used: BTreeSet<_> = used.collect();
    let mut shown: BTreeSet<_> = programs.iter().flat_map(|p| paths(&p.files)).collect();
    let mut misses = Vec::from_iter(tree.gaps.iter().map(|(path, gap)| Miss::Unread(path, gap)));
    for file in tree.files.iter().filter(|file| is_source(file) && !used.contains(&file.path)) {
        shown.insert(file.path.clone());
        let mut holders = programs.iter_mut().filter(|program| has(&program.files, file));
        match (holders.next(), holders.next()) {
            (Some(only), None) => only.unused.push(file),
            _ => misses.push(Miss::NoMain(file)),
        }
    }
    for folder in planner.folders_without_source() {
        let files = Vec::from_iter(planner.below(folder));
        if !files.iter().any(|file| shown.contains(&file.path)) {
            shown.extend(paths(&files));
            misses.push(Miss::NoSource(folder, files));
        }
    }
    let strays = tree.files.iter().filter(|file| !shown.contains(&file.path)).collect();
    Plan { programs, misses, strays }
}

impl<'a> Planner<'a> {
    fn program(&self, main: &'a File) -> Program<'a> {
        let home = self.homes[&*main.path];
        let mut files = vec![main];
        // A loose file has no folder of its own, and what lies beside it is other students' work.
        if !is_top(home) {
            files.extend(self.below(home).filter(|file| !self.is_anothers(file, home)));
        }
        // A header outside every home is shared, by a student's programs or by the class.
        let shared = self.tree.files.iter().filter(|file| {
            let folder = folder_of(file);
            let is_near = is_top(folder) || folder.iter().next() == home.iter().next();
            let is_own = !is_top(home) && folder.starts_with(home);
            is_header(file) && is_near && !is_own && !self.is_anothers(file, home)
        });
        let reachable: Vec<&File> = files.iter().copied().chain(shared).collect();

        let folder = working_folder(main, home);
        let mut program = Program {
            sources: vec![main],
            included: Vec::new(),
            files,
            unused: Vec::new(),
            folder,
        };
        self.add_included(&mut program, main, &reachable);
        while let Some(helper) = self.next_helper(&program) {
            program.sources.push(helper);
            self.add_included(&mut program, helper, &reachable);
        }
        let included = program.included.clone();
        program.sources.retain(|source| source.path == main.path || !has(&included, source));
        let outside = Vec::from_iter(included.into_iter().filter(|f| !has(&program.files, f)));
        program.files.extend(outside);
        program
    }

    /// Whether a file has a `main`, or lies in a program's home that is not `home` or around it.
    fn is_anothers(&self, file: &File, home: &Path) -> bool {
        let is_there = |other: &&Path| file.path.starts_with(other) && !home.starts_with(other);
        self.homes.contains_key(&*file.path) || self.homes.values().any(is_there)
    }

    fn add_included(&self, program: &mut Program<'a>, first: &'a File, reachable: &[&'a File]) {
        let mut waiting = vec![first];
        while let Some(from) = waiting.pop() {
            let Some(outline) = self.outlines.get(&*from.path) else { continue };
            for name in outline.includes.iter().filter(|n| !LIBRARY_HEADERS.contains(&n.as_str())) {
                let named = reachable.iter().filter(|file| name_of(file).to_lowercase() == *name);
                if let Some(&file) = named.min_by_key(|file| distance(from, file))
                    && !has(&program.included, file)
                {
                    program.included.push(file);
                    waiting.push(file);
                }
            }
        }
    }

    /// A file that defines something which the program still lacks. Taking only those leaves out
    /// old versions of a file, and the helpers of the other programs in a folder.
    fn next_helper(&self, program: &Program<'a>) -> Option<&'a File> {
        let parts = [&program.sources[..], &program.included[..]].concat();
        let own: Vec<&Outline> = parts.iter().filter_map(|f| self.outlines.get(&*f.path)).collect();
        let lacks_function = |name: &String| {
            let used = name.split("::").next().unwrap_or_default();
            own.iter().any(|part| part.names.contains(used))
                && !own.iter().any(|part| part.functions.contains(name))
        };
        let lacks_variable = |name: &String| {
            own.iter().any(|part| part.externs.contains(name))
                && !own.iter().any(|part| part.variables.contains(name))
        };
        let is_needed = |file: &&File| {
            let outline = &self.outlines[&*file.path];
            outline.functions.iter().any(lacks_function)
                || outline.variables.iter().any(lacks_variable)
        };
        let unused = program.files.iter().copied().filter(|f| is_source(f) && !has(&parts, f));
        // Of two that would do, `board.c` goes before `board - Copy.c`.
        unused.filter(is_needed).min_by_key(|f| (distance(parts[0], f), name_of(f).len()))
    }

    /// The students' folders that have no source file. A download may wrap them all in one more.
    fn folders_without_source(&self) -> Vec<&'a Path> {
        let sources = self.tree.files.iter().filter(|file| is_source(file)).map(|file| &file.path);
        let gaps = self.tree.gaps.iter().map(|(path, _)| path);
        let with_source: BTreeSet<&Path> =
            sources.chain(gaps).flat_map(|p| p.ancestors()).collect();
        let holds_all = |above: &Path| self.tree.files.iter().all(|f| f.path.starts_with(above));
        let is_largest = |folder: &Path| {
            let above = folder.parent().unwrap_or(folder);
            is_top(above) || with_source.contains(above) && holds_all(above)
        };
        let is_in_a_home =
            |folder: &Path| self.homes.values().any(|h| !is_top(h) && folder.starts_with(h));
        let folders = self.tree.folders.iter().map(|folder| folder.as_path());
        folders.filter(|f| !with_source.contains(f) && is_largest(f) && !is_in_a_home(f)).collect()
    }

    fn below(&self, folder: &'a Path) -> impl Iterator<Item = &'a File> + use<'a> {
        let start = self.tree.files.partition_point(|file| file.path.as_path() < folder);
        self.tree.files[start..].iter().take_while(move |file| file.path.starts_with(folder))
    }
}

fn home_of<'a>(main: &'a File, mains: &[&File]) -> &'a Path {
    let mut home = folder_of(main);
    while let Some(above) = home.parent().filter(|above| !is_top(above)) {
        if mains.iter().any(|other| other.path.starts_with(above) && !other.path.starts_with(home))
        {
            break;
        }
        home = above;
    }
    home
}

/// Where its author ran it: beside the program, or above a folder that is only for the sources.
fn working_folder<'a>(main: &'a File, home: &'a Path) -> &'a Path {
    let folder = folder_of(main);
    let name = folder.file_name().unwrap_or_default();
    let is_for_sources = ["src", "source", "sources"].iter().any(|n| name.eq_ignore_ascii_case(n));
    match folder.parent() {
        Some(above) if is_for_sources && folder != home => above,
        _ => folder,
    }
}

/// A file that cannot be read counts as a program, so that running it gives the reason.
fn outline(file: &File) -> Outline {
    match files::read(&file.stored, LONGEST_SOURCE) {
        Ok(bytes) => Outline::of(&tree::text_of(&bytes)),
        Err(_) => Outline { has_main: true, ..Outline::default() },
    }
}

/// The steps up and down from one file's folder to the other's.
fn distance(from: &File, to: &File) -> usize {
    let (from, to) = (folder_of(from), folder_of(to));
    let common = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    from.iter().count() + to.iter().count() - 2 * common
}

fn has(files: &[&File], file: &File) -> bool {
    files.iter().any(|each| each.path == file.path)
}

pub fn folder_of(file: &File) -> &Path {
    file.path.parent().unwrap_or(Path::new(""))
}

fn name_of(file: &File) -> &str {
    file.path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// Whether this is the folder of submissions itself.
fn is_top(folder: &Path) -> bool {
    folder.as_os_str().is_empty()
}

fn is_source(file: &File) -> bool {
    has_extension(name_of(file), SOURCES)
}

fn is_header(file: &File) -> bool {
    has_extension(name_of(file), HEADERS)
}
