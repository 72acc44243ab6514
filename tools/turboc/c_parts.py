"""Parts of programs that are both C and C++.

None reads memory that it has not written, or prints an address or a pointer's size.
"""

from collections.abc import Callable

from dice import Dice
from expressions import (
    INT,
    LONG,
    NUMBERS,
    WORDS,
    Part,
    assignment,
    block,
    condition,
    constant,
    declare,
    expression,
    integer,
    real,
    show,
    value,
)


def arithmetic(part: Part) -> None:
    """Promotions, overflow, shifts and casts."""
    dice = part.dice
    names = declare(dice, part.top, f"g{part.tag}", 2) + declare(dice, part.body, "v", 4)
    for _ in dice.times(3, 6):
        part.body.append(show([expression(dice, names, 3), f"sizeof({expression(dice, names)})"]))
    part.body.append(show([f"({constant(dice)} {dice.word('+ - *')} {constant(dice)})"]))


def assignments(part: Part) -> None:
    dice = part.dice
    names = declare(dice, part.top, f"g{part.tag}", 2) + declare(dice, part.body, "v", 4)
    for _ in dice.times(4, 8):
        target = dice.pick(names)
        part.body += [assignment(dice, target, names), show([target])]


def bit_fields(part: Part) -> None:
    dice, name = part.dice, f"bits{part.tag}"
    fields = [f"f{number}" for number in dice.times(2, 6)]
    members = [f"{dice.word('int unsigned')} {each} : {dice.between(2, 12)};" for each in fields]
    part.top += block(f"struct {name}", members, "};")
    part.body.append(f"struct {name} b;")
    names = declare(dice, part.body, "v", 3)
    fields = [f"b.{each}" for each in fields]
    part.body += [f"{each} = {expression(dice, names, 1)};" for each in fields]
    part.body.append(show(["sizeof b", *fields]))
    for _ in dice.times(1, 3):
        part.body.append(f"{dice.pick(fields)} {dice.word('+= -= ^= |=')} {dice.between(1, 99)};")
    part.body.append(show(fields))


def structs(part: Part) -> None:
    """Layout, nesting, copying, and passing and returning by value."""
    dice, inner, outer = part.dice, f"struct inner{part.tag}", f"struct outer{part.tag}"
    kinds = [integer(dice) for _ in dice.times(2, 5)]
    part.top += block(inner, [f"{kind.name} m{at};" for at, kind in enumerate(kinds)], "};")
    members = [
        f"char name[{dice.between(1, 9)}];",
        f"{inner} items[{dice.between(2, 4)}];",
        f"{dice.pick(['float', 'double', 'long double', 'char'])} spare;",
        f"{integer(dice).name} last;",
    ]
    part.top += block(outer, dice.sample(members, 4), "};")
    fields = [f"m{at}" for at in range(len(kinds))]
    own = [f"s.{each}" for each in fields]
    changes = [assignment(dice, dice.pick(own), own) for _ in range(2)]
    part.top += block(f"{inner} change{part.tag}({inner} s)", [*changes, "return s;"])
    part.top.append(f"{inner} first{part.tag} = {{{', '.join(value(dice, k) for k in kinds)}}};")
    part.body += [
        f"static {outer} o;",
        f"{inner} *p = o.items;",
        f"*p = first{part.tag};",
        f"p[1] = change{part.tag}(*p);",
        show([f"sizeof({inner})", "sizeof o", "((char *)&o.last - (char *)&o)", "o.last"]),
        show([f"p->{each}" for each in fields]),
        show([f"o.items[1].{each}" for each in fields]),
    ]


def unions(part: Part) -> None:
    dice, name = part.dice, f"union both{part.tag}"
    members = ["long whole;", "int halves[2];", f"unsigned char bytes[{dice.between(4, 7)}];"]
    part.top += block(name, [*members, "float real;"], "};")
    views = ["u.whole", "u.halves[0]", "u.halves[1]", f"u.bytes[{dice.between(0, 3)}]"]
    part.body += [f"{name} u;", f"u.whole = {value(dice, LONG)};", show(["sizeof u", *views])]
    part.body += [f"u.bytes[{dice.between(0, 3)}] = {dice.between(0, 255)};", show(views)]
    part.body += [f"u.real = {real(dice)};", 'printf("%lx\\n", u.whole);']


