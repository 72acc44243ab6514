//! Making a lesson's text.

use std::sync::Arc;

use fangkuai_kit::Random;

use crate::list::Deck;
use crate::word::Entry;

/// The shortest lesson, in characters.
const SHORTEST: usize = 60;
/// A lesson on a teacher's list goes through all its words, or stops at this length.
const ENOUGH: usize = 200;
/// The most words that a lesson takes over from those missed before.
const MOST_MISSED: usize = 10;
/// The fewest words that have the focus letter.
const FOCUS_WORDS: usize = 5;

/// The characters of these words, with a space between each two.
fn length<'a>(words: impl IntoIterator<Item = &'a str>) -> usize {
    words.into_iter().map(|word| word.chars().count() + 1).sum::<usize>().saturating_sub(1)
}

/// Different words of open letters that use every one of them, as many as possible with the focus
/// letter. The built-in list has enough words for each letter from the moment that it opens.
pub fn for_open_letters(list: &[Entry], open: &str, focus: char, random: &mut Random) -> String {
    let is_usable = |word: &&str| word.chars().all(|c| open.contains(c));
    let mut pool: Vec<&str> =
        list.iter().map(|entry| entry.word.as_str()).filter(is_usable).collect();
    random.shuffle(&mut pool);
    pool.sort_by_key(|word| !word.contains(focus));

    // The clock starts with the first key, so the first word is not relied on for any letter.
    let mut words = vec![pool.remove(0)];
    for letter in open.chars().rev() {
        let is_covered = words[1..].iter().any(|word| word.contains(letter));
        if !is_covered && let Some(index) = pool.iter().position(|word| word.contains(letter)) {
            words.push(pool.remove(index));
        }
    }
    for word in pool {
        let with_focus = words.iter().filter(|word| word.contains(focus)).count();
        if length(words.iter().copied()) >= SHORTEST && with_focus >= FOCUS_WORDS {
            break;
        }
        words.push(word);
    }
    random.shuffle(&mut words[1..]);
    words.join(" ")
}

/// A teacher's words, whatever their letters. Those that were `missed` come first.
pub fn for_own_list(list: Arc<[Entry]>, missed: &[String], random: &mut Random) -> Vec<Entry> {
    let again = list.iter().filter(|entry| missed.contains(&entry.word));
    let mut words: Vec<Entry> = again.take(MOST_MISSED).cloned().collect();
    // The deck holds the missed words too, so each of them is passed over the first time it comes.
    let mut to_pass_over = words.clone();
    let list_length = list.len();
    let mut deck = Deck::new(list);
    loop {
        let wanted = if words.len() < list_length { ENOUGH } else { SHORTEST };
        if length(words.iter().map(|entry| entry.word.as_str())) >= wanted {
            return words;
        }
        let entry = deck.deal(random);
        if let Some(at) = to_pass_over.iter().position(|missed| missed == entry) {
            to_pass_over.swap_remove(at);
        } else {
            words.push(entry.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::list::WordList;
    use crate::trainer::progress::{FIRST_OPEN, ORDER};

    #[test]
    fn every_lesson_is_short_and_uses_just_the_open_letters() {
        let (list, mut random) = (WordList::default(), Random::new(1));
        let list = list.entries().unwrap();
        for open in (FIRST_OPEN..=ORDER.len()).map(|count| &ORDER[..count]) {
            for focus in open.chars() {
                let text = for_open_letters(&list, open, focus, &mut random);
                assert!((SHORTEST..=150).contains(&text.len()), "{text}");
                let used: BTreeSet<char> = text[1..].chars().collect();
                assert_eq!(used, open.chars().chain([' ']).collect(), "{text}");
                let words: BTreeSet<&str> = text.split(' ').collect();
                assert_eq!(words.len(), text.split(' ').count(), "{text}");
                assert!(
                    words
                        .iter()
                        .all(|word| list.binary_search_by_key(word, |entry| &entry.word).is_ok()),
                    "{text}"
                );
                assert!(words.iter().filter(|word| word.contains(focus)).count() >= 5, "{text}");
            }
        }
    }

    #[test]
    fn a_teachers_list_is_repeated_if_short_gone_through_if_middling_and_cut_if_long() {
        let numbers: Vec<String> = (1000..2000).map(|number| number.to_string()).collect();
        let counts = [1, 30, 1000].map(|count| {
            let list = WordList::Own(numbers[..count].to_vec()).entries().unwrap();
            let words = for_own_list(list, &[], &mut Random::new(1));
            (words.len(), words.iter().map(|entry| &entry.word).collect::<BTreeSet<_>>().len())
        });
        assert_eq!(counts, [(13, 1), (30, 30), (41, 41)]);
    }
}
