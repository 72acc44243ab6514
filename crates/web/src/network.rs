//! The page's WebSocket, which `page/socket.js` holds.

use anyhow::Result;
use fangkuai_arcade::Network;
use fangkuai_catalog::ROOM_MODES;
use fangkuai_online::{Connection, Incoming, RoomModes};

use super::messages::ToPage;
use super::wire::{ask, tell};

pub struct WebNetwork;

impl Connection for WebNetwork {
    fn open(&mut self, address: &str) {
        tell(&ToPage::SocketOpen { address }, &[]);
    }

    fn send(&mut self, text: String) {
        tell(&ToPage::SocketSend, text.as_bytes());
    }

    fn receive(&mut self) -> Option<Incoming> {
        Some(match tell(&ToPage::SocketReceive, &[])?.split_first()? {
            (b'o', _) => Incoming::Opened,
            (b't', text) => Incoming::Text(String::from_utf8_lossy(text).into_owned()),
            _ => Incoming::Closed,
        })
    }

    fn close(&mut self) {
        tell(&ToPage::SocketClose, &[]);
    }
}

impl Network for WebNetwork {
    fn modes(&self) -> RoomModes {
        ROOM_MODES
    }

    fn server(&self) -> String {
        ask(&ToPage::Origin)
    }

    fn reaches_any_server(&self) -> bool {
        false
    }

    fn remember(&mut self, _server: &str) {}

    fn secret(&mut self) -> Result<String> {
        Ok(ask(&ToPage::Secret))
    }
}
