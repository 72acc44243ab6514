//! A Gomoku and renju engine: alpha-beta search and a small neural network.
//!
//! A game asks through a [`Diagram`], which is a position as plain data under a [`Rule`]. It gives
//! the move of each of the [`LEVELS`], an [`Analysis`], and renju's forbidden points. Searches are
//! limited by nodes and use only integers, so the same question always gets the same answer.
//!
//! ```
//! use fangkuai_gomoku_engine::{DEFAULT_LEVEL, Diagram, Rule};
//!
//! // Black has four in a row from the left edge, and white is to move.
//! let moves = [(0, 7), (3, 3), (1, 7), (9, 3), (2, 7), (12, 12), (3, 7)];
//! let diagram = Diagram::after(15, Rule::Freestyle, &moves);
//! let (seed, never_stop) = (1, || false);
//! assert_eq!(diagram.choose(DEFAULT_LEVEL, seed, &never_stop), Some((4, 7)));
//! ```
//!
//! A tournament program works one level lower. It keeps an [`Engine`], whose transposition table
//! lasts from move to move, and has it search a [`Position`] within [`Limits`] for a [`Finding`].
//! A host that has several cores can lend it [`Threads`], and its searches then no longer repeat.
//! The modules [`network`] and [`score`] are public for the trainer in `examples/train`.

mod bench;
mod cells;
mod deepening;
mod diagram;
mod experience;
mod forbidden;
mod levels;
mod limits;
mod line;
pub mod network;
mod order;
mod position;
mod resistance;
mod root;
mod rules;
pub mod score;
mod search;
mod slack;
pub mod solver;
mod swap2;
mod table;
mod team;
#[cfg(test)]
mod tests;
mod threats;

pub use self::bench::bench;
pub use self::cells::{CELLS, Cell, CellSet};
pub use self::deepening::is_forced;
pub use self::diagram::{Analysis, Diagram, Effort, Variation, Verdict, swap2_opening};
pub use self::forbidden::is_allowed;
pub use self::levels::{DEFAULT_LEVEL, LEVELS};
pub use self::limits::Limits;
pub use self::network::{has_weights, load_weights};
pub use self::position::Position;
pub use self::root::{Engine, Finding, MainLine};
pub use self::rules::{Foul, Point, Rule, SIZES, Stone};
pub use self::score::Proof;
pub use self::swap2::{Swap2Choice, add_random_stone, choose_colour, even_stones};
pub use self::team::{Job, Threads};
pub use self::threats::{candidates, win_by_fours};
