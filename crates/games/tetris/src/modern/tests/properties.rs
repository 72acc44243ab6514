//! What holds whatever keys are pressed.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::modern::demo;
use crate::modern::practice::round::ADVICE;
use crate::modern::rules::dealer::Dealer;
use crate::modern::rules::handling::Tenths;
use crate::modern::rules::stack::COLUMNS;

const STEERING: [Button; 6] = [LEFT, RIGHT, DOWN, CLOCKWISE, ANTICLOCKWISE, HALF_TURN];

fn any_action() -> impl Strategy<Value = Action> {
    let button =
        || select([&STEERING[..], &[DROP, HOLD, UNDO, HINT, GRAVITY, Button::UP]].concat());
    prop_oneof![
        8 => button().prop_map(Action::Press),
        6 => button().prop_map(Action::Release),
        1 => (button(), any::<u16>()).prop_map(|(button, ticks)| Action::Held(button, ticks)),
        1 => (0..3_u8, prop_oneof![0..50_000_u32, any::<u32>()])
            .prop_map(|(change, digits)| advice_from_digits(change, digits)),
    ]
}

/// Advice whose place has the digits `FXXYY`: the facing, and the column and row with 2 added.
fn advice_from_digits(change: u8, digits: u32) -> Action {
    let facing = (digits / 10_000).try_into().unwrap_or(i16::MAX);
    let column = (digits / 100 % 100) as i16 - 2;
    let row = (digits % 100) as i16 - 2;
    ADVICE.by(Seat::FIRST, [change.into(), facing, column, row])
}

pub fn any_handling() -> impl Strategy<Value = Handling> {
    let tenths = |range: std::ops::Range<u32>| range.prop_map(Tenths);
    let or_none = |range| prop_oneof![Just(Tenths(0)), tenths(range)];
    (tenths(10..120), or_none(1..30), or_none(1..40), select(&[0, 1, 20, 100][..]))
        .prop_map(|(das, arr, das_cut, soft_drop)| Handling { das, arr, das_cut, soft_drop })
}

/// Practice on a ragged board, with any handling.
fn any_round() -> impl Strategy<Value = Practice> {
    let board = prop::collection::vec("[.#]{4}[.][.#]{5}", 0..14);
    (board, "[IJLOSTZ]{1,9}", any_handling()).prop_map(|(board, queue, handling)| {
        let board: Vec<&str> = board.iter().map(String::as_str).collect();
        practice_with(handling, &board, &queue)
    })
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn random_keys_never_overlap_or_lose_cells_and_always_repeat(
        mut game in any_round(),
        ticks in prop::collection::vec(prop::collection::vec(any_action(), 0..4), 0..300),
    ) {
        let (mut twin, given) = (game.clone(), cells(&game.field.position));
        for actions in ticks {
            tick(&mut game, &actions);
            tick(&mut twin, &actions);
            let well = game.field.position.stack.well();
            prop_assert!(game.field.position.piece().is_none_or(|piece| well.fits(piece.cells())));
            prop_assert!(well.rows().iter().all(|&row| row < well.full_row()));
            prop_assert_eq!(cells(&game.field.position) + game.field.lines() * COLUMNS as u32, given + 4 * locked(&game));
        }
        let lettered = stack(&game).concat().replace('.', "").len();
        prop_assert_eq!(lettered as u32, cells(&game.field.position));
        prop_assert_eq!(game, twin);
    }

    #[test]
    fn every_bag_is_complete_and_was_previewed(seed: u64) {
        let mut dealer = Dealer::new(&[], seed);
        for _ in 0..20 {
            let previews = dealer.previews();
            let mut bag = [(); 7].map(|()| dealer.deal());
            prop_assert_eq!(&bag[..5], previews);
            bag.sort_by_key(|kind| kind.letter());
            prop_assert_eq!(String::from_iter(bag.map(|kind| kind.letter())), "IJLOSTZ");
        }
    }

    /// Random keys seldom stall for long, so this player tries its keys out, and takes the first
    /// that keeps the piece in play and highest.
    #[test]
    fn no_piece_can_stall_for_ever(
        mut game in any_round(),
        choices in prop::collection::vec(prop::collection::vec(select(&STEERING[..]), 0..3), 2..8),
    ) {
        while locked(&game) == 0 {
            let tried = choices.iter().map(|keys| {
                let mut game = game.clone();
                press(&mut game, keys);
                wait(&mut game, 19);
                game
            });
            let depth = |game: &Practice| game.field.position.piece().map(|piece| piece.y);
            game = tried.min_by_key(|game| (locked(game), depth(game))).unwrap();
            prop_assert!(game.field.ticks < 3 * 60 * 60, "still in play after three minutes");
        }
    }

    #[test]
    fn the_preview_players_keys_lock_the_piece_where_it_planned(mut game in any_round()) {
        game.field.handling = Handling::default();
        let plan = demo::plan(&game.field.position).unwrap();
        let mut expected = game.field.position.stack.clone();
        expected.settle(plan.place);
        tick(&mut game, &plan.keys(Seat::FIRST));
        prop_assert_eq!(game.field.position.stack, expected);
    }

    #[test]
    fn a_picture_that_is_read_reads_back_the_same(text in "[.# tT\t\r\n■]{0,60}") {
        if let Ok(stack) = Stack::parse(&text) {
            prop_assert_eq!(Stack::parse(&stack.picture(20).join("\n")).unwrap(), stack);
        }
    }
}
