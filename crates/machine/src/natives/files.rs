//! Files, with the keyboard and the screen among them. A `FILE *` and a handle are both taken.

use fangkuai_bgi::Color;
use fangkuai_compiler::text;
use fangkuai_cpu::Value;
use fangkuai_pc::{FileError, calls, file_name};

use super::format::format;
use super::memory::write_text;
use crate::disk::{APPEND, FIRST_FREE, Handle, READ, WRITE};
use crate::encoding::printed_text;
use crate::machine::{Arguments, Halt, Machine, NOTHING, Natives, Outcome, at, whole};
use crate::pace::LETTER_MICROSECONDS;

/// The `FILE *` of handle 0, and the step to the next. `stdio.h` has the same numbers.
const FIRST_FILE: i64 = 0x6001_0000;
const FILE_STEP: i64 = 16;
/// The origins of `__seek`, but for the file's start.
const SEEK_CUR: i64 = 1;
const SEEK_END: i64 = 2;
const STAY: i64 = 3;
/// What a call that goes to the host's disk counts as.
const DISK_FUEL: i64 = 5000;
const MOST_PUT_BACK: usize = 1024;
/// Of a name under DOS.
const LONGEST_NAME: usize = 12;
/// DOS takes no longer line from the keyboard.
const LONGEST_LINE: i32 = 254;

#[rustfmt::skip]
pub const NATIVES: Natives = &[
    ("__open", open),
    ("__open_memory", |m, _| {
        let handle = Handle { content: Some(Default::default()), mode: READ | WRITE | APPEND, ..Handle::default() };
        whole(m.disk.add(handle).map_or(-1, |number| number as i64))
    }),
    ("__close", close),
    ("__renumber", |m, a| {
        if let Some(handle) = m.disk.handles.get_mut(number(a[0])).and_then(Option::take) && let Some(slot) = m.disk.handles.get_mut(number(a[1])) {
            *slot = Some(handle);
        }
        NOTHING
    }),
    ("__get", |m, a| whole(get(m, a[0])?.map_or(-1, i64::from))),
    ("__peek", |m, a| {
        let byte = get(m, a[0])?;
        unget(m, a[0], byte.map_or(-1, i64::from))
    }),
    ("__unget", |m, a| unget(m, a[0], a[1].0)),
    ("__read", read),
    ("__put", |m, a| whole(if put(m, a[0], &[a[1].0 as u8]) { a[1].0 & 0xFF } else { -1 })),
    ("__write", |m, a| {
        let bytes = m.read(at(a[1]), at(a[2]) as usize)?;
        whole(if put(m, a[0], &bytes) { a[2].0 } else { 0 })
    }),
    ("__print", |m, a| {
        let text = format(m, at(a[1]), at(a[2]))?;
        whole(if put(m, a[0], &text) { text.len() as i64 } else { -1 })
    }),
    ("__format", |m, a| {
        let text = format(m, at(a[2]), at(a[3]))?;
        if let Some(room) = at(a[1]).checked_sub(1) {
            write_text(m, at(a[0]), &text[..text.len().min(room as usize)])?;
        }
        whole(text.len() as i64)
    }),
    ("__format_data", |m, a| {
        m.pc.data = format(m, at(a[0]), at(a[1]))?;
        m.warn_of_encoding(&m.pc.data.clone());
        whole(m.pc.data.len() as i64)
    }),
    ("__seek", seek),
    ("__length", |m, a| whole(handle(m, a[0]).and_then(|own| Some(own.content.as_ref()?.borrow().bytes.len() as i64)).unwrap_or(-1))),
    ("__contents", |m, a| {
        m.pc.reply = handle(m, a[0]).and_then(|own| Some(own.content.as_ref()?.borrow().bytes.clone())).unwrap_or_default();
        NOTHING
    }),
    ("__state", |m, a| whole(handle(m, a[0]).map_or(3, |own| i64::from(own.is_at_end) + 2 * i64::from(own.has_failed)))),
    ("__drop_line", |m, a| {
        if let Some(keyboard) = handle(m, a[0]).filter(|own| own.content.is_none()) {
            keyboard.pending.clear();
        }
        NOTHING
    }),
    ("__remove", |m, a| {
        let path = path(m, a[0])?;
        m.disk.forget(&mut *m.pc.files, &path);
        whole(m.pc.files.remove(&path).map_or(-1, |()| 0))
    }),
    ("__rename", rename),
    ("__make_folder", |m, a| {
        let path = path(m, a[0])?;
        whole(m.disk.count_new_file(&path).and_then(|()| m.pc.files.make_folder(&path)).map_or(-1, |()| 0))
    }),
    ("__find", find),
];

