//! Clicks.

use crate::screen::Screen;
use crate::window::{Home, Window, stones};

const GOMOKU: &str = "gomoku --side both --seed 1";

/// Where a point of the board is in a window of this size.
fn place((column, row): (usize, usize), (width, height): (usize, usize)) -> String {
    let scale = (width as f64 / 640.0).min(height as f64 / 480.0);
    let at = |line: usize, window: usize, side: f64| {
        (window as f64 / 2.0 + ((47 + 27 * line) as f64 - side / 2.0) * scale) as usize
    };
    format!("mousemove --window ID {} {}", at(column, width, 640.0), at(row, height, 480.0))
}

#[test]
#[ignore = "needs Xvfb"]
fn a_burst_of_ten_clicks_of_no_length_all_arrive() {
    let (screen, home) = (Screen::bare(800, 600), Home::new());
    let mut window = Window::open(&screen, &home, &format!("{GOMOKU} --scale 1"));
    let points: Vec<_> = (0..10).map(|column| (column, 3)).collect();
    let click = |&point| format!("{} click --delay 0 1 ", place(point, (640, 480)));
    window.xdotool(&format!("key Return {}", points.iter().map(click).collect::<String>()));
    window.leave();
    assert_eq!(stones(&home.recorded()), points);
}

/// Openbox holds each click up, and the server then reports it where the mouse has got to. So the
/// mouse stays until the stone is there.
#[test]
#[ignore = "needs Xvfb"]
fn clicks_of_no_length_arrive_under_a_window_manager_too() {
    let (screen, home) = (Screen::laptop(), Home::new());
    let mut window = Window::open(&screen, &home, &format!("{GOMOKU} --scale 1"));
    let points: Vec<_> = (0..10).map(|column| (column, 3)).collect();
    let centre = |(column, row): (usize, usize)| (47 + 27 * column, 47 + 27 * row);
    let clicks = points.iter().map(|&point| centre(point)).map(|(x, y)| format!(";click {x} {y}"));
    let last =
        Home::new().frame_after(GOMOKU, &format!("press enter{}", clicks.collect::<String>()));
    window.xdotool("key Return");
    for &point in &points {
        window.xdotool(&format!("{} click --delay 0 1", place(point, (640, 480))));
        let (x, y) = centre(point);
        window.wait_for_picture(|image| {
            (5..8).all(|by| image.at(x + by, y + 5) == last.at(x + by, y + 5))
        });
    }
    window.leave();
    assert_eq!(stones(&home.recorded()), points);
}

#[test]
#[ignore = "needs Xvfb"]
fn clicks_land_on_their_points_at_any_size() {
    let (screen, home) = (Screen::bare(1400, 1100), Home::new());
    let mut window = Window::open(&screen, &home, &format!("{GOMOKU} --scale 1"));
    window.xdotool("key Return windowmove ID 0 0");
    let points = [(0, 0), (14, 1), (1, 13), (14, 14)];
    for (point, size) in points.into_iter().zip([(661, 348), (1088, 998), (1366, 768), (333, 700)])
    {
        window.xdotool(&format!("windowsize --sync ID {} {}", size.0, size.1));
        window.xdotool(&format!("{} click --delay 0 1", place(point, size)));
    }
    window.leave();
    assert_eq!(stones(&home.recorded()), points);
}
