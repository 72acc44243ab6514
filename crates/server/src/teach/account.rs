//! A teacher's own page, and what it offers: another device, a colleague, a backup.

use maud::{Markup, html};

use super::layout::{self, button, link_with_code};
use super::sign_in::{
    begin_session, check_password, new_password, new_password_fields, not_private,
};
use super::visit::{LANG_COOKIE, Page, SESSION_COOKIE, Visit, go_to};
use crate::school::classes::Class;
use crate::school::teachers::{self, Purpose};
use crate::school::time::DAY;
use crate::school::{backup, fault};

/// Leads back to the page that the form names, if that is one of ours.
fn go_back(v: &Visit) -> Page {
    let back = v.form.text("back");
    let is_ours = back.starts_with("/teach/") && back.bytes().all(|byte| byte.is_ascii_graphic());
    go_to(if is_ours { back } else { "/teach" })
}

pub fn set_language(v: &Visit) -> Page {
    let lang = if v.form.text("lang") == "zh" { "zh" } else { "en" };
    v.with_cookie(go_back(v)?, LANG_COOKIE, lang, Some(365 * DAY))
}

pub fn page(v: &Visit) -> Page {
    let body = html! {
        div.columns {
            section.panel {
                h2 { (v.say("A phone or a laptop", "手机或笔记本")) }
                p { (v.say(
                    "A QR code signs another device in for today, with no password.",
                    "扫一下二维码，就能在另一台设备上登录一天，不用密码。",
                )) }
                (button("/teach/device", "main", v.say("Use another device", "在其他设备上使用")))
            }
            section.panel {
                h2 { (v.say("Backup", "备份")) }
                p { (v.say(
                    "Copies everything into one file on the server, while lessons go on.",
                    "把全部数据复制成服务器上的一个文件，不影响上课。",
                )) }
                (button("/teach/backup", "", v.say("Make a backup", "立即备份")))
            }
            section.panel {
                h2 { (v.say("A colleague", "同事")) }
                p { (v.say(
                    "A colleague gets separate classes. To share one of yours, use its settings.",
                    "同事会有自己的班级。要共同任教你的班级，请到该班的“设置”里邀请。",
                )) }
                (button("/teach/invite", "", v.say("Invite a teacher", "邀请老师")))
            }
            @if v.is_private() {
                section.panel {
                    h2 { (v.say("Password", "密码")) }
                    form.fields method="post" action="/teach/password" {
                        input hidden autocomplete="username" value=[v.teacher.as_ref().map(|teacher| &teacher.name)];
                        label {
                            (v.say("Your present password", "现在的密码"))
                            input type="password" name="password" required autocomplete="current-password";
                        }
                        (new_password_fields(v))
                        button { (v.say("Change it", "修改密码")) }
                    }
                }
            }
        }
        (button("/teach/sign-out", "", v.say("Sign out", "退出登录")))
    };
    layout::page(v, v.teacher.as_ref().map_or("", |teacher| &teacher.name), body)
}

pub fn sign_out(v: &Visit) -> Page {
    v.write(|db| teachers::end_session(db, &v.session))?;
    v.with_cookie(go_to("/teach")?, SESSION_COOKIE, "", Some(0))
}

pub fn change_password(v: &Visit) -> Page {
    if !v.is_private() {
        return not_private(v);
    }
    let Some(teacher) = &v.teacher else { return go_to("/teach") };
    if check_password(v, &teacher.name)?.is_none() {
        return Err(fault("That is not your present password.", "现在的密码不对。", &[]));
    }
    let hash = new_password(v)?;
    v.write(|db| teachers::set_password(db, teacher.id, &hash))?;
    begin_session(v, teacher.id, "/teach")
}

/// A link or a session that others may have overheard must not be able to make more of them.
fn make_link(v: &Visit, purpose: Purpose, address: &str, title: &str, about: Markup) -> Page {
    if !v.is_private() {
        return not_private(v);
    }
    let path = v.write(|db| teachers::make_link(db, purpose))?;
    layout::notice(v, title, html! { (about) (link_with_code(&format!("{address}{path}"))) })
}

pub fn link_a_device(v: &Visit) -> Page {
    let about = html! {
        (closed_doors(v))
        p { (v.say(
            "Scan this on the other device. It works once, within five minutes. Do not show it to the class.",
            "请用另一台设备扫描。此码五分钟内有效，只能用一次。不要让学生看到。",
        )) }
    };
    let purpose = Purpose::Device { teacher: v.teacher_id() };
    make_link(
        v,
        purpose,
        &v.app.pupils_address(),
        v.say("Use another device", "在其他设备上使用"),
        about,
    )
}

fn invitation(v: &Visit, class: Option<i64>) -> Page {
    let about = html! {
        p { (v.say(
            "Give this link to your colleague. It works once, within a week.",
            "请把此链接交给同事。一周内有效，只能用一次。",
        )) }
        @if !v.app.teachers_address().starts_with("https:") {
            p { (v.say(
                "It must be opened on this computer, since a password must not cross the network.",
                "请在这台电脑上打开，因为密码不能经过网络。",
            )) }
        }
    };
    make_link(
        v,
        Purpose::Invite { class },
        &v.app.teachers_address(),
        v.say("Invite a teacher", "邀请老师"),
        about,
    )
}

pub fn invite(v: &Visit) -> Page {
    invitation(v, None)
}

pub fn invite_to_class(v: &Visit, class: &Class) -> Page {
    invitation(v, Some(class.id))
}

/// The file holds every teacher's classes, so it stays on the server and is no download.
pub fn back_up(v: &Visit) -> Page {
    let file = std::path::absolute(backup::make(&v.app.school, None)?)?;
    let body = html! {
        p.link { code { (file.display()) } }
        p { (v.say(
            "Copy that file from the server to another disk. To go back to it, stop the server and run ",
            "请把这个文件从服务器复制到另一块磁盘。要恢复时，先停止服务器，再运行 ",
        )) code { "fangkuai-server restore FILE" } }
    };
    layout::notice(v, v.say("The backup is made", "备份完成"), body)
}

/// A warning, for as long as pupils' computers cannot reach the server.
pub fn closed_doors(v: &Visit) -> Markup {
    html! {
        @if v.app.public_addresses().is_empty() {
            div.warning.screen {
                p { (v.say("Other computers cannot reach this server yet.", "其他电脑还不能访问这台服务器。")) }
                @if v.is_here && v.app.doors.can_switch() {
                    form method="post" action="/teach/open" {
                        input type="hidden" name="back" value=(v.path);
                        button.main { (v.say("Open it to this network", "向本网络开放")) }
                    }
                }
            }
        }
    }
}

pub fn open_doors(v: &Visit) -> Page {
    if !v.is_here || !v.app.doors.can_switch() {
        return not_private(v);
    }
    tokio::runtime::Handle::current().block_on(v.app.switch_doors(true))?;
    go_back(v)
}
