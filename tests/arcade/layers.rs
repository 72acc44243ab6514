//! The layers of `docs/architecture.md`: what each may import.

use std::fs;

use crate::support::{files_in, root};

/// From the top down.
const LAYERS: [&str; 7] = ["cli", "host", "shell", "round", "games", "kit", "bgi"];
const GAMES: [&str; 4] = ["tetris", "snake", "typing", "gomoku"];
const THE_WORLD: [&str; 6] =
    ["std::fs", "std::thread", "std::env", "std::process", "Instant::", "SysRng"];

#[track_caller]
fn assert_none_of(folder: &str, forbidden: &[String]) {
    let mut files = files_in(&root(&format!("src/{folder}")));
    files.retain(|file| file.extension().is_some_and(|extension| extension == "rs"));
    files.retain(|file| !file.ends_with("tests.rs"));
    assert!(!files.is_empty(), "{folder}");
    for file in files {
        let source = fs::read_to_string(&file).unwrap();
        let found = forbidden.iter().find(|path| source.contains(*path));
        assert_eq!(found, None, "in {}", file.display());
    }
}

#[test]
fn imports_point_down() {
    for (depth, layer) in LAYERS.iter().enumerate() {
        assert_none_of(
            layer,
            &LAYERS[..depth].iter().map(|above| format!("crate::{above}")).collect::<Vec<_>>(),
        );
    }
}

#[test]
fn no_game_imports_another() {
    for game in GAMES {
        let others = GAMES.iter().filter(|&&other| other != game).map(|other| format!("{other}::"));
        assert_none_of(&format!("games/{game}"), &others.collect::<Vec<_>>());
    }
}

#[test]
fn nothing_below_the_host_touches_files_clocks_or_threads() {
    for layer in &LAYERS[2..] {
        assert_none_of(layer, &THE_WORLD.map(str::to_owned));
    }
}
