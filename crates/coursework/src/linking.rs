//! Which of a folder's files belong to a program: those that define what it uses.

use std::collections::HashSet;

use fangkuai_machine::SourceFile;

/// The numbers of the candidates that are needed, given those that are in already.
///
/// Folders hold old copies and other exercises, so a file is taken only for a name that is used and
/// still undefined, as from a library.
pub fn needed(files: &[SourceFile], candidates: &[SourceFile]) -> Vec<usize> {
    let (mut used, mut defined) = (HashSet::new(), HashSet::new());
    for names in files.iter().map(SourceFile::names) {
        used.extend(names.used);
        defined.extend(names.defined);
    }
    let mut left: Vec<_> = candidates.iter().map(SourceFile::names).enumerate().collect();
    left.retain(|(_, names)| !names.defined.contains("main"));
    let mut needed = Vec::new();
    loop {
        // A member such as `Ball::move` is wanted with its class.
        let is_wanted = |name: &String| {
            !defined.contains(name) && used.contains(name.split("::").next().unwrap_or(name))
        };
        let clashes = |own: &HashSet<String>| own.intersection(&defined).count();
        let wanted =
            left.iter().enumerate().filter(|(_, (_, names))| names.defined.iter().any(is_wanted));
        let Some((index, _)) = wanted.min_by_key(|(_, (_, names))| clashes(&names.defined)) else {
            return needed;
        };
        let (number, names) = left.remove(index);
        used.extend(names.used);
        defined.extend(names.defined);
        needed.push(number);
    }
}
