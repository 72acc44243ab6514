//! The panels and the announcements of a match.

use fangkuai_bgi::Color;
use fangkuai_kit::{LINE, PADDING, Pen, Phrase, Rect, Screen, Seat, phrases, shorten, words};

use super::camera::{self, Camera};
use super::field;
use super::panels::{self, CARD_TEXT, COMPUTER, FRUIT, Layout, YOU};
use super::scene::Scene;
use super::sprites::{self, FLOOR};
use crate::best_of_five::{GAMES, GOAL, Match, Opponent, Stage, Winner};
use crate::cell::Side;
use crate::controls::{BLUE, GREEN};

phrases! {
    width panels::PANEL_TEXT, size 1, lines 1 {
        GAME = "Game {}", "第 {} 局";
    }
    width CARD_TEXT, size 2, lines 1 {
        COMPUTER_WINS = "The computer wins", "电脑赢了";
        READY = "Get ready!", "准备！";
    }
    width CARD_TEXT, size 1, lines 1 {
        SO_FAR = "Games so far: {}:{}", "目前比分 {}:{}";
        FINAL = "The match ends {}:{}.", "比赛结束，比分 {}:{}。";
        SCORES = "{} scores {}", "{}得分 {}";
        YOUR_SCORE = "Score {}", "得分 {}";
    }
}

/// The room for a snake's picture and name.
const CAPTION: i32 = 28;
/// The side of the square that shows who took a game.
const RESULT_SQUARE: i32 = 20;
const READY_WIDTH: i32 = 216;

pub fn draw(screen: &mut Screen, game: &Match) {
    let layout = Layout::of(screen.frame);
    let heads = fields(screen, layout.field, game);
    scoreboard(screen, layout.upper, game);
    let mut room = screen.panel(layout.middle);
    room.take_top(PADDING / 2);
    for (seat, runner) in game.arena.contestants().iter().enumerate() {
        let mut half = room.take_top(layout.middle.h / 2 - 2);
        let first = panels::caption(screen, half.take_top(CAPTION), name(screen, game, seat));
        sprites::sample(screen, first, runner.side);
        panels::fruit_meter(screen, &mut half, FRUIT, (runner.eaten, GOAL), runner.side);
    }
    keys(screen, game.opponent == Opponent::Friend);
    announce(screen, game, &heads);
}

/// Two people go by their names, or else by their colours.
fn name<'a>(screen: &Screen<'a>, game: &Match, seat: usize) -> &'a str {
    if game.opponent == Opponent::Friend {
        screen.name_of(Seat(seat as u8)).unwrap_or([GREEN, BLUE][seat].get(screen.lang))
    } else {
        [YOU, COMPUTER][seat].get(screen.lang)
    }
}

/// Draws the board around the snake of this seat.
pub fn draw_field(screen: &mut Screen, area: Rect, game: &Match, seat: usize) -> Camera {
    let motion = field::motion_now(screen, &game.motion, matches!(game.stage, Stage::Over(_)));
    field::draw(screen, area, &game.arena, game.arena.contestants()[seat].snake.head, &motion)
}

/// Draws the field, or one for each of two people if the board scrolls. Returns the pixel rows of
/// the heads, which a card should not cover.
fn fields(screen: &mut Screen, area: Rect, game: &Match) -> [i32; 2] {
    let fits = camera::fitting_size(area, game.arena.columns_and_rows()).is_some();
    let cameras = if game.opponent != Opponent::Friend || fits {
        [draw_field(screen, area, game, 0); 2]
    } else {
        let left = Rect { w: (area.w - PADDING) / 2, ..area };
        let right = Rect { x: left.right() + PADDING, ..left };
        [draw_field(screen, right, game, 0), draw_field(screen, left, game, 1)]
    };
    [0, 1].map(|seat| {
        let head = cameras[seat].square(game.arena.contestants()[seat].snake.head);
        head.y + head.h / 2
    })
}

fn scoreboard(screen: &mut Screen, area: Rect, game: &Match) {
    let mut room = screen.panel(area);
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
    let Some(mut room) = panels::key_panel(screen, false) else { return };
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

fn verdict(screen: &Screen, game: &Match, winner: Winner) -> String {
    match (winner, game.opponent == Opponent::Friend) {
        (Winner::Draw, _) => words::DRAW.get(screen.lang).to_owned(),
        (Winner::First, true) => panels::wins(screen, name(screen, game, 0)),
        (Winner::Second, true) => panels::wins(screen, name(screen, game, 1)),
        (Winner::First, false) => words::YOU_WIN.get(screen.lang).to_owned(),
        (Winner::Second, false) => COMPUTER_WINS.get(screen.lang).to_owned(),
    }
}

fn announce(screen: &mut Screen, game: &Match, heads: &[i32]) {
    let [first, second] = game.wins();
    let lang = screen.lang;
    let tally = |phrase: Phrase| phrase.fill(lang, &[&first, &second]);
    match (game.stage, game.results.last()) {
        (Stage::Over(winner), _) => {
            let mut lines = vec![tally(FINAL)];
            let scores = game.scores.map(|score| screen.count_up(score));
            let mut stars = None;
            if game.opponent == Opponent::Friend {
                for (seat, score) in scores.iter().enumerate() {
                    let name = shorten(name(screen, game, seat), CARD_TEXT / 2);
                    lines.push(SCORES.fill(lang, &[&name, score]));
                }
            } else {
                lines.push(YOUR_SCORE.fill(lang, &[&scores[0]]));
                stars = Some(first);
            }
            panels::card(screen, heads, &verdict(screen, game, winner), stars, &lines);
        }
        (Stage::ShowingEnd(_), Some(&last)) => {
            panels::card(screen, heads, &verdict(screen, game, last), None, &[tally(SO_FAR)]);
        }
        (Stage::Ready(_), _) => {
            let field = Layout::of(screen.frame).field;
            screen.card(field.centred(READY_WIDTH, panels::CARD_FRAME), READY);
        }
        _ => {}
    }
}
