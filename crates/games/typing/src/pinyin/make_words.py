#!/usr/bin/env python3
"""Print `words.txt`, made from the dictionaries of the `pypinyin` package.

It holds what the readings of single characters do not tell: which characters are often read in
more than one way, and how words with such characters are read. Tones are left out.

    pip install --target /tmp/pypinyin pypinyin==0.55.0
    ./make_words.py /tmp/pypinyin/pypinyin > words.txt
"""

import argparse
import json
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path

LONGEST_WORD = 4
# A second reading is common if it has this share of the words with its character.
COMMON_SHARE = 0.08
FEWEST_WORDS = 2
# The corrections below are model-labelled. These characters have the reading first that they have
# alone in a school book, and the dictionary lacks these words or gives their rarer reading.
CORRECTED = """长 chang zhang, 谁 shei shui, 嗯 en, 似 si shi, 佛 fo fu, 茄 qie jia, 椎 zhui chui,
    靓 liang jing, 龈 yin ken, 勒 le lei, 地 di de, 得 de dei, 血 xue xie, 熟 shu shou,
    大夫 dai fu, 还有 hai you, 还要 hai yao, 都是 dou shi, 进行 jin xing, 尊重 zun zhong"""
# Their other readings belong to old idioms.
NEVER_IN_DOUBT = "被陆粥胖冯度否"
# The dictionary's words are in simplified characters, so these would never be in doubt.
TRADITIONAL = "樂乐 傳传 參参 彈弹 調调 覺觉 還还 給给 惡恶 長长 誰谁 稱称 嚇吓 廈厦 殼壳 著着 鑰钥"

Words = dict[str, list[str]]


def toneless(syllable: str) -> str:
    """A syllable as it is typed."""
    parts = unicodedata.normalize("NFD", syllable).replace("u\u0308", "v")
    return "".join(part for part in parts if part.isascii())


def corrected() -> Words:
    """The characters and words of `CORRECTED`."""
    return {word: syllables for word, *syllables in map(str.split, CORRECTED.split(","))}


def common_readings(first: dict[str, str], words: Words) -> Words:
    """The characters that are commonly read in several ways, each with its usual reading first."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word, syllables in words.items():
        for character, syllable in zip(word, syllables, strict=True):
            counts[character][syllable] += 1
    several = {word: readings for word, readings in corrected().items() if len(word) == 1}
    for character, count in counts.items():
        least = max(FEWEST_WORDS, COMMON_SHARE * count.total())
        others = [s for s, n in count.most_common() if n >= least and s != first[character]]
        if others and character not in NEVER_IN_DOUBT:
            several.setdefault(character, [first[character], *others])
    for traditional, simplified in map(tuple, TRADITIONAL.split()):
        several.setdefault(traditional, several[simplified])
    return several


def read(word: str, first: dict[str, str], several: Words, kept: Words) -> list[str] | None:
    """A word's reading by the longest kept words within it, or None if that leaves a doubt."""
    syllables: list[str] = []
    while rest := word[len(syllables) :]:
        starts = (rest[:length] for length in range(LONGEST_WORD, 1, -1))
        if known := next((start for start in starts if start in kept), None):
            syllables += kept[known]
        elif rest[0] in several:
            return None
        else:
            syllables.append(first[rest[0]])
    return syllables


def make(package: Path) -> Words:
    """The characters with several readings, and the words that shorter ones do not explain."""
    characters = json.loads((package / "pinyin_dict.json").read_text(encoding="utf-8"))
    first = {chr(int(code)): toneless(all_.split(",")[0]) for code, all_ in characters.items()}
    phrases = json.loads((package / "phrases_dict.json").read_text(encoding="utf-8"))
    words = {
        word: [toneless(readings[0]) for readings in syllables]
        for word, syllables in phrases.items()
        if 2 <= len(word) == len(syllables) <= LONGEST_WORD and set(word) <= first.keys()
    }
    words |= {word: syllables for word, syllables in corrected().items() if len(word) > 1}
    several = common_readings(first, words)
    kept: Words = {}
    for word in sorted(words, key=len):
        if read(word, first, several, kept) != words[word]:
            kept[word] = words[word]
    return several | kept


def main() -> None:
    """Print a character or a word on each line, and its syllables after it."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path, help="the folder with phrases_dict.json")
    for word, syllables in sorted(make(parser.parse_args().package).items()):
        print(word, *syllables)


if __name__ == "__main__":
    main()
