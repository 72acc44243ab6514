//! Phonetics without brackets, as in `cat kæt` and `bike baik`. They are told from the rest of a
//! phrase by having the consonants of the words before them.

use crate::latin::is_playable;

/// Phonetics are looked for after a phrase of at most this many words.
const MOST_WORDS: usize = 4;
/// The letters of the phonetic alphabet that other alphabets have too.
const SHARED_LETTERS: &str = "æðθŋəʒ";

/// Whether a character belongs to the phonetic alphabet alone.
pub fn is_phonetic_sign(c: char) -> bool {
    ('\u{250}'..='\u{2FF}').contains(&c) && !is_playable(c)
}

fn is_phonetic_letter(c: char) -> bool {
    is_phonetic_sign(c) || SHARED_LETTERS.contains(c)
}

/// The consonants that spelling and sound mostly share, with those that stand for each other as one.
fn consonants(text: &str) -> String {
    let silent = [("gh", ""), ("ph", "f"), ("kn", "n"), ("ng", "n"), ("ŋg", "n"), ("mb", "m")];
    let joined = [("alf", "f"), ("alk", "k"), ("tch", "s"), ("tʃ", "s"), ("dʒ", "s")];
    let pairs = silent.iter().chain(&joined);
    let text = pairs.fold(text.to_lowercase(), |text, (from, to)| text.replace(from, to));
    let class = |c| match c {
        'c' | 'k' | 'q' | 's' | 'z' | 'x' | 'g' | 'ɡ' | 'ʃ' | 'ʒ' => Some('s'),
        't' | 'θ' | 'ð' => Some('t'),
        'f' | 'v' => Some('f'),
        'n' | 'ŋ' => Some('n'),
        'b' | 'p' | 'd' | 'l' | 'm' => Some(c),
        _ => None,
    };
    let mut classes: Vec<char> = text.chars().filter_map(class).collect();
    classes.dedup();
    classes.into_iter().collect()
}

/// Whether phonetics have a letter of their own, a mark of stress, or a colon for a long vowel.
fn has_signs(sounds: &str) -> bool {
    sounds.contains(is_phonetic_letter)
        || sounds.starts_with('\'') && !sounds.ends_with('\'')
        || ["a:", "i:", "u:"].iter().any(|long| sounds.contains(long))
}

/// Each way to read a text as some words, as many words that sound like them, and a rest.
fn readings(text: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    let is_sound = |c: char| c.is_ascii_lowercase() || "':- ".contains(c) || is_phonetic_letter(c);
    let spaces = text.match_indices(' ').map(|(at, _)| at).filter(|&at| !text[..at].ends_with(' '));
    (1..=MOST_WORDS).zip(spaces).filter_map(move |(count, space)| {
        let (words, after) = (&text[..space], text[space..].trim_start());
        let run = &after[..after.find(|c| !is_sound(c)).unwrap_or(after.len())];
        let end = run.match_indices(' ').nth(count - 1).map_or(run.len(), |(at, _)| at);
        let (sounds, rest) = after.split_at(end);
        let is_whole = !rest.starts_with(|c: char| c != ' ' && is_playable(c));
        let (spelled, heard) = (consonants(words), consonants(sounds));
        let is_alike = spelled == heard && (!heard.is_empty() || has_signs(sounds));
        // These are phrases all the same: `sea horse` and `grey, gray`.
        let is_phrase =
            sounds.starts_with('h') && !words.contains(['h', 'H']) || words.contains([',', '/']);
        (is_whole && is_alike && !is_phrase).then_some((words, sounds, rest))
    })
}

/// The words before what can only be their phonetics, and the text after those.
pub fn split_sure(text: &str) -> Option<(&str, &str)> {
    let mut readings = readings(text);
    readings.find(|(_, sounds, _)| has_signs(sounds)).map(|(words, _, rest)| (words, rest))
}

/// The first half of an entry whose second half may be its phonetics, or may not, as in `ping pong`.
pub fn before_likely(entry: &str) -> Option<&str> {
    readings(entry).find(|(_, _, rest)| rest.is_empty()).map(|(words, ..)| words)
}
