//! Polygons: how points are gathered into a path, and how a path is outlined and filled.

use crate::canvas::Canvas;
use crate::color::Color;
use crate::raster::Point;
use crate::style::Fill;

/// Runs of joined points. A run ends when it comes back to its first point.
#[derive(Default)]
pub(crate) struct Path {
    /// `None` is the break after a closed run.
    steps: Vec<Option<Point>>,
    /// Where the open run starts in `steps`.
    run: usize,
}

impl Path {
    pub fn push(&mut self, point: Point) {
        match self.steps[self.run..] {
            [only] if only == Some(point) => {}
            [first, ..] if first == Some(point) => {
                self.steps.extend([first, None]);
                self.run = self.steps.len();
            }
            _ => self.steps.push(Some(point)),
        }
    }

    /// Joins the last run, whichever it is, to the first point of the whole path.
    pub fn close(&mut self) {
        if let Some(&first) = self.steps.first() {
            self.steps.push(first);
        }
    }

    /// Forgets the last `count` steps.
    pub fn shorten(&mut self, count: usize) {
        self.steps.truncate(self.steps.len().saturating_sub(count));
        self.run = self.run.min(self.steps.len());
    }

    fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        self.steps.windows(2).filter_map(|pair| pair[0].zip(pair[1]))
    }
}

impl FromIterator<Point> for Path {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let points = points.into_iter();
        let mut path = Path { steps: Vec::with_capacity(points.size_hint().0 + 2), run: 0 };
        for point in points {
            path.push(point);
        }
        path
    }
}

/// An edge that crosses the rows from `top.1` to just before `bottom.1`.
#[derive(Clone, Copy)]
struct Edge {
    top: Point,
    bottom: Point,
}

impl Edge {
    /// Where the edge crosses row `y`, rounded towards its upper end.
    fn x_at(self, y: i32) -> i32 {
        let (dx, dy) = (self.bottom.0 - self.top.0, self.bottom.1 - self.top.1);
        self.top.0 + (i64::from(y - self.top.1) * i64::from(dx) / i64::from(dy)) as i32
    }
}

/// # Polygons
///
/// A point that repeats the first one closes a figure, and the next point starts another.
impl Canvas {
    /// Joins the points with lines. Repeat the first point to close the figure.
    #[doc(alias = "drawpoly")]
    pub fn polyline(&mut self, points: &[(i32, i32)]) {
        self.stroke_path(&self.path(points));
    }

    /// Fills a polygon by the even-odd rule, then outlines it unless the colour is
    /// [`Color::Black`].
    ///
    /// ```
    /// # use fangkuai_bgi::{Canvas, Color, Fill};
    /// let mut canvas = Canvas::new();
    /// canvas.set_fill_style(Fill::Solid, Color::Blue);
    /// canvas.fill_polygon(&[(10, 10), (90, 10), (50, 70)]);
    /// assert_eq!(canvas.pixel(50, 10), Some(Color::White));
    /// assert_eq!(canvas.pixel(50, 30), Some(Color::Blue));
    /// ```
    #[doc(alias = "fillpoly")]
    pub fn fill_polygon(&mut self, points: &[(i32, i32)]) {
        let mut path = self.path(points);
        path.close();
        self.fill_path(&path);
        if self.state.color != Color::Black as u8 {
            self.stroke_path(&path);
        }
    }

    fn path(&self, points: &[(i32, i32)]) -> Path {
        points.iter().map(|&(x, y)| self.on_screen(x, y)).collect()
    }

    pub(crate) fn stroke_path(&mut self, path: &Path) {
        for (a, b) in path.edges() {
            self.stroke(a, b);
        }
    }

    /// Fills each row between pairs of crossings. The lowest row is left to the outline.
    pub(crate) fn fill_path(&mut self, path: &Path) {
        if self.state.fill == Fill::Empty {
            return;
        }
        let clip = self.state.clip;
        let mut waiting = Vec::with_capacity(path.steps.len());
        for (a, b) in path.edges() {
            let (top, bottom) = if a.1 < b.1 { (a, b) } else { (b, a) };
            let crosses_a_visible_row = top.1.max(clip.top) < bottom.1.min(clip.bottom + 1);
            if crosses_a_visible_row {
                waiting.push(Edge { top, bottom });
            }
        }
        // The highest edge comes last, where it is popped first.
        waiting.sort_unstable_by_key(|edge| -edge.top.1);
        let (mut active, mut crossings) = (Vec::new(), Vec::new());
        let mut y = waiting.last().map_or(0, |edge| edge.top.1).max(clip.top);
        while y <= clip.bottom && !(waiting.is_empty() && active.is_empty()) {
            while let Some(edge) = waiting.pop_if(|edge| edge.top.1 <= y) {
                active.push(edge);
            }
            self.raster.work += 10 * active.len() as u64;
            crossings.clear();
            crossings.extend(active.iter().map(|edge| edge.x_at(y)));
            crossings.sort_unstable();
            for &[left, right] in crossings.as_chunks().0 {
                self.fill_between((left, y), (right, y));
            }
            y += 1;
            active.retain(|edge| edge.bottom.1 > y);
        }
    }
}
