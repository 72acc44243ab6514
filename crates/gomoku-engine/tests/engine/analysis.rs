//! The best moves of a position, play under each rule, and Swap2.

use std::collections::HashSet;

use fangkuai_gomoku_engine::{
    Diagram, Effort, LEVELS, Proof, Rule, Stone, Swap2Choice, swap2_opening,
};

use crate::support::{diagram, play, points};

const NEVER: &dyn Fn() -> bool = &|| false;

#[test]
fn an_analysis_has_three_moves_in_order_with_lines_that_can_be_played() {
    for rule in Rule::ALL {
        let start = Diagram::after(15, rule, &points("h8i9k12g9"));
        let analysis = start.analyse(8_000, NEVER);
        assert_eq!(analysis, start.analyse(8_000, NEVER));
        assert!(analysis.nodes == 8_000 && analysis.depth > 3 && !analysis.finished);
        assert_eq!(
            analysis.lines.iter().map(|line| line.moves[0]).collect::<HashSet<_>>().len(),
            3
        );
        assert!(analysis.lines.is_sorted_by(|a, b| a.chance >= b.chance));
        assert!(analysis.lines[0].moves.len() > 3);
        for line in analysis.lines {
            let mut diagram = start.clone();
            for point in line.moves {
                play(&mut diagram, point);
            }
        }
    }
}

#[test]
fn a_proof_counts_the_winners_moves_and_its_line_ends_in_five() {
    for (picture, turn, proof) in [
        ("xxxx", Stone::Black, Proof::WinsIn(1)),
        (".xxxx", Stone::White, Proof::LosesIn(1)),
        ("/..xxx", Stone::Black, Proof::WinsIn(2)),
        ("//oxxx/....x/....x", Stone::Black, Proof::WinsIn(3)),
    ] {
        let mut diagram = diagram(Rule::Freestyle, picture, turn);
        let best = diagram.analyse(2_000, NEVER).lines.remove(0);
        assert_eq!((best.proof, best.chance), (Some(proof), [100, 0][turn]), "{picture}");
        for point in best.moves {
            play(&mut diagram, point);
        }
        assert_eq!(diagram.winner(), Some(Stone::Black));
        let over = diagram.analyse(2_000, NEVER);
        assert!(over.lines.is_empty() && over.finished);
    }
}

#[test]
fn a_win_by_fours_is_found_though_its_first_four_has_no_direct_sequel() {
    // Each row's four adds a stone to the fifth column, which only both together make a three.
    for rule in Rule::ALL {
        let start = diagram(rule, "//oxxx/...o/....x/oxxx", Stone::Black);
        let best = start.analyse(0, NEVER).lines.remove(0);
        assert_eq!(best.proof, Some(Proof::WinsIn(4)));
        let mut end = start.clone();
        for point in best.moves {
            play(&mut end, point);
        }
        assert_eq!(end.winner(), Some(Stone::Black));
        for level in 3..=*LEVELS.end() {
            assert!([(4, 2), (4, 5)].contains(&start.choose(level, 1, NEVER).unwrap()));
        }
    }
}

#[test]
fn an_empty_board_gets_three_moves_that_are_no_mirror_images() {
    for (size, rule) in [5, 6, 15, 22].into_iter().flat_map(|size| Rule::ALL.map(|r| (size, r))) {
        let empty = Diagram::after(size, rule, &[]);
        let mut shapes = HashSet::new();
        for line in empty.analyse(2_000, NEVER).lines {
            let (x, y) = line.moves[0];
            let [across, down] = [x, y].map(|at| at.min(size - 1 - at));
            shapes.insert((across.min(down), across.max(down)));
        }
        assert_eq!(shapes.len(), 3, "{size} {rule:?}");
        assert_eq!(empty.assess(Effort::Review, NEVER).best, Some((size / 2, size / 2)));
    }
}

#[test]
fn six_in_a_row_win_for_those_whom_the_rule_lets() {
    let winners = |picture| Rule::ALL.map(|rule| diagram(rule, picture, Stone::Black).winner());
    assert_eq!(winners("xxxxxx"), [Some(Stone::Black), None, None]);
    assert_eq!(winners("oooooo"), [Some(Stone::White), None, Some(Stone::White)]);
    assert_eq!(winners("/.xxxxx"), [Some(Stone::Black); 3]);
}

