//! Lists of every kind, with the words that each must give.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Column, Reading, Taken, read};
use crate::word::{Reason, fault};

fn reading(name: &str, bytes: impl AsRef<[u8]>) -> Reading {
    read(name, bytes.as_ref(), None, &Column::Best).unwrap()
}

/// The entries as `word=meaning`, with `|` between them.
fn shown(reading: &Reading) -> String {
    let entries = reading.entries.iter().map(|entry| match entry.meaning.as_str() {
        "" => entry.word.clone(),
        meaning => format!("{}={meaning}", entry.word),
    });
    entries.collect::<Vec<_>>().join("|")
}

/// Each text gives its entries, also as Windows saves it.
#[track_caller]
fn check(name: &str, cases: &[(&str, &str)]) {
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
        ("  cat \t don’t\u{A0}London\r\n\r\n", "cat|don't|London"),
        ("\"cat\";\"don't\";\"London\"", "cat|don't|London"),
        ("cat，don't、London cat", "cat|don't|London"),
        ("cat\rdon't\rLondon\r", "cat|don't|London"),
        ("cat\u{200B}\n\u{FEFF}don't\nLon\u{AD}don", "cat|don't|London"),
        ("cafe\u{301} ﬁsh ｃａｔ；it´s", "café|fish|cat|it's"),
        ("cat, dog\nhen, pig\ncow, fox", "cat|dog|hen|pig|cow|fox"),
        ("cat dog\nhen pig\ncow fox", "cat|dog|hen|pig|cow|fox"),
        ("cat    dog\nhen    pig", "cat|dog|hen|pig"),
        ("ice cream\napple\npear", "ice|cream|apple|pear"),
        ("New York\nLondon\nParis", "New|York|London|Paris"),
        ("word\nname\nlist", "word|name|list"),
        ("front, back, left\nup, down, right", "front|back|left|up|down|right"),
        ("Monday Tuesday Friday\nMay June July", "Monday|Tuesday|Friday|May|June|July"),
        ("The quick brown fox\njumps over the dog", "The|quick|brown|fox|jumps|over|the|dog"),
        (
            "well-known e-mail Mr. a.m. C# 3D 1st and/or",
            "well-known|e-mail|Mr.|a.m.|C#|3D|1st|and/or",
        ),
        ("a\nI\nart\nnoun", "a|I|art|noun"),
        ("12 345\n6.5", "12|345|6.5"),
        ("Straße\nirmã\ncœur\nŁódź\nİzmir\nþú", "Straße|irmã|cœur|Łódź|İzmir|þú"),
    ] {
        let reading = reading("list.txt", text);
        assert_eq!(shown(&reading), expected, "{text:?}");
        assert_eq!((reading.left_out, reading.taken), (vec![], None), "{text:?}");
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
        ("cat, 猫, dog, hen", "cat=猫|dog|hen"),
        ("cat 猫 I have one.", "cat=猫 I have one."),
        ("goose(复 geese) n. 鹅", "goose=(复 geese) n. 鹅"),
        ("arm 1 [ɑːm] 臂\ndraft drɑːft 草稿", "arm=臂|draft=drɑːft 草稿"),
        (
            "abate   [əbeit]   vt.  缓和\nabhor   [əbhɔ]   vt.  憎恶",
            "abate=vt. 缓和|abhor=vt. 憎恶",
        ),
        ("cat, dog (a pet), hen", "cat|dog=a pet|hen"),
        ("猫 cat\n狗：dog", "cat=猫|dog=狗"),
        ("cat\nn. 猫\n\ndog\n[dɒɡ]\n狗", "cat=n. 猫|dog=狗"),
        (
            "A\nant n. 蚂蚁\nart n. 艺术\nB\nbe v. 是 n. 铍",
            "ant=n. 蚂蚁|art=n. 艺术|be=v. 是 n. 铍",
        ),
        ("mouse(mice) n. 鼠\na.m./A.M. 上午\nbook n 书", "mouse=n. 鼠|a.m.=上午|book=n 书"),
        ("My Pets\ncat 猫\ndog 狗\nhen", "cat=猫|dog=狗|hen"),
        ("单词 释义\ncat 猫\ndog 狗", "cat=猫|dog=狗"),
        ("T-shirt T恤衫\nCD 光盘", "T-shirt=T恤衫|CD=光盘"),
        ("cat    a small pet\ndog    one that barks", "cat=a small pet|dog=one that barks"),
        ("can 能\ncan 罐头", "can=能; 罐头"),
    ];
    check("list.txt", &cases);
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
        ("der Hund, -e\tdog\ndie Katze, -n\tcat", "der Hund=dog|die Katze=cat"),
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
    assert_eq!(pairs.taken, Some(Taken::Column { words: 1, other: 2 }));
    assert_eq!((shown(&grid), grid.taken), ("Hund|dog|Baum|tree".into(), Some(Taken::EveryCell)));
    let with = |name, text: &str, column: &str| {
        read(name, text.as_bytes(), None, &column.parse().unwrap()).map(|found| shown(&found))
    };
    assert_eq!(with("a.csv", text, "2").unwrap(), "dog=Hund|tree=Baum");
    assert_eq!(with("a.csv", text, "all").unwrap(), shown(&grid));
    assert_eq!(with("a.txt", text, "1").unwrap(), shown(&pairs));
    assert_eq!(with("a.csv", "German,English\nHund,dog", "english").unwrap(), "dog=Hund");
    assert!(with("a.csv", text, "3").unwrap_err().to_string().contains("1 to 2"));
    assert!(with("a.txt", "cat\ndog", "2").is_err());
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
    let error = read("a.json", b"[\"cat\",\n\"dog\"", None, &Column::Best).unwrap_err();
    assert!(format!("{error:#}").contains("line 2"));
}

