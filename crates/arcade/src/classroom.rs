//! What the arcade knows of a pupil's class, and its talk with the server and the store.
//!
//! The classroom shows nothing. It returns [`News`] for the arcade to act on.

use std::collections::VecDeque;
use std::sync::Arc;

use fangkuai_class::protocol::{
    Best, Doing, Membership, Parcel, Pass, Refusal, Request, Today, Update, Verdict,
};
use fangkuai_class::{Line, RoundKey};
use fangkuai_kit::{Frame, Lang};
use serde_json::Value;

use crate::hosts::ClassNetwork;
use crate::shell::today::Status;
use crate::store::class::{ClassRequest, Noted, SignIn, Source, Standing};

/// So many rounds are asked for at once.
const FETCHED_AT_ONCE: usize = 50;
/// In milliseconds: how often the server hears what she is doing, even if that is the same.
const HEARTBEAT: i64 = 5000;

pub enum News {
    ForStore(ClassRequest),
    /// A card was right, and the store is to take it.
    SignedIn(String, Membership),
    /// Her token is no longer good.
    SignedOut,
    /// A card was refused.
    Failed(Refusal),
    /// The last of her rounds from other computers have gone to the store.
    Fetched,
    BestTen(Vec<Best>),
}

/// What the arcade remembers between its looks at the class.
#[derive(Default)]
pub struct Lesson {
    /// When the card's file and the round in view were last looked at.
    pub checked: i64,
    pub looked: i64,
    /// When there was last a key or a click. `None` if that was just now.
    pub touched: Option<i64>,
    /// The setup of the round in view, and each task's id and step that it is.
    pub steps: Option<(Arc<Value>, Steps)>,
    /// The code of the race that she has been taken to.
    pub race: Option<String>,
    /// What the pupil's screen was last made from.
    pub shown: Option<(Today, (Status, Frame, Lang))>,
}

/// The id and the step of each task that a round is.
pub type Steps = Vec<(i64, u32)>;

pub struct Classroom {
    pub network: Box<dyn ClassNetwork>,
    pub sign_in: SignIn,
    pub noted: Noted,
    pub trouble: Option<Refusal>,
    /// Whether the store may have something that the server lacks.
    pub is_collect_due: bool,
    line: Option<Line>,
    senders: Vec<String>,
    /// Whether the store knows what the server has, so that parcels may go.
    is_open: bool,
    has_today: bool,
    is_collecting: bool,
    awaits_best_ten: bool,
    in_flight: VecDeque<Source>,
    answered: Vec<(Source, Verdict)>,
    wanted: Vec<RoundKey>,
    waiting: usize,
    /// What the server was last told that she is doing, and when.
    told: Option<(Doing, i64)>,
}

impl Classroom {
    pub fn new(network: Box<dyn ClassNetwork>) -> Classroom {
        Classroom {
            network,
            sign_in: SignIn::default(),
            noted: Noted::default(),
            trouble: None,
            is_collect_due: false,
            line: None,
            senders: Vec::new(),
            is_open: false,
            has_today: false,
            is_collecting: false,
            awaits_best_ten: false,
            in_flight: VecDeque::new(),
            answered: Vec::new(),
            wanted: Vec::new(),
            waiting: 0,
            told: None,
        }
    }

    pub fn take_standing(&mut self, Standing { sign_in, noted, senders }: Standing) {
        (self.sign_in, self.noted, self.senders) = (sign_in, noted, senders);
        if let Some(server) = self.network.only_server().filter(|_| !self.sign_in.server.is_empty())
        {
            self.sign_in.server = server;
        }
        if let Some(member) = &self.sign_in.member {
            self.noted.today.name.clone_from(&member.name);
        }
        self.noted.today.race = None;
        self.answered.clear();
        self.waiting = 0;
        self.choose_line();
    }

