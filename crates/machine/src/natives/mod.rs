//! The library's functions that have no body: our own, and the calls of the PC.

mod files;
mod format;
mod math;
mod memory;
mod system;

use fangkuai_compiler::text;
use fangkuai_pc::calls;

use crate::machine::{Arguments, Halt, Machine, Native, Outcome, whole};
use crate::pace;

fn find(name: &str) -> Option<Native> {
    let tables = [system::NATIVES, memory::NATIVES, files::NATIVES, math::NATIVES];
    if let Some(&(_, own)) =
        tables.iter().flat_map(|table| table.iter()).find(|native| native.0 == name)
    {
        return Some(Native::Own(own));
    }
    // The calls that take more than numbers have two underscores in the library.
    let name = name.strip_prefix("__").unwrap_or(name);
    Some(Native::Pc(calls::number_of(name)?, pace::cost_of(name)))
}

pub fn call(machine: &mut Machine, function: usize, arguments: &Arguments) -> Outcome {
    let name = &machine.program.functions[function].name;
    let native = &mut machine.natives[function];
    if native.is_none() {
        *native = find(name);
    }
    let (number, cost) = match *native {
        Some(Native::Own(own)) => return own(machine, arguments),
        Some(Native::Pc(number, cost)) => (number, cost),
        None => {
            return Err(Halt::Crash(text!(
                "it called `{name}`, which is never defined",
                "调用了没有定义的 `{name}`"
            )));
        }
    };
    let numbers = arguments.map(|argument| argument.0 as i32);
    let time = cost(&numbers, machine.pc.data.len() as i64);
    calls::make(&mut machine.pc, number, &numbers);
    machine.warn_of_notes();
    let answer = machine.pc.answer().map_err(Halt::Wait)?;
    machine.take_time(time);
    whole(answer)
}

impl Machine {
    /// Counts a call's work against the steps, and under Turbo C gives it the time that it took.
    fn take_time(&mut self, microseconds: i64) {
        self.cpu.fuel -= match self.is_turbo() {
            true => microseconds * 1000 / pace::TURBO_NANOSECONDS_PER_FUEL as i64,
            false => microseconds * 4,
        };
    }
}
