//! One lesson of the trainer, from its first key to its verdict.

use fangkuai_kit::{Action, Sound};

use super::drill::Drill;
use super::progress::{FIRST_OPEN, ORDER, Outcome, Progress, Rules, Verdict};
use crate::exercise::Exercise;

/// What a lesson's words were chosen for.
#[derive(Clone)]
pub enum Material {
    /// The open letters, and this one above all.
    Focus(char),
    OwnWords,
    Vocabulary(Drill),
}

#[derive(Clone)]
pub struct Lesson {
    pub rules: Rules,
    pub exercise: Exercise,
    pub material: Material,
    /// The player's setting.
    pub target_wpm: u32,
    pub level: u32,
    /// Takes in this lesson at its end.
    pub progress: Progress,
    pub verdict: Option<Verdict>,
}

impl Lesson {
    pub fn new(
        rules: Rules,
        (exercise, material): (Exercise, Material),
        target_wpm: u32,
        progress: Progress,
    ) -> Lesson {
        let level = (1 + progress.open_letters().len() - FIRST_OPEN) as u32;
        Lesson { rules, exercise, material, target_wpm, level, progress, verdict: None }
    }

    pub fn focus(&self) -> Option<char> {
        match self.material {
            Material::Focus(letter) => Some(letter),
            _ => None,
        }
    }

    /// On a vocabulary list, what the word at the cursor means.
    pub fn meaning(&self) -> Option<&str> {
        let Material::Vocabulary(drill) = &self.material else { return None };
        drill.current(&self.exercise).map(|entry| entry.meaning.as_str())
    }

    /// The open letters or, on a teacher's list, the small letters of the text.
    pub fn letters(&self) -> String {
        match self.material {
            Material::Focus(_) => self.progress.open_letters().into(),
            _ => ORDER.chars().filter(|letter| self.exercise.text.contains(letter)).collect(),
        }
    }

    /// Whether the lesson is finished, and at a speed that can be believed.
    pub fn counts(&self) -> bool {
        self.verdict.is_some_and(|verdict| !matches!(verdict, Verdict::NotCounted(_)))
    }

    pub fn act(&mut self, action: Action) -> Option<Sound> {
        match action {
            Action::Resumed if self.rules != Rules::First => self.exercise.watch.note_pause(),
            Action::Char(typed) => {
                let sound = self.exercise.type_char(typed)?;
                if let Material::Vocabulary(drill) = &mut self.material {
                    drill.follow(&mut self.exercise);
                }
                return Some(if self.exercise.is_done() { self.finish() } else { sound });
            }
            _ => {}
        }
        None
    }

    fn finish(&mut self) -> Sound {
        let mut progress = std::mem::take(&mut self.progress);
        let doubt = self.exercise.doubt();
        let verdict = doubt.map_or_else(|| progress.add(&self.outcome()), Verdict::NotCounted);
        (self.progress, self.verdict) = (progress, Some(verdict));
        if matches!(verdict, Verdict::Opened(_)) { Sound::LevelUp } else { Sound::Win }
    }

    pub fn outcome(&self) -> Outcome<'_> {
        Outcome {
            rules: self.rules,
            mark: self.exercise.mark(),
            records: &self.exercise.records,
            target_wpm: self.target_wpm,
            own_words: match &self.material {
                Material::Focus(_) => None,
                Material::OwnWords => Some(Vec::new()),
                Material::Vocabulary(drill) => Some(drill.words()),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_teachers_list_enters_the_history_and_leaves_the_letters_alone() {
        let text = (Exercise::new("Café etaoin"), Material::OwnWords);
        let mut lesson = Lesson::new(Rules::Second, text, 35, Progress::default());
        for typed in "Cafe etaoin".chars() {
            lesson.exercise.watch.now += 10;
            lesson.act(Action::Char(typed));
        }
        assert_eq!(
            (lesson.verdict, lesson.letters()),
            (Some(Verdict::Practised), "etaoinf".into())
        );
        assert_eq!((lesson.progress.history.marks.len(), lesson.progress.letters.len()), (1, 0));
    }
}
