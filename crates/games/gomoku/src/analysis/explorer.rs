//! The analysis board's rules: moving about the tree, adding to it, and setting up positions.

use std::sync::Arc;

use fangkuai_gomoku_engine::{Diagram, Foul, Point, Rule, Stone};
use fangkuai_kit::{Action, Button, DecisionKind, Repeat, Seat, Sound, cycle_among};

use crate::board::{Outcome, winning_lines};
use crate::controls::{self, OPTIONS, key_repeat, moved_cursor};
use crate::record::Record;
use crate::record::tree::{Edits, MAX_DEPTH, MAX_POSITIONS, NodeId, ROOT, Step, Tree};
use crate::variations::Variations;

/// A click in the tree. It holds the `depth` and the `offset` of [`Explorer::alternative`].
const GO_TO: DecisionKind<2> = DecisionKind::new("go");
/// Empties the first line of the comment, for the characters that follow to fill.
const REWRITE: DecisionKind<0> = DecisionKind::new("comment");

const REPEATING: [Button; 8] = [
    Button::LEFT,
    Button::RIGHT,
    Button::UP,
    Button::DOWN,
    controls::BACK,
    controls::FORWARD,
    controls::BRANCH_UP,
    controls::BRANCH_DOWN,
];

/// Why the last action did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    Forbidden(Point, Foul),
    /// Moves follow this one, so deleting it takes a second press.
    DeletesMore,
    TreeIsFull,
    /// What was asked for needs a position that a game can reach.
    NotAGame,
}

/// The position on show, with what follows from it.
#[derive(Clone)]
pub struct Shown {
    pub diagram: Diagram,
    /// How many of the stones were there when the position was last set up.
    pub set_up: usize,
    pub forbidden: Vec<(Point, Foul)>,
    pub winning_lines: Vec<[Point; 2]>,
    pub outcome: Option<Outcome>,
    /// Whether black and white can reach it by taking turns.
    pub is_game: bool,
}

impl Shown {
    fn new(tree: &Tree, node: NodeId, rule: Rule) -> Shown {
        let diagram = tree.diagram(node, rule);
        let set_up = diagram.stones.len() - moves_since_set_up(tree, node);
        let game = Record::reaching(&diagram).and_then(|record| record.board(rule));
        let is_game = game.is_ok();
        let outcome = match game {
            Ok(board) if set_up == 0 => board.outcome(),
            _ => diagram.winner().map(Outcome::Won),
        };
        let winning_lines = match diagram.stones.last() {
            Some(&(last, _)) => winning_lines(rule, last, |at| stone_at(&diagram, at)),
            None => Vec::new(),
        };
        Shown { forbidden: diagram.forbidden(), set_up, winning_lines, outcome, is_game, diagram }
    }

    pub fn stone(&self, point: Point) -> Option<Stone> {
        stone_at(&self.diagram, point)
    }

    pub fn foul(&self, point: Point) -> Option<Foul> {
        self.forbidden.iter().find(|&&(at, _)| at == point).map(|&(_, foul)| foul)
    }
}

/// How many stones were played on the way to `node` since stones were last set up by hand.
fn moves_since_set_up(tree: &Tree, node: NodeId) -> usize {
    let mut moves = 0;
    for id in tree.path(node) {
        match tree.step(id) {
            Step::Place(..) => moves += 1,
            Step::SetUp(edits) if !edits.points.is_empty() => moves = 0,
            Step::SetUp(_) | Step::Pass(_) => {}
        }
    }
    moves
}

fn stone_at(diagram: &Diagram, point: Point) -> Option<Stone> {
    diagram.stones.iter().find(|&&(at, _)| at == point).map(|&(_, stone)| stone)
}

#[derive(Clone)]
pub struct Explorer {
    pub tree: Arc<Tree>,
    /// The path from the root to a leaf, through the position on show. Stepping back keeps it, so
    /// that stepping forward returns along the same variation.
    pub line: Vec<NodeId>,
    /// The index in `line` of the position on show.
    pub depth: usize,
    pub shown: Shown,
    pub cursor: Point,
    /// The colour that is being set up, while one is.
    pub brush: Option<Stone>,
    pub objection: Option<Objection>,
    /// Rises whenever another position comes on show.
    pub changes: u64,
    /// The rule of every game that has none of its own.
    pub usual_rule: Rule,
    /// Whether a game of a collection may have a rule of its own.
    pub own_rules: bool,
    repeat: Repeat,
}

