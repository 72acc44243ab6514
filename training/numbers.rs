//! Loops over floats that compile to vector instructions.

use fangkuai::internal::engine::network::weights::GROUP;

#[inline(always)]
pub fn add(to: &mut [f32], factor: f32, from: &[f32]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to += factor * from);
}

/// Of two slices whose length is a multiple of a group.
#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; GROUP];
    for (a, b) in a.as_chunks::<GROUP>().0.iter().zip(b.as_chunks::<GROUP>().0) {
        (0..GROUP).for_each(|i| sums[i] += a[i] * b[i]);
    }
    sums.iter().sum()
}

/// The gradient of a number that was clamped between 0 and `most`.
#[inline(always)]
pub fn unless_clamped(gradient: f32, number: f32, most: f32) -> f32 {
    if (number > 0.0) & (number < most) { gradient } else { 0.0 }
}
