//! The heap, and the functions on blocks of bytes.

use fangkuai_compiler::text;

use crate::heap::MOST_HEAP;
use crate::machine::{Arguments, Machine, NOTHING, Natives, Outcome, at, whole};

#[rustfmt::skip]
pub const NATIVES: Natives = &[
    ("__allocate", allocate),
    ("free", free),
    ("__count", |m, a| whole(m.heap.around(at(a[0])).map_or(1, |(_, size)| size / at(a[1]).max(1)))),
    ("__heap_left", |m, _| whole(MOST_HEAP - m.heap.used)),
    ("__move", |m, a| {
        let bytes = m.read(at(a[1]), at(a[2]) as usize)?;
        m.write(at(a[0]), &bytes)?;
        Ok(a[0])
    }),
    ("__fill", |m, a| m.write(at(a[0]), &vec![a[1].0 as u8; at(a[2]).min(MOST_HEAP) as usize]).map(|()| a[0])),
    ("strlen", |m, a| whole(m.read_text(at(a[0]))?.len() as i64)),
    ("strcpy", |m, a| {
        let text = m.read_text(at(a[1]))?;
        write_text(m, at(a[0]), &text).map(|()| a[0])
    }),
    ("__compare", |m, a| {
        let (first, second) = (m.read_text(at(a[0]))?, m.read_text(at(a[1]))?);
        let letter = |text: &[u8], index: usize| {
            let byte = text.get(index).copied().unwrap_or(0);
            i64::from(if a[3].0 != 0 { byte.to_ascii_uppercase() } else { byte })
        };
        let length = (first.len() + 1).min(at(a[2]) as usize);
        let difference = (0..length).map(|index| letter(&first, index) - letter(&second, index)).find(|&own| own != 0).unwrap_or(0);
        whole(if m.is_turbo() { difference } else { difference.signum() })
    }),
    ("__check_text", check_text),
];

/// Writes a text with its zero.
pub fn write_text(machine: &mut Machine, address: u32, text: &[u8]) -> Outcome<()> {
    machine.write_bytes(address, &[text, &[0]].concat(), true)
}

fn allocate(machine: &mut Machine, a: &Arguments) -> Outcome {
    let size = u32::try_from(a[0].0.saturating_mul(a[1].0)).ok();
    machine.cpu.fuel -= 100 + i64::from(size.unwrap_or(0).min(MOST_HEAP) / 64);
    let block = size.and_then(|size| machine.heap.allocate(&mut machine.cpu.memory, size));
    if block.is_none() {
        machine.warn(|| {
            text!(
                "there is no room for this block; the limit is 256 MiB in all",
                "没有足够的内存分配这个内存块；总上限是 256 MiB"
            )
        });
    }
    whole(block.unwrap_or(0))
}

fn free(machine: &mut Machine, a: &Arguments) -> Outcome {
    // A pointer to a second base lies inside its object.
    let start = machine.heap.around(at(a[0])).map_or(at(a[0]), |(start, _)| start);
    if start != 0 && !machine.heap.free(start) {
        machine.warn(|| {
            text!(
                "this frees memory that is already free, or that never came from `malloc` or `new`",
                "这里释放的内存已经释放过，或者不是 `malloc` 或 `new` 分配的"
            )
        });
    }
    NOTHING
}

fn check_text(machine: &mut Machine, a: &Arguments) -> Outcome {
    let room = a[1].0 as usize;
    if machine.cpu.memory.from(at(a[0])).get(..room).is_some_and(|bytes| !bytes.contains(&0)) {
        machine.warn(|| text!(
            "the text is too long for its array of {room}, and has overwritten what lies after it",
            "字符串太长，长度为 {room} 的数组放不下，已经覆盖了它后面的内容"
        ));
    }
    NOTHING
}
