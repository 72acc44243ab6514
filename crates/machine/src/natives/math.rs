//! `math.h`.

use fangkuai_compiler::text;

use crate::machine::{Arguments, Machine, Natives, Outcome, at, whole};

/// What a function takes of the 8087's time.
const FUEL: i64 = 60;

/// Turbo C's functions give `HUGE_VAL` where today's give infinity.
fn within_range(machine: &Machine, result: f64) -> f64 {
    if machine.is_turbo() { result.clamp(f64::MIN, f64::MAX) } else { result }
}

fn one(machine: &mut Machine, a: &Arguments, function: fn(f64) -> f64) -> Outcome {
    machine.cpu.fuel -= FUEL;
    let result = function(a[0].float());
    if result.is_nan() && machine.is_turbo() {
        let argument = a[0].float();
        machine.warn(|| {
            text!(
                "a function of math.h has no result for {argument}",
                "math.h 的函数对 {argument} 没有定义"
            )
        });
    }
    Ok(within_range(machine, result).into())
}

fn two(machine: &mut Machine, a: &Arguments, function: fn(f64, f64) -> f64) -> Outcome {
    machine.cpu.fuel -= FUEL;
    Ok(within_range(machine, function(a[0].float(), a[1].float())).into())
}

#[rustfmt::skip]
pub const NATIVES: Natives = &[
    ("sin", |m, a| one(m, a, f64::sin)),
    ("cos", |m, a| one(m, a, f64::cos)),
    ("tan", |m, a| one(m, a, f64::tan)),
    ("asin", |m, a| one(m, a, f64::asin)),
    ("acos", |m, a| one(m, a, f64::acos)),
    ("atan", |m, a| one(m, a, f64::atan)),
    ("sinh", |m, a| one(m, a, f64::sinh)),
    ("cosh", |m, a| one(m, a, f64::cosh)),
    ("tanh", |m, a| one(m, a, f64::tanh)),
    ("exp", |m, a| one(m, a, f64::exp)),
    ("log", |m, a| one(m, a, f64::ln)),
    ("log10", |m, a| one(m, a, f64::log10)),
    ("log2", |m, a| one(m, a, f64::log2)),
    ("sqrt", |m, a| one(m, a, f64::sqrt)),
    ("cbrt", |m, a| one(m, a, f64::cbrt)),
    ("floor", |m, a| one(m, a, f64::floor)),
    ("round", |m, a| one(m, a, f64::round)),
    ("rint", |m, a| one(m, a, f64::round_ties_even)),
    ("trunc", |m, a| one(m, a, f64::trunc)),
    ("fabs", |m, a| one(m, a, f64::abs)),
    // Turbo C never rounds up to a negative zero.
    ("ceil", |m, a| one(m, a, if m.is_turbo() { |x| x.ceil() + 0.0 } else { f64::ceil })),
    ("atan2", |m, a| two(m, a, f64::atan2)),
    ("pow", |m, a| two(m, a, f64::powf)),
    ("hypot", |m, a| two(m, a, f64::hypot)),
    ("fmod", |m, a| two(m, a, |x, y| if y == 0.0 { 0.0 } else { x % y })),
    ("__number", |m, a| {
        let text = m.read(at(a[0]), a[1].0 as usize)?;
        Ok(String::from_utf8_lossy(&text).parse().unwrap_or(0.0).into())
    }),
    ("__exponent", |_, a| {
        let text = format!("{:e}", a[0].float());
        whole(text.rsplit('e').next().and_then(|digits| digits.parse::<i32>().ok()).unwrap_or(0))
    }),
    // Turbo C++'s streams guess a number's power of ten from its power of two.
    ("__guessed_exponent", |_, a| whole(if a[0].float() == 0.0 { 0 } else { (a[0].float().abs().log2().floor() * std::f64::consts::LOG10_2).floor() as i16 })),
];
