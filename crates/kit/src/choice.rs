//! The lines of a title that Left and Right change.

use crate::phrase::Phrase;

/// What the title shows of a choice.
pub struct ChoiceRow {
    /// At most 160 pixels.
    pub label: Phrase,
    /// At most 240 pixels.
    pub value: String,
}

/// Moves a choice to its previous (-1) or next (1) value.
type Change<S> = Box<dyn FnOnce(&mut S, i32)>;

/// One line of a title, with the function that changes it in a setup of type `S`.
pub struct Choice<S> {
    pub row: ChoiceRow,
    change: Change<S>,
}

impl<S> Choice<S> {
    /// `change` gets the setup, and -1 for Left or 1 for Right.
    pub fn new(
        label: Phrase,
        value: impl Into<String>,
        change: impl FnOnce(&mut S, i32) + 'static,
    ) -> Choice<S> {
        Choice { row: ChoiceRow { label, value: value.into() }, change: Box::new(change) }
    }

    pub fn apply(self, setup: &mut S, step: i32) {
        (self.change)(setup, step);
    }

    /// The same choice, for a larger setup that holds an `S`.
    pub fn within<Outer: 'static>(self, part: fn(&mut Outer) -> &mut S) -> Choice<Outer>
    where
        S: 'static,
    {
        let change = self.change;
        Choice { row: self.row, change: Box::new(move |outer, step| change(part(outer), step)) }
    }
}
