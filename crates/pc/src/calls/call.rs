//! One row of the table of calls: its name, its form in C and its effect.

use fangkuai_bgi::borland;

use crate::pc::Pc;

/// The most numbers of any call. Those that a call did not bring are 0.
pub type Numbers = [i32; 16];

/// How a call appears in C. The string names the header that declares it.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// The runtime makes the call from a function of its own.
    Inner,
    /// A function of numbers that does not wait.
    Tells(&'static str),
    /// A function that returns when the call has been made.
    Waits(&'static str),
    /// A function that returns a number.
    Asks(&'static str),
}

/// What a call does on this side.
#[derive(Clone, Copy)]
pub enum Effect {
    Changes(fn(&mut Pc, &Numbers)),
    /// The number is the answer to the program.
    Gives(fn(&mut Pc, &Numbers) -> i32),
    /// A call that `.bgi` scripts have too.
    Borland(&'static borland::Call),
}

#[derive(Clone, Copy)]
pub struct Call {
    /// The name, then the parameters.
    pub usage: &'static str,
    pub form: Form,
    pub effect: Effect,
}

impl Call {
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or(self.usage)
    }
}

pub const fn does(form: Form, usage: &'static str, run: fn(&mut Pc, &Numbers)) -> Call {
    Call { usage, form, effect: Effect::Changes(run) }
}

pub const fn gives(form: Form, usage: &'static str, run: fn(&mut Pc, &Numbers) -> i32) -> Call {
    Call { usage, form, effect: Effect::Gives(run) }
}

/// Replies with a C structure or array of `int`.
pub fn reply_with(pc: &mut Pc, numbers: &[i32]) {
    pc.reply.extend(bytemuck::cast_slice::<_, u8>(numbers));
}
