//! Stepping through a game, with the engine's view of each position.

use fangkuai_gomoku_engine::{Point, Stone, Verdict};
use fangkuai_kit::{Action, Button, Repeat};

use crate::board::{Board, Outcome};
use crate::controls::{ARROWS, REVIEW, key_repeat};
use crate::question::Answer;

/// From this chance on, an unfinished game counts as won.
const DECIDED: u8 = 95;

/// The move that lost the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The move's number, counting from 1.
    pub number: usize,
    pub better: Point,
}

#[derive(Clone)]
pub struct Review {
    /// How many of the moves are on show.
    pub shown: usize,
    /// The verdicts so far, on the positions after 0, 1, 2... moves.
    pub verdicts: Vec<Verdict>,
    /// Known once every position has its verdict.
    pub mistake: Option<Mistake>,
    /// Whether the player has chosen what is on show.
    stepped: bool,
    repeat: Repeat,
}

impl Review {
    pub fn new(board: &Board) -> Review {
        Review {
            shown: board.moves().len(),
            verdicts: Vec::new(),
            mistake: None,
            stepped: false,
            repeat: key_repeat(),
        }
    }

    /// The moves up to the next position that lacks a verdict.
    pub fn pending<'a>(&self, board: &'a Board) -> Option<&'a [Point]> {
        if board.has_other_rules() {
            return None;
        }
        board.moves().get(..self.verdicts.len())
    }

    pub fn act(&mut self, board: &Board, action: Action) {
        self.repeat.follow(action, &ARROWS);
        match action {
            Action::Press(button) => self.press(board, button),
            Action::Point(x, y) => {
                if let Some(index) = board.moves().iter().position(|&point| point == (x, y)) {
                    self.go_to(index + 1);
                }
            }
            _ => {
                if let Some(Answer::Verdict(verdict)) = Answer::from_action(action) {
                    self.add(board, verdict);
                }
            }
        }
    }

    /// Ends a tick, after its actions.
    pub fn tick(&mut self, board: &Board) {
        if let Some(button) = self.repeat.tick() {
            self.press(board, button);
        }
    }

    fn press(&mut self, board: &Board, button: Button) {
        let last = board.moves().len();
        match (button, self.mistake) {
            (Button::LEFT, _) => self.go_to(self.shown.saturating_sub(1)),
            (Button::RIGHT, _) => self.go_to(last.min(self.shown + 1)),
            (Button::UP, _) => self.go_to(0),
            (Button::DOWN, _) => self.go_to(last),
            (REVIEW, Some(mistake)) => self.go_to(mistake.number),
            _ => {}
        }
    }

    fn go_to(&mut self, shown: usize) {
        self.shown = shown;
        self.stepped = true;
    }

    fn add(&mut self, board: &Board, verdict: Verdict) {
        let Some(moves) = self.pending(board) else { return };
        let best = verdict.best.filter(|&best| board.contains(best));
        self.verdicts.push(Verdict { best, ..verdict });
        // The last position of a finished game needs no search.
        if moves.len() + 1 == board.moves().len()
            && let Some(outcome) = board.outcome()
        {
            self.verdicts.push(final_verdict(outcome));
        }
        if self.pending(board).is_some() {
            return;
        }
        self.mistake = find_mistake(board, &self.verdicts);
        if !self.stepped
            && let Some(mistake) = self.mistake
        {
            self.shown = mistake.number;
        }
    }
}

fn final_verdict(outcome: Outcome) -> Verdict {
    let black_chance = match outcome {
        Outcome::Won(Stone::Black) => 100,
        Outcome::Won(Stone::White) => 0,
        Outcome::Draw => 50,
    };
    Verdict { best: None, black_chance }
}

