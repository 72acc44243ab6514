//! Makes a set of puzzles from self-play, or runs the solver on a book of problems.

mod make;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use fangkuai_gomoku::{judge, read_book};
use fangkuai_gomoku_engine::Rule;
use fangkuai_gomoku_engine::solver::{Means, Solver};

#[derive(Parser)]
enum Command {
    /// Prints a set of puzzles. The same arguments give the same set
    Make {
        #[arg(value_parser = rule)]
        rule: Rule,
        /// The size of the set, in percent of the usual one
        #[arg(long, default_value_t = 100)]
        percent: usize,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Prints the length of the win that the solver finds in each problem of an SGF or RenLib book
    Solve {
        book: PathBuf,
        /// Looks only for the shortest win by fours
        #[arg(long)]
        fours: bool,
        #[arg(long, default_value_t = judge::NODES)]
        nodes: u64,
    },
}

fn rule(name: &str) -> Result<Rule> {
    let rule = Rule::ALL.into_iter().find(|rule| rule.name() == name);
    rule.context("expected freestyle, standard or renju")
}

fn solve(path: PathBuf, only_fours: bool, nodes: u64) -> Result<()> {
    let name = path.display().to_string();
    let book = read_book(&name, &fs::read(&path).context(name.clone())?).context(name)?;
    let mut solved = 0;
    for (number, problem) in (1..).zip(&book.problems) {
        let mut solver = Solver::new(&problem.diagram()?, nodes, &|| false);
        let length = if only_fours {
            solver.shortest_win(Means::Fours)
        } else {
            Ok(solver.find_win().map(|win| win.length))
        };
        match length {
            Ok(Some(length)) => {
                solved += 1;
                println!("{number}: a win in {length}");
            }
            Ok(None) => println!("{number}: no win was found"),
            Err(_) => println!("{number}: out of nodes"),
        }
    }
    println!("{solved} of {} solved", book.problems.len());
    Ok(())
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Make { rule, percent, seed } => print!("{}", make::set(rule, percent, seed)),
        Command::Solve { book, fours, nodes } => solve(book, fours, nodes)?,
    }
    Ok(())
}
