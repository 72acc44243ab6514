//! What all requests share.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use anyhow::Result;
use fangkuai_online::RoomModes;
use tokio::sync::Semaphore;

use crate::database;
use crate::doors::Doors;
use crate::guesses::Guesses;
use crate::hall::Hall;
use crate::live::Live;
use crate::school::School;

/// The database's settings: whether the server has been opened to other machines, and the
/// addresses from which the command line makes links for pupils and for teachers.
pub const OPENED: &str = "opened";
pub const PUPILS_ADDRESS: &str = "pupils-address";
pub const TEACHERS_ADDRESS: &str = "teachers-address";

/// Kinds of slow work, each with its own few threads, so that a flood of one holds up no other.
#[derive(Clone, Copy)]
pub enum Lane {
    Pages,
    Passwords,
    Pupils,
    Rounds,
}

/// The threads of each lane, in their order.
pub const LANE_WIDTHS: [usize; 4] = [4, 1, 2, 4];

pub struct App {
    pub hall: Hall,
    pub doors: Doors,
    /// The address of a proxy in front of the server, such as `https://games.example`.
    pub url: Option<String>,
    /// In the link to the owner's page. It is new with every start.
    pub owner_key: String,
    pub has_site: bool,
    pub room_modes: RoomModes,
    pub school: School,
    pub live: Live,
    pub card_guesses: Guesses,
    pub password_guesses: Guesses,
    /// See `limits::WAITING_PARTS`.
    pub parts: Arc<Semaphore>,
    pub lanes: [Arc<Semaphore>; 4],
}

/// The other end of a request's connection.
#[derive(Clone, Copy)]
pub struct Remote(pub SocketAddr);

impl App {
    /// Does work that may wait for the disk, or think, away from the thread that drives the rooms.
    pub async fn work<T: Send + 'static>(
        self: &Arc<App>,
        lane: Lane,
        work: impl FnOnce(&Arc<App>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (app, permit) =
            (self.clone(), self.lanes[lane as usize].clone().acquire_owned().await?);
        let with_permit = move || {
            let _permit = permit;
            work(&app)
        };
        tokio::task::spawn_blocking(with_permit).await?
    }

    /// The address for this machine.
    pub fn own_address(&self) -> String {
        let mut first = self.doors.first;
        if first.ip().is_unspecified() {
            first.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{first}")
    }

    /// The address on pupils' cards.
    pub fn pupils_address(&self) -> String {
        self.public_addresses().into_iter().next().unwrap_or_else(|| self.own_address())
    }

    /// An address at which a teacher can give her password.
    pub fn teachers_address(&self) -> String {
        self.url
            .clone()
            .filter(|url| url.starts_with("https:"))
            .unwrap_or_else(|| self.own_address())
    }

    pub fn note_addresses(&self) -> Result<()> {
        self.school.write(|db| {
            database::set(db, PUPILS_ADDRESS, &self.pupils_address())?;
            database::set(db, TEACHERS_ADDRESS, &self.teachers_address())
        })
    }

    /// Opens the server to other machines, or lets no more in. The choice is kept.
    pub async fn switch_doors(self: &Arc<App>, is_open: bool) -> Result<()> {
        if is_open {
            self.doors.open().await?;
        } else {
            self.doors.close();
        }
        let app = self.clone();
        let note = move || {
            app.school.write(|db| database::set(db, OPENED, &is_open.to_string()))?;
            app.note_addresses()
        };
        tokio::task::spawn_blocking(note).await?
    }

    /// What to type on another machine. There is none while the server is closed to them.
    pub fn public_addresses(&self) -> Vec<String> {
        match &self.url {
            Some(url) => vec![url.clone()],
            None => self.doors.for_others().iter().map(|door| format!("http://{door}")).collect(),
        }
    }
}
