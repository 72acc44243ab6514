//! Lists of Chinese words, and lists that only look like them.

use crate::list_choices::{Choices, Separator};
use crate::reader::read;
use crate::reader::tests::{check, doubts, file, reading, shown};
use crate::word::Reason;

const THREE: &str = "yinhang=银行|lvse=绿色|nv=女";

#[test]
fn characters_in_any_layout_get_their_readings() {
    let texts = [
        "银行\n绿色\n女",
        "银行 绿色\u{3000}女",
        "银行、绿色，女。",
        "银行,绿色,女",
        "一年级上册生字表\n\n第一课\n1. 银行\n2、绿色\n第 2 课\n3) 女",
        "第一课：银行 绿色\n第二课 女 女 女",
        "词语\n银行\n绿色\n女",
        "银行\t绿色\n女\t女",
        "序号,词语\n1,银行\n2,绿色\n3,女",
        "1\t银行\n2\t绿色\n3\t女",
        r#"["银行", "绿色", "女"]"#,
    ];
    for name in ["a.txt", "a.csv"] {
        check(name, &texts.map(|text| (text, THREE)));
    }
}

#[test]
fn a_word_settles_which_reading_a_character_has() {
    let table = reading("a.txt", "银行 行走 长大 长江 音乐 快乐 重庆 策略 西安 大夫 他 她");
    let words: Vec<String> = table.entries().unwrap().into_iter().map(|e| e.word).collect();
    let expected =
        "yinhang xingzou zhangda changjiang yinyue kuaile chongqing celve xian daifu ta ta";
    assert_eq!((words.join(" ").as_str(), doubts(&table)), (expected, vec![]));
}

#[test]
fn a_lists_own_pinyin_is_read_however_it_is_written() {
    let texts = [
        "银行 yín háng\n绿色 lǜ sè\n女 nǚ",
        "银行 yin2hang2\n绿色 lu:4 se4\n女 nv3",
        "银行 yinhang\n绿色 lüse\n女 nu:",
        "yín hánɡ 银行\nlǜ sè 绿色\nnǚ 女",
        "银行(yínháng) 绿色（lǜsè） 女[nǚ]",
        "yín háng lǜ sè nǚ\n银行 绿色 女",
        "银行\nyínháng\n绿色\nlǜsè\n女\nnǚ",
        "银行,Yínháng\n绿色,lǜ sè\n女,nǚ",
        "词语,拼音\n银行,yin2 hang2\n绿色,\n女,nu:3",
        "Pinyin\tCharacters\nyínháng\t银行\nlǜsè\t绿色\nnǚ\t女",
        "汉字,拼音,汉字,拼音\n银行,yínháng,绿色,lǜsè\n女,nǚ,,",
        r#"[{"hanzi": "银行", "pinyin": "yín háng"}, {"hanzi": "绿色", "pinyin": "lǜsè"}, {"hanzi": "女"}]"#,
        r#"{"银行": "yínháng", "绿色": "lǜsè", "女": "nǚ"}"#,
    ];
    for name in ["a.txt", "a.csv"] {
        check(name, &texts.map(|text| (text, THREE)));
    }
}

#[test]
fn a_lists_own_pinyin_wins_and_its_meanings_are_kept() {
    let cases = [
        ("行 háng\n长 zhǎng", "hang=行|zhang=长"),
        ("天 地 行(háng) 人", "tian=天|di=地|hang=行|ren=人"),
        ("行,háng/xíng\n花儿,huār", "hang=行|huar=花儿"),
        ("银行,yínháng,bank\n猫,māo,cat", "yinhang=银行 bank|mao=猫 cat"),
        ("先生 xiān sheng a man\n猫 māo - cat", "xiansheng=先生 a man|mao=猫 cat"),
        ("爱,愛,ai4,ài,love\n八,八,ba1,bā,eight", "ai=爱 love|ba=八 eight"),
        ("生字,组词\n天,今天\n人,大人", "tian=天 今天|ren=人 大人"),
        ("word,pinyin,meaning\n银行,yínháng,bank", "yinhang=银行 bank"),
        ("银行\t存钱的地方\n猫\t会抓老鼠的动物", "yinhang=银行 存钱的地方|mao=猫 会抓老鼠的动物"),
        (
            "银行：存钱的地方\n猫 māo 会抓老鼠的动物",
            "yinhang=银行 存钱的地方|mao=猫 会抓老鼠的动物",
        ),
    ];
    check("a.txt", &cases);
}

#[test]
fn a_guessed_or_unusual_reading_is_a_doubt() {
    let table = reading("a.txt", "天\n长\n猫 gǒu\n行 háng\n床前明月光疑是地上霜\n恤 T");
    let expected = [
        (2, Reason::Readings('长')),
        (3, Reason::OddReading),
        (5, Reason::TooLong),
        (6, Reason::Signs),
    ];
    assert_eq!(doubts(&table), expected);
    assert_eq!(shown(&table), "tian=天|chang=长|gou=猫|hang=行|xu=恤 T");
}

#[test]
fn words_with_chinese_meanings_are_not_taken_for_pinyin() {
    let cases = [
        ("man 人\nfan 扇\npen 笔\nsun 日", "man=人|fan=扇|pen=笔|sun=日"),
        ("人,man\n笔,pen", "man=人|pen=笔"),
        ("bébé 婴儿\nlune 月亮", "bébé=婴儿|lune=月亮"),
        ("cat,猫,māo\ndog,狗,gǒu", "cat=猫|dog=狗"),
        ("中文,English,拼音\n猫,cat,māo\n狗,dog,gǒu", "cat=猫|dog=狗"),
        ("学生\n食べる\nねこ", ""),
    ];
    check("a.txt", &cases);
}

#[test]
fn a_teacher_can_choose_the_chinese_column_or_single_characters() {
    let with = |text, choices| shown(&read(&file("a.txt", text), &choices).unwrap());
    for text in ["cat,猫\ndog,狗", "cat 猫\ndog 狗"] {
        let choices = Choices { words: "2".into(), ..Choices::default() };
        assert_eq!(with(text, choices), "mao=猫 cat|gou=狗 dog");
    }
    let choices = Choices { separator: Some(Separator::Characters), ..Choices::default() };
    assert_eq!(with("天人\n银行 yín háng", choices), "tian=天|ren=人|yin=银|hang=行");
}
