"""Each student's own slice of a data set."""

from hashlib import sha256

TYPE_YOUR_ID = "Type your own ID as STUDENT, and run all the cells again from the top."


def is_placeholder(student: str | None) -> bool:
    """Whether this is what the homework has in the place of an ID."""
    return str(student).strip().casefold() == "your student id"


def plain_id(student: str) -> str:
    """An ID without what a student may type in two ways: its case, and spaces around it."""
    if not isinstance(student, str) or not student.strip():
        raise ValueError('Give your student ID in quotation marks, as in STUDENT = "ab123".')
    return student.strip().casefold()


def same_id(typed: str, known: str) -> bool:
    """Whether a student typed the ID that the teacher knows. An empty one is just another ID.

    >>> same_id(" AB123", "ab123"), same_id("", "ab123")
    (True, False)
    """
    return bool(typed.strip()) and plain_id(typed) == plain_id(known)


def my_share(student: str, total: int, size: int) -> list[int]:
    """This student's `size` places out of `range(total)`, in order, and the same on any machine.

    >>> my_share("ab123", 100, 4) == my_share(" AB123", 100, 4) != my_share("ab124", 100, 4)
    True
    """
    name = plain_id(student)
    if not 0 <= size <= total <= 1_000_000:
        raise ValueError(f"Cannot take {size} of {total}: need 0 <= size <= total <= 1,000,000.")
    places = sorted(range(total), key=lambda place: sha256(f"{name} {place}".encode()).digest())
    return sorted(places[:size])
