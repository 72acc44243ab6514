//! Running: the interpreter's events, interrupts, and the program's clock.

use std::time::Duration;

use fangkuai_compiler::{Severity, text};
use fangkuai_cpu::{Event, OP_FUEL};
use fangkuai_pc::{TICK, Wait};

use crate::machine::{Halt, Machine, Outcome};
use crate::natives;
use crate::pace::TURBO_NANOSECONDS_PER_FUEL;

/// The most fuel between two looks at the clock and the handlers.
const SLICE: i64 = 6000;
/// A live program that could not keep up is never owed more time than this.
const MOST_OWED: Duration = Duration::from_millis(100);

/// Why [`Machine::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    /// Its steps are spent, or it has finished a picture: by closing the graphics, flipping a page
    /// or, if it is not live, by starting a delay.
    Paused,
    /// [`Machine::step_line`] has reached the next statement.
    NextLine,
    WaitsForKey,
    /// A live program is ahead of its pace by this much real time, or is in a delay for as long.
    Sleeps(Duration),
    Ended,
    /// [`Machine::crash`] says how.
    Crashed,
}

impl Machine {
    /// Tells a live program how much real time has passed. Leave out the time that it was paused.
    pub fn pass_time(&mut self, real: Duration) {
        let Some(allowed) = self.allowed else { return };
        let now = self.pc.clock.now();
        let mut allowed = allowed + real.mul_f64(self.speed);
        // Today's PCs take no time to speak of, so their clock is the real one.
        if (self.is_waiting && self.pc.delay_left().is_zero()) || !self.is_turbo() {
            self.pc.clock.advance_to(allowed);
        } else {
            allowed = allowed.min(now + self.pc.delay_left() + MOST_OWED.mul_f64(self.speed));
        }
        self.allowed = Some(allowed);
    }

    /// Runs about this many instructions. A million take a few milliseconds.
    pub fn run(&mut self, steps: u64) -> Stop {
        self.run_until(steps, false)
    }

    /// Runs to the start of the program's next statement, entering its own functions. It does not
    /// wait for the pace. If it stops for another reason, call it again to go on.
    pub fn step_line(&mut self, steps: u64) -> Stop {
        let allowed = self.allowed.take();
        let stop = self.run_until(steps, true);
        self.allowed = allowed.map(|_| self.pc.clock.now());
        stop
    }

    fn run_until(&mut self, steps: u64, is_stepping: bool) -> Stop {
        let mut fuel = (steps.min(1 << 60) as i64) * OP_FUEL;
        let nanoseconds = if self.is_turbo() {
            TURBO_NANOSECONDS_PER_FUEL
        } else {
            self.allowed.is_none().into()
        };
        let pictures = |own: &Machine| (own.pc.has_closed_graphics, own.pc.has_flipped_page);
        let before = pictures(self);
        while fuel > 0 && !self.has_ended && pictures(self) == before {
            if let Some(ahead) = self
                .allowed
                .and_then(|allowed| self.pc.clock.now().checked_sub(allowed))
                .filter(|ahead| !ahead.is_zero())
            {
                return Stop::Sleeps(ahead.div_f64(self.speed));
            }
            let slice = if is_stepping || self.start_handlers() { 1 } else { fuel.min(SLICE) };
            self.cpu.fuel = slice;
            self.is_waiting = false;
            let event = self.cpu.run(&self.program.code);
            let (delays, outcome) = (self.pc.delays, self.handle(event));
            let spent = (slice - self.cpu.fuel).clamp(1, u32::MAX.into());
            fuel -= spent;
            self.pc.clock.advance(Duration::from_nanos(spent as u64 * nanoseconds));
            match outcome {
                Ok(())
                    if is_stepping
                        && self
                            .program
                            .places
                            .get(self.cpu.at.next as usize)
                            .is_some_and(|own| own.1) =>
                {
                    return Stop::NextLine;
                }
                Ok(()) => {}
                Err(Halt::Wait(wait)) => {
                    // The call is made again, so a handler can run in between.
                    self.cpu.at.next -= 1;
                    self.is_waiting = true;
                    if let Some(stop) = self.wait(wait, self.pc.delays != delays) {
                        return stop;
                    }
                }
                Err(halt) => self.end(halt),
            }
        }
        match (self.has_ended, &self.crash) {
            (false, _) => Stop::Paused,
            (true, None) => Stop::Ended,
            (true, Some(_)) => Stop::Crashed,
        }
    }

