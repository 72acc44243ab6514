//! What the engine is asked, what it answers, and how a replay holds those answers.

use fangkuai_gomoku_engine::{Diagram, Effort, Point, Stone, Swap2Choice, Verdict, swap2_opening};
use fangkuai_kit::{Action, DecisionKind, Seat};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::opening::Swap2Decision;

/// A move and a hint each hold a column and a row.
const MOVE: DecisionKind<2> = DecisionKind::new("move");
const HINT: DecisionKind<2> = DecisionKind::new("hint");
/// The column and row of the best move (both -1 if there is none), and black's chance.
const VERDICT: DecisionKind<3> = DecisionKind::new("verdict");
/// An index into `Swap2Decision::ALL`.
const SWAP: DecisionKind<1> = DecisionKind::new("swap");

#[derive(Serialize, Deserialize)]
pub struct Question {
    pub diagram: Diagram,
    pub wanted: Wanted,
}

/// `Analysis` is answered with the engine's `Analysis`, and the others with a list of [`Answer`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wanted {
    Move { level: u8, seed: u64 },
    Swap2Opening { seed: u64 },
    Swap2Choice { level: u8, seed: u64 },
    Hint,
    Verdict,
    Analysis { nodes: u64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Move(Point),
    Hint(Point),
    Verdict(Verdict),
    Swap2(Swap2Decision),
}

/// Answers a question. This runs on the worker.
pub fn answer(question: &Value, stop: &dyn Fn() -> bool) -> Value {
    let Ok(Question { diagram, wanted }) = Question::deserialize(question) else {
        return Value::Null;
    };
    let take = |stone| vec![Answer::Swap2(Swap2Decision::Take(stone))];
    let answers = match wanted {
        Wanted::Analysis { nodes } => return json!(diagram.analyse(nodes, stop)),
        Wanted::Move { level, seed } => match diagram.choose(level, seed, stop) {
            Some(point) => vec![Answer::Move(point)],
            None => Vec::new(),
        },
        Wanted::Hint => match diagram.assess(Effort::Hint, stop).best {
            Some(point) => vec![Answer::Hint(point)],
            None => Vec::new(),
        },
        Wanted::Verdict => vec![Answer::Verdict(diagram.assess(Effort::Review, stop))],
        Wanted::Swap2Opening { seed } => {
            swap2_opening(diagram.size, diagram.rule, seed, stop).map(Answer::Move).to_vec()
        }
        Wanted::Swap2Choice { level, seed } => match diagram.swap2_choice(level, seed, stop) {
            Swap2Choice::Black => take(Stone::Black),
            Swap2Choice::White => take(Stone::White),
            Swap2Choice::TwoMore([white, black]) => {
                vec![Answer::Swap2(Swap2Decision::AddTwo), Answer::Move(white), Answer::Move(black)]
            }
        },
    };
    json!(answers)
}

/// Answers the analysis board's question on a host's threads. Any other question gets `None`,
/// since its answer enters a replay, and a seed must give the same one on every machine.
pub fn analyse_on(
    threads: fangkuai_gomoku_engine::Threads,
    question: &Value,
    stop: &dyn Fn() -> bool,
) -> Option<Value> {
    let Question { diagram, wanted } = Question::deserialize(question).ok()?;
    let Wanted::Analysis { nodes } = wanted else { return None };
    Some(json!(diagram.analyse_on(threads, nodes, stop)))
}

impl Answer {
    pub fn from_action(action: Action) -> Option<Answer> {
        let point = |x: i16, y: i16| u8::try_from(x).ok().zip(u8::try_from(y).ok());
        if let Some((_, [x, y])) = MOVE.read(action) {
            point(x, y).map(Answer::Move)
        } else if let Some((_, [x, y])) = HINT.read(action) {
            point(x, y).map(Answer::Hint)
        } else if let Some((_, [x, y, chance @ 0..=100])) = VERDICT.read(action) {
            Some(Answer::Verdict(Verdict { best: point(x, y), black_chance: chance as u8 }))
        } else {
            let (_, [index]) = SWAP.read(action)?;
            Swap2Decision::ALL.get(usize::try_from(index).ok()?).copied().map(Answer::Swap2)
        }
    }

    pub fn to_action(self) -> Action {
        match self {
            Answer::Move((x, y)) => MOVE.by(Seat::SECOND, [x.into(), y.into()]),
            Answer::Hint((x, y)) => HINT.by(Seat::FIRST, [x.into(), y.into()]),
            Answer::Verdict(Verdict { best, black_chance }) => {
                let (x, y) = best.map_or((-1, -1), |(x, y)| (x.into(), y.into()));
                VERDICT.by(Seat::FIRST, [x, y, black_chance.into()])
            }
            Answer::Swap2(decision) => {
                let index = Swap2Decision::ALL.iter().position(|&other| other == decision);
                SWAP.by(Seat::SECOND, [index.unwrap_or(0) as i16])
            }
        }
    }
}
