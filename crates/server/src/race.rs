//! A race for a class. It is an ordinary room, whose host is the server itself, so that no pupil
//! can change its game or remove another, and the teacher can start it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use fangkuai_class::protocol::Race;
use fangkuai_kit::{Flags, Lang};
use fangkuai_online::protocol::{Hello, Lobby, Offer, Request, Update, VERSION};
use fangkuai_online::{Peer, RoomMode};
use serde_json::json;
use tokio::sync::mpsc;

use crate::app::App;
use crate::hall::SharedRoom;
use crate::limits::{Address, lock};
use crate::live::OpenRace;
use crate::school::secrets::new_key;
use crate::school::time::{HOUR, now};

/// No connection gets this number.
const HOST: Peer = Peer::MAX;
const LOOK_EVERY: Duration = Duration::from_millis(250);
/// A race that the teacher has forgotten to end takes no more pupils away from their work then.
const LONGEST: i64 = HOUR / 2;

/// Opens the room in the place of any earlier one, and tells the class.
pub fn open(app: &Arc<App>, class: i64, mode: &RoomMode, flags: &Flags, host: &str) -> Result<()> {
    let mut setup = (mode.mode.setup)(None)?;
    setup.take_flags(flags)?;
    let code = format!("{:.16}", new_key().to_uppercase());
    let hello = Hello {
        version: VERSION,
        code: Some(code.clone()),
        secret: new_key(),
        name: host.to_owned(),
        own: json!({}),
        offer: Some(Offer::new(mode.mode, setup.as_ref())),
    };
    let entered = app.hall.enter(Address::of([127, 0, 0, 1].into()), HOST, hello);
    let room = entered.map_err(|refusal| anyhow!(refusal.phrase().get(Lang::En)))?;
    ask(&room, Request::Watch(true));
    let (starter, starts) = mpsc::channel(1);
    let race = Race { game: mode.mode.game.to_owned(), code: code.clone() };
    let open =
        OpenRace { race, mode: mode.mode.name, opened_at: now(), members: Vec::new(), starter };
    lock(&app.live.races).insert(class, open);
    app.live.changed(class);
    tokio::spawn(be_host(app.clone(), class, code, room, starts));
    Ok(())
}

pub fn end(app: &App, class: i64) {
    lock(&app.live.races).remove(&class);
    app.live.changed(class);
}

fn ask(room: &SharedRoom, request: Request) {
    // The host asks for nothing that could be refused.
    let _ = lock(room).room.receive(HOST, request);
}

/// Says "ready" for everybody. A pupil who is alone races a computer.
fn start(room: &SharedRoom, lobby: &Lobby) {
    let racers = lobby.members.iter().filter(|member| !member.watching && !member.away).count();
    ask(room, Request::Computers(usize::from(racers == 1)));
    let hosted = &mut *lock(room);
    for &peer in hosted.wakers.keys() {
        let _ = hosted.room.receive(peer, Request::Ready { ready: true, turn: lobby.turn });
    }
}

async fn be_host(
    app: Arc<App>,
    class: i64,
    code: String,
    room: SharedRoom,
    mut starts: mpsc::Receiver<()>,
) {
    let (mut lobby, mut active_at) = (None, now());
    loop {
        tokio::time::sleep(LOOK_EVERY).await;
        ask(&room, Request::Idle { has: 0 });
        while let Some(update) = lock(&room).room.next_update(HOST, None) {
            if let Update::Lobby(new) = update {
                lobby = Some(new);
            }
        }
        let Some(lobby) = &lobby else { continue };
        if starts.try_recv().is_ok() {
            start(&room, lobby);
            active_at = now();
        }
        let mut races = lock(&app.live.races);
        let Some(open) = races.get_mut(&class).filter(|open| open.race.code == code) else { break };
        let racers = lobby.members.iter().skip(1).filter(|member| !member.away);
        open.members = racers.map(|member| (member.name.clone(), member.ready)).collect();
        drop(races);
        if now() > active_at + LONGEST || lock(&room).is_closed {
            end(&app, class);
        }
    }
    ask(&room, Request::Leave);
}
