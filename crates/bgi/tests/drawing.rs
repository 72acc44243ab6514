//! The `bgi` library from outside: what holds for any arguments, and for the largest.

use fangkuai_bgi::script::Script as BgiScript;
use fangkuai_bgi::{
    Canvas, Color, Direction, Fill, HEIGHT, Justify, LineStyle, PutMode, StrokedFont, Thickness,
    Typeface, WIDTH, WriteMode,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

type Numbers = [i32; 6];

/// Every call that a viewport clips. `clear` and `put_image` ignore it, as Borland's do.
const CALLS: &[fn(&mut Canvas, Numbers)] = &[
    |c, [x, y, ..]| c.put_pixel(x, y, Color::Red),
    |c, [x, y, p, q, ..]| c.line(x, y, p, q),
    |c, [x, y, ..]| c.line_to(x, y),
    |c, [x, y, ..]| c.line_by(x, y),
    |c, [x, y, ..]| c.move_by(x, y),
    |c, [x, y, p, q, ..]| c.rectangle(x, y, p, q),
    |c, [x, y, p, q, ..]| c.bar(x, y, p, q),
    |c, [x, y, p, q, r, s]| c.bar_3d(x, y, p, q, r, s > 0),
    |c, [x, y, p, ..]| c.circle(x, y, p),
    |c, [x, y, p, q, r, _]| c.arc(x, y, p, q, r),
    |c, [x, y, p, q, r, s]| c.ellipse(x, y, p, q, r, s),
    |c, [x, y, p, q, ..]| c.fill_ellipse(x, y, p, q),
    |c, [x, y, p, q, r, _]| c.pie_slice(x, y, p, q, r),
    |c, [x, y, p, q, r, s]| c.sector(x, y, p, q, r, s),
    |c, [x, y, p, q, r, s]| c.polyline(&[(x, y), (p, q), (r, s)]),
    |c, [x, y, p, q, r, s]| c.fill_polygon(&[(x, y), (p, q), (r, s), (y, p)]),
    |c, [x, y, ..]| c.flood_fill(x, y, Color::White),
    |c, [x, y, ..]| c.text(x, y, "█a█方"),
    |c, _| c.print("██"),
    |c, _| c.clear_viewport(),
    |c, [x, y, ..]| c.set_aspect_ratio(x, y),
    |c, [x, y, ..]| c.set_fill_style(Fill::User([x as u8, y as u8, 0, 1, 2, 0, 0, 9]), Color::Red),
    |c, [x, y, ..]| c.set_line_style(LineStyle::User(x as u16), pick(&THICKNESSES, y)),
    |c, [x, y, ..]| c.set_font((y > 50).then(|| StrokedFont::built_in(pick(&Typeface::ALL, x)))),
    |c, [x, y, p, q, ..]| c.set_text_scale((x, y), (p, q)),
    |c, _| c.set_write_mode(WriteMode::Xor),
    |c, [x, y, ..]| c.set_text_style(pick(&[Direction::Horizontal, Direction::Vertical], x), y),
    |c, [x, y, ..]| c.set_text_justify(pick(&JUSTIFICATIONS, x), pick(&JUSTIFICATIONS, y)),
];
const THICKNESSES: [Thickness; 2] = [Thickness::Normal, Thickness::Thick];
const JUSTIFICATIONS: [Justify; 3] = [Justify::Start, Justify::Center, Justify::End];

fn pick<T: Copy>(choices: &[T], number: i32) -> T {
    choices[number as usize % choices.len()]
}

/// Mostly near the screen, with the ends of 16 and 32 bits thrown in.
fn number() -> impl Strategy<Value = i32> {
    let ends = vec![-32_768, 32_767, 65_535, i32::MIN, i32::MAX];
    prop_oneof![4 => -2..5, 12 => -50..400, 1 => select(ends), 1 => any::<i32>()]
}

fn numbers() -> impl Strategy<Value = Numbers> {
    proptest::array::uniform6(number())
}

fn count(canvas: &Canvas, color: Color) -> usize {
    canvas.pixels().iter().filter(|&&index| index == color as u8).count()
}

fn filling(color: Color) -> Canvas {
    let mut canvas = Canvas::new();
    canvas.set_fill_style(Fill::Solid, color);
    canvas
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1988),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn nothing_is_drawn_outside_a_clipping_viewport(
        (left, top, width, height) in (0..320_usize, 0..240_usize, 1..=320_usize, 1..=240_usize),
        thickness in select(&THICKNESSES),
        calls in proptest::collection::vec((0..CALLS.len(), numbers()), 1..30),
    ) {
        let mut canvas = filling(Color::Cyan);
        canvas.bar(0, 0, 639, 479);
        canvas.set_fill_style(Fill::Solid, Color::Green);
        canvas.set_line_style(LineStyle::Solid, thickness);
        let (right, bottom) = (left + width - 1, top + height - 1);
        canvas.set_viewport(left as i32, top as i32, right as i32, bottom as i32, true);
        for (call, numbers) in calls {
            CALLS[call](&mut canvas, numbers);
        }
        let ground = [Color::Cyan as u8; WIDTH];
        for (y, row) in canvas.pixels().chunks(WIDTH).enumerate() {
            let outside =
                if (top..=bottom).contains(&y) { [&row[..left], &row[right + 1..]] } else { [row, &[]] };
            prop_assert!(outside.iter().all(|part| ground.starts_with(part)), "row {y}");
        }
    }

    #[test]
    fn a_canvas_of_any_size_draws_what_a_viewport_of_that_size_does(
        (width, height) in (1..=150_usize, 1..=150_usize),
        calls in proptest::collection::vec((0..CALLS.len(), numbers()), 1..30),
    ) {
        let (mut small, mut large) = (Canvas::with_size(width, height), Canvas::new());
        large.set_viewport(0, 0, width as i32 - 1, height as i32 - 1, true);
        for (call, numbers) in calls {
            CALLS[call](&mut small, numbers);
            CALLS[call](&mut large, numbers);
        }
        let rows = large.pixels().chunks(WIDTH).take(height).map(|row| &row[..width]);
        prop_assert!(small.pixels().chunks(width).eq(rows));
    }

    #[test]
    fn a_damaged_font_is_refused_or_drawn(
        length in 0..20_000_usize,
        changes in proptest::collection::vec((0..900_usize, any::<u8>()), 0..8),
    ) {
        let mut bytes = fangkuai_fonts::hershey::SIMPLEX.to_vec();
        for (at, byte) in changes {
            bytes[at] = byte;
        }
        let Ok(font) = StrokedFont::from_chr(&bytes[..length.min(bytes.len())]) else { return Ok(()) };
        let mut canvas = Canvas::new();
        canvas.set_font(Some(font));
        canvas.print("Aé方");
        prop_assert_eq!(canvas.position(), (canvas.text_width("Aé方"), 0));
    }

    #[test]
    fn an_image_put_twice_by_xor_leaves_no_trace([x, y, left, top, right, bottom] in numbers()) {
        let mut canvas = Canvas::new();
        canvas.circle(100, 100, 90);
        let before = canvas.clone();
        let image = canvas.get_image(left, top, right, bottom);
        canvas.put_image(x, y, &image, PutMode::Xor);
        canvas.put_image(x, y, &image, PutMode::Xor);
        prop_assert!(canvas.pixels() == before.pixels());
    }

    #[test]
    fn a_mangled_line_is_drawn_or_refused_by_its_number(
        line in r#"(bar|fillpoly|outtextxy|getimage|putimage|setpalette)( -?[0-9]{1,5}){0,5}( "[a"\\x0-9é方#]{0,6}"?)?\PC?"#,
    ) {
        let script = BgiScript::parse(&format!("getimage 0 0 9 9 0\n{line}"));
        if let Err(error) = script.and_then(|script| script.draw(&mut Canvas::new())) {
            prop_assert!(error.to_string().starts_with("line 2: "), "{error}");
        }
    }
}

