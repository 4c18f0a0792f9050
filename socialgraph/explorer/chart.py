"""An object's growth as the lines of a chart."""

from collections.abc import Callable
from operator import attrgetter

from socialgraph.explorer.users import Point
from socialgraph.mongo import Doc

WIDTH, HEIGHT = 1000, 100


def chart(points: list[Point], stepped: bool) -> Doc | None:
    """Between samples a line is straight; with every point known it is `stepped`."""
    if len(points) < 2 or points[0].at == points[-1].at:
        return None
    first, last = points[0], points[-1]

    def area(number: Callable[[Point], int]) -> str:
        path = [f"M0 {HEIGHT}"]
        for point in points:
            # The last hundredth is left for the newest token's step.
            x = WIDTH * 0.99 * ((point.at - first.at) / (last.at - first.at))
            y = HEIGHT * (1 - number(point) / last.tokens)
            path.append(f"H{x:.1f}V{y:.1f}" if stepped else f"L{x:.1f} {y:.1f}")
        return "".join(path) + f"H{WIDTH}V{HEIGHT}Z"

    areas = {name: area(attrgetter(name)) for name in ("tokens", "listed")}
    return {"box": f"0 0 {WIDTH} {HEIGHT}", "first": first, "last": last, **areas}
