//! Laying out a class: its fields and bases, its tables of virtual functions, and the members that
//! it gets without asking.

use std::rc::Rc;

use fangkuai_cpu::Virtual;

use super::state::{CONSTRUCTOR, Checker, DESTRUCTOR, Deferred, Routine};
use crate::diagnostic::{Place, Result};
use crate::types::{Base, ClassId, Kind, Signature, Type};

/// How many classes may lie one within the other.
const DEEPEST_NESTING: usize = 100;
/// Sizes stop growing here, well above that of any variable, so that they never overflow.
const LARGEST_CLASS: u32 = 1 << 30;

/// A base within a whole object, or the object itself.
struct Part {
    class: ClassId,
    offset: u32,
    is_in_virtual_base: bool,
    /// The parts that it is a base of, by their numbers, and itself.
    heirs: Vec<usize>,
}

impl Checker<'_> {
    pub fn place_field(&mut self, class: ClassId, size: u32, alignment: u32) -> u32 {
        let layout = &mut self.types.layouts[class];
        let offset =
            if layout.is_union { 0 } else { layout.size.next_multiple_of(alignment.max(1)) };
        layout.size = layout.size.max(offset.saturating_add(size)).min(LARGEST_CLASS);
        layout.alignment = layout.alignment.max(alignment);
        offset
    }

    /// The offset and lowest bit of a bit-field. `free_bits` are those left at the end so far.
    pub fn place_bits(
        &mut self,
        class: ClassId,
        ty: &Type,
        width: u32,
        free_bits: &mut u32,
    ) -> (u32, u8) {
        let size = self.types.size(ty);
        if self.types.layouts[class].is_union || width == 0 {
            *free_bits = 0;
        }
        let end = self.types.layouts[class].size;
        let used = (8 - *free_bits % 8) % 8;
        // Turbo C packs by bytes, and a field may start in any byte from which one word reaches it.
        let fits = if self.types.is_turbo {
            used + width <= 8 * size
        } else {
            width <= *free_bits && end >= size && *free_bits < 8 * size
        };
        if *free_bits == 0 || !fits {
            let bytes = if self.types.is_turbo || width == 0 { width.div_ceil(8) } else { size };
            *free_bits = 8 * bytes - width;
            return (self.place_field(class, bytes, self.types.alignment(ty)), 0);
        }
        if self.types.is_turbo {
            let more = width.saturating_sub(*free_bits).div_ceil(8);
            self.place_field(class, more, 1);
            *free_bits = *free_bits + 8 * more - width;
            return (end - 1, used as u8);
        }
        *free_bits -= width;
        (end - size, (8 * size - *free_bits - width) as u8)
    }

    fn place_word(&mut self, class: ClassId) -> u32 {
        self.place_field(class, self.types.size(&Type::int()), self.types.alignment(&Type::int()))
    }

    pub fn place_bases(&mut self, class: ClassId, bases: Vec<Base>) {
        for mut base in bases {
            let own = &self.types.layouts[base.class];
            let (size, alignment, table) = (own.size_as_base, own.alignment, own.table_offset);
            let mut shared: Vec<_> = own.virtual_bases.iter().map(|&(class, _)| class).collect();
            if base.is_virtual {
                base.offset = self.place_word(class);
                shared.push(base.class);
            } else {
                base.offset = self.place_field(class, size, alignment);
            }
            let layout = &mut self.types.layouts[class];
            if !base.is_virtual && layout.table_offset.is_none() {
                layout.table_offset = table.map(|table| base.offset + table);
            }
            for shared in shared {
                if layout.virtual_bases.iter().all(|&(known, _)| known != shared) {
                    layout.virtual_bases.push((shared, 0));
                }
            }
            layout.bases.push(base);
        }
    }

    pub fn complete(&mut self, class: ClassId) -> Result<()> {
        self.add_implicit_members(class);
        let layouts = &self.types.layouts;
        let shares_table = layouts[class]
            .virtual_bases
            .iter()
            .any(|&(base, _)| layouts[base].table_offset.is_some());
        let has_virtuals =
            shares_table || self.classes[class].routines.iter().any(|own| own.selector.is_some());
        if has_virtuals && self.types.layouts[class].table_offset.is_none() {
            self.types.layouts[class].table_offset = Some(self.place_word(class));
        }
        let layout = &mut self.types.layouts[class];
        layout.size = layout.size.next_multiple_of(layout.alignment);
        layout.size_as_base = layout.size.max(self.types.is_turbo.into());
        for index in 0..layout.virtual_bases.len() {
            let base = &self.types.layouts[self.types.layouts[class].virtual_bases[index].0];
            self.types.layouts[class].virtual_bases[index].1 =
                self.place_field(class, base.size_as_base, base.alignment);
        }
        let layout = &mut self.types.layouts[class];
        layout.size = layout.size.max(1).next_multiple_of(layout.alignment);
        layout.is_complete = true;
        let inner = self.types.layouts[class]
            .fields
            .iter()
            .filter_map(|field| field.ty.innermost().class());
        self.classes[class].depth =
            1 + inner.map(|inner| self.classes[inner].depth).max().unwrap_or(0);
        if self.classes[class].depth > DEEPEST_NESTING {
            return self.too_complex();
        }
        self.make_tables(class);
        Ok(())
    }

    fn add_implicit_members(&mut self, class: ClassId) {
        let layout = &self.types.layouts[class];
        let members = layout
            .fields
            .iter()
            .filter(|_| !layout.is_union)
            .filter_map(|field| field.ty.innermost().class());
        let inner: Vec<_> = layout.bases.iter().map(|base| base.class).chain(members).collect();
        let has_hidden = !layout.virtual_bases.is_empty()
            || self.classes[class].routines.iter().any(|own| own.selector.is_some());
        let has_initials = layout.fields.iter().any(|field| field.initial.is_some());
        let any_has = |name| inner.iter().any(|&inner| self.member(inner, name).is_some());
        let own = Type::from(Kind::Class(class));
        let source = Type::from(Kind::Reference(own.with_const(true)));
        let takes_own = |routine: &Rc<Routine>| {
            routine
                .signature
                .parameters
                .iter()
                .any(|first| first.ty.without_reference().is_like(&own))
        };

        let mut wanted = Vec::new();
        if self.member(class, CONSTRUCTOR).is_none()
            && (has_hidden || has_initials || any_has(CONSTRUCTOR))
        {
            wanted.push((CONSTRUCTOR, Type::void(), vec![]));
        }
        let copies =
            has_hidden || inner.iter().any(|&inner| self.classes[inner].has_copy_constructor);
        if copies && !self.classes[class].has_copy_constructor {
            wanted.push((CONSTRUCTOR, Type::void(), vec![source.clone()]));
        }
        if (has_hidden || any_has("operator="))
            && !self.methods(class, "operator=").iter().any(takes_own)
        {
            wanted.push(("operator=", Kind::Reference(own.clone()).into(), vec![source]));
        }
        if self.member(class, DESTRUCTOR).is_none() && any_has(DESTRUCTOR) {
            wanted.push((DESTRUCTOR, Type::void(), vec![]));
        }
        for (name, result, parameters) in wanted {
            let routine = self.add_method(
                class,
                name.into(),
                Signature::new(result, parameters).into(),
                false,
                |_| {},
            );
            self.functions[routine.id].is_library = true;
            self.defer(routine.id, Deferred::Implicit(routine));
        }
    }

    fn add_parts(&self, whole: ClassId, part: Part, parts: &mut Vec<Part>) {
        let Part { class, offset, is_in_virtual_base, mut heirs } = part;
        let number = parts
            .iter()
            .position(|own| (own.class, own.offset) == (class, offset))
            .unwrap_or(parts.len());
        if number == parts.len() {
            parts.push(Part { class, offset, is_in_virtual_base, heirs: Vec::new() });
        }
        heirs.push(number);
        parts[number].heirs.extend(&heirs);
        for base in &self.types.layouts[class].bases {
            let shared = self.types.layouts[whole]
                .virtual_bases
                .iter()
                .find(|own| base.is_virtual && own.0 == base.class);
            let offset = shared.map_or(offset.saturating_add(base.offset), |own| own.1);
            let is_in_virtual_base = is_in_virtual_base || base.is_virtual;
            self.add_parts(
                whole,
                Part { class: base.class, offset, is_in_virtual_base, heirs: heirs.clone() },
                parts,
            );
        }
    }

    fn parts(&self, class: ClassId) -> Vec<Part> {
        let mut parts = Vec::new();
        self.add_parts(
            class,
            Part { class, offset: 0, is_in_virtual_base: false, heirs: Vec::new() },
            &mut parts,
        );
        parts
    }

    /// Where a whole object keeps each distance to a virtual base, and that distance.
    pub fn distances(&self, class: ClassId) -> Vec<(u32, i64)> {
        let mut distances = Vec::new();
        for part in self.parts(class) {
            for base in self.types.layouts[part.class].bases.iter().filter(|base| base.is_virtual) {
                let shared = self.types.layouts[class]
                    .virtual_bases
                    .iter()
                    .filter(|own| own.0 == base.class);
                distances.extend(shared.map(|own| {
                    (part.offset + base.offset, i64::from(own.1) - i64::from(part.offset))
                }));
            }
        }
        distances
    }

    fn make_tables(&mut self, class: ClassId) {
        let parts = self.parts(class);
        for part in &parts {
            let Some(table_offset) = self.types.layouts[part.class].table_offset else { continue };
            let offset = part.offset.saturating_add(table_offset);
            if self.classes[class].tables.iter().all(|own| own.0 != offset) {
                self.tables.push(Vec::new());
                self.classes[class].tables.push((
                    offset,
                    self.tables.len() as u32,
                    part.is_in_virtual_base,
                ));
            }
            let number = self.classes[class]
                .tables
                .iter()
                .find(|own| own.0 == offset)
                .map_or(0, |own| own.1 as usize - 1);
            let selectors: Vec<_> =
                self.classes[part.class].routines.iter().filter_map(|own| own.selector).collect();
            for selector in selectors {
                let own = |heir: usize| {
                    let routine = self.classes[parts[heir].class]
                        .routines
                        .iter()
                        .find(|own| own.selector == Some(selector));
                    Some((heir, routine?.clone()))
                };
                let overriders = part.heirs.iter().filter_map(|&heir| own(heir));
                let last =
                    overriders.reduce(|a, b| if parts[a.0].heirs.contains(&b.0) { b } else { a });
                let Some((heir, routine)) = last else { continue };
                if routine.is_pure {
                    self.classes[class].missing = Some(routine.name.clone());
                } else {
                    self.mark_used(routine.id, Place::NOWHERE);
                    let offset = parts[heir].offset.wrapping_sub(offset) as i32;
                    self.tables[number].push(Virtual {
                        selector,
                        function: routine.id as u32,
                        offset,
                    });
                }
            }
        }
    }
}
