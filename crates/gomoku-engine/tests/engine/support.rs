//! Positions from pictures and from names of points.

use fangkuai_gomoku_engine::{Diagram, Point, Rule, Stone};

/// A 15×15 position from a picture, where `x` is black, `o` is white and `/` ends a row.
pub fn diagram(rule: Rule, picture: &str, turn: Stone) -> Diagram {
    let mut stones = Vec::new();
    for (y, row) in (0..).zip(picture.split('/')) {
        for (x, mark) in (0..).zip(row.chars()).filter(|&(_, mark)| mark != '.') {
            stones.push(((x, y), if mark == 'x' { Stone::Black } else { Stone::White }));
        }
    }
    Diagram { size: 15, rule, stones, turn }
}

/// The points of a 15×15 board in a text such as `h8i9` or `h8,i9`.
pub fn points(text: &str) -> Vec<Point> {
    let columns = text.bytes().filter(u8::is_ascii_lowercase).map(|letter| letter - b'a');
    let rows = text.split(|c: char| !c.is_ascii_digit()).filter_map(|row| row.parse::<u8>().ok());
    columns.zip(rows.map(|row| 15 - row)).collect()
}

/// Plays a move, which must be a legal one.
#[track_caller]
pub fn play(diagram: &mut Diagram, point: Point) {
    assert!(point.0.max(point.1) < diagram.size);
    assert!(diagram.stones.iter().all(|stone| stone.0 != point), "{point:?} in {diagram:?}");
    assert!(
        diagram.turn == Stone::White || diagram.foul(point).is_none(),
        "{point:?} in {diagram:?}"
    );
    diagram.stones.push((point, diagram.turn));
    diagram.turn = diagram.turn.other();
}
