//! A pupil's speed and accuracy over time, as SVG. Each chart holds rounds of one kind alone.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::visit::Visit;
use crate::school::results::mean;
use crate::school::rounds::Played;
use crate::school::time::{self, DAY};

// The plot within a picture of 400×170.
const LEFT: f64 = 36.0;
const TOP: f64 = 10.0;
const WIDTH: f64 = 352.0;
const HEIGHT: f64 = 132.0;
/// With fewer days than this, each round is a point. Otherwise each day's mean is.
const FEWEST_DAYS: usize = 3;

/// A place from 0 to 1 along the chart, a value, and the name of its day.
type Point = (f64, f64, String);

fn points(v: &Visit, rounds: &[&Played], value: fn(&Played) -> Option<f64>) -> Vec<Point> {
    let mut groups =
        Vec::from_iter(rounds.chunk_by(|a, b| time::day_of(a.at) == time::day_of(b.at)));
    let is_by_day = groups.len() >= FEWEST_DAYS;
    if !is_by_day {
        groups = rounds.chunks(1).collect();
    }
    let place = |index: usize| {
        if is_by_day { time::start_of_day(groups[index][0].at) / DAY } else { index as i64 }
    };
    let (first, last) = (place(0), place(groups.len() - 1));
    let point = |(index, group): (usize, &&[&Played])| {
        let along =
            if last > first { (place(index) - first) as f64 / (last - first) as f64 } else { 0.5 };
        Some((
            along,
            mean(group.iter().filter_map(|round| value(round)))?,
            v.day(time::day_of(group[0].at)),
        ))
    };
    groups.iter().enumerate().filter_map(point).collect()
}

fn chart(title: &str, style: &str, points: &[Point], (low, high): (f64, f64)) -> Markup {
    let (Some(first), Some(last)) = (points.first(), points.last()) else { return html! {} };
    let x = |along: f64| format!("{:.1}", LEFT + along * WIDTH);
    let y = |value: f64| format!("{:.1}", TOP + HEIGHT * (high - value) / (high - low));
    let line = Vec::from_iter(points.iter().map(|point| format!("{},{}", x(point.0), y(point.1))));
    let mut summary = format!("{:.0}", first.1.floor());
    if points.len() > 1 {
        summary += &format!(" → {:.0}", last.1.floor());
    }
    html! {
        figure class={ "chart " (style) } {
            figcaption { (title) " " b { (summary) } }
            svg viewBox="0 0 400 170" role="img" aria-label={ (title) ": " (summary) } {
                @for value in [low, (low + high) / 2.0, high] {
                    line x1=(LEFT) x2=(LEFT + WIDTH) y1=(y(value)) y2=(y(value)) {}
                    text x=(LEFT - 6.0) y=(y(value)) dy="4" text-anchor="end" { (value) }
                }
                text x=(LEFT) y="162" { (first.2) }
                @if last.2 != first.2 { text x=(LEFT + WIDTH) y="162" text-anchor="end" { (last.2) } }
                polyline points=(line.join(" ")) {}
                @for (along, value, day) in points {
                    circle cx=(x(*along)) cy=(y(*value)) r="3" {
                        title { (day) ": " (format!("{value:.1}")) }
                    }
                }
            }
        }
    }
}

/// The name of a round's kind: its mode, its table of scores, and whether its words were a list's.
pub fn kind(v: &Visit, round: &Played) -> String {
    let mut name = v.mode_title(&round.game, &round.mode);
    if let Some(table) = &round.table {
        name += &format!(", {}", table[v.lang as usize]);
    }
    name + if round.on_own_file { v.say(", word lists", "，自选词表") } else { "" }
}

/// Two charts for each of the `most` kinds that she has played most.
pub fn all(v: &Visit, rounds: &[Played], most: usize) -> Markup {
    let mut kinds: BTreeMap<String, Vec<&Played>> = BTreeMap::new();
    for round in rounds.iter().filter(|round| round.is_finished && round.speed.is_some()) {
        kinds.entry(kind(v, round)).or_default().push(round);
    }
    let mut kinds = Vec::from_iter(kinds);
    kinds.sort_by_key(|(_, rounds)| std::cmp::Reverse(rounds.len()));
    html! {
        @for (name, rounds) in kinds.iter().take(most) {
            @let speeds = points(v, rounds, |round| round.speed);
            @let accuracies = points(v, rounds, |round| round.accuracy);
            @let fastest = speeds.iter().map(|point| point.1).fold(1.0, f64::max);
            @let worst = accuracies.iter().map(|point| point.1).fold(90.0, f64::min);
            section.panel {
                h2 { (name) " " span.faint { (v.fill("rounds: {}", "{} 局", &[&rounds.len()])) } }
                div.pair {
                    (chart(v.say("Words a minute", "速度（词/分）"), "speed", &speeds, (0.0, (fastest / 10.0).ceil() * 10.0)))
                    (chart(v.say("Right keys, %", "正确率（%）"), "accuracy", &accuracies, ((worst / 10.0).floor() * 10.0, 100.0)))
                }
            }
        }
    }
}
