//! Versus: garbage, the course of a match, and the computer's keys.

use fangkuai_kit::Asker;
use proptest::prelude::*;
use serde_json::Value;

use super::properties::any_handling;
use super::*;
use crate::bot::{Fault, LEVELS, Reply};
use crate::modern::versus::contest::{Contest, Stage};
use crate::modern::versus::round::{FORFEIT, Opponent, Versus};
use crate::piece::Kind;

const SEATS: [Seat; 2] = [Seat::FIRST, Seat::SECOND];
/// The ticks from the end of a game to the first of the next.
const BREAK: u32 = 120 + 72;

fn against(opponent: Opponent, level: u8, seed: u64) -> Versus {
    Versus::new(Contest::new([Handling::DEFAULT; 2], seed), opponent, level, seed)
}

fn two_people() -> Versus {
    against(Opponent::Person, 1, 1)
}

/// Leaves a side one drop from four lines.
fn prepare_four(game: &mut Versus, side: usize) {
    let board = ["#.........", "#########.", "#########.", "#########.", "#########."];
    let upright = Piece { kind: Kind::I, facing: 1, x: 7, y: 36 };
    arrange(&mut game.contest.fields[side].position, &board, upright);
}

fn waiting(game: &Versus) -> [u32; 2] {
    game.contest.fields.each_ref().map(|field| field.rules.waiting())
}

/// Plays a tick as the arcade does, and returns its actions.
fn tick_with_bot(game: &mut Versus, mut actions: Vec<Action>) -> Vec<Action> {
    if game.question_number().is_some() {
        actions.extend(game.take_answer(answer(&game.question(), &|| false)));
    }
    actions.extend(game.computer_moves());
    tick(game, &actions);
    actions
}

#[test]
fn both_sides_get_the_same_pieces_and_each_game_others() {
    let mut game = two_people();
    let first_game = game.state()["next"].clone();
    press(&mut game, &[DROP, DROP, DROP.of(Seat::SECOND), DROP.of(Seat::SECOND)]);
    assert_eq!(game.state()["board"], game.state()["opponent"]["board"]);
    press(&mut game, &[DROP; 30]);
    wait(&mut game, BREAK);
    assert_eq!(game.state()["next"], game.state()["opponent"]["next"]);
    assert_ne!(game.state()["next"], first_game);
}

#[test]
fn an_attack_waits_and_then_rises_with_one_hole_after_a_piece_that_clears_nothing() {
    let mut game = two_people();
    prepare_four(&mut game, 0);
    press(&mut game, &[DROP]);
    assert_eq!((waiting(&game), &game.state()["attack"]), ([0, 4], &json!(4)));
    press(&mut game, &[DROP.of(Seat::SECOND)]);
    let board = picture(&game.contest.fields[1].position);
    let garbage = &board[board.len() - 4..];
    assert!(garbage.iter().all(|row| *row == garbage[0] && row.matches('#').count() == 9));
    assert_eq!(waiting(&game), [0, 0]);
}

#[test]
fn an_attack_first_cancels_what_waits_and_nothing_rises_after_a_clear() {
    for (waits, afterwards) in [(1, [0, 3]), (4, [0, 0]), (6, [2, 0])] {
        let mut game = two_people();
        game.contest.fields[0].rules.receive(waits);
        prepare_four(&mut game, 0);
        press(&mut game, &[DROP]);
        assert_eq!(waiting(&game), afterwards);
        assert_eq!(picture(&game.contest.fields[0].position), ["#........."]);
    }
}

#[test]
fn at_most_eight_rows_rise_after_a_piece() {
    let mut game = two_people();
    game.contest.fields[0].rules.receive(11);
    press(&mut game, &[DROP]);
    let risen = game.contest.fields[0].position.stack.rows_with_garbage();
    assert_eq!((risen, waiting(&game)), (8, [3, 0]));
}

#[test]
fn attacks_of_the_same_tick_cancel_and_under_rules_1_they_cross() {
    for (attacks_cross, waits, afterwards) in
        [(false, 0, [0, 0]), (false, 3, [3, 0]), (true, 0, [4, 4]), (true, 3, [4, 1])]
    {
        let mut game = two_people();
        game.contest.attacks_cross = attacks_cross;
        game.contest.fields[0].rules.receive(waits);
        for side in 0..2 {
            prepare_four(&mut game, side);
        }
        press(&mut game, &SEATS.map(|seat| DROP.of(seat)));
        assert_eq!(waiting(&game), afterwards);
    }
}

#[test]
fn a_match_is_first_to_three_and_a_draw_counts_for_nobody() {
    let mut game = two_people();
    let [first, second] = SEATS.map(|seat| vec![DROP.of(seat); 30]);
    let both = [&first[..], &second].concat();
    for (losers, wins) in [(&first, [0, 1]), (&both, [0, 1]), (&second, [1, 1]), (&first, [1, 2])] {
        press(&mut game, losers);
        assert_eq!((game.contest.wins, game.status().over), (wins, false));
        wait(&mut game, BREAK);
    }
    press(&mut game, &first);
    assert_eq!((game.status().over, &game.state()["winner"]), (true, &json!(2)));
}

