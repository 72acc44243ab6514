//! The screen of a room's match: the viewer's own field, and the others as large as they fit.

use fangkuai_bgi::Color;
use fangkuai_kit::{Frame, LINE, Pen, Rect, Screen, phrases, words};

use super::battle::Battle;
use crate::modern::versus::view::{COMPUTER, announce, figures};
use crate::modern::versus::{contest::Totals, layout, side};
use crate::modern::view::cells;
use crate::modern::view::well::WellView;

phrases! {
    width 32, size 1, lines 1 {
        OUT = "Out", "出局";
        LEFT = "Left", "离开";
    }
    width 128, size 2, lines 1 {
        PLACE = "No. {}", "第 {} 名";
    }
}

/// Where the other fields stand.
fn others_area(frame: Frame) -> Rect {
    match frame {
        Frame::Desk => Rect::new(322, 6, 314, 448),
        Frame::Upright => Rect::new(208, 2, 112, 232),
        Frame::Sideways => Rect::new(242, 2, 236, 316),
    }
}

pub fn draw(battle: &Battle, screen: &mut Screen) {
    let own = battle.lineup.shown_seat();
    draw_large(battle, own, layout::of(screen.frame, 0), screen);
    let others = Vec::from_iter((0..battle.sides.len()).filter(|&seat| seat != own));
    if let [other] = others[..] {
        return draw_large(battle, other, layout::of(screen.frame, 1), screen);
    }
    let area = others_area(screen.frame);
    let count = others.len() as i32;
    let size = |columns: i32| (area.w / columns, area.h / ((count + columns - 1) / columns));
    let well_width = |&columns: &i32| {
        let (w, h) = size(columns);
        side::well_in(Rect::new(0, 0, w, h - LINE), 0).w
    };
    let columns = (1..=count).rev().max_by_key(well_width).unwrap_or(1);
    let (w, h) = size(columns);
    for (nth, seat) in (0..).zip(others) {
        let cell = Rect::new(area.x + nth % columns * w, area.y + nth / columns * h, w, h);
        draw_small(battle, seat, screen, cell);
    }
}

fn name(battle: &Battle, seat: usize, screen: &Screen) -> String {
    let sitter = &battle.lineup.seats[seat];
    if sitter.computer { COMPUTER.get(screen.lang).to_owned() } else { sitter.name.clone() }
}

/// A field that is out gets no ticks, and its last effects must still run out.
fn well_view(battle: &Battle, seat: usize, screen: &Screen) -> WellView {
    let out_for = battle.sides[seat].out_at.map_or(0, |tick| battle.ticks - tick);
    let over_for = if battle.is_over { screen.since_end() } else { 0 };
    WellView { stopped_for: out_for + over_for, ..WellView::default() }
}

fn draw_large(battle: &Battle, seat: usize, layout: layout::SideLayout, screen: &mut Screen) {
    let field = &battle.sides[seat].field;
    screen.panel(layout.name);
    let label = layout.name.centred(layout.name.w - 8, layout.name.h);
    screen.name(label, Pen::WHITE.size(2).centred(), &name(battle, seat, screen));
    let view = WellView { rows_above: 2, ..well_view(battle, seat, screen) };
    side::draw(field, view, screen, layout.well);
    if let Some([hold, next]) = layout.trays {
        cells::hold(&field.position, screen, hold, layout.tray_cell);
        cells::next(&field.position, screen, next, layout.tray_cell);
    }
    if let Some(area) = layout.news {
        announce(field, screen, area);
    }
    if let Some(area) = layout.figures {
        let (attack, pieces) = (field.rules.attack, field.position.tally.pieces());
        let totals = Totals { attack, pieces, faults: field.position.faults, ticks: field.ticks };
        figures(field.rules.waiting(), totals, screen, area);
    }
    draw_standing(battle, seat, screen, layout.well);
}

/// The viewer's target has a yellow name, and those who aim at the viewer a red one.
fn draw_small(battle: &Battle, seat: usize, screen: &mut Screen, area: Rect) {
    let own = battle.lineup.shown_seat();
    let aims =
        |from: usize, at| battle.sides[from].is_standing() && battle.target_of(from) == Some(at);
    let well = side::well_in(Rect { y: area.y + LINE, h: area.h - LINE, ..area }, 0);
    let label = Rect::new(area.x + 1, well.y - LINE - 2, area.w - 2, LINE - 1);
    let (paper, ink) = match (aims(own, seat), aims(seat, own)) {
        (true, _) => (Color::Yellow, Color::Black),
        (_, true) => (Color::Red, Color::White),
        _ => (Color::Green, Color::White),
    };
    screen.fill(label, paper);
    screen.name(label, Pen::new(ink).centred(), &name(battle, seat, screen));
    side::draw(&battle.sides[seat].field, well_view(battle, seat, screen), screen, well);
    draw_standing(battle, seat, screen, well);
}

/// Says over a well that its player is out or, at the end, which place they have.
fn draw_standing(battle: &Battle, seat: usize, screen: &mut Screen, well: Rect) {
    let side = &battle.sides[seat];
    let place = battle.standings()[seat];
    let is_wide = well.w >= 80;
    let text = match battle.is_over {
        false if side.is_standing() => return,
        _ if side.has_left => LEFT.get(screen.lang).to_owned(),
        false => OUT.get(screen.lang).to_owned(),
        true if place == 1 && battle.lineup.viewer == Some(seat as u8) => {
            words::YOU_WIN.get(screen.lang).to_owned()
        }
        true if is_wide => PLACE.fill(screen.lang, &[&place]),
        true => place.to_string(),
    };
    let plate = well.centred(well.w.clamp(36, 140), if is_wide { 40 } else { LINE + 4 });
    screen.plate(plate, Color::Blue);
    screen.text(plate.inset(1), Pen::YELLOW.size(2).centred(), text);
}

pub fn draw_preview(battle: &Battle, screen: &mut Screen, area: Rect) {
    let mut room = area;
    for (seat, shown) in battle.sides.iter().enumerate().take(2) {
        let well = side::well_in(room.take_left(area.w / 2), 0);
        side::draw(&shown.field, well_view(battle, seat, screen), screen, well);
    }
}
