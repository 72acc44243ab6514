//! The three panels beside the board: the players, the facts and the keys.

use super::super::board::{Outcome, Stone, point_name};
use super::super::engine::Point;
use super::super::rules::{Hint, Rules};
use super::super::setup::Side;
use super::super::{NUMBERS, PLACE, REVIEW, SAVE, UNDO};
use super::{View, chart, grid};
use crate::bgi::Color;
use crate::kit::{Button, LINE, PADDING, Pen, Phrase, Rect, Screen, phrases, words};

const PLAYERS: Rect = Rect::new(460, 4, 176, 96);
pub const FACTS: Rect = Rect::new(460, 104, 176, 194);
const KEYS: Rect = Rect::new(460, 302, 176, 154);
/// In play, the keys take this much from the facts, for the hint's button.
const HINT_ROOM: i32 = BUTTON_HEIGHT + BUTTON_GAP;
/// Inside the keys' panel, which is as wide as the others.
const ROOM: Rect = KEYS.inset(PADDING);
const ROW: i32 = 26;
const BUTTON_HEIGHT: i32 = 22;
const BUTTON_GAP: i32 = 3;
const ADVICE_LINES: i32 = 4;

phrases! {
    width ROOM.w, size 2, lines 1 {
        YOUR_TURN = "Your turn", "轮到你了";
        THINKING = "Thinking", "电脑思考中";
        BLACK_TO_MOVE = "Black's go", "轮到黑棋";
        WHITE_TO_MOVE = "White's go", "轮到白棋";
        BLACK_WINS = "Black wins", "黑棋获胜";
        WHITE_WINS = "White wins", "白棋获胜";
        ANALYSIS = "Analysis", "复盘";
        YOU_LOSE = "You lose", "你输了";
    }
    width ROOM.w - ROW, size 1, lines 1 {
        YOU = "You", "你";
        COMPUTER = "Computer {}", "电脑 {} 级";
        BLACK = "Black", "黑棋";
        WHITE = "White", "白棋";
    }
    width 96, size 1, lines 1 {
        MOVES = "Moves", "手数";
        LAST = "Last", "上一手";
        CURSOR = "Cursor", "光标";
        STEP = "Step", "前后一手";
        ENDS = "Start, end", "开局、终局";
        PLAY_ON = "Play on", "继续下棋";
        TO_MISTAKE = "Losing move", "败着";
    }
    width ROOM.w, size 1, lines 4 {
        GOAL = "Get five in a row: across, down or slanting.", "横、竖、斜，先连成五子者胜。";
        SEEKING = "Looking for a good move...", "正在寻找好棋…";
        TRY = "Try the green point, {}.", "试试绿色的点：{}";
        UNRANKED = "A win with undo, hints or analysis is not ranked.", "悔棋、提示或中途复盘后获胜，不计入排行榜。";
        NO_FIVE = "Neither side can still make five.", "双方都连不成五子了。";
        INVITATION = "Analyse the game to see where it turned.", "复盘看看，胜负在哪一手。";
    }
}

pub fn draw(screen: &mut Screen, view: &View, aim: Option<Point>) {
    draw_players(screen, view);
    match view.review {
        Some(review) => chart::draw(screen, review, &view.rules.board),
        None => draw_facts(screen, view, aim),
    }
    draw_keys(screen, view);
}

pub fn button_at(view: &View, pixel: (i32, i32)) -> Option<Button> {
    buttons(view).find(|(area, ..)| area.contains(pixel)).map(|(_, button, _)| button)
}

/// Whether the players go by their colours: two people, or those of a record that was opened.
fn is_neutral(rules: &Rules) -> bool {
    rules.side == Side::Both || (rules.loaded && rules.outcome().is_some())
}

fn headline(&View { rules, review, .. }: &View) -> Phrase {
    let turn = rules.board.turn();
    match (rules.outcome(), is_neutral(rules)) {
        (Some(Outcome::Draw), _) => words::DRAW,
        (Some(Outcome::Won(winner)), true) => [BLACK_WINS, WHITE_WINS][winner as usize],
        (Some(Outcome::Won(winner)), false) if rules.side.plays(winner) => words::YOU_WIN,
        (Some(Outcome::Won(_)), false) => YOU_LOSE,
        (None, _) if review.is_some() => ANALYSIS,
        (None, true) => [BLACK_TO_MOVE, WHITE_TO_MOVE][turn as usize],
        (None, false) if rules.side.plays(turn) => YOUR_TURN,
        (None, false) => THINKING,
    }
}

