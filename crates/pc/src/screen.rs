//! The graphics screen: its mode, its pages and their colours.

use fangkuai_bgi::borland::{Fonts, Library};
use fangkuai_bgi::{Canvas, Color, Ink};

use crate::colors::{self, BorrowedInks, STORED};
use crate::dialect::Dialect;
use crate::frame::Frame;
use crate::modes::{self, Mode};

const PAGES: usize = 4;

#[derive(Default)]
struct Page {
    /// Holds the page's pixels while it is not the active one. Made when it is first needed.
    store: Option<Canvas>,
    /// The colours of its [`STORED`] pixels.
    layer: Vec<i32>,
}

pub struct Screen {
    /// The drawing state, and the pixels of the active page.
    pub canvas: Canvas,
    pub library: Library,
    pub driver: i32,
    pub mode_number: i32,
    pub mode: Mode,
    pages: [Page; PAGES],
    active_page: usize,
    visual_page: usize,
    /// The inks of true colours. It is `None` under Turbo C, which has only sixteen colours.
    inks: Option<BorrowedInks>,
}

impl Screen {
    pub fn new(dialect: Dialect, fonts: Fonts) -> Screen {
        Screen {
            canvas: Canvas::new(),
            library: Library::new(fonts),
            driver: modes::VGA,
            mode_number: modes::highest_mode(modes::VGA),
            mode: modes::VGA_HIGH,
            pages: Default::default(),
            active_page: 0,
            visual_page: 0,
            inks: (dialect == Dialect::WinBgim).then(BorrowedInks::default),
        }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.canvas.width(), self.canvas.height())
    }

    /// Whether `initwindow` made it.
    pub fn is_own_window(&self) -> bool {
        self.mode.name.is_empty()
    }

    /// Starts afresh in a mode.
    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.canvas = Canvas::with_size(mode.size.0, mode.size.1);
        self.canvas.set_aspect_ratio(mode.aspect, 10_000);
        self.library = Library::new(std::mem::take(&mut self.library.fonts));
        self.pages = Default::default();
        self.active_page = 0;
        self.visual_page = 0;
        if let Some(few) = mode.few_colors {
            let usual = self.canvas.palette();
            for (&shown, index) in few.iter().cycle().zip(0..16) {
                self.canvas.set_rgb_color(Color::from_index(index), usual[usize::from(shown)]);
            }
        }
        self.choose_inks();
        self.canvas.clear();
    }

    pub fn max_color(&self) -> i32 {
        self.mode.few_colors.map_or(16, <[u8]>::len) as i32 - 1
    }

    /// The active page and the visual one.
    pub fn pages(&self) -> (i32, i32) {
        (self.active_page as i32, self.visual_page as i32)
    }

    fn store_of(&mut self, page: usize) -> Canvas {
        self.pages[page].store.take().unwrap_or_else(|| {
            let mut blank = Canvas::with_size(self.canvas.width(), self.canvas.height());
            blank.pixels_mut().fill(if self.inks.is_some() { colors::BLACK } else { 0 });
            blank
        })
    }

    pub fn set_active_page(&mut self, page: i32) {
        let page = page as usize;
        if page < PAGES && page != self.active_page {
            let mut store = self.store_of(page);
            self.canvas.swap_pixels(&mut store);
            self.pages[self.active_page].store = Some(store);
            self.active_page = page;
        }
    }

    pub fn set_visual_page(&mut self, page: i32) {
        if (page as usize) < PAGES {
            self.visual_page = page as usize;
        }
    }

    /// Under WinBGIm, gives the canvas inks for the colours that the library was last given.
    pub fn choose_inks(&mut self) {
        let Some(inks) = &mut self.inks else { return };
        if !inks.has_room() {
            for (page, number) in self.pages.iter_mut().zip(0..) {
                let is_active = number == self.active_page;
                let canvas = if is_active { Some(&mut self.canvas) } else { page.store.as_mut() };
                if let Some(canvas) = canvas {
                    inks.store(canvas.pixels_mut(), &mut page.layer);
                }
            }
            *inks = BorrowedInks::default();
        }
        let settings = &self.library.settings;
        let [line, fill, gap] = [settings.color, settings.fill[1], settings.background];
        self.canvas.set_inks(inks.ink(line), inks.ink(fill), inks.ink(gap));
    }

    #[inline]
    pub fn put_pixel(&mut self, x: i32, y: i32, color: i32) {
        match (&self.inks, colors::normal(color)) {
            (None, _) => self.canvas.put_ink(x, y, color as Ink % 16),
            (Some(_), 0) => self.canvas.put_ink(x, y, colors::BLACK),
            (Some(_), index @ 1..16) => self.canvas.put_ink(x, y, index as Ink),
            (Some(_), rgb) => self.put_rgb_pixel(x, y, rgb),
        }
    }

    /// Draws pixels of the sixteen colours, and returns their number.
    pub fn put_indices(&mut self, pixels: impl Iterator<Item = (i32, i32, Ink)>) -> usize {
        let black = if self.inks.is_some() { colors::BLACK } else { 0 };
        let mut count = 0;
        for (x, y, index) in pixels {
            self.canvas.put_ink(x, y, if index == 0 { black } else { index });
            count += 1;
        }
        count
    }

    fn put_rgb_pixel(&mut self, x: i32, y: i32, color: i32) {
        if let Some(at) = self.canvas.offset_unless_clipped(x, y) {
            let layer = &mut self.pages[self.active_page].layer;
            layer.resize(self.canvas.pixels().len(), 0);
            self.canvas.pixels_mut()[at] = STORED;
            layer[at] = color;
        }
    }

    /// The colour number at an offset of the active page.
    #[inline]
    pub fn color_at(&self, at: usize) -> i32 {
        match (&self.inks, self.canvas.pixels()[at]) {
            (None, ink) => ink.into(),
            (Some(_), STORED) => self.pages[self.active_page].layer.get(at).copied().unwrap_or(0),
            (Some(inks), ink) => inks.color(ink),
        }
    }

    pub fn flood_fill(&mut self, x: i32, y: i32, border: i32) {
        self.choose_inks();
        let Some(inks) = &mut self.inks else {
            return self.canvas.flood_fill(x, y, Color::from_index(border as u8));
        };
        let ink = inks.ink(border);
        let layer = &self.pages[self.active_page].layer;
        for (pixel, &color) in self.canvas.pixels_mut().iter_mut().zip(layer) {
            if *pixel == STORED && color == border {
                *pixel = ink;
            }
        }
        self.canvas.flood_up_to(x, y, ink);
    }

    /// The visual page.
    pub fn frame(&self) -> Frame {
        let (width, height) = self.size();
        let palette = colors::palette_of(&self.canvas);
        let rgb = |color: i32| match colors::normal(color) {
            index @ 0..16 => palette[index as usize],
            color => colors::swap_red_and_blue(color as u32),
        };
        let inks: [u32; 256] = std::array::from_fn(|ink| {
            rgb(self.inks.as_ref().map_or(ink as i32, |inks| inks.color(ink as Ink)))
        });
        let page = &self.pages[self.visual_page];
        let is_active = self.visual_page == self.active_page;
        let canvas = if is_active { Some(&self.canvas) } else { page.store.as_ref() };
        let Some(canvas) = canvas else {
            return Frame { width, height, pixels: vec![palette[0]; width * height] };
        };
        let mut pixels: Vec<_> =
            canvas.pixels().iter().map(|&ink| inks[usize::from(ink)]).collect();
        for ((pixel, &ink), &color) in pixels.iter_mut().zip(canvas.pixels()).zip(&page.layer) {
            if ink == STORED {
                *pixel = rgb(color);
            }
        }
        Frame { width, height, pixels }
    }
}
