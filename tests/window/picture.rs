//! The picture, and the window's size.

use std::fs;

use crate::screen::{Screen, wait_for};
use crate::window::{Home, Image, Window};

const LAPTOP: (usize, usize) = (1366, 768);

#[test]
#[ignore = "needs Xvfb"]
fn the_picture_is_exact_at_twice_the_size_and_whole_after_being_hidden() {
    let (screen, home, title) = (Screen::bare(1400, 1100), Home::new(), Image::borlands_title());
    let window = Window::open(&screen, &home, "tetris --scale 2");
    let doubled: Vec<_> =
        (0..1280 * 960).map(|at| title.at(at % 1280 / 2, at / 1280 / 2)).collect();
    window.wait_for_picture(|image| image.pixels == doubled);
    window.xdotool("windowunmap --sync ID windowmap --sync ID");
    window.wait_for_picture(|image| image.pixels == doubled);
}

#[test]
#[ignore = "needs Xvfb"]
fn on_a_laptop_the_picture_fills_the_height_as_it_opens_and_when_maximised() {
    let (screen, home, title) = (Screen::laptop(), Home::new(), Image::borlands_title());
    let window = Window::open(&screen, &home, "tetris --seed 1");
    window.wait_until_filled((960, 720), &title);
    window.run("wmctrl -ir ID -b add,maximized_vert,maximized_horz");
    window.wait_for_picture(|image| image.size.0 > 1300 && image.is_filled_with(&title));
    // Only the rows that change are sent, and they make the whole picture.
    let help = Home::new().frame_after("tetris --seed 1", "press f1");
    window.xdotool("key F1");
    window.wait_for_picture(|image| image.is_filled_with(&help));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_fits_between_panels() {
    let (screen, home) = (Screen::bare(1366, 768), Home::new());
    screen.run("xprop -root -f _NET_WORKAREA 32c -set _NET_WORKAREA 0,30,1366,678");
    assert_eq!(Window::open(&screen, &home, "tetris").size(), (840, 630));
}

#[test]
#[ignore = "needs Xvfb"]
fn f11_and_alt_enter_switch_full_screen_and_the_choice_is_remembered() {
    for screen in [Screen::laptop(), Screen::bare(1366, 768)] {
        let (home, title) = (Home::new(), Image::borlands_title());
        let mut window = Window::open(&screen, &home, "tetris --scale 1");
        for (key, size) in [("F11", LAPTOP), ("alt+Return", (640, 480)), ("alt+Return", LAPTOP)] {
            window.xdotool(&format!("key {key}"));
            window.wait_until_filled(size, &title);
        }
        window.xdotool("key Escape");
        window.wait_for_end();
        drop(window);
        let window = Window::open(&screen, &home, "tetris");
        window.wait_until_filled(LAPTOP, &title);
        window.xdotool("key F11");
        window.wait_until_filled((960, 720), &title);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_players_own_binding_of_f11_wins_in_play() {
    let (screen, home) = (Screen::laptop(), Home::with_settings("[keys.tetris]\nleft = ['f11']"));
    let mut window = Window::open(&screen, &home, "tetris --scale 1");
    window.xdotool("key Return F11");
    window.leave();
    assert_eq!(home.presses(), "left");
    let computers = std::fs::read_dir(home.file("computers")).into_iter().flatten();
    for file in computers {
        assert!(!std::fs::read_to_string(file.unwrap().path()).unwrap().contains("full_screen"));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_windows_size_is_remembered_but_scale_goes_before_it() {
    let (screen, home, title) = (Screen::laptop(), Home::new(), Image::borlands_title());
    let mut window = Window::open(&screen, &home, "tetris");
    window.xdotool("windowsize ID 811 555");
    window.wait_until_filled((811, 555), &title);
    window.xdotool("key Escape");
    window.wait_for_end();
    drop(window);
    assert_eq!(Window::open(&screen, &home, "tetris --scale 1").size(), (640, 480));
    assert_eq!(Window::open(&screen, &home, "tetris").size(), (811, 555));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_press_in_the_settings_changes_the_windows_size_by_one_step() {
    let (screen, home) = (Screen::laptop(), Home::new());
    let window = Window::open(&screen, &home, "");
    window.xdotool("key Up Return Down Down Right");
    window.wait_for_size((640, 480));
    wait_for("the setting", || home.text("settings.toml").contains("scale = 1"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_huge_window_is_filled_and_its_memory_is_freed_when_it_shrinks() {
    let (screen, home, title) = (Screen::bare(3200, 2400), Home::new(), Image::borlands_title());
    let window = Window::open(&screen, &home, "tetris --scale 1");
    let megabytes = || {
        let pages = fs::read_to_string(format!("/proc/{}/statm", window.process.0.id())).unwrap();
        pages.split(' ').nth(1).unwrap().parse::<usize>().unwrap() / 256
    };
    let at_first = megabytes();
    window.xdotool("windowmove ID 0 0 windowsize ID 3200 1900");
    window.wait_until_filled((3200, 1900), &title);
    window.xdotool("windowsize ID 7680 4320");
    wait_for("the large picture", || megabytes() > at_first + 80);
    window.xdotool("windowsize ID 640 480");
    window.wait_until_filled((640, 480), &title);
    wait_for("the memory", || megabytes() < at_first + 8);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_has_a_class_and_an_icon() {
    let (screen, home) = (Screen::laptop(), Home::new());
    let window = Window::open(&screen, &home, "--scale 1");
    assert!(window.run("xprop -id ID WM_CLASS").contains("\"fangkuai"));
    // Its second pixel is blue.
    let icon = window.run("xprop -id ID -f _NET_WM_ICON 32x _NET_WM_ICON");
    assert!(icon.contains("0xff0000aa"), "{icon:.200}");
}
