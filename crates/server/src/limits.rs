//! What one address, one connection and everybody together may use.
//!
//! A class of 40 behind one address stays under all of these. The server's own machine is exempt
//! from those for an address, except for guessing codes.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub const CONNECTIONS: usize = 5000;
/// A browser opens up to six for the page, and one for its room.
pub const CONNECTIONS_AN_ADDRESS: usize = 400;
pub const ROOMS: usize = 2000;
pub const ROOMS_AN_ADDRESS: usize = 100;
/// The setups and journals of all rooms. The database holds some of the same, and nothing else.
pub const ROOM_BYTES: usize = 256 << 20;
/// Messages on one connection. Every kilobyte counts as one more.
pub const MESSAGES: Rate = Rate { at_once: 600.0, a_second: 120.0 };
/// Codes that lead nowhere, and rooms that are opened.
pub const TRIES: Rate = Rate { at_once: 120.0, a_second: 0.5 };
/// Entries into rooms, each of which is sent a whole match.
pub const ENTRIES: Rate = Rate { at_once: 240.0, a_second: 10.0 };
/// The parts of messages on a pupil's connection. More are not refused, but read later.
pub const PUPILS_MESSAGES: Rate = Rate { at_once: 200.0, a_second: 50.0 };
pub const CONNECTIONS_A_PUPIL: usize = 16;
/// The parts of all pupils' long messages that wait for their ends, each of up to 64 KiB.
pub const WAITING_PARTS: usize = 4096;

/// For a request's header, for a greeting, and for a client to take a message.
pub const PATIENCE: Duration = Duration::from_secs(15);
pub const LONGEST_SILENCE: Duration = Duration::from_secs(90);
/// For a connection that is not a room's.
pub const LONGEST_VISIT: Duration = Duration::from_secs(600);
/// For one of a computer's moves.
pub const LONGEST_THOUGHT: Duration = Duration::from_secs(3);

/// A room in which a game has panicked is closed, and nothing else is left half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, Copy)]
pub struct Rate {
    pub at_once: f64,
    pub a_second: f64,
}

/// A token bucket.
pub(crate) struct Allowance {
    rate: Rate,
    left: f64,
    counted: Instant,
}

impl Allowance {
    pub fn new(rate: Rate) -> Allowance {
        Allowance { rate, left: rate.at_once, counted: Instant::now() }
    }

    fn left(&mut self) -> f64 {
        let now = Instant::now();
        let earned = (now - self.counted).as_secs_f64() * self.rate.a_second;
        self.left = (self.left + earned).min(self.rate.at_once);
        self.counted = now;
        self.left
    }

    /// Returns whether so much was left.
    pub fn spend(&mut self, cost: f64) -> bool {
        let has_enough = self.left() >= cost;
        if has_enough {
            self.left -= cost;
        }
        has_enough
    }

    fn is_full(&mut self) -> bool {
        self.left() >= self.rate.at_once
    }
}

/// Where a client is. One IPv6 network has so many addresses that they count as one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Address(IpAddr);

impl Address {
    pub fn of(ip: IpAddr) -> Address {
        match ip.to_canonical() {
            IpAddr::V6(ip) if !ip.is_loopback() => {
                Address(Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into())
            }
            ip => Address(ip),
        }
    }

    pub fn is_own_machine(self) -> bool {
        self.0.is_loopback()
    }
}

struct Usage {
    connections: usize,
    tries: Allowance,
    entries: Allowance,
}

#[derive(Default)]
struct Counts {
    connections: usize,
    by_address: HashMap<Address, Usage>,
}

impl Counts {
    fn of(&mut self, address: Address) -> &mut Usage {
        self.by_address.entry(address).or_insert_with(|| Usage {
            connections: 0,
            tries: Allowance::new(TRIES),
            entries: Allowance::new(ENTRIES),
        })
    }
}

#[derive(Clone, Default)]
pub(crate) struct Limits(Arc<Mutex<Counts>>);

/// Counts as a connection until it is dropped.
pub(crate) struct Permit(Limits, Address);

impl Limits {
    pub fn connect(&self, address: Address) -> Option<Permit> {
        let mut counts = lock(&self.0);
        if counts.connections >= CONNECTIONS {
            return None;
        }
        let usage = counts.of(address);
        if usage.connections >= CONNECTIONS_AN_ADDRESS && !address.is_own_machine() {
            return None;
        }
        usage.connections += 1;
        counts.connections += 1;
        Some(Permit(self.clone(), address))
    }

    pub fn spend_entry(&self, address: Address) -> bool {
        address.is_own_machine() || lock(&self.0).of(address).entries.spend(1.0)
    }

    pub fn has_tries(&self, address: Address) -> bool {
        lock(&self.0).of(address).tries.left() >= 1.0
    }

    pub fn spend_try(&self, address: Address) {
        lock(&self.0).of(address).tries.spend(1.0);
    }

    /// Forgets the addresses about which there is nothing to remember.
    pub fn tidy(&self) {
        lock(&self.0).by_address.retain(|_, usage| {
            usage.connections > 0 || !usage.tries.is_full() || !usage.entries.is_full()
        });
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = lock(&self.0.0);
        counts.connections -= 1;
        counts.of(self.1).connections -= 1;
    }
}
