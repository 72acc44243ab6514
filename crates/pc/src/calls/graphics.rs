//! The calls of `graphics.h` that scripts lack, or that differ under WinBGIm.

use fangkuai_bgi::borland::{self, Action, Palette, names};
use fangkuai_bgi::{Canvas, Direction, Justify, Typeface, Viewport};

use super::call::Form::{Asks, Inner, Tells, Waits};
use super::call::{Call, Numbers, does, gives, reply_with};
use crate::chinese::{self, ChineseFont, Letter};
use crate::console::GREY_ON_BLACK;
use crate::dialect::Dialect;
use crate::pc::Pc;
use crate::screen::Screen;
use crate::{images, modes, notes};

const HEADER: &str = "graphics";

#[rustfmt::skip]
pub const CALLS: &[Call] = &[
    does(Inner, "initgraph", start_graphics),
    does(Waits(HEADER), "closegraph", |m, _| m.close_graphics()),
    does(Waits(HEADER), "restorecrtmode", |m, _| m.close_graphics()),
    does(Waits(HEADER), "setgraphmode MODE", set_mode),
    gives(Asks(HEADER), "getgraphmode", |m, _| m.screen.mode_number),
    gives(Asks(HEADER), "getmaxmode", |m, _| modes::highest_mode(m.screen.driver)),
    gives(Inner, "highest_mode", |m, n| modes::highest_mode(if n[0] == -1 { m.screen.driver } else { n[0] })),
    does(Inner, "getdrivername", |m, _| m.reply.extend(driver(m).file_name.bytes())),
    does(Inner, "getmodename", mode_name),
    gives(Asks(HEADER), "graphresult", |m, _| std::mem::take(&mut m.screen.library.error)),
    does(Inner, "grapherrormsg", error_message),
    does(Tells(HEADER), "setactivepage PAGE", |m, n| m.screen.set_active_page(n[0])),
    does(Waits(HEADER), "setvisualpage PAGE", |m, n| show_page(m, n[0])),

    does(Tells(HEADER), "floodfill X Y BORDER", flood_fill),
    does(Inner, "read_rows", read_rows),
    gives(Asks(HEADER), "imagesize LEFT TOP RIGHT BOTTOM", |m, n| images::size(&m.screen, m.dialect, n)),
    does(Inner, "getimage", |m, n| m.reply = images::get(&m.screen, m.dialect, n)),
    does(Inner, "putimage", put_image),
    gives(Inner, "textwidth", |m, _| text_size(m).0),
    gives(Inner, "textheight", |m, _| text_size(m).1),
    gives(Inner, "installuserfont", font_number),

    gives(Asks(HEADER), "getx", |m, _| m.screen.canvas.position().0),
    gives(Asks(HEADER), "gety", |m, _| m.screen.canvas.position().1),
    gives(Asks(HEADER), "getcolor", |m, _| m.screen.library.settings.color),
    gives(Asks(HEADER), "getbkcolor", |m, _| m.screen.library.settings.background),
    gives(Asks(HEADER), "getmaxcolor", |m, _| m.screen.max_color()),
    gives(Asks(HEADER), "getpalettesize", |m, _| m.screen.max_color() + 1),
    does(Inner, "getpalette", |m, _| reply_with_palette(m, m.screen.library.palette.selected)),
    does(Inner, "getdefaultpalette", |m, _| reply_with_palette(m, Palette::START.selected)),
    does(Inner, "getfillpattern", |m, _| m.reply.extend(m.screen.library.settings.user_pattern)),
    does(Inner, "getfillsettings", |m, _| reply_with(m, &{ m.screen.library.settings.fill })),
    does(Inner, "getlinesettings", |m, _| reply_with(m, &{ m.screen.library.settings.line })),
    does(Inner, "getaspectratio", |m, _| reply_with(m, &<[_; 2]>::from(m.screen.canvas.aspect_ratio()))),
    does(Inner, "gettextsettings", |m, _| {
        let settings = m.screen.library.settings;
        reply_with(m, &[&settings.text[..], &settings.justify].concat());
    }),
    does(Inner, "getviewsettings", |m, _| {
        let Viewport { left, top, right, bottom, clip } = m.screen.canvas.viewport();
        reply_with(m, &[left, top, right, bottom, clip.into()]);
    }),
    does(Inner, "getarccoords", |m, _| {
        let arc = m.screen.canvas.arc_coords();
        reply_with(m, [arc.center, arc.start, arc.end].map(<[_; 2]>::from).as_flattened());
    }),
];