def arrays(part: Part) -> None:
    dice = part.dice
    kind, count, columns = integer(dice), dice.between(5, 9), dice.between(2, 5)
    given = ", ".join(value(dice, kind) for _ in dice.times(3, count))
    part.top.append(f"{kind.name} a{part.tag}[{count}] = {{{given}}};")
    array, step = f"a{part.tag}", dice.between(1, 3)
    cell = f"grid[i][j] = {expression(dice, ['i', 'j', f'{array}[i + j - j / 2]'])};"
    swap = [f"if (*p {dice.word('< >')} *q) {{ keep = *p; *p = *q; *q = keep; }}"]
    part.body += [
        f"{kind.name} *p = {array} + {step}, *q = &{array}[{count - 1}], keep;",
        f"{integer(dice).name} grid[3][{columns}];",
        "int i, j;",
        show(["(q - p)", "((char *)q - (char *)p)", "p[-1]", "*(p + 1)", "(p < q)"]),
        assignment(dice, "p[1]", ["(*p)", "(*q)"]),
        "keep = *p++;",
        show(["keep", "*p", "*--q"]),
        *block("for (i = 0; i < 3; i++)", block(f"for (j = 0; j < {columns}; j++)", [cell])),
        show(["sizeof grid", "sizeof grid[0]", "grid[2][1]", "*(*(grid + 1) + 1)", "**grid"]),
        *block(
            f"for (p = {array}; p < {array} + {count}; p++)",
            block(f"for (q = p + 1; q < {array} + {count}; q++)", swap),
        ),
        f'for (i = 0; i < {count}; i++) printf("{kind.format} ", {array}[i]);',
        "putchar('\\n');",
    ]


def statements(dice: Dice, names: list[str], depth: int, in_loop: bool) -> list[str]:
    """Every loop is counted, by a variable that its body never changes."""
    lines: list[str] = []
    for _ in dice.times(1, 2):
        form = dice.word("if for while do switch set") if depth > 0 else "set"
        counter, turns = f"i{depth}", dice.between(2, 6)
        if form == "set":
            targets = [name for name in names if name.startswith("v")]
            lines.append(assignment(dice, dice.pick(targets), names))
            if in_loop and dice.chance(25):
                lines.append(f"if ({condition(dice, names)}) {dice.word('break continue')};")
        elif form == "if":
            head = f"if ({condition(dice, names, 2)})"
            lines += block(head, statements(dice, names, depth - 1, in_loop))
            lines += block("else", statements(dice, names, depth - 1, in_loop))
        elif form == "switch":
            lines += switch(dice, names, depth, in_loop)
        else:
            inside = statements(dice, [*names, counter], depth - 1, True)
            if form == "for":
                lines += block(f"for ({counter} = 0; {counter} < {turns}; {counter}++)", inside)
            elif form == "while":
                lines += [f"{counter} = {turns};", *block(f"while ({counter}--)", inside)]
            else:
                lines += [f"{counter} = {turns};", *block("do", inside, f"}} while (--{counter});")]
    return lines


def switch(dice: Dice, names: list[str], depth: int, in_loop: bool) -> list[str]:
    labels = [*(f"case {number}:" for number in range(-2, 5)), "default:"]
    cases: list[str] = []
    for label in dice.sample(labels, dice.between(2, 5)):
        cases += [label, *statements(dice, names, max(depth - 2, 0), in_loop)]
        if dice.chance(60):
            cases.append("break;")
    return block(f"switch ((int){expression(dice, names, 1)} % 5)", cases)


def flow(part: Part) -> None:
    dice = part.dice
    names = declare(dice, part.body, "v", 4)
    part.body.append("int i1, i2, i3;")
    for depth in (3, 2):
        part.body += [*statements(dice, names, depth, False), show(names)]