fn number(file: Value) -> usize {
    (if file.0 >= FIRST_FILE { (file.0 - FIRST_FILE) / FILE_STEP } else { file.0 }) as usize
}

fn handle(machine: &mut Machine, file: Value) -> Option<&mut Handle> {
    // The library passes a null `FILE *` as it is, and a handle as its `FILE *`.
    if file.0 == 0 {
        machine.warn(|| {
            text!(
                "this uses a file that is not open; check that `fopen` did not return NULL",
                "这里使用的文件没有打开；请检查 `fopen` 是否返回了 NULL"
            )
        });
        return None;
    }
    machine.disk.handles.get_mut(number(file))?.as_mut()
}

fn path(machine: &mut Machine, text: Value) -> Outcome<String> {
    Ok(printed_text(&machine.read_text(at(text))?, machine.encoding))
}

fn open(machine: &mut Machine, a: &Arguments) -> Outcome {
    let path = path(machine, a[0])?;
    machine.cpu.fuel -= DISK_FUEL;
    let opened = match &*path.to_lowercase() {
        "con" => machine.disk.add(Handle { mode: a[1].0, ..Handle::default() }),
        "prn" | "lpt1" | "nul" => machine.disk.add(Handle {
            content: Some(Default::default()),
            mode: a[1].0,
            ..Handle::default()
        }),
        _ => machine.disk.open(&mut *machine.pc.files, &path, a[1].0),
    };
    if opened == Err(FileError::Denied) {
        machine.warn(|| text!(
            "`{path}` cannot be opened; a program reaches only files of up to 64 MiB in its own folder and the current one",
            "无法打开 `{path}`；程序只能访问它自己的文件夹和当前文件夹里不超过 64 MiB 的文件"
        ));
    }
    whole(opened.map_or(-1, |number| number as i64))
}

fn close(machine: &mut Machine, a: &Arguments) -> Outcome {
    machine.save_files();
    let slot = machine.disk.handles.get_mut(number(a[0])).filter(|_| number(a[0]) >= FIRST_FREE);
    whole(slot.and_then(Option::take).map_or(-1, |_| 0))
}

fn get(machine: &mut Machine, file: Value) -> Outcome<Option<u8>> {
    let Some(own) = handle(machine, file) else { return Ok(None) };
    if own.content.is_some() || !own.pending.is_empty() {
        return Ok(own.read());
    }
    calls::make(
        &mut machine.pc,
        calls::number_of("read_line").unwrap_or_default(),
        &[LONGEST_LINE],
    );
    machine.pc.answer().map_err(Halt::Wait)?;
    let line = std::mem::take(&mut machine.pc.reply);
    Ok(handle(machine, file).and_then(|own| {
        own.pending.extend(line);
        own.read()
    }))
}

fn unget(machine: &mut Machine, file: Value, byte: i64) -> Outcome {
    let Some(own) =
        handle(machine, file).filter(|own| byte >= 0 && own.pending.len() < MOST_PUT_BACK)
    else {
        return whole(-1);
    };
    let last = own
        .content
        .as_ref()
        .and_then(|content| content.borrow().bytes.get(own.position.wrapping_sub(1)).copied());
    if last == Some(byte as u8) && own.pending.is_empty() {
        own.position -= 1;
    } else {
        own.pending.push_front(byte as u8);
    }
    own.is_at_end = false;
    whole(byte)
}

