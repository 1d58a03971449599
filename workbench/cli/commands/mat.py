"""`leafbench mat`."""

from argparse import ArgumentParser, Namespace
from math import prod
from pathlib import Path

from instruments.camera.mat import BACKDROPS, MATS
from instruments.camera.mat_pdf import PAPERS_MM, mat_pdf, tiles
from instruments.errors import FileProblem
from workbench.cli.output import Output
from workbench.files import replacing


def configure(parser: ArgumentParser) -> None:
    sizes = ", ".join(f"{m.name} is {m.width_mm:g} x {m.height_mm:g} mm" for m in MATS.values())
    parser.add_argument("size", type=str.lower, choices=MATS, help=sizes)
    parser.add_argument("--out", type=Path, required=True, metavar="PDF", help="the file to write")
    parser.add_argument(
        "--paper",
        type=str.lower,
        choices=[*PAPERS_MM, "plotter"],
        default="a4",
        help="a larger mat is tiled over several sheets, but for a plotter (default: a4)",
    )
    parser.add_argument(
        "--backdrop",
        type=str.lower,
        choices=BACKDROPS,
        default="light",
        help="dark is for white rice (default: light)",
    )


def run(arguments: Namespace, output: Output) -> None:
    mat, file = MATS[arguments.size], arguments.out
    paper = None if arguments.paper == "plotter" else arguments.paper
    if file.suffix.lower() != ".pdf":
        raise FileProblem(str(file), "a mat is a PDF, so its name must end in .pdf")
    with replacing(file) as draft:
        draft.write_bytes(mat_pdf(mat, paper, BACKDROPS[arguments.backdrop]))
    sheets = prod(tiles(mat, paper))
    if output.as_json:
        output.json({"name": mat.name, "file": str(file), "sheets": sheets})
    else:
        pages = "one sheet" if sheets == 1 else f"{sheets} sheets"
        output.line(f"Wrote {file}, on {pages}. Print it at 100 %, and measure it with a tape.")