def recursion(part: Part) -> None:
    """Also statics, pointers to functions, and the conversions of arguments and results."""
    dice, name = part.dice, f"deep{part.tag}"
    result, given = integer(dice), integer(dice)
    again = f"below = {name}(n - {dice.between(1, 2)}, {expression(dice, ['x', 'n'])});"
    lines = [
        f"static int calls = {dice.between(0, 9)};",
        f"{result.name} below;",
        "calls++;",
        "if (n <= 0) return x + calls;",
        again,
        *([f"below += {name}(n - 2, below);"] if dice.chance(50) else []),
        f"return below + {expression(dice, ['below', 'x', 'n'])};",
    ]
    part.top += block(f"{result.name} {name}(int n, {given.name} x)", lines)
    part.body.append(f"{result.name} (*call)(int, {given.name}) = {name};")
    for callee in (name, "call", "(*call)"):
        part.body.append(show([f"{callee}({dice.between(1, 9)}, {constant(dice)})"]))


def order(part: Part) -> None:
    """The order of a call's arguments, and what `&&`, `||`, `?:` and the comma leave out."""
    dice, note, three = part.dice, f"note{part.tag}", f"three{part.tag}"
    part.top += block(f"int {note}(int n)", ['printf("<%d>", n);', "return n;"])
    part.top += block(f"int {three}(int a, long b, int c)", ["return a * 100 + b * 10 - c;"])
    part.body.append(f"int n = {dice.between(0, 50)};")
    for _ in dice.times(2, 4):
        a, b, c = (f"{note}({dice.between(0, 4)})" for _ in range(3))
        forms = [
            f"{three}({a}, {b}, {c})",
            f"{three}({a}, {three}({b}, 1, {c}), n)",
            f"({a} {dice.word('&& ||')} {b} {dice.word('&& ||')} {c})",
            f"({a} ? {b} : {c})",
            f"({a}, {b}, {c})",
        ]
        part.body.append(show([dice.pick(forms)]))
    steps = ", ".join(dice.word("n++ ++n n-- --n n") for _ in range(3))
    part.body += [f'printf("%d %d %d\\n", {steps});', show(["n"])]


def conversion(dice: Dice) -> tuple[str, str]:
    """One of `printf`'s conversions, with an argument for it."""
    width = dice.pick(["", str(dice.between(1, 12))])
    precision = dice.pick(["", "", f".{dice.between(1, 6)}"])
    letter = dice.word("d i u x X o ld lu lx c s f e g")
    if letter == "c":
        return f"%{dice.pick(['', '-'])}{width}c", str(dice.between(33, 126))
    if letter == "s":
        return f"%{dice.pick(['', '-'])}{width}{precision}s", f'"{dice.pick(WORDS.split())}"'
    is_signed = letter in ("d", "i", "ld", "f", "e", "g")
    flag = dice.pick(["", "", "-", "0", *(["+", " "] if is_signed else ["#"])])
    if letter in "feg":
        return f"%{flag}{width}{precision}{letter}", real(dice)
    kind = LONG if letter.startswith("l") else INT
    return f"%{flag}{width}{'' if flag == '0' else precision}{letter}", value(dice, kind)


def formats(part: Part) -> None:
    dice = part.dice
    part.body += ["char text[80];", "int count;"]
    for _ in dice.times(3, 5):
        specs, arguments = zip(*(conversion(dice) for _ in range(3)), strict=True)
        part.body.append(f'printf("[{"|".join(specs)}]\\n", {", ".join(arguments)});')
    spec, argument = conversion(dice)
    part.body += [
        f'count = sprintf(text, "{spec}%%", {argument});',
        f'printf("%s %*d\\n", text, {dice.between(1, 6)}, count);',
    ]


