//! A player of Snake that reads the `state` line and presses keys.

use std::collections::{HashSet, VecDeque};
use std::path::Path;

use serde_json::Value;

use crate::golden::assert_frame;
use crate::support::Bot;

/// Each arrow with the columns and rows that it leads across.
const ARROWS: [(&str, i64, i64); 4] =
    [("up", 0, -1), ("left", -1, 0), ("down", 0, 1), ("right", 1, 0)];

pub struct Player {
    bot: Bot,
    pub state: Value,
}

impl Player {
    /// Opens `fangkuai snake` with these arguments and seed 1.
    pub fn at_title(args: &[&str], home: Option<&Path>) -> Player {
        let mut bot = Bot::start(&[&["snake", "--seed", "1"], args].concat(), home);
        Player { state: bot.send(""), bot }
    }

    /// Opens the game likewise, and plays the round's first tick.
    pub fn playing(args: &[&str]) -> Player {
        let mut player = Player::at_title(args, None);
        player.start();
        player
    }

    /// Presses Enter, and waits for the first tick after the countdown.
    pub fn start(&mut self) -> &Value {
        self.send("press enter");
        self.wait_until(1, |state| state["phase"] == "playing")
    }

    pub fn send(&mut self, lines: &str) -> &Value {
        self.state = self.bot.send(lines);
        &self.state
    }

    /// Waits, so many ticks at a time, for a state that must come soon.
    pub fn wait_until(&mut self, ticks: u32, is_reached: impl Fn(&Value) -> bool) -> &Value {
        for _ in 0..1000 {
            if is_reached(self.send(&format!("wait {ticks}"))) {
                return &self.state;
            }
        }
        panic!("the state never came; the last was {}", self.state);
    }

    /// The board, with `/` between its rows.
    pub fn board(&self) -> String {
        self.rows().join("/")
    }

    fn rows(&self) -> Vec<&str> {
        self.state["board"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect()
    }

    /// Steers for the nearest fruit, at an unchanged speed, until it has eaten so many or the
    /// round is over.
    pub fn eat(&mut self, fruits: u64) -> &Value {
        while self.state["eaten"].as_u64().unwrap() < fruits && self.state["phase"] == "playing" {
            let [tick, delay] = ["tick", "delay"].map(|field| self.state[field].as_u64().unwrap());
            self.send(&format!(
                "press {}; wait {}",
                self.towards_fruit(),
                delay - tick % delay - 1
            ));
        }
        &self.state
    }

    /// The first arrow of the shortest path to a fruit or, without one, to the furthest cell.
    fn towards_fruit(&self) -> &'static str {
        let rows = self.rows();
        let cell = |x: i64, y: i64| rows.get(y as usize)?.as_bytes().get(x as usize).copied();
        let [x, y] = [0, 1].map(|nth| self.state["head"][nth].as_i64().unwrap());
        let mut waiting: VecDeque<_> = ARROWS.map(|(key, dx, dy)| (key, x + dx, y + dy)).into();
        let mut seen = HashSet::new();
        let mut furthest = "up";
        while let Some((key, x, y)) = waiting.pop_front() {
            match cell(x, y) {
                Some(b'*') => return key,
                Some(b' ') if seen.insert((x, y)) => {
                    furthest = key;
                    waiting.extend(ARROWS.map(|(_, dx, dy)| (key, x + dx, y + dy)));
                }
                _ => {}
            }
        }
        furthest
    }

    /// Compares the frame with `screenshots/snake-NAME.png`.
    #[track_caller]
    pub fn assert_screen(&mut self, name: &str) {
        let folder = tempfile::tempdir().unwrap();
        let frame = folder.path().join("frame.png");
        self.send(&format!("png {}", frame.display()));
        assert_frame(&format!("snake-{name}"), &frame);
    }
}
