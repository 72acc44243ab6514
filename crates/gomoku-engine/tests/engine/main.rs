//! The Gomoku engine from outside: its rules, levels and analysis.

mod analysis;
mod forbidden;
mod levels;
mod resistance;
mod support;
mod threads;

/// The count changes with the search and the weights, and with nothing else.
#[test]
fn the_benchmark_searches_the_same_nodes_on_every_processor() {
    assert_eq!(fangkuai_gomoku_engine::bench(), 64_390);
}
