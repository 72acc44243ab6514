//! Searches on several threads.

use std::cell::Cell;
use std::thread;

use fangkuai_gomoku_engine::{Analysis, Diagram, Job, Proof, Rule, Stone, Threads};

use crate::support::{diagram, play, points};

const NODES: u64 = 6_000;
const FOUR: Threads = Threads { count: 4, run: at_once };

fn at_once(jobs: Vec<Job>, own: &mut dyn FnMut()) {
    thread::scope(|scope| {
        for job in jobs {
            scope.spawn(job);
        }
        own();
    });
}

/// Runs the helpers before the leader, so that the result repeats.
fn in_turn(jobs: Vec<Job>, own: &mut dyn FnMut()) {
    for job in jobs {
        job();
    }
    own();
}

fn opening(rule: Rule) -> Diagram {
    Diagram::after(15, rule, &points("h8i9k12g9"))
}

#[track_caller]
fn assert_playable(start: &Diagram, analysis: &Analysis) {
    for line in &analysis.lines {
        let mut diagram = start.clone();
        for &point in &line.moves {
            play(&mut diagram, point);
        }
    }
}

#[test]
fn the_leader_gets_deeper_by_what_the_helpers_leave_in_the_table() {
    let depth = |threads| -> u32 {
        Rule::ALL.map(|rule| opening(rule).analyse_on(threads, NODES, &|| false).depth).iter().sum()
    };
    assert!(depth(Threads { count: 4, run: in_turn }) > depth(Threads::ONE));
}

#[test]
fn the_nodes_of_all_threads_are_counted_and_a_refused_thread_does_no_harm() {
    let nodes = |threads| opening(Rule::Renju).analyse_on(threads, NODES, &|| false).nodes;
    assert_eq!(nodes(Threads { count: 3, run: in_turn }), 3 * NODES);
    assert_eq!(nodes(Threads { count: 3, ..Threads::ONE }), NODES);
}

#[test]
fn threads_at_once_give_three_lines_that_can_be_played() {
    for rule in Rule::ALL {
        let start = opening(rule);
        let analysis = start.analyse_on(FOUR, NODES, &|| false);
        assert!(analysis.lines.len() == 3 && analysis.nodes <= 4 * NODES);
        assert_playable(&start, &analysis);
    }
}

#[test]
fn a_proof_or_a_stop_ends_every_thread_of_a_search_without_a_limit() {
    let lost = diagram(Rule::Freestyle, "/..xxx/////..xxx/////xooo", Stone::White);
    let analysis = lost.analyse_on(FOUR, u64::MAX, &|| false);
    assert!(analysis.finished && matches!(analysis.lines[0].proof, Some(Proof::LosesIn(_))));

    let (start, asked) = (opening(Rule::Freestyle), Cell::new(0));
    let analysis = start.analyse_on(FOUR, u64::MAX, &|| asked.replace(asked.get() + 1) >= 20);
    assert!(!analysis.finished);
    assert_playable(&start, &analysis);
}
