//! Every route of the teachers' pages, and who may use it.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, get, on};
use fangkuai_kit::Lang;
use maud::html;

use super::form::Form;
use super::visit::{LANG_COOKIE, Page, SESSION_COOKIE, Visit, go_to};
use super::{
    account, assignment, cards, class, home, layout, new_work, now, pupil, review, sign_in,
};
use crate::app::{App, Lane, Remote};
use crate::guard;
use crate::school::assignments::{self, Assignment};
use crate::school::classes::{self, Class};
use crate::school::pupils::{self, Pupil};
use crate::school::{Fault, drafts, fault, rounds, teachers};

/// In bytes: a stranger's form, and a teacher's, which may hold the largest word list.
const SMALL_FORM: usize = 8 << 10;
const LARGE_FORM: usize = 20 << 20;
const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; form-action 'self'; base-uri 'none'";

/// What a route is about. All but the first two need a signed-in teacher, and the rest after the
/// third an id of something in one of her classes.
#[derive(Clone, Copy)]
enum About {
    Anybody(fn(&Visit) -> Page),
    /// It checks a password, so guesses are slowed.
    Password(fn(&Visit) -> Page),
    Teacher(fn(&Visit) -> Page),
    Class(fn(&Visit, &Class) -> Page),
    Pupil(fn(&Visit, &Class, Pupil) -> Page),
    Round(fn(&Visit, &Class, Pupil, i64) -> Page),
    Assignment(fn(&Visit, &Class, Assignment) -> Page),
    Draft(fn(&Visit, &Class, drafts::Draft) -> Page),
}

const GET: Method = Method::GET;
const POST: Method = Method::POST;

#[rustfmt::skip]
static ROUTES: &[(Method, &str, About)] = &[
    (GET,  "/teach",                          About::Anybody(home::page)),
    (GET,  "/teach/",                         About::Anybody(home::page)),
    (POST, "/teach/language",                 About::Anybody(account::set_language)),
    (POST, "/teach/sign-in",                  About::Password(sign_in::sign_in)),
    (GET,  "/teach/link/{key}",               About::Anybody(sign_in::link_page)),
    (POST, "/teach/link/{key}",               About::Anybody(sign_in::use_link)),
    (POST, "/teach/password",                 About::Password(account::change_password)),
    (GET,  "/teach/account",                  About::Teacher(account::page)),
    (POST, "/teach/sign-out",                 About::Teacher(account::sign_out)),
    (POST, "/teach/device",                   About::Teacher(account::link_a_device)),
    (POST, "/teach/invite",                   About::Teacher(account::invite)),
    (POST, "/teach/backup",                   About::Teacher(account::back_up)),
    (POST, "/teach/open",                     About::Teacher(account::open_doors)),
    (POST, "/teach/classes",                  About::Teacher(home::add_class)),
    (GET,  "/teach/class/{id}",               About::Class(now::page)),
    (POST, "/teach/class/{id}/games",         About::Class(now::close_games)),
    (POST, "/teach/class/{id}/race",          About::Class(now::race)),
    (GET,  "/teach/class/{id}/work",          About::Class(assignment::list)),
    (GET,  "/teach/class/{id}/new-work",      About::Class(new_work::page)),
    (POST, "/teach/class/{id}/new-work",      About::Class(new_work::add)),
    (GET,  "/teach/class/{id}/pupils",        About::Class(class::pupils)),
    (POST, "/teach/class/{id}/pupils",        About::Class(class::add_pupils)),
    (GET,  "/teach/class/{id}/report.csv",    About::Class(class::csv)),
    (GET,  "/teach/class/{id}/reports",       About::Class(pupil::all_reports)),
    (GET,  "/teach/class/{id}/cards",         About::Class(cards::of_class)),
    (GET,  "/teach/class/{id}/settings",      About::Class(class::settings)),
    (POST, "/teach/class/{id}/rename",        About::Class(class::rename)),
    (POST, "/teach/class/{id}/invite",        About::Class(account::invite_to_class)),
    (POST, "/teach/class/{id}/teachers",      About::Class(class::remove_teacher)),
    (POST, "/teach/class/{id}/erase",         About::Class(class::erase)),
    (GET,  "/teach/pupil/{id}",               About::Pupil(pupil::page)),
    (GET,  "/teach/pupil/{id}/report",        About::Pupil(pupil::report)),
    (GET,  "/teach/pupil/{id}/card",          About::Pupil(cards::of_pupil)),
    (POST, "/teach/pupil/{id}/card",          About::Pupil(cards::replace)),
    (POST, "/teach/pupil/{id}/change",        About::Pupil(class::change_pupil)),
    (POST, "/teach/pupil/{id}/merge",         About::Pupil(class::merge_pupil)),
    (POST, "/teach/pupil/{id}/erase",         About::Pupil(class::erase_pupil)),
    (GET,  "/teach/round/{id}",               About::Round(pupil::watch)),
    (GET,  "/teach/round/{id}/file",          About::Round(pupil::replay_file)),
    (GET,  "/teach/work/{id}",                About::Assignment(assignment::page)),
    (GET,  "/teach/work/{id}/results.csv",    About::Assignment(assignment::csv)),
    (POST, "/teach/work/{id}/change",         About::Assignment(assignment::change)),
    (POST, "/teach/work/{id}/erase",          About::Assignment(assignment::erase)),
    (GET,  "/teach/draft/{id}",               About::Draft(review::page)),
    (POST, "/teach/draft/{id}",               About::Draft(review::change)),
];