#[test]
fn between_games_keys_drop_nothing_but_a_direction_charges() {
    let handling = [Handling::whole(10, 0, 20), Handling::DEFAULT];
    let mut game = Versus::new(Contest::new(handling, 1), Opponent::Person, 1, 1);
    press(&mut game, &[DROP; 30]);
    tick(&mut game, &[LEFT, DROP, LEFT.of(Seat::SECOND)].map(Action::Press));
    wait(&mut game, BREAK);
    let columns = game.contest.fields.each_ref().map(|field| {
        assert_eq!(field.position.tally.pieces(), 0);
        field.position.piece().unwrap().sorted_cells()[0].0
    });
    assert!(columns[0] == 0 && columns[1] >= 2, "{columns:?}");
}

#[test]
fn the_computer_keeps_its_pace_and_locks_each_piece_where_the_bot_chose() {
    for level in [1, 4, 6] {
        let mut game = against(Opponent::Computer, level, 3);
        for _ in 0..25 {
            let before = game.contest.fields[1].position.clone();
            let reply = answer(&game.question(), &|| false);
            let Ok(Reply::Place(place)) = serde_json::from_value(reply.clone()) else { panic!() };
            game.take_answer(reply);
            while game.question_number().is_none() {
                game.contest.fields[0].position = Position::empty(1);
                let keys = tick_with_bot(&mut game, Vec::new());
                let kinds =
                    keys.iter().filter(|key| matches!(key, Action::Press(_)) && **key != keys[0]);
                assert_eq!(kinds.count(), 0, "several keys in one tick: {keys:?}");
            }
            let (mut expected, field) = (before.stack, &game.contest.fields[1]);
            let lines = expected.settle(place.piece);
            assert_eq!(field.position.stack, expected);
            assert!(lines == 0 || field.news.unwrap().clear.spin == place.spin);
        }
        let (ticks, pace) =
            (game.contest.totals(1).ticks, LEVELS[usize::from(level) - 1].ticks_a_piece);
        assert!((25 * pace..=28 * pace).contains(&ticks), "level {level} took {ticks} ticks");
    }
}

#[test]
fn only_an_outside_bot_forfeits() {
    let mut game = against(Opponent::Outside, 1, 1);
    let actions = game.take_answer(json!(Reply::Forfeit(Fault::Stalled)));
    tick(&mut game, &actions);
    assert_eq!([&game.state()["forfeit"], &game.state()["winner"]], [&json!("stalled"), &json!(1)]);
    let mut game = against(Opponent::Computer, 1, 1);
    tick(&mut game, &[actions[0], FORFEIT.by(Seat::SECOND, [-1])]);
    assert_eq!((game.status().over, &game.state()["forfeit"]), (false, &Value::Null));
}

proptest! {
    #![proptest_config(seeded(6))]

    /// Each side mostly plays well, so that there is garbage, and now and then just drops.
    #[test]
    fn cells_and_garbage_are_conserved(
        seed: u64,
        handling in [any_handling(), any_handling()],
        ticks in prop::collection::vec([0..12_u8, 0..12], 400),
    ) {
        let mut game = Versus::new(Contest::new(handling, seed), Opponent::Person, 1, seed);
        for moves in ticks {
            let sides = game.contest.fields.iter().zip(SEATS).zip(moves);
            let actions = sides.flat_map(|((field, seat), choice)| match choice {
                0 => vec![Action::Press(DROP.of(seat))],
                1..4 => Vec::new(),
                _ => demo::plan(&field.position).map_or(Vec::new(), |plan| plan.keys(seat)),
            });
            let actions: Vec<Action> = actions.collect();
            tick(&mut game, &actions);
            for side in 0..2 {
                let (field, other) = (&game.contest.fields[side], &game.contest.fields[1 - side].rules);
                let (tally, garbage) = (&field.position.tally, &field.rules);
                let gained = 4 * tally.pieces() + 9 * garbage.risen;
                prop_assert_eq!(cells(&field.position) + 10 * tally.lines, gained);
                let arrived = garbage.waiting() + garbage.cancelled + garbage.risen;
                prop_assert_eq!(other.attack - other.cancelled - other.met, arrived);
            }
            if game.contest.stage != Stage::Playing {
                wait(&mut game, BREAK);
            }
        }
        prop_assert!(game.contest.totals(0).attack + game.contest.totals(1).attack > 0);
    }

    #[test]
    fn a_matchs_actions_repeat_it_without_any_bot(seed: u64, level in 3..=5_u8) {
        let mut game = against(Opponent::Computer, level, seed);
        let mut replayed = game.clone();
        while !game.status().over && game.contest.totals(0).ticks < 2000 {
            let keys = game.demonstrate().into_iter();
            let own = keys.filter(|key| matches!(key, Action::Press(b) | Action::Release(b) if b.seat() == Seat::FIRST));
            tick(&mut replayed, &tick_with_bot(&mut game, own.collect()));
        }
        prop_assert!(game.contest.totals(1).pieces > 10);
        prop_assert_eq!(replayed.contest, game.contest);
    }
}

#[test]
fn only_a_match_of_two_people_has_a_second_person() {
    for (players, outside_bot, people) in [(1, false, 1), (1, true, 1), (2, false, 2)] {
        let load = crate::modern::versus::MODE.setup;
        let mut stored = load(None).unwrap().to_json();
        (stored["players"], stored["outside_bot"]) = (json!(players), json!(outside_bot));
        assert_eq!(load(Some(stored)).unwrap().people(), people);
    }
}
