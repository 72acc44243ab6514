//! What a round starts from: who plays and how well, the rules, and what is already on the board.

use fangkuai_gomoku_engine::{DEFAULT_LEVEL, Rule};
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::clock::TimeControl;
use super::opening::{Opening, Player};
use super::record::tree::Tree;
use super::record::{Record, sgf};

/// Who sits at the board. Flags and replays name each by the person's stones without Swap2.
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
    pub const ALL: [Players; 3] =
        [Players::PersonFirst, Players::ComputerFirst, Players::TwoPeople];

    /// People play both sides of a record whose rules the engine does not know.
    pub fn on(self, board: &Board) -> Players {
        if board.has_other_rules() { Players::TwoPeople } else { self }
    }

    pub fn is_person(self, player: Player) -> bool {
        match self {
            Players::PersonFirst => player == Player::First,
            Players::ComputerFirst => player == Player::Second,
            Players::TwoPeople => true,
        }
    }

    /// Whether a person is to move, in a game without Swap2.
    pub fn is_persons_turn(self, board: &Board) -> bool {
        self.is_person(Player::BOTH[board.turn()])
    }
}

/// What the analysis board starts with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variations {
    pub sgf: String,
    /// How many steps of the main line are on show, if not all.
    pub shown: Option<usize>,
}

impl Variations {
    pub fn of_tree(tree: &Tree) -> Variations {
        Variations { sgf: sgf::write(tree), shown: None }
    }

    pub fn of_game(record: &Record) -> Variations {
        let mut tree = Tree::new(record.size, None);
        tree.follow_game(&record.points());
        Variations::of_tree(&tree)
    }
}

/// The setup of all three modes, which follow from it.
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
    pub opening: Opening,
    #[serde(default)]
    pub clock: Option<TimeControl>,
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
        (self.rule, self.opening, self.clock) == (Rule::Freestyle, Opening::Free, None)
    }

    /// The analysis board with a game on it, after so many of its moves.
    pub fn analysing(&self, record: &Record, shown: usize) -> GomokuSetup {
        let variations = Some(Variations { shown: Some(shown), ..Variations::of_game(record) });
        GomokuSetup { record: Record::default(), variations, ..self.clone() }
    }
}