/// The method and the path of every route that needs a signed-in teacher, for the test of rights.
pub fn teachers_routes() -> impl Iterator<Item = (&'static str, &'static str)> {
    let closed = ROUTES
        .iter()
        .filter(|(.., about)| !matches!(about, About::Anybody(_) | About::Password(_)));
    closed.map(|(method, path, _)| (method.as_str(), *path))
}

pub fn router() -> Router<Arc<App>> {
    let asset =
        |kind: &'static str, text: &'static str| get(([(header::CONTENT_TYPE, kind)], text));
    let mut router = Router::new()
        .route("/teach/style.css", asset("text/css; charset=utf-8", include_str!("style.css")))
        .route("/teach/page.js", asset("text/javascript", include_str!("page.js")));
    for &(ref method, path, about) in ROUTES {
        let filter = if method == GET { MethodFilter::GET } else { MethodFilter::POST };
        let handler = move |State(app): State<Arc<App>>, request: Request| async move {
            let mut response = answer(app, about, request).await.unwrap_or_else(|error| {
                (StatusCode::BAD_REQUEST, format!("{error:#}\n")).into_response()
            });
            let headers = response.headers_mut();
            headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
            // Back must not show a class to whoever comes to the computer next.
            headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
            response
        };
        router = router.route(path, on(filter, handler));
    }
    router
}

fn header_text(headers: &HeaderMap, name: header::HeaderName) -> &str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let mut pairs = header_text(headers, header::COOKIE).split(';');
    pairs.find_map(|pair| pair.trim().strip_prefix(name)?.strip_prefix('='))
}

