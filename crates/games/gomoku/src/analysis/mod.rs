//! The analysis board as the arcade sees it: variations, the engine's opinion, and files.

mod engine_panel;
mod explorer;
mod layout;
mod pad;
#[cfg(test)]
mod tests;
mod thinking;
mod tips;
mod tree_panel;
mod view;

use anyhow::{Result, ensure};
use fangkuai_gomoku_engine::{Point, Stone};
use fangkuai_kit::{
    Action, ArcadeGame, Asker, Button, Editor, Frame, Game, Mode, Mouse, Phrase, Rect, Request,
    Screen, Sound, Status, phrases,
};
use serde_json::{Value, json};

use self::explorer::Explorer;
use self::thinking::Thinking;
use self::view::View;
use super::board::{Board, position_state};
use super::controls::{self, Finger, OPTIONS, label};
use super::demo::Demo;
use super::grid::SETTLED;
use super::opening::Opening;
use super::question::{Question, Wanted};
use super::record::tree::{ROOT, Step};
use super::record::{Record, position, psq, sgf};
use super::setup::{GomokuSetup, Players};
use super::variations::Variations;

phrases! {
    width 320, size 1, lines 1 {
        MOVES_PROMPT = "Moves from the start, such as h8i9j10", "从第一手起的着法，如 h8i9j10";
    }
}

#[derive(Clone)]
pub struct AnalysisBoard {
    explorer: Explorer,
    thinking: Thinking,
    numbers: bool,
    /// The page of the comment that is shown over the board, if any.
    comment_page: Option<usize>,
    /// The engine's move that a key has asked for. It is played as a click, so that a replay
    /// holds the point and needs no engine.
    picked: Option<Point>,
    demo: Demo,
    finger: Finger,
    /// The ticks since the move on show was played, for its effects.
    age: u32,
    /// The computer's level, and the mode, for playing on from a position.
    level: u8,
    play_mode: &'static Mode,
}

impl AnalysisBoard {
    pub fn new(
        setup: &GomokuSetup,
        variations: &Variations,
        seed: u64,
        play_mode: &'static Mode,
    ) -> Result<AnalysisBoard> {
        let tree = sgf::read_stored(&variations.sgf)?;
        Ok(AnalysisBoard {
            explorer: Explorer::new(tree, setup.rule, variations),
            thinking: Thinking::new(),
            numbers: true,
            comment_page: None,
            picked: None,
            demo: Demo::new(seed),
            finger: Finger::default(),
            age: SETTLED,
            level: setup.level,
            play_mode,
        })
    }

    fn view(&self) -> View<'_> {
        let AnalysisBoard { explorer, thinking, numbers, comment_page, .. } = self;
        View { explorer, thinking, numbers: *numbers, comment_page: *comment_page, age: self.age }
    }

    /// Handles the actions that change only the picture.
    fn act_on_picture(&mut self, action: Action) {
        let page = self.comment_page.take();
        match action {
            Action::Release(_) => self.comment_page = page,
            Action::Press(controls::READ) => {
                let next = page.map_or(0, |page| page + 1);
                self.comment_page = (next < self.view().comment_pages().len()).then_some(next);
            }
            Action::Press(controls::NUMBERS) => self.numbers ^= true,
            Action::Press(controls::ENGINE) => {
                self.thinking.is_on = !self.thinking.is_on;
                self.thinking.restart();
            }
            Action::Press(button) if self.explorer.brush.is_none() => {
                let rank = OPTIONS.iter().position(|&option| option == button);
                let line = rank.and_then(|rank| self.thinking.analysis.as_ref()?.lines.get(rank));
                self.picked = line.and_then(|line| line.moves.first().copied());
            }
            _ => {}
        }
    }

    /// The requests that need the position as the moves of a game.
    fn requests_for_game(&self, button: Button, record: Record) -> Vec<Request> {
        let export =
            |extension, text: String| Request::Export { extension, bytes: text.into_bytes() };
        match button {
            controls::SAVE_PSQ => vec![export("psq", psq::write(&record))],
            controls::SAVE_POSITION => {
                let text = position::write(&record);
                vec![Request::Copy(text.trim_end().to_owned()), export("txt", text)]
            }
            _ => {
                let is_black = self.explorer.shown.diagram.turn == Stone::Black;
                let players = if is_black { Players::PersonFirst } else { Players::ComputerFirst };
                let setup = GomokuSetup {
                    players,
                    level: self.level,
                    record,
                    rule: self.explorer.rule(),
                    opening: Opening::Free,
                    origin: Some(self.variations()).filter(Variations::can_be_carried),
                    ..GomokuSetup::default()
                };
                vec![Request::GoTo { mode: self.play_mode, setup: json!(setup) }]
            }
        }
    }

    fn to_sgf(&self) -> String {
        sgf::write_under(&self.explorer.tree, Some(self.explorer.usual_rule))
    }

    /// The tree as it stands, with the route to the position on show.
    fn variations(&self) -> Variations {
        let explorer = &self.explorer;
        let route = explorer.tree.route(explorer.node());
        Variations { sgf: self.to_sgf(), shown: None, route, own_rules: explorer.own_rules }
    }
}

