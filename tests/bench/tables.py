"""Rows of figures, as text."""


def as_rows(rows):
    return _aligned([list(rows[0]), *(list(row.values()) for row in rows)])


def as_columns(rows):
    return _aligned([[key, *(row[key] for row in rows)] for key in rows[0]])


def _aligned(table):
    cells = [[_cell(value) for value in line] for line in table]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in cells)


def _cell(value):
    if isinstance(value, float):
        return f"{value:.0f}" if value >= 1000 else f"{value:.3g}"
    return "-" if value is None else str(value)
