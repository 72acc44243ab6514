//! A tree of variations as a setup holds it, and how a game's moves come back into it.

use fangkuai_gomoku_engine::{Rule, Stone};
use serde::{Deserialize, Serialize};

use super::record::tree::{Edits, MAX_DEPTH, MAX_POSITIONS, NodeId, ROOT, Step, Tree};
use super::record::{Record, sgf};

/// The arcade stores setups of up to 128 MiB. The rest is room for a game's moves.
const MAX_CARRIED_BYTES: usize = 127 << 20;

/// What the analysis board starts with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variations {
    pub(crate) sgf: String,
    /// How many steps of the line are on show, if not all.
    pub(crate) shown: Option<usize>,
    /// How the line on show begins, if it is not the main line. See `Tree::route`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) route: Vec<usize>,
    /// Whether a game of a collection may have a rule of its own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) own_rules: bool,
}

impl Variations {
    pub(crate) fn of_tree(tree: &Tree) -> Variations {
        Variations { sgf: sgf::write(tree), ..Variations::default() }
    }

    pub(crate) fn of_game(record: &Record) -> Variations {
        let mut tree = Tree::new(record.size, None);
        tree.follow_game(&record.points());
        Variations::of_tree(&tree)
    }

    /// Whether a game's setup can hold these, and still be saved.
    pub(crate) fn can_be_carried(&self) -> bool {
        sgf::stored_size(&self.sgf) <= MAX_CARRIED_BYTES
    }

    /// This tree with a game that went on from the end of its route, where the moves of `start` had
    /// been played. It shows the game's first `shown` moves. Also returns the rule that the
    /// tree names. `None` if the tree has no room.
    pub(crate) fn with_game(
        &self,
        start: &Record,
        game: &Record,
        shown: usize,
    ) -> Option<(Variations, Option<Rule>)> {
        let mut tree = sgf::read_stored(&self.sgf).ok().filter(|tree| tree.size == game.size)?;
        let moves = game.points();
        // An undo may have gone back beyond the start.
        let kept = start.points().iter().zip(&moves).take_while(|(a, b)| a == b).count();
        let is_on_the_way = |&id: &NodeId| {
            let diagram = tree.diagram(id, Rule::Freestyle);
            diagram.stones.len() <= kept
                && Record::reaching(&diagram).is_ok_and(|past| moves.starts_with(&past.points()))
        };
        let fork = tree.path(tree.follow_route(&self.route)).into_iter().rfind(is_on_the_way);
        let fork = fork.unwrap_or_else(|| add_empty_board(&mut tree));
        let known = tree.diagram(fork, Rule::Freestyle).stones.len();
        let end = tree.go_on(fork, &moves, known);
        let route = tree.route(end);
        if route.len() > MAX_DEPTH || tree.positions() > MAX_POSITIONS {
            return None;
        }
        let shown = Some(route.len().saturating_sub(moves.len() - shown));
        let own_rules = self.own_rules;
        Some((Variations { shown, route, own_rules, ..Variations::of_tree(&tree) }, tree.rule))
    }
}

/// Adds a variation that takes the root's stones away.
fn add_empty_board(tree: &mut Tree) -> NodeId {
    let stones = tree.diagram(ROOT, Rule::Freestyle).stones;
    let points = stones.into_iter().map(|(point, _)| (point, None)).collect();
    tree.add(ROOT, Step::SetUp(Box::new(Edits { points, turn: Some(Stone::Black) })))
}
