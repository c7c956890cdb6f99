"""Palladium dice, such as 2D4x10+20."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

_TERM = r"(\d{1,15})(?:D(\d{1,15})(?:x(\d{1,15}))?)?"
_ROLL = re.compile(rf"-?\d{{1,15}}|{_TERM}(?:\+{_TERM})*(?:-\d{{1,15}})?", re.IGNORECASE)
_LAYOUT = re.compile(r"\s+(?=[-+xD])|(?<=[-+xD])\s+|(?<=\d),(?=\d{3}(?!\d))", re.IGNORECASE)
_SIGNED_TERM = re.compile(rf"(-?){_TERM}", re.IGNORECASE)


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    times: int = 1

    def __str__(self) -> str:
        return f"{self.count}D{self.sides}" + (f"x{self.times}" if self.times != 1 else "")


@dataclass(frozen=True)
class Roll:
    """A sum of dice and a bonus. A fixed figure is a roll with no dice."""

    dice: tuple[Dice, ...] = ()
    bonus: int = 0

    @staticmethod
    @lru_cache(maxsize=4096)
    def parse(text: str) -> "Roll":
        """Read the form that `str` writes. Forgiving the forms that books print is the lexer's job."""
        if not _ROLL.fullmatch(text):
            raise ValueError(f"{text!r} is not a number or dice such as 2D4x10+20")
        terms = _SIGNED_TERM.findall(text)
        dice = tuple(Dice(int(count), int(sides), int(times or 1)) for _, count, sides, times in terms if sides)
        return Roll(dice, sum(int(sign + number) for sign, number, sides, _ in terms if not sides))

    @staticmethod
    def typed(text: str) -> "Roll":
        """Read what a user types in a command or a correction: "d6", "2d4 × 10 + 20", "1,200"."""
        tidy = _LAYOUT.sub("", re.sub("[×*]", "x", text.strip()))
        return Roll.parse(re.sub(r"(?<![^+])(?=[dD]\d)", "1", tidy))

    @property
    def minimum(self) -> int:
        return sum(dice.count * dice.times for dice in self.dice) + self.bonus

    @property
    def maximum(self) -> int:
        return sum(dice.count * dice.sides * dice.times for dice in self.dice) + self.bonus

    @property
    def mean(self) -> Fraction:
        return Fraction(self.minimum + self.maximum, 2)

    def repeated(self, times: int) -> "Roll":
        """Roll it several times over: 1D6 three times is 3D6, whereas 1D6 * 3 is 1D6x3."""
        dice = tuple(Dice(dice.count * times, dice.sides, dice.times) for dice in self.dice if times)
        return Roll(dice, self.bonus * times)

    def __add__(self, other: "Roll") -> "Roll":
        return Roll(self.dice + other.dice, self.bonus + other.bonus)

    def __mul__(self, factor: int) -> "Roll":
        return Roll(tuple(Dice(dice.count, dice.sides, dice.times * factor) for dice in self.dice), self.bonus * factor)

    def __str__(self) -> str:
        if not self.dice:
            return str(self.bonus)
        return "+".join(map(str, self.dice)) + (f"{self.bonus:+}" if self.bonus else "")
