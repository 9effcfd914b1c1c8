"""From the first invitation to a gold set, with the published example's ratings."""

import csv
import re

from playwright.sync_api import expect
from steps import paste, rating_button

RATERS = {
    "Native one": (True, "Good", "Good"),
    "Native two": (True, "Good", "Acceptable"),
    "Learner": (False, "Acceptable", "Acceptable"),
}


def create_account(page, name, is_native):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password").fill("a long password")
    page.get_by_label("Norwegian Nynorsk", exact=True).set_checked(is_native)
    page.get_by_role("button", name="Create account").click()
    expect(page.get_by_text("Your account is ready")).to_be_visible()


def exported(page, url, kind):
    page.goto(f"{url}ratings")
    page.get_by_label("Whose ratings count").select_option(kind)
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return {row["translation"]: float(row["score"]) for row in csv.DictReader(file)}


def test_a_teacher_and_three_raters_make_a_gold_set(stopped_server, new_page, ordvis, tmp_path):
    (tmp_path / "words.tsv").write_text("word\tpos\ttranslation\nsengeteppe\tnoun\tblanket, eiderdown\n")
    ordvis("dictionary", "import", tmp_path / "words.tsv", "--from", "nn", "--to", "en")
    server = stopped_server
    server.start("--classroom")
    teacher = new_page(re.search(r"\S+/setup/\S+", server.banner)[0])
    create_account(teacher, "Teacher", True)
    teacher.locator("form:has(button:text('Create invitation')) select").select_option("annotator")
    teacher.get_by_role("button", name="Create invitation").click()
    code = teacher.locator(".code").inner_text()

    teacher.goto(server.url)
    paste(teacher, "Ho la eit sengeteppe over barnet.")
    teacher.goto(f"{server.url}tasks/new")
    teacher.get_by_label("Lemmas, one on each line").fill("sengeteppe")
    teacher.get_by_role("button", name="Make the task").click()
    expect(teacher.get_by_text("Made a task of 1 item")).to_be_visible()

    for name, (is_native, blanket, eiderdown) in RATERS.items():
        rater = new_page(server.url)
        rater.get_by_role("link", name="Join with a class code").click()
        rater.get_by_label("Class code").fill(code)
        rater.get_by_role("button", name="Continue").click()
        create_account(rater, name, is_native)
        rater.goto(f"{server.url}tasks")
        rater.get_by_role("link", name="Rate", exact=True).click()
        rater.wait_for_load_state()
        rating_button(rater, "blanket", blanket).click()
        rating_button(rater, "eiderdown", eiderdown).click()
        rater.get_by_role("button", name="Next").click()
        expect(rater.get_by_role("heading", name="Nothing left to rate")).to_be_visible()

    teacher.goto(f"{server.url}review")
    expect(teacher.locator("table.heat")).to_contain_text("Native two")
    assert exported(teacher, server.url, "native") == {"blanket": 1.0, "eiderdown": 0.75}
    assert exported(teacher, server.url, "all") == {"blanket": 0.9, "eiderdown": 0.7}
