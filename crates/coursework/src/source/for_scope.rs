//! Turbo C++ lets the variable of a `for` live on to the end of its block.
//!
//! Where a program relies on that, `for (int i = 0; ...)` becomes `int i; for (i = 0; ...)`.

use std::collections::{HashMap, HashSet};

use super::declarations::BASIC_TYPES;
use super::tokens::{Code, Edits};

/// One `for` that declares variables.
struct Loop<'a> {
    /// The places of its type's words, and of the stars before its names.
    type_places: Vec<usize>,
    star_places: Vec<usize>,
    /// Each name with its stars.
    variables: Vec<(usize, &'a str)>,
    /// The place after its body.
    end: usize,
}

/// The block that is being read.
struct Block<'a> {
    end: usize,
    /// Where its current statement starts.
    statement: usize,
    /// The names that it declares itself, and those that have been moved out of its loops.
    own: HashSet<&'a str>,
    moved: HashSet<&'a str>,
}

/// Deeper nesting than any program has, at which the search for a statement's end gives up.
const DEEPEST: usize = 200;

/// The place after the statement that starts at `at`.
fn statement_end(code: &Code, at: usize, depth: usize) -> usize {
    match code.text(at) {
        _ if depth > DEEPEST => code.len(),
        "{" => code.skip(at),
        "for" | "while" | "switch" => statement_end(code, code.skip(at + 1), depth + 1),
        "do" => statement_end(code, statement_end(code, at + 1, depth + 1), depth + 1),
        "if" => match statement_end(code, code.skip(at + 1), depth + 1) {
            end if code.text(end) == "else" => statement_end(code, end + 1, depth + 1),
            end => end,
        },
        _ => {
            let mut places = std::iter::successors(Some(at), |&at| Some(code.skip(at)));
            places.find(|&at| [";", "}", ""].contains(&code.text(at))).unwrap_or(at) + 1
        }
    }
}

fn read_loop<'a>(code: &Code<'a>, start: usize) -> Option<Loop<'a>> {
    let is_type = |&at: &usize| {
        BASIC_TYPES.contains(&code.text(at))
            || (code.is_word(at)
                && (code.is_word(at + 1) || (code.text(at + 1) == "*" && code.text(at + 3) == "=")))
    };
    let type_places: Vec<_> = (start + 2..).take_while(is_type).collect();
    let mut at = type_places.last()? + 1;
    let (mut star_places, mut variables) = (Vec::new(), Vec::new());
    loop {
        let stars = (at..).take_while(|&at| code.text(at) == "*").count();
        star_places.extend(at..at + stars);
        at += stars;
        if !code.is_word(at) || !["=", ",", ";"].contains(&code.text(at + 1)) {
            return None;
        }
        variables.push((stars, code.text(at)));
        while ![",", ";", ")", ""].contains(&code.text(at)) {
            at = code.skip(at);
        }
        if code.text(at) != "," {
            return Some(Loop {
                type_places,
                star_places,
                variables,
                end: statement_end(code, start, 0),
            });
        }
        at += 1;
    }
}

pub fn extend(code: &Code, edits: &mut Edits) {
    let loops: HashMap<_, _> = (0..code.len())
        .filter(|&at| code.text(at) == "for" && code.text(at + 1) == "(")
        .filter_map(|at| Some((at, read_loop(code, at)?)))
        .collect();
    let declared = declared_places(code);
    let free_uses = free_uses(code, &loops, &declared);
    let mut blocks: Vec<Block> = Vec::new();
    let mut brackets_end = 0;
    for at in 0..code.len() {
        if code.text(at) == "{" {
            let (own, moved) = Default::default();
            blocks.push(Block { end: code.skip(at), statement: at + 1, own, moved });
            continue;
        }
        blocks.pop_if(|block| at + 1 >= block.end);
        let Some(block) = blocks.last_mut() else { continue };
        if at < brackets_end {
            continue;
        }
        match code.text(at) {
            "(" => brackets_end = code.skip(at),
            ";" | "}" if code.text(at + 1) != "else" && !ends_body_of_do(code, at, block) => {
                block.statement = at + 1
            }
            name if declared.contains(&at) => _ = block.own.insert(name),
            _ => {}
        }
        let Some(found) = loops.get(&at) else { continue };
        let is_used_later = |&(_, name): &(usize, &str)| {
            let uses = free_uses.get(name).map_or(&[][..], Vec::as_slice);
            let next = uses.get(uses.partition_point(|&place| place < found.end));
            !block.own.contains(name) && next.is_some_and(|&place| place < block.end)
        };
        if found.variables.iter().any(is_used_later) {
            move_out(code, found, block, edits);
        }
    }
}

