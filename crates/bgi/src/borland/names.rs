//! Borland's named numbers. Scripts take the numbers, and `graphics.h` is written from the names.

use crate::{Direction, Fill, Justify, LineStyle, PutMode};

/// Names for the numbers from 0 on, each with its meaning.
type Numbered<T, const N: usize> = [(&'static str, T); N];

/// The names of the colours 0 to 15.
pub const COLORS: [&str; 16] = [
    "BLACK",
    "BLUE",
    "GREEN",
    "CYAN",
    "RED",
    "MAGENTA",
    "BROWN",
    "LIGHTGRAY",
    "DARKGRAY",
    "LIGHTBLUE",
    "LIGHTGREEN",
    "LIGHTCYAN",
    "LIGHTRED",
    "LIGHTMAGENTA",
    "YELLOW",
    "WHITE",
];

pub(crate) const FILLS: Numbered<Fill, 13> = [
    ("EMPTY_FILL", Fill::Empty),
    ("SOLID_FILL", Fill::Solid),
    ("LINE_FILL", Fill::Line),
    ("LTSLASH_FILL", Fill::LightSlash),
    ("SLASH_FILL", Fill::Slash),
    ("BKSLASH_FILL", Fill::Backslash),
    ("LTBKSLASH_FILL", Fill::LightBackslash),
    ("HATCH_FILL", Fill::Hatch),
    ("XHATCH_FILL", Fill::CrossHatch),
    ("INTERLEAVE_FILL", Fill::Interleave),
    ("WIDE_DOT_FILL", Fill::WideDot),
    ("CLOSE_DOT_FILL", Fill::CloseDot),
    ("USER_FILL", Fill::User([0xFF; 8])),
];

pub(crate) const USER_FILL: i32 = FILLS.len() as i32 - 1;

pub(crate) const LINE_STYLES: Numbered<LineStyle, 5> = [
    ("SOLID_LINE", LineStyle::Solid),
    ("DOTTED_LINE", LineStyle::Dotted),
    ("CENTER_LINE", LineStyle::Center),
    ("DASHED_LINE", LineStyle::Dashed),
    ("USERBIT_LINE", LineStyle::User(0)),
];

/// The thickness of a thin line.
pub const NORM_WIDTH: i32 = 1;
/// The thickness of a thick line.
pub const THICK_WIDTH: i32 = 3;

/// The operations of `putimage`.
pub const PUT_MODES: Numbered<PutMode, 5> = [
    ("COPY_PUT", PutMode::Copy),
    ("XOR_PUT", PutMode::Xor),
    ("OR_PUT", PutMode::Or),
    ("AND_PUT", PutMode::And),
    ("NOT_PUT", PutMode::Not),
];

pub(crate) const DIRECTIONS: Numbered<Direction, 2> =
    [("HORIZ_DIR", Direction::Horizontal), ("VERT_DIR", Direction::Vertical)];

pub(crate) const HORIZONTAL: Numbered<Justify, 3> =
    [("LEFT_TEXT", Justify::Start), ("CENTER_TEXT", Justify::Center), ("RIGHT_TEXT", Justify::End)];

pub(crate) const VERTICAL: Numbered<Justify, 3> =
    [("BOTTOM_TEXT", Justify::End), ("CENTER_TEXT", Justify::Center), ("TOP_TEXT", Justify::Start)];

/// The 8×8 font, then [`Typeface::ALL`](crate::Typeface::ALL).
pub(crate) const FONTS: [&str; 11] = [
    "DEFAULT_FONT",
    "TRIPLEX_FONT",
    "SMALL_FONT",
    "SANS_SERIF_FONT",
    "GOTHIC_FONT",
    "SCRIPT_FONT",
    "SIMPLEX_FONT",
    "TRIPLEX_SCR_FONT",
    "COMPLEX_FONT",
    "EUROPEAN_FONT",
    "BOLD_FONT",
];

pub(crate) const USER_CHAR_SIZE: i32 = 0;

/// What `graphresult` returns, with its name and message.
pub const ERRORS: [(i32, &str, &str); 17] = [
    (0, "grOk", "No error"),
    (-1, "grNoInitGraph", "(BGI) graphics not installed"),
    (-2, "grNotDetected", "Graphics hardware not detected"),
    (-3, "grFileNotFound", "Device driver file not found (EGAVGA.BGI)"),
    (-4, "grInvalidDriver", "Invalid device driver file (EGAVGA.BGI)"),
    (-5, "grNoLoadMem", "Not enough memory to load driver"),
    (-6, "grNoScanMem", "Out of memory in scan fill"),
    (-7, "grNoFloodMem", "Out of memory in flood fill"),
    (-8, "grFontNotFound", "Font file not found ()"),
    (-9, "grNoFontMem", "Not enough memory to load font"),
    (INVALID_MODE, "grInvalidMode", "Invalid graphics mode for selected driver"),
    (ERROR, "grError", "Graphics error"),
    (-12, "grIOerror", "Graphics I/O error"),
    (-13, "grInvalidFont", "Invalid font file ()"),
    (INVALID_FONT_NUMBER, "grInvalidFontNum", "Invalid font number"),
    (-15, "grInvalidDeviceNum", "Invalid device number"),
    (-18, "grInvalidVersion", "Invalid File Version Number"),
];
/// The error for a graphics mode that the driver lacks.
pub const INVALID_MODE: i32 = -10;
/// The general error, for an argument that is out of range.
pub const ERROR: i32 = -11;
pub(crate) const INVALID_FONT_NUMBER: i32 = -14;

/// What a number means, if it is one of these.
pub fn meaning<T: Copy>(choices: &[(&str, T)], number: i32) -> Option<T> {
    let &(_, meaning) = choices.get(usize::try_from(number).ok()?)?;
    Some(meaning)
}

/// The constants of `graphics.h` with their numbers, sorted. [`COLORS`] has a header of its own.
pub fn constants() -> Vec<(String, i32)> {
    fn names<'a, T>(choices: &[(&'a str, T)]) -> Vec<&'a str> {
        choices.iter().map(|&(name, _)| name).collect()
    }
    let counted = [
        names(&FILLS),
        names(&LINE_STYLES),
        names(&PUT_MODES),
        names(&DIRECTIONS),
        names(&HORIZONTAL),
        names(&VERTICAL),
        FONTS.to_vec(),
    ];
    let single = [
        ("NORM_WIDTH", NORM_WIDTH),
        ("THICK_WIDTH", THICK_WIDTH),
        ("USER_CHAR_SIZE", USER_CHAR_SIZE),
    ];
    let mut all = Vec::new();
    for names in counted {
        for (name, number) in names.into_iter().zip(0..) {
            all.push((name.to_owned(), number));
        }
    }
    for (name, number) in single {
        all.push((name.to_owned(), number));
    }
    for (number, name, _) in ERRORS {
        all.push((name.to_owned(), number));
    }
    for (name, number) in COLORS.iter().zip(crate::color::START_EGA) {
        all.push((format!("EGA_{name}"), number.into()));
    }
    all.sort();
    all.dedup();
    all
}
