//! The computer player of the menu's preview.

use std::cmp::Reverse;

use fangkuai_kit::Button;

use super::shapes::Piece;
use crate::buttons::DROP;
use crate::judge::Outcome;
use crate::well::Well;

/// The first key on the way to the best place that turning, sliding and dropping reach.
pub fn next_button(well: &Well, piece: Piece) -> Button {
    // Each place with the first key towards it, the nearest first.
    let mut places = vec![(piece, None)];
    let mut visited = 0;
    while let Some(&(from, first)) = places.get(visited) {
        visited += 1;
        let steps = [
            (Button::UP, from.turned()),
            (Button::LEFT, from.moved(-1, 0)),
            (Button::RIGHT, from.moved(1, 0)),
        ];
        for (button, to) in steps {
            if well.fits(to.cells()) && places.iter().all(|&(seen, _)| seen != to) {
                places.push((to, first.or(Some(button))));
            }
        }
    }
    let best = places.into_iter().min_by_key(|(place, _)| {
        let landed = place.moved(0, well.room_below(place.cells()));
        Reverse(Outcome::of(*well, landed.cells()).value())
    });
    best.and_then(|(_, first)| first).unwrap_or(DROP)
}