#[test]
fn what_is_left_out_is_named_with_its_line_and_reason() {
    let text = "Hard words:\n1. café\n你好 pneumonoultramicroscopicsilico\ncat 42 ?? \x1bc";
    let named = |reading: Reading| {
        reading.left_out.into_iter().map(|out| (out.line.unwrap(), out.reason)).collect::<Vec<_>>()
    };
    assert_eq!(
        named(reading("a.txt", text)),
        [
            (1, Reason::Title),
            (3, Reason::Character('你')),
            (3, Reason::TooLong),
            (4, Reason::Number),
            (4, Reason::NotAWord),
            (4, Reason::Character('\x1b')),
        ]
    );
    let table =
        reading("a.csv", "# pets\nword,meaning\n\ncat,a pet\n\n\nкот,a pet too\ndog,a friend");
    assert_eq!(named(table), [(2, Reason::Header), (7, Reason::Character('к'))]);
}

#[test]
fn a_file_that_is_not_utf8_gives_only_its_ascii_words() {
    for bytes in [
        &b"cat \xC3\xA8\ndog \xB9\xB7"[..],
        b"caf\xE9, cat \xE9cole dog na\xEFve",
        b"\xB5\xA5\xB4\xCA,\xD2\xE2\ncat,\xC3\xA8\ndog,\xB9\xB7",
        b"cat n.\xBF\xDF\ndog \xAA\x5B\xA4\x40",
    ] {
        let reading = reading("a.txt", bytes);
        assert_eq!(shown(&reading), "cat|dog", "{bytes:?}");
        assert_eq!((reading.left_out.len(), reading.failed_encoding), (0, Some("UTF-8")));
    }
    let gbk = read("a.txt", b"cat \xC3\xA8", Some(encoding_rs::GBK), &Column::Best).unwrap();
    assert_eq!((shown(&gbk), gbk.failed_encoding), ("cat=猫".into(), None));
}

#[test]
fn a_damaged_file_with_a_byte_order_mark_names_the_encoding_of_that_mark() {
    let cut_short = reading("a.txt", b"\xFF\xFEc\0a\0t\0\n\0d");
    assert_eq!((shown(&cut_short), cut_short.failed_encoding), ("cat".into(), Some("UTF-16LE")));
}

#[test]
fn json_that_the_wrong_encoding_breaks_is_refused_with_that_cause() {
    // In Big5 the second byte of 功 is a backslash.
    let bytes = b"{\"merit\": \"\xA5\x5C\"}";
    let error = read("a.json", bytes, None, &Column::Best).unwrap_err().to_string();
    assert!(error.contains("not UTF-8") && error.contains("--encoding"), "{error}");
    let named = read("a.json", bytes, Some(encoding_rs::BIG5), &Column::Best).unwrap();
    assert_eq!(shown(&named), "merit=功");
}

#[test]
fn a_document_is_refused_with_how_to_save_it() {
    for (name, bytes, advice) in [
        ("a.XLSX", &b"PK\x03\x04"[..], "CSV UTF-8"),
        ("a.docx", b"PK\x03\x04", "Plain Text"),
        ("a.txt", b"{\\rtf1 cat}", "Plain Text"),
        ("a.csv", b"PK\x03\x04", "CSV UTF-8"),
        ("a.txt", b"c\0a\0t\0", "--encoding"),
    ] {
        let error = read(name, bytes, None, &Column::Best).unwrap_err().to_string();
        assert!(error.contains(advice), "{name}: {error}");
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
        let named = found.left_out.into_iter().map(|left_out| left_out.text);
        let kept = found.entries.into_iter().map(|entry| entry.word);
        prop_assert_eq!(kept.chain(named).collect::<std::collections::HashSet<_>>(), words);
    }

    #[test]
    fn whatever_is_read_can_be_played(
        text in "([ -~]|[\n\t,;\"(/ ]|é|\u{301}|猫|（|word|Unit 1|n\\.|\\PC){0,60}",
        name in "a\\.(txt|csv)",
        column in prop::sample::select(vec![Column::Best, Column::All, Column::Number(2)]),
    ) {
        for entry in read(&name, text.as_bytes(), None, &column).iter().flat_map(|r| &r.entries) {
            prop_assert_eq!(fault(&entry.word), None);
            prop_assert!(!entry.meaning.contains(char::is_control));
        }
    }
}