fn read(machine: &mut Machine, a: &Arguments) -> Outcome {
    let mut bytes = Vec::new();
    if a[2].0 > 0
        && let Some(first) = get(machine, a[0])?
        && let Some(own) = handle(machine, a[0])
    {
        bytes.push(first);
        bytes.extend(std::iter::from_fn(|| own.read()).take(a[2].0 as usize - 1));
    }
    machine.write(at(a[1]), &bytes)?;
    whole(bytes.len() as i64)
}

fn put(machine: &mut Machine, file: Value, bytes: &[u8]) -> bool {
    match handle(machine, file) {
        Some(Handle { content: None, .. }) => {
            machine.warn_of_encoding(bytes);
            machine.pc.print(bytes, Color::White);
            machine.take_time(LETTER_MICROSECONDS * bytes.len() as i64);
            true
        }
        Some(_) => machine.disk.write(number(file), bytes),
        None => false,
    }
}

fn seek(machine: &mut Machine, a: &Arguments) -> Outcome {
    let Some(own) = handle(machine, a[0]) else { return whole(-1) };
    let Some(length) = own.content.as_ref().map(|content| content.borrow().bytes.len()) else {
        return whole(-1);
    };
    let here = own.position.saturating_sub(own.pending.len());
    let origin = match a[2].0 {
        SEEK_CUR | STAY => here,
        SEEK_END => length,
        _ => 0,
    };
    let position = a[1].0 + origin as i64;
    if position >= 0 && a[2].0 != STAY {
        (own.position, own.is_at_end, own.has_failed) = (position as usize, false, false);
        own.pending.clear();
    }
    whole(position.max(-1))
}

/// As under DOS, a file is never renamed over another.
fn rename(machine: &mut Machine, a: &Arguments) -> Outcome {
    let (from, to) = (path(machine, a[0])?, path(machine, a[1])?);
    let files = &mut *machine.pc.files;
    if files.read(&to) != Err(FileError::Missing) {
        return whole(-1);
    }
    machine.disk.forget(files, &from);
    whole(
        files
            .read(&from)
            .and_then(|bytes| files.write(&to, &bytes))
            .and_then(|()| files.remove(&from))
            .map_or(-1, |()| 0),
    )
}

/// DOS's wildcards: `?` is any letter, and `*` the rest of the name or of its extension.
fn matches(pattern: &str, name: &str) -> bool {
    let halves = |text: &str| {
        let (stem, extension) = text.rsplit_once('.').unwrap_or((text, ""));
        [stem, extension].map(|half| half.to_uppercase().chars().collect::<Vec<_>>())
    };
    halves(pattern).iter().zip(halves(name)).all(|(pattern, name)| {
        let end = pattern.iter().position(|&c| c == '*').unwrap_or(pattern.len().max(name.len()));
        (0..end)
            .all(|index| pattern.get(index) == Some(&'?') || pattern.get(index) == name.get(index))
    })
}

/// The name of a pattern's nth match. Returns its size, -2 for a folder, or -1 if there is none.
fn find(machine: &mut Machine, a: &Arguments) -> Outcome {
    machine.save_files();
    machine.cpu.fuel -= DISK_FUEL;
    let path = path(machine, a[0])?;
    let (folder, pattern) = path.split_at(path.len() - file_name(&path).len());
    let mut entries = machine.pc.files.list(folder);
    entries.retain(|entry| matches(pattern, &entry.name) && (!entry.is_folder || a[2].0 != 0));
    entries.sort_by_key(|entry| entry.name.to_uppercase());
    let Some(entry) = entries.get(a[1].0 as usize) else { return whole(-1) };
    let name = machine.encoding.encode(&entry.name.to_uppercase());
    write_text(machine, at(a[3]), &name[..name.len().min(LONGEST_NAME)])?;
    whole(if entry.is_folder { -2 } else { entry.size.min(i32::MAX as u64) as i64 })
}
