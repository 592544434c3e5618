"""Which caption belongs to which table.

A table's *lead* is the captions between it and the table above. Its heading is the one among them that names the
picks. What stands in or under a heading is that table's alone. Any other bet, limit or name holds for the tables
below it, until the next; or for those above it, on a sheet that puts them under its tables.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from davinci_math.files.cells import span
from davinci_math.files.drafts import Draft, Entry
from davinci_math.files.labels import Role
from davinci_math.files.layout.captions import Caption
from davinci_math.files.layout.regions import Region
from davinci_math.files.log import Log
from davinci_math.files.names import cell_name
from exact_odds.inputs import shown

_LONGEST_LEAD = 30
_NEAREST = 200


@dataclass(slots=True, eq=False)
class _Setting:
    """A region with the captions around it. `own` are those that hold for it alone."""

    region: Region
    lead: list[Caption]
    above: "_Setting | None"
    heading: Caption | None = None
    own: list[Caption] = field(default_factory=list)


def bind(regions: list[Region], captions: list[Caption], sheet: Caption, log: Log) -> list[Draft]:
    """The regions' drafts, with what the captions and the sheet's name say of them."""
    settings = _settings(regions, captions)
    kept = [setting for setting in settings if not _holds_statistics(setting, sheet, log)]
    for role in (Role.BET, Role.MAX_WIN, Role.NAME):
        _bind_fact(kept, [sheet, *captions], role, log)
    for setting, caption in _reach(kept, captions, lambda one: one.style is not None):
        for draft in setting.region.drafts:
            draft.style = draft.style or caption.style
    for setting, caption in _reach(kept, captions, lambda one: one.unit is not None):
        for draft in setting.region.drafts:
            draft.unit = draft.unit or caption.unit
    for setting in kept:
        _bind_picks(setting, sheet, log)
        _doubt_multiples(setting, sheet, log)
    _bind_claims(kept, captions, log)
    _bind_titles(kept, captions, log)
    return [draft for setting in kept for draft in setting.region.drafts]


def _settings(regions: list[Region], captions: list[Caption]) -> list[_Setting]:
    rows = [caption.row for caption in captions]
    latest: dict[int, _Setting] = {}
    settings = []
    for region in regions:
        over = [latest[column] for column in range(region.left, region.right) if column in latest]
        above = max(over, key=lambda setting: setting.region.bottom, default=None)
        floor = max(above.region.bottom if above else 0, region.top - _LONGEST_LEAD)
        near = [
            one
            for one in captions[bisect_left(rows, floor) : bisect_right(rows, region.top)]
            if one.column < region.right
        ]
        beside = latest.get(region.left - 1)
        left = region.left if beside and beside.region.bottom > region.top else region.left - 1
        setting = _Setting(region, [caption for caption in near if caption.column >= left], above)
        is_unexplained = any(one.picks is None and any(map(str.isdigit, one.title or "")) for one in setting.lead)
        setting.heading = _heading(setting.lead) or (None if is_unexplained else _heading(near))
        if setting.heading:
            setting.own = [caption for caption in setting.lead if caption.row >= setting.heading.row]
        if above:
            _hand_back(above, setting)
        latest |= dict.fromkeys(range(region.left, region.right), setting)
        settings.append(setting)
    return settings


def _heading(lead: list[Caption]) -> Caption | None:
    """The nearest caption that names the picks. One that says nothing else comes before a sentence."""
    headings = [caption for caption in lead if caption.picks is not None]
    return max(headings, key=lambda one: (not one.said.others, one.row, one.column), default=None)


def _hand_back(above: _Setting, setting: _Setting) -> None:
    """Captions that touch the table above, with a blank row after them, are its footer."""
    rows = {caption.row for caption in setting.lead}
    end = above.region.bottom
    while end in rows:
        end += 1
    footer = [caption for caption in setting.lead if caption.row < end and caption not in setting.own]
    if len(footer) == len([one for one in setting.lead if one.row < end]) and end < setting.region.head:
        above.own += footer
        setting.lead = [caption for caption in setting.lead if caption.row >= end]


def _reach(
    settings: list[_Setting], captions: list[Caption], says: Callable[[Caption], bool]
) -> list[tuple[_Setting, Caption]]:
    """Each table with the caption of one kind that holds for it."""
    owned = {caption for setting in settings for caption in setting.own}
    loose = [caption for caption in captions if says(caption) and caption not in owned]
    rows = [caption.row for caption in loose]
    looks_back = bool(loose and settings) and rows[0] > settings[0].region.top and rows[-1] > settings[-1].region.top
    pairs = []
    for setting in settings:
        region = setting.region
        place = bisect_right(rows, region.top)
        near = loose[place : place + _NEAREST] if looks_back else loose[max(place - _NEAREST, 0) : place][::-1]
        mine = [caption for caption in setting.own if says(caption)]
        mine = mine or [caption for caption in near if region.left <= caption.column < region.right][:1]
        mine = mine or [one for one in near if one.column < region.left or not _is_over_a_table(one, settings)][:1]
        pairs += [(setting, caption) for caption in mine]
    return pairs


def _is_over_a_table(caption: Caption, settings: list[_Setting]) -> bool:
    return any(one.region.left <= caption.column < one.region.right for one in settings[:_NEAREST])


def _bind_fact(settings: list[_Setting], captions: list[Caption], role: Role, log: Log) -> None:
    """Give the tables their bets, limits or names. A column of the table itself comes first."""
    stating = [caption for caption in captions if role in caption.facts]
    if not stating or not settings:
        return
    own = {id(draft) for setting in settings for draft in setting.region.drafts if getattr(draft, role.value)}
    pairs = _reach(settings, captions, lambda caption: role in caption.facts)
    bound = {caption for _, caption in pairs}
    tops = [setting.region.top for setting in settings]
    # One that holds for no table must agree with the table nearest to it.
    for caption in stating if role is not Role.NAME else []:
        if caption not in bound:
            pairs.append((settings[min(bisect_left(tops, caption.row), len(tops) - 1)], caption))
    for setting, caption in pairs:
        entry = caption.facts[role]
        drafts = [draft for draft in setting.region.drafts if id(draft) not in own]
        if role is Role.NAME:
            for draft in drafts:
                draft.name = cell_name(entry.cell)
            continue
        for draft in drafts:
            draft.state(role.value, entry)
        what = f"the {role.value.replace('_', ' ')} of {shown(entry.cell)}"
        if drafts and caption not in setting.own:
            log.assume(f"{_place(entry, log)} gives {what}.")
        elif not drafts and all(getattr(draft, role.value).cell != entry.cell for draft in setting.region.drafts):
            log.notice(entry.address, f"skipped {what}: the table states its own.")


def _place(entry: Entry, log: Log) -> str:
    sheet = f' of sheet "{log.sheet}"' if log.sheet else ""
    return f"Cell {entry.address}{sheet}" if entry.address else f"The name{sheet}"


def _bind_picks(setting: _Setting, sheet: Caption, log: Log) -> None:
    above = setting.above
    if (
        setting.heading is None
        and above
        and any(Role.BET in one.facts or Role.NAME in one.facts for one in setting.lead)
    ):
        setting.heading = above.heading
    heading = setting.heading or (sheet if sheet.picks is not None else None)
    drafts = setting.region.drafts
    stated = {draft.picks for draft in drafts}
    rivals = [
        one for one in setting.lead if heading and one.row == heading.row and one.picks not in (None, heading.picks)
    ]
    if None in stated and rivals and rivals[0].column >= setting.region.left:
        log.fault(rivals[0].entry.address, "two headings stand over one table. Give each its own column of catches.")
    if heading is None or not drafts:
        if None in stated:
            log.fault(
                next(draft.cells for draft in drafts if draft.picks is None),
                'nothing says how many numbers are picked. Add a heading such as "Pick 6", or a column "Picks".',
            )
        return
    if None not in stated and heading.picks not in stated and not heading.said.others:
        log.fault(
            heading.entry.address,
            f"the heading says pick {heading.picks}, but its rows say pick {drafts[0].picks}. "
            'Correct one; and if the columns are bets, head them as "Bet 5".',
        )
    for draft in drafts:
        draft.picks = heading.picks if draft.picks is None else draft.picks


def _doubt_multiples(setting: _Setting, sheet: Caption, log: Log) -> None:
    """A title such as `Multipliers` may mean the pays, or a feature of the game. That matters only with a bet."""
    for title in (sheet, *setting.lead):
        is_about_multiples = title.said.exact_role is Role.PAY and title.said.heading_style
        if is_about_multiples and any(
            one.bet and one.bet.cell != "1" and not one.style for one in setting.region.drafts
        ):
            log.notice(
                title.entry.address,
                f"the pays under {shown(title.entry.cell)} were read as amounts. "
                'If they are not, write "Pays are multiples of the bet".',
            )


def _bind_claims(settings: list[_Setting], captions: list[Caption], log: Log) -> None:
    """A claim is one table's: the one under its heading, or else the one above it."""
    owners = {caption: setting for setting in settings for caption in setting.own}
    before = {caption: setting.above or setting for setting in settings for caption in setting.lead}
    for caption in captions:
        if (entry := caption.facts.get(Role.CLAIM)) and settings:
            under = [one for one in settings[-_NEAREST:] if one.region.left <= caption.column < one.region.right]
            setting = owners.get(caption) or before.get(caption) or (under or settings)[-1]
            is_title = caption not in owners and caption.row < setting.region.top and len(settings) > 1
            if len(setting.region.drafts) == 1 and not is_title:
                setting.region.drafts[0].state("claim", entry)
            else:
                log.notice(entry.address, f"skipped the return {shown(entry.cell)}: it stands beside several tables.")


