//! What a teacher can set: a mode with some of its flags.

use anyhow::{Context, Result};
use fangkuai_kit::{Catalog, Flags, GivenFile, Marks, Mode};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub game: String,
    pub mode: String,
    /// Each flag's name and value.
    pub flags: Vec<(String, String)>,
    pub stretch: Option<Stretch>,
    /// Without a stretch: how many more rounds it takes than one.
    pub repeats: u32,
    pub file: Option<WorkFile>,
}

/// A flag that takes a number, such as a lesson's. Each number from one to another is a step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stretch {
    pub flag: String,
    pub from: u32,
    pub to: u32,
}

/// A file as the mode's review has written it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorkFile {
    pub name: String,
    pub text: String,
}

impl Work {
    pub fn find_mode(&self, catalog: Catalog) -> Result<&'static Mode> {
        catalog.mode(&self.game, &self.mode).context("this work needs a later version of fangkuai")
    }

    /// The numbers of its steps, each of which takes a round.
    pub fn steps(&self) -> std::ops::RangeInclusive<u32> {
        self.stretch
            .as_ref()
            .map_or(1..=self.repeats.saturating_add(1), |stretch| stretch.from..=stretch.to)
    }

    /// The flags with which a step is played.
    pub fn flags(&self, mode: &Mode, step: u32) -> Result<Flags> {
        let numbered = self.stretch.iter().map(|stretch| (stretch.flag.clone(), step.to_string()));
        let mut flags = Flags::default();
        for (name, value) in self.flags.iter().cloned().chain(numbered) {
            let flag = mode.flags.iter().find(|flag| flag.name == name);
            let flag = flag.with_context(|| format!("{} has no flag `{name:.20}`", mode.id()))?;
            flags = flags.with(flag, &flag.check(&value)?);
        }
        if let Some(file) = &self.file {
            let (flag, _) = mode.file_flag().context("this mode takes no file")?;
            flags = flags.with_file(flag, GivenFile::new(&file.name, file.text.clone().into()));
        }
        Ok(flags)
    }

    /// The step that a round was, if any. A round was a step if the step's flags would change
    /// nothing in its setup, however the pupil came to it. Steps that are all alike are taken
    /// in their order, after those that are `done`.
    pub fn step_of(&self, mode: &Mode, setup: &Value, marks: &Marks, done: &[u32]) -> Option<u32> {
        let is_same_mode = mode.game == self.game && mode.name == self.mode;
        if !is_same_mode || marks.on_own_file != self.file.is_some() {
            return None;
        }
        let is_step = |step: u32| -> Result<bool> {
            let mut setup = (mode.setup)(Some(setup.clone()))?;
            let before = setup.to_json();
            setup.take_flags(&self.flags(mode, step)?)?;
            Ok(setup.to_json() == before)
        };
        if self.stretch.is_some() {
            return self.steps().find(|&step| is_step(step).unwrap_or(false));
        }
        let next = self.steps().find(|step| !done.contains(step)).unwrap_or(*self.steps().end());
        is_step(next).ok()?.then_some(next)
    }
}

#[cfg(test)]
mod tests {
    use fangkuai_catalog::CATALOG;
    use fangkuai_kit::Prefs;

    use super::*;

    fn work(mode: &str, words: Option<&str>) -> Work {
        let file = words.map(|text| WorkFile { name: "list.txt".into(), text: text.into() });
        Work { game: "typing".into(), mode: mode.into(), file, ..Work::default() }
    }

    /// The step of `set` that a round of `played` is.
    fn step(set: &Work, played: &Work, played_step: u32) -> Option<u32> {
        let mode = played.find_mode(CATALOG).unwrap();
        let mut setup = (mode.setup)(None).unwrap();
        setup.take_flags(&played.flags(mode, played_step).unwrap()).unwrap();
        setup.prepare(&Prefs::default(), &Value::Null).unwrap();
        set.step_of(mode, &setup.to_json(), &setup.open(1).unwrap().marks().unwrap(), &[])
    }

    #[test]
    fn a_list_counts_in_its_own_mode_and_with_its_own_words_alone() {
        let typing = CATALOG.game("typing").unwrap();
        for mode in typing.modes.iter().filter(|mode| mode.file_flag().is_some()) {
            let (set, plain) = (work(mode.name, Some("cat\ndog\n")), work(mode.name, None));
            assert_eq!(step(&set, &work(mode.name, Some("1. cat\r\n2. dog")), 1), Some(1));
            assert_eq!(step(&set, &work(mode.name, Some("cat\n")), 1), None);
            assert_eq!([step(&set, &plain, 1), step(&plain, &set, 1)], [None, None]);
            assert_eq!(step(&set, &work("classic", None), 1), None);
        }
    }

    #[test]
    fn a_lesson_counts_as_its_step_of_a_stretch() {
        let lessons = |from, to| Work {
            stretch: Some(Stretch { flag: "lesson".into(), from, to }),
            ..work("course", None)
        };
        let steps = [2, 3, 5, 6].map(|lesson| step(&lessons(3, 5), &lessons(1, 36), lesson));
        assert_eq!(steps, [None, Some(3), Some(5), None]);
    }
}
