"""A mat as a true-to-size vector PDF, on one sheet or tiled over several."""

import math
from collections.abc import Iterator
from itertools import groupby, product

from instruments.camera.mat import WHITE, Mat, Rgb

PAPERS_MM = {"a4": (297.0, 210.0), "a3": (420.0, 297.0), "letter": (279.4, 215.9)}

_POINTS_PER_MM = 72 / 25.4
_MARGIN_MM = 10
"""Few printers reach nearer to the paper's edge."""
_FOOT_MM = 25
"""Below the mat, for the ruler and the instructions."""
_RULER_MM = 200


def tiles(mat: Mat, paper: str | None) -> tuple[int, int]:
    """Give the columns and rows of sheets that the mat needs. With no `paper`, one is cut to it."""
    if paper is None:
        return 1, 1
    width_mm, height_mm = PAPERS_MM[paper]
    return (
        math.ceil(mat.width_mm / (width_mm - 2 * _MARGIN_MM)),
        math.ceil(mat.height_mm / (height_mm - _MARGIN_MM - _FOOT_MM)),
    )


def mat_pdf(mat: Mat, paper: str | None = None, backdrop: Rgb = WHITE) -> bytes:
    """Give the file, on sheets of a size in `PAPERS_MM`, or on one sheet for a plotter."""
    columns, rows = tiles(mat, paper)
    width, height = mat.width_mm / columns, mat.height_mm / rows
    page = PAPERS_MM[paper] if paper else (width + 2 * _MARGIN_MM, height + _MARGIN_MM + _FOOT_MM)
    left, artwork = (page[0] - width) / 2, "\n".join(_artwork(mat, backdrop))
    pages = []
    for row, column in product(range(rows), range(columns)):
        title = f"Leafbench {mat.name} mat."
        if columns * rows > 1:
            title += (
                f" Row {row + 1} of {rows}, column {column + 1} of {columns}."
                " Cut along the corner lines, butt the sheets together and tape them from behind."
            )
        operators = [
            # Millimetres from the tile's top left corner, downward.
            f"{_POINTS_PER_MM:.6f} 0 0 {-_POINTS_PER_MM:.6f} 0 {page[1] * _POINTS_PER_MM:.3f} cm",
            f"1 0 0 1 {left:.3f} {_MARGIN_MM} cm",
            f"q 0 0 {width:.3f} {height:.3f} re W n",
            f"1 0 0 1 {-column * width:.3f} {-row * height:.3f} cm\n{artwork}\nQ 0.15 w",
            *_cutting_lines(width, height),
            *_foot(height + 4, title),
        ]
        pages.append("\n".join(operators))
    return _document(pages, page)


def _artwork(mat: Mat, backdrop: Rgb) -> Iterator[str]:
    """Fill neighbours of one colour as one path, so that no seams show between them."""
    for colour, boxes in groupby(mat.boxes(backdrop), lambda box: box.colour):
        yield " ".join(f"{level / 255:.3f}" for level in colour) + " rg"
        yield from (f"{x:.3f} {y:.3f} {w:.3f} {h:.3f} re" for x, y, w, h, _ in boxes)
        yield "f"


def _cutting_lines(width: float, height: float) -> Iterator[str]:
    for (x, out_x), (y, out_y) in product([(0, -1), (width, 1)], [(0, -1), (height, 1)]):
        yield _line(x + out_x, y, x + 5 * out_x, y)
        yield _line(x, y + out_y, x, y + 5 * out_y)


def _foot(top: float, title: str) -> Iterator[str]:
    left = 6
    yield _line(left, top, left + _RULER_MM, top)
    for mm in range(_RULER_MM + 1):
        yield _line(left + mm, top, left + mm, top + 1.5 + (mm % 5 == 0) + (mm % 10 == 0))
    yield from (_text(left + mm + 0.5, top + 5, str(mm)) for mm in range(0, _RULER_MM + 1, 10))
    yield _text(left, top + 9, title)
    yield _text(
        left,
        top + 12.5,
        f"Print all sheets at 100 % on matt paper: the ruler is then {_RULER_MM} mm long."
        " Calibrate the scale from each new print, with a tape measure.",
    )


def _line(x0: float, y0: float, x1: float, y1: float) -> str:
    return f"{x0:.3f} {y0:.3f} m {x1:.3f} {y1:.3f} l S"


def _text(x: float, y: float, words: str) -> str:
    return f"BT /F 2.6 Tf 1 0 0 -1 {x:.3f} {y:.3f} Tm ({words}) Tj ET"


def _document(pages: list[str], page_mm: tuple[float, float]) -> bytes:
    """Wrap each page's operators. The file asks its viewer not to scale it for printing."""
    width, height = (side * _POINTS_PER_MM for side in page_mm)
    numbers = range(4, 4 + 2 * len(pages), 2)
    objects = [
        "<< /Type /Catalog /Pages 2 0 R /ViewerPreferences << /PrintScaling /None >> >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{' '.join(f'{n} 0 R' for n in numbers)}] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for number, operators in zip(numbers, pages, strict=True):
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {width:.3f} {height:.3f}]"
            f" /Resources << /Font << /F 3 0 R >> >> /Contents {number + 1} 0 R >>",
            f"<< /Length {len(operators)} >>\nstream\n{operators}\nendstream",
        ]
    body, table = "%PDF-1.6\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(body)}\n"
    return f"{body}{table}{trailer}%%EOF\n".encode("ascii")
