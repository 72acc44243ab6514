//! What a room has to tell each connection.
//!
//! The server asks for the next update only when it can send one. A slow reader therefore gets
//! fewer and larger messages, and costs no memory.

use fangkuai_kit::TICKS_PER_SECOND;

use super::member::{Line, Member, Peer};
use super::state::Room;
use crate::protocol::{Lobby, News, Start, Update};
use crate::referee::Referee;

/// The most ticks between two messages, in a match and outside one.
const MATCH_HEARTBEAT: u64 = 6;
const LOBBY_HEARTBEAT: u64 = TICKS_PER_SECOND as u64;
/// With more members than this, actions are gathered for some ticks and passed on together.
const SMALL_ROOM: usize = 8;
const GATHERING_TICKS: u64 = 3;

enum Due {
    Offer,
    Lobby,
    Start,
    News,
    Here,
}

impl Room {
    fn due(&self, member: &Member, line: &Line) -> Option<Due> {
        if !line.has_offer {
            return Some(Due::Offer);
        }
        let waited = self.now - line.told;
        if let Some(referee) = &self.referee {
            let is_over = referee.end.is_some();
            if line.of != referee.record.number {
                let has_played = referee.seat_of(member.view.id).is_some();
                if !is_over || (has_played && member.has < referee.record.number) {
                    return Some(Due::Start);
                }
            } else if !line.has_end {
                let is_new = referee.record.journal.len() > line.journal_bytes + line.own_bytes;
                let may_go = self.lobby.members.len() <= SMALL_ROOM || waited >= GATHERING_TICKS;
                if is_over || (is_new && may_go) || waited >= MATCH_HEARTBEAT {
                    return Some(Due::News);
                }
            }
        }
        if !line.has_lobby {
            return Some(Due::Lobby);
        }
        (waited >= LOBBY_HEARTBEAT).then_some(Due::Here)
    }

    /// The connections for which `next_update` has something.
    pub fn peers_with_updates(&self) -> impl Iterator<Item = Peer> {
        let due = self.lobby.members.iter().filter_map(|member| {
            let line = member.line.as_ref()?;
            self.due(member, line).map(|_| line.peer)
        });
        due.chain(self.dismissed.iter().map(|&(peer, _)| peer))
    }

    /// `address` is the one by which other machines reach the server.
    pub fn next_update(&mut self, peer: Peer, address: Option<&str>) -> Option<Update> {
        if let Some(index) = self.dismissed.iter().position(|&(other, _)| other == peer) {
            return Some(Update::Refused(self.dismissed.remove(index).1));
        }
        let index = self.index_of(peer)?;
        let member = &self.lobby.members[index];
        let mut line = member.line.clone()?;
        let id = member.view.id;
        let update = match self.due(member, &line)? {
            Due::Offer => {
                line.has_offer = true;
                Update::Offer(self.lobby.offer.clone())
            }
            Due::Lobby => {
                line.has_lobby = true;
                Update::Lobby(self.lobby_for(id, address))
            }
            Due::Start => Update::Start(Box::new(start(self.referee.as_ref()?, id, &mut line))),
            Due::News => Update::News(news(self.referee.as_ref()?, id, &mut line)),
            Due::Here => Update::Here,
        };
        // Changes of the lobby, however many, must not hold back the match's heartbeat.
        if !matches!(update, Update::Lobby(_)) {
            line.told = self.now;
        }
        self.lobby.members[index].line = Some(line);
        Some(update)
    }

    fn lobby_for(&self, you: u32, address: Option<&str>) -> Lobby {
        Lobby {
            code: self.lobby.code.clone(),
            address: address.map(str::to_owned),
            you,
            members: self.lobby.members.iter().map(|member| member.view.clone()).collect(),
            computers: self.lobby.computers,
            locked: self.lobby.locked,
            turn: self.lobby.turn,
        }
    }
}

fn start(referee: &Referee, member: u32, line: &mut Line) -> Start {
    let record = &referee.record;
    line.of = record.number;
    line.journal_bytes = 0;
    line.echo = None;
    let mut lineup = record.lineup.clone();
    lineup.viewer = referee.seat_of(member).map(|seat| seat as u8);
    let news = news(referee, member, line);
    Start { number: record.number, offer: record.offer.clone(), seed: record.seed, lineup, news }
}

fn news(referee: &Referee, member: u32, line: &mut Line) -> News {
    let record = &referee.record;
    let journal = record.journal[line.journal_bytes..].to_owned();
    line.journal_bytes = record.journal.len();
    line.own_bytes = 0;
    line.has_end = referee.end.is_some();
    let taken = referee.seat_of(member).map(|seat| record.seats[seat].taken);
    News { now: record.now, taken, echo: line.echo.take(), journal, end: referee.end }
}
