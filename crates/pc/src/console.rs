//! Text on the screen: its cells, the cursor, and how DOS and `conio.h` move it.
//!
//! In a graphics mode DOS writes letters into the picture itself. The calls that take `picture`
//! do the same when they are given one.

use fangkuai_bgi::Canvas;

use crate::chinese::{self, ChineseFont};
use crate::frame::Frame;
use crate::text_font::{self, LETTER_WIDTH};

/// An attribute is a colour in the low four bits, a background in the next three, and blinking.
pub const GREY_ON_BLACK: u8 = 7;
const BLINK: u8 = 0x80;

pub type Picture<'a> = Option<&'a mut Canvas>;

/// A rectangle of cells that includes its edges, counted from 0.
#[derive(Clone, Copy)]
pub struct Area {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

impl Area {
    pub fn cells(self) -> impl Iterator<Item = (usize, usize)> {
        (self.top..=self.bottom).flat_map(move |y| (self.left..=self.right).map(move |x| (x, y)))
    }
}

pub struct Console {
    pub columns: usize,
    pub rows: usize,
    pub letter_height: usize,
    /// A byte and its attribute.
    cells: Vec<[u8; 2]>,
    pub cursor: (usize, usize),
    pub shows_cursor: bool,
    /// Where `conio.h` writes, and in which attribute.
    pub window: Area,
    pub attribute: u8,
}

impl Console {
    /// As many cells as fit on a screen of this size.
    pub fn new((width, height): (usize, usize), letter_height: usize) -> Console {
        let (columns, rows) = ((width / LETTER_WIDTH).max(1), (height / letter_height).max(1));
        Console {
            columns,
            rows,
            letter_height,
            cells: vec![[b' ', GREY_ON_BLACK]; columns * rows],
            cursor: (0, 0),
            shows_cursor: true,
            window: Area { left: 0, top: 0, right: columns - 1, bottom: rows - 1 },
            attribute: GREY_ON_BLACK,
        }
    }

    pub fn whole(&self) -> Area {
        Area { left: 0, top: 0, right: self.columns - 1, bottom: self.rows - 1 }
    }

    /// The area between `left, top, right, bottom` counted from 1, if it is on the screen.
    pub fn area(&self, edges: &[i32]) -> Option<Area> {
        let [left, top, right, bottom] = [0, 1, 2, 3].map(|i| (edges[i] as usize).wrapping_sub(1));
        let fits = left <= right && right < self.columns && top <= bottom && bottom < self.rows;
        fits.then_some(Area { left, top, right, bottom })
    }

    pub fn cell(&mut self, (x, y): (usize, usize)) -> &mut [u8; 2] {
        &mut self.cells[y * self.columns + x]
    }

    /// The cells as the video card holds them.
    pub fn bytes(&mut self) -> &mut [u8] {
        self.cells.as_flattened_mut()
    }

    /// Moves to a place in the window, counted from 1. One outside it is ignored.
    pub fn move_cursor(&mut self, x: i32, y: i32) {
        let Area { left, top, right, bottom } = self.window;
        let (x, y) = ((x as usize).wrapping_sub(1), (y as usize).wrapping_sub(1));
        if x <= right - left && y <= bottom - top {
            self.cursor = (left + x, top + y);
        }
    }

    /// Writes at the cursor, and leaves it there. In a picture, blinking means exclusive or.
    pub fn put(&mut self, byte: u8, attribute: u8, picture: &mut Picture) {
        *self.cell(self.cursor) = [byte, attribute];
        if let Some(canvas) = picture {
            let width = canvas.width();
            let at = self.cursor.1 * self.letter_height * width + self.cursor.0 * LETTER_WIDTH;
            let rows = text_font::letter(byte, self.letter_height);
            let color = attribute % 16;
            let paint = |old, is_set| match (attribute & BLINK != 0, is_set) {
                (true, true) => old ^ color,
                (true, false) => old,
                (false, true) => color,
                (false, false) => 0,
            };
            text_font::draw(rows, &mut canvas.pixels_mut()[at..], width, paint);
        }
    }

    /// In a picture the area takes the attribute's colour, as the BIOS has it.
    pub fn clear(&mut self, area: Area, attribute: u8, picture: &mut Picture) {
        for row in self.cells.chunks_mut(self.columns).take(area.bottom + 1).skip(area.top) {
            row[area.left..=area.right].fill([b' ', attribute]);
        }
        if let Some(canvas) = picture {
            let width = canvas.width();
            let rows = canvas.pixels_mut().chunks_mut(width);
            for row in rows
                .take((area.bottom + 1) * self.letter_height)
                .skip(area.top * self.letter_height)
            {
                row[area.left * LETTER_WIDTH..(area.right + 1) * LETTER_WIDTH].fill(attribute % 16);
            }
        }
    }

    /// Moves an area up or down by a row, and clears the row that is left.
    pub fn scroll(&mut self, area: Area, up: bool, attribute: u8, picture: &mut Picture) {
        for step in 0..area.bottom - area.top {
            let to = if up { area.top + step } else { area.bottom - step };
            let from = if up { to + 1 } else { to - 1 };
            let start = from * self.columns;
            self.cells
                .copy_within(start + area.left..=start + area.right, to * self.columns + area.left);
            if let Some(canvas) = picture {
                let (width, left) = (canvas.width(), area.left * LETTER_WIDTH);
                let length = (area.right + 1) * LETTER_WIDTH - left;
                for line in 0..self.letter_height {
                    let [from, to] =
                        [from, to].map(|row| (row * self.letter_height + line) * width + left);
                    canvas.pixels_mut().copy_within(from..from + length, to);
                }
            }
        }
        let row = if up { area.bottom } else { area.top };
        self.clear(Area { top: row, bottom: row, ..area }, attribute, picture);
    }

