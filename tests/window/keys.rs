//! Keys, layouts and the clipboard.

use std::io::Write;
use std::process::Stdio;

use crate::screen::{Process, Screen, wait_for};
use crate::window::{Home, Image, Window};

/// X11's codes of the keys that are Z, X, C, [ and ] on a US keyboard.
const ZXC: &str = "52 53 54";
const BRACKETS: &str = "34 35";

fn typed(home: &Home) -> String {
    let character = |action: &String| match action.split_at(1) {
        ("'", plain) => plain.parse().ok(),
        ("&", number) => char::from_u32(number.parse().ok()?),
        _ => None,
    };
    home.actions().iter().filter_map(character).collect()
}

#[test]
#[ignore = "needs Xvfb"]
fn tetris_shows_borlands_frame_takes_every_key_of_a_burst_and_leaves_on_esc() {
    for screen in [Screen::bare(800, 600), Screen::laptop()] {
        let home = Home::new();
        let mut window = Window::open(&screen, &home, "tetris --scale 1 --seed 1");
        let title = Image::borlands_title();
        window.wait_for_picture(|image| *image == title);
        window.xdotool(&format!("key --delay 0 Return {}", "Left Right ".repeat(100)));
        window.leave();
        assert_eq!(home.recorded()["phase"], "paused");
        assert_eq!(home.actions(), ["+left", "-left", "+right", "-right"].repeat(100));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_burst_of_500_characters_arrives_in_order() {
    let (screen, home) = (Screen::laptop(), Home::new());
    let mut window = Window::open(&screen, &home, "typing --scale 1 --seed 1");
    let text = "aB3dEfG7hI".repeat(50);
    window.xdotool(&format!("key Return type --delay 0 {text}"));
    window.leave();
    assert_eq!(typed(&home), text);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_held_key_is_one_press_and_one_release_whatever_else_is_pressed() {
    let (screen, home) = (Screen::laptop(), Home::new());
    let mut window = Window::open(&screen, &home, "tetris --scale 1 --seed 1");
    // A second press of a key that is down is what the system's repeat looks like.
    window.xdotool("key Return keydown Down keydown Down keydown Down key Left alt+f");
    window.xdotool("keydown Shift_L keydown a keydown s keydown d key Right keyup Down");
    window.leave();
    assert_eq!(home.actions(), ["+down", "+left", "-left", "+right", "-right", "-down"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_two_shift_keys_can_be_told_apart_and_shift_is_either() {
    let screen = Screen::laptop();
    for (keys, expected) in
        [("left = ['lshift']\nright = ['rshift']", "left right"), ("up = ['shift']", "up up")]
    {
        let home = Home::with_settings(&format!("[keys.tetris]\n{keys}"));
        let mut window = Window::open(&screen, &home, "tetris --scale 1");
        window.xdotool("key Return 50 62");
        window.leave();
        assert_eq!(home.presses(), expected);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn letters_follow_a_latin_layout_and_go_by_place_on_others() {
    let screen = Screen::laptop();
    let keys = "[keys.tetris]\nleft = ['z']\nright = ['x']\nup = ['c']\ndown = ['y', 'w']";
    for (layout, expected) in
        [("us", "left"), ("ru", "left"), ("gr", "left"), ("de", "down"), ("fr", "down")]
    {
        let home = Home::with_settings(keys);
        screen.run(&format!("setxkbmap {layout}"));
        let mut window = Window::open(&screen, &home, "tetris --scale 1");
        window.xdotool(&format!("key Return {ZXC}"));
        window.leave();
        assert_eq!(home.presses(), format!("{expected} right up"), "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn snakes_brackets_are_reached_by_place_and_with_alt_gr() {
    let screen = Screen::laptop();
    // AltGr, and the keys with which it types the brackets.
    for (layout, with_alt_gr) in [("de", "108+17 108+18"), ("fr", "108+14 108+20")] {
        let home = Home::new();
        screen.run(&format!("setxkbmap {layout}"));
        let mut window = Window::open(&screen, &home, "snake --scale 1");
        window.xdotool("key Return");
        // The countdown has fewer pictures than this.
        window.wait_for_changes(5);
        window.xdotool(&format!("key {with_alt_gr} {BRACKETS}"));
        // A key of the countdown is recorded only once play has begun.
        window.wait_for_changes(2);
        window.leave();
        assert_eq!(home.presses(), "slower faster slower faster", "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_card_of_keys_names_them_as_the_keyboard_does_even_after_a_change_of_layout() {
    let (screen, home) = (Screen::laptop(), Home::new());
    let us = home.frame_after("snake --seed 1", "press f1");
    let window = Window::open(&screen, &home, "snake --scale 1 --seed 1");
    window.xdotool("key F1");
    window.wait_for_picture(|image| *image == us);
    for (layout, same) in [("de", false), ("ru", true), ("fr", false)] {
        screen.run(&format!("setxkbmap {layout}"));
        window.wait_for_picture(|image| {
            let differing = image.pixels.iter().zip(&us.pixels).filter(|(a, b)| a != b).count();
            if same { differing == 0 } else { (1..2000).contains(&differing) }
        });
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn shortcuts_type_nothing_but_alt_gr_and_dead_keys_do() {
    let (screen, home) = (Screen::laptop(), Home::new());
    screen.run("setxkbmap de");
    let mut window = Window::open(&screen, &home, "typing --scale 1 --seed 1");
    window.xdotool("key Return a alt+f super+space ctrl+1 108+24 dead_acute e odiaeresis b");
    window.leave();
    assert_eq!(typed(&home), "a@éöb");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_chinese_name_can_be_pasted() {
    let (screen, home) = (Screen::laptop(), Home::new());
    let mut xclip = screen.command("xclip");
    xclip.args(["-quiet", "-selection", "clipboard"]).stdin(Stdio::piped()).stderr(Stdio::null());
    let mut owner = Process::start(&mut xclip);
    owner.0.stdin.take().unwrap().write_all("小明\n".as_bytes()).unwrap();
    wait_for("the clipboard", || screen.run("xclip -out -selection clipboard") == "小明");
    let window = Window::open(&screen, &home, "--scale 1");
    window.xdotool("key --delay 0 Up Up Up Up Return n 1 ctrl+v 2 Return");
    wait_for("the new player", || home.text("players.json").contains("\"1小明2\""));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_typist_who_types_on_after_the_end_keeps_the_results() {
    let (screen, home) = (Screen::laptop(), Home::new());
    let trainer = "typing --mode trainer --seed 1";
    let mut window = Window::open(&screen, &home, &format!("{trainer} --scale 1"));
    let lesson = Home::new().state_after(trainer, "");
    let keys = lesson["text"].as_str().unwrap().chars().map(|c| format!("0x{:x} ", u32::from(c)));
    window.xdotool(&format!(
        "key --delay 0 Return {} key --delay 30 a r t",
        keys.collect::<String>()
    ));
    window.xdotool("key Escape");
    window.wait_for_end();
    assert_eq!(home.recorded()["phase"], "over");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_menu_leads_to_all_four_games() {
    let (screen, home) = (Screen::laptop(), Home::new());
    let window = Window::open(&screen, &home, "--scale 1 --seed 1");
    // A newcomer's Gomoku from the menu is at level 1.
    for game in ["tetris", "snake", "typing", "gomoku --level 1"] {
        let title = Home::new().frame_after(&format!("{game} --seed 1"), "");
        window.xdotool("key Return");
        window.wait_for_picture(|image| *image == title);
        window.xdotool("key Escape Right");
    }
}
