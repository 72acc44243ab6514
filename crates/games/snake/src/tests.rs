//! Whole rounds: the autopilot, and every mode under any actions.

use fangkuai_kit::{Action, ArcadeGame, Button, Mode, Phrase, Random, Seat};
use serde_json::{Value, json};

use super::controls::{FASTER, PILOT, SLOWER, TURN};
use super::pace::Delay;
use super::pilot::Sight;
use super::solo::{LevelRules, Solo};
use super::{GAME, classic, levels, snk, versus};

/// More ticks than any of these rounds needs.
const MOST_TICKS: u32 = 60_000;

pub fn open(mode: &Mode, setup: Value, seed: u64) -> Box<dyn ArcadeGame> {
    (mode.setup)(Some(setup)).unwrap().open(seed).unwrap()
}

/// The classic mode at a step a tick.
fn quick(board: Option<&str>, seed: u64) -> Box<dyn ArcadeGame> {
    let board = board.map(|board| board.replace('/', "\n"));
    open(&classic::MODE, json!({ "board": board, "delay": 1 }), seed)
}

pub fn tick(game: &mut dyn ArcadeGame, mut actions: Vec<Action>) {
    actions.extend(game.computer_moves());
    game.tick(&actions, &mut Vec::new());
}

/// Plays a round to its end with the key presses of the menu's preview.
pub fn demonstrate(mut game: Box<dyn ArcadeGame>) -> Box<dyn ArcadeGame> {
    for _ in 0..MOST_TICKS {
        if game.status().over {
            break;
        }
        let keys = game.demonstrate();
        tick(game.as_mut(), keys);
    }
    game
}

/// Presses Tab, and returns the ticks until the round ended, or `most`.
fn fly(game: &mut dyn ArcadeGame, most: u32) -> u32 {
    tick(game, vec![Action::Press(PILOT)]);
    let mut ticks = 0;
    while ticks < most && !game.status().over {
        tick(game, Vec::new());
        ticks += 1;
    }
    ticks
}

#[test]
fn the_autopilot_fills_the_default_board_and_is_not_ranked() {
    let mut game = quick(None, 1);
    assert!(game.status().ranked);
    let steps = fly(game.as_mut(), MOST_TICKS);
    assert_eq!((&game.state()["won"], &game.state()["length"]), (&json!(true), &json!(16 * 18)));
    assert!(steps < 14_000, "{steps}");
    assert!(!game.status().ranked);
}

#[test]
fn the_autopilot_fills_other_bare_rooms_from_any_start() {
    let rooms = ["dD  /    /   *", " *   /     /  A<a/     ", "s     /v     /S   * /      /      "];
    for (room, seed) in rooms.iter().flat_map(|room| (0..10).map(move |seed| (room, seed))) {
        let mut game = quick(Some(room), seed);
        fly(game.as_mut(), MOST_TICKS);
        assert_eq!(game.state()["won"], true, "{room}, seed {seed}: {}", game.state());
    }
}

#[test]
fn the_autopilot_finds_a_fruit_far_beyond_its_search() {
    let row = " ".repeat(150);
    let board = format!("d>D{row}/{}{}*    /{row}", format!("{row}/").repeat(100), &row[5..]);
    let mut game = quick(Some(&board), 0);
    fly(game.as_mut(), 260);
    assert_eq!(game.state()["eaten"], 1);
}

#[test]
fn two_computer_snakes_do_not_circle_one_fruit_for_ever() {
    let board = "         \n  dD*Aa  \n         \n         \n         ";
    for seed in 0..10 {
        let setup = json!({ "level": 12, "board": board, "goal": 1, "delay": 1 });
        let mut game = open(&levels::MODE, setup, seed);
        assert!(fly(game.as_mut(), 300) < 300, "seed {seed}: {}", game.state());
    }
}

#[test]
fn the_autopilot_keeps_eating_in_a_winding_dead_end() {
    for seed in 0..3 {
        let mut game = quick(Some(include_str!("levels/11-spiral.snk")), seed);
        fly(game.as_mut(), 1500);
        assert!(game.state()["eaten"].as_u64() >= Some(20), "seed {seed}: {}", game.state());
    }
}

#[test]
fn a_level_won_by_the_autopilot_opens_nothing() {
    let mut game = (levels::MODE.setup)(None).unwrap().open(0).unwrap();
    fly(game.as_mut(), MOST_TICKS);
    assert_eq!(game.state()["won"], true);
    assert_eq!(game.progress(&Value::Null).unwrap(), None);
}

#[test]
fn a_rival_that_reaches_the_goal_first_wins_the_level() {
    let setup = json!({ "level": 1, "board": "dD    \ndD**  ", "goal": 2, "delay": 1 });
    let mut game = open(&levels::MODE, setup, 0);
    for _ in 0..2 {
        game.tick(&[], &mut Vec::new());
    }
    assert!(game.status().over);
    assert_eq!((&game.state()["won"], &game.state()["rival_eaten"]), (&json!(false), &json!(2)));
}

