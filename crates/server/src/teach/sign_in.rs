//! Signing a teacher in, by her password or by a link that works once.

use axum::http::StatusCode;
use axum::response::IntoResponse;
use maud::{Markup, html};

use super::layout::{self, class_path};
use super::visit::{Page, SESSION_COOKIE, Visit, go_to};
use crate::school::classes::{self, plain_name};
use crate::school::fault;
use crate::school::secrets::{SHORTEST_PASSWORD, hash_password, is_password};
use crate::school::teachers::{self, Purpose};

/// What stands in the place of every field for a password, where one could be overheard.
pub fn not_private(v: &Visit) -> Page {
    let port = v.app.doors.first.port();
    let body = html! {
        p { (v.say(
            "Others on this network could read a password that you typed here, so none is asked for. You can go on in one of three ways.",
            "在这里输入的密码可能被同一网络上的人看到，所以这里不接受密码。你可以用以下三种方法之一继续。",
        )) }
        ol {
            li { (v.say("Use the computer that runs the server, at ", "到运行服务器的那台电脑上，打开 "))
                code { (v.app.teachers_address()) (v.path) } }
            li { (v.say(
                "Sign in there, click your name, and choose “Use another device”. It gives a QR code that signs this device in.",
                "在那台电脑上登录，点你的名字，选“在其他设备上使用”，再用这台设备扫描二维码。",
            )) }
            li { (v.say("If the server has no screen, connect to it with ", "如果服务器没有屏幕，请用 "))
                code { "ssh -L " (port) ":127.0.0.1:" (port) }
                (v.say(" and use the address above, or give it HTTPS.", " 连接后打开上面的地址，或为它配置 HTTPS。")) }
        }
    };
    let page = layout::notice(
        v,
        v.say("Sign in on the server's computer", "请在服务器所在的电脑上登录"),
        body,
    )?;
    Ok((StatusCode::FORBIDDEN, page).into_response())
}

pub fn new_password_fields(v: &Visit) -> Markup {
    html! {
        label {
            (v.fill("A new password, of at least {} characters", "新密码，至少 {} 个字符", &[&SHORTEST_PASSWORD]))
            input type="password" name="new" required minlength=(SHORTEST_PASSWORD) autocomplete="new-password";
        }
        label {
            (v.say("The same again", "再输入一遍"))
            input type="password" name="again" required autocomplete="new-password";
        }
    }
}

/// The hash of what those fields hold.
pub fn new_password(v: &Visit) -> anyhow::Result<String> {
    if v.form.text("new") != v.form.text("again") {
        return Err(fault("The two passwords differ.", "两次输入的密码不一样。", &[]));
    }
    hash_password(v.form.text("new"))
}

fn name_field(v: &Visit) -> Markup {
    html! {
        label {
            (v.say("Your name", "你的名字"))
            input name="name" value=(v.form.text("name")) required autofocus autocomplete="username";
        }
    }
}

pub fn page(v: &Visit, is_wrong: bool) -> Page {
    if !v.is_private() {
        return not_private(v);
    }
    let body = html! {
        @if v.read(teachers::all)?.is_empty() {
            p { (v.say(
                "There is no teacher yet. Open the link that the server printed when it started.",
                "还没有老师。请打开服务器启动时显示的链接。",
            )) }
        } @else {
            @if is_wrong {
                p.trouble role="alert" { (v.say("The name or the password is wrong.", "名字或密码不对。")) }
            }
            form.fields method="post" action="/teach/sign-in" {
                (name_field(v))
                label {
                    (v.say("Password", "密码"))
                    input type="password" name="password" required autocomplete="current-password";
                }
                button.main { (v.say("Sign in", "登录")) }
            }
            p.faint { (v.say("Lost your password? On the server, run ", "忘记密码？请在服务器上运行 "))
                code { "fangkuai-server teacher reset NAME" } }
        }
        p.faint { a href="/c" { (v.say("Pupils sign in here", "学生请从这里登录")) } }
    };
    let page = layout::notice(v, v.say("For teachers", "教师登录"), body)?;
    Ok((if is_wrong { StatusCode::FORBIDDEN } else { StatusCode::OK }, page).into_response())
}

/// The cookie lasts until the browser is closed, since a classroom's computer is often shared.
pub fn begin_session(v: &Visit, teacher: i64, path: &str) -> Page {
    let key = v.write(|db| {
        teachers::end_session(db, &v.session)?;
        teachers::start_session(db, teacher)
    })?;
    v.with_cookie(go_to(path)?, SESSION_COOKIE, &key, None)
}

