//! A match: two fields with the same pieces, game after game until one side has won three.

use fangkuai_kit::{Action, Button, CountIn, Random, Seat, Sound, TICKS_PER_SECOND};

use super::garbage::Garbage;
use crate::bot::Fault;
use crate::modern::controls::steer;
use crate::modern::rules::field::Field;
use crate::modern::rules::handling::Handling;
use crate::modern::rules::position::Position;

pub const WINS_NEEDED: u32 = 3;
/// How long a game's last picture stays on the screen.
pub const RESULT_TICKS: u32 = 2 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Playing,
    /// A game has ended, in a draw if it has no winner.
    Result {
        winner: Option<usize>,
        ticks_left: u32,
    },
    Countdown(CountIn),
    Over {
        winner: usize,
    },
}

/// What a side has done in the match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub attack: u32,
    pub pieces: u32,
    pub faults: u32,
    /// The ticks of play, without the breaks between games.
    pub ticks: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contest {
    pub fields: [Field<Garbage>; 2],
    pub wins: [u32; 2],
    /// The number of the game, from 1.
    pub game: u32,
    pub stage: Stage,
    /// Why the second side forfeited, if it did.
    pub forfeit: Option<Fault>,
    /// Under rules 1, attacks of the same tick pass each other. Later they cancel.
    pub attacks_cross: bool,
    earlier_games: [Totals; 2],
    /// The keys that are down, and for how many ticks. They carry into the next game.
    keys_down: Vec<(Button, u16)>,
    seeds: Random,
}

impl Contest {
    pub fn new(handling: [Handling; 2], seed: u64) -> Contest {
        let mut seeds = Random::new(seed);
        Contest {
            fields: new_fields(handling, &mut seeds),
            wins: [0; 2],
            game: 1,
            stage: Stage::Playing,
            forfeit: None,
            attacks_cross: false,
            earlier_games: Default::default(),
            keys_down: Vec::new(),
            seeds,
        }
    }

    pub fn winner(&self) -> Option<usize> {
        if let Stage::Over { winner } = self.stage { Some(winner) } else { None }
    }

    pub fn totals(&self, side: usize) -> Totals {
        let earlier = self.earlier_games[side];
        let field = &self.fields[side];
        Totals {
            attack: earlier.attack + field.rules.attack,
            pieces: earlier.pieces + field.position.tally.pieces(),
            faults: earlier.faults + field.position.faults,
            ticks: earlier.ticks + field.ticks,
        }
    }

    /// Passes a key to the field of its seat.
    pub fn act(&mut self, action: Action, sounds: &mut Vec<Sound>) {
        if let Action::Press(button) | Action::Held(button, _) | Action::Release(button) = action {
            self.keys_down.retain(|&(down, _)| down != button);
            if action != Action::Release(button) {
                self.keys_down.push((button, 0));
            }
        }
        if self.stage == Stage::Playing {
            self.steer(action, sounds);
        }
    }

    fn steer(&mut self, action: Action, sounds: &mut Vec<Sound>) {
        for (field, seat) in self.fields.iter_mut().zip([Seat::FIRST, Seat::SECOND]) {
            steer(field, seat, action, sounds);
        }
    }

    /// Ends the match in the first side's favour.
    pub fn take_forfeit(&mut self, fault: Fault) {
        self.forfeit = Some(fault);
        self.stage = Stage::Over { winner: 0 };
    }

    pub fn end_tick(&mut self, sounds: &mut Vec<Sound>) {
        for (_, ticks) in &mut self.keys_down {
            *ticks = ticks.saturating_add(1);
        }
        self.stage = match self.stage {
            Stage::Playing => self.play(sounds),
            Stage::Result { ticks_left: 1, .. } => self.set_up_next_game(sounds),
            Stage::Result { winner, ticks_left } => {
                Stage::Result { winner, ticks_left: ticks_left - 1 }
            }
            Stage::Countdown(count_in) => self.count_down(count_in.next(), sounds),
            over @ Stage::Over { .. } => over,
        };
    }

    /// Attacks are exchanged after both sides have played, so that neither has an advantage.
    fn play(&mut self, sounds: &mut Vec<Sound>) -> Stage {
        let [first, second] = &mut self.fields;
        first.end_tick(sounds);
        second.end_tick(sounds);
        if !self.attacks_cross {
            first.rules.meet(&mut second.rules);
        }
        first.rules.send_to(&mut second.rules);
        second.rules.send_to(&mut first.rules);
        let winner = match (first.is_over(), second.is_over()) {
            (false, false) => return Stage::Playing,
            (true, true) => None,
            (false, true) => Some(0),
            (true, false) => Some(1),
        };
        if let Some(winner) = winner {
            self.wins[winner] += 1;
            if self.wins[winner] == WINS_NEEDED {
                return Stage::Over { winner };
            }
        }
        sounds.push(Sound::LevelUp);
        Stage::Result { winner, ticks_left: RESULT_TICKS }
    }

    fn set_up_next_game(&mut self, sounds: &mut Vec<Sound>) -> Stage {
        self.earlier_games = [0, 1].map(|side| self.totals(side));
        self.fields = new_fields([0, 1].map(|side| self.fields[side].handling), &mut self.seeds);
        self.game += 1;
        self.count_down(CountIn::FROM_THREE, sounds)
    }

    /// Shows the countdown, or starts the next game once it is done.
    fn count_down(&mut self, count_in: CountIn, sounds: &mut Vec<Sound>) -> Stage {
        if !count_in.is_done() {
            count_in.beep(sounds);
            return Stage::Countdown(count_in);
        }
        for (button, ticks) in self.keys_down.clone() {
            self.steer(Action::Held(button, ticks), sounds);
        }
        Stage::Playing
    }
}

/// Both sides get the same pieces, and the same holes in their garbage.
fn new_fields(handling: [Handling; 2], seeds: &mut Random) -> [Field<Garbage>; 2] {
    let position = Position::empty(seeds.next_u64());
    let garbage = Garbage::new(seeds.next_u64());
    handling.map(|handling| Field::new(garbage.clone(), handling, position.clone()))
}
