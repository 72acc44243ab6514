//! All that the arcade asks of the store about a class, and what it gets back.

use std::collections::BTreeSet;

use anyhow::Result;
use fangkuai_class::protocol::{Contents, Membership, Parcel, SentRound, Today, Verdict};
use fangkuai_class::{RoundKey, Stage};
use serde::{Deserialize, Serialize};

use super::card::{self, SignIn};
use super::exchange::{self, Held, Known};
use super::unsent::{self, Unsent};
use crate::hosts::Storage;
use crate::player::Player;
use crate::shell::{Overrides, Settings};
use crate::store::data::Data;
use crate::store::layout::{MIB, PLAYERS};
use crate::store::{players, settings, versioned};

/// So many parcels are on their way at once.
const BATCH: usize = 16;
const TODAY: &str = "today";

pub enum ClassRequest {
    Load,
    /// With the server's address. Whoever was signed in is signed out first.
    SignIn(String, Membership),
    SignOut,
    /// Looks whether another running copy has signed her out.
    Check,
    /// What the server has of her: the keys of her rounds, and her settings.
    Compare(Vec<RoundKey>, String),
    /// Takes the server's answers, and collects the next parcels for it, if it is connected.
    Collect {
        is_connected: bool,
        answered: Vec<(Source, Verdict)>,
    },
    Keep(Vec<SentRound>),
    /// Keeps the day's work for a start without the server.
    Note(Noted),
}

pub enum ClassReply {
    Done,
    Loaded(Standing),
    /// Somebody has signed in or out, and these are the settings of whoever plays now.
    Entered {
        standing: Standing,
        settings: Box<Settings>,
    },
    CardChanged,
    /// With her settings, if the server's have replaced them.
    Wanted {
        keys: Vec<RoundKey>,
        settings: Option<Box<Settings>>,
    },
    /// `waiting` counts her rounds that have ended and are not on the server.
    Outgoing {
        parcels: Vec<(Source, Parcel)>,
        waiting: usize,
    },
}

pub struct Standing {
    pub sign_in: SignIn,
    pub noted: Noted,
    /// The senders' keys of all that those who have signed out have left unsent.
    pub senders: Vec<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Noted {
    pub today: Today,
    /// In milliseconds since 1970, by this computer's clock.
    pub closed_until: i64,
}

/// Where a parcel comes from.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Round(RoundKey),
    Settings(String),
    Unsent(String),
}

pub struct Post {
    sign_in: SignIn,
    /// What is not offered again in this run, and what is not until there is something new.
    refused: BTreeSet<Source>,
    postponed: BTreeSet<Source>,
}

fn today_file(member: &Membership) -> String {
    format!("{}/{TODAY}.json", card::folder_of(member))
}

fn settings_of(data: &mut Data) -> Box<Settings> {
    let player = players::starting(data, None);
    Box::new(settings::load(data, player, Overrides::default()))
}

/// Her rounds that the server lacks, and her settings if it lacks those.
fn lacking(data: &mut Data, pupil: &Player) -> (Vec<Held>, Option<String>) {
    let known = Known::read(data);
    let mut rounds = exchange::held(data, pupil);
    rounds.retain(|round| !round.key.is_covered_by(&known.rounds));
    (rounds, Some(exchange::own_settings(data)).filter(|own| *own != known.settings))
}

impl Post {
    pub fn new(sign_in: SignIn) -> Post {
        Post { sign_in, refused: BTreeSet::new(), postponed: BTreeSet::new() }
    }

    pub fn perform(&mut self, data: &mut Data, request: ClassRequest) -> Result<ClassReply> {
        match (request, data.pupil.clone()) {
            (ClassRequest::Load, _) => return Ok(ClassReply::Loaded(self.standing(data))),
            (ClassRequest::SignIn(server, member), _) => {
                self.close_folder(data, Some(&member))?;
                card::write(data, &SignIn { server, member: Some(member) })?;
                return Ok(self.enter(data));
            }
            (ClassRequest::SignOut, _) => {
                self.sign_out(data)?;
                return Ok(self.enter(data));
            }
            (ClassRequest::Collect { is_connected, answered }, _) => {
                self.settle(data, answered);
                return Ok(self.collect(data, is_connected));
            }
            (ClassRequest::Check, Some(_)) if !self.is_own(&card::read(data)) => {
                return Ok(ClassReply::CardChanged);
            }
            (ClassRequest::Compare(rounds, settings), Some(pupil)) => {
                let (keys, is_new) = exchange::compare(data, &pupil, Known { rounds, settings });
                return Ok(ClassReply::Wanted {
                    keys,
                    settings: is_new.then(|| settings_of(data)),
                });
            }
            (ClassRequest::Keep(rounds), Some(pupil)) => exchange::keep(data, &pupil, &rounds),
            (ClassRequest::Note(noted), Some(_)) => self.note(data, &noted)?,
            _ => {}
        }
        Ok(ClassReply::Done)
    }

    fn is_own(&self, stored: &SignIn) -> bool {
        let token = |sign_in: &SignIn| sign_in.member.as_ref().map(|member| member.token.clone());
        token(stored) == token(&self.sign_in)
    }

    fn standing(&self, data: &mut Data) -> Standing {
        let read = |text: &str| versioned::read(text, TODAY);
        let member = self.sign_in.member.as_ref();
        let noted = member.and_then(|member| data.files.parse(&today_file(member), 64 * MIB, read));
        let senders = unsent::all(data).into_iter().map(|(_, unsent)| unsent.parcel.sender);
        Standing {
            sign_in: self.sign_in.clone(),
            noted: noted.unwrap_or_default(),
            senders: BTreeSet::from_iter(senders).into_iter().collect(),
        }
    }

