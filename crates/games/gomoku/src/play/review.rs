//! Stepping through a game, with the engine's view of each position and the solver's of each move.

use std::collections::BTreeMap;

use fangkuai_gomoku_engine::{Point, Stone, Verdict};
use fangkuai_kit::{Action, Button, Repeat};

use crate::advice::{Reason, Remark};
use crate::board::{Board, Outcome};
use crate::controls::{ARROWS, REVIEW, key_repeat};
use crate::question::{Answer, chance};

/// From this chance on, an unfinished game counts as won.
const DECIDED: u8 = 95;
/// Below this chance, a game was as good as lost.
const HOPE: u8 = 3;

/// The move that lost the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The move's number, counting from 1.
    pub number: usize,
    pub better: Point,
}

/// Whose moves the review is about.
#[derive(Clone, Copy, Default)]
pub struct Sides {
    /// So many of the first stones are an opening's, and nobody's mistake.
    pub opening_stones: usize,
    /// The colour that is "you", if one is.
    pub you: Option<Stone>,
}

#[derive(Clone)]
pub struct Review {
    pub sides: Sides,
    /// The solver's reasons against moves, by their numbers.
    reasons: BTreeMap<usize, Reason>,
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
    pub fn new(board: &Board, sides: Sides) -> Review {
        Review {
            sides,
            reasons: BTreeMap::new(),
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
            _ => match Answer::from_action(action) {
                Some(Answer::Verdict(verdict)) => self.add(board, verdict),
                Some(Answer::Remark(remark)) => {
                    let number = self.verdicts.len();
                    if (self.sides.opening_stones + 1..=board.moves().len()).contains(&number) {
                        self.reasons.insert(number, Reason { remark, line: Vec::new() });
                    }
                }
                Some(Answer::Line(point)) if board.contains(point) => {
                    if let Some(reason) = self.reasons.get_mut(&self.verdicts.len()) {
                        reason.line.push(point);
                    }
                }
                _ => {}
            },
        }
    }

    /// The reason against the move on show.
    pub fn reason(&self) -> Option<&Reason> {
        self.reasons.get(&self.shown)
    }

    /// The numbers of the moves that are worth a look: the losing one, and of "your" moves, or else
    /// of both sides', those that missed a win or first allowed one.
    pub fn mistakes(&self) -> Vec<usize> {
        let allows_a_win = |number: usize| self.reasons.get(&number).is_some_and(Reason::is_a_loss);
        let mut numbers = Vec::from_iter(self.reasons.keys().copied());
        numbers.retain(|&number| {
            let is_yours = self.sides.you.is_none_or(|you| you == Stone::after(number - 1));
            is_yours && !(allows_a_win(number) && allows_a_win(number.saturating_sub(2)))
        });
        numbers.extend(self.mistake.map(|mistake| mistake.number));
        numbers.sort();
        numbers.dedup();
        numbers
    }

    /// Where the review's key leads: to the losing move, and from there through the other mistakes.
    pub fn next_mistake(&self) -> Option<usize> {
        let numbers = self.mistakes();
        match numbers.iter().position(|&number| number == self.shown) {
            Some(index) => Some(numbers[(index + 1) % numbers.len()]),
            None => self.mistake.map(|mistake| mistake.number).or(numbers.first().copied()),
        }
    }

    /// How many of the moves stay when the move on show, or "your" last before it, is tried again.
    /// `None` at the end of the game, where an undo does that.
    pub fn kept_for_retry(&self, board: &Board) -> Option<usize> {
        let mut kept = self.shown.saturating_sub(1).max(self.sides.opening_stones);
        if self.sides.you.is_some_and(|you| you != Stone::after(kept)) {
            kept = if kept > self.sides.opening_stones { kept - 1 } else { kept + 1 };
        }
        let total = board.moves().len();
        (self.shown < total && kept < total).then_some(kept)
    }

    /// Ends a tick, after its actions.
    pub fn tick(&mut self, board: &Board) {
        if let Some(button) = self.repeat.tick() {
            self.press(board, button);
        }
    }

