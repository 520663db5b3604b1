"""Which row of one file belongs with which row of another: by an id if they share one."""

import re
from collections import Counter
from itertools import product
from statistics import fmean

from rapidfuzz.fuzz import ratio

from .cells import is_number
from .columns import is_id, plain
from .problems import FileError, naming, to_type
from .roles import Roles
from .rows import Row, Systems
from .tables import WITH_IDS

CLEARLY = 5  # A difference in `likeness` that is more than chance.

Link = tuple[int, int]  # A column of the candidates' table, and one of the other's.


def tells_apart(values: list[str], systems: Systems) -> bool:
    """Whether no system has two candidates for one of these values."""
    for rows in systems.values():
        pairs = {(values[row.index], row.candidate) for row in rows}
        distinct = {value for value, _ in pairs}
        if len(pairs) > len(distinct) or len(distinct) == 1 < len(rows) or distinct == {""}:
            return False
    return True


def likeness(ours: list[str], theirs: list[str]) -> float:
    """How well the texts match in this order, from 0 to 100."""
    return fmean(ratio(a[:300], b[:300]) for a, b in zip(ours, theirs, strict=True))


def join_two_ids(files: list[Roles]) -> None:
    """It may take two columns to name an item, such as a document's id and a sentence's."""
    tables = [file for file in files if not file.table.bare]
    ids = [{file.heading(i): i for i in file.id_places()} for file in tables]
    shared = [name for name in (ids[0] if ids else []) if all(name in its for its in ids)]
    if len(shared) < 2:
        return
    last = tables[-1]
    recurs = all(len(set(last.ids(ids[-1][name]))) < len(last.table.rows) for name in shared)
    is_named = "item" in last.headings.named and last.places("item")
    if is_named or (recurs and tables[0].main == "candidate" != last.main):
        for file, places in zip(tables, ids, strict=True):
            file.join_ids([places[name] for name in shared])


def find_link(ours: Roles, systems: Systems, theirs: Roles) -> Link | None:
    """The columns whose headings say that they are ids, or None if the files share no id."""
    items = ours.places("item"), theirs.places("item")
    if "item" in ours.headings.named and all(items):
        return ours.take("item")[0], theirs.take("item")[0]
    keys = [i for i in ours.id_places() if i in items[0] or tells_apart(ours.ids(i), systems)]
    links = list(product(keys, theirs.id_places()))

    def is_alike(link: Link) -> bool:
        """Whether the two headings are the same, or are both usual ones for the item."""
        i, j = link
        return ours.heading(i) == theirs.heading(j) or (i in items[0] and j in items[1])

    def unmatched(link: Link) -> int:
        return len(set(ours.ids(link[0])) - (set(theirs.ids(link[1])) - {""}))

    alike = list(filter(is_alike, links))
    if whole := [link for link in alike or links if not unmatched(link)]:
        return _only(whole, ours, theirs)
    # An id is missing, and the join will name it. Under unlike headings, one that repeats is no id.
    distinct = [
        (i, j) for i, j in links if len(set(theirs.ids(j)) - {""}) == len(theirs.table.rows)
    ]
    return min(alike or distinct, key=unmatched, default=None)


def check_position(ours: Roles, systems: Systems, theirs: Roles) -> None:
    """Refuse to pair rows by position if a column that both files have says otherwise."""
    left, right = ({i: file.ids(i) for i in file.spare()} for file in (ours, theirs))
    keys = [i for i in left if tells_apart(left[i], systems)]
    for i, j in product(left, right):
        is_alike = ours.heading(i) == theirs.heading(j)
        if not is_alike and i not in keys:
            continue
        here, there = set(left[i]), set(right[j]) - {""}
        heading, other = ours.table.header[i], theirs.table.header[j]
        if i in keys:  # Two columns of numbers may overlap by chance.
            is_counting = not is_alike and all(map(is_number, here))
            is_shared = here == there if is_counting else 2 * len(here & there) > len(here)
            option = naming("item", *dict.fromkeys([heading, other]))
            advice = f"If they name the items, add {option}. If not, delete one of these columns."
        else:
            is_shared = is_id(heading) or here == set(right[j])
            advice = "Give both files a column called id, or put their rows in the same order."
        if is_shared and _is_out_of_step(left[i], right[j], systems):
            raise FileError(
                f"{heading!r} in {ours.table.name} and {other!r} in {theirs.table.name} have their "
                f"values in different orders. {advice}"
            )
        if is_alike and i in keys and here - there and not any(" " in value for value in here):
            ours.table.notes.append(
                f"{ours.table.name} and {theirs.table.name} both have {heading!r}, with other values."
            )


def _is_out_of_step(ours: list[str], theirs: list[str], systems: Systems) -> bool:
    """Whether pairing by position would part two rows that have the same value."""
    known = set(theirs) - {""}
    for rows in systems.values():
        values = [ours[row.index] for row in rows]
        if len(values) != len(theirs):
            return True
        if any(a != b and a in known for a, b in zip(values, theirs, strict=True)):
            return True
    return False


