"""Turbo C's integer types, and expressions of them whose value is the same on every run."""

from dataclasses import dataclass, field

from dice import Dice


@dataclass(frozen=True)
class Integer:
    name: str
    low: int
    high: int
    format: str
    suffix: str = ""


INT = Integer("int", -32767, 32767, "%d")
UNSIGNED = Integer("unsigned", 0, 65535, "%u", "U")
LONG = Integer("long", -(2**31) + 1, 2**31 - 1, "%ld", "L")
UNSIGNED_LONG = Integer("unsigned long", 0, 2**32 - 1, "%lu", "UL")
NUMBERS = [INT, UNSIGNED, LONG, UNSIGNED_LONG]
INTEGERS = [
    *NUMBERS,
    INT,
    Integer("short", -32767, 32767, "%d"),
    Integer("unsigned short", 0, 65535, "%u", "U"),
]
CHARS = [Integer("char", -128, 127, "%d"), Integer("unsigned char", 0, 255, "%d")]
# The type of each of these follows from its size and its base.
LITERALS = "255 256 1000 32767 32768 40000 65535 70000 0x7FFF 0x8000 0xFF00 0x10001 0177 0100000"
WORDS = "apple Banana cherry42 DOS x Turbo graphics line circle Zebra a1b2 level"


@dataclass
class Part:
    """A piece of a program: its declarations, and the body of the function that `main` calls.

    Every name at the top level ends in `tag`, so that parts never clash.
    """

    dice: Dice
    tag: str
    top: list[str] = field(default_factory=list)
    body: list[str] = field(default_factory=list)


def integer(dice: Dice) -> Integer:
    """Any integer type. A program has only one of the two `char`s, since Turbo C compares and
    combines a signed with an unsigned one in eight bits, against the standard."""
    return CHARS[dice.seed // 10 % 2] if dice.chance(20) else dice.pick(INTEGERS)


def value(dice: Dice, kind: Integer) -> str:
    """A constant within the type's range, and often at its edge."""
    near = dice.between(0, 20)
    anywhere = dice.between(kind.low, kind.high)
    small = dice.between(max(kind.low, -120), 120)
    return (
        f"{dice.pick([kind.low + near, kind.high - near, anywhere, anywhere, small])}{kind.suffix}"
    )


def real(dice: Dice) -> str:
    """A constant that is neither zero nor halfway between two roundings."""
    sign = dice.pick(["", "", "-"])
    return f"{sign}{dice.between(0, 150)}.{dice.between(0, 99):02}{dice.word('1 3 7 9')}"


def constant(dice: Dice) -> str:
    if dice.chance(55):
        return str(dice.between(1, 100))
    if dice.chance(50):
        return dice.word(LITERALS + r" 'A' 'z' '\n'")
    if dice.chance(40):
        # Turbo C compares with a smaller unsigned constant as if it were signed.
        return f"{dice.between(32768, 65535)}U"
    # It refuses a `long` that overflows while it folds constants, so these are small.
    return f"({dice.between(-20000, 20000)}{dice.pick(['', 'L'])})"


def divisor(dice: Dice, names: list[str]) -> str:
    """Never 0 or -1, either of which could trap."""
    name = dice.pick(names)
    return dice.pick([str(dice.between(2, 300)), f"(({name} & 127) + 1)", f"(-2 - ({name} & 63))"])


def shift(dice: Dice, names: list[str]) -> str:
    """Less than an `int`'s width."""
    return dice.pick([str(dice.between(1, 15)), f"(int)({dice.pick(names)} & 15)"])


def condition(dice: Dice, names: list[str], depth: int = 1) -> str:
    left = expression(dice, names, depth - 1)
    return f"{left} {dice.word('< > <= >= == != < >')} {operand(dice, names, depth - 1)}"


def operand(dice: Dice, names: list[str], depth: int) -> str:
    return constant(dice) if dice.chance(30) else expression(dice, names, depth)


def expression(dice: Dice, names: list[str], depth: int = 2) -> str:
    """It reads at least one of the variables, and has no side effect."""
    if depth <= 0:
        return dice.pick(names)
    left = expression(dice, names, depth - dice.between(1, 2))
    form = dice.word("sum sum sum bits divide shift compare logic unary cast choice")
    if form == "sum":
        return f"({left} {dice.word('+ - *')} {operand(dice, names, depth - 1)})"
    if form == "bits":
        return f"({left} {dice.word('& | ^')} {operand(dice, names, depth - 1)})"
    if form == "divide":
        return f"({left} {dice.word('/ %')} {divisor(dice, names)})"
    if form == "shift":
        return f"({left} {dice.word('<< >>')} {shift(dice, names)})"
    if form == "compare":
        return f"({condition(dice, names, depth)})"
    if form == "logic":
        return f"({left} {dice.word('&& ||')} {condition(dice, names)})"
    if form == "unary":
        return f"({dice.word('- ~ !')}{left})"
    if form == "cast":
        return f"(({integer(dice).name}){left})"
    return f"({condition(dice, names)} ? {left} : {operand(dice, names, depth - 1)})"


def assignment(dice: Dice, target: str, names: list[str]) -> str:
    operator = dice.word("= = += -= *= &= |= ^= /= %= <<= >>= ++ --")
    if operator in ("++", "--"):
        return dice.pick([f"{target}{operator};", f"{operator}{target};"])
    if operator in ("/=", "%="):
        return f"{target} {operator} {divisor(dice, names)};"
    if operator in ("<<=", ">>="):
        return f"{target} {operator} {shift(dice, names)};"
    return f"{target} {operator} {expression(dice, names)};"


def declare(dice: Dice, lines: list[str], prefix: str, count: int) -> list[str]:
    """Adds variables of any integer types, each with a value, and returns their names."""
    names = [f"{prefix}{number}" for number in range(count)]
    for name in names:
        kind = integer(dice)
        lines.append(f"{kind.name} {name} = {value(dice, kind)};")
    return names


def show(values: list[str]) -> str:
    """Prints integers of any type on one line."""
    formats = " ".join("%ld" for _ in values)
    return f'printf("{formats}\\n", {", ".join(f"(long){each}" for each in values)});'


def block(head: str, lines: list[str], end: str = "}") -> list[str]:
    return [f"{head} {{", *(f"    {line}" for line in lines), end]
