//! The layers of `docs/architecture.md`: what each may import, and that no imports form a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use fangkuai_catalog::CATALOG;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::support::{files_in, root};

/// From the top down.
const LAYERS: [&str; 10] =
    ["cli", "coursework", "host", "browser", "arcade", "shell", "round", "games", "kit", "bgi"];
/// The layers from here down run in every host.
const PORTABLE: usize = 4;
const THE_WORLD: [&str; 6] = ["fs", "thread", "env", "process", "time", "net"];

type Path = Vec<String>;

fn path(text: &str) -> Path {
    text.split("::").map(str::to_owned).collect()
}

/// What a source file names, outside its tests.
#[derive(Default)]
struct Names {
    paths: Vec<Path>,
    /// The paths of its `pub use` lines.
    passed_on: Vec<Path>,
    /// Every identifier and every string.
    words: BTreeSet<String>,
}

impl Names {
    /// Collects each `a::b::c`, with the braces of a `use` multiplied out.
    fn read(&mut self, tokens: TokenStream, prefix: &Path, is_passed_on: bool) {
        let (mut current, mut is_continued) = (prefix.clone(), true);
        let (mut is_public, mut is_passed_on, mut is_test) = (false, is_passed_on, false);
        for token in tokens.into_iter().chain(",".parse::<TokenStream>().unwrap()) {
            let (text, is_braced) = match &token {
                TokenTree::Group(group) => (String::new(), group.delimiter() == Delimiter::Brace),
                other => (other.to_string(), false),
            };
            if is_test {
                is_test = !is_braced && text != ";";
                continue;
            }
            let extends = matches!(token, TokenTree::Ident(_)) || is_braced;
            if text != ":" && !(is_continued && extends) {
                let found = std::mem::replace(&mut current, prefix.clone());
                if found.len() > prefix.len().max(1) {
                    if is_passed_on { &mut self.passed_on } else { &mut self.paths }.push(found);
                }
            }
            match token {
                TokenTree::Group(group) if group.stream().to_string() == "cfg (test)" => {
                    is_test = true
                }
                TokenTree::Group(group) if group.stream().to_string().starts_with("doc") => {}
                TokenTree::Group(group) => {
                    let inner = std::mem::replace(&mut current, prefix.clone());
                    let inner = if is_braced && is_continued { inner } else { Path::new() };
                    self.read(group.stream(), &inner, is_passed_on);
                }
                TokenTree::Ident(_) => current.push(text.clone()),
                _ => {}
            }
            is_passed_on = (is_passed_on || (is_public && text == "use")) && text != ";";
            is_public = text == "pub" || (is_public && text.is_empty());
            is_continued = text == ":" || text == ",";
            self.words.insert(text);
        }
    }
}

fn names_in(source: &str) -> Names {
    let mut names = Names::default();
    names.read(source.parse().unwrap(), &Path::new(), false);
    names
}

/// Every module of the library but those of tests, by its path.
fn modules() -> BTreeMap<Path, Names> {
    let source = root("src");
    let module = |file: std::path::PathBuf| {
        let name =
            file.strip_prefix(&source).ok()?.to_str()?.strip_suffix(".rs")?.replace('\\', "/");
        let path: Path = name.trim_end_matches("/mod").split('/').map(str::to_owned).collect();
        let is_wanted = LAYERS.contains(&&*path[0]) && !path.iter().any(|part| part == "tests");
        is_wanted.then(|| (path, names_in(&fs::read_to_string(file).unwrap())))
    };
    files_in(&source).into_iter().filter_map(module).collect()
}

/// The module that holds what `from` names so, through any `pub use`.
fn resolve(modules: &BTreeMap<Path, Names>, from: &Path, named: &Path) -> Option<Path> {
    let ups = named.iter().take_while(|part| *part == "super").count();
    let whole = match &*named[0] {
        "crate" => named[1..].to_vec(),
        "self" => [from, &named[1..]].concat(),
        "super" => [&from[..from.len().checked_sub(ups)?], &named[ups..]].concat(),
        _ => [&from[..], named].concat(),
    };
    let length = (1..=whole.len()).rfind(|&length| modules.contains_key(&whole[..length]))?;
    let module = whole[..length].to_vec();
    let origin =
        modules[&module].passed_on.iter().find(|origin| origin.last() == whole.get(length));
    let module = origin.map_or(Some(module.clone()), |origin| resolve(modules, &module, origin))?;
    (module != *from).then_some(module)
}

