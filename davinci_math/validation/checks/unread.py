"""What a file holds beside its pays and figures."""

from collections.abc import Iterator

from davinci_math.pay_table import PayTable
from davinci_math.validation.findings import CODES, Finding, found

_REMEDY = "If it changes nothing, say so with --accept text-unread."
_UNREAD = f"{{!r}} was not understood. {_REMEDY}"
_TITLE = "{!r} was taken as a title."
_SKIPPED = "What stands under {!r} was skipped, as the headings ask."


class FileFindings:
    """What a file says once is found once, however many tables it concerns."""

    def __init__(self) -> None:
        self._found: dict[object, Finding] = {}
        self._notices: set[int] = set()

    def on(self, table: PayTable) -> Iterator[Finding]:
        """The findings on the texts that concern a table."""
        if (source := table.source) is None:
            return
        for code, quotes, words in (
            ("text-unread", source.unread, _UNREAD),
            ("title", source.titles, _TITLE),
            ("cells-skipped", source.skipped, _SKIPPED),
        ):
            for quote in quotes:
                if (key := (source.file, source.sheet, quote, code)) not in self._found:
                    self._found[key] = found(table, code, words.format(quote.text), cell=quote.cell)
                yield self._found[key]

    def on_the_whole_file(self, table: PayTable) -> Iterator[Finding]:
        """The reader's notices, such as of a hidden sheet, unless another table of the file has brought them."""
        if (source := table.source) is None or id(source.notices) in self._notices:
            return
        self._notices.add(id(source.notices))
        code = "text-unread"
        for notice in source.notices:
            finding = Finding(
                table=table, code=code, level=CODES[code], place=source.file, message=f"{notice} {_REMEDY}"
            )
            yield self._found.setdefault((source.file, notice), finding)
