//! A tree of variations: moves, positions set up by hand, and what is written about them.

use std::iter::successors;

use fangkuai_gomoku_engine::{Diagram, Point, Rule, Stone};

/// The most positions in a tree, and the most steps in one of its lines.
pub const MAX_POSITIONS: usize = 2_000_000;
pub const MAX_DEPTH: usize = 1000;
/// The most bytes that a file's tree may take in a save. The arcade stores setups of 128 MiB, which
/// leaves room for all that a player can add.
pub const MAX_STORED_BYTES: usize = 120 << 20;

/// A position's place in its tree.
pub type NodeId = u32;
pub const ROOT: NodeId = 0;
/// The root is nobody's child or sibling, so in those links it stands for none.
const NO_NODE: NodeId = ROOT;

/// What leads from a position to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Place(Stone, Point),
    Pass(Stone),
    SetUp(Box<Edits>),
}

/// Stones added or removed by hand, and whose turn it then is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edits {
    /// No point is here twice.
    pub points: Vec<(Point, Option<Stone>)>,
    pub turn: Option<Stone>,
}

impl Edits {
    pub fn set(&mut self, point: Point, stone: Option<Stone>) {
        self.points.retain(|&(edited, _)| edited != point);
        self.points.push((point, stone));
    }
}

/// What a file says about a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Note {
    pub comment: String,
    pub labels: Vec<(Point, String)>,
    /// Other SGF properties, such as the players, by name. Saving keeps them.
    pub properties: Vec<(String, Vec<String>)>,
}

impl Note {
    /// The rule of the game that begins here, in a collection whose games differ in that.
    pub fn rule(&self) -> Option<Rule> {
        let (_, values) = self.properties.iter().find(|(name, _)| name == "RU")?;
        rule_named(values.first()?)
    }

    pub fn set_rule(&mut self, rule: Rule) {
        self.properties.retain(|(name, _)| name != "RU");
        self.properties.push(("RU".to_owned(), vec![rule.name().to_owned()]));
    }

    /// The players, result, event and date, if there are any, and then the comment.
    pub fn text(&self) -> String {
        let property = |name: &str| {
            let (_, values) = self.properties.iter().find(|(other, _)| other == name)?;
            values.first().map(|value| value.trim()).filter(|value| !value.is_empty())
        };
        let players = property("PB").zip(property("PW")).map(|(b, w)| format!("{b} - {w}"));
        let facts = [players.as_deref(), property("RE"), property("EV"), property("DT")];
        let facts: Vec<&str> = facts.into_iter().flatten().collect();
        format!("{}\n{}", facts.join(", "), self.comment).trim().to_owned()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Node {
    step: Step,
    note: Option<Box<Note>>,
    parent: NodeId,
    first_child: NodeId,
    last_child: NodeId,
    next_sibling: NodeId,
}

impl Node {
    fn new(step: Step, parent: NodeId) -> Node {
        Node {
            step,
            note: None,
            parent,
            first_child: NO_NODE,
            last_child: NO_NODE,
            next_sibling: NO_NODE,
        }
    }
}

/// The root is a set-up, usually an empty one. A position's first child is its main line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    pub size: u8,
    /// The rule that the file names, if any.
    pub rule: Option<Rule>,
    nodes: Vec<Node>,
}

impl Tree {
    pub fn new(size: u8, rule: Option<Rule>) -> Tree {
        Tree { size, rule, nodes: vec![Node::new(Step::SetUp(Box::default()), ROOT)] }
    }

    /// How many positions were ever added, with the root.
    pub fn positions(&self) -> usize {
        self.nodes.len()
    }

    pub fn step(&self, id: NodeId) -> &Step {
        &self.node(id).step
    }

    /// The edits of a position that was set up.
    pub fn edits_mut(&mut self, id: NodeId) -> Option<&mut Edits> {
        match &mut self.node_mut(id).step {
            Step::SetUp(edits) => Some(edits),
            _ => None,
        }
    }

    pub fn note(&self, id: NodeId) -> Option<&Note> {
        self.node(id).note.as_deref()
    }

    pub fn note_mut(&mut self, id: NodeId) -> &mut Note {
        self.node_mut(id).note.get_or_insert_default()
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        (id != ROOT).then(|| self.node(id).parent)
    }

