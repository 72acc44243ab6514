//! The screen of a game in a room, as one of its players or a watcher sees it.

use fangkuai_bgi::Color;
use fangkuai_gomoku_engine::Rule;
use fangkuai_kit::{
    Action, Button, Frame, LINE, PADDING, Pen, Phrase, Rect, Screen, TICKS_PER_SECOND, clock,
    phrases, shorten, words,
};

use super::duel::{DRAW, Duel, Ending, LONGEST_TURN, RESIGN, Wish};
use crate::controls::{self, OPTIONS, PLACE, UNDO, label};
use crate::grid::{self, Grid, SETTLED, Stones};
use crate::notation::Notation;
use crate::opening::{Player, Task};
use crate::play::layout::Layout;
use crate::play::panels::{self, stack};
use crate::play::seating::{COMPUTER, YOU_LOSE, YOUR_TURN};
use crate::widgets::{PanelButton, pointer, rule_name, standing, why_forbidden};

/// A player without a clock sees the end of their turn coming for so long.
const WARNING_TICKS: u32 = 60 * TICKS_PER_SECOND;

phrases! {
    width 160, size 2, lines 1 {
        WAITING = "Their turn", "轮到对方";
    }
    width 96, size 1, lines 1 {
        ASK_BACK = "Take back", "请求悔棋";
        ALLOW = "Allow it", "同意悔棋";
        OFFER_DRAW = "Offer draw", "提议和棋";
        ACCEPT = "Accept draw", "同意和棋";
        GIVE_UP = "Resign", "认输";
        REALLY = "Yes, resign", "确定认输";
    }
    width 150, size 1, lines 3 {
        OFFERS_DRAW = "{} offers a draw.", "{} 提议和棋。";
        ASKS_BACK = "{} asks to take a move back.", "{} 请求悔棋。";
        CONFIRM = "Press again to resign.", "再按一次就认输。";
        AGREED = "Both have agreed to a draw.", "双方同意和棋。";
        RESIGNED = "{} has resigned.", "{} 认输了。";
        LEFT = "{} has left.", "{} 离开了。";
        FIVE = "{} has five in a row.", "{} 连成了五子。";
        THEY_OPEN = "{} has a turn in the Swap2 opening.", "轮到 {} 进行 Swap2 开局。";
    }
}

pub fn grid(duel: &Duel, frame: Frame) -> Grid {
    Grid::main(Layout::of(frame).board, frame, duel.rules.board.size())
}

fn is_own_turn(duel: &Duel) -> bool {
    duel.outcome().is_none() && duel.viewer() == Some(duel.rules.player_to_act())
}

fn name(duel: &Duel, player: Player, screen: &Screen) -> String {
    let sitter = &duel.lineup.seats[player as usize];
    if sitter.computer {
        COMPUTER.fill(screen.lang, &[&duel.rules.level])
    } else {
        sitter.name.clone()
    }
}

/// What Swap2 offers the viewer now.
fn choices(duel: &Duel) -> Vec<(Button, Phrase)> {
    let count = match duel.rules.task() {
        Task::Choose { may_add_two } if is_own_turn(duel) => 2 + usize::from(may_add_two),
        _ => 0,
    };
    let labels = [panels::TAKE_BLACK, panels::TAKE_WHITE, panels::ADD_TWO];
    OPTIONS.into_iter().zip(labels).take(count).collect()
}

fn commands(duel: &Duel) -> Vec<(Button, Phrase)> {
    let Some(own) = duel.viewer().filter(|_| duel.outcome().is_none()) else { return Vec::new() };
    let is_offered = |wish| duel.offer == Some((own.other(), wish));
    let mut commands = Vec::new();
    if duel.may_take_back(own) {
        commands.push((UNDO, if is_offered(Wish::TakeBack) { ALLOW } else { ASK_BACK }));
    }
    commands.push((DRAW, if is_offered(Wish::Draw) { ACCEPT } else { OFFER_DRAW }));
    commands.push((RESIGN, if duel.hands[own as usize].resigning > 0 { REALLY } else { GIVE_UP }));
    commands
}

