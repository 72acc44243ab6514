//! All rooms: finding one by its code, and the clock that drives them.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use fangkuai_kit::{Catalog, TICKS_PER_SECOND};
use fangkuai_online::protocol::Hello;
use fangkuai_online::{
    OWN_CODE_LENGTH, Peer, Refusal, Room, RoomModes, SHORT_CODE_LENGTH, plain_code,
};
use tokio::sync::Notify;
use tokio::time::Instant;

use crate::database::Database;
use crate::limits::{Address, Limits, ROOM_BYTES, ROOMS, ROOMS_AN_ADDRESS, lock};
use crate::school::secrets::{new_code, random_number};
use crate::thinkers::Thinkers;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// A room is saved again after one tick for so many of its bytes, which bounds the disk's work.
const SAVED_BYTES_A_TICK: usize = 2048;

/// A room, with what the server knows about it.
pub struct Hosted {
    pub room: Room,
    /// For each connection, what wakes its task.
    pub wakers: HashMap<Peer, Arc<Notify>>,
    /// Whether it has been taken from the hall, so that its connections must end.
    pub is_closed: bool,
    opened_from: Option<Address>,
    saved_revision: Option<(u64, usize)>,
    ticks_to_save: usize,
}

pub type SharedRoom = Arc<Mutex<Hosted>>;

impl Hosted {
    fn share(room: Room, opened_from: Option<Address>) -> SharedRoom {
        let saved_revision = room.revision().filter(|_| opened_from.is_none());
        let wakers = HashMap::new();
        let hosted = Hosted {
            room,
            wakers,
            is_closed: false,
            opened_from,
            saved_revision,
            ticks_to_save: 0,
        };
        Arc::new(Mutex::new(hosted))
    }

    pub fn wake(&self) {
        for peer in self.room.peers_with_updates() {
            if let Some(waker) = self.wakers.get(&peer) {
                waker.notify_one();
            }
        }
    }
}

pub struct Hall {
    pub limits: Limits,
    pub database: Database,
    modes: RoomModes,
    rooms: Mutex<HashMap<String, SharedRoom>>,
    /// The size of all rooms at the last tick.
    bytes: AtomicUsize,
    thinkers: Thinkers,
}

impl Hall {
    pub fn new(catalog: Catalog, modes: RoomModes, database: Database) -> Result<Hall> {
        let mut rooms = HashMap::new();
        for (code, text) in database.rooms()? {
            let restore = || Room::restore(modes, serde_json::from_str(&text)?, random_number());
            match restore() {
                Ok(room) => drop(rooms.insert(code, Hosted::share(room, None))),
                Err(error) => {
                    eprintln!("fangkuai-server: a stored room is dropped: {error:#}");
                    database.put_room(&code, None);
                }
            }
        }
        Ok(Hall {
            limits: Limits::default(),
            database,
            modes,
            rooms: Mutex::new(rooms),
            bytes: AtomicUsize::new(0),
            thinkers: Thinkers::new(catalog),
        })
    }

    pub fn room_count(&self) -> usize {
        lock(&self.rooms).len()
    }

    /// Lets a connection into the room that its greeting names or opens.
    pub fn enter(&self, from: Address, peer: Peer, hello: Hello) -> Result<SharedRoom, Refusal> {
        if !self.limits.spend_entry(from) {
            return Err(Refusal::Busy);
        }
        let code = hello.code.as_deref().map(|code| plain_code(code).unwrap_or_default());
        let mut rooms = lock(&self.rooms);
        let found = code.as_ref().and_then(|code| rooms.get(code)).cloned();
        // A right code is refused too, or the answer would tell a guesser which it was. Whoever is
        // in the room already may always come back.
        let is_member = found.as_ref().is_some_and(|room| lock(room).room.knows(&hello.secret));
        if !is_member && !self.limits.has_tries(from) {
            return Err(Refusal::TooManyTries);
        }
        if let Some(room) = found {
            lock(&room).room.enter(peer, hello)?;
            return Ok(room);
        }
        let may_open = code.as_ref().is_none_or(|code| code.len() >= OWN_CODE_LENGTH);
        let Some(offer) = hello.offer.clone().filter(|_| may_open) else {
            self.limits.spend_try(from);
            return Err(Refusal::NoSuchRoom);
        };
        if !from.is_own_machine() {
            self.limits.spend_try(from);
        }
        self.make_space(&mut rooms, from)?;
        let mut code = code.unwrap_or_else(|| new_code(SHORT_CODE_LENGTH));
        while rooms.contains_key(&code) {
            code = new_code(SHORT_CODE_LENGTH);
        }
        let mut room = Room::new(self.modes, code.clone(), offer, random_number())?;
        room.enter(peer, hello)?;
        let room = Hosted::share(room, Some(from));
        rooms.insert(code, room.clone());
        Ok(room)
    }

