//! The page's WebSockets, which `page/socket.js` holds.

use anyhow::Result;
use fangkuai_arcade::{ClassNetwork, Network};
use fangkuai_catalog::ROOM_MODES;
use fangkuai_online::{Connection, Incoming, RoomModes};

use super::messages::{Purpose, ToPage};
use super::wire::{ask, tell};

pub struct WebNetwork(pub Purpose);

/// The address of the page's own server.
pub fn origin() -> String {
    ask(&ToPage::Origin)
}

impl Connection for WebNetwork {
    fn open(&mut self, address: &str) {
        tell(&ToPage::SocketOpen { purpose: self.0, address }, &[]);
    }

    fn send(&mut self, text: String) {
        tell(&ToPage::SocketSend { purpose: self.0 }, text.as_bytes());
    }

    fn receive(&mut self) -> Option<Incoming> {
        Some(match tell(&ToPage::SocketReceive { purpose: self.0 }, &[])?.split_first()? {
            (b'o', _) => Incoming::Opened,
            (b't', text) => Incoming::Text(String::from_utf8_lossy(text).into_owned()),
            _ => Incoming::Closed,
        })
    }

    fn close(&mut self) {
        tell(&ToPage::SocketClose { purpose: self.0 }, &[]);
    }
}

impl Network for WebNetwork {
    fn modes(&self) -> RoomModes {
        ROOM_MODES
    }

    fn server(&self) -> String {
        origin()
    }

    fn reaches_any_server(&self) -> bool {
        false
    }

    fn remember(&mut self, _server: &str) {}

    fn secret(&mut self, _server: &str, _player: &str) -> Result<String> {
        Ok(ask(&ToPage::Secret))
    }
}

impl ClassNetwork for WebNetwork {
    fn only_server(&self) -> Option<String> {
        Some(origin())
    }

    fn now(&self) -> i64 {
        ask::<(i64, i32)>(&ToPage::Now).0
    }

    fn pause(&self) -> Option<fn()> {
        None
    }
}