#[test]
fn the_largest_circle_passes_where_it_should() {
    let mut canvas = Canvas::new();
    canvas.circle(320, 240 + 32_767, 32_767);
    assert_eq!(canvas.pixel(320, 240), Some(Color::White));
    assert_eq!(count(&canvas, Color::White), WIDTH);
}

#[test]
fn huge_slices_fill_their_quadrants() {
    for radius in [1000, 1001, 3000, 32_767] {
        for (start, area) in [(0, 319 * 240), (90, 320 * 240), (180, 320 * 239), (270, 319 * 239)] {
            let mut canvas = filling(Color::Red);
            canvas.pie_slice(320, 240, start, start + 90, radius);
            assert_eq!(count(&canvas, Color::Red), area, "radius {radius} from {start}");
        }
    }
}

#[test]
fn a_script_is_refused_at_the_line_where_its_work_passes_the_limit() {
    for call in ["sector 320 240 0 360 32767 32767", "circle 0 0 32767"] {
        let script = BgiScript::parse(&format!("{call}\n").repeat(100_000)).unwrap();
        let error = script.draw(&mut Canvas::new()).unwrap_err().to_string();
        let line: usize = error.split([' ', ':']).nth(1).unwrap().parse().unwrap();
        assert!((100..2000).contains(&line) && error.contains("the limit of"), "{error}");
    }
}

