//! One lesson of the trainer, from its first key to its verdict.

use fangkuai_kit::{Action, Sound};

use super::drill::Drill;
use super::progress::{FIRST_OPEN, ORDER, Outcome, Progress, SMOOTHING, Verdict};
use crate::exercise::Exercise;

/// What a lesson's words were chosen for.
#[derive(Clone)]
pub enum Material {
    /// Words of the open letters, as many as possible with this focus letter.
    Focus(char),
    OwnWords,
    Vocabulary(Drill),
}

#[derive(Clone)]
pub struct Lesson {
    pub exercise: Exercise,
    pub material: Material,
    /// The player's setting.
    pub target_wpm: u32,
    pub level: u32,
    /// See [`SMOOTHING`].
    pub smoothing: u64,
    /// The player's progress. This lesson is added to it when it ends.
    pub progress: Progress,
    pub verdict: Option<Verdict>,
}

impl Lesson {
    pub fn new(
        exercise: Exercise,
        material: Material,
        target_wpm: u32,
        progress: Progress,
    ) -> Lesson {
        let level = (1 + progress.open_letters().len() - FIRST_OPEN) as u32;
        Lesson {
            exercise,
            material,
            target_wpm,
            level,
            smoothing: SMOOTHING,
            progress,
            verdict: None,
        }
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
            Action::Resumed => self.exercise.watch.note_pause(),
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
        // The outcome borrows the lesson, so the progress is taken out while it is changed.
        let mut progress = std::mem::take(&mut self.progress);
        let verdict = match self.exercise.doubt() {
            Some(doubt) => Verdict::NotCounted(doubt),
            None => progress.add(&self.outcome()),
        };
        self.progress = progress;
        self.verdict = Some(verdict);
        if matches!(verdict, Verdict::Opened(_)) { Sound::LevelUp } else { Sound::Win }
    }

    pub fn outcome(&self) -> Outcome<'_> {
        Outcome {
            smoothing: self.smoothing,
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
        let exercise = Exercise::new("Café etaoin");
        let mut lesson = Lesson::new(exercise, Material::OwnWords, 35, Progress::default());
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