#[test]
fn white_wins_with_a_four_that_black_may_not_block() {
    let picture = "...x/...o/...o/...o//xxx.xx";
    let trap = diagram(Rule::Renju, picture, Stone::White);
    let best = trap.analyse(500, NEVER).lines.remove(0);
    assert_eq!((best.moves[0], best.proof), ((3, 4), Some(Proof::WinsIn(2))));
    for level in 3..=*LEVELS.end() {
        assert_eq!(trap.choose(level, 1, NEVER), Some((3, 4)));
    }
    let mut sprung = trap;
    play(&mut sprung, (3, 4));
    assert_eq!(sprung.assess(Effort::Review, NEVER).black_chance, 0);
    for level in LEVELS {
        play(&mut sprung.clone(), sprung.choose(level, 1, NEVER).unwrap());
    }
}

#[test]
fn no_level_or_hint_is_a_forbidden_point() {
    let games = include_str!("data/forbidden.txt").lines().filter(|line| !line.ends_with('-'));
    for (seed, line) in (0..40).zip(games) {
        let moves = points(line.split_once(' ').unwrap().0);
        let start = Diagram { turn: Stone::Black, ..Diagram::after(15, Rule::Renju, &moves) };
        let choices = LEVELS.map(|level| start.choose(level, seed, &|| level == 6));
        for point in choices.chain([start.assess(Effort::Hint, &|| true).best]) {
            play(&mut start.clone(), point.unwrap());
        }
    }
}

#[test]
fn black_has_no_move_when_only_forbidden_points_are_left() {
    let picture = "xxx.xx/ooxxoo/xxooxx/ooxxoo/xxooxx/ooxxoo";
    let stuck = Diagram { size: 6, ..diagram(Rule::Renju, picture, Stone::Black) };
    assert!(LEVELS.into_iter().all(|level| stuck.choose(level, 0, NEVER).is_none()));
    assert_eq!(stuck.assess(Effort::Review, NEVER).best, None);
    assert_eq!(stuck.analyse(100, NEVER).lines, []);
}

#[test]
fn swap2_opens_evenly_and_differently_on_any_board() {
    let mut openings = HashSet::new();
    for (seed, (size, rule)) in (0..).zip([15, 15, 22].into_iter().zip(Rule::ALL)) {
        let opening = swap2_opening(size, rule, seed, NEVER);
        let verdict = Diagram::after(size, rule, &opening).assess(Effort::Review, NEVER);
        assert!((30..=70).contains(&verdict.black_chance), "{opening:?} {verdict:?}");
        assert!(openings.insert(opening));
    }
    for (size, seed) in [5, 6, 22].into_iter().flat_map(|size| (0..4).map(move |n| (size, n))) {
        let mut diagram = Diagram::after(size, Rule::Renju, &[]);
        let hurried = swap2_opening(size, Rule::Renju, seed, &|| true);
        for point in hurried {
            play(&mut diagram, point);
        }
    }
}

#[test]
fn swap2_takes_the_better_colour_and_adds_two_stones_only_to_three() {
    let choice =
        |text, seed| Diagram::after(15, Rule::Standard, &points(text)).swap2_choice(5, seed, NEVER);
    assert_eq!(choice("h8a1i9", 0), Swap2Choice::Black);
    assert_eq!(choice("a1h8o15", 0), Swap2Choice::White);
    assert_eq!(choice("a1h8o15i9a15", 0), Swap2Choice::White);
    let adds_two = |seed| {
        let three =
            Diagram::after(15, Rule::Standard, &swap2_opening(15, Rule::Standard, seed, NEVER));
        let Swap2Choice::TwoMore(stones) = three.swap2_choice(5, seed, NEVER) else { return None };
        Some((three, stones))
    };
    let (mut five, stones) = (0..8).find_map(adds_two).expect("an even opening gets two more");
    for point in stones {
        play(&mut five, point);
    }
    assert!(!matches!(five.swap2_choice(5, 0, NEVER), Swap2Choice::TwoMore(_)));
}
