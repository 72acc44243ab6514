//! Gomoku as the shell sees it: the rules, the review and the questions for the engine.

use anyhow::Result;
use serde_json::{Value, json};

use super::answer::Answer;
use super::board::Outcome;
use super::demo::Demo;
use super::engine::{self, Effort};
use super::review::Review;
use super::rules::{ARROWS, Hint, Rules};
use super::setup::GomokuSetup;
use super::view::View;
use crate::kit::{
    Action, ArcadeGame, Asker, Button, Game, Mouse, Rect, Request, Screen, Sound, Status,
};

#[derive(Clone)]
pub struct Gomoku {
    rules: Rules,
    seed: u64,
    /// While it is open, the game stands still. What opens and closes it in play is part of the
    /// rules, since it takes the arrows and clicks.
    review: Option<Review>,
    /// Rises whenever a review opens, takes a verdict or closes.
    review_changes: u64,
    /// Whether the stones show their move numbers: in play, and in the review.
    numbers: [bool; 2],
    demo: Demo,
}

/// What the engine can be asked.
#[derive(serde::Serialize, serde::Deserialize)]
enum Question {
    Move,
    Hint,
    /// For its verdict after this many moves.
    Verdict(usize),
}

impl Gomoku {
    pub fn new(setup: &GomokuSetup, seed: u64) -> Result<Gomoku> {
        Ok(Gomoku {
            rules: Rules::new(setup)?,
            seed,
            review: None,
            review_changes: 0,
            numbers: [false, true],
            demo: Demo::new(seed),
        })
    }

    fn view(&self) -> View<'_> {
        let numbers = self.numbers[usize::from(self.review.is_some())];
        View { rules: &self.rules, review: self.review.as_ref(), numbers }
    }

    fn open_question(&self) -> Option<Question> {
        match &self.review {
            Some(review) => Some(Question::Verdict(review.pending(&self.rules.board)?.len())),
            None if self.rules.computer_to_move() => Some(Question::Move),
            None => (self.rules.hint == Hint::Asked).then_some(Question::Hint),
        }
    }

    fn set_review(&mut self, open: bool) {
        self.review = open.then(|| Review::new(&self.rules.board));
        self.review_changes += 1;
    }

    /// Gives an action to the review if that is open, and otherwise to the rules.
    fn act(&mut self, action: Action, sounds: &mut Vec<Sound>) {
        let over = self.rules.outcome().is_some();
        let in_review = self.review.is_some();
        match action {
            Action::Press(crate::games::gomoku::buttons::NUMBERS) => {
                self.numbers[usize::from(in_review)] ^= true
            }
            Action::Press(crate::games::gomoku::buttons::PLACE) if in_review && !over => {
                return self.set_review(false);
            }
            Action::Press(crate::games::gomoku::buttons::UNDO) if in_review => {
                self.set_review(false)
            }
            Action::Press(crate::games::gomoku::buttons::REVIEW)
                if !in_review && !self.rules.board.moves().is_empty() =>
            {
                self.rules.helped |= !over;
                self.set_review(true);
            }
            Action::Press(button) if over && !in_review && ARROWS.contains(&button) => {
                self.set_review(true);
            }
            _ => {}
        }
        if let Some(review) = &mut self.review {
            let verdicts = review.verdicts.len();
            review.act(&self.rules.board, action);
            self.review_changes += (review.verdicts.len() - verdicts) as u64;
        }
        if self.review.is_none() || matches!(action, Action::Release(_)) {
            self.rules.act(action, sounds);
        }
    }
}

impl Game for Gomoku {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        actions.iter().for_each(|&action| self.act(action, sounds));
        match &mut self.review {
            Some(review) => review.tick(&self.rules.board),
            None => self.rules.tick(),
        }
    }

    fn status(&self) -> Status {
        self.rules.status()
    }

    fn state(&self) -> Value {
        let Rules { board, cursor, .. } = &self.rules;
        let winner = self.rules.outcome().map(|outcome| match outcome {
            Outcome::Won(stone) => stone.name(),
            Outcome::Draw => "draw",
        });
        let turn = board.turn().name();
        json!({ "board": board.rows(), "turn": turn, "winner": winner, "cursor": cursor })
    }

    fn draw(&self, screen: &mut Screen) {
        self.view().draw(screen);
    }
}

