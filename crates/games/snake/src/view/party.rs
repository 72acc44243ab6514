//! The panels, the name tags and the results of a party.

use std::cmp::Reverse;

use fangkuai_bgi::Color;
use fangkuai_kit::{
    LINE, Pen, Phrase, Rect, Screen, Seat, TICKS_PER_SECOND, clock, phrases, shorten, text_width,
    words,
};

use super::camera::Camera;
use super::field;
use super::panels::{self, COMPUTER, FRUIT, Layout, SAMPLE, YOU};
use super::sprites::{self, Brush};
use crate::cell::{Cell, Direction, Food, Place};
use crate::controls::{BLUE, GREEN, PINK, YELLOW};
use crate::party::ground::{MOST_SNAKES, START_LENGTH};
use crate::party::round::{LAST_TICKS, PartyRound, SIDES};
use crate::party::rules::{BLOCK_POINTS, BONUS_POINTS, BONUS_TICKS, FRUIT_POINTS, ROUND_TICKS};

phrases! {
    width 80, size 1, lines 1 {
        BONUS = "Bonus", "奖励果";
        BLOCK = "Block", "挡住对手";
    }
    width panels::CARD_TEXT, size 2, lines 1 {
        TIME_IS_UP = "Time is up!", "时间到！";
    }
}

const COLOURS: [Phrase; MOST_SNAKES] = [GREEN, BLUE, PINK, YELLOW];
/// For so long after it arrives, a person's snake bears their name.
const TAG_TICKS: u32 = TICKS_PER_SECOND / 2;
const TAG_WIDTH: i32 = 96;
const LEGEND_LINE: i32 = 24;
const RESULT_LINE: i32 = 24;
/// The points for which a lone snake gets each star.
const LONE_STARS: [u32; 3] = [200, 600, 1200];

pub fn draw(screen: &mut Screen, game: &PartyRound) {
    let layout = Layout::of(screen.frame);
    let camera = draw_field(screen, layout.field, game);
    clock_and_legend(screen, layout.upper, game);
    scoreboard(screen, layout.middle, game);
    if let Some(mut room) = panels::key_panel(screen, false) {
        screen.key_list(&mut room);
    }
    if game.party.is_over() {
        results(screen, game);
    } else {
        for seat in 0..game.party.players().len() {
            mark_arrival(screen, &camera, game, seat);
        }
    }
}

/// The board, with a bar under the bonus fruit for the time that it still stays.
pub fn draw_field(screen: &mut Screen, area: Rect, game: &PartyRound) -> Camera {
    let party = &game.party;
    let motion = field::motion_now(screen, &game.motion, party.is_over());
    let (home, _) = party.ground.home(0);
    let focus: Place = party.players()[0].body.map_or(home[0], |body| body.head);
    let camera = field::draw(screen, area, game, focus, &motion);
    if let Some((place, until)) = party.bonus {
        let mut bar = camera.square(place).take_bottom(2);
        bar.w = (bar.w as u32 * until.saturating_sub(party.ticks)).div_ceil(BONUS_TICKS) as i32;
        Brush::new(screen, camera.window).fill(bar, Color::White);
    }
    camera
}

fn name(screen: &Screen, game: &PartyRound, seat: usize) -> String {
    if let Some(name) = game.name_in_room(seat).filter(|_| !game.is_person(seat)) {
        return name.to_owned();
    }
    let unnamed = if !game.is_person(seat) {
        COMPUTER
    } else if game.people().len() == 1 {
        YOU
    } else {
        COLOURS[seat]
    };
    let known = screen.name_of(Seat(seat as u8)).filter(|_| unnamed == COLOURS[seat]);
    known.unwrap_or(unnamed.get(screen.lang)).to_owned()
}

/// Outlines the home of a snake that is away, and names a person's that is coming or has just come.
fn mark_arrival(screen: &mut Screen, camera: &Camera, game: &PartyRound, seat: usize) {
    let party = &game.party;
    let player = party.players()[seat];
    let (home, heading) = party.ground.home(seat);
    let color = sprites::color(SIDES[seat]);
    if player.body.is_none() {
        for place in home.into_iter().filter(|&place| party.ground.is_open(place)) {
            screen.outline(camera.square(place).inset(1), color);
        }
        let head = home[START_LENGTH - 1];
        if party.ground.is_open(head) {
            Brush::new(screen, camera.window).arrow(camera.square(head), heading, color);
        }
    }
    if game.is_person(seat) && (player.body.is_none() || party.ticks < player.arrival + TAG_TICKS) {
        let name = shorten(&name(screen, game, seat), TAG_WIDTH);
        let mut tag = camera.square(home[0]).centred(text_width(&name, 1) + 6, LINE);
        // The tag lies behind the tail, where the snake is not going.
        let (down, right) = heading.offset();
        tag.x -= right * (tag.w + camera.size) / 2;
        tag.y -= down * (tag.h + camera.size) / 2;
        let mut tag = camera.pull_in(tag);
        if right != 0 && tag.w > 3 * camera.size {
            tag.y += right * (tag.h + camera.size) / 2;
        }
        screen.fill(tag, color);
        screen.text(tag, Pen::new(Color::Black).centred(), name);
    }
}

