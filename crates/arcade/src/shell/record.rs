//! The banner of a place among the best ten, and the celebration of a record.

use fangkuai_bgi::{Canvas, Color};
use fangkuai_kit::{Frame, Pen, Rect, Screen, phrases};

use super::footer::FOOTER;

/// On a computer the banner takes the footer's end, and leaves the round and the first hints in view.
pub const IN_FOOTER: Rect = Rect { x: FOOTER.w - 224, w: 224, ..FOOTER };
const ON_PHONE: (i32, i32) = (104, 20);

const COLORS: [Color; 5] =
    [Color::Yellow, Color::LightRed, Color::LightGreen, Color::LightCyan, Color::LightMagenta];
const SPARKS: i32 = 36;
/// How long a spark flies, and over how many ticks they set out.
const FLIGHT_TICKS: i32 = 48;
const LAUNCH_TICKS: i32 = 72;

phrases! {
    width IN_FOOTER.w - 4, size 1, lines 1 {
        PLACE = "Number {} of the best ten", "排行榜第 {} 名";
    }
    width ON_PHONE.0 - 4, size 1, lines 1 {
        RECORD = "New record!", "新纪录！";
        SHORT_PLACE = "Number {}", "第 {} 名";
    }
}

/// The emptiest part of a phone's picture that holds the banner, and of several the one nearest
/// to the middle of the top. A phone has no footer, and every game fills its stage differently.
pub fn emptiest_area(canvas: &Canvas) -> Rect {
    let (whole, (w, h)) = (Frame::of(canvas).area(), ON_PHONE);
    // `sums[y][x]` counts the pixels above and left of a point that differ from a neighbour.
    let mut sums = vec![vec![0; whole.w as usize + 1]];
    for y in 0..whole.h {
        let (mut row, mut edges) = (sums[y as usize].clone(), 0);
        for x in 0..whole.w {
            let neighbours = [canvas.pixel(x - 1, y), canvas.pixel(x, y - 1)];
            let differs = |other: &Option<Color>| other.is_some() && *other != canvas.pixel(x, y);
            edges += i32::from(neighbours.iter().any(differs));
            row[x as usize + 1] += edges;
        }
        sums.push(row);
    }
    let sum = |x: i32, y: i32| sums[y as usize][x as usize];
    let cost = |area: &Rect| {
        let Rect { x, y, .. } = *area;
        let edges = sum(x + w, y + h) - sum(x, y + h) - sum(x + w, y) + sum(x, y);
        (edges, (2 * x + w - whole.w).abs() + y)
    };
    let areas =
        (0..=whole.h - h).flat_map(|y| (0..=whole.w - w).map(move |x| Rect::new(x, y, w, h)));
    areas.min_by_key(cost).unwrap_or(whole)
}

/// `age` is the ticks since the banner came.
pub fn draw(screen: &mut Screen, area: Rect, place: usize, age: u32) {
    let words = match place {
        1 => RECORD.get(screen.lang).to_owned(),
        _ if screen.frame.is_phone() => SHORT_PLACE.fill(screen.lang, &[&place]),
        _ => PLACE.fill(screen.lang, &[&place]),
    };
    if place == 1 && screen.has_effects() {
        draw_sparks(screen, area, age as i32);
    }
    screen.plate(area, Color::Magenta);
    screen.text(area.inset(2), Pen::YELLOW.size(2).centred(), words);
}

/// Small cells that leap from the banner and fall back. Each keeps its colour, so nothing flashes.
fn draw_sparks(screen: &mut Screen, banner: Rect, age: i32) {
    // They drop from a banner that has no room above it.
    let upwards = if banner.y < 80 { -1 } else { 1 };
    for spark in 0..SPARKS {
        let flown = age - spark * LAUNCH_TICKS / SPARKS;
        if !(0..FLIGHT_TICKS).contains(&flown) {
            continue;
        }
        // Multiplying by a number that shares no factor with `SPARKS` shuffles the sparks.
        let start = spark * 13 % SPARKS * (banner.w - 6) / SPARKS;
        let drift = (spark * 7 % 9 - 4) * flown / 8;
        let peak = 30 + spark * 11 % SPARKS;
        let rise = 4 * peak * flown * (FLIGHT_TICKS - flown) / (FLIGHT_TICKS * FLIGHT_TICKS);
        let (x, y) = (banner.x + start + drift, banner.y + banner.h / 2 - upwards * rise);
        screen.fill(Rect::new(x, y, 5, 5), COLORS[spark as usize % COLORS.len()]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phones_banner_finds_the_one_empty_part_of_a_busy_picture() {
        let (mut canvas, empty) = (Frame::Upright.canvas(), Rect::new(30, 300, 110, 24));
        for (x, y) in (0..320).flat_map(|x| (0..480).map(move |y| (x, y))) {
            if (x + y) % 5 == 0 && !empty.contains((x, y)) {
                canvas.put_pixel(x, y, Color::White);
            }
        }
        let area = emptiest_area(&canvas);
        let is_blank = |x, y| canvas.pixel(x, y) == Some(Color::Black);
        assert!((area.x..area.right()).all(|x| (area.y..area.bottom()).all(|y| is_blank(x, y))));
    }
}
