//! The real server, on loopback: what strangers and other sites get, matches between scripts, and
//! classes.

mod classes;
mod keeping;
mod program;
mod pupil_scripts;
mod rights;
mod school;
mod scripts;
mod strangers;
mod support;
