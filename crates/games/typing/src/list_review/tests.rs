//! The teacher's table, used by keys and by a finger.

use fangkuai_bgi::Canvas;
use fangkuai_kit::{
    Event, FileReview, Frame, GivenFile, Key, Keymap, Lang, Prefs, ReviewStep, Screen, audit,
};

use super::state::{Command, ListReview};
use super::view::Places;

const PETS: &str = "Tiere\nHund,dog\nKatze,cat\nBär,bear\nКот,tomcat\nLöwe,\"lion\nMaus,mouse";

fn review(name: &str, bytes: impl AsRef<[u8]>) -> ListReview {
    ListReview::new(GivenFile::new(name, bytes.as_ref().to_vec())).unwrap()
}

/// Presses the keys of these names, and returns what the last one leads to.
fn press(review: &mut ListReview, keys: &str) -> Option<ReviewStep> {
    let mut step = None;
    for key in keys.split(' ') {
        step = review.handle(Event::Down(key.parse::<Key>().unwrap()), Frame::Desk);
    }
    step
}

/// The lines of the accepted file after its first, with `=` for tabs and `|` between them.
fn accepted(review: &mut ListReview) -> String {
    let Some(ReviewStep::Accept(file)) = press(review, "enter") else { return String::new() };
    let text = String::from_utf8(file.bytes).unwrap().replace('\t', "=");
    text.lines().skip(1).collect::<Vec<_>>().join("|")
}

fn picture(review: &ListReview, frame: Frame, lang: Lang) -> Canvas {
    let (mut canvas, prefs, keys) = (frame.canvas(), Prefs::default(), Keymap::default());
    review.draw(&mut Screen::new(&mut canvas, lang, &prefs, &keys));
    canvas
}

#[test]
fn rows_are_struck_and_mended_and_the_result_is_never_guessed_at_again() {
    let mut list = review("lists/Unit 3.csv", PETS);
    assert!(!list.is_settled());
    let step = press(&mut list, "space down delete d space");
    assert!(matches!(step, Some(ReviewStep::TypeLine { text, .. }) if text == "Кот"));
    assert!(list.take_line("Кошка").is_err() && list.take_line(" ").is_err());
    list.take_line(" # Unit  1: ").unwrap();
    press(&mut list, "d m");
    list.take_line("lion").unwrap();
    let expected = "Tiere|Katze=cat|Bär=bear|# Unit 1:=tomcat|Löwe=lion|Maus=mouse";
    assert_eq!(accepted(&mut list), expected);

    let file = list.accept().unwrap();
    assert_eq!(file.name, "Unit 3.words.txt");
    let windows =
        format!("\u{FEFF}{}\r\n", str::from_utf8(&file.bytes).unwrap().replace('\n', "\r\n"));
    for bytes in [&file.bytes, windows.as_bytes()] {
        let mut again = review(&file.name, bytes);
        assert!(again.is_settled());
        assert_eq!(accepted(&mut again), expected);
        assert_eq!(again.accept().unwrap().name, file.name);
    }
}

#[test]
fn the_columns_and_the_separator_go_round_and_corrections_outlast_that() {
    let mut list = review("a.csv", "Hund,dog,chien\nBaum,tree,arbre");
    assert_eq!(accepted(&mut list), "Hund|dog|chien|Baum|tree|arbre");
    for (keys, expected) in [
        ("c", "Hund=dog|Baum=tree"),
        ("v", "Hund=chien|Baum=arbre"),
        ("v", "Hund|Baum"),
        ("space c", "dog=chien|tree=arbre"),
        ("c c c", "Baum=tree"),
        ("space v", "Hund=chien|Baum=arbre"),
        ("s", "Hund,dog,chien|Baum,tree,arbre"),
    ] {
        press(&mut list, keys);
        assert_eq!(accepted(&mut list), expected, "{keys}");
    }
    let mut own = review("a.txt", "hot dog/a sausage\nsea horse/a fish");
    press(&mut own, "s s s s s");
    assert_eq!(accepted(&mut own), "hot dog=a sausage|sea horse=a fish");
}

#[test]
fn a_doubtful_reading_is_corrected_and_kept() {
    let mut list = review("生字.txt", "星 行 他 她");
    assert!(
        matches!(press(&mut list, "d w"), Some(ReviewStep::TypeLine { text, .. }) if text == "xing")
    );
    assert!(list.take_line("航").is_err() && list.take_line("2").is_err());
    list.take_line("Háng").unwrap();
    press(&mut list, "s");
    let expected = "xing=星|hang=行|ta=他|ta=她";
    assert_eq!(accepted(&mut list), expected);
    let file = list.accept().unwrap();
    let mut again = review(&file.name, &file.bytes);
    assert!(again.is_settled() && again.table.is_pinyin);
    assert_eq!(accepted(&mut again), expected);
}

#[test]
fn a_file_in_another_encoding_has_no_rows_until_that_is_chosen() {
    let mut list = review("a.txt", b"cat \xC3\xA8\ndog \xB9\xB7");
    assert!(list.table.rows.is_empty() && press(&mut list, "space w d down enter").is_none());
    press(&mut list, "e");
    assert_eq!(accepted(&mut list), "cat=猫|dog=狗");
}

#[test]
fn a_finger_strikes_mends_turns_pages_and_accepts_in_every_frame() {
    for frame in Frame::ALL {
        let mut list = review("a.txt", (10..99).map(|n| format!("w{n}\n")).collect::<String>());
        let places = Places::of(frame);
        let button = |wanted| places.buttons().find(|&(command, _)| command == wanted).unwrap().1;
        let tap = |list: &mut ListReview, area: fangkuai_kit::Rect| {
            list.handle(Event::Click(area.x + area.w / 2, area.y + area.h / 4), frame)
        };
        tap(&mut list, button(Command::PageDown));
        let rows: Vec<_> = places.rows(&list).collect();
        assert_eq!(rows[0].0, places.rows_shown());
        tap(&mut list, places.cells(rows[1].1).mark);
        assert!(list.table.rows[rows[1].0].is_struck);
        assert!(tap(&mut list, rows[2].1).is_none());
        assert!(matches!(tap(&mut list, rows[2].1), Some(ReviewStep::TypeLine { .. })));
        assert!(matches!(tap(&mut list, button(Command::Accept)), Some(ReviewStep::Accept(_))));
        assert!(matches!(tap(&mut list, button(Command::Cancel)), Some(ReviewStep::Cancel)));
    }
}

#[test]
fn nothing_is_drawn_badly() {
    let long = format!("{}\t{}\n\x1b\tb", "word ".repeat(99), "释义".repeat(99));
    for bytes in [PETS.as_bytes(), b"\xB9\xB7", b"", long.as_bytes(), b"[\"a\", \"??\"]"] {
        let list = review(&"a long name ".repeat(9), bytes);
        for frame in Frame::ALL {
            let draw = || drop([Lang::En, Lang::Zh].map(|lang| picture(&list, frame, lang)));
            assert_eq!(audit::faults_in(draw), [""; 0]);
        }
    }
}
