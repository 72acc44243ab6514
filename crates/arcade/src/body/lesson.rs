//! What a teacher has set: the day's work, a race and closed games. And what she is told.

use std::sync::Arc;

use anyhow::{Context, Result};
use fangkuai_class::protocol::{Doing, Task, Today};
use fangkuai_kit::Flags;
use fangkuai_online::Link;
use serde_json::{Value, json};

use super::ticks::Arcade;
use crate::classroom::Steps;
use crate::round::{Phase, Round};
use crate::shell::today;
use crate::shell::{Notice, Picker, Play, RoomEntry, RoomScreen, Scene};
use crate::store::Request;
use crate::store::class::ClassRequest;

/// In milliseconds: how often the round in view is looked at for the teacher.
const LOOK_EVERY: i64 = 500;

fn steps_of(round: &Round, today: &Today) -> Steps {
    let Some(marks) = round.game().marks() else { return Vec::new() };
    let step = |task: &Task| {
        let work = task.work.as_ref()?;
        Some((task.id, work.step_of(round.mode(), &round.start().setup, &marks, &task.done)?))
    };
    today.tasks.iter().filter_map(step).collect()
}

impl Arcade {
    /// The day's work or, if nobody is signed in, the screen for a card.
    pub(super) fn pupils_page(&self) -> Option<Picker> {
        let class = self.class.as_ref()?;
        let (status, lang) = (class.status(), self.shell.settings.lang());
        if class.is_signed_in() && !status.is_signing_in {
            return Some(today::today(&class.noted.today, status, &self.shell.settings));
        }
        let server = class.network.only_server().is_none().then_some(class.sign_in.server.as_str());
        Some(today::card(server, status, lang))
    }

    /// Makes the pupil's screen anew, if it is in view and something on it has changed.
    pub(super) fn renew_pupils_page(&mut self) {
        if !self.shell.shows("today") && !self.shell.shows("card") {
            return;
        }
        let Some(class) = &self.class else { return };
        let (today, status) = (&class.noted.today, class.status());
        let look = (status, self.shell.frame(), self.shell.settings.lang());
        let shown = self.lesson.shown.as_ref();
        if shown.is_some_and(|shown| (&shown.0, shown.1) == (today, look)) {
            return;
        }
        // When other work has come, the first of it is the likely choice.
        let ids = |today: &Today| Vec::from_iter(today.tasks.iter().map(|task| task.id));
        let is_same_list = shown.is_some_and(|shown| ids(&shown.0) == ids(today));
        let row = if is_same_list { self.shell.chosen_row() } else { 0 };
        let tasks = today.tasks.iter().map(|task| {
            json!({"title": task.title, "due": task.due, "done": task.next_step().is_none()})
        });
        self.shell.class_state = match class.is_signed_in() {
            true => json!({
                "tasks": Value::from_iter(tasks), "unsent": status.waiting,
                "closed": status.is_closed, "away": status.trouble.is_some(),
            }),
            false => Value::Null,
        };
        self.lesson.shown = Some((today.clone(), look));
        if let Some(page) = self.pupils_page() {
            self.shell.renew(Scene::page(page.opening_on(row)));
        }
    }

    pub(super) fn open_task(&mut self, id: i64) -> Result<()> {
        let tasks = self.class.iter().flat_map(|class| &class.noted.today.tasks);
        let task = tasks.into_iter().find(|task| task.id == id).context("this work has gone")?;
        let work = task.work.as_ref().context("this work has gone")?;
        let mode = work.find_mode(self.catalog())?;
        let flags = work.flags(mode, task.next_step().unwrap_or(*work.steps().start()))?;
        self.open_or_resume(mode, flags, false, false);
        Ok(())
    }

