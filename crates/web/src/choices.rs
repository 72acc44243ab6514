//! What has been chosen on a title, as fields of the setup's JSON, for a link or a reload.
//!
//! They are taken in by stepping through the title's own rows. A link can therefore ask for nothing
//! that its receiver could not choose, such as a level that is still locked.

use fangkuai_arcade::round::Plan;
use fangkuai_kit::Lang;
use serde_json::{Map, Value};

pub type Choices = Map<String, Value>;

/// No row has more values than this.
const MOST_VALUES: usize = 200;
/// A longer field follows from the choices, and is none of them. In characters of JSON.
const LONGEST_FIELD: usize = 100;

fn row_count(plan: &Plan) -> usize {
    plan.setup().choice_rows(Lang::En).len()
}

/// The fields that the mode remembers, and those that any row changes.
pub fn made_in(plan: &Plan) -> Choices {
    let Value::Object(mut fields) = plan.setup().to_json() else { return Choices::new() };
    let mut changed = Vec::new();
    // A copy lacks what a replay would, such as a list that was set aside, and so may lack a row.
    let is_any_a_choice = plan.copy().is_ok_and(|copy| row_count(&copy) != row_count(plan));
    for row in 0..row_count(plan) {
        for step in [-1, 1] {
            let Ok(mut other) = plan.copy() else { continue };
            other.choose(row, step);
            let after = other.setup().to_json();
            for (name, value) in &fields {
                if after[name] != *value {
                    changed.push(name.clone());
                }
            }
        }
    }
    fields.retain(|name, value| {
        let is_choice = is_any_a_choice
            || plan.mode().remembered.contains(&name.as_str())
            || changed.contains(name);
        is_choice && value.to_string().len() <= LONGEST_FIELD
    });
    fields
}

fn differences(setup: &Value, wanted: &Choices) -> usize {
    wanted.iter().filter(|&(name, value)| setup[name] != *value).count()
}

/// Moves a row one way until the setup is nearer to what is wanted, and returns whether it is.
/// Otherwise the row is put back.
fn step_nearer(plan: &mut Plan, row: usize, step: i32, wanted: &Choices) -> bool {
    let first = plan.setup().to_json();
    let mut before = first.clone();
    let mut taken = 0;
    while taken < MOST_VALUES {
        plan.choose(row, step);
        let now = plan.setup().to_json();
        if differences(&now, wanted) < differences(&first, wanted) {
            return true;
        }
        if now == first {
            return false;
        }
        if now == before {
            break;
        }
        before = now;
        taken += 1;
    }
    for _ in 0..taken {
        plan.choose(row, -step);
    }
    false
}

/// Makes as many of these choices as the title allows. Returns whether anything has changed.
pub fn make(plan: &mut Plan, wanted: &Choices) -> bool {
    let mut has_changed = false;
    let mut row = 0;
    while row < row_count(plan) && differences(&plan.setup().to_json(), wanted) > 0 {
        if step_nearer(plan, row, 1, wanted) || step_nearer(plan, row, -1, wanted) {
            // One choice may bring up others, or allow them new values.
            has_changed = true;
            row = 0;
        } else {
            row += 1;
        }
    }
    has_changed
}