fn clock_and_legend(screen: &mut Screen, area: Rect, game: &PartyRound) {
    let left = ROUND_TICKS - game.party.ticks;
    let is_late = left <= LAST_TICKS && left > 0;
    let mut room = screen.plate(area, if is_late { Color::Red } else { Color::Green });
    let time = clock(left.next_multiple_of(TICKS_PER_SECOND), false);
    screen.text(room.take_top(2 * LINE + 4), Pen::YELLOW.size(4).centred(), time);
    screen.meter(room.take_top(10), left, ROUND_TICKS, Color::Yellow);
    room.take_top(LINE - 2);
    let mut line = |screen: &mut Screen, label: Phrase, points: u32| {
        let mut line = room.take_top(LEGEND_LINE);
        let icon = line.take_left(SAMPLE + 4).centred(SAMPLE + 4, SAMPLE + 4);
        screen.fill(icon, sprites::FLOOR);
        line.take_left(6);
        screen.entry(&mut line.centred(line.w, LINE), label, points);
        icon.inset(2)
    };
    let icon = line(screen, FRUIT, FRUIT_POINTS);
    Brush::new(screen, icon).food(icon, Food::Fruit);
    if game.party.has_bonus_fruit() {
        let icon = line(screen, BONUS, BONUS_POINTS);
        Brush::new(screen, icon).food(icon, Food::Bonus);
    }
    if game.party.players().len() > 1 {
        let icon = line(screen, BLOCK, BLOCK_POINTS);
        Brush::new(screen, icon).piece(icon, Cell::DeadHead, SIDES[1], [false; 4]);
    }
}

/// A body and a head in a seat's colour, cut from the left of a line.
fn badge(screen: &mut Screen, line: &mut Rect, seat: usize) {
    let strip = line.take_left(2 * SAMPLE + 4).centred(2 * SAMPLE + 4, SAMPLE + 4);
    line.take_left(6);
    screen.fill(strip, sprites::FLOOR);
    let cells = [Cell::Body(Direction::Right), Cell::Head(Direction::Right)];
    Brush::new(screen, strip).row(Rect { w: SAMPLE, ..strip.inset(2) }, &cells, SIDES[seat]);
}

/// Each snake's name and points, with what its fruit is multiplied by.
fn scoreboard(screen: &mut Screen, area: Rect, game: &PartyRound) {
    let mut room = screen.panel(area);
    let height = room.h / MOST_SNAKES as i32;
    for (seat, player) in game.party.players().iter().enumerate() {
        let mut row = room.take_top(height);
        badge(screen, &mut row, seat);
        screen.name(row.take_top(LINE - 2), Pen::WHITE, &name(screen, game, seat));
        let line = row.take_top(LINE);
        screen.text(line, Pen::YELLOW.size(2), player.score.to_string());
        if let Some(body) = player.body.filter(|body| body.factor() > 1) {
            screen.text(line, Pen::WHITE.right(), format!("x{}", body.factor()));
        }
    }
}

/// The stars of a person who plays alone: by the points, or against computers by the place.
fn stars(game: &PartyRound) -> Option<usize> {
    let [seat] = game.people()[..] else { return None };
    let players = game.party.players();
    let score = players[seat].score;
    let beaten = players.iter().filter(|other| other.score < score).count();
    Some(match players.len() - 1 {
        0 => LONE_STARS.iter().filter(|&&least| score >= least).count(),
        rivals => panels::STARS * beaten / rivals,
    })
}

fn results(screen: &mut Screen, game: &PartyRound) {
    let players = game.party.players();
    let heading = match game.party.leaders()[..] {
        _ if players.len() == 1 => TIME_IS_UP.get(screen.lang).to_owned(),
        [seat] if game.people() == [seat] => words::YOU_WIN.get(screen.lang).to_owned(),
        [seat] if game.is_person(seat) || game.name_in_room(seat).is_some() => {
            panels::wins(screen, &name(screen, game, seat))
        }
        [seat] => panels::wins(screen, COLOURS[seat].get(screen.lang)),
        _ => words::DRAW.get(screen.lang).to_owned(),
    };
    let height = RESULT_LINE * players.len() as i32;
    let mut room = panels::empty_card(screen, &[], &heading, stars(game), height);
    let mut order: Vec<usize> = (0..players.len()).collect();
    order.sort_by_key(|&seat| Reverse(players[seat].score));
    for seat in order {
        let mut line = room.take_top(RESULT_LINE);
        let score = players[seat].score;
        let place = 1 + players.iter().filter(|other| other.score > score).count();
        screen.text(line.take_left(24), Pen::WHITE.size(2), place.to_string());
        badge(screen, &mut line, seat);
        let counted = screen.count_up(score.into()).to_string();
        screen.text(line.take_right(96), Pen::YELLOW.size(2).right(), counted);
        screen.name(line, Pen::WHITE, &name(screen, game, seat));
    }
}
