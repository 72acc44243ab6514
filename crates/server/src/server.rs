//! Setting the server up, its routes, and serving connections.

use std::io::IsTerminal;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::Redirect;
use axum::routing::{get, post};
use axum::{Router, middleware};
use fangkuai_class::card_code;
use fangkuai_kit::Catalog;
use fangkuai_online::{RoomModes, plain_code};
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::sync::Semaphore;
use tokio::sync::mpsc::Receiver;
use tower_http::services::ServeDir;

use crate::app::{App, LANE_WIDTHS, OPENED, Remote};
use crate::database::{self, Database};
use crate::doors::{Arrival, Doors, network_addresses};
use crate::guesses::{self, Guesses};
use crate::hall::Hall;
use crate::limits::{Address, LONGEST_VISIT, PATIENCE, WAITING_PARTS};
use crate::live::Live;
use crate::school::teachers::{self, Purpose};
use crate::school::{School, backup};
use crate::{guard, owner, pupil_socket, qr, socket, teach};

const NO_SITE: &str = "This server has rooms for the fangkuai program, but no page. Build the page \
    with crates/web/build, or name its folder with --site.\n";
const LONGEST_HEADER: usize = 16 << 10;

pub struct Options {
    pub listen: SocketAddr,
    /// The folder of the database.
    pub data: PathBuf,
    pub site: Option<PathBuf>,
    /// The address of a proxy in front of the server.
    pub url: Option<String>,
    /// Lists the addresses that the owner's page opens.
    pub network: fn() -> Vec<IpAddr>,
}

impl Options {
    pub fn new(listen: SocketAddr, data: PathBuf) -> Options {
        Options { listen, data, site: None, url: None, network: network_addresses }
    }
}

pub struct Server {
    app: Arc<App>,
    arrivals: Receiver<Arrival>,
    site: Option<PathBuf>,
    /// The path of the link that makes the first teacher, while there is none.
    first_link: Option<String>,
    _folder_lock: std::fs::File,
}

/// A link's answer does not say whether its card is right.
async fn card_link(Path(code): Path<String>) -> Redirect {
    Redirect::temporary(&format!("/?card={}", card_code(&code).unwrap_or_default()))
}

/// The page's own files have relative addresses, so it is served from the top alone.
async fn room_link(Path(code): Path<String>) -> Result<Redirect, StatusCode> {
    let code = plain_code(&code).ok_or(StatusCode::NOT_FOUND)?;
    Ok(Redirect::temporary(&format!("/?room={code}")))
}

impl Server {
    /// Listens already, and serves once `run` is called.
    pub async fn new(catalog: Catalog, modes: RoomModes, options: Options) -> Result<Server> {
        let Options { listen, data, site, url, network } = options;
        let (doors, arrivals) = Doors::new(listen, network).await?;
        let _folder_lock = backup::lock_folder(&data)?;
        let (database, school) = (Database::open(&data)?, School::open(catalog, &data)?);
        if doors.can_switch()
            && url.is_none()
            && school
                .read(|db| database::setting(db, OPENED))?
                .is_some_and(|opened| opened == "true")
            && let Err(error) = doors.open().await
        {
            eprintln!("fangkuai-server: other machines cannot come in: {error:#}");
        }
        let owner_key = crate::school::secrets::new_key();
        let first_link = school.write(|db| match teachers::all(db)?[..] {
            [] => teachers::make_link(db, Purpose::First).map(Some),
            _ => Ok(None),
        })?;
        let app = App {
            hall: Hall::new(catalog, modes, database)?,
            doors,
            url,
            owner_key,
            has_site: site.is_some(),
            room_modes: modes,
            school,
            live: Live::new(),
            card_guesses: Guesses::new(guesses::CARDS),
            password_guesses: Guesses::new(guesses::PASSWORDS),
            parts: Arc::new(Semaphore::new(WAITING_PARTS)),
            lanes: LANE_WIDTHS.map(|width| Arc::new(Semaphore::new(width))),
        };
        app.note_addresses()?;
        Ok(Server { app: Arc::new(app), arrivals, site, first_link, _folder_lock })
    }

    /// The address for this machine.
    pub fn address(&self) -> String {
        self.app.own_address()
    }

    pub fn owner_link(&self) -> String {
        format!("{}/owner/{}", self.address(), self.app.owner_key)
    }

    /// What the owner is told at the start. Its first line holds the address.
    pub fn greeting(&self) -> String {
        let mut text = format!("fangkuai-server is at {}\n", self.address());
        text += &format!("Its owner's page is {}\n", self.owner_link());
        let for_teachers = self.app.teachers_address();
        text += &match &self.first_link {
            Some(path) => format!("A teacher sets her password, once, at {for_teachers}{path}\n"),
            None => format!("Teachers sign in at {for_teachers}/teach\n"),
        };
        let addresses = self.app.public_addresses();
        for address in &addresses {
            text += &format!("Other machines play at {address}\n");
        }
        match addresses.first() {
            Some(address) if std::io::stdout().is_terminal() => text += &qr::for_terminal(address),
            Some(_) => {}
            None => text += "Other machines cannot come in until you open it on that page.\n",
        }
        if self.site.is_none() {
            text += NO_SITE;
        }
        text
    }

    fn routes(&self) -> Router {
        let routes = Router::new()
            .route("/socket", get(socket::upgrade))
            .route("/r/{code}", get(room_link))
            .route("/r/{code}/", get(room_link))
            .route(fangkuai_class::protocol::PATH, get(pupil_socket::upgrade))
            .route("/c", get(|| card_link(Path(String::new()))))
            .route("/c/", get(|| card_link(Path(String::new()))))
            .route("/c/{code}", get(card_link))
            .route("/c/{code}/", get(card_link))
            .merge(teach::router())
            .route("/owner/{key}", get(owner::page))
            .route("/owner/{key}/{action}", post(owner::switch));
        let routes = match &self.site {
            Some(site) => routes.fallback_service(ServeDir::new(site)),
            None => routes.route("/", get(NO_SITE)),
        };
        let guard = middleware::from_fn_with_state(self.app.clone(), guard::guard);
        routes.layer(guard).with_state(self.app.clone())
    }

    /// Never returns.
    pub async fn run(mut self) {
        let app = self.app.clone();
        tokio::spawn(async move { app.hall.keep_time().await });
        let routes = TowerToHyperService::new(self.routes());
        while let Some((stream, remote)) = self.arrivals.recv().await {
            let Some(permit) = self.app.hall.limits.connect(Address::of(remote.ip())) else {
                continue;
            };
            // Without this the system would hold small messages back. It fails only on a
            // connection that has ended.
            let _ = stream.set_nodelay(true);
            let routes = routes.clone();
            let service = service_fn(move |mut request| {
                request.extensions_mut().insert(Remote(remote));
                routes.call(request)
            });
            let mut http = hyper::server::conn::http1::Builder::new();
            http.timer(TokioTimer::new())
                .header_read_timeout(PATIENCE)
                .max_buf_size(LONGEST_HEADER);
            let serving = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
            tokio::spawn(async move {
                // A connection that fails is its client's concern alone.
                let _ = tokio::time::timeout(LONGEST_VISIT, serving).await;
                drop(permit);
            });
        }
    }
}
