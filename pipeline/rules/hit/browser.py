"""The data that the browser's calculator works on."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from pipeline.rules.hit.figures import hit_rules
from pipeline.rules.hit.terms import Target

if TYPE_CHECKING:
    from pipeline.rules.model import Rules


def rules_data(rules: "Rules") -> dict[str, Any]:
    return asdict(hit_rules(rules))


def target_data(target: Target) -> dict[str, Any]:
    return asdict(target)


def guard_data(target: Target) -> dict[str, Any] | None:
    """Just enough to tell what penetrates an entry's own main body, for charts of thousands of them."""
    if target.pr is None or not target.layers:
        return None
    own = target.layers[-1]
    traits = {"laser_resistant": own.laser_resistant, "magic": own.magic, "supernatural": target.supernatural}
    return {"pr": target.pr} | traits
