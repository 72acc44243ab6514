//! Lessons, puzzles, the coach and the review's second try.

use fangkuai_bgi::Color;
use fangkuai_gomoku_engine::Rule;
use fangkuai_gomoku_engine::solver::{Means, Solver};
use fangkuai_kit::Random;

use super::*;
use crate::board::Board;
use crate::judge::Ruling;
use crate::notation::Notation;
use crate::problem::Goal;
use crate::{lessons, puzzles};

impl Round {
    /// Plays the move of each last hint until the round is over, and returns how many that took.
    fn follow_hints(&mut self) -> u64 {
        let mut moves = 0;
        while !self.game.status().over {
            self.press(&[controls::HINT; 3]);
            self.settle();
            self.press(&[controls::PLACE]);
            self.settle();
            moves += 1;
            assert!(moves < 20, "{}", self.game.state());
        }
        moves
    }

    /// The points of a sideways phone's 15×15 board that have their name written on them.
    fn named_points(&self) -> Vec<String> {
        let keys = Keymap::new(self.mode.controls, &Default::default(), &Default::default());
        let (prefs, mut canvas) = (Prefs::default(), Frame::Sideways.canvas());
        self.game.draw(&mut Screen::new(&mut canvas, Lang::En, &prefs, &keys));
        let mut names = Vec::new();
        for (x, y) in Board::new(15, Rule::Freestyle).points() {
            let top_of_tag = canvas.pixel(12 + 21 * i32::from(x), 7 + 21 * i32::from(y));
            if top_of_tag == Some(Color::Blue) {
                names.push(Notation::Letters.name((x, y), 15));
            }
        }
        names
    }

    fn settle(&mut self) {
        while self.game.asker().unwrap().question_number().is_some() {
            self.think();
        }
    }
}

#[test]
fn every_lesson_is_solved_by_its_hints_and_forgives_a_wrong_move() {
    let mut round = Round::new(&lessons::MODE, &[]);
    for (number, lesson) in (1..).zip(&lessons::LESSONS) {
        let start = round.game.state();
        assert_eq!(round.game.status().level, number);
        round.assert_is_drawn_well();
        if start["goal"] == "choose" {
            round.press(&[OPTIONS[1]]);
        } else {
            round.send(&[Action::Point(0, 0)]);
            round.think();
        }
        assert!(
            round.game.state()["wrong"] == true && !round.game.status().over,
            "{}",
            lesson.name
        );
        round.assert_is_drawn_well();
        round.press(&[controls::PLACE, OPTIONS[0]]);
        assert_eq!(round.game.state()["board"], start["board"]);
        let moves = round.follow_hints();
        assert_eq!(round.game.state()["solved"], true, "{}", lesson.name);
        assert!(start["wins_in"].as_u64().is_none_or(|length| length == moves), "{}", lesson.name);
        round.assert_is_drawn_well();
        round.press(&[controls::PLACE]);
    }
    assert_eq!((round.mode.name, round.game.status().level), ("classic", 1));
}

#[test]
fn a_wrong_move_is_refuted_and_the_puzzle_goes_on_from_before_it() {
    let mut round = Round::new(&puzzles::MODE, &["rule=renju", "puzzle=200"]);
    let length = round.game.state()["wins_in"].as_u64().unwrap();
    for _ in 0..3 {
        round.press(&[controls::HINT]);
        round.assert_is_drawn_well();
    }
    round.press(&[controls::PLACE]);
    round.think();
    let before = round.game.state();
    assert_eq!(before["wins_in"], length - 1);
    round.send(&[Action::Point(0, 0)]);
    round.think();
    let after = round.game.state();
    let stones = |state: &Value| state["board"].to_string().matches(['X', 'O']).count();
    assert_eq!((stones(&after), &after["wrong"]), (stones(&before) + 2, &json!(true)));
    round.assert_is_drawn_well();
    round.press(&[controls::SOLUTION]);
    round.assert_is_drawn_well();
    assert_eq!(round.game.state(), after);

    round.press(&[controls::UNDO]);
    assert_eq!(round.game.state()["board"], before["board"]);
    assert_eq!(round.follow_hints(), length - 1);
    round.assert_is_drawn_well();
}

#[test]
fn a_slower_win_is_accepted() {
    // Black could make an open four at once, and makes a plain one first.
    let file = "file=(;AB[gh][hh][ih][lc][ld][le]AW[lb][aa][ca][ea]PL[B])";
    let mut round = Round::new(&puzzles::MODE, &[file]);
    round.think();
    assert_eq!(round.game.state()["wins_in"], 2);
    round.send(&[Action::Point(11, 5)]);
    round.think();
    assert_eq!(
        (round.row(6), &round.game.state()["wins_in"]),
        ("...........O".to_owned(), &json!(2))
    );
}

#[test]
fn any_actions_in_a_problem_can_be_drawn_and_change_no_finished_state() {
    let mut random = Random::new(5);
    for number in 1..=32 {
        let mode = [&lessons::MODE, &puzzles::MODE][number % 2];
        let mut round = Round::new(mode, &[&format!("puzzle={}", number.div_ceil(2))]);
        for _ in 0..80 {
            let [x, y] = [17; 2].map(|bound| random.below(bound) as u8);
            let rulings = [
                Ruling::Reply((x, y), x),
                Ruling::Line((x, y)),
                Ruling::Wrong,
                Ruling::Goal(Goal::Defend),
            ];
            let action = match random.below(4) {
                0 => Action::Press(random.pick(mode.controls.bindings).unwrap().button),
                1 => Action::Point(x, y),
                _ => random.pick(&rulings).unwrap().to_action(),
            };
            let (was_over, before) = (round.game.status().over, round.game.state());
            round.send(&[action]);
            assert!(!was_over || round.game.state() == before, "{action:?}");
        }
        round.assert_is_drawn_well();
    }
}