pub fn pad(duel: &Duel) -> Vec<(Button, Phrase)> {
    let mut pad = choices(duel);
    if pad.is_empty() && duel.outcome().is_none() {
        pad.push((PLACE, label::PLACE));
    }
    pad.extend(commands(duel));
    pad
}

fn buttons(duel: &Duel, layout: &Layout) -> Vec<PanelButton> {
    let rows =
        |buttons: Vec<_>, in_a_row| Vec::from_iter(buttons.chunks(in_a_row).map(<[_]>::to_vec));
    let in_a_row = if layout.is_strip() { OPTIONS.len() } else { 1 };
    let mut buttons = stack(layout.room, layout.button_height, &rows(choices(duel), in_a_row));
    if let Some(area) = layout.keys {
        buttons.extend(stack(area.inset(PADDING), layout.button_height, &rows(commands(duel), 1)));
    }
    buttons
}

pub fn click(duel: &Duel, pixel: (i32, i32), frame: Frame) -> Option<Action> {
    match grid(duel, frame).point_at(pixel) {
        Some((x, y)) => Some(Action::Point(x, y)),
        None => PanelButton::at(&buttons(duel, &Layout::of(frame)), pixel).map(Action::Press),
    }
}

pub fn draw(duel: &Duel, screen: &mut Screen) {
    let (layout, grid) = (Layout::of(screen.frame), grid(duel, screen.frame));
    let (rules, board) = (&duel.rules, &duel.rules.board);
    let notation = controls::notation(screen.prefs, Notation::Letters);
    let is_placing = duel.outcome().is_none() && !rules.is_choosing();
    let cursor = duel.viewer().filter(|_| is_placing).map(|own| duel.hands[own as usize].cursor);
    let hovered = pointer(screen).and_then(|pixel| grid.point_at(pixel));
    let aim = cursor.map(|cursor| hovered.unwrap_or(cursor));
    draw_position(duel, screen, &grid);
    grid.draw_coordinates(screen, notation, aim);
    if let Some((cursor, aim)) = cursor.zip(aim) {
        grid.draw_cursor(screen, cursor);
        let is_marked = rules.forbidden.iter().any(|&(marked, _)| marked == aim);
        if is_own_turn(duel) && board.stone(aim).is_none() && !is_marked {
            grid.draw_ghost(screen, aim, board.turn());
        }
    }
    if let Some((point, _)) = rules.refused.filter(|_| is_own_turn(duel)) {
        grid.draw_name(screen, notation, point);
    }
    draw_players(duel, screen, &layout);
    screen.panel(layout.facts);
    let mut room = layout.room;
    if choices(duel).is_empty() {
        let rule = rule_name(board.rule()).get(screen.lang);
        screen.entry(&mut room, label::RULE, rule);
        screen.entry(&mut room, panels::MOVES, board.moves().len());
        screen.fill(room.take_top(1), Color::White);
        room.take_top(3);
    }
    let pen = if duel.offer.is_some() { Pen::YELLOW } else { Pen::WHITE };
    screen.paragraph(room, pen, advice(duel, screen, notation));
    if let Some(area) = layout.keys {
        let mut room = screen.panel(area);
        screen.entry(&mut room, label::PLACE, screen.keys.label(PLACE));
    }
    for button in buttons(duel, &layout) {
        button.draw(screen);
    }
}

pub fn draw_preview(duel: &Duel, screen: &mut Screen, area: Rect) {
    draw_position(duel, screen, &Grid::preview(area, duel.rules.board.size()));
}

fn draw_position(duel: &Duel, screen: &mut Screen, grid: &Grid) {
    let board = &duel.rules.board;
    let age = match (duel.ending, duel.outcome()) {
        (Some(_), _) => SETTLED,
        (None, Some(_)) => screen.since_end(),
        (None, None) => duel.age,
    };
    let stones = Stones {
        all: &board.diagram().stones,
        set_up: 0,
        winning_lines: &board.winning_lines(),
        forbidden: &duel.rules.forbidden,
        numbers: false,
        age,
    };
    grid.draw(screen, &stones);
}

