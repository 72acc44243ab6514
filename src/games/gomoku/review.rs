//! Stepping through a finished game, with the engine's view of each position.

use super::answer::Answer;
use super::board::{Board, Outcome, Stone};
use super::engine::{Point, Verdict};
use super::rules::{ARROWS, arrow_repeat};
use crate::kit::{Action, Button, Repeat};

/// The move that lost the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Counting from 1.
    pub number: usize,
    pub better: Point,
}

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
    pub fn is_opened_by(action: Action) -> bool {
        matches!(action, Action::Press(button) if button == Button::Review || ARROWS.contains(&button))
    }

    pub fn new(board: &Board) -> Review {
        Review {
            shown: board.moves().len(),
            verdicts: Vec::new(),
            mistake: None,
            stepped: false,
            repeat: arrow_repeat(),
        }
    }

    /// The moves up to the next position that lacks a verdict.
    pub fn pending<'a>(&self, board: &'a Board) -> Option<&'a [Point]> {
        let known = self.verdicts.len();
        (known < board.moves().len()).then(|| &board.moves()[..known])
    }

    pub fn tick(&mut self, board: &Board, actions: &[Action]) {
        for &action in actions {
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
        if let Some(button) = self.repeat.tick() {
            self.press(board, button);
        }
    }

    fn press(&mut self, board: &Board, button: Button) {
        let last = board.moves().len();
        match (button, self.mistake) {
            (Button::Left, _) => self.go_to(self.shown.saturating_sub(1)),
            (Button::Right, _) => self.go_to(last.min(self.shown + 1)),
            (Button::Up, _) => self.go_to(0),
            (Button::Down, _) => self.go_to(last),
            (Button::Review, Some(mistake)) => self.go_to(mistake.number),
            _ => {}
        }
    }

    fn go_to(&mut self, shown: usize) {
        self.shown = shown;
        self.stepped = true;
    }

    fn add(&mut self, board: &Board, verdict: Verdict) {
        let Some(moves) = self.pending(board) else { return };
        self.verdicts.push(verdict);
        if moves.len() + 1 < board.moves().len() {
            return;
        }
        // The last position needs no engine.
        let black_chance = match board.outcome() {
            Some(Outcome::Won(Stone::Black)) => 100,
            Some(Outcome::Won(Stone::White)) => 0,
            _ => 50,
        };
        self.verdicts.push(Verdict { best: None, black_chance });
        self.mistake = find_mistake(board, &self.verdicts);
        if let Some(mistake) = self.mistake.filter(|_| !self.stepped) {
            self.shown = mistake.number;
        }
    }
}

/// The loser's move that gave away the most for good, of those that the engine would not have
/// played. A slip that the winner let pass does not count. The fall is measured from the winner's
/// reply on, since a short search often sees the damage only then.
fn find_mistake(board: &Board, verdicts: &[Verdict]) -> Option<Mistake> {
    let Some(Outcome::Won(winner)) = board.outcome() else { return None };
    let chance = |verdict: &Verdict| match winner {
        Stone::White => verdict.black_chance,
        Stone::Black => 100 - verdict.black_chance,
    };
    let moves = board.moves().iter().enumerate();
    let falls =
        moves.filter(|&(index, _)| Stone::after(index) != winner).filter_map(|(index, at)| {
            let better = verdicts[index].best.filter(|best| best != at)?;
            let best_later = verdicts[index + 2..].iter().map(chance).max()?;
            let fall = chance(&verdicts[index]).saturating_sub(best_later);
            (fall > 0).then_some((fall, Mistake { number: index + 1, better }))
        });
    falls.max_by_key(|&(fall, _)| fall).map(|(_, mistake)| mistake)
}

#[cfg(test)]
mod tests {
    use super::*;

    const BETTER: Point = (9, 9);

    /// Black wins in the top row with the ninth move.
    fn finished() -> Board {
        let mut board = Board::new(15);
        (0..9).for_each(|n| board.place((n / 2, n % 2)).unwrap());
        board
    }

    fn analyse(review: &mut Review, black_chances: [u8; 9]) {
        let verdict = |black_chance| Answer::Verdict(Verdict { best: Some(BETTER), black_chance });
        review.tick(&finished(), &black_chances.map(|chance| verdict(chance).to_action()));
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
    fn a_game_that_was_lost_from_the_start_has_no_losing_move() {
        let mut review = Review::new(&finished());
        analyse(&mut review, [100; 9]);
        assert_eq!((review.mistake, review.shown), (None, 9));
    }

    #[test]
    fn the_analysis_leaves_a_player_who_has_stepped_where_they_are() {
        let mut review = Review::new(&finished());
        review.tick(&finished(), &[Action::Point(1, 0)]);
        analyse(&mut review, [50, 50, 50, 50, 50, 50, 95, 99, 100]);
        assert_eq!(review.shown, 3);
        review.tick(&finished(), &[Action::Press(Button::Review)]);
        assert_eq!(review.shown, 6);
    }

    #[test]
    fn steps_stay_within_the_game() {
        let mut review = Review::new(&finished());
        let buttons = [Button::Right, Button::Left, Button::Up, Button::Left, Button::Down];
        let shown = buttons.map(|button| {
            review.tick(&finished(), &[Action::Press(button), Action::Release(button)]);
            review.shown
        });
        assert_eq!(shown, [9, 8, 0, 0, 9]);
    }
}
