//! The rules of a round, action by action.

use fangkuai_gomoku_engine::Rule;
use fangkuai_kit::Random;

use super::*;

const UNDO: Action = Action::Press(controls::UNDO);
const HINT: Action = Action::Press(controls::HINT);

fn start(players: Players, level: u8) -> Rules {
    Rules::new(&GomokuSetup { players, level, ..Default::default() }).unwrap()
}

fn send(rules: &mut Rules, actions: &[Action]) -> Vec<Sound> {
    let mut sounds = Vec::new();
    for &action in actions {
        rules.act(action, &mut sounds);
    }
    rules.tick(&mut sounds);
    sounds
}

/// Plays for whoever is to move.
fn put(rules: &mut Rules, (x, y): Point) -> Vec<Sound> {
    let computer = Answer::Move((x, y)).to_action();
    send(rules, &[if rules.computer_to_move() { computer } else { Action::Point(x, y) }])
}

/// Plays until `winner` has five in the top row, after `wasted` stones elsewhere.
fn win(rules: &mut Rules, winner: Stone, wasted: u8) {
    let mut own = (0..wasted).map(|n| (2 * n, 9)).chain((0..5).map(|x| (x, 0)));
    let mut other = (0..).map(|n| (n % 7 * 2, 11 + n / 7 * 2));
    while rules.outcome().is_none() {
        let point = if rules.board.turn() == winner { own.next() } else { other.next() };
        put(rules, point.unwrap());
    }
}

#[test]
fn a_win_scores_by_level_and_then_by_shortness() {
    for (players, winner, level, wasted, score) in [
        (Players::PersonFirst, Stone::Black, 0, 0, 1000),
        (Players::PersonFirst, Stone::Black, 3, 4, 3960),
        (Players::ComputerFirst, Stone::White, 3, 4, 3960),
        (Players::PersonFirst, Stone::White, 3, 0, 0),
        (Players::TwoPeople, Stone::Black, 3, 0, 0),
    ] {
        let mut rules = start(players, level);
        win(&mut rules, winner, wasted);
        let expected = Status { score, level: level.into(), over: true, ranked: score > 0 };
        assert_eq!(rules.status(), expected, "{players:?} {winner:?}");
    }
}

#[test]
fn a_hint_an_undo_or_a_record_keeps_a_win_out_of_the_best_ten() {
    let record = Record { size: 20, moves: Vec::new() };
    let mut loaded = Rules::new(&GomokuSetup { record, ..Default::default() }).unwrap();
    let [mut hinted, mut undone, mut alone] = [(); 3].map(|()| start(Players::PersonFirst, 1));
    send(&mut hinted, &[HINT]);
    send(&mut undone, &[Action::Point(7, 7), UNDO]);
    send(&mut alone, &[UNDO]);
    let ranked = [&mut loaded, &mut hinted, &mut undone, &mut alone].map(|rules| {
        win(rules, Stone::Black, 0);
        rules.status().ranked
    });
    assert_eq!(ranked, [false, false, false, true]);
}

#[test]
fn undo_goes_back_to_the_players_turn() {
    let mut rules = start(Players::ComputerFirst, 1);
    for (moves, left) in [(1, 1), (2, 1), (3, 1), (4, 3), (5, 3)] {
        while rules.board.moves().len() < moves {
            let x = rules.board.moves().len() as u8;
            put(&mut rules, (x, 0));
        }
        send(&mut rules, &[UNDO]);
        assert_eq!(rules.board.moves().len(), left, "after {moves} moves");
    }
}

#[test]
fn nobody_moves_out_of_turn_or_on_a_stone() {
    let mut rules = start(Players::PersonFirst, 1);
    send(&mut rules, &[Answer::Move((0, 0)).to_action()]);
    send(&mut rules, &[Action::Point(1, 1), Action::Point(2, 2)]);
    put(&mut rules, (3, 3));
    assert_eq!(put(&mut rules, (3, 3)), [Sound::Miss]);
    assert_eq!(rules.board.moves(), [(1, 1), (3, 3)]);
}

#[test]
fn a_hint_takes_the_cursor_along_unless_it_comes_too_late() {
    let mut rules = start(Players::TwoPeople, 1);
    let answer = Answer::Hint((2, 3)).to_action();
    send(&mut rules, &[HINT, Action::Point(9, 9), answer]);
    assert_eq!((rules.hint, rules.cursor), (Hint::None, (9, 9)));
    send(&mut rules, &[HINT, answer]);
    assert_eq!((rules.hint, rules.cursor), (Hint::Given((2, 3)), (2, 3)));
}

