//! The owner's page, which opens the server to other machines and shows its address.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use fangkuai_kit::{Lang, Phrase};
use maud::{DOCTYPE, html};

use crate::app::{App, Remote};
use crate::guard::is_here;
use crate::qr;

const TITLE: Phrase = Phrase { en: "Your fangkuai server", zh: "你的方块服务器" };
const IS_CLOSED: Phrase = Phrase {
    en: "Only this computer can reach the server.",
    zh: "只有这台电脑能访问服务器。",
};
const IS_OPEN: Phrase = Phrase {
    en: "Other computers and phones play at this address:",
    zh: "其他电脑和手机可以用这个地址来玩：",
};
const OPEN: Phrase = Phrase { en: "Open it to this network", zh: "向本网络开放" };
const CLOSE: Phrase = Phrase { en: "Let no more in", zh: "停止开放" };
const PLAY: Phrase = Phrase { en: "Play on this computer", zh: "在这台电脑上玩" };
const TEACH: Phrase = Phrase { en: "The teachers' pages", zh: "教师页面" };
const ROOMS: Phrase = Phrase { en: "Rooms now open: {}", zh: "当前房间数：{}" };
const STYLE: &str = "body { font: 1.2rem/1.5 system-ui; max-width: 32rem; margin: 2rem auto; \
    padding: 0 1rem } svg { display: block; width: min(100%, 22rem) } button { font: inherit; \
    padding: 0.5rem 1rem }";

/// The key alone is not enough, since it travels in plain HTTP and stays in a browser's history.
fn is_owner(app: &App, key: &str, remote: Remote, headers: &HeaderMap) -> bool {
    is_here(app, remote, headers) && key == app.owner_key
}

pub async fn page(
    State(app): State<Arc<App>>,
    Path(key): Path<String>,
    Extension(remote): Extension<Remote>,
    headers: HeaderMap,
) -> Response {
    if !is_owner(&app, &key, remote, &headers) {
        return StatusCode::NOT_FOUND.into_response();
    }
    let wanted = headers.get(header::ACCEPT_LANGUAGE).map(|value| value.as_bytes());
    let is_chinese = wanted.is_some_and(|wanted| wanted.starts_with(b"zh"));
    let (lang, tag) = if is_chinese { (Lang::Zh, "zh") } else { (Lang::En, "en") };
    let addresses = app.public_addresses();
    let (state, button, action) =
        if addresses.is_empty() { (IS_CLOSED, OPEN, "open") } else { (IS_OPEN, CLOSE, "close") };
    let page = html! {
        (DOCTYPE)
        html lang=(tag) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                title { (TITLE.get(lang)) }
                style { (STYLE) }
            }
            body {
                h1 { (TITLE.get(lang)) }
                p { (state.get(lang)) }
                @for address in &addresses {
                    h2 { (address) }
                    (qr::svg(address))
                }
                @if app.doors.can_switch() && app.url.is_none() {
                    form method="post" action={ "/owner/" (key) "/" (action) } {
                        button { (button.get(lang)) }
                    }
                }
                p { (ROOMS.fill(lang, &[&app.hall.room_count()])) }
                p { a href="/" { (PLAY.get(lang)) } }
                p { a href="/teach" { (TEACH.get(lang)) } }
            }
        }
    };
    Html(page.into_string()).into_response()
}

pub async fn switch(
    State(app): State<Arc<App>>,
    Path((key, action)): Path<(String, String)>,
    Extension(remote): Extension<Remote>,
    headers: HeaderMap,
) -> Response {
    if !is_owner(&app, &key, remote, &headers) || !app.doors.can_switch() {
        return StatusCode::NOT_FOUND.into_response();
    }
    if !["open", "close"].contains(&action.as_str()) {
        return StatusCode::NOT_FOUND.into_response();
    }
    match app.switch_doors(action == "open").await {
        Ok(()) => Redirect::to(&format!("/owner/{key}")).into_response(),
        Err(error) => (StatusCode::CONFLICT, format!("{error:#}\n")).into_response(),
    }
}
