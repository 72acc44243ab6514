//! What the engine is asked, what it answers, and how a replay holds those answers.

use fangkuai_gomoku_engine::{Diagram, Effort, Point, Stone, Swap2Choice, Verdict, swap2_opening};
use fangkuai_kit::{Action, DecisionKind, Seat};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::advice::{self, Purpose, REVIEW_NODES, Remark, WON_NODES};
use super::judge::{self, LINE, Ruling};
use super::opening::Swap2Decision;
use super::problem::Goal;

/// A move and a hint each hold a column and a row.
const MOVE: DecisionKind<2> = DecisionKind::new("move");
const HINT: DecisionKind<2> = DecisionKind::new("hint");
/// The column and row of the best move (both -1 if there is none), and black's chance.
const VERDICT: DecisionKind<3> = DecisionKind::new("verdict");
/// An index into `Swap2Decision::ALL`.
const SWAP: DecisionKind<1> = DecisionKind::new("swap");
/// The length of the win that the person's last move missed.
const MISSED: DecisionKind<1> = DecisionKind::new("missed");

/// From this chance on, the review lets the solver look harder for the win.
const LIKELY_WON: u8 = 98;

#[derive(Serialize, Deserialize)]
pub struct Question {
    pub diagram: Diagram,
    pub wanted: Wanted,
}

/// `Analysis` is answered with the engine's `Analysis`, a problem's three with a list of [`Ruling`]s,
/// and the others with a list of [`Answer`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wanted {
    Move {
        level: u8,
        seed: u64,
    },
    /// A move, and what the solver says of the person's move before it.
    Reply {
        level: u8,
        seed: u64,
        feedback: Feedback,
    },
    Swap2Opening {
        seed: u64,
    },
    Swap2Choice {
        level: u8,
        seed: u64,
    },
    Hint,
    Verdict,
    Analysis {
        nodes: u64,
    },
    Goal,
    Ruling {
        goal: Goal,
        is_strict: bool,
    },
    Solution {
        goal: Goal,
    },
}

/// What the person is to hear about the move that the computer answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feedback {
    None,
    /// What a quick search finds wrong with it.
    Remark,
    /// All that a review would say of it.
    Review,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Move(Point),
    Hint(Point),
    Verdict(Verdict),
    Swap2(Swap2Decision),
    /// What the hint's move does.
    Purpose(Purpose),
    /// What was wrong with the last move, and the next move of the line that proves it.
    Remark(Remark),
    Line(Point),
    Missed(u8),
}

/// Answers a question. This runs on the worker.
pub fn answer(question: &Value, stop: &dyn Fn() -> bool) -> Value {
    let Ok(Question { diagram, wanted }) = Question::deserialize(question) else {
        return Value::Null;
    };
    let take = |stone| vec![Answer::Swap2(Swap2Decision::Take(stone))];
    let answers = match wanted {
        Wanted::Analysis { nodes } => return json!(diagram.analyse(nodes, stop)),
        Wanted::Goal => return json!([Ruling::Goal(judge::find_goal(&diagram, stop))]),
        Wanted::Ruling { goal, is_strict: true } => {
            return json!(judge::judge_strictly(&diagram, goal, stop));
        }
        Wanted::Ruling { goal, .. } => return json!(judge::judge(&diagram, goal, stop)),
        Wanted::Solution { goal } => {
            let line = judge::solve(&diagram, goal, stop);
            return json!(Vec::from_iter(line.into_iter().map(Ruling::Line)));
        }
        Wanted::Move { level, seed } => {
            Vec::from_iter(diagram.choose(level, seed, stop).map(Answer::Move))
        }
        Wanted::Reply { level, seed, feedback } => {
            let mut answers =
                Vec::from_iter(advice::missed_win(&diagram, stop).map(Answer::Missed));
            match feedback {
                Feedback::None => {}
                Feedback::Remark => {
                    if let Some(reason) = advice::explain(&diagram, REVIEW_NODES, stop) {
                        answers.push(Answer::Remark(reason.remark));
                    }
                }
                Feedback::Review => answers.extend(review(&diagram, stop)),
            }
            answers.extend(diagram.choose(level, seed, stop).map(Answer::Move));
            answers
        }
        Wanted::Hint => match advice::hint(&diagram, stop) {
            Some((point, purpose)) => vec![Answer::Hint(point), Answer::Purpose(purpose)],
            None => Vec::new(),
        },
        Wanted::Verdict => review(&diagram, stop),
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

/// The reason against the last move, if there is one, and then the verdict on the position.
fn review(diagram: &Diagram, stop: &dyn Fn() -> bool) -> Vec<Answer> {
    let verdict = diagram.assess(Effort::Review, stop);
    let chance = chance(diagram.turn, &verdict);
    let nodes = if chance >= LIKELY_WON { WON_NODES } else { REVIEW_NODES };
    let mut answers = Vec::new();
    // Where the engine proves that the last move wins, no win was missed.
    if chance > 0
        && let Some(reason) = advice::explain(diagram, nodes, stop)
    {
        answers.push(Answer::Remark(reason.remark));
        answers.extend(reason.line.into_iter().map(Answer::Line));
    }
    answers.push(Answer::Verdict(verdict));
    answers
}

/// One side's chance of winning, in percent.
pub fn chance(stone: Stone, verdict: &Verdict) -> u8 {
    match stone {
        Stone::Black => verdict.black_chance,
        Stone::White => 100 - verdict.black_chance,
    }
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
        } else if let Some((_, [x, y])) = LINE.read(action) {
            point(x, y).map(Answer::Line)
        } else if let Some((_, [length])) = MISSED.read(action) {
            u8::try_from(length).ok().map(Answer::Missed)
        } else if let Some(remark) = Remark::from_action(action) {
            Some(Answer::Remark(remark))
        } else if let Some(purpose) = Purpose::from_action(action) {
            Some(Answer::Purpose(purpose))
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
            Answer::Purpose(purpose) => purpose.to_action(),
            Answer::Remark(remark) => remark.to_action(),
            Answer::Line((x, y)) => LINE.by(Seat::FIRST, [x.into(), y.into()]),
            Answer::Missed(length) => MISSED.by(Seat::FIRST, [length.into()]),
            Answer::Swap2(decision) => {
                let index = Swap2Decision::ALL.iter().position(|&other| other == decision);
                SWAP.by(Seat::SECOND, [index.unwrap_or(0) as i16])
            }
        }
    }
}
