//! What the readers make of good and of bad files.

use fangkuai_gomoku_engine::Stone;
use fangkuai_kit::{Random, Undecodable};

use super::tree::{MAX_DEPTH, NodeId, ROOT, Step, Tree};
use super::*;
use crate::notation::Notation;

const SGF: &str = "(;FF[4]GM[4]SZ[15]RU[Renju]PB[Ann]PW[Bo]RE[B+R]\n;B[hh]C[a \\] and a \\\\]LB[ig:A]\n\
    (;W[ig];B[jf](;W[aa])(;W[]))\n(;W[hg]))";
const XML: &str = r#"<?xml version="1.0"?>
<database><!-- a -- b &copy; -->
<rules><rule id="1" name="RIF"><info>x</info></rule><rule id="7" name="Gomoku, swap2"/></rules>
<players><player id="1" name="Ann" surname="O&apos;Neil"/><player id="2" name="B & o" surname=""/></players>
<games><game id="1" rule="1" black="1" white="2" bresult="0.5">
<move>h8 i9 j10</move><info>a &amp; b</info></game>
<game id="2" rule="7"><move>h8 h8</move></game>
<game id="3" rule="7"><move>a1 -- o15</move></game></games></database>"#;
const LIB: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\
    \x00\x00\x78\x08one\x08two\x00\x69\x81\x00\x01A\x00\x5a\xc0\x00\x40\x68\x40";

fn games(name: &str, bytes: &[u8], options: Options) -> Result<Games> {
    Ok(match read(name, bytes, options)? {
        Contents::Variations(games) => games,
        Contents::Game(record) => {
            let mut tree = Tree::new(record.size, None);
            tree.follow_game(&record.points());
            Games { tree, warning: None }
        }
    })
}

fn tree(name: &str, bytes: impl AsRef<[u8]>) -> Tree {
    games(name, bytes.as_ref(), Options::default()).unwrap().tree
}

fn error(name: &str, bytes: impl AsRef<[u8]>) -> String {
    format!("{:#}", games(name, bytes.as_ref(), Options::default()).err().unwrap())
}

/// Every line from the root to an end, with `*` for a set-up.
fn lines(tree: &Tree) -> Vec<String> {
    let name = |&id: &NodeId| match *tree.step(id) {
        Step::Place(_, point) => Notation::Letters.name(point, tree.size),
        Step::Pass(_) => "-".to_owned(),
        Step::SetUp(_) => "*".to_owned(),
    };
    let (mut lines, mut open) = (Vec::new(), vec![ROOT]);
    while let Some(id) = open.pop() {
        let children: Vec<_> = tree.children(id).collect();
        if children.is_empty() {
            lines.push(tree.path(id)[1..].iter().map(name).collect());
        }
        open.extend(children.into_iter().rev());
    }
    lines
}

