//! The autopilot against a plain Hamiltonian cycle, on the default board and the same seeds.
//!
//! `cargo bench -p fangkuai-snake --bench snake_autopilot`

use std::process::ExitCode;

use fangkuai_kit::{Action, ArcadeGame, Button};
use fangkuai_snake::{CLASSIC as MODE, PILOT};
use serde_json::json;

const SEEDS: u64 = 1000;
/// The share of the cycle's steps that the autopilot may take.
const TARGET: f64 = 0.70;
/// The room inside the walls, and where in it the head starts.
const ROWS: u32 = 16;
const COLUMNS: u32 = 18;
const START: (u32, u32) = (1, 3);
/// No fruit is more than a tour away.
const MOST_STEPS: u32 = (ROWS * COLUMNS).pow(2);

/// Plays at a step a tick, and returns the steps that filled the board.
fn fill(seed: u64, mut act: impl FnMut(&mut dyn ArcadeGame) -> Vec<Action>) -> Option<u32> {
    let setup = (MODE.setup)(Some(json!({ "board": null, "delay": 1 }))).unwrap();
    let mut game = setup.open(seed).unwrap();
    let ticks = (1..=MOST_STEPS).find(|_| {
        let actions = act(game.as_mut());
        game.tick(&actions, &mut Vec::new());
        game.status().over
    });
    ticks.filter(|_| game.state()["won"] == true)
}

fn by_autopilot(seed: u64) -> Option<u32> {
    let mut tab = Some(vec![Action::Press(PILOT)]);
    // The tick of the Tab key has no step.
    fill(seed, |game| tab.take().unwrap_or_else(|| game.computer_moves())).map(|ticks| ticks - 1)
}

/// Down the first column, then row by row back up.
fn by_cycle(seed: u64) -> Option<u32> {
    let (mut row, mut column) = START;
    fill(seed, |_| {
        let goes_right = row % 2 == 1;
        let is_at_rows_end =
            if goes_right { column == COLUMNS - 1 } else { column == 1 && row > 0 };
        let button;
        (button, row, column) = match column {
            0 if row < ROWS - 1 => (Button::DOWN, row + 1, column),
            _ if is_at_rows_end => (Button::UP, row - 1, column),
            _ if goes_right => (Button::RIGHT, row, column + 1),
            _ => (Button::LEFT, row, column - 1),
        };
        vec![Action::Press(button)]
    })
}

/// Prints a player's figures, and returns them: the boards filled and their mean steps.
fn measure(name: &str, player: fn(u64) -> Option<u32>) -> (u64, f64) {
    let steps: Vec<u32> = (0..SEEDS).filter_map(player).collect();
    let mean = f64::from(steps.iter().sum::<u32>()) / steps.len() as f64;
    let most = steps.iter().max().unwrap_or(&0);
    println!("{name:<10} filled {} of {SEEDS}, mean {mean:.0} steps, most {most}", steps.len());
    (steps.len() as u64, mean)
}

fn main() -> ExitCode {
    let (_, baseline) = measure("cycle", by_cycle);
    let (filled, mean) = measure("autopilot", by_autopilot);
    let share = mean / baseline;
    println!("autopilot / cycle: {share:.3} (target: at most {TARGET})");
    if filled == SEEDS && share <= TARGET { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
