//! An X server of the test's own, and the tools that work it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(40);

#[track_caller]
pub fn wait_for(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "waited in vain for {what}");
        sleep(Duration::from_millis(40));
    }
}

/// A process that ends with the test.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Process {
        Process(command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}")))
    }

    pub fn signal(&self, signal: i32) {
        // SAFETY: the number is our child's, which nobody has waited for.
        unsafe { libc::kill(self.0.id() as i32, signal) };
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.0.try_wait().unwrap().is_none() {
            self.signal(libc::SIGTERM);
            self.signal(libc::SIGCONT);
            self.0.wait().unwrap();
        }
    }
}

pub struct Screen {
    manager: Option<Process>,
    pub server: Process,
    display: String,
}

impl Screen {
    /// Without a window manager.
    pub fn bare(width: u32, height: u32) -> Screen {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"]);
        command.arg(format!("{width}x{height}x24")).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process::start(&mut command);
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let screen = Screen { manager: None, server, display: format!(":{}", number.trim()) };
        // The first key from xdotool brings its own keyboard, and with it the US layout.
        screen.run(&format!("xdotool mousemove {width} {height} key Shift_L"));
        screen
    }

    /// A laptop's screen, with Openbox.
    pub fn laptop() -> Screen {
        let mut screen = Screen::bare(1366, 768);
        let mut openbox = screen.command("openbox");
        openbox.args(["--sm-disable", "--startup", "echo"]).env("XDG_CONFIG_HOME", "/nonexistent");
        let mut manager = Process::start(openbox.stdout(Stdio::piped()).stderr(Stdio::null()));
        BufReader::new(manager.0.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        screen.manager = Some(manager);
        screen
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env("LC_ALL", "C.UTF-8").env_remove("LANGUAGE");
        command
    }

    /// Runs a line of words, and returns what it printed.
    pub fn output(&self, line: &str) -> Vec<u8> {
        let words: Vec<_> = line.split_whitespace().collect();
        let output = self.command(words[0]).args(&words[1..]).output();
        output.unwrap_or_else(|error| panic!("{}: {error}", words[0])).stdout
    }

    pub fn run(&self, line: &str) -> String {
        String::from_utf8_lossy(&self.output(line)).trim().to_owned()
    }
}
