"""Text that an import would read something into, and the apostrophe that has it taken as it is."""

from instruments.files.tables import is_missing, may_name_no_sample


def literal(text: str, *, is_name: bool = False) -> str:
    """Mark a label such as "NA", or a sample's name such as "Reference 1"."""
    bare = text.lstrip("'")
    is_misread = bare and (is_missing(bare) or (is_name and may_name_no_sample(bare)))
    return f"'{text}" if is_misread else text


def cell_text(cell: str) -> str:
    """Give what a cell says: nothing if it is marked as missing, and `literal` undone."""
    if cell.startswith("'") and literal(cell[1:], is_name=True) == cell:
        return cell[1:]
    return "" if is_missing(cell) else cell