    /// At the limit of an address, one of its rooms that nobody is in gives way.
    fn make_space(
        &self,
        rooms: &mut HashMap<String, SharedRoom>,
        from: Address,
    ) -> Result<(), Refusal> {
        let own = || rooms.iter().filter(|(_, room)| lock(room).opened_from == Some(from));
        if !from.is_own_machine() && own().count() >= ROOMS_AN_ADDRESS {
            let (code, _) =
                own().find(|(_, room)| lock(room).room.is_idle()).ok_or(Refusal::Busy)?;
            self.close(&code.clone(), rooms);
        }
        // Half of the bytes are kept for the matches that are being played.
        if rooms.len() >= ROOMS || self.bytes.load(Ordering::Relaxed) > ROOM_BYTES / 2 {
            return Err(Refusal::Busy);
        }
        Ok(())
    }

    fn close(&self, code: &str, rooms: &mut HashMap<String, SharedRoom>) {
        let Some(room) = rooms.remove(code) else { return };
        let mut hosted = lock(&room);
        hosted.is_closed = true;
        for waker in hosted.wakers.values() {
            waker.notify_one();
        }
        if hosted.saved_revision.is_some() {
            self.database.put_room(code, None);
        }
    }

    /// Never returns.
    pub async fn keep_time(&self) {
        let mut due = Instant::now();
        for count in 0_u64.. {
            due += TICK;
            // After the machine has slept, the matches go on from where they were.
            if due.elapsed() > Duration::from_secs(1) {
                due = Instant::now();
            }
            tokio::time::sleep_until(due).await;
            self.tick();
            if count.is_multiple_of(600) {
                self.limits.tidy();
            }
        }
    }

    fn tick(&self) {
        let mut rooms = lock(&self.rooms);
        let mut closing = Vec::new();
        let (mut bytes, mut largest) = (0, (0, ""));
        for (code, room) in rooms.iter() {
            match catch_unwind(AssertUnwindSafe(|| self.tick_room(code, room))) {
                Ok(Some(size)) => {
                    bytes += size;
                    if size > largest.0 {
                        largest = (size, code);
                    }
                }
                Ok(None) | Err(_) => closing.push(code.clone()),
            }
        }
        if bytes > ROOM_BYTES {
            closing.push(largest.1.to_owned());
        }
        self.bytes.store(bytes, Ordering::Relaxed);
        for code in closing {
            self.close(&code, &mut rooms);
        }
    }

    /// Returns the room's size, or `None` if it is empty.
    fn tick_room(&self, code: &str, shared: &SharedRoom) -> Option<usize> {
        let hosted = &mut *lock(shared);
        if hosted.room.is_empty() {
            return None;
        }
        hosted.room.tick();
        hosted.wake();
        if let Some((id, question)) = hosted.room.new_question() {
            let shared = Arc::downgrade(shared);
            self.thinkers.ask(question, move |answer| {
                if let Some(shared) = shared.upgrade() {
                    lock(&shared).room.take_answer(id, answer);
                }
            });
        }
        hosted.ticks_to_save = hosted.ticks_to_save.saturating_sub(1);
        if hosted.ticks_to_save == 0 && hosted.room.revision() != hosted.saved_revision {
            hosted.saved_revision = hosted.room.revision();
            hosted.ticks_to_save = hosted.room.bytes() / SAVED_BYTES_A_TICK;
            let saved = hosted.room.saved().and_then(|saved| serde_json::to_string(&saved).ok());
            self.database.put_room(code, saved);
        }
        Some(hosted.room.bytes())
    }
}
