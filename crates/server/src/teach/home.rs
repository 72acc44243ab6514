//! A teacher's classes, and making one.

use encoding_rs::Encoding;
use fangkuai_kit::GivenFile;
use maud::html;

use super::layout::{self, class_path, roster_fields};
use super::sign_in;
use super::visit::{Page, Visit, go_to};
use crate::school::classes::{self, plain_name};
use crate::school::{fault, pupils, roster};

pub fn page(v: &Visit) -> Page {
    let Some(teacher) = &v.teacher else { return sign_in::page(v, false) };
    let mut own = Vec::new();
    for class in v.read(|db| classes::of(db, Some(teacher.id)))? {
        let pupils = v.read(|db| pupils::of(db, class.id))?;
        let present = pupils.iter().filter(|pupil| v.app.live.doing(pupil.id).is_some()).count();
        own.push((class, pupils.len(), present));
    }
    let body = html! {
        ul.tiles {
            @for (class, size, present) in &own {
                li { a.tile href=(class_path(class.id, "")) {
                    strong { (class.name) }
                    span { (v.fill("Pupils: {}. Here now: {}.", "学生 {} 人，在线 {} 人", &[size, present])) }
                } }
            }
        }
        section.panel.half {
            h2 { (if own.is_empty() { v.say("Make your first class", "建立第一个班级") } else { v.say("A new class", "新建班级") }) }
            form.fields method="post" action="/teach/classes" enctype="multipart/form-data" {
                label {
                    (v.say("The class's name", "班级名称"))
                    input name="name" required maxlength="40" autofocus[own.is_empty()];
                }
                (roster_fields(v))
                button.main { (v.say("Make the class", "建立班级")) }
            }
        }
    };
    layout::page(v, v.say("My classes", "我的班级"), body)
}

/// The names in the fields of `roster_fields`.
pub fn roster_of(v: &Visit) -> anyhow::Result<Vec<String>> {
    let Some(file) = v.form.file_or_pasted(v.say("The list", "名单")) else {
        return Err(fault("Paste the names, or choose a file.", "请粘贴名单，或选择文件。", &[]));
    };
    let encoding = Encoding::for_label_no_replacement(v.form.text("encoding").as_bytes());
    roster::names(&GivenFile { encoding: encoding.filter(|_| v.form.file.is_some()), ..file })
}

pub fn add_class(v: &Visit) -> Page {
    let (name, names) = (plain_name(v.form.text("name"))?, roster_of(v)?);
    let class = v.write(|db| {
        let class = classes::add(db, &name, Some(v.teacher_id()))?;
        pupils::add(db, class, &names)?;
        Ok(class)
    })?;
    go_to(&class_path(class, ""))
}