def strings(part: Part) -> None:
    dice = part.dice
    part.body += [f'char s[120], t[20] = "{dice.word(WORDS)}", *p;', "int n;", "long wide;"]
    part.body.append(f'strcpy(s, "{dice.word(WORDS)}");')
    for _ in dice.times(4, 7):
        word, letter, count = dice.word(WORDS), dice.word("a e l r 2 Z"), dice.between(1, 5)
        steps = [
            f'strcat(s, " {word}");',
            f'strncat(s, "{word}", {count});',
            f"{dice.word('strupr strlwr strrev')}(s);",
            (
                f"for (p = s; *p; p++) if ({dice.word('isalpha isdigit isupper')}(*p))"
                " *p = toupper(*p);"
            ),
            f"p = {dice.word('strchr strrchr')}(s, '{letter}'); {show(['(p ? p - s : -1)'])}",
            f'p = strstr(s, "{word[:2]}"); puts(p ? p : "none");',
            f"n = {dice.word('strcmp stricmp')}(s, t); {show(['(n < 0)', '(n > 0)'])}",
            f"itoa({value(dice, INT)}, t, {dice.word('2 8 10 16')}); puts(t);",
            f"ltoa({value(dice, LONG)}, t, {dice.word('10 16')}); puts(t);",
            show([f'atoi(" {value(dice, INT)}x")', f'atol("{value(dice, LONG)}")']),
            (
                f'sscanf("{value(dice, INT)},{dice.between(0, 999999)} {word}",'
                f' "%d,%ld %s", &n, &wide, t); {show(["n", "wide"])}'
            ),
            "memmove(s + 1, s, strlen(s) + 1);",
            show([f'strspn(s, "{word}")', f'strcspn(s, "{word}")', f'sizeof "{word}"']),
        ]
        part.body.append(dice.pick(steps))
    part.body.append('printf("%s/%s/%d\\n", s, t, strlen(s));')


def reals(part: Part) -> None:
    """It prints far fewer digits than a `float` has, so that no last bit shows."""
    dice = part.dice
    part.body += [f"float f = {real(dice)};", f"double d = {real(dice)}, sum = 0;"]
    part.body.append(f"int i, n = {dice.between(3, 90)};")
    for _ in dice.times(3, 5):
        left, right = dice.sample(["f", "d", "n", f"({real(dice)})"], 2)
        result = f"({left} {dice.word('+ - * /')} {right})"
        steps = [
            f'printf("%.{dice.between(4, 5)}f\\n", {result} * 1.0137);',
            f'printf("%.4f\\n", {dice.word("sin cos atan fabs floor ceil")}({result} + 0.00013));',
            f'printf("%.4f\\n", {dice.word("sqrt log log10")}(fabs({result}) + 1));',
            show([f"({result} + 0.00013)", f"({left} < {right})", f"sizeof {result}"]),
            f'printf("%.3f\\n", n / {dice.between(2, 9)} + (float)n / 7);',
        ]
        part.body.append(dice.pick(steps))
    part.body += ["for (i = 1; i <= n; i++) sum += d / i;", 'printf("%.3f %d\\n", sum, (int)f);']


def linked_list(part: Part) -> None:
    """The heap, `typedef`, `enum` and Borland's `rand`."""
    dice, node, kind = part.dice, f"Node{part.tag}", part.dice.pick(NUMBERS)
    members = [f"{kind.name} key;", f"struct node{part.tag} *next;"]
    part.top += block(f"typedef struct node{part.tag}", members, f"}} {node};")
    part.top.append(
        f"enum {{ LOW{part.tag} = {dice.between(2, 5)}, MID{part.tag}, TOP{part.tag} }};"
    )
    insert = [
        f"fresh = ({node} *)malloc(sizeof({node}));",
        f"fresh->key = rand() {dice.word('% * -')} {constant(dice)};",
        "for (at = &head; *at && (*at)->key < fresh->key; at = &(*at)->next) ;",
        "fresh->next = *at;",
        "*at = fresh;",
    ]
    remove = [f'printf("{kind.format} ", head->key);', "fresh = head->next;", "free(head);"]
    part.body += [
        f"{node} *head = NULL, *fresh, **at;",
        "int i;",
        f"srand({dice.between(0, 30000)});",
        *block(f"for (i = 0; i < TOP{part.tag}; i++)", insert),
        *block("while (head != NULL)", [*remove, "head = fresh;"]),
        "putchar('\\n');",
    ]


PARTS: list[Callable[[Part], None]] = [
    arithmetic,
    arithmetic,
    assignments,
    bit_fields,
    structs,
    unions,
    arrays,
    flow,
    flow,
    recursion,
    order,
    formats,
    strings,
    reals,
    linked_list,
]