impl Explorer {
    /// Opens where the setup says.
    pub fn new(tree: Tree, rule: Rule, variations: &Variations) -> Explorer {
        let line = tree.path(tree.end_of_line(tree.follow_route(&variations.route)));
        let depth = variations.shown.unwrap_or(usize::MAX).min(line.len() - 1);
        let mut explorer = Explorer {
            shown: Shown::new(&tree, ROOT, rule),
            cursor: (tree.size / 2, tree.size / 2),
            tree: Arc::new(tree),
            line,
            depth,
            brush: None,
            objection: None,
            changes: 0,
            usual_rule: rule,
            own_rules: variations.own_rules,
            repeat: key_repeat(),
        };
        explorer.show(explorer.node());
        explorer
    }

    /// The start of the game on show and its rule, if it has one of its own.
    fn own_rule(&self) -> Option<(NodeId, Rule)> {
        let start = *self.line[..=self.depth].get(1).filter(|_| self.own_rules)?;
        Some((start, self.tree.note(start)?.rule()?))
    }

    pub fn node(&self) -> NodeId {
        self.line[self.depth]
    }

    pub fn rule(&self) -> Rule {
        self.shown.diagram.rule
    }

    pub fn comment(&self) -> &str {
        self.tree.note(self.node()).map_or("", |note| &note.comment)
    }

    /// The sibling `offset` places after the node at this `depth` of the line, or before it if
    /// `offset` is negative.
    pub fn alternative(&self, depth: usize, offset: isize) -> Option<NodeId> {
        let id = *self.line.get(depth)?;
        let index = self.tree.siblings(id).position(|sibling| sibling == id)?;
        self.tree.siblings(id).nth(index.checked_add_signed(offset)?)
    }

    /// The action that goes to [`Explorer::alternative`].
    pub fn going_to(depth: usize, offset: isize) -> Action {
        GO_TO.by(Seat::FIRST, [depth as i16, offset as i16])
    }

    /// The actions that make this the first line of the comment.
    pub fn commenting(line: &str) -> Vec<Action> {
        let mut actions = vec![REWRITE.by(Seat::FIRST, [])];
        actions.extend(line.chars().map(Action::Char));
        actions
    }

    pub fn act(&mut self, action: Action, sounds: &mut Vec<Sound>) {
        self.repeat.follow(action, &REPEATING);
        if matches!(action, Action::Release(_)) {
            return;
        }
        let was_warned = self.objection.take() == Some(Objection::DeletesMore);
        if let Some(point) = controls::aimed_point(action, self.tree.size) {
            self.cursor = point;
        }
        match action {
            Action::Point(x, y) if x.max(y) < self.tree.size => {
                self.cursor = (x, y);
                self.place(sounds);
            }
            Action::Press(controls::PLACE) => self.place(sounds),
            Action::Press(controls::DELETE) => self.delete(was_warned),
            Action::Press(button) => self.press(button),
            Action::Char(c) if !c.is_control() => {
                self.edit_comment(|comment, line_end| comment.insert(line_end, c));
            }
            _ if REWRITE.read(action).is_some() => {
                self.edit_comment(|comment, line_end| comment.replace_range(..line_end, ""));
            }
            _ => {
                if let Some((_, [depth @ (0..), offset])) = GO_TO.read(action) {
                    self.go_to(self.alternative(depth as usize, offset.into()));
                }
            }
        }
    }

    /// Ends a tick, after its actions.
    pub fn tick(&mut self) {
        if let Some(button) = self.repeat.tick() {
            self.press(button);
        }
    }

    fn press(&mut self, button: Button) {
        let node = self.node();
        let is_setting_up = self.brush.is_some();
        match button {
            controls::BACK => self.go_to(self.tree.parent(node)),
            controls::FORWARD => self.go_to(self.line.get(self.depth + 1).copied()),
            controls::START => self.go_to(Some(ROOT)),
            controls::END => self.go_to(self.line.last().copied()),
            controls::BRANCH_UP => self.change_branch(-1),
            controls::BRANCH_DOWN => self.change_branch(1),
            controls::MAIN_LINE => Arc::make_mut(&mut self.tree).promote(node),
            controls::RULE => {
                let rule = cycle_among(self.rule(), 1, &Rule::ALL);
                match self.own_rule() {
                    Some((start, _)) => {
                        Arc::make_mut(&mut self.tree).note_mut(start).set_rule(rule)
                    }
                    None => self.usual_rule = rule,
                }
                self.show(node);
            }
            // If a game can reach the position, these buttons become requests and are not played.
            controls::SAVE_PSQ | controls::SAVE_POSITION | controls::PLAY_ON => {
                self.objection = Some(Objection::NotAGame);
            }
            controls::SET_UP => self.brush = if is_setting_up { None } else { Some(Stone::Black) },
            _ if is_setting_up && button == OPTIONS[0] => self.brush = Some(Stone::Black),
            _ if is_setting_up && button == OPTIONS[1] => self.brush = Some(Stone::White),
            _ if is_setting_up && button == OPTIONS[2] => {
                let turn = self.shown.diagram.turn.other();
                self.edit(|edits| edits.turn = Some(turn));
            }
            _ => self.cursor = moved_cursor(self.cursor, button, self.tree.size),
        }
    }