/// For each module, the modules that it names.
fn imports() -> BTreeMap<Path, BTreeSet<Path>> {
    let modules = modules();
    let of = |(from, names): (&Path, &Names)| {
        (
            from.clone(),
            names.paths.iter().filter_map(|named| resolve(&modules, from, named)).collect(),
        )
    };
    modules.iter().map(of).collect()
}

fn depth(module: &Path) -> usize {
    LAYERS.iter().position(|layer| *layer == module[0]).unwrap()
}

#[test]
fn the_reader_sees_through_braces_and_leaves_out_tests() {
    let names = names_in(
        "use std::{fs, io::{self, Read}}; pub(crate) use a::B; fn f(x: u8) { std::thread::park() }
         #[cfg(test)] mod tests { use std::env; }",
    );
    let expected = ["std::fs", "std::io::self", "std::io::Read", "std::thread::park"].map(path);
    assert!(expected.iter().all(|wanted| names.paths.contains(wanted)), "{:?}", names.paths);
    assert!(!names.paths.contains(&path("std::env")));
    assert_eq!(names.passed_on, [path("a::B")]);
}

#[test]
fn imports_point_down_and_no_game_imports_another() {
    let imports = imports();
    assert!(imports[&path("round::playback")].contains(&path("kit::action")));
    for (from, imported) in &imports {
        for to in imported {
            assert!(depth(from) <= depth(to), "{from:?} imports {to:?}");
            let is_between_games = from[0] == "games" && to[0] == "games" && from.len() > 1;
            assert!(!is_between_games || from.get(1) == to.get(1), "{from:?} imports {to:?}");
        }
    }
}

#[test]
fn the_shared_layers_name_no_game() {
    let is_shared =
        |module: &Path| ["host", "arcade", "shell", "round", "kit"].contains(&&*module[0]);
    for (module, names) in modules().iter().filter(|(module, _)| is_shared(module)) {
        for word in names.words.iter().map(|word| word.to_lowercase()) {
            let names_game = |name: &str| word.trim_matches('"') == name;
            assert!(!CATALOG.games.iter().any(|game| names_game(game.name)), "{module:?} has {word}");
        }
        assert!(
            !names.paths.iter().any(|named| named.starts_with(&path("crate::games"))),
            "{module:?}"
        );
    }
}

#[test]
fn nothing_below_the_hosts_touches_files_clocks_or_threads() {
    for (module, names) in modules().iter().filter(|(module, _)| depth(module) >= PORTABLE) {
        let is_of_the_world = |named: &&Path| named[0] == "std" && THE_WORLD.contains(&&*named[1]);
        assert_eq!(names.paths.iter().find(is_of_the_world), None, "in {module:?}");
        assert!(!names.words.contains("SysRng"), "in {module:?}");
    }
}

#[test]
fn no_imports_form_a_circle() {
    let mut imports = imports();
    // The renderer's files are the methods of one type, which holds their settings.
    imports.retain(|module, _| module[0] != "bgi");
    // What imports nothing that is left, or is imported by nothing, is in no circle.
    loop {
        let left: BTreeSet<Path> = imports.keys().cloned().collect();
        let imported: BTreeSet<Path> = imports.values().flatten().cloned().collect();
        imports.retain(|from, to| {
            to.retain(|to| left.contains(to));
            !to.is_empty() && imported.contains(from)
        });
        if imports.len() == left.len() {
            break;
        }
    }
    let line = |(from, to): (&Path, &BTreeSet<Path>)| {
        format!("{} -> {:?}", from.join("::"), Vec::from_iter(to.iter().map(|to| to.join("::"))))
    };
    assert!(imports.is_empty(), "{}", Vec::from_iter(imports.iter().map(line)).join("\n"));
}
