//! A match: two fields with the same pieces, game after game until one side has won three.

use fangkuai_kit::{Action, Button, Random, Seat, Sound, TICKS_PER_SECOND};

use super::garbage::Garbage;
use crate::bot::Fault;
use crate::modern::controls::steer;
use crate::modern::rules::field::Field;
use crate::modern::rules::handling::Handling;
use crate::modern::rules::position::Position;

pub const WINS_NEEDED: u32 = 3;
/// How long a game's last picture stays, and how long the next is counted in.
const RESULT_TICKS: u32 = 2 * TICKS_PER_SECOND;
pub const TICKS_PER_COUNT: u32 = 24;
const COUNTDOWN_TICKS: u32 = 3 * TICKS_PER_COUNT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Playing,
    /// A game has ended, in a draw if it has no winner.
    Result {
        winner: Option<usize>,
        ticks_left: u32,
    },
    Countdown {
        ticks_left: u32,
    },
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
    /// Those of play, without the breaks between games.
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
            earlier_games: Default::default(),
            keys_down: Vec::new(),
            seeds,
        }
    }

    pub fn winner(&self) -> Option<usize> {
        if let Stage::Over { winner } = self.stage { Some(winner) } else { None }
    }

    pub fn totals(&self, side: usize) -> Totals {
        let (earlier, field) = (self.earlier_games[side], &self.fields[side]);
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
            self.keys_down.retain(|down| down.0 != button);
            self.keys_down.extend((action != Action::Release(button)).then_some((button, 0)));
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
        (self.forfeit, self.stage) = (Some(fault), Stage::Over { winner: 0 });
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
            Stage::Countdown { ticks_left: 1 } => self.start_next_game(sounds),
            Stage::Countdown { ticks_left } => count(ticks_left - 1, sounds),
            over @ Stage::Over { .. } => over,
        };
    }

    /// Attacks cross once both sides have played, so that neither comes first.
    fn play(&mut self, sounds: &mut Vec<Sound>) -> Stage {
        let [first, second] = &mut self.fields;
        first.end_tick(sounds);
        second.end_tick(sounds);
        first.rules.send_to(&mut second.rules);
        second.rules.send_to(&mut first.rules);
        let winner = match (first.is_over(), second.is_over()) {
            (false, false) => return Stage::Playing,
            (true, true) => None,
            (first_has_lost, _) => Some(usize::from(first_has_lost)),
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
        count(COUNTDOWN_TICKS, sounds)
    }

    fn start_next_game(&mut self, sounds: &mut Vec<Sound>) -> Stage {
        for (button, ticks) in self.keys_down.clone() {
            self.steer(Action::Held(button, ticks), sounds);
        }
        Stage::Playing
    }
}

fn count(ticks_left: u32, sounds: &mut Vec<Sound>) -> Stage {
    if ticks_left.is_multiple_of(TICKS_PER_COUNT) {
        sounds.push(Sound::Countdown);
    }
    Stage::Countdown { ticks_left }
}

/// Both sides get the same pieces, and the same holes in their garbage.
fn new_fields(handling: [Handling; 2], seeds: &mut Random) -> [Field<Garbage>; 2] {
    let position = Position::empty(seeds.next_u64());
    let garbage = Garbage::new(seeds.next_u64());
    handling.map(|handling| Field::new(garbage.clone(), handling, position.clone()))
}
