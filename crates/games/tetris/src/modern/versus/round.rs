//! A round of versus: the match, who sits in the second seat, and the computer's turn in a tick.

use fangkuai_kit::{Action, Asker, DecisionKind, Seat, Sound};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::computer::Steering;
use super::contest::{Contest, Stage};
use crate::bot::{Fault, LEVELS, Question, Reply};
use crate::modern::controls::tap;

/// An outside bot gives up the match. The number is the index of its fault in `FAULTS`.
pub const FORFEIT: DecisionKind<1> = DecisionKind::new("forfeit");
const FAULTS: [Fault; 4] = [Fault::Crashed, Fault::Stalled, Fault::Cheated, Fault::Unreadable];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    Computer,
    Person,
    /// The bot of `--opponent`. Its command is stored nowhere.
    Outside,
}

#[derive(Clone, Debug)]
pub struct Versus {
    pub contest: Contest,
    pub opponent: Opponent,
    /// The computer's level, from 1. For an outside bot it sets only the pace.
    pub level: u8,
    seed: u64,
    /// The tick of the game in which the second side's piece came.
    piece_came_at: u32,
    /// The computer's steering of that piece, once the bot has answered.
    steering: Option<Steering>,
}

impl Versus {
    pub fn new(contest: Contest, opponent: Opponent, level: u8, seed: u64) -> Versus {
        Versus { contest, opponent, level, seed, piece_came_at: 0, steering: None }
    }

    /// A number that rises with each of the second side's pieces.
    fn piece_number(&self) -> u64 {
        u64::from(self.contest.game) << 32 | u64::from(self.contest.totals(1).pieces)
    }

    pub fn play(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        let piece = self.piece_number();
        for &action in actions {
            match action {
                // A computer's keys are silent, so that the player hears only their own.
                Action::Press(button) if self.is_computers(button.seat()) => {
                    self.contest.act(action, &mut Vec::new());
                }
                Action::Decision(_) => self.take_forfeit(action),
                _ => self.contest.act(action, sounds),
            }
        }
        self.contest.end_tick(sounds);
        if self.piece_number() != piece {
            self.piece_came_at = self.contest.fields[1].ticks;
            self.steering = None;
        }
        if let Some(winner) = self.contest.winner() {
            let is_lost = self.is_computers(Seat(winner as u8));
            sounds.push(if is_lost { Sound::GameOver } else { Sound::Win });
        }
    }

    fn is_computers(&self, seat: Seat) -> bool {
        seat == Seat::SECOND && self.opponent != Opponent::Person
    }

    fn take_forfeit(&mut self, action: Action) {
        if self.opponent == Opponent::Outside
            && let Some((_, [number])) = FORFEIT.read(action)
            && let Some(&fault) = FAULTS.get(number as usize)
        {
            self.contest.take_forfeit(fault);
        }
    }

    pub fn computer_keys(&mut self) -> Vec<Action> {
        let Some(steering) = &mut self.steering else { return Vec::new() };
        if self.contest.stage != Stage::Playing {
            return Vec::new();
        }
        let field = &self.contest.fields[1];
        let keys = steering.keys(&field.position, field.ticks);
        keys.into_iter().flat_map(|key| tap(key, Seat::SECOND)).collect()
    }
}

impl Asker for Versus {
    fn question_number(&self) -> Option<u64> {
        let is_waiting = self.contest.stage == Stage::Playing && self.steering.is_none();
        (is_waiting && self.is_computers(Seat::SECOND)).then(|| self.piece_number())
    }

    fn question(&self) -> Value {
        let field = &self.contest.fields[1];
        let seed = self.seed ^ self.piece_number();
        let situation = field.position.situation(field.rules.waiting());
        json!(situation.map(|situation| Question { situation, level: self.level, seed }))
    }

    fn take_answer(&mut self, answer: Value) -> Vec<Action> {
        let target = match serde_json::from_value(answer) {
            Ok(Reply::Place(placement)) => Some(placement),
            Ok(Reply::ToppedOut) | Err(_) => None,
            Ok(Reply::Forfeit(fault)) => {
                let number = FAULTS.iter().position(|&known| known == fault).unwrap_or(0);
                return vec![FORFEIT.by(Seat::SECOND, [number as i16])];
            }
        };
        let pace = LEVELS[usize::from(self.level) - 1].ticks_a_piece;
        self.steering = Some(Steering::new(target, self.piece_came_at, pace));
        Vec::new()
    }
}
