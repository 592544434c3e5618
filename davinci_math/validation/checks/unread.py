"""What a file holds beside its pays and figures."""

from collections.abc import Iterator
from dataclasses import replace

from davinci_math.pay_table import PayTable
from davinci_math.validation.findings import Finding, found

_UNREAD = "{!r} was not understood."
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
        for notice in source.notices:
            yield replace(found(table, "text-unread", notice), place=source.file)
