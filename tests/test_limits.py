import re
from pathlib import Path

from ordvis import limits as engine_limits
from webapp import limits

PAGE = Path(__file__).parent.parent / "docs" / "reference" / "limits.md"


def test_the_page_of_limits_states_each_limit_once_with_its_number():
    rows = re.findall(r"\| ([\d,.]+)( MB)?[^|]*\| `([A-Z_]+)` \|$", PAGE.read_text("utf-8"), re.MULTILINE)
    stated = [(name, float(number.replace(",", "")) * (10**6 if mega else 1)) for number, mega, name in rows]
    assert sorted(stated) == sorted(
        item for item in [*vars(engine_limits).items(), *vars(limits).items()] if item[0].isupper()
    )
