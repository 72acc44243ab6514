//! What a round starts from: who plays and how well, the rules, and what is already on the board.

use fangkuai_gomoku_engine::{DEFAULT_LEVEL, Rule, Stone};
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::clock::TimeControl;
use super::opening::{Opening, Player};
use super::record::tree::Tree;
use super::record::{Record, sgf};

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

    /// Whether a person is to move, in a game without Swap2.
    pub fn is_persons_turn(self, board: &Board) -> bool {
        match board.turn() {
            Stone::Black => self.is_person(Player::First),
            Stone::White => self.is_person(Player::Second),
        }
    }
}

/// What the analysis board starts with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variations {
    pub(crate) sgf: String,
    /// How many steps of the main line are on show, if not all.
    pub(crate) shown: Option<usize>,
}

impl Variations {
    pub(crate) fn of_tree(tree: &Tree) -> Variations {
        Variations { sgf: sgf::write(tree), shown: None }
    }

    pub(crate) fn of_game(record: &Record) -> Variations {
        let mut tree = Tree::new(record.size, None);
        tree.follow_game(&record.points());
        Variations::of_tree(&tree)
    }
}

/// The setup of all three modes. Its fields decide which mode it belongs to.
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
        }
    }
}

impl GomokuSetup {
    /// Whether a game has the classic mode's rules: freestyle, without Swap2 or a clock.
    pub fn is_classic(&self) -> bool {
        self.rule == Rule::Freestyle && self.opening == Opening::Free && self.clock.is_none()
    }

    /// A setup for the analysis board that holds this game, and shows its first `shown` moves.
    pub(crate) fn analysing(&self, record: &Record, shown: usize) -> GomokuSetup {
        let variations = Some(Variations { shown: Some(shown), ..Variations::of_game(record) });
        GomokuSetup { record: Record::default(), variations, ..self.clone() }
    }
}
