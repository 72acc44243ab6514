//! Pupils' cards, to print and cut out.

use fangkuai_class::{Card, spaced_code};
use maud::html;

use super::account::closed_doors;
use super::layout::{self, Tab, print_button};
use super::visit::{Page, Visit, go_to};
use crate::qr;
use crate::school::classes::Class;
use crate::school::pupils::{self, Pupil};

fn sheet(v: &Visit, class: &Class, pupils: &[Pupil]) -> Page {
    let addresses = v.app.public_addresses();
    let chosen = addresses.iter().find(|address| *address == v.form.text("address"));
    let server = chosen.cloned().unwrap_or_else(|| v.app.pupils_address());
    let title = v.say("Cards", "登录卡");
    let body = html! {
        div.heading.screen { h1 { (title) } (print_button(v)) }
        (closed_doors(v))
        p.screen { (v.say(
            "Pupils open the address and type their code, or scan the square. A card is a password, so each should keep their own.",
            "学生打开卡上的地址并输入卡号，或扫描二维码。登录卡就是密码，请学生自己保管好。",
        )) }
        @if addresses.len() > 1 {
            form.row.screen {
                label {
                    (v.say("This computer has several addresses", "这台电脑有多个地址"))
                    select name="address" {
                        @for address in &addresses { option selected[*address == server] { (address) } }
                    }
                }
                button { (v.say("Use this one", "使用这个")) }
            }
        }
        ul.cards {
            @for pupil in pupils {
                li.card {
                    div {
                        strong { (pupil.name) }
                        span.faint { (class.name) }
                        span.address { (server.trim_start_matches("http://")) "/c" }
                        code { (spaced_code(&pupil.card)) }
                    }
                    (qr::svg(&Card::link(&server, &pupil.card)))
                }
            }
        }
    };
    layout::class_page(v, class, Tab::Cards, title, body)
}

pub fn of_class(v: &Visit, class: &Class) -> Page {
    sheet(v, class, &v.read(|db| pupils::of(db, class.id))?)
}

pub fn of_pupil(v: &Visit, class: &Class, pupil: Pupil) -> Page {
    sheet(v, class, &[pupil])
}

pub fn replace(v: &Visit, class: &Class, pupil: Pupil) -> Page {
    v.write(|db| pupils::replace_card(db, pupil.id))?;
    v.app.live.changed(class.id);
    go_to(&format!("/teach/pupil/{}/card", pupil.id))
}