async fn answer(app: Arc<App>, about: About, request: Request) -> Result<Response> {
    let (head, body) = request.into_parts();
    let (headers, Some(&remote)) = (&head.headers, head.extensions.get::<Remote>()) else {
        anyhow::bail!("the request has no connection");
    };
    let session = cookie(headers, SESSION_COOKIE).unwrap_or_default().to_owned();
    let key = session.clone();
    let teacher =
        app.work(Lane::Pages, move |app| app.school.read(|db| teachers::of_session(db, &key)));
    let wanted =
        cookie(headers, LANG_COOKIE).unwrap_or(header_text(headers, header::ACCEPT_LANGUAGE));
    let mut visit = Visit {
        lang: if wanted.starts_with("zh") { Lang::Zh } else { Lang::En },
        teacher: teacher.await?,
        session,
        form: Form::parse(head.uri.query().unwrap_or_default().as_bytes()),
        path: head.uri.path_and_query().map(ToString::to_string).unwrap_or_default(),
        parameter: head.uri.path().split('/').nth(3).unwrap_or_default().to_owned(),
        from: guard::client_address(remote, headers),
        is_here: guard::is_here(&app, remote, headers),
        is_encrypted: guard::is_encrypted(&app, remote, headers),
        app: app.clone(),
    };
    if head.method == POST {
        // A change of language must not lead to an address that only takes forms.
        visit.path = "/teach".to_owned();
        let limit = if visit.teacher.is_some() { LARGE_FORM } else { SMALL_FORM };
        let Ok(bytes) = axum::body::to_bytes(body, limit).await else {
            let error =
                fault("That is larger than {} KiB.", "内容超过了 {} KiB。", &[&(limit >> 10)]);
            return refusal(&visit, &error);
        };
        visit.form = Form::read(header_text(headers, header::CONTENT_TYPE), bytes).await?;
    }
    let mut lane = Lane::Pages;
    if matches!(about, About::Password(_)) && visit.is_private() {
        // A task of its own holds the connection's place, so that hanging up shortens no queue.
        let Some(permit) = app.hall.limits.connect(visit.from) else {
            return Ok(StatusCode::TOO_MANY_REQUESTS.into_response());
        };
        let wait = tokio::time::sleep(app.password_guesses.begin(visit.from, Instant::now()));
        drop(tokio::spawn(async { (wait.await, permit) }).await?);
        lane = Lane::Passwords;
    }
    app.work(lane, move |_| dispatch(&visit, about).or_else(|error| refusal(&visit, &error))).await
}

fn refusal(v: &Visit, error: &anyhow::Error) -> Page {
    let body = html! {
        p.trouble role="alert" { (Fault::describe(error, v.lang)) }
        p { (v.say("Nothing was changed. Go back, and try again.", "没有做任何更改。请返回后重试。")) }
        button.main.back type="button" hidden { (v.say("Go back", "返回")) }
    };
    Ok((StatusCode::BAD_REQUEST, layout::notice(v, v.say("That did not work", "没有成功"), body)?)
        .into_response())
}

/// Another teacher's class is not told from one that does not exist.
fn not_found(v: &Visit) -> Page {
    let body = html! { p { a href="/teach" { (v.say("My classes", "我的班级")) } } };
    Ok((
        StatusCode::NOT_FOUND,
        layout::notice(v, v.say("There is no such page", "没有这个页面"), body)?,
    )
        .into_response())
}

fn dispatch(v: &Visit, about: About) -> Page {
    match about {
        About::Anybody(page) | About::Password(page) => page(v),
        _ if v.teacher.is_none() => go_to("/teach"),
        About::Teacher(page) => page(v),
        _ => about_her_own(v, about)?.unwrap_or_else(|| not_found(v)),
    }
}

/// `None` if the id is not that of something in one of her classes.
fn about_her_own(v: &Visit, about: About) -> Result<Option<Page>> {
    let Ok(id) = v.parameter.parse::<i64>() else { return Ok(None) };
    let own =
        |class: Option<i64>| v.read(|db| classes::taught(db, v.teacher_id(), class.unwrap_or(0)));
    let own_pupil = |id: i64| -> Result<_> {
        let pupil = v.read(|db| pupils::get(db, id))?;
        Ok(own(pupil.as_ref().map(|pupil| pupil.class))?.zip(pupil))
    };
    Ok(match about {
        About::Class(page) => own(Some(id))?.map(|class| page(v, &class)),
        About::Pupil(page) => own_pupil(id)?.map(|(class, pupil)| page(v, &class, pupil)),
        About::Round(page) => {
            let owner = v.read(|db| rounds::owner(db, id))?.unwrap_or(0);
            own_pupil(owner)?.map(|(class, pupil)| page(v, &class, pupil, id))
        }
        About::Assignment(page) => {
            let found = v.read(|db| assignments::get(db, id))?;
            own(found.as_ref().map(|found| found.class))?
                .zip(found)
                .map(|(class, found)| page(v, &class, found))
        }
        About::Draft(page) => {
            let found = v.read(|db| drafts::get(db, id))?;
            own(found.as_ref().map(|found| found.class))?
                .zip(found)
                .map(|(class, found)| page(v, &class, found))
        }
        About::Anybody(_) | About::Password(_) | About::Teacher(_) => None,
    })
}