    /// Writes as DOS does for standard output. Without an attribute, each cell keeps its own.
    pub fn write(&mut self, byte: u8, attribute: Option<u8>, picture: &mut Picture) {
        let attribute = attribute.unwrap_or(self.cell(self.cursor)[1]);
        match byte {
            0x07 => {}
            0x08 => self.cursor.0 = self.cursor.0.saturating_sub(1),
            b'\r' => self.cursor.0 = 0,
            b'\n' => self.cursor = (0, self.cursor.1 + 1),
            b'\t' => {
                for _ in self.cursor.0 % 8..8 {
                    self.write(b' ', picture.is_some().then_some(attribute), picture);
                }
            }
            _ => {
                self.put(byte, attribute, picture);
                self.cursor.0 += 1;
            }
        }
        if self.cursor.0 == self.columns {
            self.cursor = (0, self.cursor.1 + 1);
        }
        if self.cursor.1 == self.rows {
            self.cursor.1 -= 1;
            self.scroll(self.whole(), true, if picture.is_some() { 0 } else { attribute }, picture);
        }
    }

    /// Rubs out the letter before the cursor.
    pub fn rub_out(&mut self, picture: &mut Picture) {
        let at = (self.cursor.1 * self.columns + self.cursor.0).saturating_sub(1);
        self.cursor = (at % self.columns, at / self.columns);
        self.put(b' ', self.cells[at][1], picture);
    }

    /// Writes as `cprintf` does: in the window and its attribute, with `\n` only going down.
    ///
    /// Without `scrolls`, the cursor wraps from the end of a row to the start of the same row.
    pub fn write_in_window(&mut self, byte: u8, scrolls: bool, picture: &mut Picture) {
        let (mut x, mut y) = self.cursor;
        match byte {
            0x07 => {}
            0x08 if x > self.window.left => x -= 1,
            0x08 => {}
            b'\r' => x = self.window.left,
            b'\n' => y += 1,
            _ => {
                self.put(byte, self.attribute, picture);
                x += 1;
            }
        }
        if x > self.window.right {
            x = self.window.left;
            if scrolls {
                y += 1;
            }
        }
        if y > self.window.bottom {
            self.scroll(self.window, true, self.attribute, picture);
            y -= 1;
        }
        self.cursor = (x, y);
    }

    /// Visits each cell with its place, its byte and attribute, and the rows of its letter.
    fn for_each_letter(
        &self,
        font: Option<&ChineseFont>,
        mut visit: impl FnMut((usize, usize), [u8; 2], &[u8]),
    ) {
        let font = font.filter(|_| self.letter_height == chinese::LETTER_HEIGHT);
        let letters =
            font.map(|font| font.letters(&Vec::from_iter(self.cells.iter().map(|cell| cell[0]))));
        for (index, (place, &cell)) in self.whole().cells().zip(&self.cells).enumerate() {
            match &letters {
                Some(letters) => visit(place, cell, &letters[index]),
                None => visit(place, cell, text_font::letter(cell[0], self.letter_height)),
            }
        }
    }

    /// The screen in text mode. `blinked_off` hides blinking letters.
    pub fn frame(
        &self,
        palette: &[u32; 16],
        blinked_off: bool,
        font: Option<&ChineseFont>,
    ) -> Frame {
        let (width, height) = (self.columns * LETTER_WIDTH, self.rows * self.letter_height);
        let mut frame = Frame { width, height, pixels: vec![0; width * height] };
        self.for_each_letter(font, |place, [_, attribute], rows| {
            let paper = palette[usize::from(attribute >> 4 & 7)];
            let is_hidden = blinked_off && attribute & BLINK != 0;
            let ink = if is_hidden { paper } else { palette[usize::from(attribute % 16)] };
            self.draw(&mut frame, place, rows, ink, Some(paper));
        });
        frame
    }

    /// Lays the letters over a picture, which stays as it is beneath them.
    pub fn draw_over(&self, frame: &mut Frame, palette: &[u32; 16], font: Option<&ChineseFont>) {
        self.for_each_letter(font, |place, [byte, attribute], rows| {
            if byte != b' ' {
                let ink = palette[usize::from(attribute % 16)];
                self.draw(frame, place, rows, ink, Some(palette[0]));
            }
        });
    }

    pub fn draw_cursor(&self, frame: &mut Frame, color: u32) {
        let mut rows = vec![0; self.letter_height];
        rows[self.letter_height - 3..][..2].fill(0xFF);
        self.draw(frame, self.cursor, &rows, color, None);
    }

    fn draw(
        &self,
        frame: &mut Frame,
        (x, y): (usize, usize),
        rows: &[u8],
        ink: u32,
        paper: Option<u32>,
    ) {
        let at = y * self.letter_height * frame.width + x * LETTER_WIDTH;
        if let Some(pixels) = frame.pixels.get_mut(at..) {
            text_font::draw(rows, pixels, frame.width, |old, is_set| {
                if is_set { ink } else { paper.unwrap_or(old) }
            });
        }
    }
}
