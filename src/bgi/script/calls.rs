//! What each of Borland's calls does with its numbers.
//!
//! A style or palette number that Borland's library would ignore is ignored here too.

use crate::bgi::color::{START_EGA, ega_rgb};
use crate::bgi::{
    Canvas, Color, Direction, Fill, Image, Justify, LineStyle, PutMode, Thickness, WriteMode,
};

const IMAGE_SLOTS: usize = 8;

/// What follows a call's fixed numbers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tail {
    Nothing,
    Text,
    /// As many pairs as the first number says.
    Points,
}

pub(super) struct Arguments {
    pub numbers: Vec<i32>,
    pub text: String,
}

#[derive(Clone, Copy)]
enum Action {
    Plain(fn(&mut Canvas, &[i32])),
    Text(fn(&mut Canvas, &[i32], &str)),
    Points(fn(&mut Canvas, &[(i32, i32)])),
    Palette(fn(&mut Palette, &mut Canvas, &[i32])),
    Checked(fn(&mut Machine, &[i32]) -> Result<(), String>),
}

pub(super) struct Call {
    /// The name, then the parameters.
    pub usage: &'static str,
    pub numbers: usize,
    pub tail: Tail,
    action: Action,
}

impl Call {
    pub fn name(&self) -> &'static str {
        self.usage.split_once(' ').map_or(self.usage, |(name, _)| name)
    }

    #[inline]
    pub fn run(
        &self,
        machine: &mut Machine,
        Arguments { numbers, text }: &Arguments,
    ) -> Result<(), String> {
        match self.action {
            Action::Plain(run) => run(machine.canvas, numbers),
            Action::Text(run) => run(machine.canvas, numbers, text),
            Action::Points(run) => {
                let points: Vec<_> =
                    numbers[1..].chunks(2).map(|pair| (pair[0], pair[1])).collect();
                run(machine.canvas, &points);
            }
            Action::Palette(run) => {
                run(machine.palette.get_or_insert_with(Palette::new), machine.canvas, numbers)
            }
            Action::Checked(run) => return run(machine, numbers),
        }
        Ok(())
    }
}

const fn call(usage: &'static str, numbers: usize, action: Action) -> Call {
    let tail = match action {
        Action::Text(_) => Tail::Text,
        Action::Points(_) => Tail::Points,
        _ => Tail::Nothing,
    };
    Call { usage, numbers, tail, action }
}

const fn plain(usage: &'static str, numbers: usize, run: fn(&mut Canvas, &[i32])) -> Call {
    call(usage, numbers, Action::Plain(run))
}

#[rustfmt::skip]
pub(super) static CALLS: &[Call] = &[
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
    call("getimage LEFT TOP RIGHT BOTTOM SLOT", 5, Action::Checked(get_image)),
    call("graphdefaults", 0, Action::Palette(Palette::restore_defaults)),
    plain("line X1 Y1 X2 Y2", 4, |c, n| c.line(n[0], n[1], n[2], n[3])),
    plain("linerel DX DY", 2, |c, n| c.line_by(n[0], n[1])),
    plain("lineto X Y", 2, |c, n| c.line_to(n[0], n[1])),
    plain("moverel DX DY", 2, |c, n| c.move_by(n[0], n[1])),
    plain("moveto X Y", 2, |c, n| c.move_to(n[0], n[1])),
    call("outtext \"TEXT\"", 0, Action::Text(|c, _, text| c.print(text))),
    call("outtextxy X Y \"TEXT\"", 2, Action::Text(|c, n, text| c.text(n[0], n[1], text))),
    plain("pieslice X Y START END RADIUS", 5, |c, n| c.pie_slice(n[0], n[1], n[2], n[3], n[4])),
    call("putimage LEFT TOP SLOT OPERATION", 4, Action::Checked(put_image)),
    plain("putpixel X Y COLOR", 3, |c, n| c.put_pixel(n[0], n[1], color(n[2]))),
    plain("rectangle LEFT TOP RIGHT BOTTOM", 4, |c, n| c.rectangle(n[0], n[1], n[2], n[3])),
    plain("sector X Y START END XRADIUS YRADIUS", 6,
        |c, n| c.sector(n[0], n[1], n[2], n[3], n[4], n[5])),
    call("setallpalette EGA0 ... EGA15", 16, Action::Palette(Palette::set_all)),
    plain("setaspectratio X Y", 2, |c, n| c.set_aspect_ratio(n[0], n[1])),
    call("setbkcolor COLOR", 1, Action::Palette(Palette::set_background)),
    plain("setcolor COLOR", 1, |c, n| c.set_color(color(n[0]))),
    plain("setfillpattern ROW0 ... ROW7 COLOR", 9, set_fill_pattern),
    plain("setfillstyle PATTERN COLOR", 2, set_fill_style),
    plain("setlinestyle STYLE BITS THICKNESS", 3, set_line_style),
    call("setpalette COLOR EGA", 2, Action::Palette(Palette::set_one)),
    call("setrgbpalette EGA RED GREEN BLUE", 4, Action::Palette(Palette::set_rgb)),
    plain("settextjustify HORIZONTAL VERTICAL", 2, set_text_justify),
    call("settextstyle FONT DIRECTION SIZE", 3, Action::Checked(set_text_style)),
    plain("setviewport LEFT TOP RIGHT BOTTOM CLIP", 5,
        |c, n| c.set_viewport(n[0], n[1], n[2], n[3], n[4] != 0)),
    plain("setwritemode MODE", 1, set_write_mode),
];

/// A canvas, and what a script keeps beside it.
pub(super) struct Machine<'a> {
    canvas: &'a mut Canvas,
    palette: Option<Palette>,
    images: [Option<Image>; IMAGE_SLOTS],
}