    fn press(&mut self, board: &Board, button: Button) {
        let last = board.moves().len();
        match (button, self.next_mistake()) {
            (Button::LEFT, _) => self.go_to(self.shown.saturating_sub(1)),
            (Button::RIGHT, _) => self.go_to(last.min(self.shown + 1)),
            (Button::UP, _) => self.go_to(0),
            (Button::DOWN, _) => self.go_to(last),
            (REVIEW, Some(number)) => self.go_to(number),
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
        self.mistake = self.losing_move(board);
        if !self.stepped
            && let Some(mistake) = self.mistake
        {
            self.shown = mistake.number;
        }
    }

    /// The move from which the solver proves the loss, unless the game was as good as lost before.
    /// Then it is the one by which the loser's chance fell most.
    fn losing_move(&self, board: &Board) -> Option<Mistake> {
        let last = self.verdicts.last()?;
        let loser =
            Stone::BOTH.into_iter().find(|&stone| chance(stone.other(), last) >= DECIDED)?;
        let proven = self.proven_mistake(board, loser);
        let had_hope =
            |mistake: &Mistake| chance(loser, &self.verdicts[mistake.number - 1]) >= HOPE;
        let largest_fall = || largest_fall(board, &self.verdicts, loser, self.sides.opening_stones);
        proven.filter(had_hope).or_else(largest_fall).or(proven)
    }

    /// The first of the loser's last moves against each of which the solver has a reason.
    fn proven_mistake(&self, board: &Board, loser: Stone) -> Option<Mistake> {
        let mut mistake = None;
        let numbers = (1..=board.moves().len()).rev();
        for number in numbers.filter(|number| Stone::after(number - 1) == loser) {
            let Some(reason) = self.reasons.get(&number) else { break };
            let better = match reason.remark {
                Remark::MissedWin(_) => reason.line.first().copied(),
                _ => self.verdicts[number - 1].best,
            };
            if let Some(better) = better.filter(|&better| better != board.moves()[number - 1]) {
                mistake = Some(Mistake { number, better });
            }
            if !reason.is_a_loss() {
                break;
            }
        }
        mistake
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
fn largest_fall(
    board: &Board,
    verdicts: &[Verdict],
    loser: Stone,
    opening_stones: usize,
) -> Option<Mistake> {
    let mut best_later = chance(loser, verdicts.last()?);
    let mut largest_fall = 0;
    let mut mistake = None;
    for (index, played) in board.moves().iter().enumerate().skip(opening_stones).rev() {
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
            let mut review = Review::new(&board, Sides::default());
            judge(&mut review, &board, [50, 50, 50, 50, 50, 50, 50, 50, last]);
            assert_eq!(review.pending(&board), None);
            assert_eq!(review.mistake.map(|mistake| mistake.number), number);
        }
    }

    #[test]
    fn the_review_opens_on_the_move_that_lost_for_good() {
        let mut review = Review::new(&finished(), Sides::default());
        analyse(&mut review, [50, 20, 99, 50, 55, 55, 95, 99, 100]);
        assert_eq!(review.mistake, Some(Mistake { number: 6, better: BETTER }));
        assert_eq!(review.shown, 6);
        assert_eq!(review.pending(&finished()), None);
    }

    #[test]
    fn a_fall_after_the_engines_own_move_is_blamed_on_the_move_before() {
        let (board, mut review) = (finished(), Review::new(&finished(), Sides::default()));
        for (index, black_chance) in [50, 50, 50, 50, 50, 50, 50, 100, 100].into_iter().enumerate()
        {
            let best = Some(if index == 5 { board.moves()[index] } else { BETTER });
            review.act(&board, Answer::Verdict(Verdict { best, black_chance }).to_action());
        }
        assert_eq!(review.mistake, Some(Mistake { number: 4, better: BETTER }));
    }

    #[test]
    fn a_game_that_was_lost_from_the_start_has_no_losing_move() {
        let mut review = Review::new(&finished(), Sides::default());
        analyse(&mut review, [100; 9]);
        assert_eq!((review.mistake, review.shown), (None, 9));
    }

    #[test]
    fn the_analysis_leaves_a_player_who_has_stepped_where_they_are() {
        let mut review = Review::new(&finished(), Sides::default());
        review.act(&finished(), Action::Point(1, 0));
        analyse(&mut review, [50, 50, 50, 50, 50, 50, 95, 99, 100]);
        assert_eq!(review.shown, 3);
        review.act(&finished(), Action::Press(REVIEW));
        assert_eq!(review.shown, 6);
    }

    #[test]
    fn steps_stay_within_the_game() {
        let mut review = Review::new(&finished(), Sides::default());
        let buttons = [Button::RIGHT, Button::LEFT, Button::UP, Button::LEFT, Button::DOWN];
        let shown = buttons.map(|button| {
            review.act(&finished(), Action::Press(button));
            review.shown
        });
        assert_eq!(shown, [9, 8, 0, 0, 9]);
    }
}