impl ArcadeGame for Gomoku {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        self.view().draw_preview(screen, area);
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        self.demo.act(&self.rules).into_iter().collect()
    }

    fn asker(&mut self) -> Option<&mut dyn Asker> {
        Some(self)
    }

    fn mouse(&mut self, mouse: Mouse, x: i32, y: i32) -> Vec<Action> {
        self.view().click((x, y)).filter(|_| mouse == Mouse::Press).into_iter().collect()
    }

    /// The rules of a finished game take nothing but an undo, which never arrives here.
    fn review(&mut self, actions: &[Action]) {
        actions.iter().for_each(|&action| self.act(action, &mut Vec::new()));
        if let Some(review) = &mut self.review {
            review.tick(&self.rules.board);
        }
    }

    fn reopened_by(&self, action: Action) -> bool {
        action == Action::Press(crate::games::gomoku::buttons::UNDO) && self.rules.can_undo()
    }

    fn requests(&mut self, button: Button) -> Vec<Request> {
        let export =
            || Request::Export { extension: "psq", bytes: self.rules.record().to_psq().into() };
        Vec::from_iter((button == super::buttons::SAVE).then(export))
    }
}

impl Asker for Gomoku {
    fn question_number(&self) -> Option<u64> {
        self.open_question().map(|_| self.rules.changes + self.review_changes)
    }

    fn question(&self) -> Value {
        json!((
            self.open_question(),
            self.rules.board.size(),
            self.rules.board.moves(),
            self.rules.level,
            self.seed
        ))
    }

    fn take_answer(&mut self, answer: Value) -> Vec<Action> {
        answer
            .as_str()
            .and_then(crate::kit::Decision::parse)
            .map(Action::Decision)
            .into_iter()
            .collect()
    }
}

pub fn answer(question: &Value, stop: &dyn Fn() -> bool) -> Value {
    type Asked = (Question, u8, Vec<engine::Point>, u8, u64);
    let Ok((question, size, moves, level, seed)) =
        serde_json::from_value::<Asked>(question.clone())
    else {
        return Value::Null;
    };
    let answer = match question {
        Question::Move => engine::choose(size, &moves, level, seed, stop).map(Answer::Move),
        Question::Hint => engine::assess(size, &moves, Effort::Hint, stop).best.map(Answer::Hint),
        Question::Verdict(count) => {
            Some(Answer::Verdict(engine::assess(size, &moves[..count], Effort::Review, stop)))
        }
    };
    match answer.map(Answer::to_action) {
        Some(Action::Decision(decision)) => json!(decision.to_string()),
        _ => Value::Null,
    }
}

#[cfg(test)]
mod tests {
    use super::super::CLASSIC;
    use super::super::engine::Verdict;
    use super::super::psq::Record;
    use super::super::setup::Side;
    use super::*;
    use crate::bgi::Canvas;
    use crate::kit::{Keymap, Lang, Prefs, Random};

    const UNDO: Action = Action::Press(crate::games::gomoku::buttons::UNDO);

    fn any(random: &mut Random) -> Action {
        let button = random.pick(CLASSIC.controls.bindings).unwrap().button;
        let [x, y, black_chance] = [6, 6, 101].map(|bound| random.below(bound) as u8);
        match random.below(16) {
            0 => Action::Press(button),
            1 => Action::Press(crate::games::gomoku::buttons::PLACE),
            2 => Action::Release(button),
            3 => Answer::Hint((x, y)).to_action(),
            4..8 => Action::Point(x, y),
            8..12 => Answer::Move((x, y)).to_action(),
            _ => Answer::Verdict(Verdict { best: Some((x, y)), black_chance }).to_action(),
        }
    }

    fn send(game: &mut Gomoku, action: Action) {
        if game.status().over && !game.reopened_by(action) {
            game.review(&[action]);
        } else {
            game.tick(&[action], &mut Vec::new());
        }
    }

