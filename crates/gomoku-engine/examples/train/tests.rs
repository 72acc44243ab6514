//! The trainer's network against the engine's, its gradient, and the command as a whole.

use fangkuai_gomoku_engine::network::weights::{EMBEDDED_WEIGHTS, LAYERS};
use fangkuai_gomoku_engine::network::{Network, POLICY_UNIT, RISK_UNIT, shipped_weights};
use fangkuai_gomoku_engine::score::{LOGIT, MAX_ESTIMATE};
use fangkuai_gomoku_engine::{Cell, Position, Stone};
use fangkuai_kit::Random;

use super::*;
use crate::pass::Pass;

fn shipped() -> Model {
    Model::read(EMBEDDED_WEIGHTS.unwrap())
}

fn games(count: u64) -> Vec<Game> {
    (0..count).map(|seed| selfplay::play(&shipped_weights(), 30, seed)).collect()
}

#[test]
fn the_trainers_network_and_the_engines_give_the_same_numbers() {
    assert!(shipped().to_bytes() == EMBEDDED_WEIGHTS.unwrap());
    let (mut random, mut changed) = (Random::new(1), shipped());
    for weight in changed.parts_mut()[0].iter_mut() {
        *weight += random.below(9) as f32 - 4.0;
    }
    for weight in changed.heads.iter_mut() {
        *weight += random.below(9) as f32 / 200.0 - 0.02;
    }
    for bytes in [shipped().to_bytes(), changed.to_bytes()] {
        let (model, mut network) =
            (Model::read(&bytes), Network::new(Weights::read(&bytes).unwrap().into()));
        for (game, size) in games(10).into_iter().zip([15, 20, 22].repeat(4)) {
            let mut pass = Pass::new(size);
            for moves in (0..=game.moves.len()).step_by(3) {
                let (position, side) =
                    (Position::after(size, game.rule, &game.moves[..moves]), Stone::after(moves));
                pass.forward(&model, &position, side);
                let ([value, rise, fall], opinion) =
                    (pass.judgements, network.opinion(&position, side));
                let score = ((value * LOGIT as f32) as i32).clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
                // Sums in floating point may fall on the other side of a rounding.
                assert!((score - opinion.value).abs() <= 1);
                for (trained, risk) in [(rise, opinion.risks.rise), (fall, opinion.risks.fall)] {
                    assert!(((trained * RISK_UNIT as f32) as i8).abs_diff(risk) <= 1);
                }
                let (trained, mut logits): (Vec<(Cell, f32)>, _) =
                    (pass.logits().collect(), Vec::new());
                network.rank(&position, side, position.empty(), &mut logits);
                for (logit, cell) in logits {
                    let expected =
                        trained.iter().find(|other| other.0 == cell).map_or(0.0, |other| other.1);
                    assert!((logit as f32 / POLICY_UNIT as f32 - expected).abs() < 0.02);
                }
            }
        }
    }
}

#[test]
fn the_gradient_foretells_how_the_loss_changes() {
    let (games, model, mut pass) = (games(10), shipped(), Pass::new(selfplay::SIZE));
    let lessons: Vec<_> = games.iter().flat_map(lessons).collect();
    let (mut gradient, mut prior) = (Model::zero(), Network::new(shipped_weights()));
    for lesson in &lessons {
        lesson.loss(&model, &mut prior, &mut pass).add_gradient(
            [1.0, 0.0, 0.0],
            &model,
            &mut pass,
            &mut gradient,
        );
    }
    let mut total = |model: &Model| {
        let [value, policy, _] = learn::examine(model, &mut prior, &lessons);
        (value + policy) * lessons.len() as f32
    };
    // Each of the four parts of the codebook's rows, and then the heads.
    for part in 0..5 {
        let (mut ahead, mut behind, mut foretold) = (model.clone(), model.clone(), 0.0);
        let (numbers, step) = if part == 4 { (1, 1e-4) } else { (0, 0.1) };
        let slopes = gradient.parts()[numbers];
        for (index, slope) in
            slopes.iter().enumerate().filter(|(index, _)| part == 4 || index / 16 % 4 == part)
        {
            ahead.parts_mut()[numbers][index] += step * slope.signum() * f32::from(*slope != 0.0);
            behind.parts_mut()[numbers][index] -= step * slope.signum() * f32::from(*slope != 0.0);
            foretold += 2.0 * step * slope.abs();
        }
        let ratio = (total(&ahead) - total(&behind)) / foretold;
        assert!((0.8..1.2).contains(&ratio), "part {part}: {ratio}");
    }
}

