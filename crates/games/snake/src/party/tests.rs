//! A party's rules on positions that are set up by keys, and whole parties under any actions.

use fangkuai_kit::{Action, ArcadeGame, Button, Flags, Lang, Random, Seat};
use serde_json::{Value, json};

use super::computer::{self, Difficulty};
use super::ground::{Ground, Size, Tile};
use super::rules::Driver::{Computer, Person};
use super::rules::{BLOCK_POINTS, BONUS_TICKS, Body, Party};
use super::setup::MODE;
use crate::cell::Direction::{self, Down, Left, Right, Up};
use crate::cell::{Food, Place};
use crate::controls::{FASTER, SLOWER, TURN, computer_turn, press};
use crate::pace::Delay;
use crate::tests::{demonstrate, open};

const SIZES: [Size; 3] = [Size::Small, Size::Medium, Size::Large];

fn at(column: i32, row: i32) -> Place {
    Place { row, column }
}

/// People on a small board without food, at a step a tick. The first head is at 5,14 and goes
/// right, and the second is at 11,2 and goes left.
fn bare(people: usize, wraps: bool, portals: bool) -> Party {
    let ground = Ground::new(Size::Small, wraps, portals);
    let mut party = Party::new(ground, &vec![Person; people], false, Delay::of_ticks(1), 0);
    for place in places_of(&party, Tile::Food(Food::Fruit)) {
        party.ground.set(place, Tile::Empty);
    }
    party
}

fn places_of(party: &Party, tile: Tile) -> Vec<Place> {
    party.ground.places().filter(|&place| party.ground.get(place) == tile).collect()
}

/// Each seat goes its way for so many steps.
fn go(party: &mut Party, ways: &[Direction], steps: usize) {
    let presses: Vec<_> = ways.iter().enumerate().map(|(seat, &way)| press(seat, way)).collect();
    for _ in 0..steps {
        party.tick(&presses);
    }
}

/// Feeds the first snake as it goes this way.
fn feed(party: &mut Party, way: Direction, fruits: usize) {
    for _ in 0..fruits {
        party.ground.set(party.ground.next(body(party, 0).head, way), Tile::Food(Food::Fruit));
        go(party, &[way], 1);
        for place in places_of(party, Tile::Food(Food::Fruit)) {
            party.ground.set(place, Tile::Empty);
        }
    }
}

fn body(party: &Party, seat: usize) -> Body {
    party.players()[seat].body.unwrap()
}

fn scores(party: &Party) -> Vec<u32> {
    party.players().iter().map(|player| player.score).collect()
}

#[test]
fn an_open_edge_leads_round_and_a_wall_kills() {
    let (mut open, mut walled) = (bare(1, true, false), bare(1, false, false));
    go(&mut open, &[Down], 3);
    go(&mut walled, &[Down], 2);
    assert_eq!(body(&open, 0).head, at(5, 0));
    assert_eq!((walled.players()[0].body, walled.players()[0].crashes), (None, 1));
}

#[test]
fn a_snake_comes_out_beyond_the_opposite_portal() {
    let mut party = bare(1, false, true);
    go(&mut party, &[Up], 3);
    let cells: Vec<Place> = party.cells(body(&party, 0)).collect();
    assert_eq!(cells, [at(5, 13), at(5, 12), at(11, 4)]);
}

#[test]
fn heads_that_meet_both_crash_and_nobody_scores() {
    let mut party = bare(2, false, false);
    go(&mut party, &[Up, Down], 6);
    go(&mut party, &[Right, Left], 3);
    assert!(party.players().iter().all(|player| player.body.is_none()));
    assert_eq!(scores(&party), [0, 0]);
}

#[test]
fn a_snake_scores_when_another_hits_its_side() {
    let mut party = bare(2, false, false);
    go(&mut party, &[Up, Down], 6);
    go(&mut party, &[Right, Left], 2);
    go(&mut party, &[Right, Down], 1);
    go(&mut party, &[Right, Left], 1);
    assert_eq!((scores(&party), party.players()[0].body), (vec![0, BLOCK_POINTS], None));
}

