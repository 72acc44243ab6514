//! The names that lists give to their columns, sections and word classes.

/// What a column or a JSON field holds, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    Words,
    /// Words or their translations: `name`, `English`.
    Language,
    Meanings,
    /// Numbers, phonetics, examples and the like.
    Other,
}

const WORDS: &str = "word words headword wordhead term terms vocabulary vocab front lemma spelling \
    spellings spellingword spellingwords englishword expression phrase entry keyword wort wörter \
    vokabel begriff mot mots palabra palabras palavra parola woord ord słowo slovo sana kelime \
    单词 單詞 單字 单字 词汇 詞彙 生词 英文单词 英语单词 単語 단어 слово";
const LANGUAGES: &str = "name title text question english en eng englisch anglais inglés german de \
    deutsch french fr français französisch spanish es español spanisch italian it italiano \
    portuguese pt português dutch nl nederlands polish pl polski swedish svenska czech turkish latin \
    latein pinyin 英文 英语 英語 拼音";
const MEANINGS: &str = "meaning meanings definition definitions def defs translation translations \
    trans tran trancn back answer gloss explanation description desc clue hint chinese zh cn \
    russian japanese korean bedeutung übersetzung traduction définition traducción significado \
    definición tradução traduzione betekenis vertaling 释义 釋義 中文 汉语 意思 词义 含义 翻译 翻譯 \
    解释 中文释义 中文意思 意味 뜻 перевод";
const OTHER: &str = "id no nr num number index rank wordrank count freq frequency level grade year \
    week unit lesson chapter page difficulty category topic theme group set deck tag tags type class \
    pos partofspeech wordclass gender article plural ipa phonetic phonetics phone usphone ukphone \
    pronunciation reading context note notes \
    comment comments synonym synonyms antonym audio sound image url source date guid cefr \
    author version language lang 序号 序號 编号 音标 音標 词性 詞性 单元 年级 备注";
/// What a JSON field that holds the whole list is called.
pub const LISTS: &str = "words wordlist vocabulary vocab entries items cards terms list data notes";
/// What a section is called, before its number.
pub const SECTIONS: &str = "unit week lesson module chapter list set grade year level part section day \
    term stage group page book test lektion woche kapitel leçon semaine unité lección semana unidad";
/// Words that give a title away.
pub const IN_TITLES: &str =
    "word words list lists wordlist spelling spellings vocabulary vocab homework";
pub const SUMS: &str = "total totals sum count average summe gesamt 合计 总计";
/// Word classes, without their full stop.
pub const SHORT_CLASSES: &str = "n v a vt vi adj adv ad prep pron conj art num int interj aux abbr pl det phr modal \
    linkv auxv modalv m f nm nf mpl fpl vb prp quant excl";
pub const CLASSES: &str =
    "noun verb adjective adverb preposition pronoun conjunction adj adv vt vi modal";

pub fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

/// A name in small letters, without spaces, signs and digits.
pub fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).take(32).collect()
}

pub fn holds(name: &str) -> Option<Holds> {
    if name == "#" || ["example", "sentence", "例句"].iter().any(|part| key(name).contains(part))
    {
        return Some(Holds::Other);
    }
    let kinds = [Holds::Words, Holds::Language, Holds::Meanings, Holds::Other];
    let find = |name: &str| {
        let key = key(name);
        Some(kinds[[WORDS, LANGUAGES, MEANINGS, OTHER].iter().position(|n| is_among(n, &key))?])
    };
    // Of `word_id` and `English meaning`, the part that comes later in `Holds` decides.
    find(name).or_else(|| {
        let (first, second) = name.split_once([' ', '_', '(', '（', '/'])?;
        match (find(first)?, find(second)?) {
            (Holds::Words, Holds::Language) | (Holds::Language, Holds::Words) => Some(Holds::Words),
            (first, second) => Some(first.max(second)),
        }
    })
}

/// Whether a cell only classes the word beside it: `noun`, `n.`, `easy`.
pub fn is_label(cell: &str) -> bool {
    let cell = cell.trim_end_matches('.').to_lowercase();
    let levels = "easy medium hard true false a1 a2 b1 b2 c1 c2";
    [CLASSES, SHORT_CLASSES, levels].iter().any(|names| is_among(names, &cell))
}