/// The font for the text that came ahead of a call, if it is Chinese that WinBGIm would draw.
fn chinese_font(pc: &Pc) -> Option<&ChineseFont> {
    pc.chinese.as_ref().filter(|_| pc.dialect == Dialect::WinBgim && !pc.data.is_ascii())
}

fn text_size(pc: &Pc) -> (i32, i32) {
    if chinese_font(pc).is_some() {
        return chinese::text_size(&pc.screen, pc.data.len());
    }
    let canvas = &pc.screen.canvas;
    (canvas.text_width(&borland::text_of(&pc.data)), canvas.text_height())
}

/// `outtextxy`, or without numbers `outtext`.
fn draw_chinese(screen: &mut Screen, numbers: &[i32], letters: &[Letter]) {
    if let &[x, y] = numbers {
        return chinese::draw_text(screen, (x, y), letters);
    }
    chinese::draw_text(screen, screen.canvas.position(), letters);
    let canvas = &screen.canvas;
    if canvas.text_style().0 == Direction::Horizontal && canvas.text_justify().0 == Justify::Start {
        let (length, _) = chinese::text_size(screen, letters.len());
        screen.canvas.move_by(length, 0);
    }
}

/// Makes one of the calls that scripts have too.
pub fn make_borland_call(pc: &mut Pc, call: &borland::Call, numbers: &Numbers) {
    let mut numbers = numbers[..call.numbers].to_vec();
    let mut text = String::new();
    match call.action {
        Action::Text(_) => text = borland::text_of(&pc.data),
        Action::Points(_) => {
            numbers.extend(pc.data.as_chunks().0.iter().map(|&bytes| i32::from_ne_bytes(bytes)))
        }
        _ => {}
    }
    pc.count_drawing(call.name());
    if let (Action::Text(_), Some(font)) = (&call.action, chinese_font(pc)) {
        let letters = font.letters(&pc.data);
        return draw_chinese(&mut pc.screen, &numbers, &letters);
    }
    if pc.dialect == Dialect::WinBgim {
        return make_winbgim_call(pc, call, &mut numbers, &text);
    }
    // Turbo C's int has 16 bits.
    for number in numbers.iter_mut() {
        *number = (*number as i16).into();
    }
    call.run(&mut pc.screen.library, &mut pc.screen.canvas, &numbers, &text);
}

/// WinBGIm's background is a colour that clearing and text paint with, not a palette entry. It
/// also takes any thickness, and a viewport that reaches off the screen.
fn make_winbgim_call(pc: &mut Pc, call: &borland::Call, numbers: &mut [i32], text: &str) {
    let screen = &mut pc.screen;
    let (width, height) = screen.size();
    match (call.name(), &mut *numbers) {
        ("setbkcolor", [color]) => {
            screen.library.settings.background = *color;
            return screen.choose_inks();
        }
        ("setlinestyle", [_, _, thickness]) => {
            *thickness = if *thickness > 1 { names::THICK_WIDTH } else { names::NORM_WIDTH }
        }
        ("setviewport", [edges @ .., _]) => {
            for (edge, side) in edges.iter_mut().zip([width, height, width, height]) {
                *edge = (*edge).clamp(0, side as i32 - 1);
            }
        }
        ("outtextxy", [x, y]) => screen.canvas.clear_behind_text(*x, *y, text),
        ("outtext", _) => {
            let (x, y) = screen.canvas.position();
            screen.canvas.clear_behind_text(x, y, text);
        }
        ("cleardevice", _) => {
            pc.console.clear(pc.console.whole(), GREY_ON_BLACK, &mut None);
        }
        _ => {}
    }
    call.run(&mut screen.library, &mut screen.canvas, numbers, text);
    if let Action::Setting(_) = call.action {
        screen.choose_inks();
    }
    if let ("settextstyle", &mut [font @ 1..=10, _, size @ 1..=i32::MAX]) = (call.name(), numbers) {
        fit_font(&mut screen.canvas, font, size.min(10));
    }
}

/// WinBGIm asks Windows for a font by its mean width and its height, which are not Borland's.
fn fit_font(canvas: &mut Canvas, font: i32, size: i32) {
    const SCALES: [(i32, i32); 10] =
        [(3, 5), (2, 3), (3, 4), (1, 1), (4, 3), (5, 3), (2, 1), (5, 2), (3, 1), (4, 1)];
    const SAMPLE: &str = "the quick brown fox jumps over the lazy dog";
    let (width, height) = match font {
        1 | 7 => (22, 31),
        2 => (6, 9),
        4 => (22, 32),
        _ => (19, 32),
    };
    let (times, over) = SCALES[size as usize - 1];
    canvas.set_text_scale((1, 1), (1, 1));
    let (own_width, own_height) = (canvas.text_width(SAMPLE), canvas.text_height());
    // Ordinary text, with its spaces, is a little narrower than a font's mean.
    let wanted = width * times / over * SAMPLE.len() as i32 * 15 / 16;
    canvas.set_text_scale((wanted, own_width), (height * times / over, own_height));
}

