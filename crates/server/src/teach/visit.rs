//! What a page is given, and the kinds of answer that it has.

use std::fmt::Display;
use std::sync::Arc;

use anyhow::Result;
use axum::http::{HeaderValue, header};
use axum::response::{IntoResponse, Redirect, Response};
use fangkuai_kit::{Lang, Phrase};
use jiff::civil::Date;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use rusqlite::Connection;

use super::form::Form;
use crate::app::App;
use crate::limits::Address;
use crate::school::teachers::Teacher;
use crate::school::time;

pub const SESSION_COOKIE: &str = "fangkuai-teacher";
pub const LANG_COOKIE: &str = "fangkuai-lang";

pub type Page = Result<Response>;

pub struct Visit {
    pub app: Arc<App>,
    pub lang: Lang,
    pub teacher: Option<Teacher>,
    /// The key in the cookie, which may be no session's.
    pub session: String,
    /// The form of a POST, or else the query.
    pub form: Form,
    pub path: String,
    /// What stands in the route's braces.
    pub parameter: String,
    pub from: Address,
    /// Whether it comes from the server's own machine, and whether by HTTPS.
    pub is_here: bool,
    pub is_encrypted: bool,
}

impl Visit {
    /// Whether a password could be sent without crossing a network in the clear.
    pub fn is_private(&self) -> bool {
        self.is_here || self.is_encrypted
    }

    pub fn read<T>(&self, read: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.app.school.read(read)
    }

    pub fn write<T>(&self, change: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.app.school.write(change)
    }

    /// The id of the teacher, on a route that only a signed-in one reaches.
    pub fn teacher_id(&self) -> i64 {
        self.teacher.as_ref().map_or(0, |teacher| teacher.id)
    }

    /// A page is drawn in the browser's own font, so its words need no room on a canvas.
    pub fn say(&self, en: &'static str, zh: &'static str) -> &'static str {
        Phrase { en, zh }.get(self.lang)
    }

    pub fn fill(&self, en: &'static str, zh: &'static str, values: &[&dyn Display]) -> String {
        Phrase { en, zh }.fill(self.lang, values)
    }

    pub fn day(&self, day: Date) -> String {
        let is_this_year = day.year() == time::day_of(time::now()).year();
        let format = match is_this_year {
            true => self.say("%a %-d %b", "%-m月%-d日"),
            false => self.say("%-d %b %Y", "%Y年%-m月%-d日"),
        };
        day.strftime(format).to_string()
    }

    /// A day that is written as `2027-01-31`, or begins so.
    pub fn written_day(&self, text: &str) -> String {
        text.get(..10).and_then(|day| day.parse().ok()).map_or(text.to_owned(), |day| self.day(day))
    }

    pub fn moment(&self, at: i64) -> String {
        format!("{} {}", self.day(time::day_of(at)), time::local(at).strftime("%H:%M"))
    }

    pub fn mode_title(&self, game: &str, mode: &str) -> String {
        let catalog = self.app.school.catalog;
        catalog.mode(game, mode).map_or(mode.to_owned(), |mode| catalog.full_title(mode, self.lang))
    }

    /// A cookie for the teachers' pages alone, which no script reads and no other site's request has.
    pub fn with_cookie(
        &self,
        mut response: Response,
        name: &str,
        value: &str,
        seconds: Option<i64>,
    ) -> Page {
        let secure = if self.is_encrypted { "; Secure" } else { "" };
        let age = seconds.map(|seconds| format!("; Max-Age={seconds}")).unwrap_or_default();
        let cookie = format!("{name}={value}; Path=/teach; HttpOnly; SameSite=Strict{secure}{age}");
        response.headers_mut().append(header::SET_COOKIE, HeaderValue::from_str(&cookie)?);
        Ok(response)
    }
}

pub fn go_to(path: &str) -> Page {
    Ok(Redirect::to(path).into_response())
}

/// The name may be anybody's text, so all of it is escaped.
pub fn download(name: &str, content_type: &'static str, bytes: Vec<u8>) -> Page {
    let name = name.replace(['/', '\\'], "-");
    let attachment =
        format!("attachment; filename*=UTF-8''{}", utf8_percent_encode(&name, NON_ALPHANUMERIC));
    let headers = [
        (header::CONTENT_TYPE, content_type.to_owned()),
        (header::CONTENT_DISPOSITION, attachment),
    ];
    Ok((headers, bytes).into_response())
}
