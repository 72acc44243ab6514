//! The teacher's games against itself. A player stops whenever it needs a verdict, so that thousands
//! of them can ask together.

use fangkuai::internal::engine::{Cell, Rule, Stone, add_random_stone, gumbel};
use fangkuai::kit::Random;

use super::card::Card;
use super::line::Line;
use super::tree::{DISCOUNT, Heat, Tree, for_side};
use crate::lessons::HINDSIGHT;
use crate::selfplay::{BRANCH, MAIN_LINE, MOST_MOVES, STRAY_TEMPERATURE, Style};

/// Renju has two heads to teach, and standard is much like freestyle.
const RULES: [Rule; 6] =
    [Rule::Freestyle, Rule::Renju, Rule::Freestyle, Rule::Standard, Rule::Freestyle, Rule::Renju];
const MOST_OPENING_STONES: usize = 10;
/// An opening whose chance is further than this from a half is mostly drawn again.
const MOST_OPENING_LEAD: f32 = 0.22;
const UNEVEN_OPENING_EVERY: usize = 30;

/// How long a player thinks, and how often a branch leaves its main line.
pub struct Manner {
    pub heats: &'static [Heat],
    pub branch_every: usize,
}

/// A searched position of the line in hand.
struct Step {
    card: Card,
    side: Stone,
    length: usize,
    value: f32,
    strayed: bool,
}

pub struct Player {
    line: Line,
    tree: Tree,
    random: Random,
    style: &'static Style,
    steps: Vec<Step>,
    /// Where branches will leave the main line, and by which move; the latest last.
    branches: Vec<(usize, Cell)>,
    /// The verdict on the root, once it has come.
    root: Option<Card>,
    is_opening: bool,
}

impl Player {
    /// A player, and the first position that it asks about.
    pub fn new(seed: u64) -> (Player, Card) {
        let mut player = Player {
            line: Line::new(RULES[(seed % RULES.len() as u64) as usize]),
            tree: Tree::default(),
            random: Random::new(seed),
            style: &MAIN_LINE,
            steps: Vec::new(),
            branches: Vec::new(),
            root: None,
            is_opening: true,
        };
        player.begin_line();
        let card = player.begin_search(&mut Vec::new());
        (player, card)
    }

    /// The line whose end waits for a verdict.
    #[cfg(test)]
    pub fn line(&mut self) -> &mut Line {
        &mut self.line
    }

    /// Takes the verdict that it asked for, and returns the next position to judge. A line that ends
    /// meanwhile adds its positions to `lessons`.
    pub fn hear(&mut self, verdict: &Card, manner: &Manner, lessons: &mut Vec<Card>) -> Card {
        let is_uneven = self.is_opening && (verdict.chance - 0.5).abs() > MOST_OPENING_LEAD;
        if is_uneven && self.random.below(UNEVEN_OPENING_EVERY) != 0 {
            self.begin_line();
            return self.begin_search(lessons);
        }
        self.is_opening = false;
        self.root.get_or_insert(*verdict);
        self.tree.hear(verdict, &mut self.line, &mut self.random);
        if self.tree.reach_next(&mut self.line, manner.heats) {
            return self.line.card();
        }
        self.make_move(manner, lessons);
        self.begin_search(lessons)
    }

    fn make_move(&mut self, manner: &Manner, lessons: &mut Vec<Card>) {
        let (Some(mut card), Some((best, value))) = (self.root.take(), self.tree.best()) else {
            return self.end_line(0.0, lessons);
        };
        let (side, length, stray) =
            (self.line.side(), self.line.moves().len(), self.stray(&card, best));
        let is_main = self.style == &MAIN_LINE;
        if is_main && self.random.below(manner.branch_every) == 0 {
            self.branches.extend(stray.map(|stray| (length, stray)));
        }
        // A main line leaves the straying to its branches.
        let stray = stray.filter(|_| !is_main && self.random.below(self.style.stray_every) == 0);
        card.set_choices(self.tree.choices().into_iter());
        self.steps.push(Step { card, side, length, value, strayed: false });
        if self.steps.len() >= self.style.most_verdicts || length >= MOST_MOVES {
            return self.end_line(value, lessons);
        }
        self.steps.last_mut().expect("one was added").strayed = stray.is_some();
        self.line.play(stray.unwrap_or(best));
    }

    /// Another move than the best, drawn by the shares of a verdict.
    fn stray(&mut self, verdict: &Card, best: Cell) -> Option<Cell> {
        let others = verdict.choices().filter(|&(cell, _)| cell != best);
        let noisy = others.map(|(cell, share)| {
            (cell, f64::from(share.ln()) + STRAY_TEMPERATURE * gumbel(&mut self.random))
        });
        noisy.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
    }

    /// Returns the root of the next search, in a new line if this one is decided.
    fn begin_search(&mut self, lessons: &mut Vec<Card>) -> Card {
        while let Some(ending) = self.line.ending() {
            let value = for_side(DISCOUNT.powi(ending.plies as i32), ending.winner);
            self.end_line(value, lessons);
        }
        self.tree.restart(&self.line);
        self.line.card()
    }

    /// Makes lessons of a line whose last position has this value, and begins the next.
    fn end_line(&mut self, mut later: f32, lessons: &mut Vec<Card>) {
        let mut later_length = self.line.moves().len();
        for Step { card, side, length, value, strayed } in self.steps.drain(..).rev() {
            let outcome = later * DISCOUNT.powi((later_length - length) as i32);
            later = if strayed { value } else { value + HINDSIGHT * (outcome - value) };
            later_length = length;
            lessons.push(card.with_chance((1.0 + for_side(later, side)) / 2.0));
        }
        self.begin_line();
    }

    fn begin_line(&mut self) {
        if let Some((length, stray)) = self.branches.pop() {
            self.line.shorten(length);
            self.line.play(stray);
            self.style = &BRANCH;
            return;
        }
        self.line.shorten(0);
        let stones = 1 + self.random.below(MOST_OPENING_STONES);
        while self.line.moves().len() < stones && self.line.ending().is_none() {
            let point = add_random_stone(&mut self.line.position().clone(), &mut self.random);
            self.line.play(Cell::at(point));
        }
        (self.style, self.is_opening) = (&MAIN_LINE, true);
    }
}
