//! The arcade in a web page.