#[test]
fn sgf_keeps_its_variations_notes_and_rule_through_saving() {
    let read = tree("a.sgf", SGF);
    assert_eq!(lines(&read), ["h8i9j10a15", "h8i9j10-", "h8h9"]);
    assert_eq!(read.rule, Some(Rule::Renju));
    assert_eq!(read.note(ROOT).unwrap().text(), "Ann - Bo, B+R");
    assert_eq!(read.note(1).unwrap().comment, r"a ] and a \");
    assert_eq!(read.note(1).unwrap().labels, [((8, 6), "A".to_owned())]);
    assert_eq!(tree("b.sgf", sgf::write(&read)), read);
}

#[test]
fn sgf_is_the_same_however_it_was_saved() {
    let wide: Vec<u8> =
        format!("\u{feff}{SGF}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(tree("a.sgf", wide), tree("a.sgf", SGF));
    for text in [
        format!("\u{feff}\r\n{}\r\n", SGF.replace('\n', "\r\n\r\n")),
        format!("From: a friend (Bo)\n\n{SGF}\nregards"),
        SGF.replace(";W[", " ;\tWhite [").replace("B[hh]", "b[HH]").replace("W[]", "W[tt];"),
    ] {
        assert_eq!(tree("A.SGF", &text), tree("a.sgf", SGF), "{text}");
    }
}

#[test]
fn sgf_comments_are_in_the_encoding_that_the_file_declares() {
    // The second byte of this character is a "]".
    let read = tree("a.sgf", b"(;CA[gb2312]C[\x81\x5d\xce\xe5];B[hh])");
    assert_eq!(read.note(ROOT).unwrap().comment, "乚五");
}

#[test]
fn sgf_sets_up_stones_and_the_turn() {
    let read = tree("a.sgf", "(;SZ[9]AB[aa:bb]AW[cc];W[dd];AE[aa]PL[W])");
    let [first, last] = [ROOT, 2].map(|id| read.diagram(id, Rule::Freestyle));
    assert_eq!((first.stones.len(), first.turn), (5, Stone::White));
    assert_eq!((last.stones[0].0, last.stones.len(), last.turn), ((1, 0), 5, Stone::White));
    assert_eq!(tree("b.sgf", sgf::write(&read)), read);
}

#[test]
fn bad_sgf_names_its_line_and_cause() {
    for (end, cause) in [
        (";W[hh])", "W[hh]: the point is already taken"),
        (";W[pa])", "W[pa]: off the 15x15 board"),
        (";W[h8])", "W[h8]: not a point"),
        (";W[aa]B[bb])", "a second move"),
        (";W[aa][bb])", "a second move"),
        ("C[a\\];W[aa])", "before the next node"),
        (";W[aa", "no closing \"]\""),
        (";W[aa]\n", "ends before"),
        (";W)", "expected a value"),
        (";W[aa]?)", "expected \";\""),
        (";W[aa]);B[bb])", "too many"),
        (&format!("{})", ";W[]".repeat(MAX_DEPTH)), "limit of 1000 steps"),
    ] {
        let error = error("a.sgf", format!("(;SZ[15]\n;B[hh]\n{end}"));
        assert!(error.starts_with("line 3: ") && error.contains(cause), "{error}");
    }
    assert!(error("a.sgf", "(;\nSZ[23])").starts_with("line 2: the board is 23x23"));
    assert_eq!(error("a.sgf", ""), "line 1: the file holds no game");
    assert!(error("a.sgf", format!("(;{}", "(".repeat(1_000_000))).contains("ends before"));
}

#[test]
fn the_games_of_a_database_become_variations_and_a_bad_one_is_named() {
    let Games { tree: read, warning } = games("a.rif", XML.as_bytes(), Options::default()).unwrap();
    assert_eq!(lines(&read), ["*h8i9j10", "*a1-o15"]);
    assert_eq!(read.note(1).unwrap().text(), "Ann O'Neil - B & o, Draw\na & b");
    let warning = warning.unwrap();
    assert!(
        warning.starts_with("2 of 3") && warning.contains("game 2: line 7: move 2"),
        "{warning}"
    );
    assert_eq!(lines(&tree("b.sgf", sgf::write(&read))), lines(&read));
}

#[test]
fn one_game_of_a_database_opens_under_its_own_rule() {
    let only =
        |game| games("a.xml", XML.as_bytes(), Options { game: Some(game), ..Options::default() });
    let [first, third] = [1, 3].map(|game| only(game).unwrap().tree);
    assert_eq!((first.rule, third.rule), (Some(Rule::Renju), Some(Rule::Standard)));
    assert_eq!(lines(&third), ["a1-o15"]);
    assert!(only(2).is_err());
    assert_eq!(only(4).err().unwrap().to_string(), "there is no game 4: the file has 3");
}

#[test]
fn bad_xml_names_its_line_and_cause() {
    for (from, to, cause, left) in [
        ("i9", "z9", "game 1: line 6: move 2 \"z9\": off the", 1),
        ("j10</move>", "j10</moe>", "game 1: line 6: ", 1),
        ("</games>", "</x>", "; line 8: ", 2),
        ("</database>", "", "; line 8: the file ends", 2),
    ] {
        let read = games("a.xml", XML.replace(from, to).as_bytes(), Options::default()).unwrap();
        let warning = read.warning.unwrap();
        assert!(warning.contains(cause), "{warning}");
        assert_eq!(lines(&read.tree).len(), left, "{warning}");
    }
    assert_eq!(error("a.xml", "<html></html>"), "line 1: the file holds no game");
}

#[test]
fn a_library_has_variations_passes_comments_and_labels() {
    let read = tree("a.lib", LIB);
    assert_eq!(lines(&read), ["h8i9j10", "h8i9-", "h8h9"]);
    let note = read.note(1).unwrap();
    assert_eq!(
        (note.comment.as_str(), &note.labels[..]),
        ("one\ntwo", &[((8, 6), "A".into())][..])
    );
    assert_eq!(lines(&tree("old.lib", b"\x78\x20h\xe9\x69\x40")), ["h8i9"]);
}

#[test]
fn a_bad_library_names_its_offset_and_cause() {
    let with = |moves: &[u8]| error("a.lib", [&LIB[..20], b"\x78\x00", moves].concat());
    assert_eq!(with(b"\x78\x40"), "offset 22: h8: the point is already taken");
    assert_eq!(with(b"\xf1\x40"), "offset 22: the byte 0xf1 is no point of the 15x15 board");
    assert_eq!(with(b"\x69"), "offset 22: the file ends within a move");
    assert_eq!(with(b"\x69\x48abc"), "offset 22: the file ends within a comment");
    assert!(error("a.lib", "!<arch>").starts_with("offset 0: not a RenLib library"));
}

#[test]
fn a_position_is_the_same_however_it_is_typed() {
    for text in ["h8i9j10", " H8 I9 J10\r\n", "h8, i9, j10", "ｈ８，ｉ９　ｊ１０", "15x15 h8i9j10"]
    {
        let record = position::read(text, Rule::Freestyle).unwrap();
        assert_eq!(record.points(), [(7, 7), (8, 6), (9, 5)], "{text}");
        assert_eq!(position::write(&record), "h8i9j10\n");
    }
    let large = position::read("20x20 t20", Rule::Freestyle).unwrap();
    assert_eq!((large.points(), position::write(&large)), (vec![(19, 0)], "20x20 t20\n".into()));
}

#[test]
fn a_bad_position_names_its_move_and_cause() {
    assert_eq!(error("a.txt", "h8p1"), "move 2 (p1): off the board, a1 to o15");
    assert_eq!(error("a.txt", "h8a0"), "move 2 (a0): off the board, a1 to o15");
    assert_eq!(error("a.txt", "\r\n"), "line 1: the file holds no moves");
    assert_eq!(error("a.txt", "h8h8"), "move 2 (h8): the point is already taken");
    assert_eq!(error("a.txt", "h8五"), "move 2: expected a point such as h8, found \"五\"");
}

#[test]
fn a_variation_can_be_made_the_main_line_or_removed() {
    let mut read = tree("a.sgf", SGF);
    read.promote(5);
    assert_eq!(lines(&read), ["h8i9j10-", "h8i9j10a15", "h8h9"]);
    read.remove(2);
    read.follow_game(&[(7, 7), (0, 0)]);
    assert_eq!(lines(&tree("b.sgf", sgf::write(&read))), ["h8h9", "h8a15"]);
}

#[test]
fn a_mangled_file_is_refused_with_its_place_or_survives_saving() {
    let mut random = Random::new(3);
    let samples = [
        ("a.sgf", SGF.as_bytes()),
        ("a.xml", XML.as_bytes()),
        ("a.lib", LIB),
        ("a.txt", b"h8i9j10"),
    ];
    for (name, sample) in samples {
        let mut whole = 0;
        for _ in 0..1500 {
            let mut bytes = sample.to_vec();
            for _ in 0..=random.below(3) {
                let at = random.below(bytes.len());
                let choices = [*random.pick(sample).unwrap(), random.below(256) as u8];
                bytes.splice(at..at + random.below(2), choices.into_iter().take(random.below(3)));
            }
            match games(name, &bytes, Options::default()) {
                Ok(Games { tree: read, .. }) => {
                    assert_eq!(lines(&tree("b.sgf", sgf::write(&read))), lines(&read));
                    whole += 1;
                }
                Err(error) if error.is::<Undecodable>() => {}
                Err(error) => {
                    let place = ["line ", "offset ", "move ", "the board"];
                    assert!(
                        place.iter().any(|word| error.to_string().starts_with(word)),
                        "{error:#}"
                    );
                }
            }
        }
        assert!((100..1400).contains(&whole), "{name}: {whole} were read");
    }
}

macro_rules! sample {
    ($name:literal) => {
        include_bytes!(concat!("../../../../../tests/data/gomoku/", $name)).as_slice()
    };
}

fn encoded_in(name: &str) -> Options {
    Options { encoding: Encoding::for_label(name.as_bytes()), ..Options::default() }
}

#[test]
fn a_wrong_encoding_is_named_as_the_cause_and_the_right_one_loses_nothing() {
    for (bytes, right, moves, comment) in [
        (sample!("lost-move-big5.sgf"), "big5", "h8i8i7", "進攻成功"),
        (sample!("lost-move-wrong-ca.sgf"), "utf-8", "h8i8i7", "好"),
        (sample!("gbk.sgf"), "gbk", "h8i7", "黑棋必胜"),
        (sample!("gbk.lib"), "gbk", "h8", "黑棋必胜"),
    ] {
        let error = games("a", bytes, Options::default()).err().unwrap();
        assert!(error.is::<Undecodable>() && format!("{error:#}").contains("--encoding"));
        let read = games("a", bytes, encoded_in(right)).unwrap().tree;
        assert_eq!((&*lines(&read)[0], &*read.note(1).unwrap().comment), (moves, comment));
        for other in ["gbk", "big5", "shift_jis", "euc-kr", "windows-1251", "windows-1252"] {
            match games("a", bytes, encoded_in(other)) {
                Ok(read) => assert_eq!(lines(&read.tree), [moves], "{other}"),
                Err(error) => assert!(error.is::<Undecodable>(), "{other}: {error:#}"),
            }
        }
    }
}

#[test]
fn xml_may_declare_its_encoding_and_a_psq_may_have_names_in_any() {
    let xml = b"<?xml version='1.0' encoding='windows-1251'?><game><info>\xe4\xe0</info></game>";
    assert_eq!(tree("a.rif", xml).note(ROOT).unwrap().comment, "да");
    assert_eq!(lines(&tree("a.psq", b"Piskvorky 15x15\n8,8\n9,7\nJi\xf8\xed\n-1\n")), ["h8i9"]);
}

#[test]
fn the_habits_of_other_programs_are_read() {
    let club = tree("a.sgf", sample!("bracket-club.sgf"));
    assert_eq!(lines(&club), ["h8h7j10"]);
    assert_eq!(club.note(ROOT).unwrap().text(), "[North]Ann - [South]Bo");
    assert_eq!(lines(&tree("a.sgf", sample!("stray-dashes.sgf"))), ["h8i8i7"]);
    assert_eq!(lines(&tree("a.POS", sample!("three-moves.pos"))), ["h8i9i7"]);
    assert!(error("a.pos", b"\x03p").contains("announces 3 moves, and holds 1"));
    let resigned = tree("a.sgf", "(;SZ[15];B[hh];W[resign])");
    assert_eq!(lines(&resigned), ["h8"]);
    assert_eq!(resigned.note(ROOT).unwrap().text(), "B+R");
}

#[test]
fn a_damaged_game_costs_a_collection_only_that_game_wherever_it_stands() {
    const GOOD: &str = "(;SZ[15];B[hh](;W[aa])\n(;W[bb]))\n";
    for bad in
        ["?;W[aa])", ";W[aa]", ";W[aa]));B[bb])", ";W[aa", "C[cut", ";W[hh])", "?(;W[aa])(;W[bb]))"]
    {
        for before in [0, 4, 9] {
            let bad = format!("(;SZ[15];B[hh]{bad}\n");
            let text = [GOOD.repeat(before), bad, GOOD.repeat(9 - before)].concat();
            let Games { tree, warning } = games("a", text.as_bytes(), Options::default()).unwrap();
            assert_eq!(lines(&tree), ["*h8a15", "*h8b14"].repeat(9), "{text}");
            let named = format!("Left out: game {}: line ", before + 1);
            assert!(warning.unwrap().contains(&named), "{text}");
        }
    }
    let text = format!("{GOOD}{}", "(;SZ[15]?)".repeat(9));
    let warning = games("a", text.as_bytes(), Options::default()).unwrap().warning.unwrap();
    assert!(warning.contains("game 6: ") && warning.ends_with("; games 7-10"), "{warning}");
}

#[test]
fn games_that_share_a_long_name_take_room_by_the_files_size() {
    let xml = format!(
        "<database><player id=\"1\" name=\"{}\"/>{}</database>",
        "n".repeat(100_000),
        "<game black=\"1\" white=\"1\"><move>h8</move></game>".repeat(1000)
    );
    assert!(sgf::write(&tree("a.rif", &xml)).len() < 3 * xml.len());
}

#[test]
fn whatever_is_accepted_can_be_stored_and_read_again() {
    let longest = format!("(;SZ[15]{})", ";W[]".repeat(MAX_DEPTH)).repeat(2);
    let read = tree("a.sgf", longest);
    assert_eq!(lines(&sgf::read_stored(&sgf::write(&read)).unwrap()), lines(&read));

    let text = "a\"\\\n\t\u{1}五";
    assert_eq!(sgf::stored_size(text) + 2, serde_json::to_string(text).unwrap().len());
    let mut games = Collection::new(None, |_| tree::MAX_STORED_BYTES / 2);
    sgf::read(&"(;B[hh])".repeat(4), &mut games);
    let warning = games.finish(Rule::Freestyle).unwrap().warning.unwrap();
    assert!(warning.ends_with("game 3: past the limit of 120 MiB as SGF; games 4"), "{warning}");

    let mut commented = tree("a.sgf", "(;B[hh])");
    commented.note_mut(1).comment = "try ;W[aa".to_owned();
    assert_eq!(tree("a.sgf", sgf::write(&commented)), commented);
}

#[test]
fn a_dropped_file_is_recognised_only_if_it_is_a_game() {
    let is_ours = |name, text: &str| recognises(&GivenFile::new(name, text.into()));
    let long = format!("h8{}j10 k11", " ".repeat(START_BYTES - 3));
    for text in ["h8i9j10\n", "\u{feff}20x20 k10\r\n", SGF, XML, "Piskvorky 15x15, 0:0, 0", &long] {
        assert!(is_ours("saved.txt", text), "{text}");
    }
    for text in ["", "cat\ndog\n", "(to) be, sein", "<html>", "b2 level\n", "....X.....\n"] {
        assert!(!is_ours("words.txt", text), "{text}");
    }
    assert!(is_ours("a.pos", "\x01p"));
}
