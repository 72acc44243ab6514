//! Signing in and out with a card, and the class's part of a tick.

use anyhow::{Context, Result, bail, ensure};
use fangkuai_class::protocol::Refusal;
use fangkuai_class::{Card, card_code};

use super::ticks::Arcade;
use crate::classroom::News;
use crate::launch::Launch;
use crate::player::name_key;
use crate::shell::{ClassCommand, LineFor, Notice, Scene, Settings, today};
use crate::store::class::{ClassReply, ClassRequest};
use crate::store::{Opening, Request};

// All times are in milliseconds.
/// A server that has not answered by then is not waited for.
const PATIENCE: i64 = 4000;
/// How often the card's file is looked at, which another running copy may have changed.
const CHECK_EVERY: i64 = 2000;

impl Arcade {
    fn ask_store(&mut self, request: ClassRequest) {
        self.request(Request::Class(request));
    }

    pub fn is_signed_in(&self) -> bool {
        self.class.as_ref().is_some_and(|class| class.is_signed_in())
    }

    pub fn is_signing_in(&self) -> bool {
        self.class.as_ref().is_some_and(|class| class.status().is_signing_in)
    }

    /// Whether a server is being talked to, or tried.
    pub fn has_class(&self) -> bool {
        self.class.as_ref().is_some_and(|class| !class.is_idle())
    }

    /// Signs in or out, and catches up with the server as far as the host can wait. Returns the
    /// launch, unless a pupil's screen has taken its place.
    pub(super) fn start_class(
        &mut self,
        launch: Launch,
        (card, signs_out): (Option<Card>, bool),
        asks_who: bool,
    ) -> Result<Option<Launch>> {
        let named = self.shell.settings.overrides.player.clone();
        if self.class.is_none() {
            ensure!(card.is_none() && !signs_out, "this program cannot sign in to a class");
            return Ok(Some(launch));
        }
        self.ask_store(ClassRequest::Load);
        self.settle()?;
        if signs_out {
            self.await_class()?;
            self.sign_out();
            self.settle()?;
        }
        let wants_card = card.is_some();
        if let Some(card) = card {
            self.take_card(card);
        }
        self.await_class()?;
        let Some(class) = &self.class else { return Ok(Some(launch)) };
        let (is_signing_in, can_wait) =
            (class.status().is_signing_in, class.network.pause().is_some());
        let is_used_to_cards = asks_who && !class.sign_in.server.is_empty();
        if class.is_signed_in() {
            let name = self.shell.settings.player();
            let is_other = named.is_some_and(|named| name_key(&named) != name_key(name));
            ensure!(
                !(is_other && can_wait),
                "{name} is signed in with a card; use --sign-out first"
            );
            self.shell.settings.overrides.player = None;
        }
        let has_own_screen = self.is_signed_in() || wants_card || is_used_to_cards;
        if is_signing_in || (has_own_screen && matches!(launch, Launch::Menu)) {
            self.go_home();
            return Ok(None);
        }
        Ok(Some(launch))
    }

    /// Waits until the server has all that there is to send, and the store all that there is to
    /// fetch, or until the server proves to be away. A page cannot wait, and goes on at once.
    pub fn await_class(&mut self) -> Result<()> {
        let Some(class) = &self.class else { return Ok(()) };
        let (Some(pause), started) = (class.network.pause(), class.network.now()) else {
            return Ok(());
        };
        while self.has_class() {
            self.tick_class()?;
            self.settle()?;
            let Some(class) = self.class.as_mut().filter(|class| !class.is_settled()) else {
                break;
            };
            let is_late = (class.network.now() - started).abs() > PATIENCE;
            if is_late && !class.is_up() && !class.status().is_signing_in {
                class.trouble = Some(Refusal::Away);
                break;
            }
            pause();
        }
        Ok(())
    }

    /// Sends the last rounds, before the program ends.
    pub(super) fn close_class(&mut self) -> Result<()> {
        self.is_closing = true;
        self.await_class()?;
        if let Some(class) = &mut self.class {
            class.hurry();
        }
        self.await_class()
    }

    pub(super) fn tick_class(&mut self) -> Result<()> {
        let Some(class) = self.class.as_mut().filter(|class| !class.is_idle()) else {
            self.renew_pupils_page();
            return Ok(());
        };
        let now = class.network.now();
        let is_check_due = class.is_signed_in() && (now - self.lesson.checked).abs() > CHECK_EVERY;
        for news in class.exchange() {
            self.take_news(news)?;
        }
        if is_check_due {
            self.lesson.checked = now;
            self.ask_store(ClassRequest::Check);
        }
        if self.shell.is_showing() && !self.is_closing {
            self.follow_lesson(now)?;
            self.renew_pupils_page();
        }
        Ok(())
    }

