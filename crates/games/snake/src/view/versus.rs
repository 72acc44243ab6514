//! The panels and the announcements of a match.

use fangkuai_bgi::Color;
use fangkuai_kit::{LINE, PADDING, Pen, Phrase, Rect, Screen, phrases, words};

use super::field;
use super::panels::{self, CARD_TEXT, FIELD, FRUIT, MIDDLE, UPPER, YOU};
use super::sprites::{self, FLOOR};
use crate::arena::Side;
use crate::best_of_five::{GAMES, GOAL, Match, Opponent, Stage, Winner};
use crate::controls::{BLUE, GREEN};

phrases! {
    width 72, size 1, lines 1 {
        COMPUTER = "Computer", "电脑";
    }
    width panels::PANEL_TEXT, size 1, lines 1 {
        GAME = "Game {}", "第 {} 局";
    }
    width CARD_TEXT, size 2, lines 1 {
        GREEN_WINS = "Green wins!", "绿蛇赢了！";
        BLUE_WINS = "Blue wins!", "蓝蛇赢了！";
        COMPUTER_WINS = "The computer wins", "电脑赢了";
        READY = "Get ready!", "准备！";
    }
    width CARD_TEXT, size 1, lines 1 {
        SO_FAR = "Games so far: {}:{}", "目前比分 {}:{}";
        FINAL = "The match ends {}:{}.", "比赛结束，比分 {}:{}。";
        GREENS_SCORE = "Green scores {}", "绿蛇得分 {}";
        YOUR_SCORE = "Score {}", "得分 {}";
    }
}

/// The room for each snake, and for its picture and name.
const HALF_PANEL: i32 = 80;
const CAPTION: i32 = 28;
/// The side of the square that shows who took a game.
const RESULT_SQUARE: i32 = 20;

pub fn draw(screen: &mut Screen, game: &Match) {
    let heads = fields(screen, game);
    scoreboard(screen, game);
    let mut room = screen.panel(MIDDLE);
    room.take_top(PADDING / 2);
    let is_friend = game.opponent == Opponent::Friend;
    let names = if is_friend { [GREEN, BLUE] } else { [YOU, COMPUTER] };
    for (runner, name) in game.arena.contestants().iter().zip(names) {
        let mut half = room.take_top(HALF_PANEL);
        let first = panels::caption(screen, half.take_top(CAPTION), name);
        sprites::sample(screen, first, runner.side);
        panels::fruit_meter(screen, &mut half, FRUIT, (runner.eaten, GOAL), runner.side);
    }
    keys(screen, is_friend);
    announce(screen, game, &heads);
}

/// Draws the field, or one for each of two people if the board scrolls. Returns the pixel rows of
/// the heads, which a card should not cover.
fn fields(screen: &mut Screen, game: &Match) -> Vec<i32> {
    let arena = &game.arena;
    if game.opponent != Opponent::Friend || field::fitting_size(FIELD, &arena.board).is_some() {
        return field::draw(screen, FIELD, arena, 0);
    }
    let left = Rect { w: (FIELD.w - PADDING) / 2, ..FIELD };
    let halves = [Rect { x: left.right() + PADDING, ..left }, left];
    (0..2).map(|nth| field::draw(screen, halves[nth], arena, nth)[nth]).collect()
}

fn scoreboard(screen: &mut Screen, game: &Match) {
    let mut room = screen.panel(UPPER);
    let number = GAME.fill(screen.lang, &[&game.game_number()]);
    screen.text(room.take_top(LINE + 6), Pen::WHITE.size(2).centred(), number);
    let [first, second] = game.wins();
    screen.text(
        room.take_top(3 * LINE),
        Pen::YELLOW.size(4).centred(),
        format!("{first}:{second}"),
    );
    let mut squares = room.take_top(RESULT_SQUARE + PADDING);
    let share = squares.w / GAMES as i32;
    for nth in 0..GAMES {
        let square = squares.take_left(share).centred(RESULT_SQUARE, RESULT_SQUARE);
        let (color, letter) = match game.results.get(nth) {
            Some(Winner::First) => (sprites::color(Side::First), "1"),
            Some(Winner::Second) => (sprites::color(Side::Second), "2"),
            Some(Winner::Draw) => (sprites::color(Side::Nobody), "="),
            None => (FLOOR, ""),
        };
        screen.fang_kuai(square.x, square.y, RESULT_SQUARE, color);
        screen.text(square, Pen::new(Color::Black).centred(), letter);
    }
    panels::delay_entry(screen, room, game.pace.delay);
}

/// Against the computer, the two sets of steering keys share a line.
fn keys(screen: &mut Screen, is_friend: bool) {
    let mut room = panels::key_panel(screen, false);
    if is_friend {
        return screen.key_list(&mut room);
    }
    let (steering, others): (Vec<_>, Vec<_>) =
        screen.keys.lines().into_iter().partition(|(label, _)| [GREEN, BLUE].contains(label));
    let steering_keys: Vec<_> = steering.into_iter().flat_map(|(_, keys)| keys).collect();
    screen.key_line(&mut room, words::MOVE, &steering_keys);
    for (label, keys) in others {
        screen.key_line(&mut room, label, &keys);
    }
}

fn announce(screen: &mut Screen, game: &Match, heads: &[i32]) {
    let verdict = |winner: Winner| -> Phrase {
        match (winner, game.opponent == Opponent::Friend) {
            (Winner::Draw, _) => words::DRAW,
            (Winner::First, true) => GREEN_WINS,
            (Winner::Second, true) => BLUE_WINS,
            (Winner::First, false) => words::YOU_WIN,
            (Winner::Second, false) => COMPUTER_WINS,
        }
    };
    let [first, second] = game.wins();
    let lang = screen.lang;
    let tally = |phrase: Phrase| phrase.fill(lang, &[&first, &second]);
    match (game.stage, game.results.last()) {
        (Stage::Over(winner), _) => {
            let score = if game.opponent == Opponent::Friend { GREENS_SCORE } else { YOUR_SCORE };
            let lines = [tally(FINAL), score.fill(lang, &[&game.score])];
            panels::card(screen, heads, verdict(winner), &lines)
        }
        (Stage::ShowingEnd(_), Some(&last)) => {
            panels::card(screen, heads, verdict(last), &[tally(SO_FAR)])
        }
        (Stage::Ready(_), _) => {
            screen.card(FIELD.centred(CARD_TEXT * 2 / 3, panels::CARD_FRAME), READY);
        }
        _ => {}
    }
}
