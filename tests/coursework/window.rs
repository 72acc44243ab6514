//! Programs in a real window. Each test has an X server of its own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::support::*;

struct Running {
    folder: Folder,
    display: String,
    program: Child,
    server: Child,
}

#[track_caller]
fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        match look() {
            Some(found) => return found,
            None => assert!(Instant::now() < deadline, "never saw {what}"),
        }
        thread::sleep(Duration::from_millis(50));
    }
}

impl Running {
    /// Runs the program on a screen that is just large enough for the window, so it is not scaled.
    fn start(source: &str) -> Running {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -screen 0 656x528x24 -nolisten tcp -noreset".split(' '));
        let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let folder = Folder::with(&[("a.c", source)]);
        let display = format!(":{number}");
        let program = folder.command(&["a.c"]).env("DISPLAY", &display).spawn().unwrap();
        Running { folder, display, program, server }
    }

    fn xdotool(&self, args: &[&str]) -> String {
        let run = Command::new("xdotool").args(args).env("DISPLAY", &self.display).output();
        String::from_utf8(run.unwrap().stdout).unwrap()
    }

    /// Waits for a title, and gives that window the keyboard and the pointer.
    fn wait_for_title(&self, part: &str) {
        let search = || self.xdotool(&["search", "--onlyvisible", "--name", part]);
        let window = wait_for(part, || search().lines().next().map(str::to_owned));
        self.xdotool(&[
            "windowfocus",
            "--sync",
            &window,
            "mousemove",
            "--window",
            &window,
            "200",
            "100",
        ]);
    }

    /// Saves pictures until one is as wanted.
    fn wait_for_picture(&self, what: &str, is_wanted: impl Fn(&Picture) -> bool) {
        let path = self.folder.path("a.png");
        let is_whole =
            || std::fs::read(&path).ok().filter(|png| png.ends_with(b"IEND\xAE\x42\x60\x82"));
        wait_for(what, || {
            self.xdotool(&["key", "F12"]);
            wait_for("the saved picture", is_whole);
            let picture = Picture::read(&path);
            std::fs::remove_file(&path).unwrap();
            is_wanted(&picture).then_some(())
        });
    }

    fn exit_code(&mut self) -> Option<i32> {
        wait_for("the end", || self.program.try_wait().unwrap()).code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        for child in [&mut self.program, &mut self.server] {
            if child.try_wait().unwrap().is_none() {
                // SAFETY: the process is our own child, and has not been waited for.
                unsafe { libc::kill(child.id() as i32, libc::SIGTERM) };
                child.wait().unwrap();
            }
        }
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn typing_arrows_and_clicks_reach_the_program_and_its_last_key_closes_the_window() {
    let body = "int n; union REGS r; scanf(\"%d\", &n); putpixel(n, 300, RED);\n\
        if (!getch()) putpixel(getch(), 301, RED);\n\
        do { r.x.ax = 3; int86(0x33, &r, &r); } while (r.x.bx != 2);\n\
        putpixel(r.x.cx, r.x.dx, GREEN); getch(); closegraph();";
    let mut running = Running::start(&in_graphics("", body));
    running.wait_for_title("a.c - F12");
    running.xdotool(&["key", "4", "9", "BackSpace", "2", "Return", "Left", "click", "3"]);
    running.wait_for_picture("the three pixels", |picture| {
        picture.size == (640, 480)
            && [picture.at(42, 300), picture.at(75, 301), picture.at(200, 100)] == [RED, RED, GREEN]
    });
    running.xdotool(&["key", "space"]);
    assert_eq!(running.exit_code(), Some(0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_window_lives_through_an_endless_loop_and_closing_it_ends_the_program() {
    let mut running = Running::start(&in_graphics("", "bar(0, 0, 9, 9); for (;;);"));
    running.wait_for_title("a.c - F12");
    running.wait_for_picture("the bar", |picture| picture.count(WHITE) == 100);
    running.xdotool(&["getwindowfocus", "windowclose"]);
    assert_eq!(running.exit_code(), Some(0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_picture_stays_after_a_crash_or_an_end_without_waiting() {
    for (end, title, code) in
        [("*(int *)0 = 1;", "crashed", 2), ("closegraph(); puts(\"Bye\");", "has ended", 0)]
    {
        let mut running = Running::start(&in_graphics("", &format!("bar(0, 0, 9, 9); {end}")));
        running.wait_for_title(title);
        running.wait_for_picture("the bar", |picture| picture.count(WHITE) == 100);
        running.xdotool(&["key", "Escape"]);
        assert_eq!(running.exit_code(), Some(code));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_long_delay_says_so_and_a_key_shortens_it() {
    let running = Running::start(&in_graphics("", "sleep(3000); bar(0, 0, 9, 9); getch();"));
    running.wait_for_title("Alt.Up makes it faster");
    running.xdotool(&[&["key"], &["alt+Up"; 12][..]].concat());
    running.wait_for_title("speed");
    running.wait_for_picture("the bar", |picture| picture.count(WHITE) == 100);
}
