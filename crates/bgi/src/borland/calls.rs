//! Borland's calls by name, and what each does with its numbers.

use super::library::{Library, color};
use crate::{Canvas, WriteMode};

/// What a call does, and which arguments it needs for that.
#[derive(Clone, Copy)]
pub enum Action {
    /// It draws, or changes only the canvas.
    Plain(fn(&mut Canvas, &[i32])),
    /// It changes what the library remembers, too.
    Setting(fn(&mut Library, &mut Canvas, &[i32])),
    /// A text follows the numbers.
    Text(fn(&mut Canvas, &[i32], &str)),
    /// As many pairs follow as the first number says.
    Points(fn(&mut Canvas, &[(i32, i32)])),
    /// `getimage`. A script keeps images in slots and a program in its own memory, so the caller
    /// must make this call itself.
    GetImage,
    /// `putimage`, which the caller must also make itself.
    PutImage,
}

/// One of Borland's calls.
pub struct Call {
    /// The name, then the parameters.
    pub usage: &'static str,
    /// How many numbers it takes, apart from points.
    pub numbers: usize,
    /// What it does.
    pub action: Action,
}

impl Call {
    /// Borland's name for it, such as `outtextxy`.
    pub fn name(&self) -> &'static str {
        self.usage.split_once(' ').map_or(self.usage, |(name, _)| name)
    }

    /// Makes the call, unless it is `getimage` or `putimage`. It panics if `numbers` has too few.
    #[inline]
    pub fn run(&self, library: &mut Library, canvas: &mut Canvas, numbers: &[i32], text: &str) {
        match self.action {
            Action::Plain(run) => run(canvas, numbers),
            Action::Setting(run) => run(library, canvas, numbers),
            Action::Text(run) => run(canvas, numbers, text),
            Action::Points(run) => {
                let points: Vec<_> =
                    numbers[1..].as_chunks().0.iter().map(|&[x, y]| (x, y)).collect();
                run(canvas, &points);
            }
            Action::GetImage | Action::PutImage => {}
        }
    }
}

const fn call(usage: &'static str, numbers: usize, action: Action) -> Call {
    Call { usage, numbers, action }
}

const fn plain(usage: &'static str, numbers: usize, run: fn(&mut Canvas, &[i32])) -> Call {
    call(usage, numbers, Action::Plain(run))
}

const fn setting(
    usage: &'static str,
    numbers: usize,
    run: fn(&mut Library, &mut Canvas, &[i32]),
) -> Call {
    call(usage, numbers, Action::Setting(run))
}

/// Every call that scripts and C programs share, in alphabetical order.
#[rustfmt::skip]
pub static CALLS: &[Call] = &[
    plain("arc X Y START END RADIUS", 5, |c, n| c.arc(n[0], n[1], n[2], n[3], n[4])),
    plain("bar LEFT TOP RIGHT BOTTOM", 4, |c, n| c.bar(n[0], n[1], n[2], n[3])),
    plain("bar3d LEFT TOP RIGHT BOTTOM DEPTH LID", 6,
        |c, n| c.bar_3d(n[0], n[1], n[2], n[3], n[4], n[5] != 0)),
    plain("circle X Y RADIUS", 3, |c, n| c.circle(n[0], n[1], n[2])),
    plain("cleardevice", 0, |c, _| c.clear()),
    plain("clearviewport", 0, |c, _| c.clear_viewport()),
    call("drawpoly COUNT X Y...", 1, Action::Points(Canvas::polyline)),
    plain("ellipse X Y START END XRADIUS YRADIUS", 6,
        |c, n| c.ellipse(n[0], n[1], n[2], n[3], n[4], n[5])),
    plain("fillellipse X Y XRADIUS YRADIUS", 4, |c, n| c.fill_ellipse(n[0], n[1], n[2], n[3])),
    call("fillpoly COUNT X Y...", 1, Action::Points(Canvas::fill_polygon)),
    plain("floodfill X Y BORDER", 3, |c, n| c.flood_fill(n[0], n[1], color(n[2]))),
    call("getimage LEFT TOP RIGHT BOTTOM SLOT", 5, Action::GetImage),
    setting("graphdefaults", 0, Library::restore_defaults),
    plain("line X1 Y1 X2 Y2", 4, |c, n| c.line(n[0], n[1], n[2], n[3])),
    plain("linerel DX DY", 2, |c, n| c.line_by(n[0], n[1])),
    plain("lineto X Y", 2, |c, n| c.line_to(n[0], n[1])),
    plain("moverel DX DY", 2, |c, n| c.move_by(n[0], n[1])),
    plain("moveto X Y", 2, |c, n| c.move_to(n[0], n[1])),
    call("outtext \"TEXT\"", 0, Action::Text(|c, _, text| c.print(text))),
    call("outtextxy X Y \"TEXT\"", 2, Action::Text(|c, n, text| c.text(n[0], n[1], text))),
    plain("pieslice X Y START END RADIUS", 5, |c, n| c.pie_slice(n[0], n[1], n[2], n[3], n[4])),
    call("putimage LEFT TOP SLOT OPERATION", 4, Action::PutImage),
    plain("putpixel X Y COLOR", 3, |c, n| c.put_pixel(n[0], n[1], color(n[2]))),
    plain("rectangle LEFT TOP RIGHT BOTTOM", 4, |c, n| c.rectangle(n[0], n[1], n[2], n[3])),
    plain("sector X Y START END XRADIUS YRADIUS", 6,
        |c, n| c.sector(n[0], n[1], n[2], n[3], n[4], n[5])),
    setting("setallpalette EGA0 ... EGA15", 16, Library::set_whole_palette),
    plain("setaspectratio X Y", 2, |c, n| c.set_aspect_ratio(n[0], n[1])),
    setting("setbkcolor COLOR", 1, Library::set_background),
    setting("setcolor COLOR", 1, Library::set_color),
    setting("setfillpattern ROW0 ... ROW7 COLOR", 9, Library::set_fill_pattern),
    setting("setfillstyle PATTERN COLOR", 2, Library::set_fill_style),
    setting("setlinestyle STYLE BITS THICKNESS", 3, Library::set_line_style),
    setting("setpalette COLOR EGA", 2, Library::set_palette),
    setting("setrgbpalette EGA RED GREEN BLUE", 4, Library::set_rgb_palette),
    setting("settextjustify HORIZONTAL VERTICAL", 2, Library::set_text_justify),
    setting("settextstyle FONT DIRECTION SIZE", 3, Library::set_text_style),
    setting("setusercharsize MULTX DIVX MULTY DIVY", 4, Library::set_user_char_size),
    setting("setviewport LEFT TOP RIGHT BOTTOM CLIP", 5, Library::set_viewport),
    plain("setwritemode MODE", 1, set_write_mode),
];

fn set_write_mode(canvas: &mut Canvas, n: &[i32]) {
    canvas.set_write_mode(if n[0] & 1 == 0 { WriteMode::Copy } else { WriteMode::Xor });
}
