//! Making a lesson's text.

use crate::games::typing::list::Deck;
use crate::kit::Random;

/// In characters.
const SHORTEST: usize = 60;
/// A lesson on a teacher's list goes through all its words, or stops at this length.
const ENOUGH: usize = 200;
/// The fewest words that have the focus letter.
const FOCUS_WORDS: usize = 5;

fn length(words: &[impl AsRef<str>]) -> usize {
    words.iter().map(|word| word.as_ref().chars().count() + 1).sum::<usize>().saturating_sub(1)
}

/// Different words of open letters that use every one of them, as many as possible with the focus
/// letter. The built-in list has enough words for each letter from the moment that it opens.
pub fn for_course(list: &[&str], open: &str, focus: char, random: &mut Random) -> String {
    let is_usable = |word: &&str| word.chars().all(|c| open.contains(c));
    let mut pool: Vec<&str> = list.iter().copied().filter(is_usable).collect();
    random.shuffle(&mut pool);
    pool.sort_by_key(|word| !word.contains(focus));

    // The clock starts with the first key, so the first word is not relied on for any letter.
    let mut words = vec![pool.remove(0)];
    for letter in open.chars().rev() {
        if !words[1..].iter().any(|word| word.contains(letter)) {
            let found = pool.iter().position(|word| word.contains(letter));
            words.extend(found.map(|index| pool.remove(index)));
        }
    }
    for word in pool {
        let with_focus = words.iter().filter(|word| word.contains(focus)).count();
        if length(&words) >= SHORTEST && with_focus >= FOCUS_WORDS {
            break;
        }
        words.push(word);
    }
    random.shuffle(&mut words[1..]);
    words.join(" ")
}

/// A teacher's words, whatever their letters.
pub fn for_own_list(list: &[&str], random: &mut Random) -> String {
    let (mut deck, mut words) = (Deck::new(list), Vec::new());
    while length(&words) < if words.len() < list.len() { ENOUGH } else { SHORTEST } {
        words.push(deck.deal(random).to_owned());
    }
    words.join(" ")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::games::typing::WordList;
    use crate::games::typing::trainer::progress::{FIRST_OPEN, ORDER};

    #[test]
    fn every_lesson_of_the_course_is_short_and_uses_just_the_open_letters() {
        let (list, mut random) = (WordList::default(), Random::new(1));
        let list = list.words().unwrap();
        for open in (FIRST_OPEN..=ORDER.len()).map(|count| &ORDER[..count]) {
            for focus in open.chars() {
                let text = for_course(&list, open, focus, &mut random);
                assert!((SHORTEST..=150).contains(&text.len()), "{text}");
                let used: BTreeSet<char> = text[1..].chars().collect();
                assert_eq!(used, open.chars().chain([' ']).collect(), "{text}");
                let words: BTreeSet<&str> = text.split(' ').collect();
                assert_eq!(words.len(), text.split(' ').count(), "{text}");
                assert!(words.iter().all(|word| list.binary_search(word).is_ok()), "{text}");
                assert!(words.iter().filter(|word| word.contains(focus)).count() >= 5, "{text}");
            }
        }
    }

    #[test]
    fn a_teachers_list_is_repeated_if_short_gone_through_if_middling_and_cut_if_long() {
        let numbers: Vec<String> = (1000..2000).map(|number| number.to_string()).collect();
        let counts = [1, 30, 1000].map(|count| {
            let list: Vec<&str> = numbers[..count].iter().map(String::as_str).collect();
            let text = for_own_list(&list, &mut Random::new(1));
            (text.split(' ').count(), text.split(' ').collect::<BTreeSet<_>>().len())
        });
        assert_eq!(counts, [(13, 1), (30, 30), (41, 41)]);
    }
}
