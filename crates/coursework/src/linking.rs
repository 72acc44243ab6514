//! Which of a folder's files belong to a program: those that define what it uses.

use fangkuai_machine::{Names, SourceFile};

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
        let clashes = |names: &Names| names.defined.intersection(&program.defined).count();
        let wanted = left.iter().enumerate().filter(|(_, (_, names))| wants(&program, names));
        let Some((index, _)) = wanted.min_by_key(|(_, (_, names))| clashes(names)) else {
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
    program.externs.extend(file.externs);
}

fn wants(program: &Names, file: &Names) -> bool {
    file.defined.difference(&program.defined).any(|name| {
        // Without `extern`, a name such as `i` or `x` is a variable of the program's own.
        let is_out_of_reach = file.variables.contains(name) && !program.externs.contains(name);
        // A member such as `Ball::move` is wanted with its class.
        !is_out_of_reach && program.used.contains(name.split("::").next().unwrap_or(name))
    })
}
