//! One round's rules: whose turn it is, the cursor, undo, hints and the score.

use anyhow::Result;

use super::answer::Answer;
use super::board::{Board, FIVE, Outcome};
use super::engine::Point;
use super::psq::Record;
use super::setup::{GomokuSetup, Side};
use crate::kit::{Action, Button, Repeat, Sound, Status, TICKS_PER_SECOND};

pub const ARROWS: [Button; 4] = [Button::LEFT, Button::RIGHT, Button::UP, Button::DOWN];
const REPEAT_DELAY: u32 = 15;
const REPEAT_INTERVAL: u32 = 4;

/// A win scores this for each level, so that any win beats all those at lower levels.
const POINTS_A_LEVEL: u64 = 1000;
/// On top comes this for a win with five stones, less for every further one.
const QUICKEST_WIN: u64 = 1000;
const COST_OF_A_STONE: u64 = 10;
const SLOWEST_WIN: u64 = 100;

pub fn arrow_repeat() -> Repeat {
    Repeat::new(REPEAT_DELAY, REPEAT_INTERVAL)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    None,
    Asked,
    Given(Point),
}

#[derive(Clone)]
pub struct Rules {
    pub board: Board,
    pub side: Side,
    pub level: u8,
    pub cursor: Point,
    pub hint: Hint,
    /// Whether the round began from a file.
    pub loaded: bool,
    /// Whether a move was taken back, or the engine asked for a hint or a review.
    pub helped: bool,
    /// Rises whenever the position changes or a hint is asked for.
    pub changes: u64,
    /// The board's, kept so that an idle tick need not work it out.
    outcome: Option<Outcome>,
    /// What each move took.
    millis: Vec<u32>,
    ticks_this_turn: u32,
    repeat: Repeat,
}

impl Rules {
    pub fn new(setup: &GomokuSetup) -> Result<Rules> {
        let board = setup.record.board()?;
        Ok(Rules {
            side: setup.side.on(&board),
            level: setup.level,
            cursor: (board.size() / 2, board.size() / 2),
            hint: Hint::None,
            loaded: setup.record != Record::default(),
            helped: false,
            changes: 0,
            outcome: board.outcome(),
            millis: setup.record.moves.iter().map(|&(_, millis)| millis).collect(),
            ticks_this_turn: 0,
            repeat: arrow_repeat(),
            board,
        })
    }

