//! The canvas: its drawing state, viewport, current position and single pixels.

use std::fmt;

use crate::color::{Color, START_PALETTE};
use crate::raster::{Ink, Point, Raster, Rect, clamp_coordinate};
use crate::stroked::{Scale, StrokedFont};
use crate::style::{Direction, Fill, Justify, LineStyle, Thickness, WriteMode};

/// Pixels across the screen of [`Canvas::new`].
#[doc(alias = "getmaxx")]
pub const WIDTH: usize = 640;
/// Pixels down the screen of [`Canvas::new`].
#[doc(alias = "getmaxy")]
pub const HEIGHT: usize = 480;
/// The longest side of a canvas.
pub const MAX_SIDE: usize = 8192;

/// The part of the screen that coordinates count from, as [`Canvas::viewport`] reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "viewporttype")]
pub struct Viewport {
    /// Its first column on the screen.
    pub left: i32,
    /// Its first row.
    pub top: i32,
    /// Its last column.
    pub right: i32,
    /// Its last row.
    pub bottom: i32,
    /// Whether drawing stops at its edges.
    pub clip: bool,
}

/// Where the last curve was drawn, in the viewport, as [`Canvas::arc_coords`] reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "arccoordstype")]
pub struct ArcCoords {
    /// Its centre.
    pub center: (i32, i32),
    /// The point at its start angle.
    pub start: (i32, i32),
    /// The point at its end angle.
    pub end: (i32, i32),
}

/// Everything about a canvas but its pixels.
#[derive(Clone, Debug)]
pub(crate) struct State {
    pub palette: [[u8; 3]; 16],
    pub background: Color,
    pub color: Ink,
    pub fill: Fill,
    pub fill_color: Ink,
    /// The ink that clearing and the gaps of a pattern paint with.
    pub gap: Ink,
    pub line_style: LineStyle,
    pub thickness: Thickness,
    pub write_mode: WriteMode,
    pub direction: Direction,
    pub text_size: i32,
    /// `None` is the 8×8 font.
    pub font: Option<StrokedFont>,
    /// The user's scales of width and height, which replace `text_size` in a stroked font.
    pub text_scale: Option<(Scale, Scale)>,
    pub horizontal_justify: Justify,
    pub vertical_justify: Justify,
    pub aspect_ratio: (i32, i32),
    pub arc: ArcCoords,
    pub viewport: Rect,
    pub clips: bool,
    /// Where drawing may happen: the viewport if it clips, else the screen.
    pub clip: Rect,
    /// The current position, in the viewport.
    pub position: (i32, i32),
    /// Where `line_to` really starts. Borland's curves and text move it but not `position`.
    pub pen: Point,
}

impl State {
    fn new(screen: Rect) -> State {
        State {
            palette: START_PALETTE,
            background: Color::Black,
            color: Color::White as Ink,
            fill: Fill::Solid,
            fill_color: Color::White as Ink,
            gap: 0,
            line_style: LineStyle::Solid,
            thickness: Thickness::Normal,
            write_mode: WriteMode::Copy,
            direction: Direction::Horizontal,
            text_size: 1,
            font: None,
            text_scale: None,
            horizontal_justify: Justify::Start,
            vertical_justify: Justify::Start,
            aspect_ratio: (10_000, 10_000),
            arc: ArcCoords { center: (0, 0), start: (0, 0), end: (0, 0) },
            viewport: screen,
            clips: true,
            clip: screen,
            position: (0, 0),
            pen: (0, 0),
        }
    }
}

/// A screen of palette indices, 640×480 unless it is given another size, and the state that
/// drawing calls use.
#[derive(Clone)]
pub struct Canvas {
    pub(crate) raster: Raster,
    pub(crate) state: State,
}

impl Default for Canvas {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Canvas {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Canvas").field("state", &self.state).finish_non_exhaustive()
    }
}

/// # The screen, the viewport and single pixels
impl Canvas {
    /// A black screen that draws thin solid lines, solid fills and text of size 1, all in white.
    #[doc(alias = "initgraph")]
    pub fn new() -> Self {
        Self::with_size(WIDTH, HEIGHT)
    }

    /// Like [`new`](Self::new), in any size. Each side is clamped from 1 to [`MAX_SIDE`].
    ///
    /// ```
    /// # use fangkuai_bgi::Canvas;
    /// let canvas = Canvas::with_size(800, 600);
    /// assert_eq!((canvas.width(), canvas.viewport().bottom), (800, 599));
    /// ```
    #[doc(alias = "initwindow")]
    pub fn with_size(width: usize, height: usize) -> Self {
        let raster = Raster::new(width.clamp(1, MAX_SIDE), height.clamp(1, MAX_SIDE));
        Self { state: State::new(raster.screen()), raster }
    }

    /// Pixels across this canvas.
    pub fn width(&self) -> usize {
        self.raster.width()
    }

    /// Pixels down this canvas.
    pub fn height(&self) -> usize {
        self.raster.screen().height()
    }

    /// Clears the pixels and resets all state as in [`new`](Self::new), without allocating. The
    /// size stays.
    #[doc(alias = "setgraphmode")]
    pub fn reset(&mut self) {
        self.state = State::new(self.raster.screen());
        self.clear();
    }

    /// Restores the palette, viewport, position and styles. The pixels and aspect ratio stay.
    #[doc(alias = "graphdefaults")]
    pub fn restore_defaults(&mut self) {
        let State { aspect_ratio, arc, .. } = self.state;
        self.state = State { aspect_ratio, arc, ..State::new(self.raster.screen()) };
    }

