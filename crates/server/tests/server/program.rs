//! The real `fangkuai`, which a build of the whole workspace puts beside the server.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use serde_json::Value;

use crate::support::PATIENCE;

pub fn fangkuai() -> Command {
    let server = Path::new(env!("CARGO_BIN_EXE_fangkuai-server"));
    Command::new(server.with_file_name("fangkuai").with_extension(std::env::consts::EXE_EXTENSION))
}

/// A running script. Dropping it ends its input, and checks that it then leaves without an error.
pub struct Script {
    pub child: Child,
    output: BufReader<ChildStdout>,
    is_killed: bool,
}

impl Script {
    pub fn start(home: &Path, arguments: &[&str]) -> Script {
        let mut command = fangkuai();
        command.args(arguments).args(["--script", "-"]).env("FANGKUAI_HOME", home);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Script { output: BufReader::new(child.stdout.take().unwrap()), child, is_killed: false }
    }

    /// Plays some lines, and returns the state.
    pub fn play(&mut self, lines: &str) -> Value {
        writeln!(self.child.stdin.as_ref().unwrap(), "{lines}\nstate").unwrap();
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        line.parse().unwrap()
    }

    /// As `kill -9` does.
    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
        self.is_killed = true;
    }

    pub fn until(&mut self, is_reached: impl Fn(&Value) -> bool) -> Value {
        let started = Instant::now();
        loop {
            let state = self.play("wait 1");
            if is_reached(&state) {
                return state;
            }
            assert!(started.elapsed() < PATIENCE, "{state}");
        }
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        let status = self.child.wait().unwrap();
        assert!(status.success() || self.is_killed || std::thread::panicking());
    }
}