    pub fn first_child(&self, id: NodeId) -> Option<NodeId> {
        link(self.node(id).first_child)
    }

    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        link(self.node(id).next_sibling)
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.first_child(id), |&child| self.next_sibling(child))
    }

    /// A position and the alternatives to it, in their order.
    pub fn siblings(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let first = self.parent(id).map_or(Some(ROOT), |parent| self.first_child(parent));
        successors(first, |&sibling| self.next_sibling(sibling))
    }

    /// The nodes from the root to a position.
    pub fn path(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = successors(Some(id), |&id| self.parent(id)).collect();
        path.reverse();
        path
    }

    /// Where the main line from a position ends.
    pub fn end_of_line(&self, id: NodeId) -> NodeId {
        successors(Some(id), |&id| self.first_child(id)).last().unwrap_or(id)
    }

    /// Adds a last variation.
    pub fn add(&mut self, parent: NodeId, step: Step) -> NodeId {
        let id = self.nodes.len() as NodeId;
        self.nodes.push(Node::new(step, parent));
        self.append(parent, id);
        id
    }

    /// The way to a position, as the place of each step among its alternatives. Unlike a
    /// [`NodeId`], it still holds when the tree is written and read again.
    pub fn route(&self, id: NodeId) -> Vec<usize> {
        let place = |&id: &NodeId| self.siblings(id).take_while(|&other| other != id).count();
        self.path(id)[1..].iter().map(place).collect()
    }

    /// Where a route leads, as far as the tree has it.
    pub fn follow_route(&self, route: &[usize]) -> NodeId {
        let mut node = ROOT;
        for &place in route {
            let Some(child) = self.children(node).nth(place) else { break };
            node = child;
        }
        node
    }

    /// Adds a game's moves from the root on, black first. Moves that the tree has are not repeated.
    pub fn follow_game(&mut self, moves: &[Point]) {
        self.go_on(ROOT, moves, 0);
    }

    /// Adds the rest of a game, of which `node` is the position after `known` moves. Returns the
    /// last position.
    pub fn go_on(&mut self, mut node: NodeId, moves: &[Point], known: usize) -> NodeId {
        for (index, &point) in moves.iter().enumerate().skip(known) {
            let step = Step::Place(Stone::after(index), point);
            let child = self.children(node).find(|&child| *self.step(child) == step);
            node = child.unwrap_or_else(|| self.add(node, step));
        }
        node
    }

    /// Adds another tree as the root's last variation.
    pub fn graft(&mut self, other: Tree) {
        let offset = self.nodes.len() as NodeId;
        self.nodes.extend(other.nodes.into_iter().map(|mut node| {
            node.parent += offset;
            for id in [&mut node.first_child, &mut node.last_child, &mut node.next_sibling] {
                *id = link(*id).map_or(NO_NODE, |id| id + offset);
            }
            node
        }));
        self.node_mut(offset).parent = ROOT;
        self.append(ROOT, offset);
    }

    /// Takes a position out, with all that follows it.
    pub fn remove(&mut self, id: NodeId) {
        let Some(parent) = self.parent(id) else { return };
        self.set_children(parent, self.siblings(id).filter(|&other| other != id).collect());
    }

    /// Makes the line to a position the main line.
    pub fn promote(&mut self, id: NodeId) {
        for pair in self.path(id).windows(2) {
            let mut children: Vec<_> = self.children(pair[0]).collect();
            children.sort_by_key(|&child| child != pair[1]);
            self.set_children(pair[0], children);
        }
    }

    /// The stones of a position, and whose turn it is.
    pub fn diagram(&self, id: NodeId, rule: Rule) -> Diagram {
        let mut stones = Vec::new();
        let mut turn = Stone::Black;
        for id in self.path(id) {
            match self.step(id) {
                &Step::Place(stone, point) => {
                    stones.push((point, stone));
                    turn = stone.other();
                }
                Step::Pass(stone) => turn = stone.other(),
                Step::SetUp(edits) => {
                    for &(point, stone) in &edits.points {
                        stones.retain(|&(taken, _)| taken != point);
                        if let Some(stone) = stone {
                            stones.push((point, stone));
                        }
                    }
                    turn = edits.turn.or(self.next_mover(id)).unwrap_or(turn);
                }
            }
        }
        Diagram { size: self.size, rule, stones, turn }
    }

    /// Who moves next on the main line. Many files say in no other way whose turn follows a set-up.
    fn next_mover(&self, id: NodeId) -> Option<Stone> {
        match *self.step(self.first_child(id)?) {
            Step::Place(stone, _) | Step::Pass(stone) => Some(stone),
            Step::SetUp(_) => None,
        }
    }

    fn set_children(&mut self, parent: NodeId, children: Vec<NodeId>) {
        let node = self.node_mut(parent);
        node.first_child = NO_NODE;
        node.last_child = NO_NODE;
        for child in children {
            self.append(parent, child);
        }
    }

    fn append(&mut self, parent: NodeId, child: NodeId) {
        self.node_mut(child).next_sibling = NO_NODE;
        let previous_last = link(self.node(parent).last_child);
        self.node_mut(parent).last_child = child;
        match previous_last {
            Some(last) => self.node_mut(last).next_sibling = child,
            None => self.node_mut(parent).first_child = child,
        }
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id as usize]
    }
}

fn link(id: NodeId) -> Option<NodeId> {
    (id != NO_NODE).then_some(id)
}

/// The rule that an SGF file means by this name.
pub fn rule_named(name: &str) -> Option<Rule> {
    let name = name.to_lowercase();
    let words = [
        ("free", Rule::Freestyle),
        ("renju", Rule::Renju),
        ("standard", Rule::Standard),
        ("rif", Rule::Renju),
        ("yamaguchi", Rule::Renju),
        ("soosyrv", Rule::Renju),
        ("taraguchi", Rule::Renju),
    ];
    words.into_iter().find(|(word, _)| name.contains(word)).map(|(_, rule)| rule)
}
