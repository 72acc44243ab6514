//! The compiler's messages, cut down to what a beginner can use: a file, a line and a cause.

use crate::source::{self, Program};

const MOST_ERRORS: usize = 10;
const LONGEST_LINE: usize = 300;

pub fn explain(messages: &str, program: &Program) -> String {
    let messages = source::original_names(messages);
    let mut errors = Vec::new();
    // An error inside a header is put at the last place in the program that was named.
    let mut last_place = None;
    for line in messages.lines() {
        let place = program.paths().find_map(|path| {
            let path = path.display().to_string();
            let start = line.trim_start_matches("In file included from ").trim_start();
            let rest = start.trim_start_matches("from ").strip_prefix(&path)?.strip_prefix(':')?;
            Some((path, rest.split([':', ',']).next()?.parse::<usize>().ok()?))
        });
        last_place = place.or(last_place);
        let error = link_error(line, program).or_else(|| {
            let (_, cause) = line.split_once(": error: ").or(line.split_once(": fatal error: "))?;
            let is_summary =
                cause.starts_with("ld returned") || cause.starts_with("linker command");
            (!is_summary).then(|| (last_place.clone(), cause.to_owned()))
        });
        errors.extend(error.filter(|error| !errors.contains(error)));
        if errors.len() == MOST_ERRORS {
            break;
        }
    }
    if errors.is_empty() {
        return messages.lines().take(MOST_ERRORS).collect::<Vec<_>>().join("\n");
    }
    let cut =
        |text: &str| text.trim().replace('\t', " ").chars().take(LONGEST_LINE).collect::<String>();
    let shown = errors.iter().map(|(place, cause)| match place {
        Some((path, line)) => {
            format!("{path}:{line}: {}\n    {}", cut(cause), cut(&program.line(path, *line)))
        }
        None => cut(cause),
    });
    shown.collect::<Vec<_>>().join("\n")
}

/// The linker knows no lines, so the first use of the name is looked up.
fn link_error(line: &str, program: &Program) -> Option<(Option<(String, usize)>, String)> {
    let name_after = |start: &str| {
        let (_, rest) = line.split_once(start)?;
        rest.split(['\'', '"', '(', '@']).next()
    };
    if let Some(name) = name_after("multiple definition of `") {
        return Some((program.first_use(name), format!("`{name}` is defined more than once")));
    }
    let apple_name = || {
        Some(
            name_after("\"")
                .filter(|_| line.ends_with("referenced from:"))?
                .trim_start_matches('_'),
        )
    };
    Some(match name_after("undefined reference to `").or_else(apple_name)? {
        "main" | "WinMain" => (None, "the program has no `main` function".into()),
        name => (
            program.first_use(name.rsplit("::").next()?),
            format!(
                "`{name}` is not defined. Check its spelling, or name the file that has it too"
            ),
        ),
    })
}
