from playwright.sync_api import expect
from rated import store


def test_a_teacher_scores_rankers_and_settles_a_conflict_on_a_phone(db, phone, server):
    store(db, *["gwagwa"] * 5, "wwagwa")
    phone.goto(f"{server.url}review")
    phone.get_by_role("button", name="Score the rankers").click()
    expect(phone.get_by_role("rowheader", name="Upper bound")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360

    phone.get_by_role("link", name="Settle 1 conflict").click()
    phone.get_by_role("button", name="Acceptable").press("Enter")
    expect(phone.get_by_role("button", name="Acceptable", pressed=True)).to_be_focused()
    expect(phone.locator("#tally")).to_have_text("0 open, 1 settled.")
    assert [row["rating"] for row in db["decisions"].rows] == ["acceptable"]
    phone.get_by_role("button", name="Remove the decision").click()
    expect(phone.locator("#tally")).to_have_text("1 open, 0 settled.")
