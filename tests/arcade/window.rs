//! The program in a real window. These need `DISPLAY` to name an Xvfb, and `xdotool` and `xwd`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::golden::{Pixels, assert_pixels, read_png, reference};
use crate::support::{arg, files_in, play, play_at, program, verify};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(20);

#[track_caller]
fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if holds() {
            return true;
        }
        sleep(Duration::from_millis(30));
    }
    false
}

fn xdotool(words: &str) -> String {
    let output = Command::new("xdotool").args(words.split_whitespace()).output().unwrap();
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

struct Window {
    child: Child,
    id: String,
    home: TempDir,
    /// There is one keyboard, so the tests take turns.
    _turn: File,
}

impl Window {
    fn open(args: &str) -> Window {
        Window::open_with(args, |_| {})
    }

    fn open_with(args: &str, prepare: impl FnOnce(&Path)) -> Window {
        let turn =
            File::create(Path::new(env!("CARGO_TARGET_TMPDIR")).join("window.lock")).unwrap();
        turn.lock().unwrap();
        xdotool("mousemove 1900 1190");
        let home = tempdir().unwrap();
        prepare(home.path());
        let mut command = program(&args.split_whitespace().collect::<Vec<_>>());
        command.arg("--record").arg(home.path().join("record"));
        let child =
            command.env("FANGKUAI_HOME", home.path()).env("HOME", home.path()).spawn().unwrap();
        let mut window = Window { child, id: String::new(), home, _turn: turn };
        let found = eventually(|| {
            window.id = xdotool("search --onlyvisible --name fangkuai.*F1");
            !window.id.is_empty()
        });
        assert!(found, "no window has F1 in its title");
        window.run("windowfocus --sync ID");
        window
    }

    fn run(&self, words: &str) {
        xdotool(&words.replace("ID", &self.id));
    }

    fn click(&self, x: usize, y: usize) {
        self.run(&format!(
            "mousemove --window ID {x} {y} sleep 0.1 mousedown 1 sleep 0.2 mouseup 1 sleep 0.1"
        ));
    }

    /// The window's pixels. `xwd` writes a header, a table of colours and rows of BGRX.
    fn capture(&self) -> Pixels {
        let dump = Command::new("xwd")
            .args(["-silent", "-nobdrs", "-id", &self.id])
            .output()
            .unwrap()
            .stdout;
        let field =
            |nth: usize| u32::from_be_bytes(dump[4 * nth..][..4].try_into().unwrap()) as usize;
        dump[field(0) + 12 * field(19)..].chunks(4).map(|p| [p[2], p[1], p[0]]).collect()
    }

    #[track_caller]
    fn assert_shows(&self, name: &str) {
        let expected = read_png(&reference(name));
        if !eventually(|| self.capture() == expected) {
            assert_pixels(name, &self.capture());
        }
    }

    fn record(&self) -> PathBuf {
        self.home.path().join("record")
    }

    /// Waits for the program to end well, and returns the recorded round's state.
    #[track_caller]
    fn ended(&mut self) -> Value {
        assert!(eventually(|| self.child.try_wait().unwrap().is_some()), "the program goes on");
        assert!(self.child.wait().unwrap().success());
        verify(&self.record())
    }

    #[track_caller]
    fn leave(&mut self) -> Value {
        self.run("sleep 0.2 key Escape Escape");
        self.ended()
    }

    /// The recorded actions, in their order.
    fn actions(&self) -> Vec<String> {
        let text = fs::read_to_string(self.record()).unwrap();
        let ticks = text.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit()));
        ticks.flat_map(|line| line.split(' ').skip(1)).map(str::to_owned).collect()
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn stones(state: &Value) -> Vec<(usize, usize)> {
    let rows = state["board"].as_array().unwrap().iter().enumerate();
    let stones = |(y, row): (usize, &Value)| -> Vec<_> {
        row.as_str().unwrap().match_indices(['X', 'O']).map(|(x, _)| (x, y)).collect()
    };
    rows.flat_map(stones).collect()
}

#[test]
#[ignore = "needs an X server"]
fn tetris_shows_borlands_frame_takes_every_key_of_a_burst_and_leaves_on_esc() {
    let mut window = Window::open("tetris --scale 1 --seed 1");
    window.assert_shows("borland-tetris-title");
    window.run(&format!("key --delay 0 Return {}", "Left Right ".repeat(100)));
    assert_eq!(window.leave()["phase"], "paused");
    assert_eq!(window.actions(), ["+left", "-left", "+right", "-right"].repeat(100));
}

#[test]
#[ignore = "needs an X server"]
fn the_picture_is_crisp_at_twice_the_size_and_whole_after_being_hidden() {
    let window = Window::open("tetris --scale 2");
    let title = read_png(&reference("borland-tetris-title"));
    let doubled: Pixels =
        (0..1280 * 960).map(|at| title[at / 1280 / 2 * 640 + at % 1280 / 2]).collect();
    assert!(eventually(|| window.capture() == doubled));
    window.run("windowunmap --sync ID windowmap --sync ID");
    assert!(eventually(|| window.capture() == doubled));
}

#[test]
#[ignore = "needs an X server"]
fn the_menu_leads_to_all_four_games() {
    let mut window = Window::open("--scale 1 --seed 1");
    let letters = play(&["typing", "--seed", "1"], "press enter;state").remove(0)["letters"].take();
    let mut letters =
        letters.as_array().unwrap().iter().map(|letter| letter["char"].as_str().unwrap());
    let capital = letters.find(|letter| letter.to_lowercase() != *letter).unwrap();

    window.run("key Return");
    window.assert_shows("borland-tetris-title");
    window.run("key Return space sleep 0.2 key Escape Escape");
    window.run("key Right Return Return sleep 1.6 key Down sleep 0.3 key Escape Escape");
    window.run(&format!("key Right Return Return shift+{} Escape Escape", capital.to_lowercase()));
    window.run("key Right Return Return");
    window.click(47 + 27 * 3, 47 + 27 * 5);
    window.run("key Escape Escape Escape");
    assert!(stones(&window.ended()).contains(&(3, 5)));

    let saved = |game| play_at(window.home.path(), &[game], "state").remove(0);
    assert!(saved("tetris")["board"][20] != "............");
    assert_eq!(saved("snake")["phase"], "paused");
    assert_eq!(saved("typing")["score"], 1);
}

#[test]
#[ignore = "needs an X server"]
fn a_burst_of_500_characters_arrives_in_order() {
    let mut window = Window::open("typing --scale 1 --seed 1");
    let text = "aB3dEfG7hI".repeat(50);
    window.run(&format!("key Return type --delay 0 {text}"));
    window.leave();
    assert_eq!(window.actions().concat().replace('\'', ""), text);
}

#[test]
#[ignore = "needs an X server"]
fn a_held_key_is_one_press_and_one_release_and_shift_hides_no_key() {
    let mut window = Window::open("tetris --mode sprint --scale 1 --seed 1");
    window.run("key Return sleep 2 keydown space sleep 2 keyup space");
    window.run("keydown Shift_L key x keyup Shift_L");
    window.leave();
    assert_eq!(window.actions(), ["+drop", "-drop", "+hold", "+clockwise", "-clockwise", "-hold"]);
}

#[test]
#[ignore = "needs an X server"]
fn losing_focus_pauses_and_releases_the_keys() {
    let mut window = Window::open("tetris --scale 1 --seed 1");
    let root = xdotool("search --maxdepth 0 --name .*");
    window
        .run(&format!("key Return keydown Left sleep 0.2 windowfocus {root} sleep 0.3 keyup Left"));
    assert!(eventually(|| files_in(&window.home.path().join("players")).len() == 1));
    window.run("windowfocus --sync ID key Return sleep 0.2 key Left");
    window.leave();
    assert_eq!(window.actions(), ["+left", "-left", "+left", "-left"]);
}

#[test]
#[ignore = "needs an X server"]
fn clicks_land_on_their_points_at_any_size() {
    let mut window = Window::open("gomoku --side both --scale 1");
    window.run("key Return windowsize --sync ID 661 348 sleep 0.3");
    // The picture is 464×348 there, and 640×480 in the larger window.
    window.click(98 + 47 * 464 / 640, 47 * 348 / 480);
    window.run("windowsize --sync ID 1088 998 sleep 0.3");
    window.click(224 + 47 + 27 * 14, 259 + 47 + 27 * 14);
    assert_eq!(stones(&window.leave()), [(0, 0), (14, 14)]);
}

#[test]
#[ignore = "needs an X server"]
fn a_window_that_is_destroyed_keeps_its_round() {
    let mut window = Window::open("tetris --scale 1");
    window.run("key Return space sleep 0.3 windowclose ID");
    let state = window.ended();
    assert_eq!(play_at(window.home.path(), &["tetris"], "state")[0]["board"], state["board"]);
}

#[cfg(feature = "sound")]
#[test]
#[ignore = "needs an X server and ALSA's library"]
fn a_move_reaches_the_sound_device_as_a_square_wave_unless_muted() {
    use std::io::Read;

    for (flag, heard) in [("", true), ("--mute", false)] {
        let (sender, samples) = std::sync::mpsc::channel();
        let window = Window::open_with(&format!("tetris --scale 1 {flag}"), |home| {
            let pipe = home.join("sound");
            assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
            let device = format!(
                "pcm.!default {{ type file; slave.pcm null; file \"{}\"; format raw }}",
                arg(&pipe)
            );
            fs::write(home.join(".asoundrc"), device).unwrap();
            std::thread::spawn(move || {
                let mut bytes = vec![0; 44_100];
                File::open(pipe).unwrap().read_exact(&mut bytes).unwrap();
                sender.send(bytes).unwrap();
            });
        });
        window.run("key Return Left");
        let bytes = samples.recv_timeout(if heard { PATIENCE } else { Duration::from_secs(1) });
        let mut levels: Vec<_> =
            bytes.unwrap_or_default().chunks(2).map(|b| i16::from_le_bytes([b[0], b[1]])).collect();
        levels.sort();
        levels.dedup();
        assert_eq!(levels, if heard { &[-2000, 0, 2000][..] } else { &[] });
    }
}

#[test]
#[ignore = "needs an X server"]
fn a_typist_who_types_on_after_the_end_keeps_the_results() {
    let mut window = Window::open("typing --mode trainer --scale 1 --seed 1");
    let lesson = play(&["typing", "--mode", "trainer", "--seed", "1"], "state").remove(0);
    let keys = lesson["text"].as_str().unwrap().chars().map(|c| format!("0x{:x} ", u32::from(c)));
    window.run(&format!(
        "key --delay 0 Return {} sleep 0.1 key --delay 50 a r t",
        keys.collect::<String>()
    ));
    window.run("key Escape");
    assert_eq!(window.ended()["phase"], "over");
}

#[test]
#[ignore = "needs an X server"]
fn a_press_changes_the_windows_size_by_one_step() {
    let window = Window::open("");
    window.run("key Up Return Down Down keydown Right sleep 0.2 keyup Right sleep 1");
    let geometry = || xdotool("search --onlyvisible --name fangkuai.*F1 getwindowgeometry");
    assert!(eventually(|| geometry().ends_with("640x480")), "{}", geometry());
}
