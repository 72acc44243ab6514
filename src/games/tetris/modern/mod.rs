//! The modern modes: marathon, sprint, ultra and practice, and their keys.

mod autoplay;
mod dealer;
mod falling;
mod finesse;
pub mod options;
mod piece;
mod player;
mod position;
mod practice;
mod rules;
mod score;
mod setup;
mod shift;
mod stack;
#[cfg(test)]
mod tests;
mod view;

use anyhow::Result;
use serde_json::{Value, json};

pub use autoplay::Autoplay;
pub use practice::numbered_decision;
use rules::Goal;
use setup::ModernSetup;

use super::DEMO_PACE;
use crate::kit::{
    Action, Binding, Button, Controls, Countdown, Game, Key, Mode, Ranking, Rect, Screen, Sound,
    Status, phrases, read_progress, words,
};
use piece::{Kind, Piece};
use practice::Practice;
use rules::{Modern, Splits};
use setup::Progress;
use stack::{HIDDEN_ROWS, VISIBLE_ROWS};

phrases! {
    width 76, size 1, lines 1 {
        MARATHON_TITLE = "Marathon", "马拉松";
        SPRINT_TITLE = "Sprint", "竞速";
        ULTRA_TITLE = "Ultra", "限时赛";
        PRACTICE_TITLE = "Practice", "练习";
    }
    width 360, size 1, lines 3 {
        MARATHON_BLURB = "Fill whole rows to clear them. Every 10 lines the pieces fall faster and score more. Can you reach 150?",
            "填满一整行即可消除。每消 10 行，下落更快，得分更高。你能消满 150 行吗？";
        SPRINT_BLURB = "Clear 40 lines as fast as you can. Every 10 lines you see how you stand against your best.",
            "以最快速度消除 40 行。每消 10 行，都会与你的最佳成绩比较。";
        ULTRA_BLURB = "Score all you can in two minutes. Four lines at once, T-spins and combos pay best.",
            "两分钟内争取最高分。一次消四行、T 旋和连击得分最多。";
        PRACTICE_BLURB = "No hurry and no ranking. Take pieces back, and see where the computer would put them.",
            "不限时，不排名。可以撤销，也可以看看电脑会把方块放在哪里。";
    }
    width 96, size 1, lines 1 {
        SOFT_DROP = "Soft drop", "软降";
        HARD_DROP = "Hard drop", "硬降";
        CLOCKWISE = "Turn right", "顺时针转";
        ANTICLOCKWISE = "Turn left", "逆时针转";
        HALF_TURN = "Half turn", "转 180 度";
        HOLD = "Hold", "暂存";
    }
}

/// The last two are practice's alone.
static BINDINGS: [Binding; 10] = [
    Binding::new(Button::LEFT, words::MOVE, &[Key::Left]),
    Binding::new(Button::RIGHT, words::MOVE, &[Key::Right]),
    Binding::new(Button::DOWN, SOFT_DROP, &[Key::Down]),
    Binding::new(crate::games::tetris::buttons::DROP, HARD_DROP, &[Key::Space]),
    Binding::new(crate::games::tetris::buttons::CLOCKWISE, CLOCKWISE, &[Key::Up, Key::Char('x')]),
    Binding::new(
        crate::games::tetris::buttons::ANTICLOCKWISE,
        ANTICLOCKWISE,
        &[Key::Char('z'), Key::Ctrl],
    ),
    Binding::new(crate::games::tetris::buttons::HALF_TURN, HALF_TURN, &[Key::Char('a')]),
    Binding::new(crate::games::tetris::buttons::HOLD, HOLD, &[Key::Char('c'), Key::Shift]),
    Binding::new(
        crate::games::tetris::buttons::UNDO,
        words::UNDO,
        &[Key::Char('u'), Key::Backspace],
    ),
    Binding::new(crate::games::tetris::buttons::HINT, words::HINT, &[Key::Tab]),
];

pub static PRACTICE_CONTROLS: Controls = Controls {
    name: "modern-tetris",
    title: crate::games::tetris::MODERN_TETRIS,
    bindings: &BINDINGS,
    text: false,
    mouse: false,
    quick_restart: true,
};

static CONTROLS: Controls =
    Controls { bindings: BINDINGS.split_at(BINDINGS.len() - 2).0, ..PRACTICE_CONTROLS };