#[test]
fn a_swap2_stone_is_never_the_losing_move() {
    let mut round = Round::new(&CLUB, &["side=white", "opening=swap2", "rule=renju"]);
    round.send(&[(0, 0), (7, 7), (14, 0)].map(|point| Answer::Move(point).to_action()));
    round.press(&[OPTIONS[0]]);
    for x in 0..4 {
        round.send(&[Answer::Move((8 + x, 7)).to_action(), Action::Point(2 * x, 14)]);
    }
    round.press(&[controls::REVIEW]);
    round.settle();
    round.assert_is_drawn_well();
    round.press(&[controls::UNDO]);
    let retried = &round.setup.to_json()["retry"];
    assert_eq!((&retried[1], &round.game.state()["turn"]), (&json!(14), &json!("black")));
    round.assert_is_drawn_well();
}

#[test]
fn the_coach_keeps_a_win_out_of_the_best_ten() {
    for is_on in [false, true] {
        let (mut setup, mut prefs) = ((CLASSIC.setup)(None).unwrap(), Prefs::default());
        prefs.set(&controls::COACH, is_on.into());
        setup.prepare(&prefs, &Value::Null).unwrap();
        let mut round = Round::of((CLASSIC.setup)(Some(setup.to_json())).unwrap());
        round.finish(true);
        assert_eq!(round.game.status().ranked, !is_on);
    }
}

#[test]
fn a_phone_writes_a_points_name_on_the_board_when_a_sentence_uses_it() {
    // White answers, makes five, or has an open three; and Black tries a forbidden point.
    for (lesson, (x, y), name) in
        [(1, (0, 0), "j8"), (3, (0, 0), "h10"), (7, (0, 0), "h8"), (14, (12, 11), "m4")]
    {
        let mut round = Round::new(&lessons::MODE, &[&format!("puzzle={lesson}")]);
        assert_eq!(round.named_points(), [""; 0]);
        round.send(&[Action::Point(x, y)]);
        round.settle();
        assert_eq!(round.named_points(), [name]);
        round.assert_is_drawn_well();
    }

    // In the review, Black's fourth stone has left an open three. Then that move is tried again.
    let mut round = Round::new(&CLUB, &["side=both", "position=a1g8a15h8o1i8o15j8"]);
    round.press(&[controls::REVIEW]);
    round.settle();
    round.press(&[Button::DOWN, Button::LEFT]);
    assert_eq!(round.named_points(), ["h8"]);
    round.press(&[controls::UNDO]);
    assert_eq!(round.named_points(), ["o15"]);
    round.assert_is_drawn_well();
}

#[test]
fn a_four_that_only_puts_the_threat_off_is_no_defence_yet() {
    // White has an open three, and Black a closed one in the corner.
    let file = "file=(;AB[ba][ca][da][hg]AW[aa][gh][hh][ih]PL[B])";
    let mut round = Round::new(&puzzles::MODE, &[file]);
    round.think();
    round.send(&[Action::Point(4, 0)]);
    round.think();
    let state = round.game.state();
    assert_eq!((round.row(0), &state["goal"]), ("OXXXXO".to_owned(), &json!("defend")));
    assert!(!round.game.status().over);
    round.assert_is_drawn_well();
    round.follow_hints();
    assert_eq!(round.game.state()["solved"], true);
}

#[test]
fn a_second_press_of_enter_places_no_stone() {
    for number in 1..=lessons::LESSONS.len() {
        let mut round = Round::new(&lessons::MODE, &[&format!("puzzle={number}")]);
        let start = round.game.state();
        round.press(&[controls::PLACE]);
        assert_eq!(round.game.state(), start);
        round.send(&[Action::Point(0, 0)]);
        round.settle();
        round.press(&[controls::PLACE, controls::PLACE]);
        assert_eq!(round.game.state(), start);
    }
}

#[test]
fn the_solutions_button_stays_in_its_place() {
    let mut round = Round::new(&puzzles::MODE, &[]);
    assert_eq!(round.pad()[2], "Solution");
    round.press(&[controls::SOLUTION]);
    assert_eq!(round.pad()[2], "Solution");
}

/// A lesson's closing words name the idea, so no other win may be as quick.
#[test]
fn a_lesson_is_won_only_by_its_own_idea() {
    for lesson in &lessons::LESSONS {
        let problem = lesson.problem();
        let Goal::Win(length) = problem.goal else { continue };
        let mut solver = Solver::new(&problem.diagram().unwrap(), 1_000_000, &|| false);
        assert_eq!(solver.shortest_win(Means::Threats(length)), Ok(Some(length)));
        let firsts = solver.winning_moves(Means::Threats(length)).unwrap();
        let ways = if ["open-four", "quicker"].contains(&lesson.name) { 2 } else { 1 };
        assert!(firsts.contains(&problem.solution().unwrap()[0]), "{}", lesson.name);
        assert_eq!(firsts.len(), ways, "{}: {firsts:?}", lesson.name);
    }
}
