//! The files of the C library: those in `c/`, and those that are generated from the table of calls.

use std::fmt::Write;

use crate::native::channel;
use fangkuai_pc::calls::{self, CALLS, Call, Form};

macro_rules! embedded {
    ($($path:literal),* $(,)?) => { [$(($path, include_str!(concat!("c/", $path)))),*] };
}

const FILES: [(&str, &str); 19] = embedded![
    "include/bits/stdc++.h",
    "include/conio.h",
    "include/dos.h",
    "include/fangkuai.h",
    "include/graphics.h",
    "include/io.h",
    "include/process.h",
    "include/winbgim.h",
    "include/windows.h",
    "runtime/channel.c",
    "runtime/console.c",
    "runtime/dos.c",
    "runtime/files.c",
    "runtime/graphics.c",
    "runtime/library.c",
    "runtime/runtime.c",
    "runtime/unix.c",
    "runtime/windows.c",
    "runtime/streams.cpp",
];

const GENERATED_HEADERS: [&str; 6] = ["colors", "conio", "dos", "graphics", "winbgim", "windows"];

/// Each file's path in the library's folder, and its text.
pub fn files() -> Vec<(String, String)> {
    let mut files = Vec::new();
    for (path, text) in FILES {
        files.push((path.to_owned(), text.to_owned()));
    }
    for name in GENERATED_HEADERS {
        files.push((format!("include/generated/{name}.h"), header(name)));
    }
    files.push(("runtime/generated/numbers.h".into(), numbers()));
    files.push(("runtime/generated/calls.c".into(), functions()));
    files
}

fn enumeration(constants: impl IntoIterator<Item = (String, i32)>) -> String {
    let mut text = String::new();
    for (name, number) in constants {
        _ = writeln!(text, "    {name} = {number},");
    }
    text
}

fn parameters(call: &Call) -> Vec<String> {
    call.usage.split(' ').skip(1).map(str::to_lowercase).collect()
}

fn signature(call: &Call) -> String {
    let result = if let Form::Asks(_) = call.form { "int" } else { "void" };
    let typed: Vec<_> = parameters(call).iter().map(|name| format!("int {name}")).collect();
    let typed = if typed.is_empty() { "void".into() } else { typed.join(", ") };
    format!("{result} {}({typed})", call.name())
}

fn header(name: &str) -> String {
    let mut text = String::from("#pragma once\n");
    let constants = enumeration(calls::constants(name));
    if !constants.is_empty() {
        _ = writeln!(
            text,
            "enum {} {{\n{constants}}};",
            if name == "colors" { "COLORS" } else { "" }
        );
    }
    for call in CALLS.iter() {
        if matches!(call.form, Form::Tells(own) | Form::Waits(own) | Form::Asks(own) if own == name)
        {
            _ = writeln!(text, "{};", signature(call));
        }
    }
    text
}

fn numbers() -> String {
    let calls = CALLS.iter().map(|call| format!("CALL_{}", call.name())).zip(0..);
    let channel = channel::CONSTANTS.map(|(name, number)| (name.to_owned(), number));
    format!(
        "#define CHANNEL_VARIABLE \"{}\"\n{}enum {{\n{}}};\n",
        channel::VARIABLE,
        calls::runtime_definitions(),
        enumeration(calls.chain(channel))
    )
}

fn functions() -> String {
    let mut text = String::new();
    for call in CALLS.iter() {
        let numbers = match &parameters(call)[..] {
            [] => format!("CALL_{}, NOTHING", call.name()),
            names => format!("CALL_{}, NUMBERS({})", call.name(), names.join(", ")),
        };
        let body = match call.form {
            Form::Inner => continue,
            Form::Tells(_) => format!("send({numbers})"),
            Form::Waits(_) => format!("ask({numbers}, NOTHING)"),
            Form::Asks(_) => format!("return ask({numbers}, NOTHING)"),
        };
        _ = writeln!(text, "{} {{ {body}; }}", signature(call));
    }
    text
}