    /// Ticks off the work that the round in view has just done. The server does the same later.
    pub(super) fn note_work(&mut self) {
        let Some((class, play)) = self.class.as_mut().zip(self.shell.play()) else { return };
        if !class.is_signed_in() || !play.round().game().marks().is_some_and(|marks| marks.passed) {
            return;
        }
        for (id, step) in steps_of(play.round(), &class.noted.today) {
            let task = class.noted.today.tasks.iter_mut().find(|task| task.id == id);
            if let Some(task) = task.filter(|task| !task.done.contains(&step)) {
                task.done.push(step);
            }
        }
        let noted = class.noted.clone();
        self.request(Request::Class(ClassRequest::Note(noted)));
    }

    pub(super) fn enter_race(&mut self) -> Result<()> {
        let Some((class, network)) = self.class.as_ref().zip(self.network.as_ref()) else {
            return Ok(());
        };
        let Some(race) = class.noted.today.race.clone() else { return Ok(()) };
        let link = Link { server: class.sign_in.server.clone(), code: Some(race.code.clone()) };
        let mode = network.modes().iter().find(|mode| mode.mode.game == race.game);
        self.lesson.race = Some(race.code);
        let Some(mode) = mode else { return Ok(()) };
        self.go_home();
        self.enter_room(RoomEntry { link, mode, flags: Flags::default() })
    }

    /// Takes her to a race and back, and out of a game that is closed.
    pub(super) fn follow_lesson(&mut self, now: i64) -> Result<()> {
        let Some(class) = self.class.as_ref().filter(|class| class.is_signed_in()) else {
            return Ok(());
        };
        let today = &class.noted.today;
        self.shell.settings.player.name.clone_from(&today.name);
        let room = self.shell.page::<RoomScreen>();
        let mode = self.shell.nearest_play().map(Play::mode).or(room.map(RoomScreen::mode));
        let game = mode.and_then(|mode| self.catalog().game(mode.game));
        let race = today.race.as_ref().map(|race| &race.code);
        let is_in_race = room
            .is_some_and(|room| room.link().code.is_some() && room.link().code == self.lesson.race);
        if race.is_some() && race != self.lesson.race.as_ref() {
            self.enter_race()?;
        } else if is_in_race && race.is_none() && class.trouble.is_none() {
            self.go_home();
        } else if game.is_some_and(|game| game.report.is_none()) && class.status().is_closed {
            self.go_home();
            let cause = today::IS_CLOSED.get(self.shell.settings.lang());
            self.shell.notify(Notice::Refused(cause.to_owned()));
        }
        let touched = *self.lesson.touched.get_or_insert(now);
        if (now - self.lesson.looked).abs() > LOOK_EVERY {
            self.lesson.looked = now;
            // In steps of ten seconds, so that an idle pupil's computer says little.
            let idle_seconds = ((now - touched) / 10_000 * 10).try_into().unwrap_or(0);
            self.tell_teacher(idle_seconds);
        }
        Ok(())
    }

    fn tell_teacher(&mut self, idle_seconds: u32) {
        let Some(class) = &mut self.class else { return };
        let room = self.shell.page::<RoomScreen>();
        let play = self.shell.nearest_play().or(room.and_then(RoomScreen::play));
        let mode = play.map(Play::mode).or(room.map(RoomScreen::mode));
        let mode = mode.map(|mode| (mode.game.to_owned(), mode.name.to_owned()));
        let mut doing = Doing { mode, idle_seconds, ..Doing::default() };
        if let Some(play) = play {
            let (round, setup) = (play.round(), &play.round().start().setup);
            self.lesson.steps.take_if(|(known, _)| !Arc::ptr_eq(known, setup));
            let find = || (setup.clone(), steps_of(round, &class.noted.today));
            doing.task = self.lesson.steps.get_or_insert_with(find).1.first().map(|&(id, _)| id);
            doing.is_playing = play.phase() == Phase::Playing;
            let marks = round.game().marks().unwrap_or_default();
            (doing.hits, doing.misses) = (marks.hits, marks.misses);
        }
        class.tell(doing);
    }
}