    fn take_news(&mut self, news: News) -> Result<()> {
        match news {
            News::ForStore(request) => self.ask_store(request),
            News::SignedIn(server, member) => {
                self.leave_all();
                self.ask_store(ClassRequest::SignIn(server, member));
            }
            News::SignedOut => {
                let lang = self.shell.settings.lang();
                self.request(Request::Warn(Refusal::SignedOut.phrase().get(lang).to_owned()));
                self.sign_out();
            }
            News::Failed(refusal) => {
                let cause = refusal.phrase().get(self.shell.settings.lang());
                // Before the first screen, it is the command line that has given the card.
                ensure!(self.shell.is_showing(), "cannot sign in: {cause}");
                self.go_home();
                self.shell.notify(Notice::Refused(cause.to_owned()));
            }
            News::Fetched => self.prepare_title_anew(),
            News::BestTen(best) if self.shell.shows("today") => {
                self.show(Scene::page(today::best_ten(best, self.catalog())));
            }
            News::BestTen(_) => {}
        }
        Ok(())
    }

    fn prepare_title_anew(&mut self) {
        if let Some(play) = self.shell.nearest_play() {
            self.request(Request::Open { mode: play.plan.mode(), opening: Opening::ForNewPlayer });
        }
    }

    /// Her name stays out of the overrides, since a page keeps those in its history.
    fn take_settings(&mut self, settings: Settings) {
        self.become_player(settings);
        self.shell.settings.overrides.player = None;
    }

    pub(super) fn follow_class_reply(&mut self, reply: ClassReply) {
        let Some(class) = &mut self.class else { return };
        match reply {
            ClassReply::Done => {}
            ClassReply::Loaded(standing) => class.take_standing(standing),
            ClassReply::Entered { standing, settings } => {
                class.take_standing(standing);
                self.take_settings(*settings);
                self.guests.clear();
                self.lesson = Default::default();
                if self.shell.is_showing() {
                    self.go_home();
                }
            }
            ClassReply::CardChanged => self.sign_out(),
            ClassReply::Wanted { keys, settings } => {
                class.take_wanted(keys);
                if let Some(settings) = settings {
                    self.take_settings(*settings);
                    self.prepare_title_anew();
                }
            }
            ClassReply::Outgoing { parcels, waiting } => class.take_outgoing(parcels, waiting),
        }
    }

    fn sign_out(&mut self) {
        self.leave_all();
        if let Some(class) = &mut self.class {
            class.hang_up();
        }
        self.ask_store(ClassRequest::SignOut);
    }

    /// Keeps any round, leaves any room, and goes back to the menu.
    fn leave_all(&mut self) {
        if self.shell.is_showing() {
            self.leave_round();
            self.leave_room();
            while self.shell.leave() {}
            self.after_asking = None;
            self.shell.replace(Scene::page(self.menu()));
        }
    }

    /// Shows the pupil's screen, over the menu.
    pub(super) fn go_home(&mut self) {
        if self.shell.is_showing() {
            self.leave_all();
        } else {
            self.shell.replace(Scene::page(self.menu()));
        }
        let Some(page) = self.pupils_page() else { return };
        self.show(Scene::page(page));
        self.renew_pupils_page();
        self.ask_for_card();
        self.shell.take_next_character();
    }

    fn ask_for_card(&mut self) {
        let Some(class) = &self.class else { return };
        if !class.is_signed_in() && !class.status().is_signing_in {
            let (purpose, label) = match self.card_server() {
                Some(_) => (LineFor::CardCode, today::ASK_FOR_CODE),
                None => (LineFor::CardServer, today::ASK_FOR_SERVER),
            };
            self.shell.ask_for_line(purpose, label, String::new());
        }
    }

    /// The server on which a code without an address is tried.
    fn card_server(&self) -> Option<String> {
        let class = self.class.as_ref()?;
        let known = Some(class.sign_in.server.clone()).filter(|server| !server.is_empty());
        class.network.only_server().or(known)
    }

    fn take_card(&mut self, card: Card) {
        let Some(class) = &mut self.class else { return };
        let server = class.network.only_server().unwrap_or(card.server);
        match card.code {
            Some(code) => class.try_card(&server, code),
            None if !class.is_signed_in() => class.sign_in.server = server,
            None => {}
        }
    }

    pub(super) fn perform_for_class(&mut self, command: ClassCommand) -> Result<()> {
        let lang = self.shell.settings.lang();
        let class = self.class.as_mut().context("this program cannot sign in to a class")?;
        match command {
            ClassCommand::Show => {
                self.go_home();
                // A letter has asked for this, and must not begin the code.
                self.ask_for_card();
            }
            ClassCommand::Typed(text) => {
                let is_code = !text.contains(['/', '.', ':']);
                let card = match (card_code(&text).filter(|_| is_code), self.card_server()) {
                    (Some(code), Some(server)) => Card { server, code: Some(code) },
                    _ => Card::parse(&text)?,
                };
                self.take_card(card);
                self.go_home();
            }
            ClassCommand::Task(id) => self.open_task(id)?,
            ClassCommand::Race => self.enter_race()?,
            ClassCommand::BestTen if class.is_up() => class.ask_for_best_ten(),
            ClassCommand::BestTen => bail!("{}", Refusal::Away.phrase().get(lang)),
            ClassCommand::SignOut => self.sign_out(),
        }
        Ok(())
    }
}