#[test]
fn a_head_may_follow_a_tail_closely() {
    let mut party = bare(1, false, false);
    feed(&mut party, Right, 1);
    for way in [Up, Left, Down, Right, Up] {
        go(&mut party, &[way], 1);
    }
    assert_eq!(party.players()[0].crashes, 0);
}

#[test]
fn a_long_snake_scores_double_and_a_crash_leaves_crumbs_and_costs_only_its_length() {
    let mut party = bare(1, false, false);
    feed(&mut party, Right, 8);
    assert_eq!(scores(&party), [7 * 10 + 20]);
    go(&mut party, &[Down], 2);
    assert_eq!(places_of(&party, Tile::Food(Food::Crumb)).len(), 4);
    go(&mut party, &[], 119);
    assert_eq!(party.players()[0].body, None);
    go(&mut party, &[], 1);
    assert_eq!((body(&party, 0).head, body(&party, 0).length), (at(5, 14), 3));
    assert_eq!(scores(&party), [90]);
}

#[test]
fn a_bonus_fruit_comes_and_goes() {
    let ground = Ground::new(Size::Large, true, false);
    let mut party = Party::new(ground, &[Person], true, Delay::of_ticks(60), 0);
    let mut bonuses_after = |ticks: u32| {
        go(&mut party, &[], ticks as usize);
        places_of(&party, Tile::Food(Food::Bonus)).len()
    };
    assert_eq!([719, 1, BONUS_TICKS - 1, 1].map(&mut bonuses_after), [0, 1, 1, 0]);
}

#[test]
fn nobody_steers_anothers_snake_or_changes_the_speed() {
    let ground = Ground::new(Size::Small, true, true);
    let mut left_alone = Party::new(ground, &[Computer, Person], true, Delay::of_ticks(1), 0);
    let mut party = left_alone.clone();
    left_alone.tick(&[]);
    let [faster, slower] = [FASTER, SLOWER].map(Action::Press);
    party.tick(&[press(0, Up), computer_turn(1, Up), press(2, Up), faster, faster, slower]);
    assert_eq!(party, left_alone);
    party.tick(&[computer_turn(0, Up), press(1, Down)]);
    assert_eq!([body(&party, 0).heading, body(&party, 1).heading], [Up, Down]);
}

#[test]
fn the_state_is_small_and_owns_no_memory() {
    assert!(size_of::<Party>() < 2500 && !std::mem::needs_drop::<Party>());
}

fn any_action(random: &mut Random) -> Action {
    let seat = Seat(random.below(6) as u8);
    let buttons = [Button::UP, Button::LEFT, Button::DOWN, Button::RIGHT, FASTER];
    let key = Action::Press(random.pick(&buttons).unwrap().of(seat));
    if random.below(2) == 0 { key } else { TURN.by(seat, [random.below(6) as i16 - 1]) }
}

/// Holds the board to what the snakes and the counts say.
fn assert_sound(party: &Party, fruits: usize) {
    let ground = &party.ground;
    for (seat, player) in party.players().iter().enumerate() {
        let is_own = |place: &Place| matches!(ground.get(*place), Tile::Piece(owner, _) if usize::from(owner) == seat);
        let cells: Vec<Place> = player.body.into_iter().flat_map(|b| party.cells(b)).collect();
        assert!(cells.iter().all(is_own));
        assert_eq!(ground.places().filter(is_own).count(), cells.len());
        assert_eq!(cells.last().copied(), player.body.map(|body| body.head));
    }
    assert_eq!(places_of(party, Tile::Food(Food::Fruit)).len(), fruits);
    let bonus = Vec::from_iter(party.bonus.map(|(place, _)| place));
    assert_eq!(places_of(party, Tile::Food(Food::Bonus)), bonus);
}