impl<'a> Machine<'a> {
    pub fn new(canvas: &'a mut Canvas) -> Self {
        Self { canvas, palette: None, images: Default::default() }
    }
}

/// The VGA's two stages: each index selects one of 64 registers, which holds a colour.
struct Palette {
    selected: [u8; 16],
    registers: [[u8; 3]; 64],
}

impl Palette {
    fn new() -> Self {
        Self { selected: START_EGA, registers: std::array::from_fn(|ega| ega_rgb(ega as u8)) }
    }

    fn show(&self, canvas: &mut Canvas) {
        for (register, index) in self.selected.into_iter().zip(0..) {
            canvas.set_rgb_color(color(index), self.registers[usize::from(register % 64)]);
        }
    }

    fn restore_defaults(&mut self, canvas: &mut Canvas, _: &[i32]) {
        canvas.restore_defaults();
        self.selected = START_EGA;
        self.show(canvas);
    }

    fn set_one(&mut self, canvas: &mut Canvas, n: &[i32]) {
        if let (index @ 0..16, register @ 0..) = (n[0], n[1]) {
            self.selected[index as usize] = register as u8;
            canvas.set_rgb_color(color(index), self.registers[register as usize % 64]);
        }
    }

    fn set_all(&mut self, canvas: &mut Canvas, n: &[i32]) {
        for (&register, index) in n.iter().zip(0..) {
            self.set_one(canvas, &[index, register]);
        }
    }

    fn set_background(&mut self, canvas: &mut Canvas, n: &[i32]) {
        if let Some(register) = nth(&self.selected, n[0]) {
            self.set_one(canvas, &[0, if n[0] == 0 { 0 } else { register.into() }]);
        }
    }

    /// Only the low six bits of each level count.
    fn set_rgb(&mut self, canvas: &mut Canvas, n: &[i32]) {
        if let register @ 0..64 = n[0] {
            let levels = [n[1], n[2], n[3]].map(|level| level as u8 % 64);
            self.registers[register as usize] = levels.map(|level| level << 2 | level >> 4);
            self.show(canvas);
        }
    }
}

fn color(number: i32) -> Color {
    Color::from_index(number as u8)
}

fn nth<T: Copy>(choices: &[T], number: i32) -> Option<T> {
    choices.get(usize::try_from(number).ok()?).copied()
}

fn set_fill_style(canvas: &mut Canvas, n: &[i32]) {
    use Fill::*;
    const FILLS: [Fill; 12] = [
        Empty,
        Solid,
        Line,
        LightSlash,
        Slash,
        Backslash,
        LightBackslash,
        Hatch,
        CrossHatch,
        Interleave,
        WideDot,
        CloseDot,
    ];
    if let Some(fill) = nth(&FILLS, n[0]) {
        canvas.set_fill_style(fill, color(n[1]));
    }
}

fn set_fill_pattern(canvas: &mut Canvas, n: &[i32]) {
    if let index @ 0..16 = n[8] {
        canvas.set_fill_style(Fill::User(std::array::from_fn(|row| n[row] as u8)), color(index));
    }
}

fn set_line_style(canvas: &mut Canvas, n: &[i32]) {
    use {LineStyle::*, Thickness::*};
    let style = nth(&[Solid, Dotted, Center, Dashed, User(n[1] as u16)], n[0]);
    if let Some((style, thickness)) = style.zip(nth(&[Normal, Normal, Normal, Thick], n[2])) {
        canvas.set_line_style(style, thickness);
    }
}

fn set_write_mode(canvas: &mut Canvas, n: &[i32]) {
    canvas.set_write_mode(if n[0] & 1 == 0 { WriteMode::Copy } else { WriteMode::Xor });
}

fn set_text_justify(canvas: &mut Canvas, n: &[i32]) {
    use Justify::*;
    if let Some((horizontal, vertical)) =
        nth(&[Start, Center, End], n[0]).zip(nth(&[End, Center, Start], n[1]))
    {
        canvas.set_text_justify(horizontal, vertical);
    }
}

fn set_text_style(machine: &mut Machine, n: &[i32]) -> Result<(), String> {
    if n[0] != 0 {
        return Err(format!("there is no font {}, only the 8×8 font 0", n[0]));
    }
    let direction = nth(&[Direction::Horizontal, Direction::Vertical], n[1])
        .ok_or_else(|| format!("the direction must be 0 or 1, not {}", n[1]))?;
    machine.canvas.set_text_style(direction, n[2]);
    Ok(())
}

fn slot(number: i32) -> Result<usize, String> {
    let slot = usize::try_from(number).ok().filter(|&slot| slot < IMAGE_SLOTS);
    slot.ok_or_else(|| format!("the slot must be from 0 to {}, not {number}", IMAGE_SLOTS - 1))
}

fn get_image(machine: &mut Machine, n: &[i32]) -> Result<(), String> {
    machine.images[slot(n[4])?] = Some(machine.canvas.get_image(n[0], n[1], n[2], n[3]));
    Ok(())
}

fn put_image(machine: &mut Machine, n: &[i32]) -> Result<(), String> {
    use PutMode::*;
    let image = machine.images[slot(n[2])?]
        .as_ref()
        .ok_or_else(|| format!("slot {} is empty: no `getimage` has filled it", n[2]))?;
    let mode = nth(&[Copy, Xor, Or, And, Not], n[3])
        .ok_or_else(|| format!("the operation must be from 0 to 4, not {}", n[3]))?;
    machine.canvas.put_image(n[0], n[1], image, mode);
    Ok(())
}
