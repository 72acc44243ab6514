//! The versus mode: two snakes that move at once, over the best of five games.

use std::cmp::Ordering;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::arena::{Arena, Side};
use super::controls::{self, Order};
use super::flags;
use super::pace::{Delay, Pace};
use super::pilot::{Pilot, Sight};
use super::view;
use crate::kit::{
    Action, Choice, Countdown, Game, Lang, Mode, Phrase, Random, Ranking, Rect, Screen, Setup,
    Sound, Status, TICKS_PER_SECOND, cycle_among, load_setup, phrases,
};

phrases! {
    width 112, size 1, lines 1 {
        TITLE = "Versus", "对战";
        AGAINST = "Against", "对手";
        FRIEND = "A friend", "朋友";
        EASY = "Easy computer", "简单电脑";
        HARD = "Hard computer", "困难电脑";
    }
    width 360, size 1, lines 3 {
        BLURB = "Outlive the other snake, or be first to eat ten fruits. Head-on is a draw. Best of five games.",
            "比对方活得久，或者先吃到十个果子。迎头相撞算平局。五局三胜。";
    }
}

pub static MODE: Mode = Mode {
    game: "snake",
    name: "versus",
    rules: 1,
    title: TITLE,
    blurb: BLURB,
    controls: &controls::VERSUS,
    ranking: Ranking::HighestScore,
    countdown: Countdown::Queueing,
    earlier: &[],
    help: "Two people, or one against the computer",
    flags: &[&flags::BOARD, &flags::DELAY],
    remembered: &["delay", "opponent"],
    pausing: crate::kit::Pausing::Over,
    original_screen: false,
    setup: load_setup::<Versus>,
};

const BOARD: &str = include_str!("versus.snk");
pub const GAMES: usize = 5;
/// The fruits that win a game.
pub const GOAL: u32 = 10;
/// The first snake's points for a game won and for a fruit. The hard computer doubles them.
const WIN_POINTS: u64 = 100;
const FRUIT_POINTS: u64 = 10;
/// How long a game's end stays in view, and then the next one's start.
const LINGER_TICKS: u32 = 2 * TICKS_PER_SECOND;
const READY_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    #[default]
    Friend,
    Easy,
    Hard,
}

impl Opponent {
    const ALL: [Opponent; 3] = [Opponent::Friend, Opponent::Easy, Opponent::Hard];

    fn name(self) -> Phrase {
        [FRIEND, EASY, HARD][self as usize]
    }

    /// `None` for a person.
    fn sight(self) -> Option<Sight> {
        [None, Some(Sight(4)), Some(Sight::FULL)][self as usize]
    }
}

#[derive(Serialize, Deserialize)]
pub struct Versus {
    board: String,
    delay: Delay,
    opponent: Opponent,
}

impl Default for Versus {
    fn default() -> Versus {
        Versus::new(None, Delay::default())
    }
}

impl Versus {
    pub fn new(board: Option<String>, delay: Delay) -> Versus {
        Versus { board: board.unwrap_or(BOARD.into()), delay, opponent: Opponent::default() }
    }
}

impl Setup for Versus {
    fn open(&self, seed: u64) -> Result<Box<dyn crate::kit::ArcadeGame>> {
        let start = Arena::new(&self.board, &[Side::First, Side::Second], 2, seed)?;
        Ok(Box::new(Match {
            arena: start.clone(),
            pilot: Pilot::new(&start, seed),
            start,
            opponent: self.opponent,
            pace: Pace::new(self.delay),
            stage: Stage::Playing,
            results: Vec::new(),
            score: 0,
            on_usual_board: self.board == BOARD,
            random: Random::new(seed),
        }))
    }

    fn take_flags(&mut self, given: &crate::kit::Flags) -> Result<Vec<String>> {
        flags::take_delay(given, &mut self.delay)?;
        flags::take_board(given, self, |setup, board| setup.board = board)
    }

    fn choices(&self, lang: Lang) -> Vec<Choice> {
        let value = self.opponent.name().get(lang).into();
        vec![Choice { label: AGAINST, value }, self.delay.choice(lang)]
    }

