//! What a round starts from: who plays and how well, the rules, and what is already on the board.

use fangkuai_gomoku_engine::{DEFAULT_LEVEL, LEVELS, Point, Rule, Stone};
use fangkuai_kit::Seat;
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::clock::TimeControl;
use super::opening::{Opening, Player};
use super::problem::{Book, Problem};
use super::record::Record;
use super::variations::Variations;

/// Who sits at the board. Flags and replays use the colour that the person has without Swap2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Players {
    #[serde(rename = "black")]
    PersonFirst,
    #[serde(rename = "white")]
    ComputerFirst,
    #[serde(rename = "both")]
    TwoPeople,
}

impl Players {
    pub(crate) const ALL: [Players; 3] =
        [Players::PersonFirst, Players::ComputerFirst, Players::TwoPeople];

    /// Who plays on this board. If it holds a record whose rules the engine does not know, people
    /// play both sides.
    pub fn on(self, board: &Board) -> Players {
        if board.has_other_rules() { Players::TwoPeople } else { self }
    }

    pub(crate) fn is_person(self, player: Player) -> bool {
        match self {
            Players::PersonFirst => player == Player::First,
            Players::ComputerFirst => player == Player::Second,
            Players::TwoPeople => true,
        }
    }

    /// Where the person who is this player sits, or `None` for the computer.
    pub(crate) fn seat(self, player: Player) -> Option<Seat> {
        match (self, player) {
            (Players::TwoPeople, Player::Second) => Some(Seat::SECOND),
            _ if self.is_person(player) => Some(Seat::FIRST),
            _ => None,
        }
    }

    /// Whether a person is to move, in a game without Swap2.
    pub fn is_persons_turn(self, board: &Board) -> bool {
        match board.turn() {
            Stone::Black => self.is_person(Player::First),
            Stone::White => self.is_person(Player::Second),
        }
    }
}

/// What a player's finished games leave behind.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// The computer's level, if the last game beat it.
    pub beaten: Option<u8>,
    /// The latest wins that they missed, for their puzzles.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missed: Vec<Problem>,
}

/// The setup of a game or of the analysis board. Its fields decide which mode it belongs to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GomokuSetup {
    #[serde(rename = "side")]
    pub players: Players,
    pub level: u8,
    /// An empty 15×15 board, unless a file was opened.
    pub record: Record,
    #[serde(default)]
    pub rule: Rule,
    #[serde(default)]
    pub(crate) opening: Opening,
    #[serde(default)]
    pub(crate) clock: Option<TimeControl>,
    /// With these the round is one on the analysis board, and `record` is not used.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variations: Option<Variations>,
    /// The analysis board from which this game goes on. It gets the game's moves on the way back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) origin: Option<Variations>,
    /// Whether threats are marked during play. Such a game does not rank.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) coach: bool,
    /// The move that followed `record` in an earlier game, and is now tried again. The person then
    /// has the side to move, whatever `players` and `opening` say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) retry: Option<Point>,
    /// With a book, the setup is handed over to the puzzles.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) book: Option<Book>,
    /// From the player's progress.
    #[serde(skip)]
    pub(crate) beaten: Option<u8>,
}

impl Default for GomokuSetup {
    fn default() -> GomokuSetup {
        GomokuSetup {
            players: Players::PersonFirst,
            level: DEFAULT_LEVEL,
            record: Record::default(),
            rule: Rule::Freestyle,
            opening: Opening::Free,
            clock: None,
            variations: None,
            origin: None,
            coach: false,
            retry: None,
            book: None,
            beaten: None,
        }
    }
}

impl GomokuSetup {
    /// Whether a game has the classic mode's rules: freestyle, without Swap2 or a clock.
    pub fn is_classic(&self) -> bool {
        self.rule == Rule::Freestyle && self.opening == Opening::Free && self.clock.is_none()
    }

    /// The level that a win at this one offers.
    pub(crate) fn next_level(&self) -> Option<u8> {
        (self.level < *LEVELS.end()).then(|| self.level + 1)
    }

    /// The same players and rules, on an empty board.
    pub(crate) fn emptied(&self) -> GomokuSetup {
        let GomokuSetup { players, level, rule, opening, clock, .. } = *self;
        GomokuSetup { players, level, rule, opening, clock, ..GomokuSetup::default() }
    }

    /// A setup for the analysis board that holds this game, and shows its first `shown` moves.
    pub(crate) fn analysing(&self, record: &Record, shown: usize) -> GomokuSetup {
        let played_on = |origin: &Variations| origin.with_game(&self.record, record, shown);
        let (variations, rule) = self.origin.as_ref().and_then(played_on).unwrap_or_else(|| {
            (Variations { shown: Some(shown), ..Variations::of_game(record) }, None)
        });
        let rule = rule.unwrap_or(self.rule);
        GomokuSetup { variations: Some(variations), rule, ..self.emptied() }
    }
}
