//! Lines, bars, ellipses and polygons.

use super::{Canvas, Fill};

fn short(value: i32) -> i32 {
    value.clamp(-0x8000, 0x7FFF)
}

impl Canvas {
    /// Draws a line.
    pub fn line(&mut self, x1: i32, y1: i32, x2: i32, y2: i32) {
        if x1 == x2 || y1 == y2 {
            return self.block([x1, y1, x2, y2], Fill::Solid, self.color);
        }
        let [x1, y1, x2, y2] =
            if x1 < x2 { [x1, y1, x2, y2] } else { [x2, y2, x1, y1] }.map(|v| i64::from(short(v)));
        let (dx, dy) = (x2 - x1, (y2 - y1).abs());
        let steps = dx.max(dy).max(1);
        for i in 0..=steps {
            let along = |d: i64| (2 * i * d + steps) / (2 * steps);
            self.put_pixel(
                (x1 + along(dx)) as i32,
                (y1 + along(dy) * (y2 - y1).signum()) as i32,
                self.color,
            );
        }
    }

    /// Draws the outline of a rectangle.
    pub fn rectangle(&mut self, left: i32, top: i32, right: i32, bottom: i32) {
        self.line(left, top, right, top);
        self.line(right, top, right, bottom);
        self.line(right, bottom, left, bottom);
        self.line(left, bottom, left, top);
    }

    /// Fills a rectangle.
    pub fn bar(&mut self, left: i32, top: i32, right: i32, bottom: i32) {
        self.block([left, top, right, bottom], self.fill.0, self.fill.1);
    }

    /// Draws a circle.
    pub fn circle(&mut self, x: i32, y: i32, radius: i32) {
        self.outline(short(x), short(y), &quadrant(radius, radius));
    }

    /// Fills and outlines an ellipse.
    pub fn fill_ellipse(&mut self, x: i32, y: i32, x_radius: i32, y_radius: i32) {
        let (x, y, points) = (short(x), short(y), quadrant(x_radius, y_radius));
        for &(dx, dy) in &points {
            self.bar(x - dx, y - dy, x + dx, y - dy);
            self.bar(x - dx, y + dy, x + dx, y + dy);
        }
        self.outline(x, y, &points);
    }

    fn outline(&mut self, x: i32, y: i32, quadrant: &[(i32, i32)]) {
        for &(dx, dy) in quadrant {
            for (dx, dy) in [(dx, dy), (-dx, dy), (dx, -dy), (-dx, -dy)] {
                self.put_pixel(x + dx, y + dy, self.color);
            }
        }
    }

    /// Fills and outlines a polygon.
    pub fn fill_polygon(&mut self, points: &[(i32, i32)]) {
        let points: Vec<_> = points.iter().map(|&(x, y)| (short(x), short(y))).collect();
        let edges = || points.iter().zip(points.iter().cycle().skip(1));
        for y in -480..480 {
            let mut crossings: Vec<_> = edges()
                .filter(|(a, b)| (a.1 <= y) != (b.1 <= y))
                .map(|(a, b)| {
                    a.0 + (i64::from(y - a.1) * i64::from(b.0 - a.0) / i64::from(b.1 - a.1)) as i32
                })
                .collect();
            crossings.sort_unstable();
            for pair in crossings.chunks_exact(2) {
                self.bar(pair[0], y, pair[1], y);
            }
        }
        for (a, b) in edges() {
            self.line(a.0, a.1, b.0, b.1);
        }
    }
}

fn quadrant(x_radius: i32, y_radius: i32) -> Vec<(i32, i32)> {
    let [a, b] = [x_radius, y_radius].map(|r| short(r).max(1));
    let across = |i: i32, r: i32, other: i32| {
        (f64::from(other) * (1.0 - (f64::from(i) / f64::from(r)).powi(2)).sqrt()).round() as i32
    };
    (0..=a).map(|x| (x, across(x, a, b))).chain((0..=b).map(|y| (across(y, b, a), y))).collect()
}
