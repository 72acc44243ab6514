//! The messages of the Tetris Bot Protocol (TBP), for both of its sides.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::board::{COLUMNS, WELL_ROWS};
use super::situation::Situation;
use crate::attack::Spin;
use crate::piece::{Kind, Piece};
use crate::route::Placement;

/// The name of the only randomizer that we know.
pub const SEVEN_BAG: &str = "seven_bag";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToBot {
    Rules {
        #[serde(default)]
        randomizer: serde_json::Value,
    },
    Start(Start),
    Stop,
    Suggest,
    Play {
        r#move: Move,
    },
    NewPiece {
        piece: Kind,
    },
    Quit,
    /// The protocol says to ignore these.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromBot {
    Info(Info),
    Ready,
    Suggestion {
        moves: Vec<Move>,
    },
    /// The bot cannot play by our rules.
    Error,
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Info {
    pub name: String,
    pub version: String,
    pub author: String,
    pub features: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    /// From the floor up. A cell that is taken has a letter.
    board: Vec<Vec<Option<String>>>,
    queue: Vec<Kind>,
    hold: Option<Kind>,
    #[serde(default)]
    combo: u32,
    #[serde(default)]
    back_to_back: bool,
    randomizer: Option<Randomizer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Randomizer {
    SevenBag {
        bag_state: Vec<Kind>,
    },
    #[serde(other)]
    Unknown,
}

impl Start {
    pub fn of(situation: &Situation) -> Start {
        let Situation { rows, queue, hold, bag, combo, back_to_back, .. } = situation.clone();
        let row = |y| {
            let row = rows.get(y).unwrap_or(&0);
            (0..COLUMNS).map(|x| (row >> x & 1 == 1).then(|| "G".to_owned())).collect()
        };
        let board = (0..WELL_ROWS as usize).map(row).collect();
        let bag_state = if bag.is_empty() { Kind::ALL.to_vec() } else { bag };
        let randomizer = Some(Randomizer::SevenBag { bag_state });
        Start { board, queue, hold, combo, back_to_back, randomizer }
    }

    /// Whether the pieces come in bags of seven.
    pub fn has_bag(&self) -> bool {
        matches!(self.randomizer, Some(Randomizer::SevenBag { .. }))
    }

    pub fn situation(self) -> Result<Situation> {
        let Start { board, queue, hold, combo, back_to_back, randomizer } = self;
        let fits =
            board.len() <= WELL_ROWS as usize && board.iter().all(|row| row.len() == COLUMNS);
        ensure!(fits, "the board must be at most {WELL_ROWS} rows of {COLUMNS} cells");
        let bits = |row: &Vec<Option<String>>| {
            row.iter().rev().fold(0, |bits, cell| bits << 1 | u16::from(cell.is_some()))
        };
        let bag = match randomizer {
            Some(Randomizer::SevenBag { bag_state }) => bag_state,
            _ => Vec::new(),
        };
        let rows = board.iter().map(bits).collect();
        Ok(Situation { rows, queue, hold, may_hold: true, bag, combo, back_to_back, waiting: 0 })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    location: Location,
    spin: Spin,
}

/// A piece by its centre, with rows counted up from the floor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Location {
    r#type: Kind,
    orientation: Orientation,
    x: i16,
    y: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Orientation {
    North,
    East,
    South,
    West,
}

/// The cell that the protocol calls a piece's centre.
fn centre(piece: Piece) -> (i32, i32) {
    let index = match piece.kind {
        Kind::I => 1,
        Kind::S => 3,
        Kind::J | Kind::L | Kind::O | Kind::T | Kind::Z => 2,
    };
    piece.cells()[index]
}

impl From<Placement> for Move {
    fn from(Placement { piece, spin }: Placement) -> Move {
        let orientation = match piece.facing {
            0 => Orientation::North,
            1 => Orientation::East,
            2 => Orientation::South,
            _ => Orientation::West,
        };
        let (column, row) = centre(piece);
        let (x, y) = (column as i16, (WELL_ROWS - 1 - row) as i16);
        Move { location: Location { r#type: piece.kind, orientation, x, y }, spin }
    }
}

impl From<Move> for Placement {
    fn from(Move { location, spin }: Move) -> Placement {
        let at_origin =
            Piece { kind: location.r#type, facing: location.orientation as usize, x: 0, y: 0 };
        let (centre_x, centre_y) = centre(at_origin);
        let column = i32::from(location.x);
        let row = WELL_ROWS - 1 - i32::from(location.y);
        Placement { piece: at_origin.moved(column - centre_x, row - centre_y), spin }
    }
}
