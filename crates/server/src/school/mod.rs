//! Teachers, classes, pupils and their rounds, in the database. Nothing here knows of HTTP.
//!
//! A [`School`] lends connections. The modules behind it are functions over one connection, and
//! check no rights: their callers do.

pub mod assignments;
pub mod backup;
pub mod check;
pub mod classes;
pub mod drafts;
mod fault;
mod pool;
pub mod progress;
pub mod pupils;
pub mod results;
pub mod roster;
pub mod rounds;
pub mod secrets;
mod sql;
pub mod teachers;
pub mod time;

pub use fault::{Fault, fault};
pub use pool::School;
