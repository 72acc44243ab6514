//! The rules of `docs/architecture.md` that Cargo does not keep: which code may name a game, which
//! may use the operating system, and that no imports form a circle.

mod modules;
mod names;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use fangkuai_catalog::CATALOG;

use crate::support::root;
use modules::Modules;

/// The modules of `std` that a browser lacks, or that would make a replay depend on its machine.
const SYSTEM_MODULES: [&str; 6] = ["fs", "thread", "env", "process", "time", "net"];

/// The `src` folder of each crate that lies directly in `parent`.
fn sources_in(parent: &str) -> Vec<String> {
    let mut sources = Vec::new();
    for entry in fs::read_dir(root(parent)).unwrap() {
        let entry = entry.unwrap();
        if entry.path().join("Cargo.toml").exists() {
            sources.push(format!("{parent}/{}/src", entry.file_name().display()));
        }
    }
    assert!(!sources.is_empty(), "{parent} has no crate");
    sources
}

/// Whether an identifier or a string literal is a game's name, or names a crate of the games.
fn names_a_game(word: &str) -> bool {
    let word = word.trim_matches('"').to_lowercase();
    if word == "fangkuai_catalog" {
        return true;
    }
    let is_of = |game: &str| word == game || word.starts_with(&format!("fangkuai_{game}"));
    CATALOG.games.iter().any(|game| is_of(game.name))
}

#[test]
fn the_code_that_all_games_share_names_no_game() {
    let folders = [
        "crates/kit/src",
        "crates/arcade/src",
        "crates/class/src",
        "crates/online/src",
        "crates/window/src",
        "crates/system/src",
        "src/host",
    ];
    let mut faults = Vec::new();
    for folder in folders {
        for (module, names) in Modules::read(folder).iter() {
            for word in names.words.iter().filter(|word| names_a_game(word)) {
                faults.push(format!("{folder}: {module} has {word}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_code_that_runs_in_every_host_touches_no_files_clocks_or_threads() {
    let mut folders = sources_in("crates/games");
    for name in [
        "bgi",
        "kit",
        "gomoku-engine",
        "arcade",
        "class",
        "online",
        "cpu",
        "compiler",
        "pc",
        "machine",
    ] {
        folders.push(format!("crates/{name}/src"));
    }
    let mut faults = Vec::new();
    for folder in folders {
        for (module, names) in Modules::read(&folder).iter() {
            for path in names.paths.iter().chain(&names.reexports) {
                // A length of time is no clock.
                let is_duration = path.get(2).is_some_and(|name| name == "Duration");
                if path[0] == "std" && !is_duration && SYSTEM_MODULES.contains(&path[1].as_str()) {
                    faults.push(format!("{folder}: {module} uses {}", path.join("::")));
                }
            }
            if names.words.contains("SysRng") {
                faults.push(format!("{folder}: {module} uses SysRng"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// For each module, the modules that it imports.
type Imports = BTreeMap<String, BTreeSet<String>>;

/// Keeps only the modules that lie on a circle of imports, or between two circles.
fn circles(mut imports: Imports) -> Imports {
    // A module is on no circle if it imports none of the remaining modules, or none imports it.
    loop {
        let remaining: BTreeSet<String> = imports.keys().cloned().collect();
        let imported: BTreeSet<String> = imports.values().flatten().cloned().collect();
        for targets in imports.values_mut() {
            targets.retain(|target| remaining.contains(target));
        }
        imports.retain(|module, targets| !targets.is_empty() && imported.contains(module));
        if imports.len() == remaining.len() {
            return imports;
        }
    }
}

#[test]
fn no_imports_form_a_circle() {
    let mut folders = sources_in("crates");
    folders.extend(sources_in("crates/games"));
    for folder in ["src", "src/bin/pbrain-fangkuai", "fonts/src", "benches/window"] {
        folders.push(folder.to_owned());
    }
    let mut faults = Vec::new();
    for folder in folders {
        for (module, targets) in circles(Modules::read(&folder).imports()) {
            faults
                .push(format!("{folder}: {module} imports {}", Vec::from_iter(targets).join(", ")));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_circle_is_found_through_a_reexport() {
    let circle_with = |source_of_b: &str| {
        let modules = Modules::parse(&[
            ("crate", "mod a; mod b; mod c; pub use a::A;"),
            ("crate::a", "use super::b::B; pub struct A(B);"),
            ("crate::b", source_of_b),
            ("crate::c", "use crate::A;"),
        ]);
        Vec::from_iter(circles(modules.imports()).into_keys())
    };
    assert_eq!(circle_with("pub struct B(Box<crate::A>);"), ["crate::a", "crate::b"]);
    assert!(circle_with("pub struct B(std::fs::File);").is_empty());
}
