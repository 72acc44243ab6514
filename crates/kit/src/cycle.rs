//! Stepping through choices that go round.

/// The index `step` away from `index` among `count`, going round.
pub fn cycle(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count.max(1) as i32) as usize
}

/// The value `step` away from `value` among `all`, going round.
pub fn cycle_among<T: Copy + PartialEq>(value: T, step: i32, all: &[T]) -> T {
    let index = all.iter().position(|&other| other == value).unwrap_or(0);
    all[cycle(index, step, all.len())]
}
