"""Reads a figure back from its SVG."""

import re
from pathlib import Path
from xml.etree import ElementTree

from program import output, save

FIRE_TINT, FIRE, REST, INK, FAINT, FOCUS = (
    "#ffe6cc", "#d9620a", "#1668b8", "#1c2430", "#5c6675", "#7a35c9")
LEFT, TOP, RIGHT, BOTTOM = 62, 88, 368, 350  # the first panel's frame, under a title


def outlines(path):
    return [[tuple(map(float, point.split())) for point in part.rstrip("Z").split("L")]
            for part in path.get("d").split("M")[1:]]


class Figure:
    def __init__(self, path):
        self.root = ElementTree.parse(path).getroot()
        self.texts = [text.text or "" for text in self.all("text")]
        self.words = " ".join(self.texts)

    def all(self, tag, **attributes):
        return [element for element in self.root.findall("{*}" + tag)
                if all(element.get(k.replace("_", "-")) == v for k, v in attributes.items())]

    def plotted(self, **attributes):
        """The outlines above the legend."""
        return [outline for path in self.all("path", **attributes) for outline in outlines(path)
                if outline[0][1] <= BOTTOM]

    def circles(self, **attributes):
        centres = [(float(c.get("cx")), float(c.get("cy")))
                   for c in self.all("circle", **attributes)]
        return [centre for centre in centres if centre[1] <= BOTTOM]

    def squares(self):
        return [((a[0] + c[0]) / 2, (a[1] + c[1]) / 2) for a, _, c, _ in self.plotted(stroke=REST)]

    def line(self):
        return self.plotted(stroke=INK, stroke_width="2.5")

    def line_before(self):
        return self.plotted(stroke=FAINT, stroke_dasharray="7 4")

    def is_shaded(self, point):
        x, y = point
        return sum((ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
                   for area in self.plotted(fill=FIRE_TINT)
                   for (ax, ay), (bx, by) in zip(area, area[1:] + area[:1])) % 2 == 1

    def assert_sound(self):
        _, _, width, height = map(float, self.root.get("viewBox").split())
        assert {element.tag.split("}")[1] for element in self.root.iter()} <= {
            "svg", "title", "rect", "path", "circle", "text"}
        points = [p for path in self.all("path") for outline in outlines(path) for p in outline]
        points += [(float(c.get("cx")), float(c.get("cy"))) for c in self.all("circle")]
        points += [(float(t.get("x")), float(t.get("y"))) for t in self.all("text")]
        assert points
        assert [(x, y) for x, y in points if not (0 <= x <= width and 0 <= y <= height)] == []
        assert not re.search(r"\b(nan|inf)\b", self.words, re.IGNORECASE)


def plot(source, *arguments):
    output("plot", save(source) if isinstance(source, dict) else source, "-o", "out", *arguments)
    figures = {path.stem: Figure(path) for path in Path("out").glob("*.svg")}
    for figure in figures.values():
        figure.assert_sound()
    return figures
