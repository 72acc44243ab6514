//! Whole matches over simulated lines.

use fangkuai_online::simulation::{Behaviour, Delay, Scenario};
use serde_json::Value;

use crate::toys::{MODES, offer, press_at_random};

fn scenario(mode: &str) -> Scenario {
    Scenario {
        modes: MODES,
        offer: offer(mode),
        people: 2,
        computers: 0,
        behaviour: press_at_random,
        answer: |_| Value::Null,
        delay: Delay { round_trip: 150, jitter: 30 },
        accidents_every: None,
        restarts_every: None,
    }
}

#[test]
fn everybody_agrees_whatever_the_delays_cuts_reloads_and_restarts() {
    let mut accidents = 0;
    // `docs/online.md` has the figures of a long run.
    let count = std::env::var("FANGKUAI_MATCHES").map_or(90, |count| count.parse().unwrap());
    for seed in 0..count {
        let scenario = Scenario {
            people: 2 + seed % 4,
            computers: seed % 2,
            delay: Delay { round_trip: seed as u32 % 89 * 9, jitter: seed as u32 % 7 * 20 },
            accidents_every: Some(900),
            restarts_every: Some(1500),
            ..scenario(["board", "fields", "turns"][seed % 3])
        };
        accidents += scenario.play(seed as u64).unwrap().accidents;
    }
    println!("{count} matches with {accidents} accidents");
    assert!(accidents > 100);
}

#[test]
fn a_players_own_field_is_never_corrected() {
    for seed in 0..20 {
        let delay = Delay { round_trip: seed * 50, jitter: seed * 10 };
        let figures =
            Scenario { people: 3, delay, ..scenario("fields") }.play(seed.into()).unwrap();
        assert_eq!(figures.corrections, 0, "seed {seed}");
        assert!(figures.frames > 1500);
    }
}

#[test]
fn on_a_shared_board_own_keys_reach_the_server_in_time() {
    // Each of the computer's presses is a correction, and so is each of about fifty keys if it is late.
    let behaviour: Behaviour = |game, seat, random| {
        if seat.0 == 0 { press_at_random(game, seat, random) } else { Vec::new() }
    };
    let alone = Scenario { people: 1, computers: 1, behaviour, ..scenario("board") };
    let computer_presses = 600 / 25;
    for seed in 0..10 {
        let corrections = alone.play(seed).unwrap().corrections;
        assert!(
            (computer_presses - 2..computer_presses + 4).contains(&corrections),
            "{corrections}"
        );
    }
}