#[test]
fn a_held_arrow_runs_to_the_edge_but_not_past_the_end_of_the_game() {
    let mut rules = start(Players::TwoPeople, 1);
    let wait = |rules: &mut Rules| {
        for _ in 0..60 {
            send(rules, &[]);
        }
    };
    send(&mut rules, &[Action::Press(Button::RIGHT)]);
    wait(&mut rules);
    assert_eq!(rules.cursor, (14, 7));
    win(&mut rules, Stone::Black, 0);
    send(&mut rules, &[UNDO]);
    wait(&mut rules);
    assert_eq!(rules.cursor, (4, 0));
}

fn club(players: Players, rule: Rule, opening: Opening, clock: Option<&str>) -> Rules {
    let clock = clock.map(|text| text.parse().unwrap());
    Rules::new(&GomokuSetup { players, rule, opening, clock, ..Default::default() }).unwrap()
}

#[test]
fn a_forbidden_point_is_refused_with_its_reason_to_black_alone() {
    let mut rules = club(Players::TwoPeople, Rule::Renju, Opening::Free, None);
    for point in [(5, 7), (0, 0), (6, 7), (0, 2), (7, 5), (0, 4), (7, 6), (0, 6)] {
        put(&mut rules, point);
    }
    assert_eq!(put(&mut rules, (7, 7)), [Sound::Miss]);
    assert_eq!(rules.refused, Some(((7, 7), Foul::DoubleThree)));
    put(&mut rules, (14, 14));
    assert_eq!((put(&mut rules, (7, 7)), rules.refused), (vec![Sound::Land], None));
}

#[test]
fn under_swap2_a_person_may_end_with_either_colour_and_undo_the_choice() {
    let mut rules = club(Players::ComputerFirst, Rule::Standard, Opening::Swap2, None);
    for x in 0..3 {
        put(&mut rules, (x, 7));
    }
    assert!(!rules.can_undo() && !rules.can_hint());
    send(&mut rules, &[Action::Point(9, 9), Action::Press(OPTIONS[0])]);
    assert!(rules.computer_to_move() && rules.is_persons(Stone::Black));
    put(&mut rules, (3, 7));
    send(&mut rules, &[UNDO, Action::Press(OPTIONS[2]), Action::Point(4, 4), Action::Point(5, 5)]);
    send(
        &mut rules,
        &[Action::Press(OPTIONS[0]), Answer::Swap2(Swap2Decision::Take(Stone::Black)).to_action()],
    );
    assert_eq!(rules.board.moves().len(), 5);
    assert!(rules.person_to_move() && rules.is_persons(Stone::White));
}

#[test]
fn the_clock_adds_its_increment_and_ends_the_game_and_undo_gives_time_back() {
    let mut rules = club(Players::TwoPeople, Rule::Freestyle, Opening::Free, Some("1+2"));
    let left = |rules: &Rules| Player::BOTH.map(|who| rules.clocks.as_ref().unwrap().left(who));
    for _ in 0..60 {
        send(&mut rules, &[]);
    }
    put(&mut rules, (7, 7));
    assert_eq!(left(&rules), [61 * 60, 60 * 60 - 1]);
    for _ in 0..3598 {
        send(&mut rules, &[]);
    }
    assert_eq!(rules.outcome(), None);
    send(&mut rules, &[]);
    assert_eq!((rules.outcome(), rules.is_out_of_time()), (Some(Outcome::Won(Stone::Black)), true));
    send(&mut rules, &[UNDO]);
    assert_eq!((rules.outcome(), left(&rules)), (None, [3599, 3600]));
}

#[test]
fn any_actions_leave_a_legal_game() {
    let mut random = Random::new(9);
    for round in 0..18 {
        let (players, rule) = (Players::ALL[round % 3], Rule::ALL[round / 3 % 3]);
        let opening = [Opening::Free, Opening::Swap2][round / 9];
        let record = Record { size: 6, moves: Vec::new() };
        let setup = GomokuSetup { players, rule, opening, record, ..Default::default() };
        let mut rules = Rules::new(&setup).unwrap();
        for _ in 0..1500 {
            let [x, y] = [7, 7].map(|bound| random.below(bound) as u8);
            let action = match random.below(40) {
                0 | 1 => UNDO,
                2 => HINT,
                3 => Answer::Hint((x, y)).to_action(),
                4 => Answer::Swap2(*random.pick(&Swap2Decision::ALL).unwrap()).to_action(),
                5 => Action::Press(*random.pick(&OPTIONS).unwrap()),
                6..10 => Action::Press(*random.pick(&ARROWS).unwrap()),
                10..20 => Action::Point(x, y),
                _ => Answer::Move((x, y)).to_action(),
            };
            send(&mut rules, &[action]);
            assert!(rules.board.contains(rules.cursor) && rules.board.last_foul().is_none());
            assert_eq!(rules.record().board(rule).unwrap(), rules.board);
            assert_eq!(rules.status().over, rules.board.outcome().is_some());
        }
    }
}
