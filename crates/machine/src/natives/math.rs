//! `math.h`.

use fangkuai_cpu::{Real, Value};

use crate::machine::{Machine, Natives, Outcome, at, whole};

fn number(value: Value) -> f64 {
    Real::from(value).high
}

/// Turbo C's functions take long enough to pace a program, and leave all 80 bits of their result.
fn result(machine: &mut Machine, plain: f64, precise: impl FnOnce() -> Real) -> Outcome {
    machine.cpu.fuel -= 60;
    Ok(if machine.is_turbo() { precise() } else { plain.into() }.into())
}

fn plain(machine: &mut Machine, value: f64) -> Outcome {
    result(machine, value, || value.into())
}

/// Turbo C names a domain error on the screen, and goes on.
fn checked(machine: &mut Machine, name: &str, value: f64) -> f64 {
    if value.is_nan() && machine.is_turbo() {
        machine.warn(|| fangkuai_compiler::text!("`{name}` has no result for this argument", "`{name}` 的参数超出了定义域"));
    }
    value
}

#[rustfmt::skip]
pub const NATIVES: Natives = &[
    ("sin", |m, a| result(m, number(a[0]).sin(), || Real::sine(number(a[0]), 0))),
    ("cos", |m, a| result(m, number(a[0]).cos(), || Real::sine(number(a[0]), 1))),
    ("tan", |m, a| result(m, number(a[0]).tan(), || {
        let [sine, cosine] = [0, 1].map(|quarters| Real::sine(number(a[0]), quarters));
        sine.apply(fangkuai_cpu::Arithmetic::Divide, fangkuai_cpu::Scalar::F80, cosine)
    })),
    ("sqrt", |m, a| { let root = checked(m, "sqrt", number(a[0]).sqrt()); result(m, root, || Real::square_root(number(a[0]))) }),
    ("asin", |m, a| { let angle = checked(m, "asin", number(a[0]).asin()); plain(m, angle) }),
    ("acos", |m, a| { let angle = checked(m, "acos", number(a[0]).acos()); plain(m, angle) }),
    ("log", |m, a| { let power = checked(m, "log", number(a[0]).ln()); plain(m, power) }),
    ("atan", |m, a| plain(m, number(a[0]).atan())),
    ("atan2", |m, a| plain(m, number(a[0]).atan2(number(a[1])))),
    ("sinh", |m, a| plain(m, number(a[0]).sinh())),
    ("cosh", |m, a| plain(m, number(a[0]).cosh())),
    ("tanh", |m, a| plain(m, number(a[0]).tanh())),
    ("exp", |m, a| plain(m, number(a[0]).exp())),
    ("log10", |m, a| plain(m, number(a[0]).log10())),
    ("log2", |m, a| plain(m, number(a[0]).log2())),
    ("cbrt", |m, a| plain(m, number(a[0]).cbrt())),
    ("pow", |m, a| plain(m, number(a[0]).powf(number(a[1])))),
    ("hypot", |m, a| plain(m, number(a[0]).hypot(number(a[1])))),
    ("floor", |m, a| plain(m, number(a[0]).floor())),
    ("ceil", |m, a| plain(m, number(a[0]).ceil())),
    ("round", |m, a| plain(m, number(a[0]).round())),
    ("rint", |m, a| plain(m, number(a[0]).round_ties_even())),
    ("trunc", |m, a| plain(m, number(a[0]).trunc())),
    ("fabs", |m, a| plain(m, number(a[0]).abs())),
    ("fmod", |m, a| plain(m, if number(a[1]) == 0.0 { 0.0 } else { number(a[0]) % number(a[1]) })),
    ("__number", |m, a| {
        let text = m.read(at(a[0]), a[1].0 as usize)?;
        Ok(Real::from(String::from_utf8_lossy(&text).parse().unwrap_or(0.0)).into())
    }),
    ("__exponent", |_, a| whole(format!("{:e}", number(a[0])).rsplit('e').next().and_then(|digits| digits.parse::<i32>().ok()).unwrap_or(0))),
];
