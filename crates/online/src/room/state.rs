//! Who is in a room, what they ask for, and when a match starts and ends.

use anyhow::{Context, Result};
use fangkuai_kit::{Question, Random, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::member::{Line, Member, Peer, free_name};
use crate::game::{Lineup, RoomMode, RoomModes, Sitter};
use crate::protocol::{Act, Hello, MemberView, Offer, Request};
use crate::referee::{MatchRecord, Referee};
use crate::refusal::Refusal;

/// Players and watchers together.
pub const MOST_MEMBERS: usize = 64;
const SECOND: u64 = TICKS_PER_SECOND as u64;
/// After so long a silence a member is shown as away, loses their seat, and is forgotten. The last
/// is long, since a host who sends the link to a friend leaves the page to do it.
const AWAY_AFTER: u64 = 3 * SECOND;
const SEAT_KEPT_FOR: u64 = 63 * SECOND;
const MEMBER_KEPT_FOR: u64 = 10 * 60 * SECOND;
const LONGEST_SECRET: usize = 64;
const LONGEST_OWN: usize = 512;

/// The number of a match, and of a question in it.
pub type QuestionId = (u32, u64);

/// What outlasts a restart of the server.
#[derive(Clone, Serialize, Deserialize)]
pub struct SavedRoom {
    lobby: Gathering,
    record: Option<MatchRecord>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Gathering {
    pub code: String,
    pub offer: Offer,
    /// The first is the host.
    pub members: Vec<Member>,
    pub computers: usize,
    pub locked: bool,
    pub turn: u32,
    last_id: u32,
    /// The secrets of those whom the host has lately removed.
    removed: Vec<String>,
}

pub struct Room {
    pub(super) lobby: Gathering,
    /// The match in play, or the last one.
    pub(super) referee: Option<Referee>,
    /// The ticks since the room was opened or restored.
    pub(super) now: u64,
    /// Connections that are to be told why they end.
    pub(super) dismissed: Vec<(Peer, Refusal)>,
    modes: RoomModes,
    mode: &'static RoomMode,
    seeds: Random,
    asked: Option<QuestionId>,
    /// Rises with every change of the lobby.
    changes: u64,
}

fn check_offer(modes: RoomModes, offer: &Offer) -> Result<&'static RoomMode, Refusal> {
    let (mode, setup) = offer.read(modes)?;
    let fullest = Lineup::against_computers(mode.seats.end() - 1);
    mode.start(&setup, &fullest, 0).map_err(|_| Refusal::BadSetup)?;
    Ok(mode)
}

impl Room {
    /// The matches' seeds follow from `seed`.
    pub fn new(modes: RoomModes, code: String, offer: Offer, seed: u64) -> Result<Room, Refusal> {
        let lobby = Gathering {
            code,
            offer,
            members: Vec::new(),
            computers: 0,
            locked: false,
            turn: 0,
            last_id: 0,
            removed: Vec::new(),
        };
        Room::with(modes, lobby, seed)
    }

    fn with(modes: RoomModes, lobby: Gathering, seed: u64) -> Result<Room, Refusal> {
        Ok(Room {
            mode: check_offer(modes, &lobby.offer)?,
            lobby,
            referee: None,
            now: 0,
            dismissed: Vec::new(),
            modes,
            seeds: Random::new(seed),
            asked: None,
            changes: 0,
        })
    }

    /// The match goes on from the tick at which it was saved, so the outage costs nobody any time.
    pub fn restore(modes: RoomModes, saved: SavedRoom, seed: u64) -> Result<Room> {
        let mut room =
            Room::with(modes, saved.lobby, seed).ok().context("its rules are unknown")?;
        room.referee = saved.record.map(|record| Referee::new(modes, record)).transpose()?;
        Ok(room)
    }

    /// `None` if this room is not to be stored.
    pub fn saved(&self) -> Option<SavedRoom> {
        let record = || self.referee.as_ref().map(|referee| referee.record.clone());
        self.mode.is_stored.then(|| SavedRoom { lobby: self.lobby.clone(), record: record() })
    }

    /// Differs whenever the room should be saved again. `None` if it is not to be stored.
    pub fn revision(&self) -> Option<(u64, usize)> {
        self.mode.is_stored.then(|| (self.changes, self.bytes()))
    }

    /// The size of all that can grow large.
    pub fn bytes(&self) -> usize {
        let of_match = |r: &Referee| r.record.journal.len() + r.record.offer.setup.len();
        self.lobby.offer.setup.len() + self.referee.as_ref().map_or(0, of_match)
    }

    pub fn is_empty(&self) -> bool {
        self.lobby.members.is_empty()
    }

    /// Whether nobody is connected, and no match waits for them.
    pub fn is_idle(&self) -> bool {
        !self.is_playing() && self.lobby.members.iter().all(|member| member.line.is_none())
    }

    pub fn knows(&self, secret: &str) -> bool {
        self.lobby.members.iter().any(|member| member.secret == secret)
    }

    fn is_playing(&self) -> bool {
        self.referee.as_ref().is_some_and(|referee| referee.end.is_none())
    }

    pub(super) fn index_of(&self, peer: Peer) -> Option<usize> {
        let has_peer = |member: &Member| member.line.as_ref().is_some_and(|line| line.peer == peer);
        self.lobby.members.iter().position(has_peer)
    }

    fn lines(&mut self) -> impl Iterator<Item = &mut Line> {
        self.lobby.members.iter_mut().filter_map(|member| member.line.as_mut())
    }

    fn lobby_changed(&mut self) {
        self.changes += 1;
        for line in self.lines() {
            line.has_lobby = false;
        }
    }

    /// Lets somebody in, or back in.
    pub fn enter(&mut self, peer: Peer, hello: Hello) -> Result<(), Refusal> {
        let known = self.lobby.members.iter().position(|member| member.secret == hello.secret);
        let index = match known {
            Some(index) => index,
            None => self.add_member(hello)?,
        };
        let member = &mut self.lobby.members[index];
        member.heard = self.now;
        member.view.away = false;
        if let Some(old) = member.line.replace(Line { peer, ..Line::default() }) {
            self.dismissed.push((old.peer, Refusal::Replaced));
        }
        self.lobby_changed();
        Ok(())
    }

    fn add_member(&mut self, hello: Hello) -> Result<usize, Refusal> {
        let Hello { secret, name, own, .. } = hello;
        if secret.is_empty() || secret.len() > LONGEST_SECRET || own.to_string().len() > LONGEST_OWN
        {
            return Err(Refusal::Broken);
        } else if self.lobby.removed.contains(&secret) {
            return Err(Refusal::Removed);
        } else if self.lobby.locked {
            return Err(Refusal::Locked);
        } else if self.lobby.members.len() == MOST_MEMBERS {
            return Err(Refusal::Full);
        }
        self.lobby.last_id += 1;
        let name = free_name(&name, &self.lobby.members);
        let view = MemberView { id: self.lobby.last_id, name, ..MemberView::default() };
        self.lobby.members.push(Member { view, secret, own, has: 0, heard: self.now, line: None });
        Ok(self.lobby.members.len() - 1)
    }

    /// A connection has ended. Its member may come back.
    pub fn cut(&mut self, peer: Peer) {
        self.dismissed.retain(|&(other, _)| other != peer);
        if let Some(index) = self.index_of(peer) {
            self.lobby.members[index].line = None;
        }
    }

    /// An error ends the connection.
    pub fn receive(&mut self, peer: Peer, request: Request) -> Result<(), Refusal> {
        let Some(index) = self.index_of(peer) else { return Ok(()) };
        self.lobby.members[index].heard = self.now;
        let (is_host, is_playing) = (index == 0, self.is_playing());
        let view = &mut self.lobby.members[index].view;
        match request {
            Request::Act(act) => return self.act(index, &act),
            Request::Idle { has } => {
                let member = &mut self.lobby.members[index];
                if has <= member.has {
                    return Ok(());
                }
                member.has = has;
            }
            Request::Hello(_) => return Err(Refusal::Broken),
            Request::Ready { ready, turn } if turn == self.lobby.turn && !is_playing => {
                view.ready = ready;
            }
            Request::Watch(watching) => view.watching = watching,
            Request::Leave => self.forget(index, Refusal::Removed),
            Request::Offer(offer) if is_host && !is_playing => self.take_offer(offer)?,
            Request::Computers(count) if is_host => {
                self.lobby.computers = count.min(self.mode.seats.end() - 1);
            }
            Request::Lock(locked) if is_host => self.lobby.locked = locked,
            Request::Remove(id) if is_host => self.remove(id),
            // An honest client sends these too, just as the turn or the host changes.
            _ => return Ok(()),
        }
        self.lobby_changed();
        Ok(())
    }

    fn act(&mut self, index: usize, act: &Act) -> Result<(), Refusal> {
        let member = &mut self.lobby.members[index];
        let (Some(referee), Some(line)) = (&mut self.referee, &mut member.line) else {
            return Ok(());
        };
        if referee.end.is_some() || referee.record.number != act.of {
            return Ok(());
        }
        line.echo = Some((act.frame, referee.record.now));
        let Some(seat) = referee.seat_of(member.view.id) else { return Ok(()) };
        let before = referee.record.journal.len();
        referee.take(seat, &act.actions)?;
        line.own_bytes += referee.record.journal.len() - before;
        Ok(())
    }

    fn take_offer(&mut self, offer: Offer) -> Result<(), Refusal> {
        self.mode = check_offer(self.modes, &offer)?;
        self.lobby.offer = offer;
        self.lobby.computers = self.lobby.computers.min(self.mode.seats.end() - 1);
        self.next_turn();
        for line in self.lines() {
            line.has_offer = false;
        }
        Ok(())
    }

    fn next_turn(&mut self) {
        self.lobby.turn += 1;
        for member in &mut self.lobby.members {
            member.view.ready = false;
        }
        self.lobby_changed();
    }

    fn remove(&mut self, id: u32) {
        let found = self.lobby.members.iter().position(|member| member.view.id == id);
        let Some(index @ 1..) = found else { return };
        if self.lobby.removed.len() == MOST_MEMBERS {
            self.lobby.removed.remove(0);
        }
        self.lobby.removed.push(self.lobby.members[index].secret.clone());
        self.forget(index, Refusal::Removed);
    }

    fn forget(&mut self, index: usize, why: Refusal) {
        let member = self.lobby.members.remove(index);
        if let Some(line) = member.line {
            self.dismissed.push((line.peer, why));
        }
        if let Some(referee) = &mut self.referee
            && let Some(seat) = referee.seat_of(member.view.id)
        {
            referee.dismiss(seat);
        }
        self.lobby_changed();
    }

    /// Call this sixty times a second.
    pub fn tick(&mut self) {
        self.now += 1;
        if self.now.is_multiple_of(SECOND / 4) {
            self.look_after_members();
        }
        match &mut self.referee {
            Some(referee) if referee.end.is_none() => {
                referee.tick();
                if referee.end.is_some() {
                    self.count_wins();
                }
            }
            _ => self.start_if_ready(),
        }
    }

    fn look_after_members(&mut self) {
        for index in (0..self.lobby.members.len()).rev() {
            let member = &mut self.lobby.members[index];
            let silence = self.now - member.heard;
            let mut lost_seconds = 0;
            if let Some(referee) = &mut self.referee
                && let Some(seat) = referee.seat_of(member.view.id)
            {
                lost_seconds = referee.record.seats[seat].lost / TICKS_PER_SECOND;
                if silence > SEAT_KEPT_FOR {
                    referee.dismiss(seat);
                }
            }
            let away = member.line.is_none() || silence > AWAY_AFTER;
            if silence > MEMBER_KEPT_FOR {
                self.forget(index, Refusal::TooFast);
            } else if (away, lost_seconds) != (member.view.away, member.view.lost_seconds) {
                (member.view.away, member.view.lost_seconds) = (away, lost_seconds);
                self.lobby_changed();
            }
        }
    }

    /// Those who are there and want to play get the seats, in the order of their coming. Each
    /// match moves them on by one seat, since the first seat may move first.
    fn start_if_ready(&mut self) {
        let wants_to_play = |member: &&Member| !member.view.watching && !member.view.away;
        let most = *self.mode.seats.end();
        let players = self.lobby.members.iter().filter(wants_to_play).take(most);
        if !players.clone().all(|member| member.view.ready) {
            return;
        }
        let mut players = Vec::from_iter(players);
        let seats = most.min(players.len() + self.lobby.computers);
        // With nobody against them, a host who is ready is waiting for a friend.
        if players.is_empty() || seats < 2.max(*self.mode.seats.start()) {
            return;
        }
        let played = self.referee.as_ref().map_or(0, |referee| referee.record.number);
        let moved_on = played as usize % players.len();
        players.rotate_left(moved_on);
        let mut lineup = Lineup::default();
        for member in &players {
            let own = member.own[self.mode.mode.game].clone();
            lineup.seats.push(Sitter { name: member.view.name.clone(), computer: false, own });
        }
        lineup.seats.resize(seats, Sitter::computer());
        let ids = Vec::from_iter(players.iter().map(|member| member.view.id));
        let (offer, seed) = (self.lobby.offer.clone(), self.seeds.next_u64());
        let record = MatchRecord::new(played + 1, offer, seed, lineup, &ids);
        if let Ok(referee) = Referee::new(self.modes, record) {
            self.referee = Some(referee);
        }
        self.next_turn();
    }

    /// A win counts for the only one in the first place.
    fn count_wins(&mut self) {
        let Some(referee) = &mut self.referee else { return };
        let places = referee.game().places();
        let is_shared = places.iter().filter(|&&place| place == 1).count() > 1;
        for member in &mut self.lobby.members {
            if referee.seat_of(member.view.id).is_some_and(|seat| places[seat] == 1) && !is_shared {
                member.view.wins += 1;
            }
        }
        self.lobby_changed();
    }

    /// What a computer wants to have thought about. Each question is given once.
    pub fn new_question(&mut self) -> Option<(QuestionId, Question)> {
        let referee = self.referee.as_mut().filter(|referee| referee.end.is_none())?;
        let number = referee.record.number;
        let asker = referee.game().asker()?;
        let id = (number, asker.question_number()?);
        if self.asked.replace(id) == Some(id) {
            return None;
        }
        Some((id, Question { game: self.mode.mode.game.to_owned(), data: asker.question() }))
    }

    /// An answer to a question that no longer stands is dropped.
    pub fn take_answer(&mut self, (of, number): QuestionId, answer: Value) {
        if let Some(referee) = &mut self.referee
            && referee.end.is_none()
            && referee.record.number == of
            && let Some(asker) = referee.game().asker()
            && asker.question_number() == Some(number)
        {
            let actions = asker.take_answer(answer);
            referee.decide(actions);
        }
    }
}
