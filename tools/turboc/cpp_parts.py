"""Parts of programs that need Turbo C++ 3.0's C++.

`cout` and `printf` have buffers of their own, so only `streams` uses `cout`, between two flushes.
"""

from collections.abc import Callable

from expressions import (
    INT,
    NUMBERS,
    WORDS,
    Part,
    block,
    constant,
    declare,
    expression,
    integer,
    real,
    show,
    value,
)


def hierarchy(part: Part) -> None:
    """A tree of classes, with virtual calls from outside, from a base and from a constructor."""
    dice = part.dice
    classes = [f"Kind{part.tag}{number}" for number in dice.times(3, 5)]
    root = classes[0]
    members = [
        "protected:",
        f"{integer(dice).name} x;",
        "public:",
        f'{root}(int n) {{ x = n; printf("+%ld ", area(1)); }}',
        f'virtual ~{root}() {{ printf("-root\\n"); }}',
        f"virtual long area(int n) {{ return {expression(dice, ['x', 'n'])}; }}",
        "int plain() { return 0; }",
        "long twice() { return area(2) * 2; }",
    ]
    part.top += block(f"class {root}", members, "};")
    for number, name in enumerate(classes[1:], 1):
        base = dice.pick(classes[:number])
        members = [
            f"{integer(dice).name} y;",
            "public:",
            f"{name}(int n) : {base}(n + {number}), y({expression(dice, ['n'])}) {{}}",
            f'~{name}() {{ printf("-{number} "); }}',
            f"int plain() {{ return {number}; }}",
        ]
        if dice.chance(75):
            own = expression(dice, ["x", "y", "n"])
            members.append(f"long area(int n) {{ return {base}::area(n + 1) + {own}; }}")
        part.top += block(f"class {name} : public {base}", members, "};")
    part.body.append(f"{root} *all[3];")
    for at in range(3):
        part.body.append(f"all[{at}] = new {dice.pick(classes)}({value(dice, INT)});")
    calls = show(["all[i]->area(i)", "all[i]->plain()", "all[i]->twice()"])
    part.body += block("for (int i = 0; i < 3; i++)", [calls, "delete all[i];"])
    part.body += [f"{classes[-1]} last(i);", f"{root} &seen = last;"]
    part.body.append(show(["seen.area(5)", "seen.plain()", "last.plain()"]))


def diamond(part: Part) -> None:
    """Multiple inheritance, from a base that is virtual or held twice."""
    dice = part.dice
    top, left, right, both = (f"{name}{part.tag}" for name in ("Top", "Left", "Right", "Both"))
    is_shared = dice.chance(60)
    members = [
        f"{dice.pick(NUMBERS).name} t;",
        f'{top}(int n = {dice.between(1, 99)}) {{ t = n; printf("top%d ", n); }}',
        "virtual long get() { return t; }",
    ]
    part.top += block(f"struct {top}", members, "};")
    for name, own in ((left, "l"), (right, "r")):
        members = [
            f"{integer(dice).name} {own};",
            f'{name}(int n) : {top}(n + 1) {{ {own} = n; printf("{own} "); }}',
            f'~{name}() {{ printf("~{own}\\n"); }}',
            f"virtual long by_{own}() {{ return {expression(dice, ['t', own])}; }}",
        ]
        part.top += block(f"struct {name} : {'virtual ' * is_shared}{top}", members, "};")
    first, second = dice.sample([left, right], 2)
    members = [
        f"{both}(int n) : {left}(n), {right}(n * 3) {{}}",
        f"long get() {{ return {expression(dice, ['l', 'r'])}; }}",
    ]
    if dice.chance(60):
        members.append(f"long by_r() {{ return {right}::by_r() - l; }}")
    part.top += block(f"struct {both} : {first}, {second}", members, "};")
    part.body += [
        f"{both} b({value(dice, INT)});",
        f"{left} *p = &b;",
        f"{right} *q = &b;",
        f"{top} *base = q;",
        f"p->t += {dice.between(1, 500)};",
        show(["p->t", "q->t", "p->by_l()", "q->by_r()", "base->get()", f"(({both} *)q)->l"]),
    ]


def lifetimes(part: Part) -> None:
    """The order of constructors and destructors, copies and static members."""
    dice, name, pair = part.dice, f"Life{part.tag}", f"Pair{part.tag}"
    members = [
        "int id;",
        "static int made;",
        f'{name}() {{ id = ++made; printf("+%d ", id); }}',
        f'{name}(const {name} &from) {{ id = ++made; printf("%d=%d ", id, from.id); }}',
        f'~{name}() {{ printf("-%d ", id); }}',
    ]
    part.top += block(f"struct {name}", members, "};")
    part.top.append(f"int {name}::made = {dice.between(0, 50)};")
    part.top.append(f"struct {pair} {{ {name} first, second; }};")
    part.top.append(f"int by_value{part.tag}({name} copy) {{ return copy.id; }}")
    part.top.append(f"int by_reference{part.tag}({name} &same) {{ return same.id++; }}")
    steps = [
        f"{name} a, b;",
        f"{name} copy = outer;",
        f"{name} row[{dice.between(2, 3)}];",
        f"{pair} pair;",
        f"{name} *one = new {name}; delete one;",
        f"{name} *many = new {name}[2]; delete[] many;",
        f"by_value{part.tag}(outer);",
        f"by_reference{part.tag}(outer);",
        f"for (int i = 0; i < 3; i++) {{ {name} turn; if (i == {dice.between(0, 3)}) break; }}",
    ]
    chosen = dice.sample(steps, 5)
    part.body += block("", [f"{name} outer;", *block("", chosen[:3]), *chosen[3:]])
    part.body.append(show([f"{name}::made"]))


