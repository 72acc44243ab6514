//! Thinking within the manager's limits, and writing the reply.

use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime};

use fangkuai_gomoku_engine::{
    Engine, Finding, Limits, Point, Proof, Rule, Swap2Choice, Threads, choose_colour, even_stones,
    is_forced,
};
use fangkuai_system::threads::{cores, run_beside};

use crate::board::{Board, Owner};
use crate::budget::Budget;

/// Swap2 divides its work among many searches by nodes, so it assumes this speed. On a slower
/// machine the clock still stops it in time.
const NODES_A_MILLISECOND: u64 = 250;
/// More would hardly change a decision of Swap2.
const MOST_SWAP2_NODES: u64 = 2_000_000;

/// Asking the system reads files, so it is not done for every move.
static CORES: LazyLock<usize> = LazyLock::new(cores);

#[derive(Default)]
pub struct Player {
    pub budget: Budget,
    engine: Option<Engine>,
    table_bytes: usize,
}

impl Player {
    /// Makes a move on the board. The reply is a `MESSAGE`, and then the move.
    pub fn play(&mut self, board: &mut Board, rule: Rule) -> Result<String, String> {
        let time = if is_forced(&board.position(rule), board.our_colour()) {
            self.budget.time_for_a_forced_move()
        } else {
            self.budget.thinking_time()
        };
        self.take_turn(time, |engine, limits| make_move(engine, board, rule, limits))
    }

    /// Answers `SWAP2BOARD`, and leaves the board with the colours that are then known.
    pub fn open(&mut self, board: &mut Board, rule: Rule) -> Result<String, String> {
        if ![0, 3, 5].contains(&board.stones.len()) {
            return Err("SWAP2BOARD takes 0, 3 or 5 stones".into());
        }
        let by_time = self.budget.thinking_time().as_millis() * u128::from(NODES_A_MILLISECOND);
        let nodes = by_time.min(MOST_SWAP2_NODES.into()) as u64;
        // An opening that was always the same could be prepared against.
        let seed = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
        self.take_turn(self.budget.thinking_time(), |engine, limits| {
            let position = board.position(rule);
            let nodes = nodes.min(limits.nodes);
            if board.stones.is_empty() {
                let (stones, _) =
                    even_stones::<3>(engine, &position, Limits { nodes, seed, ..limits });
                board.stones.extend(stones.into_iter().zip([Owner::Us, Owner::Them, Owner::Us]));
                return Ok(words(stones));
            }
            let limits = Limits { nodes: nodes / 3, seed, ..limits };
            match choose_colour(engine, &position, limits) {
                Swap2Choice::Black => {
                    board.swap_owners();
                    Ok("SWAP".into())
                }
                Swap2Choice::White => make_move(engine, board, rule, limits),
                Swap2Choice::TwoMore(stones) => {
                    board.stones.extend(stones.into_iter().zip([Owner::Us, Owner::Them]));
                    Ok(words(stones))
                }
            }
        })
    }

    /// Calls `think` with the engine and the limits of one move, and takes its time off our clock.
    fn take_turn<T>(&mut self, time: Duration, think: impl FnOnce(&mut Engine, Limits) -> T) -> T {
        let began = Instant::now();
        let table_bytes = self.budget.table_bytes(self.table_bytes);
        if table_bytes != self.table_bytes {
            self.engine = None;
            self.table_bytes = table_bytes;
        }
        let engine = self.engine.get_or_insert_with(|| Engine::new(table_bytes));
        engine.set_threads(Threads { count: self.budget.thread_count(*CORES), run: run_beside });
        let stop = || began.elapsed() >= time;
        let limits = Limits {
            nodes: self.budget.nodes.unwrap_or(u64::MAX),
            depth: self.budget.depth.unwrap_or(u32::MAX),
            needs_score: true,
            ..Limits::until(&stop)
        };
        let result = think(engine, limits);
        self.budget.spend(began.elapsed());
        result
    }
}

fn make_move(
    engine: &mut Engine,
    board: &mut Board,
    rule: Rule,
    limits: Limits,
) -> Result<String, String> {
    let position = board.position(rule);
    let Some(finding) = engine.think(&position, board.our_colour(), limits) else {
        let is_full = position.empty().is_empty();
        return Err(if is_full { "the board is full" } else { "every point is forbidden" }.into());
    };
    let point = finding.best().point();
    board.stones.push((point, Owner::Us));
    Ok(format!("{}\n{}", message(&finding), words([point])))
}

fn message(finding: &Finding) -> String {
    let value = match Proof::of(finding.score()) {
        Some(Proof::WinsIn(moves)) => format!("+M{moves}"),
        Some(Proof::LosesIn(moves)) => format!("-M{moves}"),
        None => finding.score().to_string(),
    };
    let line = words(finding.lines[0].moves.iter().map(|cell| cell.point()));
    format!("MESSAGE depth {} value {value} nodes {} line {line}", finding.depth, finding.nodes)
}

fn words(points: impl IntoIterator<Item = Point>) -> String {
    points.into_iter().map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
}