    fn choose(&mut self, index: usize, step: i32) {
        if index == 0 {
            self.opponent = cycle_among(self.opponent, step, &Opponent::ALL);
        } else {
            self.delay.choose(step);
        }
    }
}

/// Who took a game, or the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    First,
    Second,
    Draw,
}

impl Winner {
    /// The side with the greater of two figures.
    fn by<T: Ord>([first, second]: [T; 2]) -> Winner {
        match first.cmp(&second) {
            Ordering::Greater => Winner::First,
            Ordering::Less => Winner::Second,
            Ordering::Equal => Winner::Draw,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Playing,
    /// A game has ended, and stays in view for so many more ticks.
    Lingering(u32),
    /// The next game is set up, and starts in so many ticks.
    Ready(u32),
    Over(Winner),
}

#[derive(Clone)]
pub struct Match {
    pub arena: Arena,
    pub opponent: Opponent,
    pub pace: Pace,
    pub stage: Stage,
    pub results: Vec<Winner>,
    pub score: u64,
    on_usual_board: bool,
    start: Arena,
    random: Random,
    pilot: Pilot,
}

impl Match {
    pub fn wins(&self) -> [usize; 2] {
        [Winner::First, Winner::Second].map(|w| self.results.iter().filter(|&&r| r == w).count())
    }

    /// The number of the game in view, from 1.
    pub fn game_number(&self) -> usize {
        self.results.len() + usize::from(matches!(self.stage, Stage::Playing | Stage::Ready(_)))
    }

    fn eaten(&self) -> [u32; 2] {
        [0, 1].map(|nth| self.arena.contestants()[nth].eaten)
    }

    fn obey(&mut self, order: Order) {
        let is_friend = self.opponent == Opponent::Friend;
        match order {
            // Against the computer, both sets of keys steer the first snake.
            Order::Key(player, direction) => {
                self.arena.queue_turn(if is_friend { player } else { 0 }, direction);
            }
            Order::Computer(1, direction) if !is_friend && self.stage == Stage::Playing => {
                self.arena.turn(1, direction);
            }
            Order::Slower => self.pace.delay = self.pace.delay.slower(),
            Order::Faster => self.pace.delay = self.pace.delay.faster(),
            Order::Computer(..) | Order::Autopilot => {}
        }
    }

    fn step(&mut self, sounds: &mut Vec<Sound>) {
        let before = self.eaten();
        self.pace.restart();
        self.arena.step_at_once();
        sounds.extend((self.eaten() != before).then_some(Sound::Hit));
        let alive = [0, 1].map(|nth| self.arena.contestants()[nth].died.is_none());
        if alive.contains(&false) {
            self.end_game(Winner::by(alive), sounds);
        } else if self.eaten().contains(&GOAL) {
            self.end_game(Winner::by(self.eaten()), sounds);
        }
    }

    fn end_game(&mut self, winner: Winner, sounds: &mut Vec<Sound>) {
        self.results.push(winner);
        let won = u64::from(winner == Winner::First);
        let points = WIN_POINTS * won + FRUIT_POINTS * u64::from(self.eaten()[0]);
        self.score += if self.opponent == Opponent::Hard { 2 * points } else { points };
        let ([first, second], left) = (self.wins(), GAMES - self.results.len());
        if left > 0 && first.abs_diff(second) <= left {
            self.stage = Stage::Lingering(LINGER_TICKS);
            sounds.push(if winner == Winner::Draw { Sound::Miss } else { Sound::LevelUp });
        } else {
            self.stage = Stage::Over(Winner::by([first, second]));
            let is_lost = self.opponent != Opponent::Friend && second > first;
            sounds.push(if is_lost || first == second { Sound::GameOver } else { Sound::Win });
        }
    }

    fn is_about_to_step(&self) -> bool {
        self.stage == Stage::Playing && self.pace.is_due()
    }
}

impl Game for Match {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        // The computer has turned only if it saw the step coming, so no order brings one forward.
        let is_due = self.is_about_to_step();
        actions.iter().copied().filter_map(Order::of).for_each(|order| self.obey(order));
        match self.stage {
            Stage::Playing if is_due => self.step(sounds),
            Stage::Playing => self.pace.wait(),
            Stage::Lingering(1) => {
                self.arena.clone_from(&self.start);
                self.arena.reseed(self.random.next_u64());
                self.stage = Stage::Ready(READY_TICKS);
                sounds.push(Sound::Countdown);
            }
            Stage::Lingering(ticks) => self.stage = Stage::Lingering(ticks - 1),
            Stage::Ready(1) => self.stage = Stage::Playing,
            Stage::Ready(ticks) => self.stage = Stage::Ready(ticks - 1),
            Stage::Over(_) => {}
        }
    }

    fn status(&self) -> Status {
        Status {
            score: self.score,
            level: self.game_number() as u32,
            over: matches!(self.stage, Stage::Over(_)),
            ranked: self.on_usual_board,
        }
    }

    fn state(&self) -> Value {
        let heads = [0, 1].map(|nth| self.arena.contestants()[nth].column_and_row());
        json!({
            "board": self.arena.board.rows(),
            "heads": heads,
            "eaten": self.eaten(),
            "delay": self.pace.delay,
            "games": self.results,
            "wins": self.wins(),
            "winner": if let Stage::Over(winner) = self.stage { Some(winner) } else { None },
        })
    }

    fn draw(&self, screen: &mut Screen) {
        view::versus::draw(screen, self);
    }
}

impl crate::kit::ArcadeGame for Match {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        view::field::draw(screen, area, &self.arena, 0);
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        let people = if self.opponent == Opponent::Friend { 2 } else { 1 };
        let players = 0..people * usize::from(self.is_about_to_step());
        let press = |player| {
            Some(controls::press(player, self.pilot.turn(&self.arena, player, Sight::FULL)?))
        };
        players.filter_map(press).collect()
    }

