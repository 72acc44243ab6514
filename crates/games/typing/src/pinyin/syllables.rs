//! Pinyin as lists write it: with tone marks or numbers, with or without spaces, with `ü` or `u:`.

use std::ops::RangeInclusive;

use fangkuai_kit::unicode::{Form, normalized};

const INITIALS: &str = "zh ch sh b p m f d t n l g k h j q x r z c s y w";
/// The finals that are syllables by themselves, and those that need an initial.
const WHOLE_FINALS: &str = "a ai an ang ao e ei en eng er o ou";
const FINALS: &str = "i ia ian iang iao ie in ing iong iu ong u ua uai uan uang ue ui un uo v ve";
const LONGEST_SYLLABLE: usize = 6;
/// No reading that can be played is longer, and looking no further keeps a long line quick.
const LONGEST_GROUP: usize = 64;

/// Whether a character stands between syllables, or is a tone's number.
pub fn is_divider(c: char) -> bool {
    !c.is_alphabetic() && !matches!(c, ':' | '\u{300}'..='\u{36F}')
}

/// The keys that type this pinyin. Letters of other scripts stay, so that they can be refused.
pub fn typed(text: &str) -> String {
    // School books print `a` and `g` with the phonetic alphabet's letters.
    let plain = normalized(text, Form::Compatible);
    let text =
        normalized(&plain, Form::Decomposed).to_lowercase().replace('ɑ', "a").replace('ɡ', "g");
    let text = text.replace("u\u{308}", "v").replace("u:", "v");
    let syllables = text.split(is_divider).map(|part| {
        let letters: String = part.chars().filter(|c| c.is_alphabetic()).collect();
        // Only `l` and `n` go with both `u` and `ü`, and before `e` it is always `ü`.
        let spellings = [("jv", "ju"), ("qv", "qu"), ("xv", "xu"), ("yv", "yu")];
        let letters = spellings.iter().fold(letters, |text, (from, to)| text.replace(from, to));
        match letters.as_str() {
            "lue" => "lve".into(),
            "nue" => "nve".into(),
            _ => letters,
        }
    });
    syllables.collect()
}

/// Whether a text has tones as only pinyin writes them. French has acute and grave accents too.
pub fn has_tones(text: &str) -> bool {
    let is_numbered =
        |pair: &[u8]| pair[0].is_ascii_alphabetic() && (b'1'..=b'5').contains(&pair[1]);
    normalized(text, Form::Decomposed).contains(['\u{304}', '\u{30C}'])
        || text.as_bytes().windows(2).any(is_numbered)
}

fn is_syllable(text: &str) -> bool {
    let is_among = |finals: &str, text: &str| finals.split(' ').any(|known| known == text);
    let mut finals = INITIALS.split(' ').filter_map(|initial| text.strip_prefix(initial));
    is_among(WHOLE_FINALS, text)
        || finals.any(|rest| is_among(WHOLE_FINALS, rest) || is_among(FINALS, rest))
}

/// How many syllables these keys can be, if they are pinyin: `xian` is one or two. The `r` of 儿
/// counts as one, since it has a character.
pub fn count(keys: &str) -> Option<RangeInclusive<usize>> {
    if keys.is_empty() || keys.len() > LONGEST_GROUP || !keys.is_ascii() {
        return None;
    }
    // The fewest and the most syllables in each start of the keys.
    let mut counts = vec![Some((0, 0))];
    for end in 1..=keys.len() {
        let starts = end.saturating_sub(LONGEST_SYLLABLE)..end;
        let is_last = |&start: &usize| is_syllable(&keys[start..end]) || &keys[start..end] == "r";
        let before = starts.filter(is_last).filter_map(|start| counts[start]);
        let range = before.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        counts.push(range.map(|(fewest, most)| (fewest + 1, most + 1)));
    }
    counts[keys.len()].map(|(fewest, most)| fewest..=most)
}

/// The longest start of a text that is pinyin for this many characters, and the rest of it.
pub fn split_off(text: &str, characters: usize) -> Option<(&str, &str)> {
    let (mut fewest, mut most, mut end, mut found) = (0, 0, 0, None);
    for part in text.split_inclusive(is_divider) {
        end += part.len();
        if !part.contains(char::is_alphabetic) {
            continue;
        }
        let Some(range) = count(&typed(part)) else { break };
        (fewest, most) = (fewest + range.start(), most + range.end());
        if fewest > characters {
            break;
        } else if most >= characters {
            found = Some(text.split_at(end));
        }
    }
    found
}

#[test]
fn every_way_of_writing_gives_the_same_keys() {
    for text in ["lǜ sè", "Lǜsè", "lu:4 se4", "lv4se4", "lü-se", "lu\u{308}\u{300} se", "ｌǜ ｓè"]
    {
        assert_eq!(typed(text), "lvse", "{text}");
    }
    let others = ["Xī'ān", "hánɡ", "cè lüè", "ce4 lue4", "jǘ zi", "lù ér"].map(typed);
    assert_eq!(others, ["xian", "hang", "celve", "celve", "juzi", "luer"]);
    assert_eq!(split_off("xiān sheng a man", 2), Some(("xiān sheng ", "a man")));
    assert_eq!([split_off("bank", 2), split_off("ma", 2)], [None; 2]);
}