fn ends_body_of_do(code: &Code, at: usize, block: &Block) -> bool {
    code.text(at + 1) == "while" && code.text(block.statement) == "do"
}

/// The places of the names in statements such as `int i = 0, *p;`.
fn declared_places(code: &Code) -> HashSet<usize> {
    let mut places = HashSet::new();
    let starts_declaration = |&at: &usize| {
        (BASIC_TYPES.contains(&code.text(at))
            || ["static", "register", "const"].contains(&code.text(at)))
            && [";", "{", "}", ":"].contains(&code.before(at))
    };
    for mut at in (0..code.len()).filter(starts_declaration) {
        let mut is_value = false;
        while ![";", "{", "}", ":", ""].contains(&code.text(at)) {
            is_value = code.text(at) == "=" || (is_value && code.text(at) != ",");
            if !is_value && code.is_word(at) {
                places.insert(at);
            }
            at = code.skip(at);
        }
    }
    places
}

/// For each variable of a loop, the places of its name that no declaration in a loop or block
/// covers by today's rules.
fn free_uses<'a>(
    code: &Code<'a>,
    loops: &HashMap<usize, Loop<'a>>,
    declared: &HashSet<usize>,
) -> HashMap<&'a str, Vec<usize>> {
    let names =
        loops.values().flat_map(|found| &found.variables).map(|&(_, name)| (name, Vec::new()));
    let mut uses: HashMap<_, _> = names.collect();
    let mut covered_until: HashMap<&str, usize> = HashMap::new();
    let mut block_ends = Vec::new();
    for at in 0..code.len() {
        block_ends.pop_if(|end| at >= *end);
        if code.text(at) == "{" {
            block_ends.push(code.skip(at));
        }
        let mut cover = |name, end: usize| {
            let until = covered_until.entry(name).or_default();
            *until = end.max(*until);
        };
        if let Some(found) = loops.get(&at) {
            for &(_, name) in found.variables.iter() {
                cover(name, found.end);
            }
        }
        if let (Some(&end), true) = (block_ends.last(), declared.contains(&at)) {
            cover(code.text(at), end);
        }
        let is_free = covered_until.get(code.text(at)).is_none_or(|&until| at >= until);
        if let (Some(places), true) =
            (uses.get_mut(code.text(at)), is_free && ![".", "->"].contains(&code.before(at)))
        {
            places.push(at);
        }
    }
    uses
}

fn move_out<'a>(code: &Code<'a>, found: &Loop<'a>, block: &mut Block<'a>, edits: &mut Edits) {
    let words =
        found.type_places.iter().map(|&at| code.text(at)).filter(|&word| word != "register");
    let type_name = words.collect::<Vec<_>>().join(" ");
    for &(stars, name) in &found.variables {
        if !block.own.contains(name) && block.moved.insert(name) {
            let declaration = format!("{type_name} {}{name}; ", "*".repeat(stars));
            edits.insert_before(code.tokens[block.statement], &declaration);
        }
    }
    for &at in found.type_places.iter().chain(&found.star_places) {
        edits.replace(code.tokens[at], "");
    }
}
