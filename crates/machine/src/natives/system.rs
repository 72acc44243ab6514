//! What joins the library to the PC's calls, and the program's control of itself.

use fangkuai_compiler::text;

use fangkuai_cpu::Value;

use crate::encoding::printed_text;
use crate::machine::{Arguments, Halt, Machine, NOTHING, Natives, Outcome, at, whole};
use crate::pace::PIXEL_MICROSECONDS;

const MOST_NUMBERS: u32 = 1 << 20;
const MOST_JUMPS: usize = 1 << 16;

#[rustfmt::skip]
pub const NATIVES: Natives = &[
    ("putpixel", |m, a| {
        m.pc.put_pixel(a[0].0 as i32, a[1].0 as i32, a[2].0 as i32);
        m.warn_of_notes();
        m.take_time(PIXEL_MICROSECONDS);
        NOTHING
    }),
    ("getpixel", |m, a| {
        m.take_time(PIXEL_MICROSECONDS);
        whole(m.pc.pixel(a[0].0 as i32, a[1].0 as i32))
    }),
    ("getmaxx", |m, _| whole(m.pc.screen.size().0 as i64 - 1)),
    ("getmaxy", |m, _| whole(m.pc.screen.size().1 as i64 - 1)),

    ("__text", send_text),
    ("__bytes", |m, a| {
        m.pc.data = m.read(at(a[0]), at(a[1]) as usize)?;
        NOTHING
    }),
    ("__ints", |m, a| {
        for index in 0..at(a[1]).min(MOST_NUMBERS) {
            let number = m.load(m.int(), at(a[0]).wrapping_add(index * m.int().size()))?.0 as i32;
            m.pc.data.extend(number.to_ne_bytes());
        }
        NOTHING
    }),
    ("__reply", |m, a| {
        let reply = std::mem::take(&mut m.pc.reply);
        m.write(at(a[0]), &reply)?;
        whole(reply.len() as i64)
    }),
    ("__reply_ints", |m, a| {
        for (&bytes, index) in std::mem::take(&mut m.pc.reply).as_chunks().0.iter().zip(0..) {
            m.store(m.int(), at(a[0]).wrapping_add(index * m.int().size()), Value(i32::from_ne_bytes(bytes).into()))?;
        }
        NOTHING
    }),

    ("__ticks", |m, _| whole(m.pc.clock.ticks())),
    ("__milliseconds", |m, _| whole(m.pc.count_look(m.pc.clock.now().as_millis() as i32))),
    ("__local_time", |m, _| {
        m.pc.count_look(0);
        whole((m.local_time + m.pc.clock.now()).as_millis() as i64)
    }),
    ("__handle_with", |m, a| {
        m.handlers.function = at(a[0]).checked_sub(fangkuai_cpu::FUNCTIONS).filter(|&own| m.program.code.functions.get(own as usize).is_some_and(|own| !own.is_native));
        NOTHING
    }),
    ("enable", |m, _| { m.handlers.are_off = false; NOTHING }),
    ("disable", |m, _| { m.handlers.are_off = true; NOTHING }),

    ("_exit", |_, _| Err(Halt::Exit)),
    ("abort", |_, _| Err(Halt::Crash(text!("it was aborted by `abort`", "被 `abort` 中止")))),
    ("__assert", |m, a| {
        let condition = printed_text(&m.read_text(at(a[0]))?, m.encoding);
        Err(Halt::Crash(text!("`assert({condition})` failed", "`assert({condition})` 不成立")))
    }),
    ("__out_of_range", |_, a| {
        let (index, size) = (a[0].0, a[1].0);
        Err(Halt::Crash(text!("the index {index} is outside a size of {size}", "下标 {index} 超出了大小 {size}")))
    }),
    ("__assembly", assembly),
    ("__skipped", |m, a| {
        let name = printed_text(&m.read_text(at(a[0]))?, m.encoding);
        m.warn(|| text!("`{name}` does nothing here", "`{name}` 在这里不起作用"));
        NOTHING
    }),
    ("setjmp", set_jump),
    ("longjmp", long_jump),
];

/// Stands for `asm` lines that the compiler could not turn into C.
fn assembly(machine: &mut Machine, a: &Arguments) -> Outcome {
    let name = printed_text(&machine.read_text(at(a[0]))?, machine.encoding);
    Err(Halt::Crash(text!(
        "it reached the inline assembly, `{name}`, which cannot run here; only simple lines such as `mov`, `int` and `out` on registers and variables can",
        "执行到了无法在这里运行的内联汇编 `{name}`；只支持对寄存器和变量使用 `mov`、`int`、`out` 等简单指令"
    )))
}

/// Sends a text ahead of a call. A null pointer is an empty one.
fn send_text(machine: &mut Machine, a: &Arguments) -> Outcome {
    machine.pc.data = if at(a[0]) == 0 { Vec::new() } else { machine.read_text(at(a[0]))? };
    if a[1].0 != 0 {
        machine.warn_of_encoding(&machine.pc.data.clone());
    }
    NOTHING
}

fn set_jump(machine: &mut Machine, a: &Arguments) -> Outcome {
    let here = (machine.cpu.callers.len(), machine.cpu.at);
    let known = machine
        .jumps
        .iter()
        .position(|(depth, frame)| (*depth, frame.next) == (here.0, here.1.next));
    let number = known.unwrap_or(machine.jumps.len().min(MOST_JUMPS));
    machine.jumps.resize(machine.jumps.len().max(number + 1), here);
    machine.jumps[number] = here;
    machine.store(fangkuai_cpu::Scalar::I32, at(a[0]), Value(number as i64 + 1))?;
    NOTHING
}

fn long_jump(machine: &mut Machine, a: &Arguments) -> Outcome {
    let number = machine.load(fangkuai_cpu::Scalar::I32, at(a[0]))?.0 - 1;
    let cpu = &mut machine.cpu;
    let is_alive = |&&(depth, frame): &&(usize, fangkuai_cpu::Frame)| {
        let own = if depth == cpu.callers.len() { Some(&cpu.at) } else { cpu.callers.get(depth) };
        own.is_some_and(|own| (own.function, own.window) == (frame.function, frame.window))
    };
    let Some(&(depth, frame)) = machine.jumps.get(number as usize).filter(is_alive) else {
        return Err(Halt::Crash(text!(
            "`longjmp` went to a function that has returned",
            "`longjmp` 跳到了已经返回的函数"
        )));
    };
    cpu.callers.truncate(depth);
    cpu.at = frame;
    whole(if a[1].0 == 0 { 1 } else { a[1].0 })
}