#[test]
fn a_polygon_of_10_000_points_is_filled() {
    let corners = [(100, 100), (299, 100), (299, 199), (100, 199)];
    let points: Vec<_> = corners.into_iter().flat_map(|corner| [corner; 2500]).collect();
    let mut canvas = filling(Color::Red);
    canvas.fill_polygon(&points);
    assert_eq!(count(&canvas, Color::Red), 198 * 98);
}

#[test]
fn a_flood_reaches_the_end_of_a_maze_as_large_as_the_screen() {
    let mut canvas = filling(Color::Red);
    canvas.rectangle(0, 0, 639, 479);
    for x in (2..638).step_by(2) {
        let gap_at_top = x / 2 % 2;
        canvas.line(x, 2 * gap_at_top, x, 477 + 2 * gap_at_top);
    }
    canvas.flood_fill(1, 1, Color::White);
    assert_eq!(count(&canvas, Color::Black), 0);
}

#[test]
fn a_patterned_flood_ends_among_thousands_of_islands() {
    let mut canvas = Canvas::new();
    for (x, y) in (0..80).flat_map(|x| (0..60).map(move |y| (8 * x + 3, 8 * y + 3))) {
        canvas.put_pixel(x, y, Color::White);
    }
    canvas.set_fill_style(Fill::WideDot, Color::Red);
    canvas.flood_fill(320, 240, Color::White);
    assert_eq!(count(&canvas, Color::Red), WIDTH * HEIGHT / 16);
    assert_eq!(count(&canvas, Color::White), 80 * 60);
}

#[test]
fn rgb_follows_the_palette_as_far_as_the_buffer_goes() {
    let mut canvas = Canvas::new();
    canvas.set_rgb_color(Color::Red, [1, 2, 3]);
    for (x, index) in (0..40).zip(0..) {
        canvas.line(x, 0, 639, 12 * x);
        canvas.set_color(Color::from_index(index));
    }
    let colors = canvas.palette().map(|[r, g, b]| u32::from_be_bytes([0, r, g, b]));
    let screen: Vec<_> = canvas.pixels().iter().map(|&index| colors[usize::from(index)]).collect();
    for length in [0, 21, screen.len(), screen.len() + 21] {
        let mut rgb = vec![u32::MAX; length];
        canvas.write_rgb(&mut rgb);
        let expected = screen.iter().chain([&u32::MAX; 21]).take(length);
        assert!(rgb.iter().eq(expected), "{length} pixels");
    }
}

#[test]
fn getters_report_what_was_set_until_the_defaults_are_restored() {
    let settings = |c: &Canvas| {
        let text = (c.text_style(), c.text_justify(), c.text_width("é░"), c.text_height());
        (c.color(), c.background(), c.fill_style(), c.line_style(), c.position(), text)
    };
    let mut canvas = filling(Color::Red);
    canvas.set_color(Color::Green);
    canvas.set_background(Color::Blue);
    canvas.set_line_style(LineStyle::Dashed, Thickness::Thick);
    canvas.set_text_style(Direction::Vertical, 3);
    canvas.set_text_justify(Justify::Center, Justify::End);
    canvas.set_viewport(10, 20, 30, 40, false);
    canvas.line_by(5, 6);
    let (fill, line) = ((Fill::Solid, Color::Red), (LineStyle::Dashed, Thickness::Thick));
    let text = ((Direction::Vertical, 3), (Justify::Center, Justify::End), 48, 24);
    assert_eq!(settings(&canvas), (Color::Green, Color::Blue, fill, line, (5, 6), text));
    assert_eq!((canvas.viewport().top, canvas.viewport().clip), (20, false));

    canvas.restore_defaults();
    assert_eq!(settings(&canvas), settings(&Canvas::new()));
    assert_eq!(canvas.viewport(), Canvas::new().viewport());
}