#[test]
fn the_risks_learn_how_often_a_search_ends_far_from_the_value() {
    let (games, mut model) = (games(10), shipped());
    let lessons: Vec<_> = games.iter().flat_map(lessons).collect();
    let mut prior = Network::new(shipped_weights());
    let mut loss = |model: &Model| learn::examine(model, &mut prior, &lessons)[2];
    let trained = loss(&model);
    let (width, start) = (LAYERS[2].0 + 1, model::layer_start(2));
    for head in model.heads.chunks_mut(model::HEAD) {
        head[start + width..start + 3 * width].fill(0.0);
    }
    let course = Course { epochs: 60, seed: 1, threads: 2 };
    let taught = course.learn(&model, &shipped_weights(), &lessons, &ProgressBar::hidden());
    let (forgotten, relearnt) = (loss(&model), loss(&taught));
    assert!(trained < forgotten / 2.0 && relearnt < forgotten * 0.8, "{forgotten}, {relearnt}");
}

#[test]
fn a_sequential_test_waits_for_a_clear_result() {
    let verdicts = [[0, 0, 0, 0, 3], [50, 0, 100, 0, 60], [20, 0, 100, 0, 60], [60, 0, 100, 0, 30]];
    assert_eq!(verdicts.map(|pairs| Tally(pairs).verdict()), [None, None, Some(true), Some(false)]);
    assert_eq!(Tally([10, 0, 30, 0, 10]).to_string(), "+0 Elo (-60 to +60) in 100 games");
}

#[test]
fn a_run_that_is_resumed_gives_the_weights_of_one_that_was_not() {
    let home = tempfile::tempdir().unwrap();
    let path = |name: &str| home.path().join(name);
    fs::write(path("weights.bin"), EMBEDDED_WEIGHTS.unwrap()).unwrap();
    let run = |work: &str, flags: &str| {
        let words = format!("train --games 5 --nodes 30 --no-test {flags}");
        let options = Options {
            weights: path("weights.bin"),
            work: path(work),
            ..Options::parse_from(words.split(' '))
        };
        let training = Training::open(options)?;
        training.run().map(|()| training.folder)
    };
    let straight = run("straight", "--rounds 2 --threads 1").unwrap();
    let stopped = run("resumed", "--rounds 1 --threads 2").unwrap();
    fs::remove_file(stopped.path("round-1.bin")).unwrap();
    let resumed = run("resumed", "--rounds 2 --threads 2").unwrap();
    let result = |folder: &Folder| fs::read(folder.path("mean-2.bin")).unwrap();
    assert!(result(&straight) == result(&resumed));
    assert!(result(&straight) != EMBEDDED_WEIGHTS.unwrap());
    assert!(fs::read(path("weights.bin")).unwrap() == EMBEDDED_WEIGHTS.unwrap());

    // Other weights begin a run of their own, and leave the first as it is.
    fs::write(path("weights.bin"), result(&straight)).unwrap();
    let next = run("resumed", "--rounds 1").unwrap();
    assert!(fs::read(next.path("round-0.bin")).unwrap() == result(&resumed));
    fs::write(path("weights.bin"), "short").unwrap();
    assert!(run("new", "--rounds 1").err().unwrap().to_string().contains("bytes, not 5"));
}