    /// Ends a tick, after its actions.
    pub fn tick(&mut self) {
        self.ticks_this_turn = self.ticks_this_turn.saturating_add(1);
        if let Some(arrow) = self.repeat.tick() {
            self.move_cursor(arrow);
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn person_to_move(&self) -> bool {
        self.outcome.is_none() && self.side.plays(self.board.turn())
    }

    pub fn computer_to_move(&self) -> bool {
        self.outcome.is_none() && !self.side.plays(self.board.turn())
    }

    /// Whether a person's move is on the board.
    pub fn can_undo(&self) -> bool {
        self.board.moves().len() > usize::from(self.side == Side::White)
    }

    pub fn can_hint(&self) -> bool {
        self.person_to_move() && !self.board.has_other_rules()
    }

    pub fn status(&self) -> Status {
        let score = self.score();
        let ranked = score > 0 && !self.helped;
        Status { score, level: self.level.into(), over: self.outcome.is_some(), ranked }
    }

    pub fn record(&self) -> Record {
        let moves = self.board.moves().iter().copied().zip(self.millis.iter().copied());
        Record { size: self.board.size(), moves: moves.collect() }
    }

    /// Only a whole game won against the computer scores.
    fn score(&self) -> u64 {
        let Some(Outcome::Won(winner)) = self.outcome else { return 0 };
        if self.loaded || self.side.plays(winner.other()) {
            return 0;
        }
        let further_stones = (self.board.moves().len().div_ceil(2) - FIVE) as u64;
        let speed = QUICKEST_WIN.saturating_sub(COST_OF_A_STONE * further_stones).max(SLOWEST_WIN);
        POINTS_A_LEVEL * u64::from(self.level) + speed
    }

    pub fn act(&mut self, action: Action, sounds: &mut Vec<Sound>) {
        if self.outcome.is_some() && action != Action::Press(crate::games::gomoku::buttons::UNDO) {
            return;
        }
        self.repeat.follow(action, &ARROWS);
        match action {
            Action::Press(crate::games::gomoku::buttons::PLACE) if self.person_to_move() => {
                self.play(self.cursor, sounds)
            }
            Action::Point(x, y) if self.person_to_move() && self.board.contains((x, y)) => {
                self.cursor = (x, y);
                self.play(self.cursor, sounds);
            }
            Action::Press(crate::games::gomoku::buttons::UNDO) if self.can_undo() => {
                self.undo();
                sounds.push(Sound::Turn);
            }
            Action::Press(crate::games::gomoku::buttons::HINT) if self.can_hint() => {
                self.ask_for_hint()
            }
            Action::Press(button) => self.move_cursor(button),
            _ => match Answer::from_action(action) {
                Some(Answer::Move(point)) if self.computer_to_move() => self.play(point, sounds),
                Some(Answer::Hint(point)) if self.hint == Hint::Asked => self.give_hint(point),
                _ => {}
            },
        }
    }

    fn move_cursor(&mut self, button: Button) {
        let step = match button {
            Button::LEFT => (-1, 0),
            Button::RIGHT => (1, 0),
            Button::UP => (0, -1),
            Button::DOWN => (0, 1),
            _ => return,
        };
        self.cursor = self.board.offset(self.cursor, step).unwrap_or(self.cursor);
    }

    fn play(&mut self, point: Point, sounds: &mut Vec<Sound>) {
        if self.board.place(point).is_err() {
            return sounds.push(Sound::Miss);
        }
        self.millis.push(self.ticks_this_turn.saturating_mul(1000) / TICKS_PER_SECOND);
        self.begin_turn();
        sounds.push(match self.outcome {
            None => Sound::Land,
            Some(Outcome::Won(winner)) if self.side.plays(winner) => Sound::Win,
            Some(_) => Sound::GameOver,
        });
    }

    /// Goes back to the last turn at which a person could move.
    fn undo(&mut self) {
        self.helped = true;
        loop {
            self.board.take_back();
            self.millis.pop();
            self.begin_turn();
            if self.person_to_move() {
                break;
            }
        }
    }

    fn begin_turn(&mut self) {
        self.outcome = self.board.outcome();
        self.hint = Hint::None;
        self.ticks_this_turn = 0;
        self.changes += 1;
        if self.outcome.is_some() {
            // A key that is let go after the end never arrives here.
            self.repeat = arrow_repeat();
        }
    }

    fn ask_for_hint(&mut self) {
        match self.hint {
            Hint::None => {
                self.hint = Hint::Asked;
                self.helped = true;
                self.changes += 1;
            }
            Hint::Asked => {}
            Hint::Given(point) => self.cursor = point,
        }
    }

    fn give_hint(&mut self, point: Point) {
        if self.board.contains(point) && self.board.stone(point).is_none() {
            self.hint = Hint::Given(point);
            self.cursor = point;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::board::Stone;
    use super::*;
    use crate::kit::Random;

    const UNDO: Action = Action::Press(crate::games::gomoku::buttons::UNDO);
    const HINT: Action = Action::Press(crate::games::gomoku::buttons::HINT);

    fn start(side: Side, level: u8) -> Rules {
        Rules::new(&GomokuSetup { side, level, ..Default::default() }).unwrap()
    }

    fn send(rules: &mut Rules, actions: &[Action]) -> Vec<Sound> {
        let mut sounds = Vec::new();
        actions.iter().for_each(|&action| rules.act(action, &mut sounds));
        rules.tick();
        sounds
    }

    /// Plays for whoever is to move.
    fn put(rules: &mut Rules, (x, y): Point) -> Vec<Sound> {
        let computer = Answer::Move((x, y)).to_action();
        send(rules, &[if rules.computer_to_move() { computer } else { Action::Point(x, y) }])
    }

    /// Plays until `winner` has five in the top row, after `wasted` stones elsewhere.
    fn win(rules: &mut Rules, winner: Stone, wasted: u8) {
        let mut own = (0..wasted).map(|n| (2 * n, 9)).chain((0..5).map(|x| (x, 0)));
        let mut other = (0..).map(|n| (n % 7 * 2, 11 + n / 7 * 2));
        while rules.outcome().is_none() {
            let point = if rules.board.turn() == winner { own.next() } else { other.next() };
            put(rules, point.unwrap());
        }
    }

    #[test]
    fn a_win_scores_by_level_and_then_by_shortness() {
        for (side, winner, level, wasted, score) in [
            (Side::Black, Stone::Black, 0, 0, 1000),
            (Side::Black, Stone::Black, 3, 4, 3960),
            (Side::White, Stone::White, 3, 4, 3960),
            (Side::Black, Stone::White, 3, 0, 0),
            (Side::Both, Stone::Black, 3, 0, 0),
        ] {
            let mut rules = start(side, level);
            win(&mut rules, winner, wasted);
            let expected = Status { score, level: level.into(), over: true, ranked: score > 0 };
            assert_eq!(rules.status(), expected, "{side:?} {winner:?}");
        }
    }

    #[test]
    fn a_hint_an_undo_or_a_record_keeps_a_win_out_of_the_best_ten() {
        let record = Record { size: 20, moves: Vec::new() };
        let mut loaded = Rules::new(&GomokuSetup { record, ..Default::default() }).unwrap();
        let [mut hinted, mut undone, mut alone] = [(); 3].map(|()| start(Side::Black, 1));
        send(&mut hinted, &[HINT]);
        send(&mut undone, &[Action::Point(7, 7), UNDO]);
        send(&mut alone, &[UNDO]);
        let ranked = [&mut loaded, &mut hinted, &mut undone, &mut alone].map(|rules| {
            win(rules, Stone::Black, 0);
            rules.status().ranked
        });
        assert_eq!(ranked, [false, false, false, true]);
    }

    #[test]
    fn undo_goes_back_to_the_players_turn() {
        let mut rules = start(Side::White, 1);
        for (moves, left) in [(1, 1), (2, 1), (3, 1), (4, 3), (5, 3)] {
            while rules.board.moves().len() < moves {
                let x = rules.board.moves().len() as u8;
                put(&mut rules, (x, 0));
            }
            send(&mut rules, &[UNDO]);
            assert_eq!(rules.board.moves().len(), left, "after {moves} moves");
        }
    }

    #[test]
    fn nobody_moves_out_of_turn_or_on_a_stone() {
        let mut rules = start(Side::Black, 1);
        send(&mut rules, &[Answer::Move((0, 0)).to_action()]);
        send(&mut rules, &[Action::Point(1, 1), Action::Point(2, 2)]);
        put(&mut rules, (3, 3));
        assert_eq!(put(&mut rules, (3, 3)), [Sound::Miss]);
        assert_eq!(rules.board.moves(), [(1, 1), (3, 3)]);
    }

    #[test]
    fn a_hint_takes_the_cursor_along_unless_it_comes_too_late() {
        let mut rules = start(Side::Both, 1);
        let answer = Answer::Hint((2, 3)).to_action();
        send(&mut rules, &[HINT, Action::Point(9, 9), answer]);
        assert_eq!((rules.hint, rules.cursor), (Hint::None, (9, 9)));
        send(&mut rules, &[HINT, answer]);
        assert_eq!((rules.hint, rules.cursor), (Hint::Given((2, 3)), (2, 3)));
    }

    #[test]
    fn a_held_arrow_runs_to_the_edge_but_not_past_the_end_of_the_game() {
        let mut rules = start(Side::Both, 1);
        let wait = |rules: &mut Rules| (0..60).for_each(|_| drop(send(rules, &[])));
        send(&mut rules, &[Action::Press(Button::RIGHT)]);
        wait(&mut rules);
        assert_eq!(rules.cursor, (14, 7));
        win(&mut rules, Stone::Black, 0);
        send(&mut rules, &[UNDO]);
        wait(&mut rules);
        assert_eq!(rules.cursor, (4, 0));
    }

    #[test]
    fn any_actions_leave_a_legal_game() {
        let mut random = Random::new(9);
        for side in [Side::Black, Side::White, Side::Both] {
            let record = Record { size: 6, moves: Vec::new() };
            let mut rules = Rules::new(&GomokuSetup { side, level: 0, record }).unwrap();
            for _ in 0..3000 {
                let [x, y, kind] = [7, 7, 3].map(|bound| random.below(bound) as u8);
                let action = match random.below(40) {
                    0 => UNDO,
                    1 => HINT,
                    2 => super::super::answer::numbered_decision(kind, random.next_u64() as u32)
                        .unwrap_or(Action::Resumed),
                    3..10 => Action::Press(*random.pick(&ARROWS).unwrap()),
                    10..20 => Action::Point(x, y),
                    _ => super::super::answer::numbered_decision(
                        kind,
                        u32::from_le_bytes([x, y, 0, 0]),
                    )
                    .unwrap_or(Action::Resumed),
                };
                send(&mut rules, &[action]);
                assert!(rules.board.contains(rules.cursor));
                assert_eq!(rules.record().board().unwrap(), rules.board);
                assert_eq!(rules.status().over, rules.board.outcome().is_some());
            }
        }
    }
}
