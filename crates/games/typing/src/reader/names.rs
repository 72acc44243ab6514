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
const LISTS: &str = "words wordlist vocabulary vocab entries items cards terms list data notes";
/// What a section is called, before its number.
const SECTIONS: &str = "unit week lesson module chapter list set grade year level part section day \
    term stage group page book test lektion woche kapitel leçon semaine unité lección semana unidad";
/// Words that give a title away.
const IN_TITLES: &str =
    "word words list lists wordlist spelling spellings vocabulary vocab homework";
const ABBREVIATED_CLASSES: &str = "n v a vt vi adj adv ad prep pron conj art num int interj aux abbr pl det phr modal \
    linkv auxv modalv m f nm nf mpl fpl vb prp";
const CLASSES: &str =
    "noun verb adjective adverb preposition pronoun conjunction adj adv vt vi modal";

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

/// A name in small letters, without spaces, signs and digits.
fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).take(32).collect()
}

pub fn holds(name: &str) -> Option<Holds> {
    if ["example", "sentence", "例句"].iter().any(|part| key(name).contains(part)) {
        return Some(Holds::Other);
    }
    let kinds = [
        (WORDS, Holds::Words),
        (LANGUAGES, Holds::Language),
        (MEANINGS, Holds::Meanings),
        (OTHER, Holds::Other),
    ];
    let find = |key: String| kinds.iter().find(|kind| is_among(kind.0, &key)).map(|kind| kind.1);
    let mut parts = name.split([' ', '_', '(', '（', '/']).filter(|part| !part.is_empty());
    match (parts.next(), parts.next(), parts.next()) {
        (Some("#"), None, _) => Some(Holds::Other),
        // Of `word_id` and `English meaning`, the part that comes later in `Holds` decides.
        (Some(first), Some(second), None) => {
            find(key(name)).or_else(|| match (find(key(first))?, find(key(second))?) {
                (Holds::Words, Holds::Language) | (Holds::Language, Holds::Words) => {
                    Some(Holds::Words)
                }
                (first, second) => Some(first.max(second)),
            })
        }
        _ => find(key(name)),
    }
}

pub fn is_list(name: &str) -> bool {
    is_among(LISTS, &key(name))
}

pub fn is_sum(word: &str) -> bool {
    is_among("total totals sum count average summe gesamt 合计 总计", &key(word))
}

pub fn is_section(word: &str) -> bool {
    is_among(SECTIONS, &word.to_lowercase())
}

pub fn is_number(word: &str) -> bool {
    is_among("One Two Three Four Five Six Seven Eight Nine Ten", word)
}

pub fn belongs_in_a_title(word: &str) -> bool {
    is_among(IN_TITLES, &key(word))
}

/// Without its full stop.
pub fn is_abbreviated_word_class(word: &str) -> bool {
    is_among(ABBREVIATED_CLASSES, word)
}

pub fn is_word_class(word: &str) -> bool {
    is_among(CLASSES, word)
}

/// Whether a cell only classes the word beside it: `noun`, `n.`, `easy`.
pub fn is_label(cell: &str) -> bool {
    let cell = cell.to_lowercase();
    is_word_class(&cell)
        || is_abbreviated_word_class(cell.trim_end_matches('.'))
        || is_among("easy medium hard true false a1 a2 b1 b2 c1 c2", &cell)
}