    fn computer_moves(&mut self) -> Vec<Action> {
        let sight = self.opponent.sight().filter(|_| self.is_about_to_step());
        let turn = sight.and_then(|sight| self.pilot.turn(&self.arena, 1, sight));
        turn.map(|direction| controls::computer_turn(1, direction)).into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::demonstrate;
    use super::*;

    /// The last state of a match in which no key is pressed.
    fn left_alone(board: &str, opponent: Opponent) -> Value {
        let versus = Versus { board: board.into(), delay: Delay::default(), opponent };
        let mut game = versus.open(0).unwrap();
        while !game.status().over {
            let moves = game.computer_moves();
            game.tick(&moves, &mut Vec::new());
        }
        game.state()
    }

    #[test]
    fn three_wins_end_the_match() {
        let state = left_alone("dD#dD ", Opponent::Friend);
        assert_eq!((&state["wins"], &state["winner"]), (&json!([0, 3]), &json!("second")));
    }

    #[test]
    fn on_the_usual_board_neither_side_has_an_edge() {
        let rows: Vec<String> = BOARD.lines().map(String::from).collect();
        let half_turn = |c| "wasd^<v>WASD".find(c).map_or(c, |at| b"sdwav>^<SDWA"[at].into());
        let turned = rows.iter().rev().map(|row| row.chars().rev().map(half_turn).collect());
        assert_eq!(turned.collect::<Vec<String>>(), rows);
        let state = left_alone(BOARD, Opponent::Friend);
        assert_eq!((&state["games"], &state["winner"]), (&json!(vec!["draw"; 5]), &json!("draw")));
    }

    #[test]
    fn the_tenth_fruit_wins_a_game() {
        let state = left_alone("dD           #\n#\ndD**********#", Opponent::Friend);
        assert_eq!((&state["eaten"][1], &state["winner"]), (&json!(10), &json!("second")));
        assert!(!state["board"].to_string().contains('x'));
    }

    #[test]
    fn the_computer_beats_a_player_who_does_nothing() {
        assert_eq!(left_alone(BOARD, Opponent::Easy)["winner"], "second");
    }

    #[test]
    fn the_hard_computer_takes_more_games_than_the_easy_one() {
        let taken = |opponent| -> u64 {
            let versus = Versus { board: BOARD.into(), delay: 1.try_into().unwrap(), opponent };
            let games = (0..4).map(|seed| demonstrate(versus.open(seed).unwrap()));
            games.map(|game| game.state()["wins"][1].as_u64().unwrap()).sum()
        };
        assert!(taken(Opponent::Hard) > taken(Opponent::Easy));
    }
}