    /// Connects for the pupil or, if there is none, for what others have left unsent.
    fn choose_line(&mut self) {
        let own = self.sign_in.member.as_ref().map(|member| Pass::Token(member.token.clone()));
        let left = self.senders.last().cloned().map(Pass::Sender);
        self.set_line(own.or(left).map(|pass| Line::new(&self.sign_in.server, pass)));
    }

    fn set_line(&mut self, line: Option<Line>) {
        if self.line.is_some() {
            self.network.close();
        }
        self.is_collect_due = self.is_signed_in();
        self.line = line;
        self.forget_connection();
    }

    fn forget_connection(&mut self) {
        (self.is_open, self.has_today, self.told) = (false, false, None);
        self.awaits_best_ten = false;
        self.in_flight.clear();
        self.wanted.clear();
    }

    pub fn try_card(&mut self, server: &str, code: String) {
        self.trouble = None;
        self.set_line(Some(Line::new(server, Pass::Card(code))));
    }

    /// Ends the connection, once the server has been told that her token is to open nothing more.
    pub fn hang_up(&mut self) {
        self.send(&Request::SignOut);
        self.set_line(None);
        self.is_collect_due = false;
    }

    /// Connects again, after a sign-in or a sign-out that the store has refused.
    pub fn go_on(&mut self) {
        if self.line.is_none() && self.is_signed_in() {
            self.choose_line();
        }
    }

    pub fn is_signed_in(&self) -> bool {
        self.sign_in.member.is_some()
    }

    pub fn is_idle(&self) -> bool {
        self.line.is_none()
    }

    pub fn is_up(&self) -> bool {
        self.line.as_ref().is_some_and(Line::is_up)
    }

    pub fn status(&self) -> Status {
        Status {
            is_signing_in: self.line.as_ref().is_some_and(|l| matches!(l.pass(), Pass::Card(_))),
            trouble: self.trouble,
            waiting: self.waiting,
            is_closed: self.is_signed_in() && self.network.now() < self.noted.closed_until,
        }
    }

    /// Whether waiting would bring nothing more.
    pub fn is_settled(&self) -> bool {
        let is_busy = self.is_collect_due
            || self.is_collecting
            || self.awaits_best_ten
            || !self.in_flight.is_empty();
        match &self.line {
            None => true,
            Some(line) if !line.is_up() => self.trouble.is_some() && !is_busy,
            Some(_) => self.is_open && self.has_today && self.wanted.is_empty() && !is_busy,
        }
    }

    /// Has a line that is down tried once more at once, if there is anything to send.
    pub fn hurry(&mut self) {
        let has_post = self.waiting > 0 || !self.senders.is_empty();
        if let Some(line) = self.line.as_mut().filter(|line| line.is_resting() && has_post) {
            line.try_now();
            self.trouble = None;
        }
    }

    pub fn ask_for_best_ten(&mut self) {
        self.awaits_best_ten = self.is_up();
        self.send(&Request::BestTen);
    }

    fn send(&mut self, request: &Request) {
        if let Some(line) = &self.line {
            line.send(self.network.as_mut(), request);
        }
    }

    pub fn tell(&mut self, doing: Doing) {
        let now = self.network.now();
        let is_known = |(told, at): &(Doing, i64)| *told == doing && (now - at).abs() < HEARTBEAT;
        if self.is_open && self.is_signed_in() && !self.told.as_ref().is_some_and(is_known) {
            self.send(&Request::Doing(doing.clone()));
            self.told = Some((doing, now));
        }
    }

    /// Takes in what the server has sent, and goes on sending.
    pub fn exchange(&mut self) -> Vec<News> {
        let (now, mut news) = (self.network.now(), Vec::new());
        while let Some(update) =
            self.line.as_mut().and_then(|line| line.receive(self.network.as_mut(), now))
        {
            self.take_update(update, &mut news);
        }
        if self.is_collect_due && !self.is_collecting && self.in_flight.is_empty() {
            (self.is_collect_due, self.is_collecting) = (false, true);
            let answered = std::mem::take(&mut self.answered);
            news.push(News::ForStore(ClassRequest::Collect {
                is_connected: self.is_open,
                answered,
            }));
        }
        news
    }