/// The id of the teacher of this name, if the form has her password.
pub fn check_password(v: &Visit, name: &str) -> anyhow::Result<Option<i64>> {
    let found = v.read(|db| teachers::named(db, name))?;
    if !is_password(v.form.text("password"), found.as_ref().map(|(_, hash)| hash.as_str())) {
        return Ok(None);
    }
    v.app.password_guesses.was_right(v.from);
    Ok(found.map(|(teacher, _)| teacher.id))
}

pub fn sign_in(v: &Visit) -> Page {
    if !v.is_private() {
        return not_private(v);
    }
    match check_password(v, v.form.text("name"))? {
        Some(teacher) => begin_session(v, teacher, "/teach"),
        None => page(v, true),
    }
}

fn used_up(v: &Visit) -> Page {
    let body =
        html! { p { a href="/teach" { (v.say("Go to the teachers' pages", "前往教师页面")) } } };
    let title = v.say("This link has been used, or is too old", "此链接已用过，或已过期");
    Ok((StatusCode::NOT_FOUND, layout::notice(v, title, body)?).into_response())
}

/// Looking does not use a link up, since chat programs look at every link that they pass on.
pub fn link_page(v: &Visit) -> Page {
    let Some(purpose) = v.read(|db| teachers::link(db, &v.parameter))? else { return used_up(v) };
    let joiner =
        v.teacher.as_ref().filter(|_| matches!(purpose, Purpose::Invite { class: Some(_) }));
    let is_device = matches!(purpose, Purpose::Device { .. });
    if !is_device && joiner.is_none() && !v.is_private() {
        return not_private(v);
    }
    let body = html! {
        @if let Some(teacher) = joiner {
            form method="post" {
                button.main name="join" {
                    (v.fill("Teach this class as {}", "以 {} 的身份任教此班", &[&teacher.name]))
                }
            }
        }
        @if is_device {
            form method="post" { button.main { (v.say("Sign in on this device", "在这台设备上登录")) } }
        } @else if v.is_private() {
            @if joiner.is_some() { h2 { (v.say("Or as a new teacher", "或新建一位老师")) } }
            form.fields method="post" {
                @if !matches!(purpose, Purpose::Reset { .. }) { (name_field(v)) }
                (new_password_fields(v))
                button.main { (v.say("Set my password", "设置密码")) }
            }
            @if matches!(purpose, Purpose::Invite { class: Some(_) }) && joiner.is_none() {
                p.faint {
                    a href="/teach" { (v.say("If you teach here already, sign in", "如果你已有账号，请先登录")) }
                    (v.say(", and open this link again.", "，再重新打开此链接。"))
                }
            }
        }
    };
    layout::notice(v, v.say("Welcome", "欢迎"), body)
}

pub fn use_link(v: &Visit) -> Page {
    let Some(purpose) = v.read(|db| teachers::link(db, &v.parameter))? else { return used_up(v) };
    let joiner = v.teacher.as_ref().filter(|_| v.form.has("join")).map(|teacher| teacher.id);
    let hash = match (purpose, joiner) {
        (Purpose::Device { .. }, _) | (Purpose::Invite { class: Some(_) }, Some(_)) => None,
        _ if !v.is_private() => return not_private(v),
        _ => Some(new_password(v)?),
    };
    let done = v.write(|db| {
        let add = |hash: &str| teachers::add(db, &plain_name(v.form.text("name"))?, hash);
        Ok(match (teachers::use_link(db, &v.parameter)?, hash.as_deref()) {
            (Some(Purpose::Device { teacher }), _) => Some((teacher, None)),
            (Some(Purpose::Reset { teacher }), Some(hash)) => {
                teachers::set_password(db, teacher, hash)?;
                Some((teacher, None))
            }
            (Some(Purpose::First), Some(hash)) => Some((add(hash)?, None)),
            (Some(Purpose::Invite { class }), hash) => {
                let teacher = hash.map(add).transpose()?.or(joiner);
                if let Some((class, teacher)) = class.zip(teacher) {
                    classes::add_teacher(db, class, teacher)?;
                }
                teacher.map(|teacher| (teacher, class))
            }
            _ => None,
        })
    })?;
    let Some((teacher, class)) = done else { return used_up(v) };
    begin_session(v, teacher, &class.map_or("/teach".to_owned(), |class| class_path(class, "")))
}
