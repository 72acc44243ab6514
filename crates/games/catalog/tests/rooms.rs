//! The real games in simulated rooms.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::{iter, thread};

use fangkuai_catalog::{CATALOG, ROOM_MODES};
use fangkuai_kit::{
    Action, Frame, KeyChanges, Keymap, Lang, Prefs, Random, Screen, Seat, audit, cycle,
};
use fangkuai_online::protocol::Offer;
use fangkuai_online::simulation::{Delay, Figures, Scenario};
use fangkuai_online::{LEAVE, Lineup, Match, RUN, RoomMode, Sitter};
use serde_json::{Value, json};

fn room_mode(game: &str) -> &'static RoomMode {
    ROOM_MODES.iter().find(|mode| mode.mode.game == game).unwrap()
}

/// Plays as the menu's preview does, with a key of the mode pressed at random once in so many frames.
fn play<const GAME: usize, const SLIPS: usize>(
    game: &dyn Match,
    _: Seat,
    random: &mut Random,
) -> Vec<Action> {
    let mut actions = game.fork().demonstrate();
    if random.below(SLIPS) == 0 {
        match random.pick(ROOM_MODES[GAME].mode.controls.bindings) {
            Some(key) => actions.extend([Action::Press(key.button), Action::Release(key.button)]),
            None => actions.push(Action::Char('方')),
        }
    }
    actions
}

/// Two people, at 150 ms with 30 ms of jitter. `variant` moves each of the host's choices on.
fn scenario(game: usize, variant: u64) -> Scenario {
    let mode = ROOM_MODES[game].mode;
    let mut setup = (mode.setup)(None).unwrap();
    let mut random = Random::new(variant);
    for row in 0..setup.choice_rows(Lang::En).len() {
        for _ in 0..random.below(3) * usize::from(variant > 0) {
            setup.choose(row, if (mode.game, row) == ("gomoku", 3) { -1 } else { 1 });
        }
    }
    Scenario {
        modes: ROOM_MODES,
        offer: Offer::new(mode, setup.as_ref()),
        people: 2,
        computers: 0,
        behaviour: [play::<0, 6>, play::<1, 200>, play::<2, 50>, play::<3, 40>][game],
        answer: |question| CATALOG.answer(question, &|| false),
        delay: Delay { round_trip: 150, jitter: 30 },
        accidents_every: None,
        restarts_every: None,
    }
}

fn play_with_accidents(seed: u64) -> Figures {
    let mut random = Random::new(seed);
    let people = 1 + random.below(3);
    let scenario = Scenario {
        people,
        computers: random.below(2).max(usize::from(people == 1)),
        delay: Delay { round_trip: random.below(400) as u32, jitter: random.below(80) as u32 },
        accidents_every: Some(1500),
        restarts_every: Some(2000),
        ..scenario(seed as usize % ROOM_MODES.len(), seed)
    };
    scenario.play(seed).unwrap()
}

#[test]
fn everybody_agrees_after_delays_cuts_and_returns() {
    // `docs/online.md` has the figures of a long run.
    let count = std::env::var("FANGKUAI_MATCHES").map_or(8, |count| count.parse().unwrap());
    let (next_seed, accidents) = (AtomicU64::new(0), AtomicU32::new(0));
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                let seeds = iter::repeat_with(|| next_seed.fetch_add(1, Relaxed));
                for seed in seeds.take_while(|&seed| seed < count) {
                    accidents.fetch_add(play_with_accidents(seed).accidents, Relaxed);
                }
            });
        }
    });
    let accidents = accidents.into_inner();
    println!("{count} matches with {accidents} accidents");
    assert!(accidents > 0);
}

#[test]
fn a_match_starts_although_the_server_restarts_as_its_host_adds_a_computer() {
    const SEED_WITH_THAT_RESTART: u64 = 5535;
    assert!(play_with_accidents(SEED_WITH_THAT_RESTART).frames > 0);
}

#[test]
fn at_150_ms_only_a_shared_board_is_ever_corrected() {
    for (game, mode) in ROOM_MODES.iter().enumerate() {
        let Figures { frames, corrections, bytes, ticks_late, samples, .. } =
            scenario(game, 0).play(1).unwrap();
        let a_minute = f64::from(corrections) * 3600.0 / f64::from(frames);
        println!(
            "{}: {a_minute:.1} corrections a minute, {} bytes a second, a field shown {} ms late",
            mode.mode.id(),
            bytes * 60 / frames as usize,
            ticks_late * 1000 / 60 / samples,
        );
        match mode.mode.game {
            "snake" => assert!(a_minute < 10.0),
            _ => assert_eq!(corrections, 0),
        }
    }
}

fn open(game: &str, people: usize, computers: usize, viewer: Option<u8>) -> Box<dyn Match> {
    let mode = room_mode(game);
    let name = |seat: usize| ["Ann", "Wolfeschlegelste", "王小明"][seat % 3].to_owned();
    let mut seats =
        Vec::from_iter((0..people).map(|seat| Sitter { name: name(seat), ..Sitter::default() }));
    seats.resize(people + computers, Sitter::computer());
    let mut setup = (mode.mode.setup)(None).unwrap().to_json();
    setup["lineup"] = json!(Lineup { seats, viewer });
    (mode.open)(setup, 7).unwrap()
}

