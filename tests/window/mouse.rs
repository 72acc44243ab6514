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
fn ten_clicks_of_no_length_all_arrive() {
    for screen in [Screen::bare(800, 600), Screen::laptop()] {
        let home = Home::new();
        let mut window = Window::open(&screen, &home, &format!("{GOMOKU} --scale 1"));
        let points: Vec<_> = (0..10).map(|column| (column, 3)).collect();
        let click = |&point| format!("{} click --delay 0 1 ", place(point, (640, 480)));
        window.xdotool(&format!("key Return {}", points.iter().map(click).collect::<String>()));
        // Openbox passes a click on only once it has seen it, so a key could overtake it.
        let mut script = String::from("press enter");
        points
            .iter()
            .for_each(|(x, y)| script += &format!(";click {} {}", 47 + 27 * x, 47 + 27 * y));
        let expected = Home::new().frame_after(GOMOKU, &script);
        window.wait_for_picture(|image| *image == expected);
        window.leave();
        assert_eq!(stones(&home.recorded()), points);
    }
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
