//! The compiler's messages, cut down to what a beginner can use: a file, a line and a cause.

use crate::native::source::{self, Program};

const MOST_ERRORS: usize = 10;
const LONGEST_LINE: usize = 300;

/// One error of the compiler or the linker.
#[derive(PartialEq)]
struct Error {
    /// The program's file and line, if they are known.
    place: Option<(String, usize)>,
    cause: String,
}

pub fn explain(messages: &str, program: &Program) -> String {
    let messages = source::original_names(messages);
    let mut errors = Vec::new();
    // An error inside a header is put at the last place in the program that was named.
    let mut last_place = None;
    for line in messages.lines() {
        last_place = place_in_program(line, program).or(last_place);
        let error = link_error(line, program).or_else(|| {
            let cause = compiler_cause(line)?.to_owned();
            Some(Error { place: last_place.clone(), cause })
        });
        if let Some(error) = error
            && !errors.contains(&error)
        {
            errors.push(error);
        }
        if errors.len() == MOST_ERRORS {
            break;
        }
    }
    if errors.is_empty() {
        return messages.lines().take(MOST_ERRORS).collect::<Vec<_>>().join("\n");
    }
    let shown = errors.iter().map(|Error { place, cause }| match place {
        Some((path, line)) => {
            format!("{path}:{line}: {}\n    {}", cut(cause), cut(&program.line(path, *line)))
        }
        None => cut(cause),
    });
    shown.collect::<Vec<_>>().join("\n")
}

fn cut(text: &str) -> String {
    text.trim().replace('\t', " ").chars().take(LONGEST_LINE).collect()
}

/// The file and line that a message starts with, if the file is one of the program's.
fn place_in_program(message: &str, program: &Program) -> Option<(String, usize)> {
    let message = message.trim_start_matches("In file included from ").trim_start();
    let message = message.trim_start_matches("from ");
    program.paths().find_map(|path| {
        let path = path.display().to_string();
        let rest = message.strip_prefix(&path)?.strip_prefix(':')?;
        let line = rest.split([':', ',']).next()?.parse().ok()?;
        Some((path, line))
    })
}

/// The cause in a compiler's error, unless it says only that the linker failed.
fn compiler_cause(line: &str) -> Option<&str> {
    let (_, cause) = line.split_once(": error: ").or(line.split_once(": fatal error: "))?;
    let is_summary = cause.starts_with("ld returned") || cause.starts_with("linker command");
    if is_summary { None } else { Some(cause) }
}

/// The error in a linker's message. The linker knows no lines, so the name's first use is given.
fn link_error(line: &str, program: &Program) -> Option<Error> {
    let name_after = |start: &str| {
        let (_, rest) = line.split_once(start)?;
        rest.split(['\'', '"', '(', '@']).next()
    };
    if let Some(name) = name_after("multiple definition of `") {
        let cause = format!("`{name}` is defined more than once");
        return Some(Error { place: program.first_use(name), cause });
    }
    let name = match name_after("undefined reference to `") {
        Some(name) => name,
        // Apple's linker words it differently, and puts an underscore before the name.
        None if line.ends_with("referenced from:") => name_after("\"")?.trim_start_matches('_'),
        None => return None,
    };
    if name == "main" || name == "WinMain" {
        return Some(Error { place: None, cause: "the program has no `main` function".into() });
    }
    let cause =
        format!("`{name}` is not defined. Check its spelling, or name the file that has it too");
    Some(Error { place: program.first_use(name.rsplit("::").next()?), cause })
}