    /// Goes to the next alternative of the last step that has any, or else of the next step.
    fn change_branch(&mut self, offset: isize) {
        let has_alternatives = |&depth: &usize| {
            self.line.get(depth).is_some_and(|&id| self.tree.siblings(id).nth(1).is_some())
        };
        let fork = (1..=self.depth).rev().chain([self.depth + 1]).find(has_alternatives);
        self.go_to(fork.and_then(|depth| self.alternative(depth, offset)));
    }

    fn go_to(&mut self, node: Option<NodeId>) {
        if let Some(node) = node.filter(|&node| node != self.node()) {
            self.show(node);
        }
    }

    fn show(&mut self, node: NodeId) {
        let onward_from = match self.line.last() {
            Some(&end) if self.line.contains(&node) => end,
            _ => node,
        };
        self.line = self.tree.path(self.tree.end_of_line(onward_from));
        self.depth = self.tree.path(node).len() - 1;
        let rule = self.own_rule().map_or(self.usual_rule, |(_, rule)| rule);
        self.shown = Shown::new(&self.tree, node, rule);
        self.changes += 1;
    }

    fn place(&mut self, sounds: &mut Vec<Sound>) {
        let point = self.cursor;
        let turn = self.shown.diagram.turn;
        let changes = self.changes;
        let foul = if turn == Stone::Black { self.shown.foul(point) } else { None };
        match (self.brush, self.shown.stone(point), foul) {
            (Some(brush), None, _) => self.edit(|edits| edits.set(point, Some(brush))),
            (Some(_), Some(_), _) => self.edit(|edits| edits.set(point, None)),
            (None, Some(_), _) => {}
            (None, None, Some(foul)) => self.objection = Some(Objection::Forbidden(point, foul)),
            _ if matches!(self.shown.outcome, Some(Outcome::Won(_))) => {}
            _ => {
                let node = self.node();
                let step = Step::Place(turn, point);
                let known = self.tree.children(node).find(|&child| *self.tree.step(child) == step);
                let next = known.or_else(|| self.add(step));
                self.go_to(next);
            }
        }
        sounds.push(if self.changes > changes { Sound::Land } else { Sound::Miss });
    }

    fn add(&mut self, step: Step) -> Option<NodeId> {
        if self.depth >= MAX_DEPTH || self.tree.positions() >= MAX_POSITIONS {
            self.objection = Some(Objection::TreeIsFull);
            return None;
        }
        self.objection = None;
        let parent = self.node();
        Some(Arc::make_mut(&mut self.tree).add(parent, step))
    }

    /// Edits the position on show. A set-up without children is changed in place. Any other node
    /// gets a new set-up as its child, so that the moves after it stay valid.
    fn edit(&mut self, change: impl FnOnce(&mut Edits)) {
        let mut node = self.node();
        let turn = self.shown.diagram.turn;
        let is_set_up = matches!(self.tree.step(node), Step::SetUp(_));
        if !is_set_up || self.tree.first_child(node).is_some() {
            let Some(added) = self.add(Step::SetUp(Box::default())) else { return };
            node = added;
        }
        if let Some(edits) = Arc::make_mut(&mut self.tree).edits_mut(node) {
            edits.turn = Some(turn);
            change(edits);
        }
        self.show(node);
    }

    /// While setting up, empties the board. Otherwise removes the position and all that follows.
    fn delete(&mut self, was_warned: bool) {
        let node = self.node();
        if self.brush.is_some() {
            let stones = self.shown.diagram.stones.clone();
            self.edit(|edits| {
                for (point, _) in stones {
                    edits.set(point, None);
                }
            });
        } else if self.tree.first_child(node).is_some() && !was_warned {
            self.objection = Some(Objection::DeletesMore);
        } else {
            let parent = self.tree.parent(node);
            match parent {
                Some(_) => Arc::make_mut(&mut self.tree).remove(node),
                None => self.tree = Arc::new(Tree::new(self.tree.size, None)),
            }
            self.line.clear();
            self.show(parent.unwrap_or(ROOT));
        }
    }

    /// `change` gets the comment, and where its first line ends.
    fn edit_comment(&mut self, change: impl FnOnce(&mut String, usize)) {
        let node = self.node();
        let comment = &mut Arc::make_mut(&mut self.tree).note_mut(node).comment;
        let line_end = comment.find('\n').unwrap_or(comment.len());
        change(comment, line_end);
    }
}
