"""Kitsune's rule: a blast takes the same share of every location that faces it."""

from collections.abc import Callable

from pipeline.rules.hit.figures import HitRules
from pipeline.rules.hit.formulas import blast_share, faces
from pipeline.rules.hit.terms import Layer, Part, Side, Step


def spread(
    layer: Layer,
    hit: Part,
    damage: int,
    side: Side,
    rules: HitRules,
    why_stopped: Callable[[Part], Step | None] = lambda _: None,
) -> tuple[dict[int, int], list[Step]]:
    """The share of each part, by its index, and the working. The part hit has one too, for its other copies."""
    others = {index: part for index, part in enumerate(layer.parts) if part is not hit or part.count > 1}
    shares, steps = {}, []
    for index, part in others.items():
        if not faces(part, side):
            continue
        if not (step := why_stopped(part)):
            shares[index] = share = blast_share(damage, part.dc, hit.dc)
            name = "whole_share" if part.dc >= hit.dc else "share"
            step = rules.step(name, location=part.name, damage=damage, dc=part.dc, hit_dc=hit.dc, share=share)
        steps.append(step)
    if sheltered := [part.name for part in others.values() if not faces(part, side)]:
        steps.append(rules.step("sheltered", facing=side, locations=", ".join(sheltered)))
    return shares, steps
