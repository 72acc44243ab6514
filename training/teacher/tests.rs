//! The teacher's search and games, with the engine's network standing in for the teacher, and the
//! Python worker.

use fangkuai::internal::engine::network::{Network, POLICY_UNIT, Weights, shipped_weights};
use fangkuai::internal::engine::score::LOGIT;
use fangkuai::internal::engine::{Cell, CellSet, Rule, Stone, candidates, is_allowed};
use fangkuai::kit::Random;

use super::line::Line;
use super::player::Player;
use super::tree::{Tree, for_side};
use super::*;
use crate::selfplay;

/// The Python that has PyTorch.
pub fn python() -> PathBuf {
    std::env::var_os("FANGKUAI_PYTHON").map_or("python3".into(), PathBuf::from)
}

/// What the engine's network says of the end of a line.
fn verdict(network: &mut Network, line: &mut Line) -> Card {
    let (mut position, side) = (line.position().clone(), line.side());
    let moves = candidates(&mut position, side);
    let moves: CellSet = moves.iter().filter(|&cell| is_allowed(&position, cell, side)).collect();
    let mut logits = Vec::new();
    network.rank(&position, side, &moves, &mut logits);
    logits.sort_by_key(|&(logit, _)| -logit);
    let odds = |logit: i32| ((logit - logits[0].0) as f32 / POLICY_UNIT as f32).exp();
    let all: f32 = logits.iter().map(|&(logit, _)| odds(logit)).sum();
    let value = network.evaluate(&position, side) as f32 / LOGIT as f32;
    let mut card = line.card().with_chance(1.0 / (1.0 + (-value).exp()));
    card.set_choices(logits.iter().map(|&(logit, cell)| (cell, odds(logit) / all)));
    card
}

fn line_of(rule: Rule, moves: &[(u8, u8)]) -> Line {
    let mut line = Line::new(rule);
    for (ply, &point) in moves.iter().enumerate() {
        if line.moves().len() == ply {
            line.play(Cell::at(point));
        }
    }
    line
}

fn searched(network: &mut Network, line: &mut Line, heats: &[Heat], random: &mut Random) -> Tree {
    let mut tree = Tree::default();
    tree.restart(line);
    loop {
        tree.hear(&verdict(network, line), line, random);
        if !tree.reach_next(line, heats) {
            return tree;
        }
    }
}

#[test]
fn a_search_proves_a_double_three_and_leaves_the_line_as_it_was() {
    let moves = [(7, 7), (0, 0), (8, 7), (14, 0), (9, 8), (0, 14), (9, 9), (14, 14)];
    let (mut line, mut random) = (line_of(Rule::Freestyle, &moves), Random::new(1));
    let mut network = Network::new(shipped_weights());
    let tree = searched(&mut network, &mut line, TEACHER.manner.heats, &mut random);
    let (best, value) = tree.best().unwrap();
    assert!(value > 0.98, "{value}");
    assert_eq!(line.moves(), moves.map(Cell::at));
    assert!((tree.choices().iter().map(|choice| choice.1).sum::<f32>() - 1.0).abs() < 1e-4);
    line.play(best);
    let answer = searched(&mut network, &mut line, TEACHER.manner.heats, &mut random);
    assert!(for_side(answer.best().unwrap().1, Stone::White) < -0.98);
}

#[test]
fn a_search_beats_the_network_that_guides_it() {
    let (mut network, mut random, mut lead) = (Network::new(shipped_weights()), Random::new(2), 0);
    for game in 0..60 {
        let opening = selfplay::play(&shipped_weights(), 1, game / 2);
        let mut line = line_of(opening.rule, &opening.moves[..opening.opening_length()]);
        let searcher = Stone::after(game as usize);
        while line.ending().is_none() && line.moves().len() < selfplay::MOST_MOVES {
            let cell = if line.side() == searcher {
                searched(&mut network, &mut line, TEACHER.manner.heats, &mut random)
                    .best()
                    .unwrap()
                    .0
            } else {
                verdict(&mut network, &mut line).choices().next().unwrap().0
            };
            line.play(cell);
        }
        lead += line.ending().map_or(0, |ending| if ending.winner == searcher { 1 } else { -1 });
    }
    assert!(lead >= 20, "{lead}");
}

#[test]
fn the_lessons_of_games_agree_with_the_network_that_played_them() {
    let (mut network, mut pairs) = (Network::new(shipped_weights()), Vec::new());
    for seed in 0..6 {
        let (mut player, mut lessons, mut asked) = (Player::new(seed).0, Vec::new(), Vec::new());
        while lessons.len() < 100 {
            asked.push(verdict(&mut network, player.line()));
            player.hear(asked.last().unwrap(), &STUDENT.manner, &mut lessons);
        }
        for lesson in lessons {
            assert!((0.0..=1.0).contains(&lesson.chance));
            assert!((lesson.choices().map(|choice| choice.1).sum::<f32>() - 1.0).abs() < 1e-3);
            let before = asked.iter().find(|card| card.has_board_of(&lesson)).unwrap();
            pairs.push((before.chance, lesson.chance));
        }
    }
    let error = pairs.iter().map(|(before, after)| (before - after).abs()).sum::<f32>();
    assert!(error < 0.15 * pairs.len() as f32, "{error} in {}", pairs.len());
}

#[test]
#[ignore = "needs PyTorch"]
fn the_student_and_the_engine_give_the_same_numbers() {
    let games: Vec<_> = (0..10).map(|seed| selfplay::play(&shipped_weights(), 30, seed)).collect();
    let starts = games.iter().flat_map(|game| {
        (1..game.moves.len()).step_by(3).map(|length| line_of(game.rule, &game.moves[..length]))
    });
    let mut lines: Vec<_> = starts.collect();
    lines.retain_mut(|line| line.ending().is_none());
    let mut worker =
        Worker::start(&python(), SCRIPT.as_ref(), crate::WEIGHTS.as_ref(), lines.len()).unwrap();
    let mut shipped = Network::new(shipped_weights());
    let cards: Vec<_> = lines.iter_mut().map(|line| verdict(&mut shipped, line)).collect();
    worker.ask(json!(["forget", cards.len()])).unwrap();
    worker.remember(&cards).unwrap();
    for _ in 0..20 {
        worker.ask(json!(["learn", Pupil::Student, 16, 0])).unwrap();
    }
    worker.tray(0).copy_from_slice(&cards);
    worker.ask(json!(["judge", Pupil::Student, 0, false])).unwrap();
    let mut network = Network::new(Weights::read(&worker.student_file().unwrap()).unwrap().into());
    for (line, trained) in lines.iter_mut().zip(worker.tray(0)) {
        let engine = verdict(&mut network, line);
        assert!((engine.chance - trained.chance).abs() < 0.003);
        for ((_, engine), (_, trained)) in engine.choices().zip(trained.choices()) {
            assert!((engine / trained).ln().abs() < 0.02, "{engine} and {trained}");
        }
        let favourite = engine.choices().next().unwrap();
        assert!(
            trained
                .choices()
                .any(|(cell, share)| cell == favourite.0 && share > 0.98 * favourite.1)
        );
    }
}
