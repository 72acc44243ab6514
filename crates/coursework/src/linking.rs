//! Which of a folder's files belong to a program: those that define what it uses.

use std::cmp::Reverse;

use fangkuai_machine::{Names, SourceFile, is_library_name};

/// The numbers of the candidates that are needed, given those that are in already.
///
/// Folders hold old copies and other exercises, so a file is taken only for a name that is used and
/// still undefined, as from a library.
pub fn needed(files: &[SourceFile], candidates: &[SourceFile]) -> Vec<usize> {
    let mut program = Names::default();
    for file in files {
        add(&mut program, file.names());
    }
    let mut left: Vec<_> = candidates.iter().map(SourceFile::names).enumerate().collect();
    left.retain(|(_, names)| !names.defined.contains("main"));
    let mut needed = Vec::new();
    loop {
        let wanted = left.iter().enumerate().filter(|(_, (_, names))| wants(&program, names));
        // The best has the fewest clashes, and then the most headers in common with the program.
        let best = wanted.min_by_key(|(_, (_, names))| {
            let clashes = names.defined.intersection(&program.defined).count();
            (clashes, Reverse(names.headers.intersection(&program.headers).count()))
        });
        let Some((index, _)) = best else {
            return needed;
        };
        let (number, names) = left.remove(index);
        add(&mut program, names);
        needed.push(number);
    }
}

fn add(program: &mut Names, file: Names) {
    program.defined.extend(file.defined);
    program.used.extend(file.used);
    program.headers.extend(file.headers);
    program.declared.extend(file.declared);
}

fn wants(program: &Names, file: &Names) -> bool {
    // One member that both define may be an overload. With more, this is another copy of the class.
    let in_both = file.defined.intersection(&program.defined);
    if in_both.filter(|name| name.contains("::")).count() > 1 {
        return false;
    }
    file.defined.difference(&program.defined).any(|name| {
        // Unless the program declares it, `i` is a local variable, and `circle` the library's.
        let needs_declaring = file.variables.contains(name) || is_library_name(name);
        if needs_declaring && !program.declared.contains(name) {
            return false;
        }
        // A member such as `Ball::move` is wanted with its class.
        program.used.contains(name.split("::").next().unwrap_or(name))
    })
}
