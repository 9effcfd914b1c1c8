"""What a thesaurus says, whichever format it came in, and how likely each meaning of a word is."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ordvis.lexicon.model import Link

# The order of a word's senses counts for as much as this many tagged uses.
_ORDER_AS_USES = 3
# A colloquial, dated or regional word is seldom the one that a reader needs.
_MARKED = 0.5


class Member(NamedTuple):
    # Bare, and spelt as ``spelling.clean`` gives it.
    word: str
    # 1 for the word's first sense; 0 where the thesaurus does not order them.
    rank: int = 0
    # How often a sense-tagged corpus has the word in this sense.
    uses: int = 0
    # Whether it has a register label here.
    marked: bool = False
    # False where the group is listed only under other words, as in MyThes.
    filed: bool = True


class Group(NamedTuple):
    """Words that share a meaning. A group with no words only links other groups."""

    id: str
    pos: str
    members: Sequence[Member]
    gloss: str = ""
    labels: Sequence[str] = ()
    # (Relation, id). The relation is one of ``RELATIONS``, or "instance" for a hypernym with no way back.
    links: Sequence[tuple[str, str]] = ()


ThesaurusRecord = Group | Link


def weights(groups: Sequence[Group]) -> list[list[float]]:
    """For each member of each group, the chance that the word has this meaning.

    >>> first, second = Group("1", "", [Member("a", 1, 7)]), Group("2", "", [Member("a", 2), Member("b")])
    >>> weights([first, second])
    [[0.9], [0.1, 1.0]]
    """
    # Of each word: its number of senses, its tagged uses, and the sum of its senses' shares by order.
    totals: dict[tuple[str, str], list[float]] = defaultdict(lambda: [0, 0, 0])
    mentions: Counter[tuple[str, str]] = Counter()
    for group in groups:
        for member in group.members:
            if member.filed:
                total = totals[member.word, group.pos]
                total[0] += 1
                total[1] += member.uses
                total[2] += 1 / (member.rank or 1)
            else:
                mentions[member.word, group.pos] += 1

    def weight(member: Member, pos: str) -> float:
        senses, uses, shares = totals.get((member.word, pos), (0, 0, 0))
        if member.filed:
            chance = (member.uses + _ORDER_AS_USES / (member.rank or 1) / shares) / (uses + _ORDER_AS_USES)
        else:
            chance = 1 / (senses or mentions[member.word, pos])
        return round(chance * _MARKED if member.marked else chance, 4) or 0.0001

    return [[weight(member, group.pos) for member in group.members] for group in groups]
