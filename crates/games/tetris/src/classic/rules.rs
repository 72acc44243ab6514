//! The classic rules: falling, settling, score and level.

use fangkuai_kit::{Action, Button, Random, Repeat, Sound};

use super::shapes::{Piece, SHAPES};
use crate::buttons::DROP;
use crate::well::Well;

pub const COLUMNS: i32 = 12;
pub const ROWS: i32 = 21;
const POINTS_A_ROW: u64 = 10;
/// The scores at which levels 1 to 5 begin.
const LEVEL_SCORES: [u64; 5] = [300, 700, 1200, 1800, 2500];
/// Ticks a row, by level.
const FALL_TICKS: [u32; 6] = [30, 28, 25, 23, 21, 18];
const REPEAT_DELAY: u32 = 12;
const REPEAT_INTERVAL: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Classic {
    pub well: Well,
    /// `None` once a new piece did not fit.
    pub piece: Option<Piece>,
    pub lines: u32,
    pub ticks: u32,
    /// Ticks since the piece came or last fell by itself.
    waited: u32,
    random: Random,
    sideways: Repeat,
    downwards: Repeat,
}

impl Classic {
    pub fn new(seed: u64) -> Classic {
        let mut random = Random::new(seed);
        Classic {
            well: Well::new(COLUMNS, ROWS),
            piece: Some(Piece::new(random.below(SHAPES))),
            lines: 0,
            ticks: 0,
            waited: 0,
            random,
            sideways: Repeat::new(REPEAT_DELAY, REPEAT_INTERVAL),
            downwards: Repeat::new(REPEAT_DELAY, REPEAT_INTERVAL),
        }
    }

    pub fn score(&self) -> u64 {
        u64::from(self.lines) * POINTS_A_ROW
    }

    pub fn level(&self) -> u32 {
        LEVEL_SCORES.iter().filter(|&&start| self.score() >= start).count() as u32
    }

    pub fn play(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.ticks += 1;
        for &action in actions {
            self.sideways.follow(action, &[Button::LEFT, Button::RIGHT]);
            self.downwards.follow(action, &[Button::DOWN]);
            if let Action::Press(button) = action {
                self.press(button, sounds);
            }
        }
        for button in [self.sideways.tick(), self.downwards.tick()].into_iter().flatten() {
            self.press(button, sounds);
        }
        self.waited += 1;
        if self.waited >= FALL_TICKS[self.level() as usize] {
            self.waited = 0;
            self.press(Button::DOWN, sounds);
        }
    }

    fn press(&mut self, button: Button, sounds: &mut Vec<Sound>) {
        let Some(piece) = self.piece else { return };
        match button {
            Button::LEFT if self.try_move(piece.moved(-1, 0)) => sounds.push(Sound::Move),
            Button::RIGHT if self.try_move(piece.moved(1, 0)) => sounds.push(Sound::Move),
            Button::UP if self.try_move(piece.turned()) => sounds.push(Sound::Turn),
            Button::DOWN if !self.try_move(piece.moved(0, 1)) => self.settle(piece, sounds),
            DROP => self.settle(piece.moved(0, self.well.room_below(piece.cells())), sounds),
            _ => {}
        }
    }

    /// Makes this the piece in play if it fits. Returns whether it did.
    fn try_move(&mut self, piece: Piece) -> bool {
        let fits = self.well.fits(piece.cells());
        if fits {
            self.piece = Some(piece);
        }
        fits
    }

    fn settle(&mut self, piece: Piece, sounds: &mut Vec<Sound>) {
        let level = self.level();
        let rows = self.well.settle(piece.cells()).count_ones();
        self.lines += rows;
        self.waited = 0;
        let next = Piece::new(self.random.below(SHAPES));
        self.piece = self.well.fits(next.cells()).then_some(next);
        sounds.push(match rows {
            _ if self.piece.is_none() => Sound::GameOver,
            _ if self.level() > level => Sound::LevelUp,
            0 => Sound::Land,
            1..4 => Sound::Clear,
            _ => Sound::BigClear,
        });
    }
}
