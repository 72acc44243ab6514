//! What Gomoku has only on the desktop: the console, and analysis on several cores.

use anyhow::Result;
use clap::{Arg, ArgAction, Command};
use fangkuai_gomoku_engine::Threads;
use fangkuai_kit::Question;
use fangkuai_system::threads::{cores, run_beside};
use serde_json::Value;

use super::game::{Extra, Session};
use super::gomoku_console;

pub const EXTRA: Extra = Extra { game: "gomoku", extend, run };

/// The analysis board runs for minutes unasked, so it does not take all of a large machine.
const MOST_THREADS: usize = 8;

fn extend(command: Command) -> Command {
    let console = Arg::new("console").long("console").action(ArgAction::SetTrue);
    let help = "Play in the terminal by typing x,y, without a window";
    command.arg(console.help(help).conflicts_with_all(["script", "record"]))
}

fn run(session: &mut Session) -> Result<bool> {
    if !session.matches.get_flag("console") {
        return Ok(false);
    }
    let setup = session.setup()?.to_json();
    gomoku_console::run(setup, session.common.lang(session.program), session.common.seed()?)?;
    Ok(true)
}

/// Answers the analysis board's questions.
pub fn answer_on_cores(question: &Question, stop: &dyn Fn() -> bool) -> Option<Value> {
    if question.game != EXTRA.game {
        return None;
    }
    let threads = Threads { count: analysis_threads(cores()), run: run_beside };
    fangkuai_gomoku::analyse_on(threads, &question.data, stop)
}

/// One core is left to the window, if that still leaves several to search.
fn analysis_threads(cores: usize) -> usize {
    if cores > 2 { (cores - 1).min(MOST_THREADS) } else { cores }
}

#[cfg(test)]
mod tests {
    use fangkuai_gomoku_engine::{Diagram, Rule};
    use serde_json::json;

    use super::*;

    #[test]
    fn analysis_takes_several_cores_but_not_all_of_many() {
        assert_eq!([1, 2, 3, 4, 64].map(analysis_threads), [1, 2, 2, 3, 8]);
    }

    #[test]
    fn only_analysis_is_answered_on_several_cores() {
        let ask = |game: &str, wanted: Value| {
            let diagram = Diagram::after(15, Rule::Freestyle, &[(7, 7), (6, 5)]);
            let data = json!({ "diagram": diagram, "wanted": wanted });
            answer_on_cores(&Question { game: game.into(), data }, &|| false)
        };
        let analysis = json!({ "analysis": { "nodes": 3000 } });
        assert_eq!(ask("gomoku", analysis.clone()).unwrap()["lines"].as_array().unwrap().len(), 3);
        assert_eq!(ask("tetris", analysis), None);
        assert_eq!(ask("gomoku", json!("hint")), None);
        assert_eq!(ask("gomoku", json!({ "move": { "level": 6, "seed": 1 } })), None);
    }
}
