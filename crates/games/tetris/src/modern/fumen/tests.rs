//! Reading and writing fumens.

use fumen::PieceType;
use fumen::RotationState::{East, North, South, West};
use proptest::prelude::*;

use super::*;
use crate::modern::rules::dealer::Dealer;
use crate::modern::rules::stack::Stack;

const SAMPLES: &str = include_str!("../../../../../../tests/data/tetris/fumens.txt");
const TWO_ROWS: &str = "v115@ShwwglQpA8DewhQ4A8wwAeA8wwA8BeQpJeAgH";

fn read(text: &str) -> Result<Page> {
    Ok(Book::read(text)?.page(0))
}

fn samples() -> impl Iterator<Item = (&'static str, &'static str)> {
    SAMPLES.lines().map(|line| line.split_once(' ').unwrap())
}

#[test]
fn every_sample_opens_on_its_first_page() {
    for (fumen, rows) in samples() {
        assert_eq!(read(fumen).unwrap().board.join("/"), rows.replace('X', "#"), "{fumen}");
    }
    assert_eq!(samples().count(), 30);
}

#[test]
fn a_fumen_is_the_same_however_it_was_pasted() {
    let (head, tail) = TWO_ROWS.split_at(20);
    for text in [
        format!("https://fumen.zui.jp/?{TWO_ROWS}#english.js"),
        format!("https://harddrop.com/fumen/?{}", TWO_ROWS.replacen('v', "m", 1)),
        format!("https://example.org/#?d={}%3F{tail}&lng=en", head.replace('@', "%40")),
        format!("[setup](https://fumen.zui.jp/?{TWO_ROWS})"),
        format!("[{TWO_ROWS}](https://fumen.zui.jp/?{TWO_ROWS})"),
        format!("\"https://fumen.zui.jp/?{TWO_ROWS}\""),
        format!("<https://fumen.zui.jp/?{TWO_ROWS}>"),
        format!("Try https://fumen.zui.jp/?{TWO_ROWS}. It is good."),
        format!("看“{TWO_ROWS}”。"),
        format!("\u{feff} {head}?\r\n{tail}\r\n"),
    ] {
        assert_eq!(read(&text).unwrap(), read(TWO_ROWS).unwrap(), "{text}");
    }
}

#[test]
fn a_bad_fumen_names_its_cause() {
    for (text, cause) in [
        ("", "not a fumen"),
        ("https://fumen.zui.jp/", "not a fumen"),
        ("v105@7eEfEB", "v105@ is an older kind"),
        ("v115@vhAAgH.vhAAgH", "'.' cannot stand"),
        ("v115@", "cut short in page 1"),
        (&TWO_ROWS[..30], "cut short in page 1"),
        (&format!("{TWO_ROWS}vh"), "cut short in page 2"),
        ("v115@Sh\u{1b}w", "'\\u{1b}' cannot stand"),
        ("v115@AAAAAAAA", "page 1 is damaged"),
        ("v115@////////", "page 1 is damaged"),
        (&"v".repeat(LIMIT + 1), "limit of 1 MiB"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text:.40}: {error}");
    }
}

#[test]
fn the_piece_of_a_page_comes_first_even_if_it_lies_outside_the_field() {
    for text in ["v115@vhAVQJ", "v115@vhA1fJvhAAAA"] {
        let Page { board, hold, queue, .. } = read(text).unwrap();
        assert_eq!((board, hold, queue), (vec![], None, vec![Kind::T]));
    }
}

#[test]
fn version_110_opens() {
    assert_eq!(read("v110@neF3tbA4G").unwrap().board, ["######...."]);
}

#[test]
fn every_page_is_the_one_that_the_fumen_crate_decodes() {
    let mut every_facing = Fumen::default();
    for kind in [
        PieceType::I,
        PieceType::J,
        PieceType::L,
        PieceType::O,
        PieceType::S,
        PieceType::T,
        PieceType::Z,
    ] {
        for rotation in [North, East, South, West] {
            let page = every_facing.add_page();
            page.field = [[CellColor::Empty; 10]; 23];
            page.piece = Some(fumen::Piece { kind, rotation, x: 4, y: 3 });
            (page.rise, page.mirror) = (rotation == East, rotation == West);
            page.garbage_row[0] = CellColor::Grey;
            every_facing.add_page();
        }
    }
    let encoded = every_facing.encode();
    for text in samples().map(|(text, _)| text).chain([encoded.as_str()]) {
        let book = Book::read(text).unwrap();
        let pages = Fumen::decode(&book.text()).unwrap().pages;
        assert_eq!(book.pages, pages.len());
        for (index, page) in pages.iter().enumerate() {
            let rows = page.field.iter().rev().map(|row| String::from_iter(row.map(sign_of)));
            let board: Vec<String> = rows.skip_while(|row| row == "..........").collect();
            assert_eq!(book.page(index).board, board, "page {index} of {text}");
        }
    }
}

#[test]
fn a_quiz_is_used_up_page_by_page_and_a_comment_stays() {
    let mut fumen = Fumen::default();
    for (kind, y) in [(PieceType::I, 0), (PieceType::O, 2), (PieceType::T, 4), (PieceType::L, 6)] {
        fumen.add_page().piece = Some(fumen::Piece { kind, rotation: North, x: 4, y });
    }
    fumen.pages[0].comment = Some("#Q=[](T)IOLJ".into());
    fumen.add_page().comment = Some("开局".into());
    fumen.add_page();
    let book = Book::read(&fumen.encode()).unwrap();
    let pieces = |page: Page| format!("{}/{}", letters(page.hold), letters(page.queue));
    let seen: Vec<String> = (0..5).map(|index| pieces(book.page(index))).collect();
    assert_eq!(seen, ["/TIOLJ", "T/OLJ", "T/LJ", "L/J", "/"]);
    assert_eq!(book.page(5).comment, "开局");
}

proptest! {
    #![proptest_config(crate::modern::tests::seeded(256))]

    #[test]
    fn an_exported_board_opens_with_its_pieces(
        board in prop::collection::vec("[.#IJLOSTZ]{9}[#T]", 0..19),
        holds: bool,
        seed: u64,
    ) {
        let stack = Stack::from_picture(&board).unwrap();
        let mut position = Position::new(stack, Dealer::new(&[], seed));
        prop_assert!(!holds || position.hold());
        let queue = position.situation(0).unwrap().queue;
        let page = read(&write(&position)).unwrap();
        prop_assert_eq!(page, Page { board, hold: position.held, queue, ..Page::default() });
    }

    #[test]
    fn a_mistyped_fumen_is_refused_or_gives_a_board(
        sample in 0..30_usize,
        place: prop::sample::Index,
        typo in "[A-Za-z0-9+/%é]{0,3}",
    ) {
        let mut text = samples().nth(sample).unwrap().0.to_owned();
        let place = place.index(text.len());
        text.replace_range(place..=place, &typo);
        if let Ok(book) = Book::read(&text) {
            let page = book.page(book.pages - 1);
            prop_assert!(Stack::from_picture(&page.board).is_ok());
        }
    }
}
