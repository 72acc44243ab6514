//! A data folder, with the commands that are run on it.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Bot, arg, fangkuai, stderr_of};

/// A computer's data folder.
pub struct Computer(pub TempDir);

impl Computer {
    pub fn new() -> Computer {
        Computer(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    #[track_caller]
    pub fn run(&self, args: &[&str]) -> String {
        let run = fangkuai(args).env("FANGKUAI_HOME", self.path()).assert().success();
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    }

    #[track_caller]
    pub fn refusal(&self, args: &[&str]) -> String {
        stderr_of(fangkuai(args).env("FANGKUAI_HOME", self.path()), 2)
    }

    /// Types lessons of the trainer, as this player or as whoever the arcade starts with.
    pub fn lessons(&self, player: Option<&str>, count: usize) {
        let mut args = vec!["typing", "--mode", "trainer"];
        args.extend(player.iter().flat_map(|name| ["--player", name]));
        let mut bot = Bot::start(&args, Some(self.path()));
        for _ in 0..count {
            let state = bot.send("wait 40;press enter");
            let text = state["text"].as_str().unwrap();
            let keys: String = text.chars().map(|c| format!("wait 11;type {c};")).collect();
            assert_eq!(bot.send(&keys)["phase"], "over");
        }
    }

    pub fn export(&self) -> PathBuf {
        let count = fs::read_dir(self.path()).unwrap().count();
        let file = self.path().join(format!("export-{count}.json"));
        self.run(&["data", "export", arg(&file)]);
        file
    }

    pub fn import(&self, file: &Path) -> String {
        self.run(&["data", "import", arg(file)])
    }

    /// Each player's name, and their value in this column of the report.
    pub fn report(&self, column: &str) -> Value {
        let rows: Vec<Value> = serde_json::from_str(&self.run(&["report", "--json"])).unwrap();
        rows.iter().map(|row| json!([row["player"], row[column]])).collect()
    }
}
