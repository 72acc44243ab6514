//! What goes wrong around the program, and costs the player nothing.

use std::fs::File;
use std::thread::sleep;
use std::time::Duration;

use crate::screen::{Process, Screen, wait_for};
use crate::window::{Home, Image, Window};

/// Classic Tetris in play, with one piece dropped.
fn playing<'a>(screen: &'a Screen, home: &Home, starter: &str) -> Window<'a> {
    let window = Window::open_through(screen, home, starter, "tetris --scale 1 --seed 1");
    let floor = |image: &Image| image.pixels[400 * 640..].to_vec();
    let dropped =
        floor(&Home::new().frame_after("tetris --seed 1", "press enter;press space;wait 9"));
    window.xdotool("key Return space");
    window.wait_for_picture(|image| floor(image) == dropped);
    window
}

#[track_caller]
fn assert_round_is_kept(home: &Home) {
    let (saved, recorded) = (home.state_after("tetris", ""), home.recorded());
    assert_ne!(saved["board"][20], "............");
    assert_eq!(saved["board"], recorded["board"]);
}

#[track_caller]
fn assert_is_paused(mut window: Window, home: &Home) {
    // In play, this would pause and not leave.
    window.xdotool("windowfocus --sync ID key Escape");
    window.wait_for_end();
    assert_round_is_kept(home);
}

#[test]
#[ignore = "needs Xvfb"]
fn an_input_method_that_is_named_but_not_running_does_no_harm() {
    let (screen, home) = (Screen::laptop(), Home::new());
    playing(&screen, &home, "XMODIFIERS=@im=ibus").leave();
    assert_round_is_kept(&home);
}

#[test]
#[ignore = "needs Xvfb"]
fn another_window_taking_the_focus_pauses_and_releases_the_keys() {
    let (screen, home, other) = (Screen::laptop(), Home::new(), Home::new());
    let mut window = playing(&screen, &home, "");
    window.xdotool("keydown Left");
    let log = File::create(other.file("out")).unwrap();
    let _other = Process::start(screen.command("xev").stdout(log));
    wait_for("the other window", || other.text("out").contains("FocusIn"));
    window.xdotool("keyup Left windowactivate --sync ID key Return Left");
    window.leave();
    assert_eq!(home.actions()[2..], ["+left", "-left", "+left", "-left"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_stall_pauses() {
    let (screen, home) = (Screen::laptop(), Home::new());
    let window = playing(&screen, &home, "");
    window.process.signal(libc::SIGSTOP);
    // The stall itself.
    sleep(Duration::from_millis(1500));
    let frozen = window.capture();
    window.process.signal(libc::SIGCONT);
    // An Esc that comes before the program runs again is the one that pauses.
    window.wait_for_picture(|image| *image != frozen);
    assert_is_paused(window, &home);
}

#[test]
#[ignore = "needs Xvfb"]
fn closing_the_window_keeps_the_round() {
    let screen = Screen::laptop();
    for closing in ["wmctrl -ic ID", "xdotool key alt+F4"] {
        let home = Home::new();
        let mut window = playing(&screen, &home, "");
        window.run(closing);
        window.wait_for_end();
        assert_round_is_kept(&home);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn losing_the_window_or_the_connection_keeps_the_round() {
    let screen = Screen::laptop();
    for loss in ["windowclose ID", "windowkill ID"] {
        let home = Home::new();
        let mut window = playing(&screen, &home, "");
        window.xdotool(loss);
        window.wait_for_end();
        assert_round_is_kept(&home);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn losing_the_x_server_keeps_the_round() {
    let (screen, home) = (Screen::laptop(), Home::new());
    let mut window = playing(&screen, &home, "");
    screen.server.signal(libc::SIGTERM);
    window.wait_for_end();
    assert_round_is_kept(&home);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_hangup_ends_the_program_unless_it_runs_under_nohup() {
    let (screen, home) = (Screen::laptop(), Home::new());
    let mut window = playing(&screen, &home, "--default-signal=HUP");
    window.process.signal(libc::SIGHUP);
    window.wait_for_end();
    assert_round_is_kept(&home);

    let home = Home::new();
    let mut window = playing(&screen, &home, "nohup");
    window.process.signal(libc::SIGHUP);
    window.wait_for_changes(1);
    window.xdotool("key Left");
    window.leave();
    assert_eq!(home.presses(), "drop left");
}