#[test]
fn any_actions_keep_the_board_sound_and_a_copy_goes_on_alike() {
    for seed in 0..24 {
        let mut random = Random::new(seed);
        let ground = Ground::new(SIZES[seed as usize % 3], seed % 2 == 0, seed % 4 < 2);
        let drivers: Vec<_> =
            (0..=random.below(4)).map(|_| *random.pick(&[Person, Computer]).unwrap()).collect();
        let mut party = Party::new(ground, &drivers, true, Delay::of_ticks(6), seed);
        let fruits = places_of(&party, Tile::Food(Food::Fruit)).len();
        for _ in 0..1500 {
            let mut copy = party.clone();
            let mut actions = Vec::new();
            for seat in (0..drivers.len()).filter(|_| party.pace.is_due()) {
                let way = computer::turn(&party, seat, Difficulty::Normal);
                assert_eq!(way, computer::turn(&copy, seat, Difficulty::Normal));
                actions.extend(way.map(|way| [press(seat, way), computer_turn(seat, way)]));
            }
            let stray = Vec::from_iter((random.below(8) == 0).then(|| any_action(&mut random)));
            let stepped = party.tick(&[actions.concat(), stray.clone()].concat()).is_some();
            // The seats' actions may arrive in any order.
            actions.reverse();
            copy.tick(&[actions.concat(), stray].concat());
            assert_eq!(party, copy);
            if stepped {
                assert_sound(&party, fruits);
            }
        }
    }
}

#[test]
fn each_difficulty_beats_the_one_below() {
    let difficulties = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
    let mut totals = [0; 3];
    for seed in 0..3 {
        let ground = Ground::new(Size::Medium, seed != 0, true);
        let mut party = Party::new(ground, &[Computer; 3], true, Delay::of_ticks(12), seed);
        while !party.is_over() {
            let turn =
                |seat| Some(computer_turn(seat, computer::turn(&party, seat, difficulties[seat])?));
            let turns: Vec<_> = (0..3).filter(|_| party.pace.is_due()).filter_map(turn).collect();
            party.tick(&turns);
        }
        for (total, score) in totals.iter_mut().zip(scores(&party)) {
            *total += score;
        }
    }
    assert!(0 < totals[0] && totals[0] < totals[1] && totals[1] < totals[2], "{totals:?}");
}

fn setup_with(seats: Value) -> Value {
    json!({
        "seats": seats, "difficulty": "easy", "size": "small",
        "wrap": true, "portals": true, "bonus": true,
    })
}

#[test]
fn people_are_credited_with_their_own_points_in_any_seat() {
    let setup = setup_with(json!(["computer", "person", "person"]));
    let game: Box<dyn ArcadeGame> = demonstrate(open(&MODE, setup, 1));
    let scores = game.state()["scores"].take();
    assert!(game.status().over && game.status().ranked && scores[1] != scores[2]);
    let credited = [0, 1, 2, 3].map(|seat| game.score_of(Seat(seat)));
    assert_eq!(credited, [None, scores[1].as_u64(), scores[2].as_u64(), None]);
}

#[test]
fn a_setup_with_no_snake_or_five_is_refused() {
    for seats in [json!([]), json!(vec!["person"; 5])] {
        assert!((MODE.setup)(Some(setup_with(seats))).unwrap().open(0).is_err());
    }
}

#[test]
fn the_title_shows_what_the_flags_ask_for() {
    let flag = |name| *MODE.flags.iter().find(|flag| flag.name == name).unwrap();
    let given = [
        ("players", "2"),
        ("computers", "1"),
        ("difficulty", "hard"),
        ("delay", "0.3"),
        ("size", "large"),
        ("wrap", "off"),
        ("portals", "off"),
    ];
    let flags =
        given.iter().fold(Flags::default(), |all, (name, value)| all.with(flag(*name), value));
    let mut setup = (MODE.setup)(None).unwrap();
    setup.take_flags(&flags).unwrap();
    let values: Vec<String> = setup.choice_rows(Lang::En).into_iter().map(|r| r.value).collect();
    assert_eq!(values, ["2 people, 1 computer", "Hard, 0.3 s", "Large, walls", "Bonus fruit"]);
    assert_eq!((setup.people(), setup.controls().unwrap().bindings.len()), (2, 8));
    assert!(!setup.open(0).unwrap().status().ranked);
}
