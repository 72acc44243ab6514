//! Lists of every kind, with the words that each must give.

use fangkuai_kit::{GivenFile, Undecodable};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Table, read, recognises};
use crate::list_choices::{Choices, Column, Separator};
use crate::settled;
use crate::word::{Guess, Reason, fault};

pub fn file(name: &str, bytes: impl AsRef<[u8]>) -> GivenFile {
    GivenFile::new(name, bytes.as_ref().to_vec())
}

fn try_reading(name: &str, bytes: impl AsRef<[u8]>) -> anyhow::Result<Table> {
    read(&file(name, bytes), &Choices::default())
}

pub fn reading(name: &str, bytes: impl AsRef<[u8]>) -> Table {
    try_reading(name, bytes).unwrap()
}

/// The entries as `word=meaning`, with `|` between them.
pub fn shown(table: &Table) -> String {
    settled::lines(&table.entries().unwrap()).trim_end().replace('\t', "=").replace('\n', "|")
}

pub fn doubts(table: &Table) -> Vec<(usize, Reason)> {
    table.rows.iter().filter_map(|row| Some((row.line, row.doubt?))).collect()
}

/// Each text gives its entries, also as Windows saves it.
#[track_caller]
pub fn check(name: &str, cases: &[(&str, &str)]) {
    let mut wrong = String::new();
    for (text, expected) in cases {
        let windows = format!("\u{FEFF}{}\r\n\r\n", text.replace('\n', "\r\n"));
        let found = [text, windows.as_str()].map(|text| shown(&reading(name, text)));
        if found != [*expected; 2] {
            wrong += &format!("\n{text:?}\n  gives {found:?}\n  and not {expected:?}");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn plain_lists_give_every_word_and_nothing_to_warn_of() {
    for (text, expected) in [
        ("cat\ndon't\nLondon", "cat|don't|London"),
        ("London\ncat\ndon't\n", "London|cat|don't"),
        ("cat, don't,London,\n", "cat|don't|London"),
        ("  cat \t don’t\u{A0}  London\r\n\r\n", "cat|don't|London"),
        ("\"cat\";\"don't\";\"London\"", "cat|don't|London"),
        ("cat，don't、London、cat", "cat|don't|London"),
        ("cat\rdon't\rLondon\r", "cat|don't|London"),
        ("cat\u{200B}\n\u{FEFF}don't\nLon\u{AD}don", "cat|don't|London"),
        ("cafe\u{301} ﬁsh ｃａｔ it´s", "café|fish|cat|it's"),
        ("cat, dog\nhen, pig\ncow, fox", "cat|dog|hen|pig|cow|fox"),
        ("cat    dog\nhen    pig", "cat|dog|hen|pig"),
        ("word\nname\nlist", "word|name|list"),
        ("front, back, left\nup, down, right", "front|back|left|up|down|right"),
        (
            "well-known e-mail Mr. a.m. C# 3D 1st and/or",
            "well-known|e-mail|Mr.|a.m.|C#|3D|1st|and/or",
        ),
        ("a\nI\nart\nnoun", "a|I|art|noun"),
        ("12\n345\n6.5", "12|345|6.5"),
        ("Straße\nirmã\ncœur\nŁódź\nİzmir\nþú", "Straße|irmã|cœur|Łódź|İzmir|þú"),
    ] {
        let reading = reading("list.txt", text);
        assert_eq!(shown(&reading), expected, "{text:?}");
        assert_eq!((doubts(&reading), reading.guess), (vec![], None), "{text:?}");
    }
}

#[test]
fn titles_comments_numbers_and_bullets_are_not_words() {
    let texts = [
        "Week 3 spellings:\n\n1) cat\n2)dog\n3. hen",
        "Farm animals\ncat\ndog\nhen",
        "Animals\n\ncat\ndog\nhen",
        "Animals\n=======\ncat\ndog\nhen",
        "Words\ncat\ndog\nhen",
        "Year 2 Spelling List\ncat, dog, hen",
        "# Farm\n\n- cat\n- dog\n\n## More\n* **hen**",
        "Name: ______\nLearn these by Friday.\n• cat\n• dog\nHarder\n• hen",
        "Unit 1\ncat\ndog\nUnit 2 On the farm\nhen",
        "Week 1: cat, dog\nWeek 2: hen",
        "Lesson One\ncat\n; a note\nLesson Two\ndog\nhen",
        "Pets\ncat\ndog\n\nFarm\nhen\ncat",
        "Animals: cat, dog, hen",
        "1. cat 2. dog 3.hen",
        "1 cat\n2 dog\n10 hen",
        "1.\tcat\n2.\tdog\n3.\then",
        "(1) cat\n②dog\n3、hen",
        "a) cat\nb) dog\nc. hen",
        "[pets]\ncat # the first\n// more\ndog\n-----\nhen",
        "cat 5021\ndog 4000\nhen 17",
        "三年级单词 (共 3 个)\ncat\ndog\nhen",
        "['cat', 'dog', 'hen']",
    ];
    check("list.txt", &texts.map(|text| (text, "cat|dog|hen")));
    check("list.txt", &[("Animals\nCAT\nDOG", "CAT|DOG"), ("3 bokstaver\nABC\nALT", "ABC|ALT")]);
}

#[test]
fn a_meaning_beside_a_word_is_kept_without_its_phonetics() {
    let cases = [
        ("bed [bed] n. 床\nred [red] adj. 红色的，红的", "bed=n. 床|red=adj. 红色的，红的"),
        ("apple苹果\nbanana（香蕉）\n*pear 梨", "apple=苹果|banana=香蕉|pear=梨"),
        ("cat /kæt/ 猫\ndog/dɒɡ/\nbed /bed/", "cat=猫|dog|bed"),
        ("cat 英 [kæt] 美 [kæt] n.猫", "cat=n.猫"),
        ("ice cream 冰淇淋\nlook at 看", "ice cream=冰淇淋|look at=看"),
        ("cat - a small pet, with fur\ndog – it barks", "cat=a small pet, with fur|dog=it barks"),
        ("Hund = dog\nBaum=tree\nHaus:house", "Hund=dog|Baum=tree|Haus=house"),
        ("abet v. to help, to urge\nable adj. fit", "abet=v. to help, to urge|able=adj. fit"),
        ("cat кошка\ndog собака", "cat=кошка|dog=собака"),
        ("cat 猫 dog 狗\n3. hen 母鸡, 4. pig 猪", "cat=猫|dog=狗|hen=母鸡|pig=猪"),
        ("cat 猫 I have one.", "cat=猫 I have one."),
        ("goose(复 geese) n. 鹅", "goose=(复 geese) n. 鹅"),
        ("arm 1 [ɑːm] 臂\ndraft drɑːft 草稿", "arm=臂|draft=草稿"),
        (
            "abate   [əbeit]   vt.  缓和\nabhor   [əbhɔ]   vt.  憎恶",
            "abate=vt. 缓和|abhor=vt. 憎恶",
        ),
        ("猫 cat\n狗：dog", "cat=猫|dog=狗"),
        ("cat\nn. 猫\n\ndog\n[dɒɡ]\n狗", "cat=n. 猫|dog=狗"),
        (
            "A\nant n. 蚂蚁\nart n. 艺术\nB\nbe v. 是 n. 铍",
            "ant=n. 蚂蚁|art=n. 艺术|be=v. 是 n. 铍",
        ),
        (
            "mouse(mice) n. 鼠\na.m./A.M. 上午\nbook n 书",
            "mouse(mice)=n. 鼠|a.m./A.M.=上午|book=n 书",
        ),
        ("My Pets\ncat 猫\ndog 狗\nhen", "cat=猫|dog=狗|hen"),
        ("单词 释义\ncat 猫\ndog 狗", "cat=猫|dog=狗"),
        ("T-shirt T恤衫\nCD 光盘", "T-shirt=T恤衫|CD=光盘"),
        ("cat    a small pet\ndog    one that barks", "cat=a small pet|dog=one that barks"),
        ("can 能\ncan 罐头", "can=能; 罐头"),
    ];
    check("list.txt", &cases);
}

#[test]
fn phonetics_without_brackets_are_no_part_of_a_word_or_else_are_a_doubt() {
    let cases = [
        ("two tu: 二\ncat kæt 猫\nsing siŋ v. 唱", "two=二|cat=猫|sing=v. 唱"),
        ("apple 'æpl 苹果\nabout əˈbaʊt 关于\nhalf ha:f 半", "apple=苹果|about=关于|half=半"),
        ("ice cream ais kri:m 冰淇淋\nthis ðis 这", "ice cream=冰淇淋|this=这"),
        ("cat kæt\nteacher 'ti:tʃə", "cat|teacher"),
        ("bike baik 车\nbed bed 床\nname neim 名\nlook at 看", "bike=车|bed=床|name=名|look at=看"),
        ("at være = to be\nso so: not good", "at være=to be|so so=not good"),
    ];
    check("a.txt", &cases);
    let table = reading(
        "a.txt",
        "cat 猫\nbike baik 车\nsit down 坐下\nto do 做\nyou are 你是\nsea horse 海马",
    );
    assert_eq!(doubts(&table), [(2, Reason::Phonetics)]);
    assert_eq!(doubts(&reading("a.txt", "cat\nbye bye\ndog")), []);
}

#[test]
fn a_table_plays_its_word_column() {
    let pets = [
        "word,meaning\ncat,猫\ndog,狗",
        "cat,猫\ndog,狗",
        "猫;cat\n狗;dog",
        "序号,单词,音标,释义\n1,cat,[kæt],猫\n2,dog,[dɒɡ],狗",
        "#,Word,Part of speech,Chinese meaning\n1,cat,noun,猫\n2,dog,noun,狗",
        "1,cat,/kæt/,n.,猫\n2,dog,/dɒɡ/,n.,狗",
        "Class 3 pets,,\n,,\nNo.,English,Chinese\n1,cat,猫\nUnit 2,,\n2,dog,狗\n,,",
        "sep=;\n\"Term\";\"Definition\"\n\"cat\";\"猫\"\n\"dog\";\"狗\"",
        "word,meaning,word,meaning\ncat,猫,dog,狗",
        "cat,猫,dog,狗",
        "cat\t猫\tI have a cat at home.\ndog\t狗\tThe dog barks at me.",
        "| Word | Meaning |\n|---|---|\n| **cat** | 猫 |\n| dog | 狗 |",
        "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n#tags column:5\n\
         Ab3\tPets\t<b>cat</b>[sound:cat.mp3]\t猫&nbsp;\tanimal\n\"#x9\"\tFarm\tdog\t<div>狗</div>\t",
    ];
    for name in ["list.csv", "list.txt"] {
        check(name, &pets.map(|text| (text, "cat=猫|dog=狗")));
    }
    let others = [
        ("word,level\nmoon,easy\ncomet,hard", "moon|comet"),
        ("moon,easy\ncomet,hard", "moon|comet"),
        ("word\nmoon\ncomet", "moon|comet"),
        ("moon,a big rock in the sky", "moon=a big rock in the sky"),
        ("moon,comet", "moon|comet"),
        ("Tiere\nHund,dog\nBär,bear", "Hund=dog|Bär=bear"),
        ("Hund\tthe dog", "Hund=the dog"),
        ("der Hund, -e\tdog\ndie Katze, -n\tcat", "der Hund, -e=dog|die Katze, -n=cat"),
        ("Thing,Seen\nmoon,12\ncomet,1", "moon|comet"),
        ("sky,moon\nsky,comet\nsea,fish\nsea,crab", "moon|comet|fish|crab"),
        ("Week 1,Week 2,Week 3\na,b,c\nd,e,f", "a|b|c|d|e|f"),
        ("Hund\tthe dog (a pet)\nBaum\ttree/wood", "Hund=the dog (a pet)|Baum=tree/wood"),
        ("der Hund\tdog\ndie Katze\tcat", "der Hund=dog|die Katze=cat"),
        (
            "cat,\"a pet; small,\nand soft\"\ndog,a pet; loud",
            "cat=a pet; small, and soft|dog=a pet; loud",
        ),
        (
            "word,meaning\nterm,a part of the year\nname,what one is called",
            "term=a part of the year|name=what one is called",
        ),
    ];
    check("list.csv", &others);
}

#[test]
fn a_table_that_can_be_read_two_ways_says_which_and_takes_the_other() {
    let text = "Hund,dog\nBaum,tree";
    let (pairs, grid) = (reading("a.csv", text), reading("a.txt", text));
    assert_eq!(pairs.guess, Some(Guess::Column { words: 1, other: 2 }));
    assert_eq!((shown(&grid), grid.guess), ("Hund|dog|Baum|tree".into(), Some(Guess::EveryCell)));
    let with = |name, text: &str, column: &str| {
        let choices = Choices { words: column.into(), ..Choices::default() };
        read(&file(name, text), &choices).map(|found| shown(&found))
    };
    assert_eq!(with("a.csv", text, "2").unwrap(), "dog=Hund|tree=Baum");
    assert_eq!(with("a.csv", text, "all").unwrap(), shown(&grid));
    assert_eq!(with("a.txt", text, "1").unwrap(), shown(&pairs));
    assert_eq!(with("a.csv", "German,English\nHund,dog", "english").unwrap(), "dog=Hund");
    assert!(with("a.csv", text, "3").unwrap_err().to_string().contains("1 to 2"));
    assert_eq!(with("a.txt", "cat\ndog", "2").unwrap(), "");
}

#[test]
fn json_plays_its_words_in_the_files_order() {
    let explained = [
        r#"[{"name": "dog", "trans": ["狗"], "usphone": "dɔg"}, {"name": "cat", "trans": ["猫"]}]"#,
        r#"{"dog": "狗", "cat": "猫"}"#,
        r#"{"dog": ["狗"], "cat": {"level": 1, "meaning": "猫"}}"#,
        r#"[["dog", "狗"], ["cat", "猫"]]"#,
        r#"["dog 狗", "cat 猫"]"#,
        "{\"id\": 1, \"word\": \"dog\", \"zh\": \"狗\"}\n{\"id\": 2, \"word\": \"cat\", \"zh\": \"猫\"}",
        r#"{"name": "pets", "cards": [{"back": "狗", "front": "dog"}, {"back": "猫", "front": "cat"}]}"#,
        r#"[{"headWord": "dog", "content": {"trans": [{"tranCn": "狗"}]}},
            {"headWord": "cat", "content": {"trans": [{"tranCn": "猫"}]}}]"#,
    ];
    check("list.json", &explained.map(|text| (text, "dog=狗|cat=猫")));
    let bare = [
        r#"["dog", "cat"]"#,
        r#"{"title": "farm", "tags": ["easy"], "words": ["dog", "cat"]}"#,
        r#"{"name": "Pets", "description": "Some pets", "animals": ["dog", "cat"]}"#,
        r#"{"week 1": ["dog"], "week 2": ["cat"]}"#,
        r#"[{"name": "One", "words": ["dog"]}, {"name": "Two", "words": [{"word": "cat"}]}]"#,
        r#"{"dog": 12, "cat": 7}"#,
    ];
    check("list.txt", &bare.map(|text| (text, "dog|cat")));
    let error = try_reading("a.json", "[\"cat\",\n\"dog\"").err().unwrap();
    assert!(format!("{error:#}").contains("line 2"));
}

#[test]
fn an_entry_stays_whole() {
    let entries = [
        "ice cream",
        "New York",
        "Yes, I do.",
        "he/she/it",
        "24 hours",
        "der Hund, -e",
        "a / an",
        "neighbo(u)r",
        "(be) good at",
        "pick (sb) up",
        "look after sb.",
        "go (went, gone)",
        "Guten Tag, Frau Roth!",
    ];
    for entry in entries {
        let expected = format!("pen|{entry}|cup|map");
        for (name, text) in [
            ("a.txt", format!("pen\n{entry}\ncup\nmap")),
            ("a.txt", format!("1. pen\n2. {entry}\n3. cup\n4. map")),
            ("a.txt", format!("pen 笔\n{entry} 词\ncup 杯\nmap 图")),
            ("a.txt", format!("pen = Stift\n{entry} = Wort\ncup = Tasse\nmap = Karte")),
            ("a.txt", format!("pen\n笔\n{entry}\n词\ncup\n杯\nmap\n图")),
            ("a.tsv", format!("pen\tStift\n{entry}\tWort\ncup\tTasse\nmap\tKarte")),
            ("a.csv", format!("pen,Stift\n\"{entry}\",Wort\ncup,Tasse\nmap,Karte")),
            ("a.md", format!("|A|B|\n|-|-|\n|pen|a|\n|**{entry}**|b|\n|_cup_|c|\n|[map](m.md)|d|")),
            ("a.json", serde_json::json!(["pen", entry, "cup", "map"]).to_string()),
            ("a.xml", format!("<l><w>pen</w><w>{entry}</w><w>cup</w><w>map</w></l>")),
        ] {
            let found = reading(name, &text).entries().unwrap().into_iter().map(|e| e.word);
            assert_eq!(found.collect::<Vec<_>>().join("|"), expected, "{text}");
        }
    }
}

#[test]
fn notes_are_no_part_of_a_word_and_counts_or_examples_are_no_meaning() {
    let cases = [
        ("la table (f)\tder Tisch\nrun (v.)\tlaufen", "la table=der Tisch|run=laufen"),
        ("seem linkv.似乎\ncan modal v. 能", "seem=linkv.似乎|can=modal v. 能"),
        ("sea lion::a big seal\nice cap::frozen top", "sea lion=a big seal|ice cap=frozen top"),
        ("casa\t800:casa|100:casas\nperro\t70:perro|9:perros", "casa|perro"),
        ("word,example,example translation\ncat,A cat sat.,猫坐着。", "cat"),
        ("cat\tA cat sat.\t猫坐着。\t猫\ndog\tA dog ran.\t狗跑了。\t狗", "cat=猫|dog=狗"),
        (r#"[{"word": "cat", "example": {"translation": "猫坐着"}}]"#, "cat"),
    ];
    check("list.txt", &cases);
}

#[test]
fn a_list_that_could_be_divided_otherwise_says_so() {
    for (text, expected, guess) in [
        ("cat dog\nhen pig", "cat dog|hen pig", Guess::WholeLines),
        ("der Hund, -e\ndas Kind, -er", "der Hund, -e|das Kind, -er", Guess::WholeLines),
        ("Hund\ndog\n\nEi\negg\n\nKuh\ncow", "Hund=dog|Ei=egg|Kuh=cow", Guess::NextLine),
        (
            "el sol\nthe sun\nir\nto go\nel mar\nthe sea",
            "el sol=the sun|ir=to go|el mar=the sea",
            Guess::NextLine,
        ),
        (
            "one two three four five six seven\none two three four five six seven",
            "one|two|three|four|five|six|seven",
            Guess::EveryWord,
        ),
    ] {
        let table = reading("a.txt", text);
        assert_eq!((shown(&table).as_str(), table.guess), (expected, Some(guess)));
    }
}

#[test]
fn each_doubt_has_its_line_and_reason() {
    let text =
        "Hard words:\ncafé\n你好\npneumonoultramicroscopicsilico\n42\n??\n\x1bc\na@b\nox, ass";
    assert_eq!(
        doubts(&reading("a.txt", text)),
        [
            (1, Reason::Title),
            (3, Reason::Character('你')),
            (4, Reason::TooLong),
            (5, Reason::Number),
            (6, Reason::NotAWord),
            (7, Reason::Character('\x1b')),
            (8, Reason::Signs),
            (9, Reason::Several),
        ]
    );
    let text = "# pets\nword,meaning\n\ncat,\"a pet\n\n\nкот,a pet too\nYes, sir,ja\ndog,a friend";
    assert_eq!(
        doubts(&reading("a.csv", text)),
        [
            (2, Reason::Header),
            (4, Reason::Quote),
            (7, Reason::Character('к')),
            (8, Reason::ExtraCells)
        ]
    );
}

#[test]
fn what_does_not_decode_is_refused_with_the_encoding_that_failed() {
    for (bytes, encoding) in [
        (&b"cat\ndog \xB9\xB7"[..], "UTF-8"),
        (b"{\"merit\": \"\xA5\x5C\"}", "UTF-8"),
        (b"\xFF\xFEc\0a\0t\0\n\0d", "UTF-16LE"),
    ] {
        let error = try_reading("a.txt", bytes).err().unwrap();
        assert_eq!(error.downcast_ref::<Undecodable>().unwrap().encoding.name(), encoding);
    }
    // In Big5 the second byte of 功 is a backslash.
    let mut big5 = file("a.json", b"{\"merit\": \"\xA5\x5C\"}");
    big5.encoding = Some(encoding_rs::BIG5);
    assert_eq!(shown(&read(&big5, &Choices::default()).unwrap()), "merit=功");
}

#[test]
fn a_document_or_a_damaged_spreadsheet_is_refused_with_how_to_save_it() {
    for (name, bytes, advice) in [
        ("a.XLSX", &b"PK\x03\x04"[..], "CSV UTF-8"),
        ("a.docx", b"PK\x03\x04", "Plain Text"),
        ("a.txt", b"{\\rtf1 cat}", "Plain Text"),
        ("a.csv", b"PK\x03\x04", "CSV UTF-8"),
        ("a.txt", b"c\0a\0t\0", "--encoding"),
    ] {
        let error = try_reading(name, bytes).err().unwrap().to_string();
        assert!(error.contains(advice), "{name}: {error}");
    }
}

#[test]
fn only_what_is_surely_a_list_is_recognised() {
    assert!(recognises(&file("a.CSV", "a,b")) && recognises(&file("a", "#fangkuai words 1\ncat")));
    for (name, text) in [("a.txt", "..##..##..\n"), ("a.txt", "h8 i9"), ("a.json", "{\"a\": 1}")] {
        assert!(!recognises(&file(name, text)), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 600, ..Default::default() })]

    #[test]
    fn no_word_of_a_plain_list_is_dropped_silently(
        words in prop::collection::hash_set("[a-zéłß]{1,30}", 0..20),
        separator in ", | |\n",
    ) {
        let found = reading("a.txt", words.iter().cloned().collect::<Vec<_>>().join(&separator));
        let kept = found.rows.into_iter().map(|row| row.word);
        prop_assert_eq!(kept.collect::<std::collections::HashSet<_>>(), words);
    }

    #[test]
    fn whatever_is_read_can_be_played_and_is_the_same_once_settled(
        text in "([ -~]|[\n\t,;\"(/ |]|é|\u{301}|猫|行|māo|第一课|：|（|word|Unit 1|n\\.|\\PC){0,60}",
        name in "a\\.(txt|csv|xml)",
        words in prop::sample::select(vec![Column::Best, Column::All, Column::Number(2)]),
        separator in prop::option::of(prop::sample::select(Separator::NAMED.to_vec())),
    ) {
        let given = file(&name, text);
        let choices = Choices { words, separator: separator.map(|named| named.1), meanings: None };
        let table = read(&given, &choices).unwrap_or_default();
        let entries = table.entries().unwrap();
        for entry in &entries {
            prop_assert_eq!(fault(&entry.word), None);
            prop_assert!(!entry.meaning.contains(char::is_control));
        }
        let again = read(&settled::file(&given, &entries, table.is_pinyin), &Choices::default()).unwrap();
        prop_assert_eq!((doubts(&again), again.guess), (vec![], None));
        prop_assert_eq!(again.entries().unwrap(), entries);
    }
}
