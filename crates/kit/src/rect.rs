//! Rectangles of canvas pixels.

/// A rectangle of pixels, counted from the top left corner of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    /// Its first column.
    pub x: i32,
    /// Its first row.
    pub y: i32,
    /// Its width.
    pub w: i32,
    /// Its height.
    pub h: i32,
}

impl Rect {
    /// The rectangle with this top left corner and size.
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Rect {
        Rect { x, y, w, h }
    }

    /// The first column to the right of the rectangle.
    pub const fn right(self) -> i32 {
        self.x + self.w
    }

    /// The first row below the rectangle.
    pub const fn bottom(self) -> i32 {
        self.y + self.h
    }

    /// Whether this pixel is one of its own.
    pub const fn contains(self, (x, y): (i32, i32)) -> bool {
        x >= self.x && x < self.right() && y >= self.y && y < self.bottom()
    }

    /// Smaller by `margin` on every side.
    pub const fn inset(self, margin: i32) -> Rect {
        Rect::new(self.x + margin, self.y + margin, self.w - 2 * margin, self.h - 2 * margin)
    }

    /// A rectangle of this size in the middle.
    pub const fn centred(self, w: i32, h: i32) -> Rect {
        Rect::new(self.x + (self.w - w) / 2, self.y + (self.h - h) / 2, w, h)
    }

    /// Cuts a strip off the top and returns it.
    pub const fn take_top(&mut self, h: i32) -> Rect {
        self.y += h;
        self.h -= h;
        Rect::new(self.x, self.y - h, self.w, h)
    }

    /// Cuts a strip off the bottom and returns it.
    pub const fn take_bottom(&mut self, h: i32) -> Rect {
        self.h -= h;
        Rect::new(self.x, self.bottom(), self.w, h)
    }

    /// Cuts a strip off the right and returns it.
    pub const fn take_right(&mut self, w: i32) -> Rect {
        self.w -= w;
        Rect::new(self.right(), self.y, w, self.h)
    }

    /// Cuts a strip off the left and returns it.
    pub const fn take_left(&mut self, w: i32) -> Rect {
        self.x += w;
        self.w -= w;
        Rect::new(self.x - w, self.y, w, self.h)
    }
}
