//! Borland's graphics drivers and their modes.

pub const DETECT: i32 = 0;
const CGA: i32 = 1;
const MCGA: i32 = 2;
const EGA: i32 = 3;
const EGA64: i32 = 4;
pub const VGA: i32 = 9;

#[derive(Clone, Copy)]
pub struct Mode {
    pub name: &'static str,
    pub size: (usize, usize),
    /// Circles are this many ten-thousandths as tall as they are wide.
    pub aspect: i32,
    /// What the indices show in a mode of fewer than sixteen colours, by the usual sixteen.
    pub few_colors: Option<&'static [u8]>,
}

const fn mode(
    name: &'static str,
    size: (usize, usize),
    aspect: i32,
    colors: &'static [u8],
) -> Mode {
    Mode { name, size, aspect, few_colors: if colors.is_empty() { None } else { Some(colors) } }
}

pub const VGA_HIGH: Mode = VGA_MODES[2];

const VGA_MODES: [Mode; 3] = [
    mode("640 x 200 EGA", (640, 200), 4500, &[]),
    mode("640 x 350 EGA", (640, 350), 7750, &[]),
    mode("640 x 480 VGA", (640, 480), 10_000, &[]),
];

const CGA_MODES: [Mode; 6] = [
    mode("320 x 200 CGA C0  ", (320, 200), 8333, &[0, 10, 12, 14]),
    mode("320 x 200 CGA C1  ", (320, 200), 8333, &[0, 11, 13, 15]),
    mode("320 x 200 CGA C2  ", (320, 200), 8333, &[0, 2, 4, 6]),
    mode("320 x 200 CGA C3  ", (320, 200), 8333, &[0, 3, 5, 7]),
    mode("640 x 200 CGA     ", (640, 200), 4167, &[0, 15]),
    mode("640 x 480 MCGA    ", (640, 480), 10_000, &[0, 15]),
];

/// The drivers from 0 on, each with the names of its modes.
pub const DRIVERS: [(&str, &[&str]); 11] = [
    ("DETECT", &[]),
    ("CGA", &["CGAC0", "CGAC1", "CGAC2", "CGAC3", "CGAHI"]),
    ("MCGA", &["MCGAC0", "MCGAC1", "MCGAC2", "MCGAC3", "MCGAMED", "MCGAHI"]),
    ("EGA", &["EGALO", "EGAHI"]),
    ("EGA64", &["EGA64LO", "EGA64HI"]),
    ("EGAMONO", &["EGAMONOHI"]),
    ("IBM8514", &["IBM8514LO", "IBM8514HI"]),
    ("HERCMONO", &["HERCMONOHI"]),
    ("ATT400", &["ATT400C0", "ATT400C1", "ATT400C2", "ATT400C3", "ATT400MED", "ATT400HI"]),
    ("VGA", &["VGALO", "VGAMED", "VGAHI"]),
    ("PC3270", &["PC3270HI"]),
];

/// A driver whose modes a VGA can show.
#[derive(Clone, Copy)]
pub struct Driver {
    pub file_name: &'static str,
    pub modes: &'static [Mode],
}

/// The driver with this number, if a VGA can show its modes.
pub fn driver(number: i32) -> Option<Driver> {
    match number {
        CGA | MCGA => Some(Driver { file_name: "CGA", modes: &CGA_MODES }),
        EGA | EGA64 | VGA => Some(Driver { file_name: "EGAVGA", modes: &VGA_MODES }),
        _ => None,
    }
}

/// The last mode that a driver has a name for, or -1.
pub fn highest_mode(driver: i32) -> i32 {
    DRIVERS.get(driver as usize).map_or(0, |(_, modes)| modes.len() as i32) - 1
}
