//! The teachers' pages: ordinary HTML and forms, in both languages.
//!
//! `routes` has the one table of them, which says for each what it is about. It looks that up among
//! the signed-in teacher's own classes before a page is called, so no page checks a right itself.
//! A page is a plain function of a `Visit`, and runs away from the thread that drives the rooms.

mod account;
mod assignment;
mod cards;
mod charts;
mod choices;
mod class;
mod form;
mod home;
mod layout;
mod new_work;
mod now;
mod pupil;
mod review;
mod routes;
mod sign_in;
mod visit;

pub use routes::{router, teachers_routes};