fn driver(pc: &Pc) -> modes::Driver {
    modes::driver(pc.screen.driver).expect("only a known driver is started")
}

/// `initgraph`. It always gives a screen, since many programs pass a mode that they never set.
fn start_graphics(pc: &mut Pc, n: &Numbers) {
    let (asked, mode) = (n[0], n[1]);
    let known = modes::driver(asked).filter(|_| pc.dialect != Dialect::WinBgim || asked > 2);
    if known.is_none()
        && asked != modes::DETECT
        && let Some((name, _)) = modes::DRIVERS.get(asked as usize)
    {
        pc.notes.add(notes::NO_DRIVER, &[name]);
    }
    pc.screen.driver = if known.is_some() { asked } else { modes::VGA };
    let is_usable = known.is_some_and(|driver| (mode as usize) < driver.modes.len());
    let mode = if is_usable { mode } else { modes::highest_mode(pc.screen.driver) };
    pc.screen.mode_number = mode;
    pc.start_graphics(driver(pc).modes[mode as usize]);
    reply_with(pc, &[pc.screen.driver, mode]);
}

fn set_mode(pc: &mut Pc, n: &Numbers) {
    match driver(pc).modes.get(n[0] as usize) {
        Some(_) if pc.screen.is_own_window() => pc.start_graphics(pc.screen.mode),
        Some(&mode) => {
            pc.screen.mode_number = n[0];
            pc.start_graphics(mode);
        }
        None => pc.screen.library.error = names::INVALID_MODE,
    }
}

fn mode_name(pc: &mut Pc, n: &Numbers) {
    let name = driver(pc).modes.get(n[0] as usize).map_or("", |mode| mode.name);
    pc.reply.extend(name.bytes());
}

fn error_message(pc: &mut Pc, n: &Numbers) {
    pc.reply = match names::ERRORS.iter().find(|(number, ..)| *number == n[0]) {
        Some((.., message)) => (*message).into(),
        None => format!("Graphics error ({})", n[0] as u16).into(),
    };
}

pub fn show_page(pc: &mut Pc, page: i32) {
    pc.screen.set_visual_page(page);
    pc.has_flipped_page = true;
    pc.count_drawing("setvisualpage");
}

fn flood_fill(pc: &mut Pc, n: &Numbers) {
    pc.count_drawing("floodfill");
    pc.screen.flood_fill(n[0], n[1], n[2]);
}

/// The colours of some rows, for `getpixel`.
fn read_rows(pc: &mut Pc, n: &Numbers) {
    let (width, height) = pc.screen.size();
    let first = (n[0] as usize).min(height);
    let end = first + (n[1] as usize).min(height - first);
    pc.reply.resize(4 * (end - first) * width, 0);
    for (bytes, at) in pc.reply.as_chunks_mut().0.iter_mut().zip(first * width..) {
        *bytes = pc.screen.color_at(at).to_ne_bytes();
    }
}

fn put_image(pc: &mut Pc, n: &Numbers) {
    pc.count_drawing("putimage");
    if let Some(mode) = names::meaning(&names::PUT_MODES, n[2]) {
        images::put(&mut pc.screen, pc.dialect, (n[0], n[1]), &pc.data, mode);
    }
}

fn reply_with_palette(pc: &mut Pc, registers: [u8; 16]) {
    pc.reply.push(pc.screen.max_color() as u8 + 1);
    pc.reply.extend(registers);
}

/// The number of one of Borland's ten fonts, by its file's name.
fn font_number(pc: &mut Pc, _: &Numbers) -> i32 {
    let path = borland::text_of(&pc.data);
    let stem =
        |path: &str| crate::files::file_name(path).split('.').next().unwrap_or("").to_uppercase();
    let found = Typeface::ALL.iter().position(|typeface| stem(typeface.file_name()) == stem(&path));
    if found.is_none() {
        pc.notes.add(notes::UNKNOWN_FONT, &[&path]);
    }
    found.map_or(names::ERROR, |index| index as i32 + 1)
}