pub static MARATHON: Mode = Mode {
    game: "tetris",
    name: "marathon",
    rules: 1,
    title: MARATHON_TITLE,
    blurb: MARATHON_BLURB,
    controls: &CONTROLS,
    ranking: Ranking::HighestScore,
    countdown: Countdown::Charging,
    earlier: &[],
    help: "Modern rules",
    flags: &[&options::DAS_FLAG, &options::ARR_FLAG, &options::SOFT_DROP_FLAG],
    remembered: &["level"],
    pausing: crate::kit::Pausing::Hidden,
    original_screen: false,
    setup: |stored| ModernSetup::load(Goal::Marathon, stored),
};

pub static SPRINT: Mode = Mode {
    name: "sprint",
    title: SPRINT_TITLE,
    blurb: SPRINT_BLURB,
    ranking: Ranking::ShortestTime,
    setup: |stored| ModernSetup::load(Goal::Sprint, stored),
    ..MARATHON
};

pub static ULTRA: Mode = Mode {
    name: "ultra",
    title: ULTRA_TITLE,
    blurb: ULTRA_BLURB,
    setup: |stored| ModernSetup::load(Goal::Ultra, stored),
    ..MARATHON
};

pub static PRACTICE: Mode = Mode {
    name: "practice",
    title: PRACTICE_TITLE,
    blurb: PRACTICE_BLURB,
    controls: &PRACTICE_CONTROLS,
    ranking: Ranking::Unranked,
    flags: &[
        &options::DAS_FLAG,
        &options::ARR_FLAG,
        &options::SOFT_DROP_FLAG,
        &options::BOARD,
        &options::QUEUE,
    ],
    pausing: crate::kit::Pausing::Over,
    setup: |stored| ModernSetup::load(Goal::Practice, stored),
    ..MARATHON
};

impl Goal {
    pub fn mode(self) -> &'static Mode {
        match self {
            Goal::Marathon => &MARATHON,
            Goal::Sprint => &SPRINT,
            Goal::Ultra => &ULTRA,
            Goal::Practice => &PRACTICE,
        }
    }
}

impl Game for Modern {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.play(actions, sounds);
    }

    fn status(&self) -> Status {
        let ranked = match self.goal {
            Goal::Marathon | Goal::Ultra => true,
            Goal::Sprint => self.is_finished(),
            Goal::Practice => false,
        };
        let score = self.position.tally.points;
        Status { score, level: self.level(), over: self.is_over(), ranked }
    }

    fn state(&self) -> Value {
        let position = &self.position;
        let cells = |piece: Piece| piece.moved(0, -HIDDEN_ROWS).sorted_cells();
        let mut state = json!({
            "board": position.stack.picture(VISIBLE_ROWS),
            "piece": position.piece().map(cells),
            "lines": self.lines(),
            "hold": position.held.map(Kind::letter),
            "next": String::from_iter(position.dealer.previews().map(Kind::letter)),
            "pieces": position.tally.pieces(),
            "keys": position.keys,
            "faults": position.faults,
        });
        if self.goal == Goal::Sprint {
            state["splits"] = json!(self.splits);
        }
        if let Some(practice) = &self.practice {
            state["hint"] = json!(practice.hint().map(cells));
        }
        state
    }

    fn draw(&self, screen: &mut Screen) {
        view::draw(self, screen);
    }
}

impl crate::kit::ArcadeGame for Modern {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        view::draw_preview(self, screen, area);
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        let position = Some(&self.position).filter(|_| self.ticks.is_multiple_of(DEMO_PACE));
        let plan = position.and_then(|position| player::plan(position, true));
        plan.map_or(Vec::new(), |plan| plan.keys(1))
    }

    fn computer_moves(&mut self) -> Vec<Action> {
        self.practice.iter().filter_map(|practice| practice.advise(&self.position)).collect()
    }

    fn reopened_by(&self, action: Action) -> bool {
        action == Action::Press(crate::games::tetris::buttons::UNDO)
            && self.practice.as_ref().is_some_and(Practice::can_undo)
    }

    fn progress(&self, stored: &Value) -> Result<Option<Value>> {
        if self.goal != Goal::Sprint {
            return Ok(None);
        }
        let runs =
            [read_progress::<Progress>(stored)?.best, Splits::try_from(&self.splits[..]).ok()];
        let best = runs.into_iter().flatten().min_by_key(|&[.., time]| time);
        Ok(Some(json!(Progress { best })))
    }
}
