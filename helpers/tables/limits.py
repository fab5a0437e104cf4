"""How large a table may be."""

MEGABYTE = 2**20
MOST_BYTES = 200 * MEGABYTE
MOST_FEATURES = 1_000
MOST_COLUMNS = MOST_FEATURES + 10  # room for the label and a few IDs
MOST_CLASSES = 50
MOST_CELLS = 100_000_000
MOST_SHEET_CELLS = 20_000_000


def require(amount: int, most: int, what: str, cure: str) -> None:
    if amount > most:
        raise ValueError(f"There are {amount:,} {what}, and the limit is {most:,}. {cure}")


def require_size(size: int, what: str = "the file") -> None:
    megabytes = -(-size // MEGABYTE)
    require(megabytes, MOST_BYTES // MEGABYTE, f"MB in {what}", "Save fewer rows or columns.")
