//! From a checked program to bytecode.

mod function;
mod values;

use fangkuai_cpu::{BASE, Function};
use function::{Emitter, Linked};

use crate::check::Checked;
use crate::diagnostic::{Cause, Place, Result, error, error_of};
use crate::program::{FunctionInfo, Home, Program, Variable};

const MOST_DATA: u32 = 256 << 20;
/// Room around the globals, for an overrun of the first or the last.
const SLACK: u32 = 1024;

pub fn emit(checked: Checked) -> Result<Program> {
    let Checked { types, functions, mut globals, tables, start } = checked;
    let mut program = Program { start: start as u32, ..Program::default() };
    let mut linked =
        Linked { types: &types, functions: &functions, addresses: vec![None; globals.len()] };
    // As in Turbo C, the variables that have a value come first, then the strings, then the rest.
    let mut order: Vec<_> = (0..globals.len()).filter(|&id| globals[id].is_defined).collect();
    order.sort_by_key(|&id| match &globals[id] {
        own if own.name.is_empty() => 2,
        own if own.place.is_in_library() => 0,
        own => {
            if own.is_initialized {
                1
            } else {
                3
            }
        }
    });
    let mut size = SLACK;
    for id in order {
        let global = &mut globals[id];
        size = size.next_multiple_of(types.alignment(&global.ty).max(1));
        linked.addresses[id] = Some(BASE + size);
        let length = types.size(&global.ty).max(global.data.len() as u32).max(1);
        program.data.push((BASE + size, std::mem::take(&mut global.data)));
        size = size.saturating_add(length);
        if size > MOST_DATA {
            let place = if global.place.is_in_library() { Place::default() } else { global.place };
            return error(
                place,
                text!(
                    "the variables are larger than the limit of 256 MiB",
                    "变量的总大小超过了 256 MiB 的上限"
                ),
            );
        }
    }
    program.data_size = size + SLACK;

    for function in &functions {
        let mut info = FunctionInfo {
            name: function.name.clone(),
            is_library: function.is_library,
            variables: Vec::new(),
        };
        let mut own = Function { is_native: true, ..Function::default() };
        if let Some(body) = function.body.as_ref().filter(|_| function.first_use.is_some()) {
            let emitted = Emitter::new(&linked, &mut program, body).run();
            if let Some((id, place)) = emitted.undefined {
                let name = &globals[id].name;
                return error_of(
                    Cause::Undefined,
                    place,
                    text!(
                        "`{name}` is `extern`, but no file of the program defines it",
                        "`{name}` 声明为 `extern`，但程序的所有文件里都没有定义它"
                    ),
                );
            }
            if emitted.function.registers >= u16::MAX.into() {
                let name = &function.name;
                return error(
                    function.first_use.unwrap_or_default(),
                    text!("`{name}` is too long; split it up", "`{name}` 太长了；请把它拆开"),
                );
            }
            (own, info.variables) = (emitted.function, emitted.variables);
        }
        program.code.functions.push(own);
        program.functions.push(info);
    }
    for (global, address) in globals.iter().zip(&linked.addresses) {
        let Some(address) =
            address.filter(|_| !global.name.is_empty() && !global.place.is_in_library())
        else {
            continue;
        };
        let variable = Variable {
            name: global.name.clone(),
            ty: global.ty.clone(),
            home: Home::Address(address),
            scope: 0..u32::MAX,
        };
        match global.owner {
            Some(owner) => program.functions[owner].variables.push(variable),
            None => program.globals.push(variable),
        }
    }
    (program.code.tables, program.code.traps_floats) = (tables, types.is_turbo);
    program.types = types;
    Ok(program)
}