fn draw_players(duel: &Duel, screen: &mut Screen, layout: &Layout) {
    let rules = &duel.rules;
    let headline = match (duel.viewer(), duel.outcome(), duel.winner()) {
        (Some(own), _, Some(winner)) if own == winner => words::YOU_WIN,
        (Some(_), _, Some(_)) => YOU_LOSE,
        (Some(_), None, _) if is_own_turn(duel) => YOUR_TURN,
        (Some(_), None, _) => WAITING,
        (_, outcome, _) => standing(outcome, rules.board.turn()),
    };
    screen.panel(layout.players);
    screen.text(layout.headline, Pen::YELLOW.size(2).centred(), headline);
    let marked = if duel.outcome().is_some() { duel.winner() } else { Some(rules.player_to_act()) };
    for (player, mut row) in Player::BOTH.into_iter().zip(layout.seats) {
        if marked == Some(player) {
            screen.plate(row, Color::Blue);
        }
        let icon = row.take_left(row.h + 2);
        match rules.turns.colour(player) {
            Some(stone) => grid::draw_icon(screen, icon, stone),
            None => screen.text(icon, Pen::YELLOW.centred(), "?"),
        }
        let of_turn = LONGEST_TURN.saturating_sub(duel.age);
        let left = match &rules.clocks {
            Some(clocks) => Some(clocks.left(player)),
            None => (marked == Some(player) && of_turn < WARNING_TICKS).then_some(of_turn),
        };
        if let Some(left) = left {
            row.take_right(3);
            let time = clock(left.next_multiple_of(TICKS_PER_SECOND), false);
            screen.text(row.take_right(8 * time.len() as i32 + 3), Pen::YELLOW.right(), time);
        }
        screen.name(row.centred(row.w, LINE), Pen::WHITE, &name(duel, player, screen));
    }
}

fn advice(duel: &Duel, screen: &Screen, notation: Notation) -> String {
    let (rules, lang) = (&duel.rules, screen.lang);
    let about =
        |phrase: Phrase, player| phrase.fill(lang, &[&shorten(&name(duel, player, screen), 128)]);
    if duel.outcome().is_some() {
        return match (duel.ending, duel.winner()) {
            (Some((_, Ending::Agreed)), _) => AGREED.get(lang).to_owned(),
            (Some((player, Ending::Resigned)), _) => about(RESIGNED, player),
            (Some((player, Ending::Left)), _) => about(LEFT, player),
            (Some((player, Ending::OutOfTime)), _) => about(panels::ON_TIME, player),
            (None, Some(winner)) => about(FIVE, winner),
            (None, None) => panels::NO_FIVE.get(lang).to_owned(),
        };
    }
    let is_resigning = duel.viewer().is_some_and(|own| duel.hands[own as usize].resigning > 0);
    let phrase = match (duel.offer, rules.refused.filter(|_| is_own_turn(duel)), rules.task()) {
        _ if is_resigning => CONFIRM,
        (Some((player, Wish::Draw)), ..) => return about(OFFERS_DRAW, player),
        (Some((player, Wish::TakeBack)), ..) => return about(ASKS_BACK, player),
        (_, Some((point, foul)), _) => {
            return why_forbidden(lang, &notation.name(point, rules.board.size()), foul);
        }
        (.., Task::Move) => match rules.board.rule() {
            Rule::Freestyle => panels::GOAL,
            Rule::Standard => panels::STANDARD_GOAL,
            Rule::Renju => panels::RENJU_GOAL,
        },
        _ if !is_own_turn(duel) => return about(THEY_OPEN, rules.player_to_act()),
        (.., Task::Open(left)) => return panels::OPENING.fill(lang, &[&left]),
        (.., Task::Choose { .. }) => panels::CHOOSING,
    };
    phrase.get(lang).to_owned()
}