def _bind_titles(settings: list[_Setting], captions: list[Caption], log: Log) -> None:
    """Titles name the tables below them, where that tells apart tables of the same picks and bet."""
    counts = Counter(key for one in settings for key in {_identity(draft) for draft in one.region.drafts})
    if max(counts.values(), default=0) < 2:
        return
    titles: dict[_Setting, str | None] = {}
    uses = Counter(caption.title for caption in captions)
    previous = None
    for setting in settings:
        own = [caption for caption in setting.lead if caption.title]
        best = max(own, key=lambda one: (one is setting.heading, uses[one.title] == 1, one.row), default=None)
        inherited = (
            titles.get(setting.above) if setting.above and setting.region.left <= settings[0].region.left else previous
        )
        previous = titles[setting] = best.title if best else inherited
    if len(set(titles.values())) > 1:
        log.assume("Titles name the tables below them.")
        for setting, title in titles.items():
            for draft in setting.region.drafts:
                draft.name = ", ".join(filter(None, [title, draft.name])) or None


def _identity(draft: Draft) -> object:
    return draft.name, draft.picks, draft.bet and draft.bet.cell


def _holds_statistics(setting: _Setting, sheet: Caption, log: Log) -> bool:
    """Whether a title says that the numbers are probabilities or the like. They are then skipped, with a notice."""
    region = setting.region
    titles = [one for one in (sheet, *setting.lead) if one.heads_statistics or one.said.role is Role.PAY]
    if region.is_plainly_pays or not titles or not titles[-1].heads_statistics:
        return False
    title = shown(titles[-1].entry.cell)
    log.notice(
        span((region.top, region.left), (region.bottom - 1, region.right - 1)),
        f"skipped: the title {title} says that these numbers are not pays.",
    )
    return True