#[test]
fn a_dead_rival_leaves_a_level_after_ten_steps() {
    let board = format!("dD{}\ndD#", " ".repeat(20));
    let mut game =
        open(&levels::MODE, json!({ "level": 1, "board": board, "goal": 1, "delay": 1 }), 0);
    for _ in 0..10 {
        game.tick(&[], &mut Vec::new());
    }
    assert_eq!(game.state()["board"][1], "dx#");
    game.tick(&[], &mut Vec::new());
    assert_eq!(game.state()["board"][1], "  #");
}

#[test]
fn a_fruit_is_worth_what_the_slowest_step_towards_it_says() {
    let mut game = open(&classic::MODE, json!({ "board": "dD **#", "delay": 12 }), 0);
    for _ in 0..12 {
        game.tick(&[], &mut Vec::new());
    }
    game.tick(&[Action::Press(FASTER)], &mut Vec::new());
    for _ in 0..5 {
        game.tick(&[], &mut Vec::new());
    }
    assert_eq!(game.status().score, 10);
    for _ in 0..6 {
        game.tick(&[], &mut Vec::new());
    }
    assert_eq!(game.status().score, 10 + 20);
}

#[test]
fn stars_go_by_the_length_in_classic_and_by_the_speed_in_a_level() {
    let level = LevelRules {
        level: 2,
        goal: 2,
        name: Phrase::same(""),
        tip: None,
        rival_sight: Sight::FULL,
        is_last: false,
    };
    let stars = |mut game: Solo| {
        while game.end.is_none() {
            game.play_tick(&[], &mut Vec::new());
        }
        game.stars()
    };
    let level_at = |ticks| stars(Solo::level("dD**", level, Delay::of_ticks(ticks), 0).unwrap());
    assert_eq!([18, 12, 6].map(level_at), [Some(1), Some(2), Some(3)]);
    assert_eq!(stars(Solo::level("dD#*", level, Delay::default(), 0).unwrap()), None);
    assert_eq!(stars(Solo::classic(None, Delay::default(), 0).unwrap()), Some(0));
    assert_eq!(stars(Solo::classic(Some("dD**"), Delay::default(), 0).unwrap()), None);
}

#[test]
fn the_pad_names_what_its_autopilot_button_does_now() {
    let mut game = quick(None, 0);
    let label = |game: &dyn ArcadeGame| game.pad().unwrap().last().map(|(_, label)| label.en);
    assert_eq!(label(game.as_ref()), Some("Autopilot"));
    fly(game.as_mut(), 0);
    assert_eq!(label(game.as_ref()), Some("Take over"));
}

#[test]
fn damaged_setups_are_refused() {
    for (mode, setup) in [
        (0, json!({ "board": null, "delay": 0 })),
        (0, json!({ "board": "d>x", "delay": 12 })),
        (0, json!({ "board": format!("dD{}", " ".repeat(1 << 20)), "delay": 12 })),
        (1, json!({ "level": 0, "board": "dD", "goal": 1, "delay": 12 })),
        (1, json!({ "level": u32::MAX, "board": "dD", "goal": 1, "delay": 12 })),
        (1, json!({ "level": 1, "board": "dD", "goal": 0, "delay": 12 })),
        (2, json!({ "board": "dD dx", "delay": 12, "opponent": "friend" })),
    ] {
        assert!((GAME.modes[mode].setup)(Some(setup)).and_then(|setup| setup.open(0)).is_err());
    }
}

fn any_action(random: &mut Random) -> Action {
    let steering = [Button::UP, Button::LEFT, Button::DOWN, Button::RIGHT];
    let others = [SLOWER, FASTER, PILOT, Button::new("drop")];
    let buttons = [steering, steering.map(|button| button.of(Seat::SECOND)), others].concat();
    let button = *random.pick(&buttons).unwrap();
    // Some of these name a snake or a direction that does not exist.
    let computer = TURN.by(Seat(random.below(6) as u8), [random.below(6) as i16]);
    *random.pick(&[Action::Press(button), Action::Held(button, u16::MAX), computer]).unwrap()
}

#[test]
fn any_actions_keep_the_board_valid_and_repeat_without_the_computer() {
    let board = "dD   *  \n  * Aa  \n dD  #    \n*   Aa\ndD   * >\n     d>x";
    for seed in 0..150 {
        let setup =
            json!({ "board": board, "delay": 1, "level": 14, "goal": 9, "opponent": "hard" });
        let mode = [&classic::MODE, &levels::MODE, &versus::MODE][seed as usize % 3];
        let (mut game, mut replay) = (open(mode, setup.clone(), seed), open(mode, setup, seed));
        let mut random = Random::new(seed);
        for _ in 0..400 {
            let mut actions = game.demonstrate();
            actions.extend(game.computer_moves());
            if random.below(4) == 0 {
                actions.push(any_action(&mut random));
            }
            game.tick(&actions, &mut Vec::new());
            replay.tick(&actions, &mut Vec::new());
            if game.status().over {
                break;
            }
        }
        assert_eq!((game.status(), game.state()), (replay.status(), replay.state()));
        let rows: Vec<String> = serde_json::from_value(game.state()["board"].take()).unwrap();
        assert_eq!(snk::parse(rows.join("\n").into()).unwrap().strays, 1);
    }
}
