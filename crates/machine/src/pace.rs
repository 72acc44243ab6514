//! How long things took under DOSBox at its default speed, which is what authors paced their
//! programs by.

/// An empty `for` loop with an `int` runs 991,000 times a second, and takes 6 fuel each time.
pub const TURBO_NANOSECONDS_PER_FUEL: u64 = 168;
pub const PIXEL_MICROSECONDS: i64 = 46;
/// The time to print a letter of text.
pub const LETTER_MICROSECONDS: i64 = 40;

/// A call's time in microseconds, from its numbers and the length of its text or image.
pub type Cost = fn(&[i32; 16], i64) -> i64;

fn span(a: i32, b: i32, most: i64) -> i64 {
    (i64::from(a.abs_diff(b)) + 1).min(most)
}

fn radius(number: i32) -> i64 {
    i64::from(number.unsigned_abs()).min(1000)
}

fn bar(n: &[i32; 16], _: i64) -> i64 {
    100 + span(n[1], n[3], 480) * (1500 + 5 * span(n[0], n[2], 640) * 1024 / 1000) / 100
}

/// `circle`, `bar`, `outtextxy`, `cleardevice` and `putpixel` are measured, and the others are in
/// proportion to them.
pub fn cost_of(call: &str) -> Cost {
    match call {
        "circle" => |n, _| 200 + 240 * radius(n[2]),
        "arc" => |n, _| 200 + 240 * radius(n[4]),
        "pieslice" => |n, _| 1000 + 400 * radius(n[4]),
        "ellipse" | "sector" => |n, _| 200 + 120 * (radius(n[4]) + radius(n[5])),
        "fillellipse" => |n, _| 500 + 200 * (radius(n[2]) + radius(n[3])),
        "bar" | "bar3d" => bar,
        "line" => |n, _| 100 + 4 * span(n[0], n[2], 640).max(span(n[1], n[3], 480)),
        "rectangle" => |n, _| 400 + span(n[0], n[2], 640) + 8 * span(n[1], n[3], 480),
        "lineto" | "linerel" => |_, _| 200,
        "drawpoly" => |_, bytes| 40 * bytes,
        "fillpoly" | "floodfill" => |_, _| 10_000,
        "outtext" | "outtextxy" => |_, letters| 60 + 410 * letters,
        "putimage" => |_, bytes| 100 + 3 * bytes,
        "getimage" => |n, _| 100 + span(n[0], n[2], 640) * span(n[1], n[3], 480),
        "cleardevice" | "clearviewport" => |_, _| 6530,
        "write" | "write_in_color" => |_, letters| 30 + LETTER_MICROSECONDS * letters,
        _ => |_, _| 20,
    }
}
