//! The rules of a game in a room, around those of a game between two people at one board.

use std::sync::Arc;

use anyhow::Result;
use fangkuai_gomoku_engine::{Point, Stone};
use fangkuai_kit::{Action, Asker, Button, DecisionKind, Repeat, Seat, Sound, TICKS_PER_SECOND};
use fangkuai_online::{LEAVE, Lineup};
use serde::Serialize;
use serde_json::{Value, json};

use crate::board::Outcome;
use crate::controls::{ARROWS, HINT, NEW_GAME, OPTIONS, UNDO, key_repeat, moved_cursor};
use crate::demo::Demo;
use crate::opening::{Player, Swap2Decision, Task};
use crate::play::rules::Rules;
use crate::question::{Answer, Question, Wanted};
use crate::setup::{GomokuSetup, Players};

/// A room has no hints and no empty board, so their keys are free for these.
pub const DRAW: Button = HINT;
pub const RESIGN: Button = NEW_GAME;
/// A stone, and a move of the cursor, each with a column and a row.
pub const MOVE: DecisionKind<2> = DecisionKind::new("move");
pub const AIM: DecisionKind<2> = DecisionKind::new("aim");

/// A player sees the other's move late, so the first ticks of a turn are free.
const FREE_TICKS: u32 = 12;
/// Without a clock, this keeps a player from holding the other for ever.
pub const LONGEST_TURN: u32 = 10 * 60 * TICKS_PER_SECOND;
/// Resigning takes a second press within this time.
const CONFIRM_TICKS: u32 = 3 * TICKS_PER_SECOND;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Wish {
    Draw,
    TakeBack,
}

/// How a game ends, if not on the board.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Agreed,
    Resigned,
    Left,
    OutOfTime,
}

#[derive(Clone)]
pub struct Hand {
    pub cursor: Point,
    /// Whether a finger has put the cursor there.
    pub has_aimed: bool,
    /// For how many more ticks a press resigns.
    pub resigning: u32,
    repeat: Repeat,
}

#[derive(Clone)]
pub struct Duel {
    pub rules: Rules,
    pub lineup: Arc<Lineup>,
    pub hands: [Hand; 2],
    /// It stands until the next stone or choice.
    pub offer: Option<(Player, Wish)>,
    /// With the player who caused it.
    pub ending: Option<(Player, Ending)>,
    /// The ticks of this turn.
    pub age: u32,
    pub seed: u64,
    /// Who made each of the moves and choices so far.
    actors: Vec<Player>,
}

impl Duel {
    pub fn new(setup: &GomokuSetup, lineup: &Lineup, seed: u64) -> Result<Duel> {
        let rules = Rules::new(&GomokuSetup { players: Players::TwoPeople, ..setup.emptied() })?;
        let hand =
            Hand { cursor: rules.cursor, has_aimed: false, resigning: 0, repeat: key_repeat() };
        Ok(Duel {
            rules,
            lineup: Arc::new(lineup.clone()),
            hands: [hand.clone(), hand],
            offer: None,
            ending: None,
            age: 0,
            seed,
            actors: Vec::new(),
        })
    }

    pub fn viewer(&self) -> Option<Player> {
        Player::BOTH.get(usize::from(self.lineup.viewer?)).copied()
    }

    fn is_computer(&self, player: Player) -> bool {
        self.lineup.seats[player as usize].computer
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.ending {
            None => self.rules.outcome(),
            Some((_, Ending::Agreed)) => Some(Outcome::Draw),
            Some((loser, _)) if self.rules.turns.owner(Stone::Black) == loser => {
                Some(Outcome::Won(Stone::White))
            }
            Some(_) => Some(Outcome::Won(Stone::Black)),
        }
    }

    pub fn winner(&self) -> Option<Player> {
        let Outcome::Won(stone) = self.outcome()? else { return None };
        Some(self.rules.turns.owner(stone))
    }

    pub fn may_take_back(&self, player: Player) -> bool {
        self.actors.contains(&player) || self.offer == Some((player.other(), Wish::TakeBack))
    }

    pub fn play(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        for &action in actions {
            if self.outcome().is_none() {
                self.act(action, sounds);
            }
        }
        let size = self.rules.board.size();
        for hand in &mut self.hands {
            hand.resigning = hand.resigning.saturating_sub(1);
            if let Some(arrow) = hand.repeat.tick() {
                hand.cursor = moved_cursor(hand.cursor, arrow, size);
            }
        }
        self.age += 1;
        if self.outcome().is_none() && self.age > FREE_TICKS {
            self.rules.tick(&mut Vec::new());
            let has_stalled = self.rules.clocks.is_none() && self.age > LONGEST_TURN;
            if self.rules.is_out_of_time() || has_stalled {
                self.ending = Some((self.rules.player_to_act(), Ending::OutOfTime));
            }
        }
        if self.outcome().is_some() {
            let has_won = self.winner().is_some() && self.winner() == self.viewer();
            sounds.push(if has_won { Sound::Win } else { Sound::GameOver });
        }
    }

