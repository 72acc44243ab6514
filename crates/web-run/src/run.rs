//! A program that has been started, and what the page is told of it.

use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use fangkuai_machine::{Dialect, Frame, Location, Machine, Stop};
use serde_json::{Value, json};

use crate::disk::Disk;
use crate::messages::{Advance, Returned, notice, place};

/// The instructions between two looks at the worker's clock.
const STEPS: u64 = 50_000;
/// The statements between two looks, in a step through a line that has many.
const STATEMENTS: usize = 200;
/// Turbo C's pace asks for a rest every millisecond. It makes up for a longer one afterwards.
const SHORTEST_TURBO_REST: Duration = Duration::from_millis(4);

pub struct Run {
    pub machine: Machine,
    pub disk: Disk,
    /// Where the step that is under way began: the depth of calls, the file and the line.
    step_start: Option<(usize, Rc<str>, u32)>,
    is_stepping: bool,
}

impl Run {
    pub fn new(machine: Machine, disk: Disk) -> Run {
        Run { machine, disk, step_start: None, is_stepping: false }
    }

    fn line(&self) -> Option<(usize, Rc<str>, u32)> {
        let calls = self.machine.calls();
        let Location { file, line, .. } = &calls.first()?.location;
        Some((calls.iter().map(|call| call.repeats).sum(), file.clone(), *line))
    }

    /// As in Turbo C, a step runs all the statements of a line, and so a whole loop that fits on one.
    fn step(&mut self) -> Stop {
        if !self.is_stepping {
            (self.is_stepping, self.step_start) = (true, self.line());
        }
        for _ in 0..STATEMENTS {
            let stop = self.machine.step_line(STEPS);
            if stop != Stop::NextLine {
                return stop;
            }
            if self.line() != self.step_start {
                self.is_stepping = false;
                return stop;
            }
        }
        Stop::Paused
    }

    pub fn advance(&mut self, Advance { seconds, speed, by_line }: Advance) -> Value {
        self.machine.speed = speed;
        let stop = if by_line {
            self.step()
        } else {
            self.is_stepping = false;
            self.machine.pass_time(Duration::try_from_secs_f64(seconds).unwrap_or_default());
            self.machine.run(STEPS)
        };
        let machine = &mut self.machine;
        // A rest that only keeps the pace may come in the middle of drawing.
        let is_whole = std::mem::take(&mut machine.pc.has_flipped_page)
            || stop == Stop::WaitsForKey
            || !machine.pc.delay_left().is_zero();
        let (name, rest) = match stop {
            Stop::Paused => ("busy", Duration::ZERO),
            Stop::NextLine => ("nextLine", Duration::ZERO),
            Stop::WaitsForKey => ("waits", Duration::ZERO),
            Stop::Sleeps(rest) if machine.pc.dialect == Dialect::TurboC => {
                ("sleeps", rest.max(SHORTEST_TURBO_REST))
            }
            Stop::Sleeps(rest) => ("sleeps", rest),
            Stop::Ended => ("ended", Duration::ZERO),
            Stop::Crashed => ("crashed", Duration::ZERO),
        };
        let mut notices = Vec::from_iter(machine.take_warnings().iter().map(notice));
        notices.extend(machine.crash().map(notice));
        json!({
            "stop": name,
            "restMs": rest.as_secs_f64() * 1000.0,
            "printed": machine.take_printed(),
            "notices": notices,
            "tone": machine.pc.tone,
            "changes": machine.pc.changes,
            "isWhole": is_whole,
        })
    }

    pub fn end(&mut self) {
        self.machine.save_files();
        self.machine.pc.show_last_picture();
    }

    pub fn frame(&self) -> Returned {
        let Frame { width, height, pixels } = self.machine.pc.live_frame();
        let repeats = self.machine.pc.row_repeats();
        let mut rgba = Vec::with_capacity(pixels.len() * repeats);
        for row in pixels.chunks(width.max(1)) {
            for _ in 0..repeats {
                rgba.extend(row.iter().map(|pixel| (pixel << 8 | 0xFF).to_be_bytes()));
            }
        }
        let value = json!({"width": width, "height": height * repeats});
        Returned { value, bytes: rgba.into_flattened() }
    }

    pub fn png(&self) -> Result<Returned> {
        Ok(Returned { value: Value::Null, bytes: self.machine.pc.frame().to_png()? })
    }

    pub fn inspect(&self) -> Value {
        let variables = self.machine.variables().into_iter().map(|own| {
            json!({"name": own.name, "type": own.type_name, "value": own.value, "isGlobal": own.is_global})
        });
        json!({
            "place": self.machine.location().as_ref().map(place),
            "calls": Vec::from_iter(self.machine.calls().into_iter().map(|call| call.function)),
            "variables": Vec::from_iter(variables),
        })
    }
}