fn draw_players(screen: &mut Screen, view: &View) {
    let (mut room, rules) = (screen.panel(PLAYERS), view.rules);
    screen.text(room.take_top(ROW), Pen::YELLOW.size(2).centred(), headline(view));
    for stone in Stone::BOTH {
        let mut row = room.take_top(ROW);
        let outcome = rules.outcome();
        if outcome.map_or(rules.board.turn() == stone, |outcome| outcome == Outcome::Won(stone)) {
            screen.plate(row, Color::Blue);
        }
        let icon = row.take_left(ROW + 4);
        grid::draw_stone(screen, (icon.x + icon.w / 2, icon.y + icon.h / 2), 9, stone, true);
        match (is_neutral(rules), rules.side.plays(stone)) {
            (true, _) => screen.text(row, Pen::WHITE, [BLACK, WHITE][stone as usize]),
            (false, true) => screen.text(row, Pen::WHITE, YOU),
            (false, false) => {
                screen.text(row, Pen::WHITE, COMPUTER.fill(screen.lang, &[&rules.level]))
            }
        }
    }
}

fn draw_facts(screen: &mut Screen, view: &View, aim: Option<Point>) {
    let rules = view.rules;
    let mut room = screen.panel(Rect { h: FACTS.h - hint_room(view), ..FACTS });
    let (moves, status) = (rules.board.moves(), rules.status());
    screen.figure(&mut room, MOVES, moves.len());
    screen.entry(&mut room, LAST, moves.last().map_or("-".to_owned(), |&last| point_name(last)));
    if let Some(point) = aim {
        screen.entry(&mut room, CURSOR, point_name(point));
    } else if status.score > 0 {
        screen.figure(&mut room, words::SCORE, status.score);
    }
    let advice = match (rules.outcome(), rules.hint) {
        (None, Hint::None) => GOAL.get(screen.lang).to_owned(),
        (None, Hint::Asked) => SEEKING.get(screen.lang).to_owned(),
        (None, Hint::Given(point)) => TRY.fill(screen.lang, &[&point_name(point)]),
        (Some(Outcome::Draw), _) => NO_FIVE.get(screen.lang).to_owned(),
        _ if status.score > 0 && !status.ranked => UNRANKED.get(screen.lang).to_owned(),
        _ => INVITATION.get(screen.lang).to_owned(),
    };
    room.take_top(room.h - ADVICE_LINES * LINE - 1);
    screen.fill(room.take_top(1), Color::White);
    screen.paragraph(Rect { y: room.y + 4, ..room }, Pen::WHITE, advice);
}

fn hint_room(view: &View) -> i32 {
    if view.is_in_play() { HINT_ROOM } else { 0 }
}

/// The buttons that the mouse can press, from the bottom up, with their places and labels.
fn buttons(view: &View) -> impl Iterator<Item = (Rect, Button, Phrase)> + use<> {
    let has_mistake = view.review.is_some_and(|review| review.mistake.is_some());
    let holds_play = view.review.is_some() && view.rules.outcome().is_none();
    let always = [
        (crate::games::gomoku::buttons::SAVE, SAVE),
        (crate::games::gomoku::buttons::NUMBERS, NUMBERS),
        (crate::games::gomoku::buttons::REVIEW, if has_mistake { TO_MISTAKE } else { REVIEW }),
        if holds_play {
            (crate::games::gomoku::buttons::PLACE, PLAY_ON)
        } else {
            (crate::games::gomoku::buttons::UNDO, UNDO)
        },
    ];
    let all = always
        .into_iter()
        .chain(view.is_in_play().then_some((crate::games::gomoku::buttons::HINT, words::HINT)));
    (0..).zip(all).map(move |(below, (button, label))| {
        let y = ROOM.bottom() - BUTTON_HEIGHT - below * (BUTTON_HEIGHT + BUTTON_GAP);
        (Rect { y, h: BUTTON_HEIGHT, ..ROOM }, button, label)
    })
}

fn draw_keys(screen: &mut Screen, view: &View) {
    let more = hint_room(view);
    let mut room = screen.panel(Rect { y: KEYS.y - more, h: KEYS.h + more, ..KEYS });
    let lines: [(Phrase, &[Button]); 2] = if view.is_in_play() {
        [
            (
                words::MOVE,
                &[
                    crate::kit::Button::UP,
                    crate::kit::Button::LEFT,
                    crate::kit::Button::DOWN,
                    crate::kit::Button::RIGHT,
                ],
            ),
            (PLACE, &[crate::games::gomoku::buttons::PLACE]),
        ]
    } else {
        [
            (STEP, &[crate::kit::Button::LEFT, crate::kit::Button::RIGHT]),
            (ENDS, &[crate::kit::Button::UP, crate::kit::Button::DOWN]),
        ]
    };
    for (label, buttons) in lines {
        let keys: Vec<String> = buttons.iter().map(|&button| screen.keys.label(button)).collect();
        screen.entry(&mut room, label, keys.join(" "));
    }
    for (area, button, label) in buttons(view) {
        draw_button(screen, area);
        let mut inside = area.centred(area.w - 12, LINE);
        screen.entry(&mut inside, label, screen.keys.label(button));
    }
}

/// A plate that lights up under the mouse.
pub fn draw_button(screen: &mut Screen, area: Rect) {
    let hovered = screen.pointer.is_some_and(|pixel| area.contains(pixel));
    screen.plate(area, if hovered { Color::LightBlue } else { Color::Blue });
}
