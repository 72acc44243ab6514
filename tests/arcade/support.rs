//! Running the program on scripts.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Child, ChildStdout, Stdio};

use assert_cmd::Command;
use serde_json::Value;

/// Every game and mode, in the menu's order.
pub fn modes() -> Vec<(&'static str, &'static str)> {
    fangkuai_catalog::CATALOG.modes().map(|mode| (mode.game, mode.name)).collect()
}

/// The arguments that open a mode.
pub fn mode_args<'a>((game, mode): (&'a str, &'a str)) -> Vec<&'a str> {
    let mut args = vec![game, "--mode", mode];
    if (game, mode) == ("gomoku", "classic") {
        // The weakest opponent answers at once.
        args.extend(["--level", "1"]);
    }
    args
}

/// A path as an argument.
pub fn arg(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// The files below a folder, in order of their paths.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let Ok(entries) = fs::read_dir(folder) else { return files };
    for entry in entries {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_in(&path));
        } else {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// The last state of a replay that verifies.
#[track_caller]
pub fn verify(replay: &Path) -> Value {
    json_of(fangkuai(&["replay", arg(replay), "--verify"]))
}

/// What `scores --json` prints.
#[track_caller]
pub fn scores(home: &Path) -> Vec<Value> {
    let mut command = fangkuai(&["scores", "--json"]);
    command.env("FANGKUAI_HOME", home);
    serde_json::from_value(json_of(command)).unwrap()
}

#[track_caller]
fn json_of(mut command: Command) -> Value {
    serde_json::from_slice(&command.assert().success().get_output().stdout).unwrap()
}

/// The standard error of a command that ends with this exit code.
#[track_caller]
pub fn stderr_of(command: &mut Command, code: i32) -> String {
    String::from_utf8(command.assert().code(code).get_output().stderr.clone()).unwrap()
}

/// A path from the package's root.
pub fn root(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A path in the folder of other people's files that the project may not hold. A test that calls
/// this is ignored with a reason that starts `needs FANGKUAI_REFERENCES`, which `.ci/run` looks for.
pub fn reference(path: &str) -> PathBuf {
    let folder = std::env::var_os("FANGKUAI_REFERENCES");
    Path::new(&folder.expect("FANGKUAI_REFERENCES must name the folder of references")).join(path)
}

/// The program with these arguments, in English and away from any stored data.
pub fn program(args: &[&str]) -> process::Command {
    let mut command = process::Command::new(env!("CARGO_BIN_EXE_fangkuai"));
    command.args(args).env_remove("FANGKUAI_HOME").env_remove("LANGUAGE").env("LC_ALL", "C");
    command
}

/// [`program`], ready for assertions.
pub fn fangkuai(args: &[&str]) -> Command {
    Command::from_std(program(args))
}

/// Runs a script, whose lines `;` may separate, and returns its `state` lines.
pub fn play(args: &[&str], script: &str) -> Vec<Value> {
    run_script(fangkuai(args), script)
}

/// Like [`play`], with stored data in `home`.
pub fn play_at(home: &Path, args: &[&str], script: &str) -> Vec<Value> {
    let mut command = fangkuai(args);
    command.env("FANGKUAI_HOME", home);
    run_script(command, script)
}

fn run_script(mut command: Command, script: &str) -> Vec<Value> {
    let run = command.args(["--script", "-"]).write_stdin(script.replace(';', "\n")).assert();
    let output = String::from_utf8(run.success().get_output().stdout.clone()).unwrap();
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A running script that a test writes as it reads the states, like a bot.
pub struct Bot {
    pub child: Child,
    replies: BufReader<ChildStdout>,
    /// Every line sent so far.
    pub script: String,
}

impl Bot {
    pub fn start(args: &[&str], home: Option<&Path>) -> Bot {
        let mut command = program(args);
        command.args(["--script", "-"]);
        if let Some(home) = home {
            command.env("FANGKUAI_HOME", home);
        }
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        Bot { child, replies, script: String::new() }
    }

    /// Sends lines, which `;` may separate, and returns the state after them.
    pub fn send(&mut self, lines: &str) -> Value {
        let lines = lines.replace(';', "\n") + "\n";
        self.script += &lines;
        writeln!(self.child.stdin.as_mut().unwrap(), "{lines}state").unwrap();
        let mut reply = String::new();
        self.replies.read_line(&mut reply).unwrap();
        serde_json::from_str(&reply).unwrap()
    }
}

impl Drop for Bot {
    /// Ends the script, like closing the window.
    fn drop(&mut self) {
        self.child.wait().unwrap();
    }
}
