//! Gomoku as the shell sees it: the rules, the review and the questions for the engine.

use anyhow::Result;
use serde_json::{Value, json};

use super::answer::Answer;
use super::board::Outcome;
use super::demo::Demo;
use super::engine::{self, Effort};
use super::review::Review;
use super::rules::{Hint, Rules};
use super::setup::GomokuSetup;
use super::view::View;
use crate::kit::{Action, Button, Game, Job, Rect, Screen, Sound, Status};

const NUMBERS: Action = Action::Press(Button::Numbers);

pub struct Gomoku {
    rules: Rules,
    seed: u64,
    /// Open from when the player asks for it until an undo.
    review: Option<Review>,
    /// How many verdicts earlier reviews were given.
    earlier_verdicts: u64,
    /// Whether the stones show their move numbers.
    numbers: bool,
    demo: Demo,
}

/// What the engine can be asked.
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
            earlier_verdicts: 0,
            numbers: false,
            demo: Demo::new(seed),
        })
    }

    fn view(&self) -> View<'_> {
        View { rules: &self.rules, review: self.review.as_ref(), numbers: self.numbers }
    }

    fn open_question(&self) -> Option<Question> {
        match &self.review {
            Some(review) => Some(Question::Verdict(review.pending(&self.rules.board)?.len())),
            None if self.rules.computer_to_move() => Some(Question::Move),
            None => (self.rules.hint == Hint::Asked).then_some(Question::Hint),
        }
    }

    fn toggle_numbers(&mut self, actions: &[Action]) {
        actions.iter().for_each(|&action| self.numbers ^= action == NUMBERS);
    }
}

impl Game for Gomoku {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        if let Some(review) = self.review.take() {
            self.earlier_verdicts += review.verdicts.len() as u64;
            self.numbers = false;
        }
        self.toggle_numbers(actions);
        self.rules.tick(actions, sounds);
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

    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        self.view().draw_preview(screen, area);
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        self.demo.act(&self.rules).into_iter().collect()
    }

    fn question(&self) -> Option<u64> {
        let verdicts = self.review.as_ref().map_or(0, |review| review.verdicts.len() as u64);
        self.open_question().map(|_| self.rules.changes + self.earlier_verdicts + verdicts)
    }

    fn job(&self) -> Option<Job> {
        let question = self.open_question()?;
        let (size, moves) = (self.rules.board.size(), self.rules.board.moves().to_vec());
        let (level, seed) = (self.rules.level, self.seed);
        Some(Box::new(move |stop| {
            let answer = match question {
                Question::Move => engine::choose(size, &moves, level, seed, stop).map(Answer::Move),
                Question::Hint => {
                    engine::assess(size, &moves, Effort::Hint, stop).best.map(Answer::Hint)
                }
                Question::Verdict(count) => Some(Answer::Verdict(engine::assess(
                    size,
                    &moves[..count],
                    Effort::Review,
                    stop,
                ))),
            };
            answer.into_iter().map(Answer::to_action).collect()
        }))
    }

    fn click(&self, x: i32, y: i32) -> Option<Action> {
        self.view().click((x, y))
    }

    fn review(&mut self, actions: &[Action]) {
        if self.review.is_none() && actions.iter().copied().any(Review::is_opened_by) {
            self.review = Some(Review::new(&self.rules.board));
            self.numbers = true;
        }
        self.toggle_numbers(actions);
        if let Some(review) = &mut self.review {
            review.tick(&self.rules.board, actions);
        }
    }

    fn reopened_by(&self, action: Action) -> bool {
        action == Action::Press(Button::Undo) && self.rules.can_undo()
    }

    fn export(&self) -> Option<(&'static str, String)> {
        Some(("psq", self.rules.record().to_psq()))
    }
}

#[cfg(test)]
mod tests {
    use super::super::engine::Verdict;
    use super::super::psq::Record;
    use super::*;

    const UNDO: Action = Action::Press(Button::Undo);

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
        let (hint, review) = (Action::Press(Button::Hint), Action::Press(Button::Review));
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
        ] {
            send(&mut game, action);
            assert_eq!(game.question().is_some(), asks, "after {action:?}");
            numbers.extend(game.question());
        }
        assert!(numbers.is_sorted_by(|a, b| a < b), "{numbers:?}");
    }

    #[test]
    fn the_saved_record_has_each_moves_time() {
        let mut game = Gomoku::new(&GomokuSetup::default(), 0).unwrap();
        (1..90).for_each(|_| game.tick(&[], &mut Vec::new()));
        send(&mut game, Action::Point(7, 8));
        send(&mut game, Answer::Move((0, 14)).to_action());
        let text = "Piskvorky 15x15, 11:11, 0\r\n8,9,1500\r\n1,15,16\r\n-1\r\n";
        assert_eq!(game.export(), Some(("psq", text.to_owned())));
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
