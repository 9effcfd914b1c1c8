"""A book from the drop to the bin, and back."""

from playwright.sync_api import expect

BOOK = "# Våren\n\nDet var vår.\n\n# Hausten\n\nSå kom regnet.\n"
FILE = "text => { const data = new DataTransfer(); data.items.add(new File([text], 'året.md')); return data }"


def test_a_dropped_book_is_read_by_chapter_counted_deleted_and_brought_back(page, server):
    page.get_by_label("Text", exact=True).fill("Noko anna")
    page.dispatch_event("h1", "drop", {"dataTransfer": page.evaluate_handle(FILE, BOOK)})
    expect(page.locator("#text-error")).to_contain_text("both a text and a file")
    page.get_by_label("Text", exact=True).fill("")
    page.get_by_role("button", name="Read", exact=True).click()
    page.get_by_text("Contents · Våren").click()
    page.get_by_role("link", name="Hausten").click()
    expect(page.locator("#page")).to_contain_text("regnet")

    page.goto(server.url)
    expect(page.get_by_text("You know 0% of the words")).to_be_visible()
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("You have no texts yet")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".shelf")).to_contain_text("2 pages")
