//! The computer player, and renju's forbidden points. The game asks through a [`Diagram`].

mod bench;
mod cells;
mod diagram;
mod experience;
mod forbidden;
mod levels;
mod line;
pub mod network;
mod order;
mod position;
mod root;
mod rules;
pub mod score;
mod search;
mod slack;
mod swap2;
mod table;
#[cfg(test)]
mod tests;
mod threats;

pub use self::bench::bench;
pub use self::cells::{CELLS, Cell, CellSet};
pub use self::diagram::{Analysis, Diagram, Effort, Variation, Verdict, swap2_opening};
pub use self::forbidden::is_allowed;
pub use self::levels::{DEFAULT_LEVEL, LEVELS};
pub use self::network::{has_weights, load_weights};
pub use self::position::Position;
pub use self::root::{Engine, Finding, MainLine};
pub use self::rules::{Foul, Point, Rule, SIZES, Stone};
pub use self::score::Proof;
pub use self::search::Limits;
pub use self::swap2::{Swap2Choice, add_random_stone, choose_colour, even_stones};
pub use self::threats::{candidates, win_by_fours};
