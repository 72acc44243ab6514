//! The addresses on which the server listens, and the connections that come in by them.

use std::net::{IpAddr, SocketAddr};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc::{Receiver, Sender, channel};
use tokio::task::AbortHandle;

use crate::limits::lock;

pub type Arrival = (TcpStream, SocketAddr);

pub struct Doors {
    /// The address that was asked for, with its real port.
    pub first: SocketAddr,
    /// Those that the owner has opened since, each with its task.
    opened: Mutex<Vec<(SocketAddr, AbortHandle)>>,
    network: fn() -> Vec<IpAddr>,
    arrivals: Sender<Arrival>,
}

/// This machine's addresses on its networks.
pub fn network_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable =
        interfaces.filter(|interface| !interface.is_loopback() && !interface.is_link_local());
    usable.map(|interface| interface.ip()).filter(IpAddr::is_ipv4).collect()
}

async fn accept(listener: TcpListener, arrivals: Sender<Arrival>) {
    loop {
        match listener.accept().await {
            Ok(arrival) => drop(arrivals.send(arrival).await),
            // The process is out of file descriptors until some connection ends.
            Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
        }
    }
}

async fn bind(address: SocketAddr) -> Result<TcpListener> {
    TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))
}

impl Doors {
    pub async fn new(
        address: SocketAddr,
        network: fn() -> Vec<IpAddr>,
    ) -> Result<(Doors, Receiver<Arrival>)> {
        let listener = bind(address).await?;
        let first = listener.local_addr()?;
        let (arrivals, receiver) = channel(16);
        tokio::spawn(accept(listener, arrivals.clone()));
        Ok((Doors { first, opened: Mutex::default(), network, arrivals }, receiver))
    }

    /// Whether the owner's page decides if other machines can come in.
    pub fn can_switch(&self) -> bool {
        self.first.ip().is_loopback()
    }

    /// Listens on the machine's networks too, by the same port.
    pub async fn open(&self) -> Result<()> {
        let addresses = (self.network)();
        ensure!(!addresses.is_empty(), "this computer is on no network");
        for ip in addresses {
            let address = SocketAddr::new(ip, self.first.port());
            if !self.for_others().contains(&address) {
                let task = tokio::spawn(accept(bind(address).await?, self.arrivals.clone()));
                lock(&self.opened).push((address, task.abort_handle()));
            }
        }
        Ok(())
    }

    pub fn close(&self) {
        for (_, task) in lock(&self.opened).drain(..) {
            task.abort();
        }
    }

    /// The addresses by which other machines can come in.
    pub fn for_others(&self) -> Vec<SocketAddr> {
        if self.first.ip().is_unspecified() {
            (self.network)().into_iter().map(|ip| SocketAddr::new(ip, self.first.port())).collect()
        } else if self.can_switch() {
            lock(&self.opened).iter().map(|&(address, _)| address).collect()
        } else {
            vec![self.first]
        }
    }
}
