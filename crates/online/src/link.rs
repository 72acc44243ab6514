//! A room's code, and the link that leads to it.

use std::fmt;

use anyhow::{Context, Result, ensure};

/// The server's usual port.
pub const PORT: u16 = 8426;
/// The letters of the server's codes. None can be mistaken for another, and they spell no words.
pub const CODE_LETTERS: &[u8] = b"BCDFGHJKMNPQRSTVWXZ2346789";
pub const SHORT_CODE_LENGTH: usize = 6;
/// A code of at least this length opens its room, if nobody has it.
pub const OWN_CODE_LENGTH: usize = 12;
const LONGEST_CODE: usize = 64;

/// A code in capitals and without spaces, if it can be one.
pub fn plain_code(text: &str) -> Option<String> {
    let code = text.split_whitespace().collect::<String>().to_ascii_uppercase();
    let is_plain = code.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    (is_plain && (1..=LONGEST_CODE).contains(&code.len())).then_some(code)
}

/// A server, and perhaps one of its rooms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// Such as `http://192.168.1.5:8426`.
    pub server: String,
    pub code: Option<String>,
}

impl Link {
    /// Reads a room's link or a server's address. Without a scheme it is plain HTTP, on the usual
    /// port unless it names another.
    pub fn parse(text: &str) -> Result<Link> {
        let text = text.trim().split(['?', '#']).next().unwrap_or_default().to_lowercase();
        let (scheme, rest) = text.split_once("://").unwrap_or(("", &text));
        ensure!(["", "http", "https"].contains(&scheme), "a link begins with http:// or https://");
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        let is_plain = host.bytes().all(|b| b.is_ascii_alphanumeric() || b".-_:[]".contains(&b));
        ensure!(is_plain && (1..=260).contains(&host.len()), "expected a server's address");
        let code = match path.trim_end_matches('/') {
            "" => None,
            path => Some(path.strip_prefix("r/").and_then(plain_code).context(
                "a room's link ends with /r/ and a code of up to 64 letters, digits and hyphens",
            )?),
        };
        let server = match scheme {
            "" if host.contains(':') && !host.ends_with(']') => format!("http://{host}"),
            "" => format!("http://{host}:{PORT}"),
            _ => format!("{scheme}://{host}"),
        };
        Ok(Link { server, code })
    }

    /// The address of the server's WebSocket.
    pub fn socket(&self) -> String {
        format!("{}/socket", self.server.replacen("http", "ws", 1))
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.code {
            Some(code) => write!(f, "{}/r/{code}", self.server),
            None => f.write_str(&self.server),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_read_as_people_write_it() {
        let read = |text| Link::parse(text).unwrap().to_string();
        assert_eq!(read(" HTTP://Host:81/r/bcd234/?x=1\r\n"), "http://host:81/r/BCD234");
        assert_eq!(read("10.0.0.5/r/BCD234"), "http://10.0.0.5:8426/r/BCD234");
        assert_eq!(read("[::1]"), "http://[::1]:8426");
        assert_eq!(Link::parse("https://a.example/").unwrap().socket(), "wss://a.example/socket");
        for bad in ["", "ftp://a", "http://", "http://a/b", "http://a/r/", "a@b/r/C", "a/r/方"] {
            assert!(Link::parse(bad).is_err(), "{bad}");
        }
    }
}