impl Game for AnalysisBoard {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        let (changes, node) = (self.explorer.changes, self.explorer.node());
        self.age = self.age.saturating_add(1);
        for &action in actions {
            self.act_on_picture(action);
            self.explorer.act(action, sounds);
        }
        self.explorer.tick();
        self.thinking.tick();
        if self.explorer.changes != changes {
            self.thinking.restart();
            self.picked = None;
            let Explorer { tree, .. } = &self.explorer;
            let now = self.explorer.node();
            let is_played =
                tree.parent(now) == Some(node) && matches!(tree.step(now), Step::Place(..));
            self.age = if is_played { 0 } else { SETTLED };
        }
    }

    fn status(&self) -> Status {
        Status::default()
    }

    fn state(&self) -> Value {
        let Explorer { shown, cursor, depth, tree, .. } = &self.explorer;
        let mut state = position_state(&shown.diagram, shown.outcome, *cursor);
        state["rule"] = json!(self.explorer.rule());
        state["depth"] = json!(depth);
        state["branches"] = json!(tree.children(self.explorer.node()).count());
        state
    }

    fn draw(&self, screen: &mut Screen) {
        self.view().draw(screen);
    }
}

impl ArcadeGame for AnalysisBoard {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        self.view().draw_preview(screen, area);
    }

    /// Plays a game, and then starts again on a clear board.
    fn demonstrate(&mut self) -> Vec<Action> {
        if !self.demo.is_due() {
            return Vec::new();
        }
        let diagram = &self.explorer.shown.diagram;
        if let Ok(board) = Record::reaching(diagram).and_then(|record| record.board(diagram.rule))
            && board.outcome().is_none()
            && let Some((x, y)) = self.demo.choose(&board)
        {
            return vec![Action::Point(x, y)];
        }
        [controls::START, controls::DELETE, controls::DELETE].map(Action::Press).to_vec()
    }

    fn computer_moves(&mut self) -> Vec<Action> {
        match self.picked.take() {
            Some((x, y)) => vec![Action::Point(x, y)],
            None => Vec::new(),
        }
    }

    fn pad(&self) -> Option<Vec<(Button, Phrase)>> {
        Some(pad::buttons(&self.view()))
    }

    fn asker(&mut self) -> Option<&mut dyn Asker> {
        Some(self)
    }

    fn editor(&mut self) -> Option<&mut dyn Editor> {
        Some(self)
    }
}

impl Editor for AnalysisBoard {
    fn mouse(&mut self, mouse: Mouse, x: i32, y: i32, frame: Frame) -> Vec<Action> {
        match self.view().click((x, y), frame) {
            Some(action) if mouse == Mouse::Press => vec![action],
            _ => Vec::new(),
        }
    }

    fn tap(&mut self, x: i32, y: i32, frame: Frame) -> Option<Vec<Action>> {
        let point = self.view().grid(frame).point_at((x, y))?;
        self.comment_page.is_none().then(|| vec![self.finger.tap(point, self.explorer.cursor)])
    }

    fn requests(&mut self, button: Button) -> Vec<Request> {
        let record = || Record::reaching(&self.explorer.shown.diagram).ok();
        match button {
            controls::OPEN => vec![Request::OpenFile],
            controls::SAVE => {
                vec![Request::Export { extension: "sgf", bytes: self.to_sgf().into_bytes() }]
            }
            controls::COMMENT => {
                let text = self.explorer.comment().lines().next().unwrap_or_default().to_owned();
                vec![Request::TypeLine { label: label::COMMENT, text }]
            }
            controls::TYPE_MOVES => {
                let text = record().map(|record| position::moves(&record)).unwrap_or_default();
                vec![Request::TypeLine { label: MOVES_PROMPT, text }]
            }
            controls::SAVE_PSQ | controls::SAVE_POSITION | controls::PLAY_ON => {
                record().map(|record| self.requests_for_game(button, record)).unwrap_or_default()
            }
            _ => Vec::new(),
        }
    }

    fn take_line(&mut self, button: Button, line: &str) -> Result<Vec<Action>> {
        if button == controls::COMMENT {
            return Ok(Explorer::commenting(line));
        }
        let tree = &self.explorer.tree;
        let rule = self.explorer.rule();
        let record = position::read_on(tree.size, line, rule)?;
        let start = tree.diagram(ROOT, rule);
        ensure!(
            start.stones.is_empty() && start.turn == Stone::Black,
            "this board starts from a set-up position"
        );
        ensure!(record.size == tree.size, "this board is {0}x{0}", tree.size);
        let mut board = Board::new(tree.size, rule);
        let mut actions = Vec::new();
        if self.explorer.brush.is_some() {
            // A second press ends the setting up of stones.
            actions.push(Action::Press(controls::SET_UP));
        }
        actions.push(Explorer::going_to(0, 0));
        for (number, (x, y)) in (1..).zip(record.points()) {
            let placed = board.place((x, y));
            ensure!(placed.is_ok(), "move {number} is forbidden, or follows a win");
            actions.push(Action::Point(x, y));
        }
        Ok(actions)
    }
}

impl Asker for AnalysisBoard {
    fn question_number(&self) -> Option<u64> {
        let is_open = self.explorer.shown.outcome.is_none() && self.explorer.brush.is_none();
        let is_due = is_open && self.thinking.due().is_some();
        is_due.then_some(self.thinking.question_number)
    }

    fn question(&self) -> Value {
        let diagram = self.explorer.shown.diagram.clone();
        let wanted = self.thinking.due().map(|nodes| Wanted::Analysis { nodes });
        json!(wanted.map(|wanted| Question { diagram, wanted }))
    }

    fn take_answer(&mut self, answer: Value) -> Vec<Action> {
        self.thinking.take(serde_json::from_value(answer).ok());
        Vec::new()
    }
}
