//! The screens that show the engine's moves and opinions. Those are free to change, so these
//! replays bring their own.

use std::fs;

use serde_json::json;

use super::GAME;
use crate::golden::assert_frame;
use crate::support::{arg, fangkuai};

const CHANCES: [u32; 19] =
    [55, 58, 52, 60, 48, 55, 41, 46, 35, 38, 44, 50, 57, 55, 52, 50, 97, 99, 100];

/// The first moves of the game against the computer, and a review with so many verdicts.
struct Scene {
    side: &'static str,
    moves: usize,
    verdicts: usize,
    score: u32,
}

impl Scene {
    fn replay(&self) -> String {
        let own = |ply: usize| ply.is_multiple_of(2) == (self.side == "black");
        let moves = GAME[..self.moves].iter().enumerate().map(|(ply, (x, y))| {
            if own(ply) { format!("@{x},{y}") } else { format!("=0,{}", x + 256 * y) }
        });
        let review = (self.verdicts > 0).then(|| "+review".to_owned());
        let verdict = |chance: &u32| format!("=2,{}", chance << 24 | 1 << 16 | 10 << 8 | 10);
        let actions = moves.chain(review).chain(CHANCES[..self.verdicts].iter().map(verdict));
        let ticks: Vec<_> =
            actions.enumerate().map(|(tick, action)| format!("{tick} {action}\n")).collect();

        let setup = json!({"side": self.side, "level": 3, "record": {"size": 15, "moves": []}});
        let start =
            json!({"game": "gomoku", "mode": "classic", "rules": 1, "seed": 0, "setup": setup});
        let phase = if self.moves == GAME.len() { "over" } else { "playing" };
        let state = json!({"phase": phase, "tick": ticks.len(), "score": self.score, "level": 3});
        let end = json!({"player": "", "date": "", "ranked": false, "state": state});
        format!("fangkuai replay 1\nstart {start}\n{}end {end}\n", ticks.concat())
    }

    #[track_caller]
    fn assert_looks_like(&self, name: &str) {
        let folder = tempfile::tempdir().unwrap();
        let [replay, frame] = ["game.replay", "frame.png"].map(|file| folder.path().join(file));
        fs::write(&replay, self.replay()).unwrap();
        let lang = if name.ends_with("-zh") { "zh" } else { "en" };
        let mut command = fangkuai(&["replay", arg(&replay), "--png", arg(&frame), "--lang", lang]);
        command.env("FANGKUAI_HOME", folder.path()).assert().success();
        assert_frame(name, &frame);
    }
}

#[test]
fn games_against_the_computer_look_right() {
    let whole = Scene { side: "white", moves: GAME.len(), verdicts: 0, score: 0 };
    Scene { side: "black", moves: 11, ..whole }.assert_looks_like("gomoku-thinking");
    Scene { side: "black", score: 3950, ..whole }.assert_looks_like("gomoku-win");
    whole.assert_looks_like("gomoku-loss-zh");
}

#[test]
fn the_review_looks_right() {
    Scene { side: "black", moves: 18, verdicts: 19, score: 0 }.assert_looks_like("gomoku-review");
    Scene { side: "black", moves: 16, verdicts: 11, score: 0 }
        .assert_looks_like("gomoku-analysing-zh");
}
