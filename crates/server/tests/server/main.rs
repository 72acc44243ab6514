//! The real server, on loopback: what strangers and other sites get, and matches between scripts.

mod scripts;
mod strangers;
mod support;