    /// Fills the whole screen with index 0 and moves to the viewport's corner.
    #[doc(alias = "cleardevice")]
    pub fn clear(&mut self) {
        self.raster.fill(self.raster.screen(), self.state.gap);
        self.move_to(0, 0);
    }

    /// Makes coordinates count from (`left`, `top`) on the screen, and moves there. With `clip`,
    /// drawing stops at the viewport's edges.
    ///
    /// A viewport that is inside out or not wholly on the screen is ignored.
    ///
    /// ```
    /// # use fangkuai_bgi::{Canvas, Color};
    /// let mut canvas = Canvas::new();
    /// canvas.set_viewport(100, 100, 109, 109, true);
    /// canvas.bar(-50, -50, 50, 50);
    /// assert_eq!(canvas.pixels().iter().filter(|&&index| index != 0).count(), 100);
    /// ```
    #[doc(alias = "setviewport")]
    pub fn set_viewport(&mut self, left: i32, top: i32, right: i32, bottom: i32, clip: bool) {
        let on_screen = self.raster.screen().contains((left, top))
            && self.raster.screen().contains((right, bottom));
        if on_screen && left <= right && top <= bottom {
            self.state.viewport = Rect { left, top, right, bottom };
            self.state.clips = clip;
            self.state.clip = if clip { self.state.viewport } else { self.raster.screen() };
            self.move_to(0, 0);
        }
    }

    /// The viewport.
    #[doc(alias = "getviewsettings")]
    pub fn viewport(&self) -> Viewport {
        let Rect { left, top, right, bottom } = self.state.viewport;
        Viewport { left, top, right, bottom, clip: self.state.clips }
    }

    /// Fills the viewport with index 0 and moves to its corner.
    #[doc(alias = "clearviewport")]
    pub fn clear_viewport(&mut self) {
        self.raster.fill(self.state.viewport, self.state.gap);
        self.move_to(0, 0);
    }

    /// Sets the current position.
    #[doc(alias = "moveto")]
    pub fn move_to(&mut self, x: i32, y: i32) {
        self.state.position = (x, y);
        self.state.pen = self.on_screen(x, y);
    }

    /// Shifts the current position.
    #[doc(alias = "moverel")]
    pub fn move_by(&mut self, dx: i32, dy: i32) {
        let (x, y) = self.state.position;
        self.move_to(x.saturating_add(dx), y.saturating_add(dy));
    }

    /// The current position.
    #[doc(alias("getx", "gety"))]
    pub fn position(&self) -> (i32, i32) {
        self.state.position
    }

    /// Sets one pixel.
    #[doc(alias = "putpixel")]
    #[inline]
    pub fn put_pixel(&mut self, x: i32, y: i32, color: Color) {
        self.put_ink(x, y, color as Ink);
    }

    /// One pixel, or `None` off the screen. The viewport does not clip it.
    #[doc(alias = "getpixel")]
    pub fn pixel(&self, x: i32, y: i32) -> Option<Color> {
        let (x, y) = self.on_screen(x, y);
        if !self.raster.screen().contains((x, y)) {
            return None;
        }
        Some(Color::from_index(self.raster.row(y)[x as usize]))
    }

    /// The palette indices of the whole screen, row by row.
    pub fn pixels(&self) -> &[u8] {
        self.raster.all()
    }

    /// Where a point of the viewport lies on the screen.
    pub(crate) fn on_screen(&self, x: i32, y: i32) -> Point {
        (
            clamp_coordinate(x) + self.state.viewport.left,
            clamp_coordinate(y) + self.state.viewport.top,
        )
    }

    /// Sets a pixel of the screen, unless it is clipped.
    #[inline]
    pub(crate) fn plot(&mut self, point: Point, ink: Ink) {
        if self.state.clip.contains(point) {
            self.raster.set(point, ink);
        }
    }
}

/// # Inks
///
/// `fangkuai run` builds true colour and pages from these calls. They may change in any version.
impl Canvas {
    /// Sets one pixel to any [`Ink`].
    #[inline]
    pub fn put_ink(&mut self, x: i32, y: i32, ink: Ink) {
        // A sum that wraps is far off the screen either way.
        let Rect { left, top, .. } = self.state.viewport;
        self.plot((x.wrapping_add(left), y.wrapping_add(top)), ink);
    }

    /// Where in [`pixels`](Self::pixels) a point of the viewport is drawn; `None` if it is clipped.
    pub fn offset_unless_clipped(&self, x: i32, y: i32) -> Option<usize> {
        let (x, y) = self.on_screen(x, y);
        self.state.clip.contains((x, y)).then(|| y as usize * self.width() + x as usize)
    }

    /// Sets the inks of lines, of fills, and of clearing and the gaps of a pattern.
    pub fn set_inks(&mut self, line: Ink, fill: Ink, gap: Ink) {
        self.state.color = line;
        self.state.fill_color = fill;
        self.state.gap = gap;
    }

    /// The inks of the whole screen, row by row, for writing.
    pub fn pixels_mut(&mut self) -> &mut [Ink] {
        self.raster.all_mut()
    }

    /// Exchanges the pixels with those of another canvas of the same size.
    pub fn swap_pixels(&mut self, other: &mut Canvas) {
        std::mem::swap(&mut self.raster, &mut other.raster);
    }
}