    fn act(&mut self, action: Action, sounds: &mut Vec<Sound>) {
        let player_of = |seat: Seat| Player::BOTH.get(usize::from(seat.0)).copied();
        if let Some((seat, [x, y])) = MOVE.read(action).or(AIM.read(action))
            && let Some(player) = player_of(seat)
            && let (Ok(x), Ok(y)) = (u8::try_from(x), u8::try_from(y))
            && self.rules.board.contains((x, y))
        {
            let is_aim = AIM.read(action).is_some();
            self.hands[player as usize].cursor = (x, y);
            self.hands[player as usize].has_aimed = is_aim;
            if !is_aim {
                self.take_turn(player, Action::Point(x, y), sounds);
            }
        } else if let Some(player) = LEAVE.read(action).and_then(|(seat, _)| player_of(seat)) {
            self.ending = Some((player, Ending::Left));
        } else if let Action::Press(button) | Action::Release(button) = action
            && let Some(player) = player_of(button.seat())
        {
            let plain = button.of(Seat::FIRST);
            let repeat = &mut self.hands[player as usize].repeat;
            if action == Action::Release(button) {
                repeat.follow(Action::Release(plain), &ARROWS);
            } else {
                repeat.follow(Action::Press(plain), &ARROWS);
                self.press(player, plain, sounds);
            }
        }
    }

    fn press(&mut self, player: Player, button: Button, sounds: &mut Vec<Sound>) {
        let may_take_back = self.may_take_back(player);
        let hand = &mut self.hands[player as usize];
        match button {
            RESIGN if hand.resigning > 0 => self.ending = Some((player, Ending::Resigned)),
            RESIGN => hand.resigning = CONFIRM_TICKS,
            DRAW => self.wish(player, Wish::Draw, sounds),
            UNDO if may_take_back => self.wish(player, Wish::TakeBack, sounds),
            _ if OPTIONS.contains(&button) => self.take_turn(player, Action::Press(button), sounds),
            _ => hand.cursor = moved_cursor(hand.cursor, button, self.rules.board.size()),
        }
    }

    /// Gives the board a stone or a choice, if it is this player's turn.
    fn take_turn(&mut self, player: Player, action: Action, sounds: &mut Vec<Sound>) {
        if player != self.rules.player_to_act() {
            return;
        }
        let before = self.rules.changes;
        self.rules.act(action, &mut Vec::new());
        if self.rules.changes != before {
            self.actors.push(player);
            self.begin_turn();
            sounds.push(Sound::Land);
        } else if self.viewer() == Some(player) {
            sounds.push(Sound::Miss);
        }
    }

    fn begin_turn(&mut self) {
        self.offer = None;
        self.age = 0;
    }

    /// Makes an offer, or accepts the other's. A computer allows every take-back, and no draw.
    fn wish(&mut self, player: Player, wish: Wish, sounds: &mut Vec<Sound>) {
        let is_accepting = self.offer == Some((player.other(), wish));
        match wish {
            Wish::Draw if is_accepting => self.ending = Some((player, Ending::Agreed)),
            Wish::TakeBack if is_accepting => self.take_back(player.other(), sounds),
            Wish::TakeBack if self.is_computer(player.other()) => self.take_back(player, sounds),
            _ if self.offer == Some((player, wish)) => {}
            _ => {
                self.offer = Some((player, wish));
                sounds.push(Sound::Star);
            }
        }
    }

    /// Goes back to before this player's last move or choice.
    fn take_back(&mut self, player: Player, sounds: &mut Vec<Sound>) {
        while let Some(actor) = self.actors.pop() {
            self.rules.act(Action::Press(UNDO), &mut Vec::new());
            if actor == player {
                break;
            }
        }
        self.begin_turn();
        sounds.push(Sound::Turn);
    }
}

impl Asker for Duel {
    fn question_number(&self) -> Option<u64> {
        let is_due = self.outcome().is_none() && self.is_computer(self.rules.player_to_act());
        is_due.then_some(self.rules.changes)
    }

    fn question(&self) -> Value {
        let (level, seed) = (self.rules.level, self.seed);
        let wanted = match self.rules.task() {
            Task::Choose { .. } => Wanted::Swap2Choice { level, seed },
            Task::Open(_) if self.rules.board.moves().is_empty() => Wanted::Swap2Opening { seed },
            _ => Wanted::Move { level, seed },
        };
        json!(Question { diagram: self.rules.board.diagram(), wanted })
    }

    fn take_answer(&mut self, answer: Value) -> Vec<Action> {
        let seat = Seat(self.rules.player_to_act() as u8);
        let mut answers: Vec<Answer> = serde_json::from_value(answer).unwrap_or_default();
        // A question is asked once, so a search that was stopped too early must still give a move.
        if answers.is_empty() {
            answers.extend(Demo::new(self.seed).choose(&self.rules.board).map(Answer::Move));
        }
        let action = |answer| match answer {
            Answer::Move((x, y)) => Some(MOVE.by(seat, [x.into(), y.into()])),
            Answer::Swap2(decision) => {
                let index = Swap2Decision::ALL.iter().position(|&other| other == decision)?;
                Some(Action::Press(OPTIONS[index].of(seat)))
            }
            _ => None,
        };
        answers.into_iter().filter_map(action).collect()
    }
}