    fn end(&mut self, halt: Halt) {
        if let Halt::Crash(cause) = halt {
            let (english, chinese) = (cause.english, cause.chinese);
            self.crash = Some(self.message(
                Severity::Error,
                text!("the program crashed: {english}", "程序崩溃了：{chinese}"),
            ));
        }
        (self.has_ended, self.pc.tone) = (true, 0);
        self.save_files();
    }

    fn wait(&mut self, wait: Wait, is_new: bool) -> Option<Stop> {
        if self.has_news() {
            return None;
        }
        let Wait::Until(due) = wait else {
            self.save_files();
            return Some(Stop::WaitsForKey);
        };
        if is_new && self.allowed.is_none() {
            return Some(Stop::Paused);
        }
        let now = self.pc.clock.now();
        let next = if self.handlers.function.is_some() { due.min(now + TICK) } else { due };
        let allowed = self.allowed.unwrap_or(next);
        self.pc.clock.advance_to(next.min(allowed));
        (next > allowed).then(|| Stop::Sleeps((next - allowed).div_f64(self.speed)))
    }

    /// Whether the timer has ticked, or the user has acted, since the handlers last ran.
    fn has_news(&self) -> bool {
        let handlers = &self.handlers;
        handlers.function.is_some()
            && !handlers.are_off
            && !handlers.are_running
            && handlers.seen != (self.pc.clock.ticks(), self.pc.inputs())
    }

    /// Returns true if the handlers must wait for the library, which they could disturb.
    fn start_handlers(&mut self) -> bool {
        let Some(function) = self.handlers.function.filter(|_| self.has_news()) else {
            return false;
        };
        if self.program.functions[self.cpu.at.function as usize].is_library && !self.is_waiting {
            return true;
        }
        self.handlers.seen = (self.pc.clock.ticks(), self.pc.inputs());
        self.handlers.are_running = self.cpu.interrupt(&self.program.code, function);
        false
    }

    fn handle(&mut self, event: Event) -> Outcome<()> {
        let crash = |text| Err(Halt::Crash(text));
        match event {
            Event::OutOfFuel => {}
            Event::Resumed if self.cpu.callers.is_empty() => return Err(Halt::Exit),
            Event::Resumed => (self.handlers.are_running, self.handlers.are_off) = (false, false),
            Event::Native { function, window } => {
                let arguments = *self
                    .cpu
                    .registers_from(window)
                    .first_chunk()
                    .expect("a window has room after it");
                let result = natives::call(self, function as usize, &arguments)?;
                // After `longjmp` the result belongs to the call of `setjmp`.
                let window = match self.program.code.ops[self.cpu.at.next as usize - 1] {
                    fangkuai_cpu::Op::Call { window, .. } => window,
                    _ => window,
                };
                self.cpu.registers_from(window)[0] = result;
            }
            Event::Load { kind, to, address } => {
                self.cpu.registers_from(to)[0] = self.load(kind, address)?
            }
            Event::Store { kind, from, address } => {
                let value = self.cpu.registers_from(from)[0];
                self.store(kind, address, value)?;
            }
            Event::Copy { to, from, size } => {
                let bytes = self.read(from, size as usize)?;
                self.write(to, &bytes)?;
            }
            Event::Zero { address, size } => self.write(address, &vec![0; size as usize])?,
            Event::Overrun { to, index, size, length } => self.overrun(to, index, size, length),
            Event::DivisionByZero => {
                return crash(text!("it divided a whole number by zero", "整数除以了零"));
            }
            Event::FloatDivisionByZero => return crash(text!("it divided by zero", "除以了零")),
            Event::StackOverflow => {
                return crash(text!(
                    "its stack is full; look for a recursion that never ends, or a local array of more than 16 MiB",
                    "栈溢出；请检查不会结束的递归，或者超过 16 MiB 的局部数组"
                ));
            }
            Event::NotAFunction => {
                return crash(text!(
                    "it called something that is not a function: a pointer that was never set, or a virtual function of a spoilt object",
                    "调用了不是函数的东西：没有赋值的函数指针，或者已损坏对象的虚函数"
                ));
            }
        }
        Ok(())
    }
}