/// Plays a tick with actions as a replay writes them, and returns the state.
fn tick(game: &mut dyn Match, words: &str) -> Value {
    let action = |word: &str| match word.split_at(1) {
        ("+", name) => Action::Press(fangkuai_kit::Button::parse(name).unwrap()),
        (_, decision) => Action::Decision(fangkuai_kit::Decision::parse(decision).unwrap()),
    };
    game.tick(&Vec::from_iter(words.split_whitespace().map(action)), &mut Vec::new());
    game.state()
}

#[test]
fn gomoku_takes_no_stone_out_of_turn_and_no_draw_or_take_back_without_consent() {
    let mut game = open("gomoku", 2, 0, None);
    let stones = |state: Value| state["board"].to_string().matches(['X', 'O']).count();
    assert_eq!(stones(tick(&mut *game, "=move2,0,0 =move,7,7 =move,8,8 =move2,7,7")), 1);
    assert_eq!(stones(tick(&mut *game, "=move2,1,1 +undo +undo")), 2);
    assert_eq!(stones(tick(&mut *game, "+undo2")), 0);
    assert_eq!(tick(&mut *game, "+hint +hint =move,7,7 +hint2")["winner"], Value::Null);
    let mut drawn = game.fork();
    assert_eq!(tick(&mut *drawn, "+hint")["places"], json!([1, 1]));
    assert_eq!(tick(&mut *game, "+new-game")["winner"], Value::Null);
    assert_eq!(tick(&mut *game, "+new-game")["places"], json!([2, 1]));
}

#[test]
fn a_gomoku_player_who_never_moves_loses_after_ten_minutes() {
    let mut game = open("gomoku", 2, 0, None);
    for _ in 0..10 * 60 * 60 {
        game.tick(&[], &mut Vec::new());
    }
    assert!(!game.status().over);
    assert_eq!(tick(&mut *game, "")["places"], json!([2, 1]));
}

#[test]
fn a_tetris_player_cannot_outlast_the_others_by_standing_still() {
    let mut game = open("tetris", 2, 0, None);
    let state = tick(&mut *game, &format!("=run2,100,0{}", " +drop2".repeat(20)));
    assert_eq!((&state["fields"][1]["out"], &state["places"]), (&json!(true), &Value::Null));
    let mut topped_out_sooner = game.fork();
    assert_eq!(tick(&mut *topped_out_sooner, &"+drop ".repeat(20))["places"], json!([2, 1]));
    assert_eq!(tick(&mut *game, "=run,100,0")["places"], json!([1, 2]));
}

#[test]
fn tetris_attacks_go_to_the_chosen_target_and_arrive_even_if_denied() {
    let mut game = open("tetris", 3, 0, Some(0));
    assert_eq!(tick(&mut *game, "+hint")["fields"][0]["target"], 2);
    while game.attacks_on(Seat(2)) == Some(0) {
        let mut actions = game.demonstrate();
        actions.push(RUN.by(Seat::FIRST, [1, 0]));
        game.tick(&actions, &mut Vec::new());
    }
    assert_eq!(game.attacks_on(Seat::SECOND), Some(0));
    assert_eq!(tick(&mut *game, "=run3,100,0")["fields"][2]["waiting"], 0);
    assert_ne!(tick(&mut *game, "=run3,1,0")["fields"][2]["waiting"], 0);
}

#[test]
fn every_match_is_drawn_well_in_every_frame_and_ends_when_its_people_have_left() {
    for mode in ROOM_MODES {
        let (id, most) = (mode.mode.id(), *mode.seats.end());
        let keys = Keymap::new(mode.mode.controls, &KeyChanges::new(), &KeyChanges::new());
        for (nth, seats) in [2, most.min(3), most].into_iter().enumerate() {
            let people = seats - nth % 2;
            let viewer = (nth < 2).then_some(cycle(1, 0, people) as u8);
            let mut game = open(mode.mode.game, people, seats - people, viewer);
            for moment in 0..=people {
                if moment > 0 {
                    game.tick(&[LEAVE.by(Seat(moment as u8 - 1), [])], &mut Vec::new());
                }
                if moment > 1 && moment < people {
                    continue;
                }
                for (frame, lang) in
                    Frame::ALL.into_iter().flat_map(|f| [(f, Lang::En), (f, Lang::Zh)])
                {
                    let (mut canvas, prefs) = (frame.canvas(), Prefs::default());
                    let draw = || game.draw(&mut Screen::new(&mut canvas, lang, &prefs, &keys));
                    assert_eq!(audit::faults_in(draw), [""; 0], "{id} {frame:?} {seats} {moment}");
                }
            }
            assert!(game.status().over, "{id}");
            assert_eq!(game.places().len(), seats);
        }
    }
}