def _only(links: list[Link], ours: Roles, theirs: Roles) -> Link:
    """The first, unless another would pair the rows differently."""

    def pairing(link: Link) -> list[tuple[int, int]]:
        values = theirs.ids(link[1])
        counts, last = Counter(values), {value: row for row, value in enumerate(values)}
        return [(last.get(value, -1), counts[value]) for value in ours.ids(link[0])]

    for other in links[1:]:
        if pairing(other) != pairing(links[0]):
            names = [*ours.names([links[0][0], other[0]]), *theirs.names([links[0][1], other[1]])]
            choices = " or ".join(naming("item", name) for name in dict.fromkeys(names))
            raise FileError(
                f"The rows of {ours.table.name} and {theirs.table.name} can be paired by more than "
                f"one column, with different results. Say which names the item: {choices}."
            )
    return links[0]


def join_by_id(
    ours: Roles, systems: Systems, theirs: Roles, others: list[Row], link: Link, subset: bool
) -> None:
    wanted = ours.ids(link[0], needed=True)
    by_id: dict[str, list[Row]] = {}
    has_systems = theirs.main == "reference" and theirs.places("system")  # Each repeats them.
    for other, label in zip(others, theirs.ids(link[1], needed=True), strict=True):
        group = by_id.setdefault(label, [])
        if not has_systems or all(other.references != row.references for row in group):
            group.append(other)
    heading = theirs.table.header[link[1]]
    advice = f"If another column names the items, add {naming('item')}"
    if theirs.table.bare == WITH_IDS:
        advice = f"If this is a word of the text, add {to_type('as_is=True', '--as-is')}"
    for rows in systems.values():
        for row in rows:
            if wanted[row.index] not in by_id:
                raise FileError(
                    f"{row.place}: {theirs.table.name} has no item {wanted[row.index][:80]!r} under "
                    f"{heading!r}. {advice}."
                )
            for other in by_id[wanted[row.index]]:
                row.add(other)
    if left_out := sorted(by_id.keys() - set(wanted)):
        problem = (
            f"{ours.table.name} has candidates for only {len(set(wanted)):,} of the {len(by_id):,} "
            f"items in {theirs.table.name}, and not for {left_out[0][:80]!r}."
        )
        # COCO's references cover more images than any test set, and its own tool takes a subset.
        if not subset and theirs.main == "reference" and plain(heading) != "image id":
            raise FileError(
                f"{problem} If the system failed on those, give each an empty text. To leave them "
                f"out, add {to_type('subset=True', '--subset')}."
            )
        ours.table.notes.append(f"{problem} The rest are not scored.")


def join_by_position(
    ours: Roles, system: str, rows: list[Row], theirs: Roles, others: list[Row]
) -> None:
    if len(rows) != len(others):
        raise FileError(
            f"{system} ({ours.table.name}) has {len(rows):,} segment(s) and {theirs.table.name} "
            f"has {len(others):,}. {_why_uneven(rows, others)}"
        )
    _check_order(ours, rows, others)
    _check_order(theirs, others, rows)
    if (
        rows
        and ours.used["candidate"]
        and not rows[-1].text().strip()
        and others[-1].text().strip()
    ):
        ours.table.notes.append(
            f"{rows[-1].place}: the last candidate is empty. Check that no line above is missing."
        )
    for row, other in zip(rows, others, strict=True):
        row.add(other)


def _why_uneven(rows: list[Row], others: list[Row]) -> str:
    groups = "".join("x" if other.text().strip() else " " for other in others).split()
    if len(groups) == len(rows) > 1:
        return (
            "Its texts are in groups between blank lines, one group for each candidate. Save them "
            "as a JSON list of lists, or as a table with an id beside each text."
        )
    if others and all(len(other.references) == len(rows) > 1 for other in others):
        return "Each of its lists is a whole set of references. Write a list for each item."
    spare = max(rows, others, key=len)[min(len(rows), len(others))]
    return f"Look for a missing line, a title or an empty line in one, at or before {spare.place}."


def _check_order(file: Roles, rows: list[Row], others: list[Row]) -> None:
    """Rows whose ids are out of order may not match a file that has no ids. The texts can tell."""
    for place in file.spare():
        heading, column = file.table.header[place], file.ids(place)
        ids = [re.sub(r"\d+", lambda n: n[0].zfill(20), column[row.index]) for row in rows]
        numbers = sorted(int(label[-20:]) for label in ids if label[-20:].isdecimal())
        is_counting = len(set(numbers)) == len(ids) > 0 and numbers[-1] - numbers[0] < len(ids)
        if ids == sorted(ids) or not (is_counting or is_id(heading)):
            continue
        theirs, ours = [other.text() for other in others], [row.text() for row in rows]
        by_id = [ours[i] for i in sorted(range(len(ids)), key=ids.__getitem__)]
        gain = likeness(by_id, theirs) - likeness(ours, theirs)
        if gain > (-CLEARLY if is_counting else CLEARLY):
            file.headings.doubt(
                f"{file.table.name}: the rows are not in the order of {heading!r}, and the other "
                "file has no such column. Sort the rows, or give both files ids."
            )