    fn enter(&mut self, data: &mut Data) -> ClassReply {
        *self = Post::new(card::enter(data));
        ClassReply::Entered { standing: self.standing(data), settings: settings_of(data) }
    }

    fn note(&mut self, data: &mut Data, noted: &Noted) -> Result<()> {
        let is_own = self.is_own(&card::read(data));
        let Some(member) = self.sign_in.member.as_mut().filter(|_| is_own) else { return Ok(()) };
        data.files.write(&today_file(member), versioned::write(TODAY, noted));
        if !noted.today.name.is_empty() && member.name != noted.today.name {
            member.name.clone_from(&noted.today.name);
            card::name(data, member);
            card::write(data, &self.sign_in)?;
        }
        Ok(())
    }

    /// The card goes last, so that a kill leaves her signed in, and no folder without an owner.
    fn sign_out(&mut self, data: &mut Data) -> Result<()> {
        let stored = card::read(data);
        if !self.is_own(&stored) {
            return self.close_folder(data, stored.member.as_ref());
        }
        self.close_folder(data, None)?;
        if stored.member.is_some() {
            card::write(data, &SignIn { member: None, ..stored })?;
        }
        Ok(())
    }

    /// Puts aside what the server lacks and removes her folder, unless she herself comes next.
    fn close_folder(&self, data: &mut Data, next: Option<&Membership>) -> Result<()> {
        let Some((member, pupil)) = self.sign_in.member.as_ref().zip(data.pupil.clone()) else {
            return Ok(());
        };
        if next.is_some_and(|next| next.player == member.player) {
            return Ok(());
        }
        let (rounds, settings) = lacking(data, &pupil);
        let rounds = Vec::from_iter(rounds.iter().filter_map(|round| round.load(data)));
        for contents in
            rounds.into_iter().map(Contents::Round).chain(settings.map(Contents::Settings))
        {
            let parcel = Parcel { sender: member.sender.clone(), contents };
            unsent::add(data, &Unsent { player: member.player.clone(), parcel })?;
        }
        settings::change_computer(data, |computer| _ = computer.last_modes.remove(&pupil.id));
        // Progress goes before the rounds that it has counted.
        data.files.storage.remove_folder(PLAYERS)?;
        data.files.storage.remove_folder(&card::folder_of(member))?;
        // What is still waiting to be written must not make the folder again.
        data.files.enter(Some(card::folder_of(member)));
        Ok(())
    }

    fn settle(&mut self, data: &mut Data, answered: Vec<(Source, Verdict)>) {
        if answered.is_empty() {
            return self.postponed.clear();
        }
        let mut known = data.pupil.is_some().then(|| Known::read(data));
        for (source, verdict) in answered {
            if let Verdict::Refused(cause) | Verdict::NotNow(cause) = &verdict {
                data.files
                    .outbox
                    .warn(&format!("the server has not counted a round: {cause:.200}"));
            }
            match (verdict, source, &mut known) {
                (Verdict::NotNow(_), source, _) => _ = self.postponed.insert(source),
                (_, Source::Unsent(file), _) => {
                    data.files.remove(&file);
                    self.refused.insert(Source::Unsent(file));
                }
                (Verdict::Kept, Source::Round(key), Some(known)) => known.rounds.push(key),
                (Verdict::Kept, Source::Settings(text), Some(known)) => known.settings = text,
                (_, source, _) => _ = self.refused.insert(source),
            }
        }
        if let Some(known) = known {
            known.write(data);
        }
    }

    fn collect(&self, data: &mut Data, is_connected: bool) -> ClassReply {
        let is_due =
            |source: &Source| !self.refused.contains(source) && !self.postponed.contains(source);
        let member = self.sign_in.member.as_ref();
        let mut parcels = Vec::new();
        for (file, Unsent { player, mut parcel }) in unsent::all(data) {
            let source = Source::Unsent(file);
            let own = member.filter(|member| member.player == player);
            if is_connected && is_due(&source) {
                parcel.sender = own.map_or(parcel.sender, |own| own.sender.clone());
                parcels.push((source, parcel));
            }
        }
        parcels.truncate(BATCH);
        let Some((member, pupil)) = member.zip(data.pupil.clone()) else {
            return ClassReply::Outgoing { parcels, waiting: 0 };
        };
        let (mut rounds, settings) = lacking(data, &pupil);
        rounds.retain(|round| !self.refused.contains(&Source::Round(round.key.clone())));
        let waiting = rounds.iter().filter(|round| round.key.stage != Stage::Saved).count();
        if is_connected {
            let due = rounds.iter().filter(|round| is_due(&Source::Round(round.key.clone())));
            let due = due.filter_map(|round| round.load(data)).take(BATCH);
            let rounds =
                due.map(|round| (Source::Round(round.key.clone()), Contents::Round(round)));
            let settings =
                settings.map(|text| (Source::Settings(text.clone()), Contents::Settings(text)));
            for (source, contents) in rounds.chain(settings.filter(|(source, _)| is_due(source))) {
                parcels.push((source, Parcel { sender: member.sender.clone(), contents }));
            }
        }
        ClassReply::Outgoing { parcels, waiting }
    }
}
