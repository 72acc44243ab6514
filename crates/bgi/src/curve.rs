//! The geometry of an ellipse: its pixels, the point at an angle, and which pixels an arc keeps.

/// A point from the centre of an ellipse, with y downwards.
pub(crate) type Offset = (i32, i32);

/// The sine of each degree from 0 to 90, times 32,768 and rounded down.
const SINES: [u16; 91] = [
    0, 571, 1143, 1714, 2285, 2855, 3425, 3993, 4560, 5126, 5690, 6252, 6812, 7371, 7927, 8480,
    9032, 9580, 10125, 10668, 11207, 11743, 12275, 12803, 13327, 13848, 14364, 14876, 15383, 15886,
    16384, 16876, 17364, 17846, 18323, 18794, 19260, 19720, 20173, 20621, 21062, 21497, 21926,
    22347, 22762, 23170, 23571, 23964, 24351, 24730, 25101, 25465, 25821, 26169, 26509, 26841,
    27165, 27481, 27788, 28087, 28377, 28659, 28932, 29196, 29451, 29697, 29935, 30163, 30381,
    30591, 30791, 30982, 31164, 31336, 31498, 31651, 31794, 31928, 32051, 32165, 32270, 32364,
    32449, 32523, 32588, 32643, 32688, 32723, 32748, 32763, 32768,
];

/// `length` times the sine of `degrees`, rounded down.
fn times_sine(length: i32, degrees: i32) -> i32 {
    let degrees = degrees.rem_euclid(360) as usize;
    let sine = i32::from(SINES[(degrees % 180).min(180 - degrees % 180)]);
    (if degrees > 180 { -sine } else { sine } * length) >> 15
}

/// How many values of [`rank`] Borland allows each quadrant. They are too few for a radius over
/// 1,000, so the quadrants overlap and an arc can gain or lose a piece.
const QUADRANT: i32 = 2000;

/// A number that grows with a pixel's angle, anticlockwise from three o'clock.
fn rank((x, y): Offset) -> i32 {
    match (x >= 0, y <= 0) {
        (true, true) => -y - x,
        (false, true) => QUADRANT + y - x,
        (false, false) => 2 * QUADRANT + y + x,
        (true, false) => 3 * QUADRANT - y + x,
    }
}

/// The two radii of an ellipse.
#[derive(Clone, Copy)]
pub(crate) struct Ellipse {
    x_radius: i32,
    y_radius: i32,
}

impl Ellipse {
    /// `None` unless both radii are from 0 to 32,767.
    pub fn new(x_radius: i32, y_radius: i32) -> Option<Self> {
        let allowed = 0..=i16::MAX.into();
        if !allowed.contains(&x_radius) || !allowed.contains(&y_radius) {
            return None;
        }
        Some(Self { x_radius, y_radius })
    }

    /// About how many pixels one quadrant has.
    pub fn quadrant_length(self) -> u64 {
        (self.x_radius + self.y_radius) as u64
    }

    /// The point at an angle.
    pub fn at(self, degrees: i32) -> Offset {
        (times_sine(self.x_radius, degrees % 360 + 90), -times_sine(self.y_radius, degrees))
    }

    /// Visits the pixels of one quadrant, from `(0, y_radius)` to the x axis.
    ///
    /// It follows `a·x² + b·y² = k` with `a` and `b` rounded down to whole numbers. A radius of
    /// 0 counts as 1.
    pub fn walk_quadrant(self, mut visit: impl FnMut(i32, i32)) {
        let (x_radius, y_radius) =
            (i64::from(self.x_radius.max(1)), i64::from(self.y_radius.max(1)));
        let k = 100 * x_radius.max(y_radius).pow(2);
        let (a, b) = (k / x_radius.pow(2), k / y_radius.pow(2));
        let (mut x, mut y) = (0, y_radius);
        let mut error = b * y * y - k;
        let mut flat = true;
        while y >= 0 {
            visit(x as i32, y as i32);
            let (gain, loss) = (a * (2 * x + 1), b * (2 * y - 1));
            let (across, down) = if flat {
                (true, 2 * (error + gain) >= loss)
            } else {
                (error + gain / 2 <= loss, true)
            };
            if across {
                x += 1;
                error += gain;
            }
            if down {
                y -= 1;
                error -= loss;
            }
            flat &= a * x < b * y;
        }
    }

    /// Visits, from the y axis on, the rim of a sector that lies within one quadrant.
    pub fn walk_rim(self, start: i32, end: i32, mut visit: impl FnMut(Offset)) {
        if self.x_radius.max(self.y_radius) <= QUADRANT / 2 {
            return self.walk_arc(start, end, visit);
        }
        // At this size the ranks overlap, and stray pixels would make the outline cross the screen.
        // Borland's library cannot fill so large a quadrant at all, so the true shape is drawn.
        let (across, down) = match start / 90 {
            0 => (1, -1),
            1 => (-1, -1),
            2 => (-1, 1),
            _ => (1, 1),
        };
        let [a, b] = [start, end].map(|degrees| self.at(degrees)).map(|(x, y)| x.abs() - y.abs());
        self.walk_quadrant(|x, y| {
            if (a.min(b)..=a.max(b)).contains(&(x - y)) {
                visit((across * x, down * y));
            }
        });
    }

    /// Visits the pixels of a thin arc. Those of one quadrant come in order, from the y axis.
    pub fn walk_arc(self, start: i32, end: i32, mut visit: impl FnMut(Offset)) {
        /// If both ends are the same pixel, a sweep of at least this many degrees draws a whole
        /// turn, and a shorter one draws a dot.
        const NEARLY_A_TURN: u32 = 350;
        let (first, last) = (self.at(start), self.at(end));
        // Unsigned, so that an arc through 0 degrees counts as a long one.
        match end.wrapping_sub(start) as u32 {
            0 => {}
            1 => visit(last),
            ..NEARLY_A_TURN if first == last => visit(last),
            _ => {
                let (first, last) = (rank(first), rank(last));
                self.walk_quadrant(|x, y| {
                    for pixel in [(x, y), (-x, y), (x, -y), (-x, -y)] {
                        let (after, before) = (rank(pixel) >= first, rank(pixel) <= last);
                        if (after && before) || (last <= first && (after || before)) {
                            visit(pixel);
                        }
                    }
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_holds_sines_rounded_down() {
        for (sine, degrees) in SINES.into_iter().zip(0..) {
            let exact = f64::from(degrees).to_radians().sin() * 32768.0;
            assert_eq!(sine, (exact + 1e-6) as u16, "{degrees} degrees");
        }
    }
}
