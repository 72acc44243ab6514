//! The pictures of the teacher's table.

use std::fs::File;

use fangkuai_kit::{Event, Frame, GivenFile, Keymap, Lang, Prefs, Screen};

use crate::golden::assert_frame;

const PETS: &str = "Tiere\nHund,dog\nKatze,cat\nBär,bear\nКот,tomcat\nLöwe,\"lion\nMaus,mouse\n\
                    das Meerschweinchen,guinea pig\n\"Komm her, Bello!\",\"Come here, Bello!\"";

/// Opens the table for these bytes, presses the keys, and compares the picture.
#[track_caller]
fn assert_table(name: &str, bytes: &[u8], keys: &[&str], frame: Frame, lang: Lang) {
    let flags = fangkuai_typing::GAME.modes.iter().flat_map(|mode| mode.flags);
    let open = flags.filter_map(|flag| flag.accepted_files()?.review).next().unwrap();
    let mut review = open(&GivenFile::new("Tiere.csv", bytes.to_vec())).unwrap();
    for key in keys {
        review.handle(Event::Down(key.parse().unwrap()), frame);
    }
    let (mut canvas, prefs, keymap) = (frame.canvas(), Prefs::default(), Keymap::default());
    review.draw(&mut Screen::new(&mut canvas, lang, &prefs, &keymap));

    let area = frame.area();
    let points = (0..area.h).flat_map(|y| (0..area.w).map(move |x| (x, y)));
    let palette = canvas.palette();
    let rgb: Vec<u8> =
        points.flat_map(|(x, y)| palette[canvas.pixel(x, y).unwrap() as usize]).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table.png");
    let mut encoder = png::Encoder::new(File::create(&path).unwrap(), area.w as u32, area.h as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&rgb).unwrap();
    assert_frame(name, &path);
}

#[test]
fn screens_match_their_references() {
    let keys = ["down", "down", "space", "d", "d"];
    assert_table("typing-table", PETS.as_bytes(), &keys, Frame::Desk, Lang::En);
    assert_table("typing-table-upright", PETS.as_bytes(), &keys, Frame::Upright, Lang::En);
    assert_table("typing-table-sideways", PETS.as_bytes(), &keys[..1], Frame::Sideways, Lang::En);
    assert_table("typing-table-encoding", b"B\xE4r,bear", &[], Frame::Upright, Lang::En);
}