def operators(part: Part) -> None:
    dice, name, kind = part.dice, f"Vec{part.tag}", integer(part.dice).name
    sign, other = dice.word("+ - *"), dice.word("& | ^")
    members = [
        f"{kind} x, y;",
        "public:",
        f"{name}({kind} a = {dice.between(0, 9)}, {kind} b = 1) : x(a), y(b) {{}}",
        (
            f"{name} operator{sign}(const {name} &o) const"
            f" {{ return {name}(x {sign} o.x, y {sign} o.y); }}"
        ),
        f"{name} &operator+=(int n) {{ x += n; y -= n; return *this; }}",
        f"{name} &operator++() {{ ++x; return *this; }}",
        f"{name} operator++(int) {{ {name} old = *this; y++; return old; }}",
        f"{kind} &operator[](int at) {{ if (at) return y; return x; }}",
        f"long operator()(int n) {{ return {expression(dice, ['x', 'y', 'n'])}; }}",
        f"int operator<(const {name} &o) const {{ return x < o.x; }}",
        f"friend {name} operator{other}(int n, {name} v) {{ v.x {other}= n; return v; }}",
    ]
    part.top += block(f"class {name}", members, "};")
    part.body.append(f"{name} a({constant(dice)}, {constant(dice)}), b({constant(dice)}), c;")
    steps = [
        f"c = a {sign} b {sign} c;",
        f"(a += {value(dice, INT)}) += 2;",
        "c = ++b;",
        "c = a++;",
        f"c[{dice.between(0, 1)}] = {constant(dice)};",
        f"b = {value(dice, INT)} {other} a;",
        f"c = b {sign} {dice.between(1, 99)};",
    ]
    for step in dice.sample(steps, 3):
        part.body += [step, show(["a[0]", "b[0]", "c[0]", "c[1]", "c(3)", "(a < c)"])]


def templates(part: Part) -> None:
    """Also overloads, which show the type of an expression."""
    dice, tag = part.dice, part.tag
    part.top.append(
        f"template <class T> T mix{tag}(T a, T b) {{ return {expression(dice, ['a', 'b'])}; }}"
    )
    members = [
        "T items[N];",
        "int count;",
        "public:",
        f"Stack{tag}() {{ count = 0; }}",
        "void push(T item) { if (count < N) items[count++] = item; }",
        "T pop() { return items[--count]; }",
    ]
    part.top += block(f"template <class T, int N> class Stack{tag}", members, "};")
    for name in [*(kind.name for kind in NUMBERS), "double"]:
        part.top.append(f'void type{tag}({name}) {{ puts("{name}"); }}')
    names = declare(dice, part.body, "v", 3)
    for number, kind in enumerate(dice.sample(NUMBERS, 2)):
        a, b, stack = f"a{number}", f"b{number}", f"stack{number}"
        part.body += [
            f"{kind.name} {a} = {value(dice, kind)}, {b} = {value(dice, kind)};",
            f"Stack{tag}<{integer(dice).name}, {dice.between(2, 6)}> {stack};",
            f"{stack}.push({a});",
            f"{stack}.push(mix{tag}({a}, {b}));",
            show([f"{stack}.pop()", f"{stack}.pop()", f"sizeof {stack}"]),
            f"type{tag}({dice.pick(names)} + {dice.pick([*names, constant(dice), '0.5'])});",
        ]


def streams(part: Part) -> None:
    dice = part.dice
    part.body.append("fflush(stdout);")
    for _ in dice.times(3, 5):
        kind = dice.pick(NUMBERS)
        number = f"({kind.name}){value(dice, kind)}"
        width = f"setw({dice.between(1, 14)})"
        items = [
            f"{number} << ' ' << {real(dice)}",
            f'{width} << {number} << {width} << "{dice.word(WORDS)}"',
            f"{dice.word('hex oct')} << {number} << dec",
            f"setfill('{dice.word('* 0 .')}') << {width} << {number} << setfill(' ')",
            f"setiosflags(ios::left) << {width} << {number} << resetiosflags(ios::left)",
            f"setprecision({dice.between(1, 5)}) << {real(dice)} / 7",
            f"(char){dice.between(65, 90)} << 'a' + {dice.between(0, 9)}",
        ]
        part.body.append(f"cout << {dice.pick(items)} << '|' << endl;")


PARTS: list[Callable[[Part], None]] = [
    hierarchy,
    hierarchy,
    diamond,
    lifetimes,
    operators,
    templates,
    streams,
]
