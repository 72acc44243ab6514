//! What all requests share.

use std::net::SocketAddr;

use crate::doors::Doors;
use crate::hall::Hall;

pub struct App {
    pub hall: Hall,
    pub doors: Doors,
    /// The address of a proxy in front of the server, such as `https://games.example`.
    pub url: Option<String>,
    /// In the link to the owner's page. It is new with every start.
    pub owner_key: String,
}

/// The other end of a request's connection.
#[derive(Clone, Copy)]
pub struct Remote(pub SocketAddr);

impl App {
    /// What to type on another machine. There is none while the server is closed to them.
    pub fn public_addresses(&self) -> Vec<String> {
        match &self.url {
            Some(url) => vec![url.clone()],
            None => self.doors.for_others().iter().map(|door| format!("http://{door}")).collect(),
        }
    }
}
