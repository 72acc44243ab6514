//! Where a program is, and what its variables hold.

use fangkuai_compiler::{Home, Kind, Type, Variable};
use fangkuai_cpu::{FUNCTIONS, Frame, NEVER_SET, Scalar, Value, decode};

use crate::encoding::printed_text;
use crate::machine::Machine;
use crate::message::{CallSite, Location};

/// A value's text is cut at about this length.
const LONGEST_VALUE: usize = 400;

/// An element or a field: its label, type, offset and bits.
type Part = (String, Type, u32, Option<(u8, u8)>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariableView {
    pub name: String,
    pub type_name: String,
    /// Such as `65 'A'`, `"text"`, `{1, 2, 3}` or `{x: 1, y: 2}`.
    pub value: String,
    pub is_global: bool,
}

impl Machine {
    /// The place in the program's own source that runs next, or that has crashed.
    pub fn location(&self) -> Option<Location> {
        self.texts.locate(self.own_frames(!self.has_ended).next()?.1)
    }

    /// The program's own functions that are running, the innermost first.
    pub fn calls(&self) -> Vec<CallSite> {
        self.call_sites(!self.has_ended)
    }

    /// The variables in scope at [`location`](Self::location), then the globals.
    pub fn variables(&self) -> Vec<VariableView> {
        let frame = self.own_frames(!self.has_ended).next().map(|(frame, _)| frame);
        let own = frame.iter().flat_map(|frame| {
            let all = &self.program.functions[frame.function as usize].variables;
            all.iter().filter(|variable| variable.scope.contains(&frame.next))
        });
        let mut views: Vec<VariableView> = Vec::new();
        for variable in own {
            views.retain(|outer| *outer.name != *variable.name);
            views.push(self.view(variable, frame.unwrap_or_default(), false));
        }
        views.extend(
            self.program.globals.iter().map(|variable| self.view(variable, Frame::default(), true)),
        );
        views
    }

    fn view(&self, variable: &Variable, frame: Frame, is_global: bool) -> VariableView {
        let (ty, mut value) = (&variable.ty, String::new());
        match variable.home {
            Home::Register(register) => self.show_value(
                ty,
                self.cpu.registers[frame.window as usize + usize::from(register)],
                true,
                &mut value,
            ),
            Home::Frame(offset) => self.show_object(ty, frame.address + offset, true, &mut value),
            Home::Address(address) => self.show_object(ty, address, true, &mut value),
        }
        VariableView {
            name: variable.name.to_string(),
            type_name: self.program.types.name(ty),
            value,
            is_global,
        }
    }

    fn show_text(&self, address: u32, room: usize, out: &mut String) {
        let bytes: Vec<_> = self
            .cpu
            .memory
            .from(address)
            .iter()
            .take(room.min(LONGEST_VALUE))
            .copied()
            .take_while(|&byte| byte != 0)
            .collect();
        *out += &format!("{:?}", printed_text(&bytes, self.encoding));
    }

    fn peek(&self, ty: &Type, address: u32) -> Option<Value> {
        decode(self.program.types.scalar(ty), self.cpu.memory.from(address))
    }

    /// `follows` says whether a pointer shows what it points to.
    fn show_object(&self, ty: &Type, address: u32, follows: bool, out: &mut String) {
        let types = &self.program.types;
        let parts: Vec<Part> = match &*ty.kind {
            Kind::Array(element, length) if element.is_character() => {
                return self.show_text(address, length.unwrap_or(0) as usize, out);
            }
            Kind::Array(element, length) => {
                let indices = 0..length.unwrap_or(0).min(LONGEST_VALUE as u32);
                indices
                    .map(|index| {
                        (String::new(), element.clone(), index * types.size(element), None)
                    })
                    .collect()
            }
            Kind::Class(class)
                if types.layouts[*class].name == "string"
                    && types.layouts[*class]
                        .fields
                        .first()
                        .is_some_and(|first| &*first.name == "__text") =>
            {
                return self.show_text(
                    self.peek(ty, address).unwrap_or_default().0 as u32,
                    LONGEST_VALUE,
                    out,
                );
            }
            Kind::Class(class) => {
                let layout = &types.layouts[*class];
                let bases = layout
                    .bases
                    .iter()
                    .filter(|base| !base.is_virtual)
                    .map(|base| (base.class, base.offset));
                let bases = bases.map(|(base, offset)| {
                    (
                        format!("{}: ", types.layouts[base].name),
                        Kind::Class(base).into(),
                        offset,
                        None,
                    )
                });
                bases
                    .chain(layout.fields.iter().map(|field| {
                        (format!("{}: ", field.name), field.ty.clone(), field.offset, field.bits)
                    }))
                    .collect()
            }
            _ => match self.peek(ty, address) {
                Some(value) => return self.show_value(ty, value, follows, out),
                None => return out.push('?'),
            },
        };
        out.push('{');
        for (index, (label, ty, offset, bits)) in parts.into_iter().enumerate() {
            *out += if index == 0 { "" } else { ", " };
            if out.len() > LONGEST_VALUE {
                *out += "...";
                break;
            }
            *out += &label;
            let address = address.wrapping_add(offset);
            match bits.zip(self.peek(&ty, address)) {
                Some(((low, width), Value(word))) => {
                    *out += &(word >> low & !(-1i64).unbounded_shl(width.into())).to_string()
                }
                None => self.show_object(&ty, address, false, out),
            }
        }
        out.push('}');
    }

    fn show_value(&self, ty: &Type, value: Value, follows: bool, out: &mut String) {
        let (number, address) = (value.0, value.0 as u32);
        let function = self.program.functions.get(address.wrapping_sub(FUNCTIONS) as usize);
        *out += &match &*ty.kind {
            Kind::Reference(_) if !follows => "&".into(),
            Kind::Reference(target) => return self.show_object(target, address, false, out),
            Kind::Pointer(_) if address == 0 => "NULL".into(),
            Kind::Pointer(_) if address >> 16 == NEVER_SET >> 16 => "?".into(),
            Kind::Pointer(target) if target.signature().is_some() => {
                function.map_or("?".into(), |own| own.name.clone())
            }
            Kind::Pointer(target)
                if target.is_character() && !self.cpu.memory.from(address).is_empty() =>
            {
                return self.show_text(address, LONGEST_VALUE, out);
            }
            Kind::Pointer(target) => {
                *out += &format!("{:04X}:{:04X}", address >> 16, address & 0xFFFF);
                if follows && !target.is_void() && !self.cpu.memory.from(address).is_empty() {
                    *out += " -> ";
                    self.show_object(target, address, false, out);
                }
                return;
            }
            Kind::Float(Scalar::F32) => format!("{:?}", value.float() as f32),
            Kind::Float(_) => format!("{:?}", value.float()),
            _ if ty.is_bool() => (number != 0).to_string(),
            _ if ty.is_character() && (1..127).contains(&number) => {
                format!("{number} {:?}", char::from(number as u8))
            }
            _ => number.to_string(),
        };
    }
}