    #[test]
    fn no_question_ever_gets_the_number_of_an_earlier_one() {
        let record = Record { size: 15, moves: (0..8).map(|n| ((n / 2, n % 2), 0)).collect() };
        let mut game = Gomoku::new(&GomokuSetup { record, ..Default::default() }, 0).unwrap();
        let verdict = Answer::Verdict(Verdict { best: None, black_chance: 50 }).to_action();
        let (hint, review) = (
            Action::Press(crate::games::gomoku::buttons::HINT),
            Action::Press(crate::games::gomoku::buttons::REVIEW),
        );
        let (quiet, winning) = (Action::Point(9, 9), Action::Point(4, 0));
        let mut numbers = Vec::new();
        for (action, asks) in [
            (quiet, true),
            (UNDO, false),
            (hint, true),
            (quiet, true),
            (UNDO, false),
            (winning, false),
            (review, true),
            (verdict, true),
            (verdict, true),
            (verdict, true),
            (UNDO, false),
            (quiet, true),
            (review, true),
            (verdict, true),
            (Action::Press(crate::games::gomoku::buttons::PLACE), true),
        ] {
            send(&mut game, action);
            assert_eq!(game.question_number().is_some(), asks, "after {action:?}");
            numbers.extend(game.question_number());
        }
        assert!(numbers.is_sorted_by(|a, b| a < b), "{numbers:?}");
    }

    #[test]
    fn a_review_in_play_holds_the_game_and_counts_as_help() {
        let mut game = Gomoku::new(&GomokuSetup::default(), 0).unwrap();
        send(&mut game, Action::Point(7, 7));
        let before = game.state();
        let [review, left, place] = [
            crate::games::gomoku::buttons::REVIEW,
            Button::LEFT,
            crate::games::gomoku::buttons::PLACE,
        ]
        .map(Action::Press);
        for action in [review, left, Answer::Move((0, 0)).to_action(), Action::Point(1, 1), place] {
            send(&mut game, action);
            assert_eq!(game.state(), before, "after {action:?}");
        }
        assert!(game.rules.helped && matches!(game.open_question(), Some(Question::Move)));
    }

    #[test]
    fn any_actions_can_be_drawn_and_what_a_replay_leaves_out_changes_no_state() {
        let mut random = Random::new(2);
        let (keys, prefs) = (
            Keymap::new(CLASSIC.controls, &Default::default(), &Default::default()),
            Prefs::default(),
        );
        let (mut canvas, mut endings) = (Canvas::new(), 0);
        for side in [Side::Black, Side::White, Side::Both] {
            let record = Record { size: 5, moves: Vec::new() };
            let setup = GomokuSetup { side, level: 0, record };
            let [mut live, mut replayed] = [(); 2].map(|()| Gomoku::new(&setup, 0).unwrap());
            for tick in 0..1500 {
                let actions: Vec<_> = (0..random.below(4)).map(|_| any(&mut random)).collect();
                if live.status().over && !actions.iter().any(|&action| live.reopened_by(action)) {
                    live.review(&actions);
                    endings += 1;
                } else {
                    live.tick(&actions, &mut Vec::new());
                    replayed.tick(&actions, &mut Vec::new());
                }
                assert_eq!((live.state(), live.status()), (replayed.state(), replayed.status()));
                assert_eq!(live.rules.record(), replayed.rules.record());
                if tick % 100 == 0 {
                    live.draw(&mut Screen::new(&mut canvas, Lang::En, &prefs, &keys));
                }
            }
        }
        assert!(endings > 100, "{endings}");
    }

    #[test]
    fn the_saved_record_has_each_moves_time() {
        let mut game = Gomoku::new(&GomokuSetup::default(), 0).unwrap();
        (0..90).for_each(|_| game.tick(&[], &mut Vec::new()));
        send(&mut game, Action::Point(7, 8));
        send(&mut game, Answer::Move((0, 14)).to_action());
        let text = "Piskvorky 15x15, 11:11, 0\r\n8,9,1500\r\n1,15,16\r\n-1\r\n";
        assert_eq!(game.rules.record().to_psq(), text);
    }

    #[test]
    fn the_preview_plays_a_game_to_its_end_without_the_engine() {
        let mut game = Gomoku::new(&GomokuSetup::default(), 3).unwrap();
        for _ in 0..225 * 24 {
            let actions = if game.status().over { break } else { game.demonstrate() };
            game.tick(&actions, &mut Vec::new());
        }
        assert!(game.status().over);
    }
}