    fn take_update(&mut self, update: Update, news: &mut Vec<News>) {
        let Some(line) = &self.line else { return };
        match (update, line.pass()) {
            (Update::Refused(refusal), _) => self.take_refusal(refusal, news),
            (Update::SignedIn(member), Pass::Card(_)) => {
                news.push(News::SignedIn(line.server().to_owned(), member));
                self.set_line(None);
                self.is_collect_due = false;
            }
            (Update::Here, Pass::Sender(_)) if !self.is_open => {
                (self.is_open, self.has_today, self.is_collect_due) = (true, true, true);
            }
            (Update::Welcome { rounds, settings }, Pass::Token(_)) => {
                self.trouble = None;
                news.push(News::ForStore(ClassRequest::Compare(rounds, settings)));
            }
            (Update::Today(today), Pass::Token(_)) => {
                self.take_today(today);
                news.push(News::ForStore(ClassRequest::Note(self.noted.clone())));
            }
            (Update::Verdict(verdict), _) => {
                self.answered.extend(self.in_flight.pop_front().zip(Some(verdict)));
                self.is_collect_due = true;
            }
            (Update::Rounds { rounds, taken }, Pass::Token(_)) => {
                news.push(News::ForStore(ClassRequest::Keep(rounds)));
                self.wanted.drain(..taken.max(1).min(self.wanted.len()));
                self.fetch();
                news.extend(self.wanted.is_empty().then_some(News::Fetched));
            }
            (Update::BestTen(best), _) => {
                self.awaits_best_ten = false;
                news.push(News::BestTen(best));
            }
            _ => {}
        }
    }

    fn take_refusal(&mut self, refusal: Refusal, news: &mut Vec<News>) {
        self.forget_connection();
        match (self.line.as_ref().map(Line::pass), refusal) {
            (Some(Pass::Card(_)), _) => {
                news.push(News::Failed(refusal));
                self.choose_line();
            }
            (Some(Pass::Token(_)), Refusal::SignedOut) => {
                news.push(News::SignedOut);
                self.hang_up();
            }
            (Some(Pass::Sender(_)), Refusal::SignedOut) => {
                self.senders.pop();
                return self.choose_line();
            }
            _ => self.noted.today.race = None,
        }
        self.trouble = Some(refusal);
    }

    fn take_today(&mut self, mut today: Today) {
        for task in today.tasks.iter_mut().filter(|task| task.work.is_none()) {
            let before = self.noted.today.tasks.iter_mut().find(|known| known.id == task.id);
            task.work = before.and_then(|known| known.work.take());
        }
        let closed_for = 1000 * i64::from(today.closed_for);
        let closed_until = if closed_for > 0 { self.network.now() + closed_for } else { 0 };
        self.noted = Noted { today, closed_until };
        self.has_today = true;
    }

    fn fetch(&mut self) {
        if !self.wanted.is_empty() {
            self.send(&Request::Fetch(self.wanted.iter().take(FETCHED_AT_ONCE).cloned().collect()));
        }
    }

    /// The store has compared, and lacks these rounds.
    pub fn take_wanted(&mut self, keys: Vec<RoundKey>) {
        if self.is_up() && !self.is_open {
            (self.wanted, self.is_open, self.is_collect_due) = (keys, true, true);
            self.fetch();
        }
    }

    pub fn take_outgoing(&mut self, parcels: Vec<(Source, Parcel)>, waiting: usize) {
        (self.is_collecting, self.waiting) = (false, waiting);
        if !self.is_open {
            return;
        }
        let is_for_others = self.line.as_ref().is_some_and(|l| matches!(l.pass(), Pass::Sender(_)));
        if is_for_others && parcels.is_empty() && !self.is_collect_due {
            self.senders.clear();
            return self.choose_line();
        }
        for (source, parcel) in parcels {
            self.send(&Request::Deliver(parcel));
            self.in_flight.push_back(source);
        }
    }
}
