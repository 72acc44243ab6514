//! Running the program on scripts.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Child, ChildStdout, Stdio};

use assert_cmd::Command;
use serde_json::Value;

/// A path from the package's root.
pub fn root(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The program with these arguments, in English and away from any stored data.
pub fn program(args: &[&str]) -> process::Command {
    let mut command = process::Command::new(env!("CARGO_BIN_EXE_fangkuai"));
    command.args(args).env_remove("FANGKUAI_HOME").env_remove("LANGUAGE").env("LC_ALL", "C");
    command
}

/// The same, ready for assertions.
pub fn fangkuai(args: &[&str]) -> Command {
    Command::from_std(program(args))
}

/// Runs a script, whose lines `;` may separate, and returns its `state` lines.
pub fn play(args: &[&str], script: &str) -> Vec<Value> {
    run_script(fangkuai(args), script)
}

/// The same with stored data in `home`.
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
        command.args(["--script", "-"]).envs(home.map(|home| ("FANGKUAI_HOME", home)));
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