/// Finds the loser's move after which their chance fell most and never recovered. Only moves that
/// differ from the engine's choice count. Each is blamed for the whole fall up to the next such
/// move, because a short search often sees the damage late.
fn find_mistake(board: &Board, verdicts: &[Verdict]) -> Option<Mistake> {
    let chance = |stone: Stone, verdict: &Verdict| match stone {
        Stone::Black => verdict.black_chance,
        Stone::White => 100 - verdict.black_chance,
    };
    let last = verdicts.last()?;
    let loser = Stone::BOTH.into_iter().find(|&stone| chance(stone.other(), last) >= DECIDED)?;
    let mut best_later = chance(loser, last);
    let mut largest_fall = 0;
    let mut mistake = None;
    for (index, played) in board.moves().iter().enumerate().rev() {
        let better = verdicts[index].best.filter(|best| best != played);
        if Stone::after(index) == loser
            && let Some(better) = better
        {
            let before = chance(loser, &verdicts[index]);
            let fall = before.saturating_sub(best_later);
            if fall > largest_fall {
                largest_fall = fall;
                mistake = Some(Mistake { number: index + 1, better });
            }
            best_later = best_later.max(before);
        }
    }
    mistake
}

#[cfg(test)]
mod tests {
    use super::*;

    const BETTER: Point = (9, 9);

    /// Black wins in the top row with the ninth move.
    fn finished() -> Board {
        let mut board = Board::new(15, Default::default());
        for n in 0..9 {
            board.place((n / 2, n % 2)).unwrap();
        }
        board
    }

    fn judge(review: &mut Review, board: &Board, black_chances: [u8; 9]) {
        for black_chance in black_chances {
            let verdict = Verdict { best: Some(BETTER), black_chance };
            review.act(board, Answer::Verdict(verdict).to_action());
        }
    }

    fn analyse(review: &mut Review, black_chances: [u8; 9]) {
        judge(review, &finished(), black_chances);
    }

    #[test]
    fn an_unfinished_game_has_a_losing_move_only_once_it_is_decided() {
        let mut board = finished();
        board.take_back();
        for (last, number) in [(80, None), (99, Some(8))] {
            let mut review = Review::new(&board);
            judge(&mut review, &board, [50, 50, 50, 50, 50, 50, 50, 50, last]);
            assert_eq!(review.pending(&board), None);
            assert_eq!(review.mistake.map(|mistake| mistake.number), number);
        }
    }

    #[test]
    fn the_review_opens_on_the_move_that_lost_for_good() {
        let mut review = Review::new(&finished());
        analyse(&mut review, [50, 20, 99, 50, 55, 55, 95, 99, 100]);
        assert_eq!(review.mistake, Some(Mistake { number: 6, better: BETTER }));
        assert_eq!(review.shown, 6);
        assert_eq!(review.pending(&finished()), None);
    }

    #[test]
    fn a_fall_after_the_engines_own_move_is_blamed_on_the_move_before() {
        let (board, mut review) = (finished(), Review::new(&finished()));
        for (index, black_chance) in [50, 50, 50, 50, 50, 50, 50, 100, 100].into_iter().enumerate()
        {
            let best = Some(if index == 5 { board.moves()[index] } else { BETTER });
            review.act(&board, Answer::Verdict(Verdict { best, black_chance }).to_action());
        }
        assert_eq!(review.mistake, Some(Mistake { number: 4, better: BETTER }));
    }

    #[test]
    fn a_game_that_was_lost_from_the_start_has_no_losing_move() {
        let mut review = Review::new(&finished());
        analyse(&mut review, [100; 9]);
        assert_eq!((review.mistake, review.shown), (None, 9));
    }

    #[test]
    fn the_analysis_leaves_a_player_who_has_stepped_where_they_are() {
        let mut review = Review::new(&finished());
        review.act(&finished(), Action::Point(1, 0));
        analyse(&mut review, [50, 50, 50, 50, 50, 50, 95, 99, 100]);
        assert_eq!(review.shown, 3);
        review.act(&finished(), Action::Press(REVIEW));
        assert_eq!(review.shown, 6);
    }

    #[test]
    fn steps_stay_within_the_game() {
        let mut review = Review::new(&finished());
        let buttons = [Button::RIGHT, Button::LEFT, Button::UP, Button::LEFT, Button::DOWN];
        let shown = buttons.map(|button| {
            review.act(&finished(), Action::Press(button));
            review.shown
        });
        assert_eq!(shown, [9, 8, 0, 0, 9]);
    }
}
