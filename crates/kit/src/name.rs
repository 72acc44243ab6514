//! Short names that are kept in place, so that actions stay small and can be copied.

use std::fmt;

/// One to `N` small letters and hyphens.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name<const N: usize>([u8; N]);

impl<const N: usize> Name<N> {
    pub const fn parse(text: &str) -> Option<Name<N>> {
        let (text, mut name, mut at) = (text.as_bytes(), [0; N], 0);
        while at < text.len() && at < N && matches!(text[at], b'a'..=b'z' | b'-') {
            name[at] = text[at];
            at += 1;
        }
        if at > 0 && at == text.len() { Some(Name(name)) } else { None }
    }
}

impl<const N: usize> fmt::Display for Name<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(str::from_utf8(&self.0).map_err(|_| fmt::Error)?.trim_end_matches('\0'))
    }
}

impl<const N: usize> fmt::Debug for Name<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
